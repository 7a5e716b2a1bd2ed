"""Changes entries of a TOML file. A file with comments keeps them, and its layout."""

import re
import tomllib
from collections import Counter
from collections.abc import MutableMapping, Sequence
from contextlib import suppress
from copy import deepcopy
from typing import Any

import tomli_w

from emptychair.bot.pack.loading import parse_toml
from emptychair.core.reading import Json

Place = tuple[str, ...]
Edit = tuple[Place, Any]
"""Where a value stands, and its new value. None takes it out."""

_STRING_OR_COMMENT = re.compile(
    r""" "{3} (?: \\[\s\S] | [^\\] )*? "{3,5} | '{3} [\s\S]*? '{3,5}
       | " (?: \\. | [^"\\] )* " | ' [^']* '
       | \# .* """,
    re.VERBOSE,
)


def written(data: Json) -> str:
    return tomli_w.dumps(data, indent=2)


def edited(text: str, edits: Sequence[Edit]) -> str:
    """Raises UserError if the text is not TOML."""
    wanted, plain = parse_toml(text), text.replace("\r\n", "\n")
    # Keeping a layout takes seconds in a large pack, so it is done only where there are comments to keep.
    has_comments = "#" in text and text.count("#") != written(wanted).count("#")
    for edit in edits:
        _apply(wanted, edit)
    result = (has_comments and _in_place(plain, edits, wanted)) or written(wanted)
    # A comment goes when its entry does, and one above a heading belongs to the table before it.
    if has_comments and (lost := _comments(plain) - _comments(result)):
        result += "\n" + "".join(f"{line}\n" for line in lost.elements())
    return result.replace("\n", "\r\n") if plain != text else result


def plainly_edited(text: str, edits: Sequence[Edit]) -> str:
    """With no comments, which is much faster."""
    data = parse_toml(text)
    for edit in edits:
        _apply(data, edit)
    return written(data)


def _in_place(text: str, edits: Sequence[Edit], wanted: dict[str, Any]) -> str | None:
    """The library cannot edit every layout, and does not always say so."""
    import tomlkit
    from tomlkit.exceptions import TOMLKitError

    with suppress(TOMLKitError, ValueError, LookupError):
        document = tomlkit.parse(text.removesuffix("\n") + "\n")
        for edit in edits:
            _apply(document, edit)
        if _said(tomllib.loads(result := tomlkit.dumps(document))) == _said(wanted):
            return result
    return None


def _comments(text: str) -> Counter[str]:
    return Counter(found.strip() for found in _STRING_OR_COMMENT.findall(text) if found.startswith("#"))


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
