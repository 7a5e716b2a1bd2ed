"""What a saved game has told the real table to do.

What is left to tell is always one difference: the app's position, less the one that has been asked for.
"""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain, groupby
from typing import Literal, NamedTuple, cast
from zlib import crc32

from pydantic import TypeAdapter

from emptychair.core.errors import UserError
from emptychair.core.ledger import Holding, Line, Passage, apart, orders_in, plain_lines
from emptychair.core.questions import BY_CHANCE
from emptychair.core.reading import Json
from emptychair.core.report import Change
from emptychair.core.view import PositionView
from emptychair.table.saved_game import SavedGame
from emptychair.table.saves.store import Saved
from emptychair.table.view import View

LineState = Literal["open", "ticked", "owed", "closed"]
"""A line is owed if the player ticked others and went on without it. It stays until it is ticked."""

_MOST_IN_A_JUMP = 80
"""More lines than a map has spaces."""


@dataclass(frozen=True)
class AskedPosition:
    """The position that the lines so far have asked the table to show."""

    map: Json
    """A snapshot for the pieces and the markers in spaces, which follow a turn as it goes."""
    rest: Json
    """A snapshot for the tracks, cards and cylinders, which wait for the turn's end."""
    base: int | None
    """The finished turn that came before the latest."""
    turn: int | None
    """The latest, unless it is under way."""
    orders: tuple[Change, ...] = ()
    """What the latest turn has told the table that two positions would not reveal."""

    @property
    def fingerprint(self) -> int:
        """The same for any two that ask the same of the table."""
        return crc32(json.dumps([self.map, self.rest], sort_keys=True).encode())


@dataclass(frozen=True)
class LedgerEntry:
    """A line, with where in the game it came from."""

    line: Line
    title: str
    base: int | None
    """The finished turn that came before its own."""
    turn: int | None
    """The finished turn that it comes of, if any."""
    jump: int | None = None
    """For an undo or the like, the game's revision after it."""
    jumped_from: int | None = None
    """For the same, the fingerprint of the position that it left."""


class LedgerRow(NamedTuple):
    """An entry as it is stored."""

    id: int
    state: LineState
    entry: LedgerEntry


class Batch(NamedTuple):
    """The lines of one turn, or of one jump. `last` has its title."""

    last: LedgerEntry
    rows: list[LedgerRow]


@dataclass(frozen=True)
class LedgerCopy:
    """As much of a ledger as has to go with a game to another device."""

    asked: AskedPosition
    lines: list[tuple[LineState, LedgerEntry]]


@cache
def _positions() -> TypeAdapter[AskedPosition]:
    return TypeAdapter(AskedPosition)


@cache
def _entries() -> TypeAdapter[LedgerEntry]:
    return TypeAdapter(LedgerEntry)


