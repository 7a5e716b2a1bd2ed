"""The scope that a bot's expressions read, with this game's position and alliances."""

from emptychair.bot.pack.schema import Pack
from emptychair.games.fitl.actions.base import Activity, Seat, Turn
from emptychair.games.fitl.board.pieces import ENEMIES_OF
from emptychair.games.fitl.board.state import State
from emptychair.rules.bot import facts


class Facts(facts.Facts):
    state: State
    turn: Turn
    activity: Activity | None

    def __init__(self, seat: Seat, pack: Pack | None = None) -> None:
        super().__init__(seat, pack)
        self.enemy = ENEMIES_OF[seat.faction]
