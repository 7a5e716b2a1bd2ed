"""The facts printed on the 130 cards, apart from what their Events do."""

from typing import Final

from emptychair.games.fitl.board.pieces import ARVN, NVA, US, VC
from emptychair.games.fitl.board.spaces import read_data
from emptychair.rules.cards import Card

PIVOTAL_OF: Final = {US: 121, NVA: 122, ARVN: 123, VC: 124}
CARDS: Final = {
    int(number): Card(
        int(number),
        card["title"],
        tuple(card.get("order", ())),
        card.get("period"),
        card.get("two_sided", False),
        next((faction for faction, held in PIVOTAL_OF.items() if held == int(number)), None),
    )
    for number, card in read_data("cards").items()
}
COUPS: Final = tuple(number for number, card in CARDS.items() if card.is_round)
FAILED_ATTEMPTS: Final = (129, 130)
