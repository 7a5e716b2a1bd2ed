"""The Event cards that an owner has entered, and what makes an Event effective for a bot."""

from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from emptychair.bot.language.expressions import Expression
from emptychair.bot.language.syntax import Node
from emptychair.bot.language.vocabulary import Vocabulary
from emptychair.bot.pack.clauses import MAX_CLAUSES, Clause
from emptychair.bot.pack.fields import MAX_SPACES, ColumnName, Name, SpaceFact, Text
from emptychair.core.reading import Model

Side = Literal["unshaded", "shaded"]
_NUMBERS = Vocabulary(game="", factions=(), terms={})


class Symbols(Model):
    """How an Event card marks a faction, in words that finish "Which factions have…"."""

    critical: Text = "this Event marked as Critical"
    other_side: Text = ""
    round: Name = "Scoring"
    """What the game calls a card that brings a round of its own."""


class Option(Model):
    """One way to carry out a side of an Event. It has `clauses`, or else the fields below them."""

    clauses: Annotated[list[Clause], Field(max_length=MAX_CLAUSES)] = []
    says: Text = ""
    count: Annotated[int, Field(ge=1, le=MAX_SPACES)] = 1
    exactly: bool = False
    where: SpaceFact | None = None
    column: ColumnName | None = None
    """None for an option that changes only tracks."""
    effects: dict[str, SpaceFact] = {}

    @model_validator(mode="after")
    def _is_of_one_kind(self) -> Self:
        if bool(self.clauses) == bool(self.model_fields_set - {"clauses"}):
            raise ValueError("an option has either clauses, or says and its other fields")
        if not (self.clauses or self.says):
            raise ValueError("says: missing")
        return self

    @cached_property
    def in_order(self) -> list[Clause]:
        """An option that has only `effects` is one clause."""
        if self.clauses:
            return self.clauses
        spaces = Expression(Node("number", name=str(self.count)), _NUMBERS)
        shared = {name: getattr(self, name) for name in ("says", "exactly", "where", "column", "effects")}
        return [Clause.model_construct(do="change", spaces=spaces, **shared)]


class Heading(Model):
    """What is printed along the top of an Event card. What is left out gets asked."""

    order: list[str] | None = None
    critical: list[str] | None = None
    other_side: list[str] | None = None
    ignored: list[str] = []
    """The bots that never perform it."""


class EventCard(Heading):
    unshaded: Annotated[list[Option], Field(max_length=8)] = []
    shaded: Annotated[list[Option], Field(max_length=8)] = []


class Effectiveness(Model):
    says: Text
    counts: dict[Name, SpaceFact] | None = None
    """The kinds of action that help the faction, each with the spaces in which it does."""
