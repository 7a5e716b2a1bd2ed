"""Questions for a player. Each carries its purpose and all its legal answers.

A turn is a function of a snapshot and a list of answers: it runs until `Recorded` has no more,
and then `Pending` carries the next question out.
"""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field
from typing import Any, ClassVar, Protocol

from emptychair.core.errors import UserError, quoted, unknown

Answer = str | int | dict[str, int]

EVENT_CARD, BOT_CARD, DIE, TIE = "event_card", "bot_card", "die", "tie"
BY_CHANCE = (EVENT_CARD, BOT_CARD, DIE, TIE)
"""The purposes of questions that a real card or die answers, whatever stands on the board."""
RULING, MAP, WORDING = "ruling", "map", "wording"
ABOUT_THE_BOX = (f"{RULING}:", f"{MAP}:", f"{WORDING}:")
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

    def _to_json(self) -> dict[str, Any]:
        return vars(self) | {"then": tuple(choice._to_json() for choice in self.then)}


@dataclass(frozen=True)
class Route:
    """Pieces that may move from one space. With these a view can take a whole move at once."""

    origin: str
    destinations: tuple[str, ...]
    pool: dict[str, int]
    labels: dict[str, str]
    most: int


@dataclass(frozen=True, kw_only=True)
class Question:
    faction: str | None
    purpose: str
    prompt: str
    space: str | None = None
    """The space that the question is about, if any."""
    is_read_off: ClassVar[bool] = False
    """It comes with lines to read, and is answered from the table or the box."""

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
    unlisted: tuple[str, ...] = ()
    """Answers that no view offers, and that a turn saved by an earlier release may hold."""
    usual: str | None = None
    """The answer that stands in a trial, and in a turn saved by a release that did not ask."""

    def __post_init__(self) -> None:
        if not self.choices:
            raise ValueError(f"{self.prompt!r} has no legal answer")

    def check(self, answer: object) -> Answer:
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
            **{name: value for name, value in vars(self).items() if name not in ("unlisted", "usual")},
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

    def check(self, answer: object) -> Answer:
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
