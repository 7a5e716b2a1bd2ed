"""What a saved game has told the real table to do.

What is left to tell is always one difference: the app's position, less the one that has been asked for.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby
from typing import Literal, NamedTuple, cast

from pydantic import TypeAdapter

from emptychair.core.errors import UserError
from emptychair.core.ledger import Holding, Line, Passage, apart, orders_in, plain_lines
from emptychair.core.questions import BY_CHANCE
from emptychair.core.reading import Json
from emptychair.core.report import Change
from emptychair.core.view import PositionView
from emptychair.table.saved_game import SavedGame
from emptychair.table.view import View

State = Literal["open", "ticked", "owed", "closed"]
"""A line is owed if the player ticked others and went on without it. It stays until it is ticked."""

_MOST_DRAWN = 8
"""A line that touches more spaces is a sweep of the whole map."""


@dataclass(frozen=True)
class Standing:
    """A position as far as the table follows it. `Passage` says why it has two snapshots."""

    map: Json
    rest: Json
    base: int | None
    """The finished turn that came before the latest."""
    turn: int | None
    """The latest, unless it is under way."""
    orders: tuple[Change, ...] = ()
    """Those of the latest."""

    def passage_to(self, due: "Standing", *, is_jump: bool) -> Passage[Json]:
        undone, done = apart(self.orders, due.orders)
        if self.base != due.base:
            undone = list(self.orders) if self.base == due.turn else []
            done = list(due.orders) if self.turn == due.base else []
        return Passage(self.map, due.map, self.rest, due.rest, undone, done, is_jump)


@dataclass(frozen=True)
class Entry:
    line: Line
    title: str
    base: int | None
    turn: int | None
    """The finished turn that it comes of, if any."""
    jump: int | None = None
    """For an undo or the like, the game's revision after it."""


class Row(NamedTuple):
    id: int
    state: State
    entry: Entry


class Batch(NamedTuple):
    """The lines of one turn, or of one jump. `last` has its title."""

    last: Entry
    rows: list[Row]


@dataclass(frozen=True)
class Kept:
    """As much of a ledger as has to go with a game to another device."""

    asked: Standing
    lines: list[tuple[State, Entry]]


@cache
def _standings() -> TypeAdapter[Standing]:
    return TypeAdapter(Standing)


@cache
def _entries() -> TypeAdapter[Entry]:
    return TypeAdapter(Entry)


