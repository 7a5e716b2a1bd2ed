"""The bot deck, with a place for each card that is in the box but not yet in the pack."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from string import ascii_uppercase

from emptychair.bot.pack.cards import TwoSidedCard
from emptychair.bot.pack.schema import Pack, per_pack
from emptychair.core.chance import Generator
from emptychair.core.errors import UserError
from emptychair.core.grammar import listing
from emptychair.rules.state import State


@per_pack
def whole_deck(pack: Pack) -> dict[str, TwoSidedCard]:
    """A card that is not entered goes by its faction and place, as in `league #2`, and has empty sides."""
    cards = dict(pack.cards)
    for id, faction in pack.factions.items():
        entered = len(pack.cards_of[id])
        for index in range(max(faction.cards - entered, 0 if entered else 1)):
            cards[f"{id} #{index + 1}"] = TwoSidedCard.model_construct(
                faction=id, activation=None, front=[], back=[]
            )
    return cards


@per_pack
def decks_by_faction(pack: Pack) -> Mapping[str, dict[str, TwoSidedCard]]:
    decks: dict[str, dict[str, TwoSidedCard]] = defaultdict(dict)
    for name, card in whole_deck(pack).items():
        decks[card.faction][name] = card
    return decks


def pack_for_seat(state: State, pack: Pack, faction: str) -> Pack:
    """`pack` is the game's."""
    understudy = state.board.understudy
    return understudy() if understudy and faction in state.understudies else pack


def cards_for_seats(state: State, pack: Pack) -> Mapping[str, TwoSidedCard]:
    """The cards that each faction's bot has, whether or not a person holds that faction now."""
    if not state.understudies:
        return whole_deck(pack)
    decks = (decks_by_faction(pack_for_seat(state, pack, id))[id] for id in state.board.factions)
    return {name: card for deck in decks for name, card in deck.items()}


def bots_cards(cards: Mapping[str, TwoSidedCard], players: Collection[str]) -> list[str]:
    return [name for name, card in cards.items() if card.faction not in players]


def label_of(pack: Pack, name: str) -> str:
    """The app has no name for a card that is not entered, so it gives the card's place in a fixed order."""
    if name in pack.cards:
        return name
    id, _, place = name.rpartition(" #")
    entered, faction = sorted(pack.cards_of[id]), pack.factions[id]
    if faction.cards <= len(entered):
        return f"from the {faction.name} deck (draw it yourself)"
    without = f", without {', '.join(entered)}" if entered else ""
    return f"{place} of {faction.cards - len(entered)} ({faction.name} cards in alphabetical order{without})"


def refreshed(state: State, pack: Pack, generator: Generator) -> list[str]:
    """The deck as the pack now has it. A card that has been entered since takes a place that fell free."""
    cards, deck = cards_for_seats(state, pack), state.bot_deck
    new = generator.shuffled([name for name in bots_cards(cards, state.players) if name not in deck])
    kept = []
    for name in dict.fromkeys(deck):
        if name in cards:
            kept.append(name)
        elif new:
            kept.append(new.pop())
    return [*kept, *new]


def places_entered(before: Pack, after: Pack, drawn: str) -> dict[str, str]:
    """The name that each place in the box has now, last place first, once the card `drawn` was to be entered.

    Raises UserError if the new cards' places cannot be told, since the card drawn would become another.
    """
    id = drawn.rpartition(" #")[0]
    if id not in before.factions:
        return {}
    new = sorted((name for name in after.cards_of[id] if name not in before.cards), key=str.casefold)
    missing = before.factions[id].cards - len(before.cards_of[id])
    if len(new) == 1:
        return {drawn: new[0]}
    if missing <= 0:
        return {}
    free = [letter for letter in ascii_uppercase if letter not in before.cards]
    if len(new) < missing and new != free[: len(new)]:
        raise UserError(
            f"the app cannot tell where {listing(new)} stand beside the card that was drawn; "
            f"enter that card alone, or all {missing} at once"
        )
    return {f"{id} #{place}": name for place, name in reversed(list(enumerate(new[:missing], 1)))}


def with_entered(deck: list[str], place: str, name: str) -> list[str]:
    """The deck once the card that went by `place` has been entered as `name`. Later ones move up a place."""
    faction, _, number = place.rpartition(" #")

    def renamed(other: str) -> str:
        if other == place:
            return name
        owner, _, rank = other.rpartition(" #")
        is_later = owner == faction and rank.isdecimal() and number.isdecimal() and int(rank) > int(number)
        return f"{owner} #{int(rank) - 1}" if is_later else other

    return [renamed(other) for other in deck if other != name]
