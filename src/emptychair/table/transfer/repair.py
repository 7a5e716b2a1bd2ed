"""A game with damaged turns: each gives way to a stand-in, and play goes on from the last good one."""

from contextlib import suppress
from typing import NamedTuple

from emptychair.bot.pack.schema import Pack
from emptychair.core.errors import UserError, quoted
from emptychair.core.trace import read_trace
from emptychair.core.versions import UPGRADE
from emptychair.table.saves.store import Contents, DamagedTurnError, Turn
from emptychair.table.table import Table

STAND_IN = "A damaged turn, which could not be read"
MOST_MISSING = 1000
"""A gap in the turns' numbers that is this much wider than the game is long is a garbled number."""

SoundTurn = tuple[Turn, Contents]


class WholeGame(NamedTuple):
    head: int
    turns: list[SoundTurn]
    changed: set[int]
    """The turns that differ from what is stored."""


def pack_if_any(table: Table) -> Pack | None:
    with suppress(UserError):
        return table.pack
    return None


def pack_fault(table: Table) -> str:
    """Why the game cannot be played for want of its pack, if that is so."""
    try:
        _ = table.pack
    except UserError as error:
        cause = "is missing" if "unknown pack" in str(error) else f"cannot be used ({error})"
        needs = f"{quoted(table.saved.name)} needs the pack {quoted(table.saved.pack, 200)}, which {cause}"
        advice = "Put the pack back, or import its file on the page, to play on."
        return f"{needs}. {advice} The game can still be exported or deleted."
    return ""


def whole_game(table: Table) -> WholeGame:
    """Every turn, with stand-ins for the damaged. It writes nothing, and needs no pack."""
    head, pack = table.saved.head, pack_if_any(table)
    parents = table.store.parents(table.saved)
    most = 2 * len(parents) + MOST_MISSING
    if not all(isinstance(id, int) and id < most for id in parents):
        raise UserError(f"the turns of {quoted(table.saved.name)} are misnumbered; restore it from a backup")
    ids = range(max(parents, default=0) + 1)
    good = {id: entry for id in ids if (entry := _sound(table, id, pack))}
    if not good:
        raise UserError(f"no turn of {quoted(table.saved.name)} can be read; restore it from a backup")
    turns: list[SoundTurn] = []
    for id in ids:
        parent = parents.get(id)
        parent = parent if isinstance(parent, int) and 0 <= parent < id else id - 1
        turns.append(good.get(id) or _stand_in(id, turns[parent] if id else good[min(good)]))
    changed = set(ids) - good.keys()
    if head not in ids:
        led_there = (id for id in good if turns[id][0].onward.get("child") == head)
        head = next(led_there, ids[-1])
    while head not in good and head:
        head = turns[head][0].parent or 0
    if head != table.saved.head:
        turns[head] = turns[head][0]._replace(onward={}), turns[head][1]
        changed.add(head)
    return WholeGame(head, turns, changed)


def repair_if_damaged(table: Table) -> str:
    """As `repair`, after a quick look at what opening the game will read."""
    with suppress(DamagedTurnError):
        turns = table.store.turns(table.saved)
        if turns and len(turns) == turns[-1].id + 1 and _sound(table, table.saved.head, pack_if_any(table)):
            return ""
    return repair(table)


def repair(table: Table) -> str:
    """Store the stand-ins, after keeping a copy of the file. Returns what to tell the player, if anything."""
    table.refresh()
    whole, head = whole_game(table), table.saved.head
    if not whole.changed:
        return ""
    table.store.repair(table.saved, whole.head, [whole.turns[id] for id in sorted(whole.changed)])
    table.refresh()
    if whole.head == head:
        return "An earlier turn of this game was damaged. The game stands where it did."
    return f"The last turn was damaged, so the game is back at turn {whole.head}, its last good one."


def _stand_in(id: int, before: SoundTurn) -> SoundTurn:
    turn, record = before
    parent, kind = (turn.id, "correction") if id else (None, "set_up")
    stand_in = Turn(id, parent, kind, STAND_IN, turn.margins, [], "", {})
    return stand_in, Contents(record.snapshot, {"headline": STAND_IN, "changes": [], "reasons": []}, [])


def _sound(table: Table, id: int, pack: Pack | None) -> SoundTurn | None:
    store, saved = table.store, table.saved
    try:
        turn = store.turn(saved, id)
        record = Contents(*(store.part(saved, id, name) for name in Contents._fields))
    except DamagedTurnError:
        return None
    # An owner's pack may have been edited since, which can make a sound position unfit for it.
    is_pack_fixed = saved.pack in table.game.shipped_packs() and not (pack and pack.needs_the_box)
    try:
        read_trace(record.trace)
        if pack and is_pack_fixed:
            table.tabletop.checked(record.snapshot, pack)
        return (
            (turn, record) if table.tabletop.margins(record.snapshot).keys() == turn.margins.keys() else None
        )
    except (UserError, LookupError, TypeError, ValueError, AttributeError) as error:
        if UPGRADE in str(error):
            raise UserError(f"{quoted(saved.name)} cannot be read: {UPGRADE}") from None
        return None
