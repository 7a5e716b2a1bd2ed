"""The scope that a bot's expressions read."""

from emptychair.bot.language.scope import Scope
from emptychair.bot.pack.chart import Outlook
from emptychair.core.groups import NO_KINDS, Kinds
from emptychair.rules.activity import Activity
from emptychair.rules.seat import Seat


class Facts(Scope):
    def __init__(self, seat: Seat) -> None:
        state = self.state = seat.state
        super().__init__(seat.faction, seat.play.chance, state.map.ids, state.map.neighbours, state.pieces)
        self.holding = state.holding
        self.own = state.board.factions[seat.faction].pieces
        self.turn = seat.new_turn()
        self.activity: Activity | None = None
        self.outlook = Outlook(seat.faction)
        self.purpose = ""
        self.asked: Kinds = NO_KINDS
        """The kinds of piece that the current question is about."""
        self.target = 0
