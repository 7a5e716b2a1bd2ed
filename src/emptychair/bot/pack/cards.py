"""A bot card: two sides, each a path of tests that ends in instructions."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, model_validator

from emptychair.bot.pack.fields import BoardFact, BoardRoll, Faction, InstructionName, listed, named
from emptychair.core.reading import Model

MAX_NODES = 26
"""On one side of a card. Each lettered instruction counts as one."""


class Special(Model):
    """One lettered instruction of a Special Activity box."""

    do: InstructionName
    when: BoardRoll | None = None


def _branch(value: Any) -> Any:
    return [{"go": value}] if isinstance(value, str) else listed(value)


class CardNode(Model):
    """One test, instruction or exit on a side of a card."""

    test: BoardRoll | None = None
    yes: Annotated[list["CardNode"], BeforeValidator(_branch)] = []
    no: Annotated[list["CardNode"], BeforeValidator(_branch)] = []
    operation: InstructionName | None = None
    more: bool = False
    """The Operation goes on in a later box, so finding nothing here does not abandon the card."""
    special: Annotated[list[Annotated[Special, named("do")]], BeforeValidator(listed)] | None = None
    go: Literal["draw", "flip"] | None = None

    @model_validator(mode="after")
    def _one_job(self) -> Self:
        if [self.test, self.operation, self.special, self.go].count(None) != 3:
            raise ValueError("a box needs exactly one of test, operation, special and go")
        if (self.yes or self.no) and not self.test:
            raise ValueError("only a test has yes and no")
        if self.more and not self.operation:
            raise ValueError("only an operation has more")
        return self


def nodes_in(path: list[CardNode]) -> Iterator[CardNode]:
    for node in path:
        yield node
        yield from nodes_in(node.yes + node.no)


def instructions_in(path: list[CardNode]) -> Iterator[str]:
    for node in nodes_in(path):
        if node.operation:
            yield node.operation
        yield from (special.do for special in node.special or ())


class TwoSidedCard(Model):
    faction: Faction
    activation: BoardFact
    front: list[CardNode]
    back: list[CardNode]

    @model_validator(mode="after")
    def _no_second_flip(self) -> Self:
        if any(node.go == "flip" for node in nodes_in(self.back)):
            raise ValueError("the back of a card cannot flip")
        return self
