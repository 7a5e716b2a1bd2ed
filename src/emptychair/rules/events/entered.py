"""Finds the clauses of an Event that is known only from a pack."""

from collections.abc import Sequence

from emptychair.bot.pack.event_cards import Option
from emptychair.bot.pack.schema import Pack
from emptychair.bot.pack.status import USABLE
from emptychair.rules.cards import Card


def options_of(pack: Pack, card: Card, side: str) -> Sequence[Option]:
    """The ways to carry out a side. There are none if only the box has it."""
    if card.event:
        return list(getattr(card.event, side, []))
    title = card.top.title if card.top else ""
    options: list[Option] = getattr(pack.event_cards.get(title), side, [])
    return options if pack.level(f"event_cards.{title}.{side}", options) in USABLE else []
