"""What a turn was told of the box goes into the owner's pack, and an undo takes it out again."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from emptychair.core.errors import UserError
from emptychair.core.records import Learned
from emptychair.editor.draft import Edit
from emptychair.games.lookup import every_pack
from emptychair.games.shelf import Shelf
from emptychair.table.packs.own_pack import OWN, OwnPack

_TABLES = ("event_cards", "spaces", "sequence", "rulings", "map", "set_ups", "columns", "wordings", "numbers")


def _learn(shelf: Shelf, pack: str, learned: Sequence[Learned]) -> None:
    if shelf.own_packs and pack in every_pack(shelf):
        OwnPack(shelf, pack).save((record.entry, record.value) for record in learned)


def _unlearn(shelf: Shelf, pack: str, learned: Sequence[Learned]) -> None:
    _swap(shelf, pack, [(one.entry, one.value, one.before) for one in reversed(learned)])


def _relearn(shelf: Shelf, pack: str, learned: Sequence[Learned]) -> None:
    _swap(shelf, pack, [(one.entry, one.before, one.value) for one in learned])


def _swap(shelf: Shelf, pack: str, swaps: Sequence[tuple[tuple[str, ...], Any, Any]]) -> None:
    """An entry that the owner has changed since is left alone, as is a pack that would not load."""
    # An imported game's trace may name any table.
    swaps = [swap for swap in swaps if swap[0][0] in _TABLES]
    if not (swaps and shelf.own_packs and pack.startswith(OWN)):
        return
    with suppress(UserError):
        own = OwnPack(shelf, pack)
        draft, edits = own.draft(), list[Edit]()
        left: dict[str, set[str]] = {}
        for (table, name, part), old, new in swaps:
            entry = draft.table(table, name)
            if entry.get(part) != old or (table == "spaces" and name not in draft.pack.spaces):
                continue
            # An Event whose options the owner has entered since still needs its top.
            if table == "event_cards" and new is None and entry.keys() & {"unshaded", "shaded"}:
                continue
            edits.append(((table, name, part), new))
            if table == "event_cards" and new is None:
                left.setdefault(name, set(entry)).discard(part)
        # A mistyped title should not stay on the list of known Events.
        edits += [(("event_cards", title), None) for title, parts in left.items() if not parts]
        own.save(edits)


LESSONS = {"learn": _learn, "unlearn": _unlearn, "relearn": _relearn}
