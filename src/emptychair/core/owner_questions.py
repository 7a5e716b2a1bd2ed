"""Questions that the owner answers by looking at the table or in the box.

A view that knows only `Pick` and `Amounts` can still put them.
"""

from dataclasses import dataclass, fields
from itertools import permutations
from typing import Any

from emptychair.core.errors import quoted
from emptychair.core.names import slug
from emptychair.core.questions import Amounts, Answer, BadAnswerError, Pick

TYPED = "text:"
"""Begins an answer that the owner typed."""
MAX_TYPED = 80
SET_UP = "by_hand/set_up"
"""How the purpose begins of a chore that waits for a scenario's set-up."""


@dataclass(frozen=True, kw_only=True)
class ReadOff(Pick):
    """A heading, lines to read, and choices. The prompt holds the heading and the lines."""

    is_read_off = True
    ties: bool = False
    """Several spaces' ids, joined by commas, are an answer too: the app rolls between them."""
    typed: str = ""
    """What the owner may type in place of a choice, if anything."""
    entry: tuple[str, ...] = ()
    """The part of the pack that would spare the owner this question, if it were entered."""
    subject: object = None
    """What is asked, for a program that answers in the owner's place."""
    result: str = ""
    """The line, if any, that says what the last answer brought."""
    reminder: tuple[str, ...] = ()
    """Lines that are the same on every turn, which a view may fold away under the first of them."""

    def check(self, answer: object) -> Answer:
        if self.typed and isinstance(answer, str) and answer.startswith(TYPED):
            text = " ".join(answer.removeprefix(TYPED).split())
            if not slug(text) or len(text) > MAX_TYPED or not text.isprintable():
                raise BadAnswerError(f"expected 1 to {MAX_TYPED} letters or digits, not {quoted(text)}")
            return TYPED + text
        if self.ties and isinstance(answer, str) and "," in answer:
            spaces = {choice.id for choice in self.choices if choice.is_space}
            for id in answer.split(","):
                if id not in spaces:
                    raise BadAnswerError(f"{quoted(id)} is not one of the spaces on offer")
            return ",".join(sorted(set(answer.split(","))))
        return super().check(answer)

    def only_answer(self) -> Answer | None:
        return None if self.typed else super().only_answer()

    def to_json(self) -> dict[str, Any]:
        plain = Pick(**{field.name: getattr(self, field.name) for field in fields(Pick)})
        more = {name: getattr(self, name) for name in ("ties", "typed", "entry", "result", "reminder")}
        return plain.to_json() | more


@dataclass(frozen=True, kw_only=True)
class Several(Amounts):
    """Any of some things, each at most once."""

    is_read_off = True
    then: tuple[str, dict[str, str]] | None = None
    """The heading and labels of a like question that is sure to follow, so a view can take both at once."""

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {"type": "amounts"}


@dataclass(frozen=True, kw_only=True)
class CardTop(ReadOff):
    """The first question about an Event's top. It foretells the rest, so a view can take all at once."""

    card: str
    factions: dict[str, str]
    in_pairs: bool
    """Whether its own answer names the first two factions of the order."""
    marks: tuple[tuple[str, dict[str, str]], ...]
    """The prompt and labels of each `Several` that follows the order."""

    def answers_for(self, order: list[str]) -> list[str]:
        """The last faction needs no answer."""
        if sorted(order) != sorted(self.factions):
            raise BadAnswerError("tap the order of the factions, as the card has it")
        return [" ".join(order[:2]), *order[2:-1]] if self.in_pairs else order[:-1]

    def to_json(self) -> dict[str, Any]:
        top = {"card": self.card, "orders": list(permutations(self.factions)), "marks": self.marks}
        return super().to_json() | {"top": top}


@dataclass(frozen=True, kw_only=True)
class Chore(ReadOff):
    """Something for the owner to do or to check, so it is put even if it has only one answer."""

    edits_board: str = ""
    """The words of a link to the board editor, if it needs one."""

    def only_answer(self) -> Answer | None:
        return None

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {"edits_board": self.edits_board}
