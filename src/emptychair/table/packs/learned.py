"""What a turn was told of the box goes into the owner's pack, and nothing in a game takes it out again."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

from emptychair.bot.pack.schema import Pack
from emptychair.core.errors import UserError
from emptychair.core.records import Learned
from emptychair.games.lookup import every_pack
from emptychair.games.shelf import Shelf
from emptychair.table.packs.entries import unsaid, value_at
from emptychair.table.packs.own_pack import OwnPack
from emptychair.table.packs.stored_pack import OWN
from emptychair.table.packs.toml_edits import Place


def keep(shelf: Shelf, name: str, learned: Sequence[Learned]) -> None:
    if shelf.own_packs and name in every_pack(shelf):
        OwnPack(shelf, name).save((record.entry, record.value) for record in learned)


def before_learning(shelf: Shelf, name: str, pack: Pack, learned: Sequence[Learned]) -> Pack:
    """The pack as if these answers were still to be asked for. Its file is left alone.

    An answer that the owner has changed since stays known, so that playing again cannot put the old one back.
    """
    places = [
        record.entry
        for record in learned
        if record.before is None and record.value is not None
        if value_at(pack.data, record.entry) == record.value
    ]
    if places and shelf.own_packs and name.startswith(OWN):
        return _without(shelf, name, pack.version, tuple(places)) or pack
    return pack


@lru_cache(maxsize=4)
def _without(shelf: Shelf, name: str, _version: str, places: tuple[Place, ...]) -> Pack | None:
    """None if later entries rest on these."""
    with suppress(UserError):
        return OwnPack(shelf, name).preview(map(unsaid, places))
    return None
