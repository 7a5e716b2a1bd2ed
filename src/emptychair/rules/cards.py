"""The facts printed on a game's cards, apart from what their Events do, and how scenarios stack them."""

from collections.abc import Sequence
from typing import Annotated, Final, Literal, NamedTuple

from pydantic import Field

from emptychair.bot.pack.event_cards import EventCard
from emptychair.bot.pack.facts import MAX_FACTIONS
from emptychair.bot.pack.fields import Name, Text
from emptychair.core.reading import Json, Model

UNSHADED: Final = "unshaded"
SHADED: Final = "shaded"

Lasting = tuple[int, str]
"""A card whose Event stays in effect, and its side."""
_Factions = Annotated[list[str], Field(max_length=MAX_FACTIONS)]


class Top(Model):
    """What the owner has read along the top of an Event card."""

    title: Name
    """Its name in the pack, which may be just its number."""
    order: _Factions
    critical: _Factions = []
    other_side: _Factions = []
    ignored: _Factions = []


class Reminder(Model):
    """An effect that lasts, and that the players apply themselves."""

    text: Text
    until: Literal["round", "replaced", "end"] = "round"
    """One that is `replaced` is the power of an office, and goes when the game's Round says so."""


class Card(NamedTuple):
    number: int
    title: str
    order: tuple[str, ...] = ()
    """Empty on a card that brings on a Round."""
    period: int | None = None
    two_sided: bool = False
    owner: str | None = None
    """The faction that holds it apart from the deck, and that carries out its Event."""
    shows_number: bool = True
    top: Top | None = None
    """For an Event that the app knows only from its owner."""
    event: EventCard | None = None
    """Its sides, if they come with the card and not from the owner's pack."""

    @property
    def is_round(self) -> bool:
        return not self.order

    @property
    def sides(self) -> tuple[str, ...]:
        return (UNSHADED, SHADED) if self.two_sided else (UNSHADED,)

    def __str__(self) -> str:
        return f"{self.number} {self.title}" if self.shows_number else self.title


class Scenario(NamedTuple):
    piles: int
    """One for each Round in the deck."""
    events_per_pile: int
    set_up: Json
    """The fields of the opening position."""
    periods: Sequence[int] = ()
    """Of each pile, top first, in a game with period Events."""
    round_among: int = 99
    """How many of a pile's last cards could be its Round's."""
