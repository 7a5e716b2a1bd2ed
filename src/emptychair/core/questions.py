"""Questions for a player. Each carries its purpose and all its legal answers.

A turn is a function of a snapshot and a list of answers: it runs until `Recorded` has no more,
and then `Pending` carries the next question out.
"""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field
from typing import Any, ClassVar, NamedTuple, Protocol

from emptychair.core.errors import UserError, quoted, unknown

Answer = str | int | dict[str, Any]

EVENT_CARD, BOT_CARD, DIE, TIE = "event_card", "bot_card", "die", "tie"
BY_CHANCE = (EVENT_CARD, BOT_CARD, DIE, TIE)
"""The purposes of questions that a real card or die answers, whatever stands on the board."""
RULING, MAP = "ruling", "map"
ABOUT_THE_BOX = (RULING, MAP, "order", "critical", "other_side", "replies")
"""How the purposes begin of questions that are asked once, and that need no look at the pieces."""
ORIGIN = "origin"
DONE = "done"


class BadAnswerError(UserError):
    """An answer that its question does not allow."""


class UnknownAnswerError(BadAnswerError):
    """An answer with an id that its question lacks. The message is for a program, and names the ids."""


@dataclass(frozen=True)
class Choice:
    """One answer to a `Pick`. `note` is its cost or, for one that is not on offer, the reason."""

    id: str
    label: str
    note: str = ""
    is_space: bool = False
    then: tuple["Choice", ...] = ()
    """The choices of the question that this answer leads to, where known, so a view can take both at once."""
    detail: str = ""
    """What it would do, or what stands there, where that helps to choose."""
    is_minor: bool = False
    """A view should not lead to it: an answer that gives something up, or an obvious refusal."""

    cost: str = ""
    """The price alone, in a few characters: "3", "3 a step", "1–6" or "paid". It is empty if free."""
    asks: "Question | None" = None
    """The number or pieces that it goes on to ask for, if no die comes first."""
    is_move: bool = False
    """It does only what the question's `routes` do too."""

    def _to_json(self) -> dict[str, Any]:
        then = tuple(choice._to_json() for choice in self.then)
        return vars(self) | {"then": then, "asks": self.asks and self.asks.to_json()}


@dataclass(frozen=True)
class Route:
    """Up to `most` pieces that may go from one space or box to any one of some others.

    Several routes share an origin if its pieces differ in where they may go, or in how many may.
    """

    origin: str
    destinations: tuple[str, ...]
    pool: dict[str, int]
    labels: dict[str, str]
    most: int
    costs: dict[str, str] = field(default_factory=dict)
    """For each destination, the exact price in the form of `Choice.cost`."""
    details: dict[str, str] = field(default_factory=dict)
    """For some destinations, what would change there if `most` pieces came."""
    is_exclusive: bool = False
    """A move cannot take pieces by this route and by another as well."""
    leaves: str = ""
    """What would change in the origin if `most` pieces left."""


class Move(NamedTuple):
    """A whole move, which answers a `Pick` that has routes."""

    origin: str
    destination: str
    pieces: dict[str, int] | None = None
    """None is all that may move."""

    @classmethod
    def from_answer(cls, answer: Mapping[str, Any]) -> "Move":
        origin, destination, pieces = (answer.get(key) for key in ("from", "to", "pieces"))
        is_whole = isinstance(origin, str) and isinstance(destination, str)
        if not (is_whole and answer.keys() <= {"from", "to", "pieces"} and isinstance(pieces, dict | None)):
            raise BadAnswerError(
                'a move has "from", "to" and, unless all go, a number for each of its "pieces"'
            )
        return cls(str(origin), str(destination), pieces)

    def to_answer(self) -> dict[str, Any]:
        return {"from": self.origin, "to": self.destination, "pieces": self.pieces}

    def along(self, routes: Iterable[Route]) -> "Move":
        """The move with its pieces spelled out. Raises BadAnswerError if the routes do not allow it."""
        ways = [one for one in routes if one.origin == self.origin and self.destination in one.destinations]
        if not ways:
            raise BadAnswerError("no pieces can move that way now")
        wanted = _all_that_may_move(ways) if self.pieces is None else self.pieces
        if any(number != 0 and all(id not in way.pool for way in ways) for id, number in wanted.items()):
            raise BadAnswerError("some of those pieces cannot move that way now")
        pieces: dict[str, int] = {}
        for way in ways:
            limits = Amounts(
                faction=None, purpose="", prompt="", pool=way.pool, labels=way.labels, least=0, most=way.most
            )
            pieces |= limits.check({id: number for id, number in wanted.items() if id in way.pool})
        used = [way for way in ways if way.pool.keys() & pieces.keys()]
        if len(used) > 1 and any(way.is_exclusive for way in used):
            raise BadAnswerError("those kinds of piece cannot go to one space together")
        if not pieces:
            raise BadAnswerError("choose at least one piece to move")
        return self._replace(pieces=pieces)


def _all_that_may_move(routes: Iterable[Route]) -> dict[str, int]:
    pieces: dict[str, int] = {}
    for route in routes:
        if len(route.pool) > 1 and sum(route.pool.values()) > route.most:
            raise BadAnswerError(f"only {route.most} of them can move, so say which")
        pieces |= {id: min(number, route.most) for id, number in route.pool.items()}
    return pieces


