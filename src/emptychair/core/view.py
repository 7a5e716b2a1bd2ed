"""A position as the page and the terminal show it, already in the game's own words.

A game fills in what it has and leaves the rest empty. A screen draws what is there.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from emptychair.core.drawing import Map
from emptychair.core.questions import Question
from emptychair.core.reading import Json
from emptychair.core.released_names import StepKind
from emptychair.core.report import Report
from emptychair.core.trace import Record


class NextStep(NamedTuple):
    kind: StepKind
    label: str
    """Words for the button that takes the step, or for the result if the game is over."""
    faction: str | None = None
    may_ask_first: bool = False
    """Whether the step may open with a question, which is then put before the step is taken."""


class Outcome(NamedTuple):
    snapshot: Json
    """With a `question`, this is only the board so far."""
    trace: list[Record]
    report: Report
    question: Question | None = None


class Corrected(NamedTuple):
    """A correction that was made in the middle of a turn."""

    outcome: Outcome
    """As it applies to the position before the turn."""
    on_table: Json
    markers: Json
    """A snapshot whose tracks stand where the table's markers do, which wait for the turn's end."""
    keeps_answers: bool


@dataclass(frozen=True)
class SetUp:
    """What a new game can have, each by its id."""

    scenarios: Mapping[str, str]
    factions: Mapping[str, str]
    pairs: Sequence[Sequence[str]] = ()
    """Factions that one person may play together."""
    options: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    """Switches, each with its name and a sentence on what it does."""
    notice: str = ""
    """What the owner should know before a first game."""
    on_screen: Mapping[str, str] = field(default_factory=dict)
    """The scenarios that are played on the screen alone, each with what a player should know of it."""
    bots: Sequence[str] = ()
    """The names of its understudy and of its printed bot, if it has both."""


class Asked(NamedTuple):
    """A field that matters only when one of `factions` becomes a player or, without `for_player`, a bot."""

    factions: Sequence[str]
    for_player: bool
    prompt: str


@dataclass(frozen=True)
class Field:
    """A value that can be corrected: a `number`, `one` of its options or `some` of them."""

    path: str
    """Its place in a correction, with a dot between the keys."""
    label: str
    value: Any
    """A number is None while it is unknown."""
    most: int = 0
    least: int = 0
    kind: Literal["number", "one", "some", "text"] = "number"
    options: Sequence[tuple[Any, str]] = ()
    asked: Asked | None = None
    is_permanent: bool = False
    """It is printed on the board, and so is the same in every game."""

    @property
    def id(self) -> str:
        return self.path.rpartition(".")[2]

    @property
    def is_flag(self) -> bool:
        return (self.least, self.most) == (0, 1)

    @property
    def text(self) -> str:
        if self.kind != "number":
            values = self.value if self.kind == "some" else [self.value]
            return ", ".join(label for value, label in self.options if value in values) or "none"
        return (
            "?" if self.value is None else ("no", "yes")[self.value != 0] if self.is_flag else str(self.value)
        )


def follows_the_pack(correction: Json) -> bool:
    """Whether it only brings a game into line with an edit of its pack."""
    return "reread" in correction or "entered" in correction


def put(correction: Json, path: str, value: object) -> None:
    *outer, last = path.split(".")
    for key in outer:
        correction = correction.setdefault(key, {})
    correction[last] = value


Form = Mapping[str, Sequence[Field]]
"""Fields under their headings."""


LEVEL_FIELDS = "Bots' levels"
"""The heading of a field for each bot, where a bot can play above the printed level."""
SEAT_FIELDS, OPTION_FIELDS = "Players", "Dice, decks and options"
_SETTINGS = (SEAT_FIELDS, LEVEL_FIELDS, OPTION_FIELDS)


class Fix(NamedTuple):
    """A whole correction, for one tap."""

    label: str
    typed: Sequence[str]
    """What it is called in the terminal."""
    correction: Json


@dataclass(frozen=True)
class Score:
    marker: str
    value: int
    threshold: int
    margin: int


@dataclass(frozen=True)
class Faction:
    id: str
    name: str
    is_player: bool
    cylinder: str
    score: Score | None = None
    remarks: Sequence[str] = ()
    colour: str = "ink"
    """olive, yellow, red, blue or ink."""
    shape: str = "square"
    """square, round, shield or hex."""
    short_name: str = ""


@dataclass(frozen=True)
class CardView:
    id: str
    title: str
    order: Sequence[str] = ()
    number: int | None = None
    is_next: bool = False
    is_round: bool = False
    is_ours: bool = False
    """It is the app's own invention, so no pack of the owner's has it."""
    sides: Mapping[str, str] = field(default_factory=dict)
    effect: str = ""
    ratings: Mapping[str, str] = field(default_factory=dict)
    """What each bot thinks of it."""
    remarks: Sequence[str] = ()

    @property
    def name(self) -> str:
        return f"{self.number} {self.title}" if self.number else self.title


@dataclass(frozen=True)
class Pieces:
    """Those of one kind in one place."""

    id: str
    name: str
    faction: str
    number: int

    def __str__(self) -> str:
        return f"{self.number} {self.name}"


@dataclass(frozen=True)
class Place:
    """A space, or a box beside the map."""

    id: str
    name: str
    pieces: Sequence[Pieces] = ()
    full_name: str = ""
    terrain: str = ""
    worth: str = ""
    """Its printed value, with the word for it."""
    neighbours: Sequence[str] = ()
    markers: Sequence[str] = ()
    unmarked: Sequence[str] = ()
    """What the lack of a marker means, for one who compares the space with the table."""
    support: int = 0
    """From -2, for the strongest Opposition, to 2."""
    control: str = ""
    """The style of its name plate: "bar" or "flag" for the side in Control."""
    counters: Sequence[tuple[str, int]] = ()
    """The look and the number of each kind of marker in it."""
    starred: Sequence[str] = ()
    """The kinds of piece that are Active here, although they have no face for it."""
    facts: Sequence[Field] = ()
    """What the app knows only if it is told."""
    form: Form = field(default_factory=dict)
    """A faction's pieces stand under its name."""


