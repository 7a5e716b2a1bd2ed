"""The facts printed on a game's cards, apart from what their Events do, and how scenarios stack them."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from emptychair.core.reading import Json

UNSHADED: Final = "unshaded"
SHADED: Final = "shaded"

Lasting = tuple[int, str]
"""A card whose Event stays in effect, and its side."""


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

    @property
    def is_coup(self) -> bool:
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
