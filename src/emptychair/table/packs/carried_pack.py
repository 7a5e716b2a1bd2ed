"""The pack inside an exported game. The game must play as it did, and no pack here may lose anything."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from typing import NamedTuple

from emptychair.bot.pack.loading import MAX_BYTES, parse_toml
from emptychair.bot.pack.schema import Pack
from emptychair.core.errors import UserError
from emptychair.games.lookup import every_pack
from emptychair.games.registry import Game
from emptychair.games.shelf import Shelf
from emptychair.table.packs.merging import Merge, merge
from emptychair.table.packs.own_pack import own_pack_named
from emptychair.table.packs.stored_pack import OWN, StoredPack, as_one_file, is_plain_name, shipped_names
from emptychair.table.packs.toml_edits import edited

_ABOUT = "This copy came with an imported game. Your own pack of that name differs, and is as it was."


def text_to_carry(shelf: Shelf, game: Game, name_or_path: str) -> str | None:
    """None if the pack is missing or damaged."""
    with suppress(UserError):
        shelf.pack(game, name_or_path)
        return as_one_file(shelf, name_or_path)
    return None


class CarriedPack(NamedTuple):
    pack: Pack
    merge: Merge
    """Into the pack that the game is to play by."""


def carried_pack(shelf: Shelf, game: Game, name: object, text: object) -> CarriedPack:
    """Writes nothing. Raises UserError if the text is not a sound pack for the game.

    It joins the pack of its name unless they differ in an entry, and then it gets a numbered name.
    """
    if not isinstance(text, str) or len(text) > MAX_BYTES:
        raise UserError(f"the pack in this export should be text of at most {MAX_BYTES:,} characters")
    if shelf.pack(game).needs_the_box:
        name = own_pack_named(shelf, name).name
    elif not (isinstance(name, str) and is_plain_name(name)):
        name = "house-rules"
    try:
        return next(_homes(shelf, game, name, text))
    except UserError as error:
        raise UserError(f"the pack in this export is damaged: {error}") from None


def _homes(shelf: Shelf, game: Game, name: str, text: str) -> Iterator[CarriedPack]:
    base = parse_toml(text).get("extends")
    if base not in (None, *game.shipped_packs()):
        raise UserError("it rests on a pack that does not come with the app")
    taken = {known.casefold() for known in every_pack(shelf).keys() - {base}} | (shipped_names() - {base})
    for number in count(1):
        stored = StoredPack(shelf, name if number == 1 else f"{name}-{number}")
        is_taken = {stored.name.casefold(), stored.name.removeprefix(OWN).casefold()} & taken
        if stored.name == base or (is_taken and stored.data() is None):
            continue
        edits = [(("name",), stored.name), (("about",), _ABOUT)]
        content = (text if number == 1 else edited(text, edits)).encode("utf-8", "replace")
        if stored.checked(content).game != game.id:
            raise UserError("it is for another game")
        joined = merge(stored, content)
        if not joined.differing:
            with suppress(UserError):
                pack = stored.checked(joined.content or stored.text().encode())
                stored.require_its_game(pack)
                if pack.game == game.id:
                    yield CarriedPack(pack, joined)
