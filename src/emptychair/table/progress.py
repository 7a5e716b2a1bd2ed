"""The unfinished turn after a snapshot: its answers so far, and those that were undone."""

from dataclasses import asdict, dataclass, replace
from typing import Any

from emptychair.core.questions import BadAnswerError, Pending, Question
from emptychair.core.reading import Json

Given = list[Any]
"""An answer as it is stored: the purpose of its question, then the answer."""


@dataclass(frozen=True)
class Progress:
    is_started: bool = False
    answers: tuple[Given, ...] = ()
    undone: tuple[Given, ...] = ()
    """Answers that redo would give again, next first."""
    pack_version: str = ""
    """The version of the pack that the turn began with."""
    child: int | None = None
    """The finished turn that redo would go to."""

    def to_json(self) -> Json:
        return asdict(self)

    @classmethod
    def from_json(cls, data: Json) -> "Progress":
        progress = cls(**data)
        return replace(progress, answers=tuple(progress.answers), undone=tuple(progress.undone))


class Replay:
    """Feeds a turn its stored answers, noticing if they were given to other questions."""

    def __init__(self, answers: tuple[Given, ...]) -> None:
        self._left = list(answers)

    @property
    def is_spent(self) -> bool:
        return not self._left

    def answer(self, question: Question) -> object:
        if not self._left:
            raise Pending(question)
        purpose, answer = self._left.pop(0)
        if purpose != question.purpose:
            raise BadAnswerError("the answer was for another question")
        return answer
