"""A pack's model of who will win from a position. Levels above the printed one look ahead with it."""

from collections.abc import Callable
from functools import cached_property
from typing import Annotated, Self

from pydantic import BeforeValidator, Field, ValidationInfo, model_validator

from emptychair.bot.language.expressions import Expression
from emptychair.bot.language.scope import Scope
from emptychair.bot.language.syntax import Node
from emptychair.bot.pack.fields import BoardFact, SpaceFact, reading
from emptychair.core.groups import Group
from emptychair.core.reading import Model
from emptychair.core.spaces import Space

SHARED_INPUTS, FACTION_INPUTS = 7, 18
"""How many numbers any game gives the model, before the pack's facts."""
ROLES = 2
"""For each faction: that it looks ahead, and that it pays as a player does."""


def card_slots(factions: int) -> int:
    """Each faction may be first or second in line for a card's Event, and either side may be in effect."""
    return 2 * factions + 2


def _numbers(row: object) -> object:
    """`fit` writes a row as one string, which is many times quicker to read than an array."""
    return [float(word) for word in row.split()] if isinstance(row, str) else row


_Row = Annotated[
    list[Annotated[float, Field(ge=-1e6, le=1e6)]], Field(max_length=1000), BeforeValidator(_numbers)
]
_Rows = Annotated[list[_Row], Field(max_length=400)]
_Reader = Callable[[Scope, Space, Group], list[int]]
_Names = Annotated[list[str], Field(max_length=400)]


def _reads_one_space(node: Node, fact: Expression) -> bool:
    terms = fact.vocabulary.terms
    return not any(
        part.is_survey or part.op == "view" or (part.op == "term" and not terms[part.name].spatial)
        for part in node.walk()
    )


def share_of_a_space(fact: Expression) -> Expression | None:
    """What one space adds to a fact, if the fact is a sum that reads each space by itself."""
    node = fact.node
    if node.op not in ("total", "count") or not _reads_one_space(share := node.parts[0], fact):
        return None
    return Expression(share if node.op == "total" else Node("not", (Node("not", (share,)),)), fact.vocabulary)


class Foresight(Model):
    """A network with one hidden layer, to whose sums each space, role and card adds a term.

    A term has a number for each faction, and then one for each unit.
    """

    facts: Annotated[list[BoardFact], Field(max_length=200)]
    space_facts: Annotated[list[SpaceFact], Field(max_length=200)] = []
    fitted_by: str = ""
    units: _Rows = []
    """For each hidden unit, a constant and a row over the inputs."""
    outputs: _Rows = []
    """The same for each faction, and then over the units. With none, the model is not fitted yet."""
    space_units: _Rows = []
    """For each unit that looks at one space, a row over `read_in_a_space`."""
    space_terms: _Rows = []
    """The term of each of those units."""
    spaces: _Names = []
    space_constants: _Rows = []
    """For each of `spaces`, the constants of those units."""
    roles: _Rows = []
    """The term of each role of each faction."""
    cards: _Names = []
    card_terms: _Rows = []
    """For the title of each of `cards`, a number for each faction in each of its slots."""

    @cached_property
    def shares(self) -> list[Expression | None]:
        """Of each of the facts."""
        return [share_of_a_space(fact) for fact in self.facts]

    @cached_property
    def read_the_board(self) -> _Reader:
        return Expression.together(
            [one for one, share in zip(self.facts, self.shares, strict=True) if not share]
        )

    @cached_property
    def read_a_space(self) -> _Reader:
        return Expression.together(self.read_in_a_space)

    @cached_property
    def read_in_a_space(self) -> list[Expression]:
        return [*filter(None, self.shares), *self.space_facts]

    def columns(self, factions: int) -> tuple[list[int], list[int]]:
        """The places in a row of the numbers that are read on the board, and of the sums over spaces."""
        start = 1 + SHARED_INPUTS + FACTION_INPUTS * factions
        facts = list(enumerate(self.shares, start))
        on_the_board = [*range(1, start), *(place for place, share in facts if not share)]
        return on_the_board, [place for place, share in facts if share]

    @model_validator(mode="after")
    def _fits_its_facts(self, info: ValidationInfo) -> Self:
        for fact in self.space_facts:
            if not _reads_one_space(fact.node, fact):
                raise ValueError(f"{fact.text!r} reads more than one space, so it belongs among the facts")
        if self.outputs and not self._has_its_shape(len(reading(info).vocabulary.factions)):
            raise ValueError("the weights do not match the facts; set outputs = [], and run `emptychair fit`")
        return self

    def _has_its_shape(self, factions: int) -> bool:
        width = 1 + SHARED_INPUTS + FACTION_INPUTS * factions + len(self.facts)
        units, space_units = len(self.units), len(self.space_units)
        shapes = (
            (self.units, units, width),
            (self.outputs, factions, width + units),
            (self.space_units, space_units, len(self.read_in_a_space)),
            (self.space_terms, space_units, factions + units),
            (self.space_constants, len(self.spaces), space_units),
            (self.roles, ROLES * factions if self.roles else 0, factions + units),
            (self.card_terms, len(self.cards), card_slots(factions) * factions),
        )
        return all([len(row) for row in rows] == [length] * number for rows, number, length in shapes)
