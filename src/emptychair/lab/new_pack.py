"""Starts a pack of house rules from another pack."""

import errno
import os
import re
from pathlib import Path
from textwrap import indent

import tomlkit

from emptychair.bot.pack.schema import FORMAT
from emptychair.core.errors import UserError, quoted
from emptychair.core.files import is_device, using
from emptychair.core.reading import Json
from emptychair.core.writing import write_whole
from emptychair.games.lookup import every_pack, game_of
from emptychair.games.shelf import Shelf

_NAME = re.compile(r"\w[\w-]{0,59}")


def start_pack(shelf: Shelf, source: str, name: str, folder: Path) -> Path:
    """Write an overlay into `folder`, or to `name` if that is a file's. Nothing is ever written over.

    A pack that is not on the shelf cannot be extended, so it is copied whole.
    """
    data, known = shelf.pack(game_of(shelf, source), source).data, every_pack(shelf)
    if name.endswith(".toml"):
        path = Path(name)
    elif not _NAME.fullmatch(name):
        raise UserError(f"{quoted(name)}: a pack's name has up to 60 letters, digits, - and _")
    elif is_device(name):
        raise UserError(f"Windows keeps the name {quoted(name)} for a device; choose another")
    elif name.casefold() in map(str.casefold, known):
        raise UserError(f"there is a pack named {quoted(name)} already")
    else:
        path = folder / f"{name}.toml"
    head = {"format": FORMAT, "name": path.stem}
    if source in known:
        text = tomlkit.dumps(head | {"extends": source, "about": "House rules"}) + _examples(data)
    else:
        text = tomlkit.dumps({key: value for key, value in (data | head).items() if key != "extends"})
    with using(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists():
            raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST))
        write_whole(path, text.encode())
    return path


def _examples(data: Json) -> str:
    """The first rating, card and column of a pack, commented out."""
    examples: Json = {}
    for number, ratings in list(data.get("ratings", {}).items())[:1]:
        examples["ratings"] = {number: ratings}
    for name, card in list(data.get("cards", {}).items())[:1]:
        examples["cards"] = {name: {key: _rows(value) for key, value in card.items() if key != "faction"}}
    for owner, columns in [item for item in data.get("columns", {}).items() if item[0] != "all"][:1]:
        examples["columns"] = {owner: {name: _rows(rows) for name, rows in list(columns.items())[:1]}}
    advice = (
        "Give only what differs: tables merge key by key, and a list replaces the whole list.\n"
        "These entries are the original's. To change one, remove the # before it and before its heading.\n\n"
    )
    return "\n" + indent(advice + tomlkit.dumps(examples), "# ")


def _rows(value: object) -> object:
    """A list with one item to a line, as the shipped packs have it."""
    if not isinstance(value, list):
        return value
    rows = tomlkit.array()
    rows.extend(value)
    return rows.multiline(True)
