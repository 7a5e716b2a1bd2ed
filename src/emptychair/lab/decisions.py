"""Counts, from a game's trace, how often each entry of a pack came up and how often it decided."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from emptychair.bot.language.wording import words
from emptychair.bot.pack.cards import nodes_in
from emptychair.bot.pack.cross_checks import columns_in
from emptychair.bot.pack.schema import Pack
from emptychair.core.reading import dotted
from emptychair.core.records import (
    Abandoned,
    Acted,
    ActivityBegun,
    BotCard,
    DeedDone,
    Kept,
    Phase,
    Sent,
    SpacePicked,
    Tested,
    TurnBegun,
)
from emptychair.core.sequence import ACTIONS, EVENT
from emptychair.core.trace import Record
from emptychair.rules.cards import Card


class Counted(NamedTuple):
    kind: str
    faction: str
    name: str
    detail: str = ""


@dataclass
class Decisions:
    reached: Counter[Counted] = field(default_factory=Counter)
    decided: Counter[Counted] = field(default_factory=Counter)

    def note(self, entry: Counted, has_decided: object) -> None:
        self.reached[entry] += 1
        if has_decided:
            self.decided[entry] += 1

    def add(self, other: "Decisions") -> None:
        self.reached.update(other.reached)
        self.decided.update(other.decided)


class Census:
    def __init__(self, pack: Pack, events: Mapping[str, Card]) -> None:
        self._pack = pack
        self._events = events
        self._rows: dict[int, Counted] = {}
        for place, owner, column in columns_in(pack):
            for number, row in enumerate(column, 1):
                if not row.column:
                    name = f"{dotted(place)}, row {number}"
                    self._rows[id(row)] = Counted("priority_rows", owner, name, row.text)

    def entries(self) -> Iterator[Counted]:
        """The pack's entries, so that a report can list those that never came up."""
        for name, card in self._pack.cards.items():
            yield Counted("bot_cards", card.faction, name)
            for side, path in (("front", card.front), ("back", card.back)):
                for text in (words(box.test) for box in nodes_in(path) if box.test):
                    yield from (_branch(card.faction, f"{name} {side}", text, way) for way in (True, False))
        for number, ratings in self._pack.ratings.items():
            yield from (self._event(faction, number) for faction in ratings)
        yield from self._rows.values()
        for table in self._pack.moves.values():
            for part, rows in (("keep", table.keep), ("move", table.move)):
                yield from (Counted("move_rows", "all", part, row.says) for row in rows.values())

    def count(self, trace: Iterable[Record]) -> Decisions:
        counts, faction, card, side = Decisions(), "", "", ""
        # An activity counts once a turn, however many cards try it and however many spaces it takes.
        turn = 0
        activities: dict[tuple[int, Counted], bool] = {}
        for record in trace:
            match record:
                case TurnBegun():
                    turn, faction, card = turn + 1, record.faction, str(record.card)
                case Phase():
                    turn += 1
                case Acted():
                    for action, title in ACTIONS.items():
                        counts.note(Counted("actions", faction, title), action == record.action)
                    counts.note(self._event(faction, card), record.action == EVENT)
                case BotCard():
                    # An Event may have a faction draw in another's turn.
                    drawn = Counted("bot_cards", self._pack.cards[record.card].faction, record.card)
                    side = f"{record.card} {record.side}"
                    if record.side == "front":
                        counts.note(drawn, True)
                case Abandoned():
                    counts.decided[drawn] -= 1
                case Tested(about="Card test"):
                    for way in (True, False):
                        counts.note(_branch(drawn.faction, side, record.text, way), way == record.holds)
                case ActivityBegun() | DeedDone():
                    key = turn, Counted("operations", record.faction, record.activity)
                    activities[key] = activities.get(key) or isinstance(record, DeedDone)
                case SpacePicked():
                    left = len(record.candidates)
                    for applied in record.rows:
                        counts.note(self._rows[id(applied.row)], len(applied.left) < left)
                        left = len(applied.left)
                case Kept():
                    part = "move" if isinstance(record, Sent) else "keep"
                    counts.note(Counted("move_rows", "all", part, record.text), record.number)
        for (_, entry), is_done in activities.items():
            counts.note(entry, is_done)
        return counts

    def _event(self, faction: str, number: str) -> Counted:
        rating, card = self._pack.ratings.get(number, {}).get(faction), self._events.get(number)
        name = f"{number} {card.title}" if card else number
        return Counted("events", faction, name, " ".join(rating) if rating else "")


def _branch(faction: str, side: str, test: str, holds: bool) -> Counted:
    return Counted("branches", faction, side, f"{'yes' if holds else 'no'}: {test}")
