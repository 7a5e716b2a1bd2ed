"""Events that stay in effect. Each sets named rule values, and the rules read only those values.

`State.lasting` lists the cards in effect, and the verbs `start_lasting` and `end_lasting` change that list.
A card that sets no value is just a reminder.
"""

from collections.abc import Iterable, Mapping
from typing import Any

from emptychair.rules.cards import Card, Lasting

Effects = Mapping[Lasting, Mapping[str, Any]]
"""The values that each side sets. Under `banned`, it lists what may no longer be done."""


def values_in_force(
    lasting: Iterable[Lasting], effects: Effects, cards: Mapping[int, Card]
) -> dict[str, Any]:
    """Where two cards set one value, the later wins (5.1.2).

    Bans add up instead: `banned` gives the title of the card that forbids each thing.
    """
    values: dict[str, Any] = {}
    banned: dict[str, str] = {}
    for card, side in lasting:
        values |= effects.get((card, side), {})
        banned |= dict.fromkeys(values.pop("banned", ()), cards[card].title)
    return values | {"banned": banned}
