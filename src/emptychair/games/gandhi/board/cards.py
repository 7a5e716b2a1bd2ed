"""The Event and Campaign cards, of which the app knows only what the owner has told it."""

from collections.abc import Mapping

from emptychair.games.gandhi.board.pieces import FACTIONS
from emptychair.rules.cards import Card, Top

EVENTS = range(1, 73)
CAMPAIGNS = range(101, 108)
"""The app's own numbers. It needs only to count these cards."""


def cards_of(tops: Mapping[int, Top]) -> dict[int, Card]:
    """An Event whose top is not known has a stand-in order. Nobody acts on it until the owner is asked."""
    cards = {number: Card(number, "Campaign card", shows_number=False) for number in CAMPAIGNS}
    for number in EVENTS:
        top = tops.get(number)
        is_titled = top is not None and not top.title.isdecimal()
        title = top.title if top and is_titled else f"Event {number}"
        order = tuple(top.order if top else FACTIONS)
        cards[number] = Card(number, title, order, two_sided=True, shows_number=is_titled, top=top)
    return dict(sorted(cards.items()))
