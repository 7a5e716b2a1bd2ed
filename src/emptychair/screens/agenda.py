"""What the game screen lists: the ledger's lines for a real table, or a running log without one."""

from dataclasses import dataclass, field

from emptychair.core.ledger import Line, plain_lines
from emptychair.core.view import PositionView
from emptychair.screens.log import Log
from emptychair.table.history import has_just_had_round
from emptychair.table.ledger import Batch, LedgerRow, batches, cancel_out
from emptychair.table.table import Table


@dataclass
class Agenda:
    earlier: list[Batch] = field(default_factory=list)
    """Lines that come before the question."""
    own: list[Batch] = field(default_factory=list)
    """Those of the turn under way, which follow it."""
    comes_first: bool = False
    """Whether the earlier lines need the whole screen, so that a question waits for a tap."""
    cancels_out: bool = False
    withdrawn: list[Line] = field(default_factory=list)
    """After a jump that cancelled others, what to do for a player who had already followed those."""
    offers_check: bool = False
    log: Log | None = None
    lit: list[Line] = field(default_factory=list)


def for_a_table(table: Table, *, has_gone_on: bool) -> Agenda:
    """`has_gone_on` is whether the player has asked for the question that waits behind the lines."""
    view, rows = table.view(), table.ledger.lines()
    found = batches(rows)
    is_own = view.so_far and found and found[-1].last.base == view.turn and found[-1].last.jump is None
    earlier, own = (found[:-1], found[-1:]) if is_own else (found, [])
    is_read_off = bool(view.question and view.question.is_read_off)
    waiting = [row for batch in earlier for row in batch.rows]
    needs_room = any(_takes_hands(row) or not view.question for row in waiting)
    comes_first = needs_room and not (view.so_far or is_read_off or has_gone_on)
    if has_gone_on and not view.so_far:
        is_ticking = any(row.state == "ticked" for row in waiting)
        earlier = batches(
            row for row in waiting if row.state == "owed" or (is_ticking and row.state == "open")
        )
    is_set_up = view.turn == 0 and not view.so_far
    lit = [row.entry.line for row in rows if not is_set_up]
    withdrawn = [] if has_gone_on else [row.entry.line for row in table.ledger.withdrawn()]
    return Agenda(
        earlier, own, comes_first, cancel_out(rows, view), withdrawn, has_just_had_round(table), lit=lit
    )


def for_the_screen(table: Table, glance: PositionView) -> Agenda:
    view = table.view()
    log = None if view.so_far and view.step.kind == "player" else Log(table, glance.factions)
    return Agenda(log=log, lit=plain_lines(view.so_far.changes) if view.so_far else [])


def _takes_hands(row: LedgerRow) -> bool:
    """A cylinder or a marker can be moved with the question in sight."""
    return row.entry.line.place not in ("Cylinders", "Tracks")
