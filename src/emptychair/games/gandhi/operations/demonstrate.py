"""3.3.2"""

from emptychair.core.groups import Group, Kinds, Order, count, take
from emptychair.core.spaces import Space, Spaces, each
from emptychair.games.gandhi.actions.base import Movement, Operation
from emptychair.games.gandhi.actions.tracks import place_protest
from emptychair.games.gandhi.board.pieces import ACTIVISTS, CONGRESS, LEAGUE_ACTIVISTS, NONVIOLENT
from emptychair.games.gandhi.board.state import UNITY

_LED = Order([(LEAGUE_ACTIVISTS,)])


class Demonstrate(Operation, Movement):
    name, title, factions = "demonstrate", "Demonstrate", NONVIOLENT

    def moving_kinds(self) -> Kinds:
        may_lead = self.faction == CONGRESS and self.state.on_map(LEAGUE_ACTIVISTS)
        return ACTIVISTS if may_lead and self.owner.agrees("demonstrate.partners") else self.own & ACTIVISTS

    def reach(self) -> str:
        return str(self.owner.ruling("demonstrate.reach"))

    def origins(self) -> Spaces:
        """League Activists only come along with Congress's own."""
        return self.state.where(lambda space: self.unmoved(space) & self.own, super().origins())

    def open_destinations(self) -> Spaces:
        return self.among(super().open_destinations(), "demonstrate.where") & ~self.atlas.railways

    def allowed(self, group: Group, order: Order) -> Group:
        led = sum(count(arrived, ~self.own) for arrived in self.arrived.values())
        return (group & self.own) + take(max(0, self.state.tracks[UNITY] - led), group & ~self.own, order)

    def conclude(self) -> None:
        for space in each(self.selected):
            if not self.state.has_control(space):
                place_protest(self.play, space)

    def carry(self, origin: Space, destination: Space, group: Group) -> None:
        super().carry(origin, destination, self.allowed(group, _LED))
