"""A plan's answers, each of which departs from the printed priorities at one question."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Any, Final, Literal, NamedTuple, TypeVar

from emptychair.core.spaces import NO_SPACES, Space, Spaces

T = TypeVar("T")

Topic = tuple[Hashable, ...]
"""What a question is about. It does not say when the question comes, since that hangs on the dice."""

PAYMENTS: Final[Topic] = ("payments",)
"""How many spaces a bot pays for, if it plays by a player's rules and so rolls for none."""


class Answer(NamedTuple):
    topic: Topic
    kind: Literal["take", "leave", "choose"]
    """It takes one space before any other, leaves a set of spaces out, or chooses something else."""
    value: Any


class PlanInHand:
    """Gives a plan's answers as their questions come up, and notes what else could have been answered."""

    def __init__(self, answers: Iterable[Answer] = ()) -> None:
        self._wanted: dict[Topic, list[Space]] = {}
        self._unwanted: dict[Topic, Spaces] = {}
        self._chosen: dict[Topic, Any] = {}
        for topic, kind, value in answers:
            if kind == "take":
                self._wanted.setdefault(topic, []).append(value)
            elif kind == "leave":
                self._unwanted[topic] = self.unwanted(topic) | value
            else:
                self._chosen[topic] = value
        self.legal: dict[Topic, Spaces] = {}
        self.taken: dict[Topic, Spaces] = {}
        self.optional: set[Topic] = set()
        """The questions at which any space may be left out."""
        self.not_chosen: dict[Topic, list[Any]] = {}

    def wanted(self, topic: Topic, legal: Spaces) -> Space | None:
        return next((space for space in self._wanted.get(topic, ()) if legal >> space & 1), None)

    def unwanted(self, topic: Topic) -> Spaces:
        return self._unwanted.get(topic, NO_SPACES)

    def note(self, topic: Topic, legal: Spaces, taken: Space, *, is_optional: bool) -> None:
        self.legal[topic] = self.legal.get(topic, NO_SPACES) | legal
        self.taken[topic] = self.taken.get(topic, NO_SPACES) | 1 << taken
        if is_optional:
            self.optional.add(topic)

    def choice(self, topic: Topic, printed: T, offered: Sequence[T]) -> T:
        chosen: T = self._chosen.get(topic, printed)
        if chosen not in offered:
            chosen = printed
        self.not_chosen[topic] = [other for other in offered if other != chosen]
        return chosen

    def departs(self, topic: Topic) -> bool:
        """For a choice between the printed way and one other."""
        return self.choice(topic, False, (False, True))
