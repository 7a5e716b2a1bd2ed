"""The scope that a bot's expressions read."""

from emptychair.bot.eligibility import Outlook
from emptychair.bot.scope import Scope
from emptychair.core.groups import Kinds
from emptychair.games.fitl.activity import Activity
from emptychair.games.fitl.board import IDS, NEIGHBOURS
from emptychair.games.fitl.pieces import ENEMIES_OF, PIECES_OF
from emptychair.games.fitl.seat import Seat
from emptychair.games.fitl.turn import Turn


class Facts(Scope):
    def __init__(self, seat: Seat) -> None:
        super().__init__(seat.faction, seat.play.chance, IDS, NEIGHBOURS, seat.state.pieces)
        self.state = seat.state
        self.own = PIECES_OF[seat.faction]
        self.enemy = ENEMIES_OF[seat.faction]
        self.turn = Turn(seat)
        self.activity: Activity | None = None
        self.outlook = Outlook(seat.faction, True, (), None, False, {}, {}, bool)
        self.purpose = ""
        self.asked: Kinds = 0
        """The kinds of piece that the current question is about."""
        self.target = 0