class Ledger:
    """As of the game's present revision."""

    def __init__(self, game: SavedGame) -> None:
        self._game, self._store, self._saved = game, game.store, game.saved

    def lines(self) -> list[Row]:
        """What the real table has been told, and has not yet been left behind."""
        # A mended game, and one whose pack has changed, may have lines to come.
        with suppress(UserError):
            self.tell("To match the app")
        return self.rows()

    def on_table(self) -> Json:
        """What a correction is made to: the last finished snapshot, with the moves asked for since."""
        return self._game.tabletop.as_on_table(self._game.snapshot(self._saved.head), self.asked().map)

    def asked(self) -> Standing:
        """A game without a ledger gets one that opens with its latest turn."""
        if asked := self._stored():
            return asked
        head = self._store.turn(self._saved, self._saved.head)
        is_news = head.parent is not None and head.kind != "correction" and not self._game.view().so_far
        start = self._store.turn(self._saved, head.parent) if is_news and head.parent is not None else head
        asked, lines = (
            Standing(snapshot := self._game.snapshot(start.id), snapshot, start.parent, start.id),
            [],
        )
        if head.parent is None and not self._game.view().so_far and (glance := self._game.glance()).has_table:
            lines = with_holdings(plain_lines(self._game.report(0).changes), glance)
        self.add(asked, [Entry(line, head.headline, None, 0) for line in lines])
        self.tell("")
        return self.asked()

    def _due(self, asked: Standing) -> tuple[Standing, str]:
        """What the table should show by now, and the headline of the turn that leads there."""
        view = self._game.view()
        if not (view.so_far and view.question):
            head, report = self._store.turn(self._saved, view.turn), self._game.report(view.turn)
            orders = orders_in(report.changes) if head.kind != "correction" else ()
            return Standing(view.snapshot, view.snapshot, head.parent, head.id, orders), head.headline
        base = self._game.snapshot(view.turn)
        due = Standing(view.snapshot, base, view.turn, None, orders_in(view.so_far.changes))
        if view.question.purpose in BY_CHANCE:
            # The next die may change what the turn has done so far, so the table waits.
            held = asked if asked.base == view.turn else Standing(base, base, None, None)
            due = replace(due, map=held.map, orders=held.orders)
        return due, view.so_far.headline

    def tell(self, title: str, *, is_jump: bool = False) -> None:
        asked = self.asked()
        due, headline = self._due(asked)
        if due != asked:
            lines = self._game.tabletop.lines(asked.passage_to(due, is_jump=is_jump))
            if any(line.spaces for line in lines):
                lines = with_holdings(lines, self._game.tabletop.glance(due.map, self._game.pack))
            turn, jump = (None, self._saved.revision) if title else (due.turn, None)
            self.add(due, [Entry(line, title or headline, due.base, turn, jump) for line in lines])

    def _stored(self) -> Standing | None:
        """None before the first line, and if it is damaged."""
        with suppress(ValueError):
            return _standings().validate_json(self._store.asked(self._saved) or "")
        return None

    def rows(self, *, with_closed: bool = False) -> list[Row]:
        rows = []
        for id, state, entry in self._store.lines(self._saved, with_closed=with_closed):
            with suppress(ValueError):
                rows.append(Row(id, cast("State", state), _entries().validate_json(entry)))
        return rows

    def add(self, asked: Standing, entries: Iterable[Entry] = ()) -> None:
        self.keep(Kept(asked, [("open", entry) for entry in entries]))

    def keep(self, kept: Kept) -> None:
        lines = [(state, _entries().dump_json(entry).decode()) for state, entry in kept.lines]
        self._store.add_lines(self._saved, _standings().dump_json(kept.asked).decode(), lines)

    def kept(self) -> Kept | None:
        """None if it holds only the latest turn's lines, which that turn gives again."""
        asked, rows = self._stored(), self.rows()
        if not asked or all(
            (row.state, row.entry.base, row.entry.jump) == ("open", asked.base, None) for row in rows
        ):
            return None
        return Kept(asked, [(row.state, row.entry) for row in rows])

    def tick(self, ids: Iterable[int], *, is_done: bool = True) -> None:
        self._store.mark_lines(self._saved, ids, "ticked" if is_done else "open")

    def move_on(self) -> None:
        """Going on says that the lines are done.

        For a player who ticks them, it says so only of the ticked.
        """
        rows = self._store.lines(self._saved)
        ticked = [id for id, state, _ in rows if state == "ticked"]
        self._store.mark_lines(self._saved, ticked, "closed")
        unticked = (id for id, state, _ in rows if state == "open")
        self._store.mark_lines(self._saved, unticked, "owed" if ticked else "closed")


def batches(rows: Iterable[Row]) -> list[Batch]:
    lots = [list(lot) for _, lot in groupby(rows, lambda row: (row.entry.base, row.entry.jump))]
    return [Batch(lot[-1].entry, lot) for lot in lots]


def cancel_out(rows: Sequence[Row], view: View) -> bool:
    """Whether the game is back where it stood before these lines, of which none is ticked."""
    if not rows or view.so_far or any(row.state != "open" for row in rows):
        return False
    totals: Counter[tuple[str, str]] = Counter()
    for at, what, by in (delta for row in rows for delta in row.entry.line.changes):
        totals[at, what] += by
    return (rows[0].entry.base, rows[0].entry.jump) == (view.turn, None) and not any(totals.values())


def with_holdings(lines: Sequence[Line], glance: PositionView) -> list[Line]:
    """Each space is drawn under the last line that touches it."""
    last = {id: index for index, line in enumerate(lines) for id in line.spaces}
    drawn = []
    for index, line in enumerate(lines):
        ids = [id for id in line.spaces if last[id] == index and len(line.spaces) <= _MOST_DRAWN]
        spaces = filter(None, map(glance.space, ids))
        holds = tuple(Holding(space.name, tuple(space.pieces), ", ".join(space.markers)) for space in spaces)
        drawn.append(replace(line, holds=holds))
    return drawn
