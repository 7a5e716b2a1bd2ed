"""The kinds of record in a trace. The manual's page on `step` describes those that it gives."""

from dataclasses import field
from typing import Any, Literal

from emptychair.core.released_names import HELD_CARD, ROUND
from emptychair.core.trace import Record

# The sequence of play


class Cards(Record, kind="cards"):
    card: int
    next_card: int | None


class TurnBegun(Record, kind="turn"):
    faction: str
    card: int | None = None


class HeldCardPlayed(Record, kind=HELD_CARD):
    faction: str
    replaces: int


class Chose(Record, kind="chose"):
    faction: str
    action: str


class Acted(Record, kind="acted"):
    faction: str
    action: str


class EventPlayed(Record, kind="event"):
    faction: str
    card: int
    side: str
    summary: str


class RoundCard(Record, kind=ROUND):
    card: int


class Phase(Record, kind="phase"):
    name: str


class Victory(Record, kind="victory"):
    faction: str
    margins: dict[str, int]
    partner: str | None = None
    """The other faction of a person who plays two."""


class Note(Record, kind="note"):
    text: str
    is_news: bool = False


class Roll(Record, kind="roll"):
    reason: str
    dice: str
    faces: list[int]
    total: int


# The board


class DeedDone(Record, kind="deed"):
    faction: str
    activity: str
    deed: str
    space: str | None


class Moved(Record, kind="move"):
    pieces: dict[str, int]
    origin: str
    destination: str


class Flipped(Record, kind="flip"):
    pieces: dict[str, int]
    space: str


class SupportSet(Record, kind="support"):
    space: str
    level: int


class MarkerSet(Record, kind="marker"):
    marker: str
    space: str
    markers: int


CHANGES = (Moved, Flipped, SupportSet, MarkerSet)
"""The records that change a space."""


def spaces_changed(record: Record) -> tuple[str, ...]:
    """The spaces, and any boxes, that a record changes."""
    if isinstance(record, Moved):
        return record.origin, record.destination
    return (record.space,) if isinstance(record, Flipped | SupportSet | MarkerSet) else ()


class TrackSet(Record, kind="track"):
    track: str
    value: int


# A bot's decisions


class ChartRead(Record, kind="chart"):
    faction: str
    first: bool


class Option(Record):
    text: str
    chance: float


class Weighed(Record, kind="weighed"):
    """What a bot that looks ahead made of its best choices. It took the first."""

    faction: str
    level: str
    options: list[Option]


class SideChosen(Record, kind="side"):
    """A bot took one side of a two-sided Event by its rating of the card, which is empty if it has none."""

    faction: str
    side: str
    rating: str


class Finding(Record):
    text: str
    holds: bool
    values: list[int | None] | None = None
    spaces: list[str] | None = None
    is_moot: bool = False
    """A later clause settled the test the other way."""


class Tested(Record, kind="test"):
    about: str
    text: str
    findings: list[Finding]
    holds: bool


class BotCard(Record, kind="bot_card"):
    card: str
    side: str


class Abandoned(Record, kind="abandoned"):
    card: str
    reason: str


class Skipped(Record, kind="skipped"):
    instruction: str
    reason: str
    title: str = ""


class ActivityBegun(Record, kind="activity"):
    faction: str
    activity: str


class RowApplied(Record):
    text: str
    matched: bool
    value: int | str | None
    left: list[str]
    row: object = field(default=None, compare=False, repr=False)
    """The pack's own row, since many have the same words. It is not stored."""
    unfit: list[str] | None = None
    """For a row that puts spaces of some kind first, those that it dropped for not being of that kind."""


class SpacePicked(Record, kind="pick"):
    about: str
    candidates: list[str]
    rows: list[RowApplied]
    space: str
    runner_up: str | None = None
    """The best of those that the last row to decide anything ruled out."""
    runner_up_value: int | None = None
    level_with_it: int = 0
    """How many other spaces tied with the runner-up on every row."""
    wanted: str = ""
    """What the instruction asks of a space, where that left just one."""
    faction: str = ""
    """Who chose. Older records do not say."""
    in_place_of: str | None = None
    """The bot's own pick, if it was overruled. The rows lead to that one."""
    is_planned: bool = False
    """Whether a look ahead chose it, and no column."""


class Overruled(Record, kind="overruled"):
    """A bot went on from another choice than its own. Both are given in words."""

    faction: str
    about: str
    """An action, a card, a test or a space."""
    question: str
    own: str
    taken: str
    entry: tuple[str, ...]
    """The part of the pack that decided: its card, its chart, or a column and a row. Chance has none."""


class Practised(Record, kind="practised"):
    """A player's guess at what a bot would do, and what it did."""

    question: str
    guess: str
    own: str
    is_right: bool
    grounds: str

    @property
    def mark(self) -> str:
        if not self.is_right:
            return f"Wrong: you said {self.guess}, and the bot has {self.own}."
        return (
            f"Right: {self.guess}." if self.guess == self.own else f"Right, but the tie goes to {self.own}."
        )


class RuledOut(Record, kind="ruled_out"):
    """The spaces that were no candidates when a step began, under their reasons."""

    about: str
    reasons: dict[str, list[str]]
    faction: str = ""


class Lost(Record, kind="lost"):
    """Pieces that a bot chose to take from a space."""

    space: str
    pieces: str
    cause: str


class PassedOver(Record, kind="passed_over"):
    spaces: list[str]


class Kept(Record, kind="keep"):
    text: str
    space: str
    number: int


class Sent(Kept, kind="send"):
    pass


class NothingMoved(Record, kind="nothing_moved"):
    space: str


class ActivationRoll(Record, kind="activation"):
    roll: int | None
    number: int
    passed: bool


Cause = Literal["no_space", "no_pieces", "no_funds", "activation", "limit"]


class Stopped(Record, kind="stopped"):
    activity: str
    reason: str
    cause: Cause | None = None
    """Older records have none, and their reasons may be loose."""


# What only the owner can see


class CardNamed(Record, kind="card"):
    title: str
    next: str | None


class RoundNamed(Record, kind="round"):
    title: str


class EventNamed(Record, kind="event"):
    title: str


class Aside(Record, kind="aside"):
    faction: str


class Told(Record, kind="deed"):
    space: str | None
    heading: str
    text: str


class CarriedOut(Record, kind="carried_out"):
    activity: str


class OwnerPicked(Record, kind="picked"):
    about: str
    tied: list[str]
    space: str


class Learned(Record, kind="learned"):
    entry: tuple[str, str, str]
    value: Any
    before: Any = None


class Assumed(Record, kind="assumed"):
    """The turn leant on something that the owner has not confirmed."""

    about: str
    """A ruling's id, or "map"."""
    text: str


class Relied(Record, kind="relied"):
    facts: list[tuple[str, str, int]]
