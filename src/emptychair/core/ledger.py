"""What the real table is told to do. A line is one visit of the hand, and never changes once it is shown."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Generic, Literal, NamedTuple, TypeVar

from emptychair.core.report import Change
from emptychair.core.view import Pieces

P = TypeVar("P")

ORDERS = ("move", "deed", "deck")
"""The kinds of change that two positions do not reveal, so that only a turn's report can tell of them."""


class Delta(NamedTuple):
    at: str
    what: str
    by: int


class Holding(NamedTuple):
    """What a space should hold once a line is done."""

    name: str
    pieces: tuple[Pieces, ...]
    markers: str


class Picture(NamedTuple):
    """One thing to do, as a screen draws it."""

    kind: Literal[
        "bring", "place", "remove", "flip", "control", "uncontrol", "support", "track", "cylinder", "words"
    ]
    title: str
    detail: str = ""
    things: tuple[str, ...] = ()
    """The ids of what is drawn: a piece or marker, both faces of a flip, a kind of Control, or factions."""
    number: int = 0
    """How many pieces or markers, or else the new level of Support or place on a track."""
    origin: str = ""
    """Where the pieces are brought from."""
    left: int | None = None
    """How many of their kind stay there, if it is a space and the lines are done in order."""

    def can_be_drawn(self, factions: Collection[str]) -> bool:
        """For one that comes from a file."""
        if self.kind in ("track", "cylinder"):
            return all(id in factions for id in self.things)
        if self.kind in ("support", "words"):
            return abs(self.number) <= 2
        return len(self.things) == (2 if self.kind == "flip" else 1) and 0 <= self.number <= 255


@dataclass(frozen=True)
class Line:
    place: str
    steps: tuple[str, ...]
    changes: tuple[Delta, ...] = ()
    spaces: tuple[str, ...] = ()
    """Every space that it touches, those of its `place` first."""
    moves: tuple[tuple[str, str], ...] = ()
    holds: tuple[Holding, ...] = ()
    pictures: tuple[Picture, ...] = ()
    """The same as `steps`, for a screen. A line without them is shown in words."""

    @property
    def text(self) -> str:
        return f"{self.place}: {'. '.join(self.steps)}"


class Passage(NamedTuple, Generic[P]):
    """From what the table has been asked for to what it should show, as two positions each.

    The map follows a turn as it goes. Tracks, cards and cylinders wait for its end, so that each moves once.
    """

    old_map: P
    new_map: P
    old_rest: P
    new_rest: P
    undone: Sequence[Change] = ()
    done: Sequence[Change] = ()
    """With `undone`, the orders that lie between the two, as far as they are known."""
    is_jump: bool = False
    """It comes of an undo or the like, and not of play."""


def orders_in(changes: Iterable[Change]) -> tuple[Change, ...]:
    return tuple(change for change in changes if change.kind in ORDERS)


def apart(old: Sequence[Change], new: Sequence[Change]) -> tuple[list[Change], list[Change]]:
    """The orders that only the first has, and those that only the second has."""
    undone, done = list(old), []
    for change in new:
        if change in undone:
            undone.remove(change)
        else:
            done.append(change)
    return undone, done


def plain_lines(changes: Iterable[Change]) -> list[Line]:
    """A line for each heading."""
    lines = []
    for heading, under in groupby(changes, lambda change: change.heading):
        texts, data = zip(*((change.text, change.data) for change in under), strict=True)
        places = (entry.get(key) for entry in data for key in ("space", "destination", "origin"))
        moves = tuple((entry["origin"], entry["destination"]) for entry in data if "origin" in entry)
        lines.append(Line(heading, texts, (), tuple(dict.fromkeys(filter(None, places))), moves))
    return lines
