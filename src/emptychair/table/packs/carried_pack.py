"""The owner's pack inside an exported game. It never takes the place of a pack that says something else."""

from contextlib import suppress
from itertools import count
from typing import NamedTuple

from emptychair.bot.pack.loading import MAX_BYTES, parse_toml
from emptychair.bot.pack.schema import Pack
from emptychair.core.errors import UserError
from emptychair.core.reading import Json
from emptychair.games.lookup import every_pack
from emptychair.games.registry import Game
from emptychair.games.shelf import Shelf
from emptychair.table.packs.own_pack import OWN, OwnPack, own_pack_named
from emptychair.table.packs.toml_edits import edited

_HEAD = ("format", "name", "extends", "about")
_ABOUT = "This copy came with an imported game. Your own pack of that name differs, and is as it was."


def text_to_carry(shelf: Shelf, name: str) -> str | None:
    """None if it is no pack of the owner's, or if it is missing or damaged."""
    with suppress(UserError):
        if shelf.own_packs and name.startswith(OWN) and name in every_pack(shelf):
            own = OwnPack(shelf, name)
            own.load()
            return own.export()
    return None


class Arrival(NamedTuple):
    own: OwnPack
    pack: Pack
    content: bytes | None
    """What is still to be written, if the owner does not have all of it already."""

    def keep(self) -> None:
        if self.content is not None:
            self.own.replace(self.content)


def arrival(shelf: Shelf, game: Game, name: object, text: object) -> Arrival:
    """Writes nothing. Raises UserError if the text is not a sound pack for the game."""
    if not isinstance(text, str) or len(text) > MAX_BYTES or not shelf.own_packs:
        raise UserError(f"the pack in this export should be text of at most {MAX_BYTES:,} characters")
    first = own_pack_named(shelf, name)
    try:
        data = parse_toml(text)
        if data.get("extends") not in (None, *game.shipped_packs()):
            raise UserError("it rests on a pack that does not come with the app")
        for number in count(1):
            own = first if number == 1 else OwnPack(shelf, f"{first.name}-{number}")
            has = _data(own) if own.name in every_pack(shelf) else {}
            if has is not None and has.get("extends") == data.get("extends") and has and _holds(has, data):
                return _of(game, Arrival(own, own.load(), None))
            is_free = own.name.removeprefix(OWN) not in every_pack(shelf).keys() - {data.get("extends")}
            if has is not None and has.keys() <= set(_HEAD) and is_free:
                edits = [(("name",), own.name), *[(("about",), _ABOUT)] * (own is not first)]
                content = edited(text, edits).encode("utf-8", "replace")
                return _of(game, Arrival(own, own.checked(content), content))
    except UserError as error:
        raise UserError(f"the pack in this export is damaged: {error}") from None
    raise AssertionError


def _of(game: Game, found: Arrival) -> Arrival:
    if found.pack.game != game.id:
        raise UserError("it is for another game")
    return found


def _data(own: OwnPack) -> Json | None:
    """None if it is damaged."""
    with suppress(UserError):
        own.load()
        return parse_toml(own.export())
    return None


def _holds(has: Json, wanted: Json) -> bool:
    """Whether the owner's pack says all the same, and perhaps has whole entries besides."""

    def within(mine: object, theirs: object, depth: int) -> bool:
        if depth and isinstance(mine, dict) and isinstance(theirs, dict):
            return all(key in mine and within(mine[key], part, depth - 1) for key, part in theirs.items())
        return mine == theirs

    return within(has, {key: part for key, part in wanted.items() if key not in _HEAD}, 3)