class Ledger:
    """One game's lines. A jump is an undo, a redo, a rewind or a correction."""

    def __init__(self, game: SavedGame) -> None:
        self._game, self._store = game, game.store
        self._last_asked: tuple[str, AskedPosition] | None = None
        """With its stored text. One tap reads it several times, and it holds two snapshots."""

    @property
    def _saved(self) -> Saved:
        return self._game.saved

    def lines(self) -> list[LedgerRow]:
        """What the real table has been told, and has not yet been left behind."""
        # A mended game, and one whose pack has changed, may have lines to come.
        with suppress(UserError):
            if self._due(asked := self.asked())[0] != asked:
                with self._store.transaction():
                    # If the game has moved on elsewhere, the ledger is right and this view is not.
                    if self._store.get(self._saved.id).revision == self._saved.revision:
                        self.tell("To match the app")
        return self.rows()

    def on_table(self) -> Json:
        """What a correction is made to: the last finished snapshot, with the moves asked for since."""
        return self._game.tabletop.as_on_table(self._game.snapshot(self._saved.head), self.asked().map)

    def counted_already(self) -> list[str]:
        """The tracks and scores that an unfinished turn has changed, though their line waits for its end."""
        if not self._game.view().so_far:
            return []
        asked = self.asked()
        lines = self._game.tabletop.lines(Passage(asked.map, asked.map, asked.rest, self.on_table()))
        return [step for line in lines for step in line.steps]

    def withdrawn(self) -> list[LedgerRow]:
        """The lines of the jump just made, if it only cancelled others that the player had not ticked."""
        last = self._store.last_line(self._saved)
        if all(row.entry.jump != self._saved.revision for row in self.since(last - 1)):
            return []
        rows = self.since(last - _MOST_IN_A_JUMP)
        return [row for row in rows if row.state == "closed" and row.entry.jump == self._saved.revision]

    def asked(self) -> AskedPosition:
        """A game without a ledger gets one that opens with its latest turn."""
        if asked := self._stored():
            return asked
        head = self._store.turn(self._saved, self._saved.head)
        is_news = head.parent is not None and head.kind != "correction" and not self._game.view().so_far
        start = self._store.turn(self._saved, head.parent) if is_news and head.parent is not None else head
        asked, lines = (
            AskedPosition(snapshot := self._game.snapshot(start.id), snapshot, start.parent, start.id),
            [],
        )
        if head.parent is None and not self._game.view().so_far and (glance := self._game.glance()).has_table:
            lines = with_holdings(plain_lines(self._game.report(0).changes), glance)
        self.add(asked, [LedgerEntry(line, head.headline, None, 0) for line in lines])
        self.tell("")
        return self.asked()

    def _due(self, asked: AskedPosition) -> tuple[AskedPosition, str]:
        """What the table should show by now, and the headline of the turn that leads there."""
        view = self._game.view()
        if not (view.so_far and view.question):
            head, orders = self._store.turn(self._saved, view.turn), self._orders_of(view.turn)
            return AskedPosition(view.snapshot, view.snapshot, head.parent, head.id, orders), head.headline
        base = self._game.snapshot(view.turn)
        # A correction in mid-turn may have said where a track's marker stands.
        markers = asked.rest if (asked.base, asked.turn) == (view.turn, None) else base
        due = AskedPosition(view.snapshot, markers, view.turn, None, orders_in(view.so_far.changes))
        if view.question.purpose in BY_CHANCE:
            # The next die may change what the turn has done so far, so the table waits.
            held = asked if asked.base == view.turn else AskedPosition(base, base, None, None)
            due = replace(due, map=held.map, orders=held.orders)
        return due, view.so_far.headline

    def tell(self, title: str, *, is_jump: bool = False) -> None:
        asked = self.asked()
        due, headline = self._due(asked)
        if due == asked:
            return
        try:
            orders = self._orders_between(asked, due)
        except UserError:  # A repair has taken away a turn that the table was told of.
            orders = [], []
        lines = self._game.tabletop.lines(Passage(asked.map, due.map, asked.rest, due.rest, *orders, is_jump))
        if not title:
            self.add(due, [LedgerEntry(line, headline, due.base, due.turn) for line in lines])
            return
        jump = self._saved.revision, asked.fingerprint
        self.add(due, [LedgerEntry(line, title, due.base, None, *jump) for line in lines])
        self._store.mark_lines(self._saved, (row.id for row in _round_trip(self.rows(), due)), "closed")

    def _orders_between(self, old: AskedPosition, new: AskedPosition) -> tuple[list[Change], list[Change]]:
        """Those to take back and those to carry out, each in the order of play, however many turns apart."""
        here, there, back, forth = old.base, new.base, [old.orders], [new.orders]
        while here != there:
            # A turn's number is higher than that of any turn before it.
            if here is not None and (there is None or here > there):
                back.insert(0, self._orders_of(here))
                here = self._store.turn(self._saved, here).parent
            elif there is not None:
                forth.insert(0, self._orders_of(there))
                there = self._store.turn(self._saved, there).parent
        undone, done = apart([*chain(*back)], [*chain(*forth)])
        if len(back) + len(forth) > 3 and self._game.glance().boxes:
            # Over several turns the two maps give fewer moves than the turns' own would.
            undone, done = ([order for order in lot if order.kind != "move"] for lot in (undone, done))
        return undone, done

    def _orders_of(self, turn: int) -> tuple[Change, ...]:
        is_correction = self._store.turn(self._saved, turn).kind == "correction"
        return () if is_correction else orders_in(self._game.report(turn).changes)

    def _stored(self) -> AskedPosition | None:
        """None before the first line, and if it is damaged."""
        text = self._store.asked(self._saved) or ""
        if not self._last_asked or self._last_asked[0] != text:
            try:
                self._last_asked = text, _positions().validate_json(text)
            except ValueError:
                return None
        return self._last_asked[1]

    def rows(self) -> list[LedgerRow]:
        return self._read(self._store.lines(self._saved))

    def since(self, id: int) -> list[LedgerRow]:
        """The lines after this one, whatever their state. The first line is 1."""
        return self._read(self._store.lines_since(self._saved, id))

    def _read(self, stored: Iterable[tuple[int, str, str]]) -> list[LedgerRow]:
        rows = []
        for id, state, entry in stored:
            with suppress(ValueError):
                rows.append(LedgerRow(id, cast("LineState", state), _entries().validate_json(entry)))
        return rows

    def add(self, asked: AskedPosition, entries: Iterable[LedgerEntry] = ()) -> None:
        self.keep(LedgerCopy(asked, [("open", entry) for entry in entries]))

    def keep(self, kept: LedgerCopy) -> None:
        lines = [(state, _entries().dump_json(entry).decode()) for state, entry in kept.lines]
        self._last_asked = _positions().dump_json(kept.asked).decode(), kept.asked
        self._store.add_lines(self._saved, self._last_asked[0], lines)

    def kept(self) -> LedgerCopy | None:
        """None if it holds just the latest turn's lines, which that turn gives again."""
        asked, rows = self._stored(), self.rows()
        if not asked:
            return None
        # Lines of that turn which are done already must not be given again.
        recent = self.since(self._store.last_line(self._saved) - _MOST_IN_A_JUMP)
        latest = [row for row in recent if (row.entry.base, row.entry.jump) == (asked.base, None)]
        if rows == latest and all(row.state == "open" for row in rows):
            return None
        rows = sorted([*rows, *(row for row in latest if row.state == "closed")], key=lambda row: row.id)
        return LedgerCopy(asked, [(row.state, row.entry) for row in rows])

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


