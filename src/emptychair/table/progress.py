"""The unfinished turn after a snapshot: its answers so far, and the way back from each undo."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from emptychair.core.decisions import OVERRULE, Decision, Overrule, Overruler
from emptychair.core.questions import (
    ABOUT_THE_BOX,
    Answer,
    BadAnswerError,
    Listener,
    Pending,
    Pick,
    Question,
    UnknownAnswerError,
)
from emptychair.core.reading import Json
from emptychair.rules.owner import HandedOver
from emptychair.table.old_answers import has_its_words, is_for, upgraded, was_done_by_hand

Reach = Literal["answer", "special", "turn"]
Given = list[Any]
"""An answer as it is stored: the purpose of its question, then the answer."""


def checked_answer(question: Question, answer: object) -> Answer:
    """As `Question.check`, but the refusal is for a player, who knows no ids."""
    try:
        return question.check(answer)
    except UnknownAnswerError:
        raise BadAnswerError("that is not one of the options on offer") from None


class Stop(NamedTuple):
    """Where the game stood before an undo, which is where redo returns it."""

    answers: int
    """How many answers had been given."""
    reach: Reach
    turn: int | None = None
    """The finished turn, if it stood after one."""


@dataclass(frozen=True)
class Progress:
    is_started: bool = False
    answers: tuple[Given, ...] = ()
    undone: tuple[Given, ...] = ()
    """Answers that redo would give again, next first."""
    pack_version: str = ""
    """The version of the pack that the turn began with."""
    child: int | None = None
    """The finished turn last visited from here."""
    stops: tuple[Stop, ...] = ()
    """The latest first."""

    @property
    def can_redo(self) -> bool:
        return bool(self.stops) or (self.child is not None and not self.answers)

    def at(self, answers: int) -> "Progress":
        """Under way with this many answers given, and the rest undone."""
        line = self.answers + self.undone
        return replace(self, is_started=True, answers=line[:answers], undone=line[answers:])

    def rewound(self, keep: int | None, reach: Reach, turn: int | None = None) -> "Progress":
        """With only `keep` answers or, with None, not started. `turn` is the finished turn being undone."""
        stops = (Stop(len(self.answers), reach, turn), *self.stops)
        return replace(self.at(keep or 0), is_started=keep is not None, stops=stops)

    def unwound(self) -> "Progress":
        """Not started, with any answers left for redo."""
        return self.rewound(None, "turn") if self.is_started else self

    def started(self) -> "Progress":
        return replace(self.at(0), stops=tuple(stop for stop in self.stops if stop.answers))

    def answered(self, given: Given) -> "Progress":
        """Giving the undone answer again keeps the rest for redo. Any other starts a new line."""
        answers = (*self.answers, given)
        if self.undone[:1] != (given,):
            return Progress(True, answers, pack_version=self.pack_version)
        stops = tuple(stop for stop in self.stops if stop.answers > len(answers))
        return replace(self.at(len(answers)), stops=stops)

    def to_json(self) -> Json:
        lists = {"answers": list(self.answers), "undone": list(self.undone)}
        return vars(self) | lists | {"stops": [stop._asdict() for stop in self.stops]}

    @classmethod
    def from_json(cls, data: Json) -> "Progress":
        progress, stops = cls(**data), tuple(Stop(**stop) for stop in data.get("stops", ()))
        return replace(
            progress, answers=upgraded(progress.answers), undone=upgraded(progress.undone), stops=stops
        )


def is_overruled(answers: Iterable[Given]) -> bool:
    return any(purpose == OVERRULE for purpose, _ in answers)


def _is_about_the_box(given: Given) -> bool:
    """Another game may have put such an answer into the pack since, so that it is no longer asked for."""
    return bool(given[0].startswith(ABOUT_THE_BOX))


class Replay(Listener, Overruler):
    """Feeds a turn its stored answers, noticing if they were given to other questions.

    An earlier release may have saved them. A question that it never asked gets its usual answer, and
    an answer to a question that now answers itself is passed over.
    """

    def __init__(self, answers: tuple[Given, ...]) -> None:
        self.answers, self._left = answers, list(answers)
        self._unasked: list[Given] = []
        self._passed_over: list[Given] = []
        """Answers about the box, whose questions an earlier release may have put in another order."""
        self._is_handing_over = False
        self.is_watching = is_overruled(answers)
        self._decisions = 0

    @property
    def is_spent(self) -> bool:
        return not self._left

    @property
    def has_fitted(self) -> bool:
        return all(map(_is_about_the_box, self._left))

    def overhear(self, question: Question) -> None:
        self._unasked.append([question.purpose, question.only_answer()])

    def overrule(self, decision: Decision, own: str, record: int) -> Overrule | None:
        at, self._decisions = self._decisions, self._decisions + 1
        if self._left and self._left[0][0] == OVERRULE and Overrule.from_answer(self._left[0][1]).at == at:
            return Overrule.from_answer(self._left.pop(0)[1])
        return None

    def answer(self, question: Question) -> object:
        unasked, self._unasked = self._unasked, []
        for purpose, answer in self._passed_over:
            if has_its_words(question, purpose):
                return answer
        while self._left and not self._is_next(question) and self._left[0] in unasked:
            unasked.remove(self._left.pop(0))
        while self._left and _is_about_the_box(self._left[0]) and not self._is_next(question):
            self._passed_over.append(self._left.pop(0))
        if not self._left:
            raise Pending(question)
        if self._is_next(question):
            self._is_handing_over = False
            return self._left.pop(0)[1]
        if not self._is_handing_over and was_done_by_hand(question, self._left[0][0]):
            self._is_handing_over = True
            raise HandedOver
        if isinstance(question, Pick) and question.usual:
            return question.usual
        raise BadAnswerError("the answer was for another question")

    def _is_next(self, question: Question) -> bool:
        """A step that is handed over only because of an old answer must be the very one that it was for."""
        return (has_its_words if self._is_handing_over else is_for)(question, self._left[0][0])
