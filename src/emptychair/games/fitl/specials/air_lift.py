"""4.2.2"""

from emptychair.core.groups import ANY_KIND, Group, Kinds, Order, count, size, take
from emptychair.core.spaces import ANY_SPACE, Space, Spaces
from emptychair.games.fitl.actions.base import Movement
from emptychair.games.fitl.board.pieces import ARVN_TROOPS, SPECIAL_FORCES, US, US_TROOPS
from emptychair.games.fitl.board.routes import ANYWHERE
from emptychair.games.fitl.board.spaces import OPEN_TO_COIN
from emptychair.rules.purposes import MOVE

SPACES, SPACES_IN_MONSOON = 4, 2
_PASSENGERS = ARVN_TROOPS | SPECIAL_FORCES
SEATS = 4


class AirLift(Movement):
    """Origins and destinations both count toward the limit on spaces."""

    name, title, factions = "air_lift", "Air Lift", (US,)
    is_special, opens = True, ("sweep", "assault")

    def prepare(self) -> None:
        super().prepare()
        self.seats = SEATS

    def space_limit(self) -> int:
        return SPACES_IN_MONSOON if self.state.is_monsoon else SPACES

    def moving_kinds(self) -> Kinds:
        return US_TROOPS | _PASSENGERS

    def routes(self) -> tuple[Spaces, ...]:
        return ANYWHERE

    def open_destinations(self) -> Spaces:
        return super().open_destinations() & OPEN_TO_COIN

    def unmoved(self, origin: Space) -> Group:
        return super().unmoved(origin) & (ANY_KIND if self.seats else US_TROOPS)

    def origins(self) -> Spaces:
        return super().origins() & (ANY_SPACE if self.seats else self.state.having(US_TROOPS))

    def sources(self, destination: Space) -> Spaces:
        is_full = (self.selected | 1 << destination).bit_count() >= self.limit
        return super().sources(destination) & (self.selected if is_full else ANY_SPACE)

    def reachable(self) -> Spaces:
        if self.selected.bit_count() + 1 < self.limit:
            return super().reachable()
        origins = self.origins()
        return self.state.where(lambda space: self.sources(space) & origins, super().reachable())

    def allowed(self, group: Group, order: Order) -> Group:
        return (group & US_TROOPS) + take(self.seats, group & _PASSENGERS, order)

    def parties(self, pool: Group) -> list[tuple[Group, int]]:
        if count(pool, _PASSENGERS) <= self.seats:
            return super().parties(pool)
        return [(pool & US_TROOPS, count(pool, US_TROOPS)), (pool & _PASSENGERS, self.seats)]

    def choose_movers(self, origin: Space) -> Group:
        pool = self.unmoved(origin)
        if count(pool, _PASSENGERS) <= self.seats:
            return super().choose_movers(origin)
        troops = self.seat.pieces(pool & US_TROOPS, size(pool), MOVE, least=0, at=origin)
        return troops + self.seat.pieces(
            pool & _PASSENGERS, self.seats, MOVE, least=0 if troops else 1, at=origin
        )

    def carry(self, origin: Space, destination: Space, group: Group) -> None:
        super().carry(origin, destination, group)
        self.seats -= count(group, _PASSENGERS)
        self.selected |= 1 << origin
