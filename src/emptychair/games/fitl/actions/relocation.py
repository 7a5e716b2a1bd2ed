"""The move that an Event grants, as one of this game's activities."""

from emptychair.games.fitl.actions.base import Movement
from emptychair.games.fitl.board.pieces import FACTIONS
from emptychair.rules.events import relocation


class Relocation(Movement, relocation.Relocation):
    factions = FACTIONS
