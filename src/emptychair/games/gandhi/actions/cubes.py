"""What the Raj's Operations share: Sepoys have a price, and Troops have none (3.2)."""

from emptychair.core.groups import Group, Kinds, Order, count, some
from emptychair.core.spaces import NO_SPACES, Space, Spaces, holds
from emptychair.games.gandhi.actions.base import Activity, Movement
from emptychair.games.gandhi.board.pieces import CUBES, RAJ, SEPOYS, TROOPS, UNDERGROUND
from emptychair.games.gandhi.board.state import PROTEST, RESTRAINT
from emptychair.rules.activity import FAILED_ROLL
from emptychair.rules.deeds import Lane
from emptychair.rules.funds import Price


class RajOperation(Activity):
    factions = (RAJ,)
    _paid_for: Spaces = NO_SPACES

    @property
    def usable(self) -> Kinds:
        can_pay = not self.turn.used.get(FAILED_ROLL) and self.fund.affords(self.state.tracks[RESTRAINT])
        return CUBES if can_pay else TROOPS

    def pay_for(self, space: Space, acting: Group) -> None:
        if holds(self._paid_for, space) or not self.usable & SEPOYS:
            return
        if acting & SEPOYS or (
            self.state.count(SEPOYS, space) and self.owner.ruling("sepoys.used") == "present"
        ):
            self._paid_for |= 1 << space
            self.pay(self.state.tracks[RESTRAINT])

    def quote(self, name: str, space: Space) -> Price:
        """It costs nothing if Troops do it alone."""
        return Price(0, self.fund, most=self.sepoy_price(space))

    def fare(self, lane: Lane, destination: Space) -> Price:
        price = self.sepoy_price(destination) if lane.pool & SEPOYS else 0
        return Price(0 if lane.pool & TROOPS else price, self.fund, most=price)

    def sepoy_price(self, space: Space) -> int:
        is_free = self.grant.free or holds(self._paid_for, space) or not self.usable & SEPOYS
        return 0 if is_free else self.state.tracks[RESTRAINT]

    def search(self, space: Space) -> None:
        """A Guerrilla turns Active for each cube."""
        kinds = CUBES if holds(self._paid_for, space) else self.usable
        self.state.flip(some(self.state.count(kinds, space), UNDERGROUND), space)


class CubeMovement(Movement):
    """Cubes cannot leave a Protest (1.10), and Troops cannot enter a State."""

    def origins(self) -> Spaces:
        return super().origins() & ~self.state.marked(PROTEST)

    def sources(self, destination: Space) -> Spaces:
        sources = super().sources(destination) & ~self.state.marked(PROTEST)
        if holds(self.state.states, destination):
            return self.state.where(lambda space: count(self.unmoved(space), SEPOYS), sources)
        return sources

    def reachable(self) -> Spaces:
        spaces, origins = super().reachable(), self.origins()
        states = spaces & self.state.states
        return spaces & ~states | self.state.where(lambda space: self.sources(space) & origins, states)

    def carry(self, origin: Space, destination: Space, group: Group) -> None:
        super().carry(
            origin, destination, group & ~TROOPS if holds(self.state.states, destination) else group
        )


class RajMovement(RajOperation, CubeMovement):
    def unmoved(self, origin: Space) -> Group:
        return super().unmoved(origin) & self.usable

    def origins(self) -> Spaces:
        return super().origins() & self.state.having(self.usable)

    def allowed(self, group: Group, order: Order) -> Group:
        return group & self.usable