def batches(rows: Iterable[LedgerRow]) -> list[Batch]:
    lots = [list(lot) for _, lot in groupby(rows, lambda row: (row.entry.base, row.entry.jump))]
    return [Batch(lot[-1].entry, lot) for lot in lots]


def cancel_out(rows: Sequence[LedgerRow], view: View) -> bool:
    """Whether the game is back where it stood before these lines, of which none is ticked."""
    if not rows or view.so_far or any(row.state != "open" for row in rows):
        return False
    return (rows[0].entry.base, rows[0].entry.jump) == (view.turn, None) and _add_up_to_nothing(rows)


def _round_trip(rows: Sequence[LedgerRow], due: AskedPosition) -> list[LedgerRow]:
    """The latest jumps' lines, if they lead from `due` back to it and none of them is ticked."""
    trip: list[LedgerRow] = []
    for last, lot in reversed(batches(rows)):
        if last.jumped_from is None or any(row.state != "open" for row in lot):
            break
        trip += lot
        if (
            last.jumped_from == due.fingerprint
            and last.jump != rows[-1].entry.jump
            and _add_up_to_nothing(trip)
        ):
            return trip
    return []


def _add_up_to_nothing(rows: Iterable[LedgerRow]) -> bool:
    totals: Counter[tuple[str, str]] = Counter()
    for at, what, by in (delta for row in rows for delta in row.entry.line.changes):
        totals[at, what] += by
    return not any(totals.values())


def with_holdings(lines: Sequence[Line], glance: PositionView) -> list[Line]:
    """For lines that are only words, as in a set-up: each gets what its spaces hold in the end."""
    drawn = []
    for line in lines:
        spaces = filter(None, map(glance.space, line.spaces))
        holds = tuple(Holding(space.name, tuple(space.pieces), ", ".join(space.markers)) for space in spaces)
        drawn.append(replace(line, holds=holds))
    return drawn
