"""The Event and Campaign cards, of which the app knows only what the owner has told it."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import Field

from emptychair.bot.pack.fields import Name
from emptychair.core.reading import Model
from emptychair.games.gandhi.board.pieces import FACTIONS
from emptychair.rules.cards import Card

EVENTS = range(1, 73)
CAMPAIGNS = range(101, 108)
"""The app's own numbers. It needs only to count these cards."""

_Factions = Annotated[list[Literal["raj", "congress", "league", "revolutionaries"]], Field(max_length=4)]


class Top(Model):
    """What is printed along the top of an Event card."""

    title: Name
    """Its name in the pack, which may be just its number."""
    order: Annotated[_Factions, Field(min_length=4)]
    critical: _Factions = []
    other_side: _Factions = []
    ignored: _Factions = []


def cards_of(tops: Mapping[int, Top]) -> dict[int, Card]:
    """An Event whose top is not known has a stand-in order. Nobody acts on it until the owner is asked."""
    cards = {number: Card(number, "Campaign card", shows_number=False) for number in CAMPAIGNS}
    for number in EVENTS:
        top = tops.get(number)
        is_titled = top is not None and not top.title.isdecimal()
        title = top.title if top and is_titled else f"Event {number}"
        order = tuple(top.order if top else FACTIONS)
        cards[number] = Card(number, title, order, two_sided=True, shows_number=is_titled)
    return dict(sorted(cards.items()))