class Slot(NamedTuple):
    """A box of the sequence of play."""

    label: str
    factions: Sequence[str] = ()
    """Those whose cylinders are in it."""
    is_open: bool = False
    """The faction that is due may choose it."""


class Effect(NamedTuple):
    name: str
    kind: str
    summary: str


@dataclass(frozen=True)
class PositionView:
    title: str
    factions: Sequence[Faction]
    spaces: Sequence[Place] = ()
    boxes: Sequence[Place] = ()
    """The first holds every piece that is nowhere else."""
    map: Map | None = None
    looks: Mapping[str, str] = field(default_factory=dict)
    """How each kind of piece or marker is drawn, by its id: a shape, a colour and any marks, as in
    "cube red band". A kind of Control has its style of name plate."""
    sequence: Sequence[tuple[Slot, Slot]] = ()
    """Each action of the first faction, with what it leaves to the second."""
    boxed: Mapping[str, str] = field(default_factory=dict)
    """For each kind of piece, the kind that it counts as off the map, where pieces have one face."""
    tracks: Sequence[Field] = ()
    cards: Sequence[CardView] = ()
    lasting: Sequence[Effect] = ()
    round_name: str = "Round"
    """The game's word for the round that ends a campaign."""
    progress: str = ""
    """Which round comes next, and out of how many."""
    season: str = ""
    """The name of any special rule that the next card brings on."""
    outlook: str = ""
    """What is known of the cards to come."""
    held: str = ""
    """The cards that the factions hold, in one line."""
    reminders: Sequence[tuple[str, str]] = ()
    """Each effect that the players apply themselves, with what ends it."""
    office: str = ""
    """The title, if any, of someone whose power the owner enters anew after each Round."""
    notes: Sequence[str] = ()
    advice: Sequence[str] = ()
    """Rules that decide the game, and that no card shows."""
    alert: str = ""
    """What hangs on the next round or, once the game is over, what decided it."""
    ranking: Sequence[str] = ()
    """Once the game is over, the factions with the winner first."""
    operations: Sequence[str] = ()
    """The answers that begin an Operation, in the order of the menu."""
    is_practice: bool = False
    is_lesson: bool = False
    components: Mapping[str, str] = field(default_factory=dict)
    """Whether the "events", "bot_deck", "dice" and "board" are "real" or "virtual"."""
    form: Form = field(default_factory=dict)
    fixes: Mapping[str, Sequence[Fix]] = field(default_factory=dict)
    """Under their headings."""

    @property
    def has_table(self) -> bool:
        return self.components.get("board") != "virtual"

    @property
    def settings(self) -> Form:
        """The part of the form that says how the game is played."""
        return {title: self.form[title] for title in _SETTINGS if title in self.form}

    @property
    def corrections(self) -> Form:
        """The rest of it, which says how the game stands."""
        return {title: fields for title, fields in self.form.items() if title not in _SETTINGS}

    @property
    def facts(self) -> list[Field]:
        """The tracks, and the first space's facts, which stand for those of every space."""
        return [*self.tracks, *(fact for space in self.spaces[:1] for fact in space.facts)]

    @property
    def names(self) -> dict[str, str]:
        things: list[Place | Faction] = [*self.spaces, *self.boxes, *self.factions]
        return {thing.id: thing.name for thing in things}

    def faction(self, id: str) -> Faction:
        return next(faction for faction in self.factions if faction.id == id)

    def space(self, id: str | None) -> Place | None:
        return next((space for space in self.spaces if space.id == id), None)
