"""Activities that move pieces from origins to destinations. A piece moves once."""

from collections import defaultdict
from itertools import compress

from emptychair.core.groups import NOBODY, Group, Kinds, Order, common, size, without
from emptychair.core.spaces import ANY_SPACE, NO_SPACES, Space, Spaces, each, holds
from emptychair.rules.activity import Activity
from emptychair.rules.deeds import Deed, Grant, Lane
from emptychair.rules.funds import UNLIMITED
from emptychair.rules.purposes import GIVE_UP, MOVE


class Movement(Activity):
    kinds: Kinds

    def prepare(self) -> None:
        self.kinds = self.moving_kinds() & self.grant.movers
        self.destinations: Spaces = NO_SPACES
        self.arrived: dict[Space, Group] = {}
        self.spent: dict[Space, Group] = {}
        """The pieces in each space that may not move again."""
        self._reach: tuple[tuple[Spaces, ...], Spaces, Spaces] = (), NO_SPACES, NO_SPACES

    def settle_for(self, grant: Grant) -> Grant:
        self.kinds = self.moving_kinds() & grant.movers
        return super().settle_for(grant)

    def list_deeds(self) -> dict[str, Deed]:
        return {"move": Deed(self.reachable, self.gather, selects=False)}

    def moving_kinds(self) -> Kinds:
        return self.own & ~self.state.board.bases

    def routes(self) -> tuple[Spaces, ...]:
        """For each destination, the spaces from which the map lets a piece get there."""
        return self.state.map.adjacent

    def open_destinations(self) -> Spaces:
        return self.unselected() | self.selected

    def room(self) -> int:
        return UNLIMITED

    def allowed(self, group: Group, order: Order) -> Group:
        return group

    def unmoved(self, origin: Space) -> Group:
        here = self.state.pieces[origin] & self.kinds
        if not (spent := self.spent.get(origin)):
            return here
        if common(spent, here) == spent:
            return here - spent
        # A piece that has moved may have been flipped since, by a Special Activity.
        return without(without(here, spent), self.state.forces.turned(without(spent, here)))

    def origins(self) -> Spaces:
        """The spaces with pieces that may still move."""
        origins, pieces = self.state.having(self.kinds) & self.grant.origins, self.state.pieces
        for space, spent in self.spent.items():
            here = pieces[space] & self.kinds
            if here == spent or (here % 255 <= spent % 255 and not self.unmoved(space)):
                origins &= ~(1 << space)
        return origins

    def sources(self, destination: Space) -> Spaces:
        """Where pieces could come from, were they there."""
        return self.routes()[destination] & self.state.having(self.kinds) & self.grant.origins

    def reachable(self) -> Spaces:
        """The destinations that some piece can move to."""
        if not self.room():
            return NO_SPACES
        if not (spaces := self.open_destinations() & self.grant.destinations):
            return NO_SPACES
        routes, origins = self.routes(), self.origins()
        if origins != self._reach[1] or routes is not self._reach[0]:
            # The origins seldom change from one destination to the next.
            reach = compress(self.state.map.bits, map(origins.__and__, routes))
            self._reach = routes, origins, Spaces(sum(reach))
        return spaces & self._reach[2]

    def arrive(self, origin: Space, destination: Space) -> None:
        """Select and pay for a destination, as pieces are about to enter it."""
        if not holds(self.selected, destination):
            self.select(destination, "move")

    def carry(self, origin: Space, destination: Space, group: Group) -> None:
        self.arrive(origin, destination)
        self.destinations |= 1 << destination
        if self.is_special and isinstance(operation := self.turn.operation, Movement):
            operation.follow(origin, destination, group)
        group = self.state.move(group, origin, destination)
        self.arrived[destination] = self.arrived.get(destination, NOBODY) + group
        self.spent[destination] = self.spent.get(destination, NOBODY) + group

    def follow(self, origin: Space, destination: Space, group: Group) -> None:
        """Keep track of pieces that have moved, as a Special Activity is about to take them on."""
        moved = without(group & self.kinds, self.unmoved(origin))
        for record in (self.arrived, self.spent):
            record[origin] = without(record.get(origin, NOBODY), moved)
            record[destination] = record.get(destination, NOBODY) + moved

    def note_flip(self, group: Group, space: Space) -> None:
        """Keep track of pieces that have moved to a space, and that have just been turned over there."""
        for record in (self.arrived, self.spent):
            flipped = common(group, record.get(space, NOBODY))
            record[space] = record.get(space, NOBODY) - flipped + self.state.forces.turned(flipped)

    def gather(self, destination: Space, *, optional: bool = False, origins: Spaces = ANY_SPACE) -> None:
        """Let the seat bring pieces to a destination from as many origins as it likes."""
        purpose = GIVE_UP.named("origin", f"Move to {self.state.map.names[destination]} from where?")
        left = origins
        while self.room():
            origins = self.sources(destination) & self.origins() & left
            origin = self.seat.space(origins, purpose, optional=optional, at=destination, kinds=self.kinds)
            if origin is None:
                return
            self.carry(origin, destination, self.choose_movers(origin))
            left &= ~(1 << origin)
            optional = True

    def choose_movers(self, origin: Space) -> Group:
        pool = self.unmoved(origin)
        return self.seat.pieces(pool, min(size(pool), self.room()), MOVE, least=1, at=origin)

    def parties(self, pool: Group) -> list[tuple[Group, int]]:
        """An origin's pieces in lots, each with the most of it that may move."""
        return [(pool, min(size(pool), self.room()))]

    def lanes(self, origins: Spaces = ANY_SPACE, destinations: Spaces = ANY_SPACE) -> list[Lane]:
        origins &= self.origins()
        reached: dict[tuple[Space, Group], Spaces] = defaultdict(lambda: NO_SPACES)
        unmoved = {origin: self.unmoved(origin) for origin in each(origins)}
        for destination in each(self.legal("move") & destinations):
            for origin in each(self.sources(destination) & origins):
                reached[origin, self.state.admitted(unmoved[origin], destination)] |= 1 << destination
        return [
            Lane("move", origin, spaces, party, most)
            for (origin, pool), spaces in sorted(reached.items())
            for party, most in self.parties(pool)
            if most
        ]

    def send(self, lane: Lane, destination: Space, group: Group) -> None:
        self.carry(lane.origin, destination, group)

    def spent_up(self) -> str:
        return "" if self.room() else "it had moved as many pieces as it may"