@dataclass(frozen=True, kw_only=True)
class Question:
    faction: str | None
    purpose: str
    prompt: str
    space: str | None = None
    """The space that the question is about, if any."""
    is_read_off: ClassVar[bool] = False
    """It comes with lines to read, and is answered from the table or the box."""

    @property
    def is_a_choice_of_move(self) -> bool:
        """Whether a player decides it, and does not read it off a die, a card, the box or the table."""
        is_told = self.purpose in BY_CHANCE or self.purpose.startswith(ABOUT_THE_BOX)
        return type(self) in (Pick, Number, Amounts) and bool(self.faction) and not is_told

    def has_purpose(self, purpose: str) -> bool:
        """A purpose may go on to say what it is about, as in `fact/alarm`. Its kind alone fits too."""
        return purpose in (self.purpose, self.purpose.partition("/")[0])

    def check(self, answer: object) -> Answer:
        """The answer in its normal form. Raises BadAnswerError with the reason if it is not legal."""
        raise NotImplementedError

    def only_answer(self) -> Answer | None:
        """The answer, if just one is legal."""
        raise NotImplementedError

    def to_json(self) -> dict[str, Any]:
        return {"type": type(self).__name__.lower(), **asdict(self)}


@dataclass(frozen=True, kw_only=True)
class Pick(Question):
    """One of `choices`, answered with its id."""

    choices: tuple[Choice, ...]
    ruled_out: tuple[Choice, ...] = ()
    routes: tuple[Route, ...] = ()
    """The whole moves that may be given in place of a choice. Only a question that is shown lists them."""
    takes_moves: bool = False
    unlisted: tuple[str, ...] = ()
    """Answers that no view offers, and that a turn saved by an earlier release may hold."""
    usual: str | None = None
    """The answer that stands in a trial, and in a turn saved by a release that did not ask."""

    def __post_init__(self) -> None:
        if not self.choices:
            raise ValueError(f"{self.prompt!r} has no legal answer")

    def check(self, answer: object) -> Answer:
        if self.takes_moves and isinstance(answer, Mapping):
            move = Move.from_answer(answer)
            return (move.along(self.routes) if self.routes else move).to_answer()
        for choice in self.choices:
            if answer == choice.id:
                return choice.id
        if answer in self.unlisted:
            return str(answer)
        for choice in self.ruled_out:
            if answer == choice.id:
                raise BadAnswerError(f"{choice.label}: {choice.note}")
        raise UnknownAnswerError(unknown("choice", answer, (choice.id for choice in self.choices)))

    def only_answer(self) -> Answer | None:
        return self.choices[0].id if len(self.choices) == 1 else None

    def to_json(self) -> dict[str, Any]:
        """`asdict` is slow on a list of every space."""
        lists = {name: tuple(map(Choice._to_json, vars(self)[name])) for name in ("choices", "ruled_out")}
        return {
            "type": type(self).__name__.lower(),
            **{
                name: value
                for name, value in vars(self).items()
                if name not in ("takes_moves", "unlisted", "usual")
            },
            **lists,
            "routes": [*map(vars, self.routes)],
        }


@dataclass(frozen=True, kw_only=True)
class Number(Question):
    """A whole number from `least` to `most`."""

    least: int
    most: int
    details: tuple[str, ...] = ()
    """What each number would do, from `least` up, where that is known."""
    in_a_row: int = 1
    """How many such questions come together, as for the dice of one roll."""

    def check(self, answer: object) -> Answer:
        if type(answer) is not int or not self.least <= answer <= self.most:
            raise BadAnswerError(f"expected a number from {self.least} to {self.most}, not {quoted(answer)}")
        return answer

    def only_answer(self) -> Answer | None:
        return self.least if self.least == self.most else None


@dataclass(frozen=True, kw_only=True)
class Amounts(Question):
    """From `least` to `most` pieces out of `pool`, answered with a number for each id."""

    pool: dict[str, int]
    labels: dict[str, str]
    least: int
    most: int
    details: dict[str, str] = field(default_factory=dict)
    """By id, what to say in place of the number in the pool."""

    def check(self, answer: object) -> dict[str, int]:
        if not isinstance(answer, Mapping):
            raise BadAnswerError(f"expected a number for each kind of piece, not {quoted(answer)}")
        for name, number in answer.items():
            if name not in self.pool:
                raise UnknownAnswerError(unknown("piece", name, self.pool))
            if type(number) is not int or not 0 <= number <= self.pool[name]:
                raise BadAnswerError(f"{self.labels[name]}: expected 0 to {self.pool[name]}")
        if not self.least <= sum(answer.values()) <= self.most:
            wanted = self.most if self.least == self.most else f"{self.least} to {self.most}"
            raise BadAnswerError(f"expected {wanted} in all, not {sum(answer.values())}")
        return {name: number for name, number in answer.items() if number}

    def only_answer(self) -> Answer | None:
        if self.most == 0:
            return {}
        if self.least == sum(self.pool.values()):
            return dict(self.pool)
        if self.least == self.most and len(self.pool) == 1:
            return dict.fromkeys(self.pool, self.most)
        return None


class Pending(Exception):
    """Stops a turn at a question that has no answer yet."""

    def __init__(self, question: Question) -> None:
        super().__init__(question.prompt)
        self.question = question


class Answers(Protocol):
    def answer(self, question: Question) -> object: ...


class Recorded:
    """The answers given so far, in order."""

    def __init__(self, answers: Iterable[object] = ()) -> None:
        self._answers = list(answers)
        self.used = 0

    def answer(self, question: Question) -> object:
        if self.used == len(self._answers):
            raise Pending(question)
        self.used += 1
        return self._answers[self.used - 1]


class Listener:
    """Answers that also want to know of the questions that answer themselves."""

    def overhear(self, question: Question) -> None: ...


def ask(answers: Answers, question: Question) -> Any:
    """A checked answer. A question with one legal answer is never put."""
    only = question.only_answer()
    if only is None:
        return question.check(answers.answer(question))
    if isinstance(answers, Listener):
        answers.overhear(question)
    return only
