"""The Events."""

from emptychair.core.errors import UserError
from emptychair.games.fitl.cards import CARDS
from emptychair.games.fitl.seat import Seat


def play_event(seat: Seat, card: int, side: str) -> None:
    raise UserError(f"card: the Event {CARDS[card]} cannot be played yet")
