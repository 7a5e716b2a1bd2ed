"""The Event cards that an owner has entered, and what makes an Event effective for a bot."""

from typing import Annotated, Literal

from pydantic import Field

from emptychair.bot.pack.fields import MAX_SPACES, ColumnName, Name, SpaceFact, Text
from emptychair.core.reading import Model

Side = Literal["unshaded", "shaded"]


class Symbols(Model):
    """How an Event card marks a faction, in words that finish "Which factions have…"."""

    critical: Text = "this Event marked as Critical"
    other_side: Text = ""
    round: Name = "Scoring"
    """What the game calls a card that brings a round of its own."""


class Option(Model):
    """One way to carry out a side of an Event."""

    says: Text
    count: Annotated[int, Field(ge=1, le=MAX_SPACES)] = 1
    exactly: bool = False
    where: SpaceFact | None = None
    column: ColumnName | None = None
    """None for an option that changes only tracks."""
    effects: dict[str, SpaceFact] = {}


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
    counts: dict[ColumnName, SpaceFact] | None = None
    """The kinds of action that help the faction, each with the spaces in which it does."""
