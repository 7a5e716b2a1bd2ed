"""Changes entries of a TOML file, and leaves its comments and layout alone."""

import re
import tomllib
from collections import Counter
from collections.abc import MutableMapping, Sequence
from contextlib import suppress
from copy import deepcopy
from functools import lru_cache
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from emptychair.bot.pack.loading import parse_toml
from emptychair.editor.draft import Edit


def edited(text: str, edits: Sequence[Edit]) -> str:
    """Raises UserError if the text is not TOML."""
    wanted, plain = parse_toml(text), text.replace("\r\n", "\n")
    if _written(wanted) == text:
        return plainly_edited(text, edits)
    for edit in edits:
        _apply(wanted, edit)
    result = _in_place(plain, edits, wanted) or tomlkit.dumps(wanted)
    # A comment above a heading belongs to the table before it, and would go when that one does.
    if lost := _comments(plain) - _comments(result):
        result += "\n" + "".join(f"{line}\n" for line in lost.elements())
    return result.replace("\n", "\r\n") if plain != text else result


def plainly_edited(text: str, edits: Sequence[Edit]) -> str:
    """In the app's own layout and with no comments, which is much faster."""
    data = parse_toml(text)
    for edit in edits:
        _apply(data, edit)
    return _written(data)


def _written(table: dict[str, Any], path: tuple[str, ...] = ()) -> str:
    """Tables have headings, and each member of a list of tables has a line."""
    inner = {key: value for key, value in table.items() if isinstance(value, dict) and value}
    lines = [f"{_key(key)} = {_listed(value)}\n" for key, value in table.items() if key not in inner]
    heading = [f"\n[{'.'.join(map(_key, path))}]\n"] * bool(path and lines)
    return "".join([*heading, *lines, *(_written(value, (*path, key)) for key, value in inner.items())])


def _listed(value: object) -> str:
    if isinstance(value, list) and len(value) > 1 and isinstance(value[0], dict):
        return "[\n" + "".join(f"  {_inline(member)},\n" for member in value) + "]"
    return _inline(value)


def _inline(value: object) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_key(key)} = {_inline(part)}" for key, part in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    return _scalar(value)


def _key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else _scalar(key)


@lru_cache(maxsize=4096, typed=True)
def _scalar(value: Any) -> str:
    return str(tomlkit.item(value).as_string())


def _in_place(text: str, edits: Sequence[Edit], wanted: dict[str, Any]) -> str | None:
    """The library cannot edit every layout, and does not always say so."""
    with suppress(TOMLKitError, ValueError, LookupError):
        document = tomlkit.parse(text.removesuffix("\n") + "\n")
        for edit in edits:
            _apply(document, edit)
        if _said(tomllib.loads(result := tomlkit.dumps(document))) == _said(wanted):
            return result
    return None


def _comments(text: str) -> Counter[str]:
    """Those on lines of their own."""
    return Counter(line.strip() for line in text.split("\n") if line.lstrip().startswith("#"))


def _said(data: dict[str, Any]) -> dict[str, Any]:
    """A table whose last entry is gone leaves no heading behind."""
    return {key: value for key, value in data.items() if value != {}}


def _apply(table: MutableMapping[str, Any], edit: Edit) -> None:
    (key, *inner), value = edit
    old = table.get(key)
    if inner:
        if not isinstance(old, dict):
            if value is not None:
                table[key] = _nested(inner, value)
            return
        _apply(old, (tuple(inner), value))
    elif value is None:
        table.pop(key, None)
    elif isinstance(old, dict) and isinstance(value, dict) and list(old) == list(value)[: len(old)]:
        for name, part in value.items():
            _apply(old, ((name,), part))
    elif old != value or isinstance(value, dict):
        table[key] = deepcopy(value)


def _nested(path: Sequence[str], value: object) -> object:
    return {path[0]: _nested(path[1:], value)} if path else deepcopy(value)
