"""The bot deck, with a place for each card that is in the box but not yet in the pack."""

from emptychair.bot.pack.cards import Card
from emptychair.bot.pack.schema import Pack
from emptychair.core.chance import Chance


def cards_of(pack: Pack) -> dict[str, Card]:
    cards = dict(pack.cards)
    for faction, seat in pack.factions.items():
        entered = sum(card.faction == faction for card in pack.cards.values())
        for index in range(max(seat.cards - entered, 0 if entered else 1)):
            cards[f"{faction} #{index + 1}"] = Card.model_construct(faction=faction, front=[], back=[])
    return cards


def label_of(pack: Pack, name: str) -> str:
    """The app has no name for a card that is not entered, so it gives the card's place in a fixed order."""
    if name in pack.cards:
        return name
    faction, _, place = name.rpartition(" #")
    entered = sorted(other for other, card in pack.cards.items() if card.faction == faction)
    seat = pack.factions[faction]
    if seat.cards <= len(entered):
        return f"from the {seat.name} deck (draw it yourself)"
    without = f", without {', '.join(entered)}" if entered else ""
    return f"{place} of {seat.cards - len(entered)} ({seat.name} cards in alphabetical order{without})"


def refreshed(deck: list[str], pack: Pack, chance: Chance) -> list[str]:
    """The deck as the pack now has it. A card that has been entered since takes a place that fell free."""
    cards = cards_of(pack)
    new = chance.shuffled([name for name in cards if name not in deck])
    kept = [name if name in cards else new.pop() if new else "" for name in dict.fromkeys(deck)]
    return [*filter(None, kept), *new]


def with_entered(deck: list[str], place: str, name: str) -> list[str]:
    """The deck once the card that went by `place` has been entered as `name`. Later ones move up a place."""
    faction, _, number = place.rpartition(" #")

    def renamed(other: str) -> str:
        owner, _, rank = other.rpartition(" #")
        is_later = owner == faction and rank.isdecimal() and number.isdecimal() and int(rank) > int(number)
        return name if other == place else f"{owner} #{int(rank) - 1}" if is_later else other

    return [renamed(other) for other in deck if other != name]
