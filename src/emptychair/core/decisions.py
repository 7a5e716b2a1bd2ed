"""A bot's decisions, as they are put to someone who may confirm, guess or overrule them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Final, Literal, NamedTuple, Protocol

from emptychair.core.questions import BadAnswerError, Choice, Pick

CONFIRM: Final = "confirm"
PRACTICE: Final = "practice"
OVERRULE: Final = "overrule"

Kind = Literal["action", "card", "test", "space"]


@dataclass(frozen=True)
class Decision:
    kind: Kind
    faction: str
    prompt: str
    choices: tuple[Choice, ...]
    """All that the rules allow, in an order that gives nothing away. There are at least two."""
    right: tuple[str, ...]
    """What the printed bot allows: one choice, or those that tie. It is empty if nothing printed decides."""

    def asked(self, purpose: str, first: str = "") -> Pick:
        choices = tuple(sorted(self.choices, key=lambda choice: choice.id != first))
        return Pick(faction=self.faction, purpose=purpose, prompt=self.prompt, choices=choices)

    def label(self, id: str) -> str:
        return next(choice.label for choice in self.choices if choice.id == id)


class Verdict(NamedTuple):
    own: str
    """The bot's choice."""
    taken: str
    """The one that it goes on from."""
    guess: str | None = None
    """What a player who is practising took its choice to be."""


class Referee(Protocol):
    def settle(self, decision: Decision, decide: Callable[[], str]) -> Verdict:
        """`decide` gives the bot's own choice. It may break a tie, so it is called exactly once."""


class Overrule(NamedTuple):
    """The owner's choice in place of a bot's. It is stored among the answers of its turn."""

    at: int
    """How many decisions of the turn come before it."""
    choice: str
    dice: tuple[int, ...] = ()
    """The faces that were rolled after it, the first time round."""

    @classmethod
    def from_answer(cls, answer: object) -> "Overrule":
        match answer:
            case {"at": int(at), "choice": str(choice), "dice": list(dice)}:
                if all(type(face) is int and 1 <= face <= 6 for face in dice):
                    return cls(at, choice, tuple(dice))
        raise BadAnswerError("that is not a way to overrule a bot")

    def to_answer(self) -> dict[str, Any]:
        return {"at": self.at, "choice": self.choice, "dice": list(self.dice)}


class Overruler:
    """Answers that may also overrule a bot."""

    is_watching = False
    """Whether it wants to hear of the bots' decisions at all."""

    def overrule(self, decision: Decision, own: str, record: int) -> Overrule | None:
        """Called for each decision in turn. `record` is how long the trace has grown."""
        return None
