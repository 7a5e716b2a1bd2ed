"""Each side of each card, with a reminder of what it does."""

from collections.abc import Callable
from typing import NamedTuple

from emptychair.games.fitl.events.toolkit import EventTurn
from emptychair.rules.cards import SHADED, UNSHADED, Lasting

Effect = Callable[[EventTurn], object]


class Event(NamedTuple):
    summary: str
    carry_out: Effect


EVENTS: dict[Lasting, Event] = {}
"""Filled as the `events` package is imported, and constant from then on."""


def _side(side: str) -> Callable[[int, str], Callable[[Effect], Effect]]:
    def register(card: int, summary: str) -> Callable[[Effect], Effect]:
        def add(effect: Effect) -> Effect:
            EVENTS[card, side] = Event(summary, effect)
            return effect

        return add

    return register


unshaded = _side(UNSHADED)
"""Also for a card with only one side."""
shaded = _side(SHADED)


def capability(card: int, unshaded_summary: str, shaded_summary: str) -> None:
    """A card whose sides do nothing but come into play. `lasting` holds their effects."""
    unshaded(card, unshaded_summary)(EventTurn.start_lasting)
    shaded(card, shaded_summary)(EventTurn.start_lasting)
