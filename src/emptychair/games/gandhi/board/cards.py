"""The Event and Campaign cards. Of the published ones, the app knows only what the owner has told it."""

from collections.abc import Mapping

from emptychair.bot.pack.schema import Pack
from emptychair.games.gandhi.board.pieces import FACTIONS
from emptychair.rules.cards import Card, Top
from emptychair.rules.events.entered import options_of

EVENTS = range(1, 73)
CAMPAIGNS = range(101, 108)
"""The app's own numbers. It needs only to count these cards."""


def cards_of(tops: Mapping[int, Top]) -> dict[int, Card]:
    """An Event whose top is not known has a stand-in order. Nobody acts on it until the owner is asked."""
    cards = _campaign_cards()
    for number in EVENTS:
        top = tops.get(number)
        is_titled = top is not None and not top.title.isdecimal()
        title = top.title if top and is_titled else f"Event {number}"
        order = tuple(top.order if top else FACTIONS)
        cards[number] = Card(number, title, order, two_sided=True, shows_number=is_titled, top=top)
    return dict(sorted(cards.items()))


def practice_cards(pack: Pack) -> dict[int, Card]:
    """The Events of a pack, numbered in its order, and the Campaign cards."""
    cards = {}
    for number, (title, event) in enumerate(pack.event_cards.items(), 1):
        top = Top.read(
            {"title": title, **event.model_dump(include={"order", "critical", "other_side", "ignored"})}
        )
        cards[number] = Card(number, title, tuple(top.order), two_sided=True, top=top, event=event)
    return cards | _campaign_cards()


def with_practice_events(
    cards: Mapping[int, Card], pack: Pack, practice: Mapping[int, Card]
) -> dict[int, Card]:
    """A practice Event stands in for each that the pack lacks. A card keeps its top, if that is known."""
    stand_ins, filled = [card for card in practice.values() if card.event], dict(cards)
    for number in EVENTS:
        card, stand_in = cards[number], stand_ins[number % len(stand_ins)]
        if not all(options_of(pack, card, side) for side in card.sides):
            known = card if card.top else stand_in
            filled[number] = card._replace(order=known.order, top=known.top, event=stand_in.event)
    return filled


def _campaign_cards() -> dict[int, Card]:
    return {number: Card(number, "Campaign card", shows_number=False) for number in CAMPAIGNS}
