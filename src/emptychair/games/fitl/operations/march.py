"""3.3.2"""

from itertools import pairwise

from emptychair.core.groups import NOBODY, Group, Kinds, common, size, some, without
from emptychair.core.spaces import ANY_SPACE, NO_SPACES, Space, Spaces, each, holds, set_of
from emptychair.games.fitl.actions.base import Movement
from emptychair.games.fitl.board.pieces import (
    ACTIVE_GUERRILLAS,
    COIN_FORCES,
    INSURGENT_FORCES,
    NVA,
    UNDERGROUND_GUERRILLAS,
    VC,
    turned,
)
from emptychair.games.fitl.board.routes import ALONG_THE_TRAIL, trail_approaches, trail_paths
from emptychair.games.fitl.board.spaces import ADJACENT, LAOS_CAMBODIA, LOCS
from emptychair.rules.deeds import NOWHERE, Lane
from emptychair.rules.funds import UNLIMITED, Price

Path = tuple[Space, ...]

_WITHOUT_STOPS = ((NO_SPACES, ANY_SPACE),)


class March(Movement):
    name, title, factions = "march", "March", (NVA, VC)
    not_in_monsoon = True

    def prepare(self) -> None:
        super().prepare()
        is_nva, trail = self.faction == NVA, self.state.trail
        self._has_shortcut = is_nva and self.seat.rule_value("trail_shortcut", 0) > 0
        self._may_chain = (
            is_nva and trail > 0 and not self.is_limited and self.seat.rule_value("trail_steps", 1) > 0
        )
        self._is_trail_free = is_nva and trail == 4 and not self._has_shortcut
        self._is_unhindered = not self._may_chain and self.fund.affords(1) == UNLIMITED
        self._paid: Spaces = NO_SPACES
        self._groups: dict[tuple[Space, Space], tuple[Group, bool]] = {}
        """What has crossed each border so far, and whether it was seen. It all counts as one group."""

    def moving_kinds(self) -> Kinds:
        return INSURGENT_FORCES & self.own

    def routes(self) -> tuple[Spaces, ...]:
        return ALONG_THE_TRAIL if self._may_chain or self._has_shortcut else ADJACENT

    def sources(self, destination: Space) -> Spaces:
        sources = super().sources(destination)
        if self._is_unhindered:
            return sources
        return self._with_a_way(sources, destination, self.open_destinations(), self.fund.affords(1))

    def reachable(self) -> Spaces:
        spaces = super().reachable()
        if self._is_unhindered:
            return spaces
        origins, routes = self.origins(), self.routes()
        open_spaces, budget = self.open_destinations(), self.fund.affords(1)
        for space in each(spaces):
            if not self._with_a_way(origins & routes[space], space, open_spaces, budget):
                spaces &= ~(1 << space)
        return spaces

    def _with_a_way(self, origins: Spaces, destination: Space, open_spaces: Spaces, budget: int) -> Spaces:
        """Those of some origins that have a `path` to a space. It tests a way once for all that share it."""
        lacking = origins
        for stops, starts in trail_approaches(destination) if self._may_chain else _WITHOUT_STOPS:
            if lacking & starts and self._may_enter(stops, destination, open_spaces):
                if self._tolls(NO_SPACES, stops | 1 << destination) <= budget:
                    lacking &= ~starts
                elif self._is_trail_free:
                    lacking &= ~(starts & LAOS_CAMBODIA)
                if not lacking:
                    break
        return origins & ~lacking

    def _may_enter(self, stops: Spaces, destination: Space, open_spaces: Spaces) -> bool:
        """Whether the action allows a move that makes these stops on its way."""
        entered = stops | 1 << destination
        return (
            not entered & ~open_spaces
            and not stops & ~self.grant.origins
            and (entered | self.selected).bit_count() <= self.limit
        )

    def arrive(self, origin: Space, destination: Space) -> None:
        if self.toll(origin, destination):
            self._paid |= 1 << destination
            self.pay(1)
        super().arrive(origin, destination)

    def carry(self, origin: Space, destination: Space, group: Group) -> None:
        path = self.path(origin, destination) if self._may_chain else (origin, destination)
        for start, end in pairwise(path):
            super().carry(start, end, group)
            self.arrived[start] = common(self.arrived.get(start, NOBODY), self.state.pieces[start])
            if self._may_chain and holds(LAOS_CAMBODIA, end):
                self.spent[end] = NOBODY
        self._risk_being_seen(path[-2], destination, group)

    def quote(self, name: str, space: Space) -> Price:
        """A space that no pieces can pay their way to is quoted at its own toll."""
        origins = NO_SPACES if space == NOWHERE else self.sources(space) & self.origins()
        fares = [self.cost_from(origin, space) for origin in each(origins)]
        if not fares:
            return Price(0 if self.grant.free else self.toll(space, space), self.fund)
        return Price(min(fares), self.fund, most=max(fares))

    def fare(self, lane: Lane, destination: Space) -> Price:
        return Price(self.cost_from(lane.origin, destination), self.fund)

    def toll(self, origin: Space, destination: Space) -> int:
        return self._tolls(1 << origin, 1 << destination)

    def _tolls(self, left: Spaces, entered: Spaces) -> int:
        """For one move. Its stops are all in Laos or Cambodia, so a free Trail covers each of its steps."""
        if self._is_trail_free and LAOS_CAMBODIA & (left | entered):
            return 0
        return (entered & ~(LOCS | self._paid)).bit_count()

    def _cost(self, path: Path) -> int:
        return self._tolls(set_of(path[:1]), set_of(path[1:]))

    def cost_from(self, origin: Space, destination: Space) -> int:
        return 0 if self.grant.free else self._cost(self.path(origin, destination))

    def path(self, origin: Space, destination: Space) -> Path:
        """The cheapest way that the seat can afford and the action allows. Empty if there is none."""
        paths = trail_paths(origin, destination) if self._may_chain else ((origin, destination),)
        best: Path = ()
        open_spaces, lowest = self.open_destinations(), self.fund.affords(1) + 1
        for path in paths if holds(self.grant.origins, origin) else ():
            is_allowed = self._may_enter(set_of(path[1:-1]), destination, open_spaces)
            if is_allowed and (cost := self._cost(path)) < lowest:
                best, lowest = path, cost
            # No longer way can cost less, unless the Trail is free or some stop is paid for.
            if best and not (self._is_trail_free or self._paid & LAOS_CAMBODIA):
                break
        return best

    def cover(self, destination: Space) -> int:
        """The largest group that can enter a space unseen."""
        if not holds(LOCS | self.state.at_support, destination):
            return UNLIMITED
        return max(0, self.rules.march_unseen - self.state.count(COIN_FORCES, destination))

    def seen_on_arrival(self, origin: Space, destination: Space, newcomers: Group) -> Group:
        """The Guerrillas that turn Active as these pieces join any that have crossed the same border."""
        earlier, was_seen = self._groups.get((origin, destination), (NOBODY, False))
        if size(earlier + newcomers) <= self.cover(destination):
            return NOBODY
        return (newcomers if was_seen else earlier + newcomers) & UNDERGROUND_GUERRILLAS

    def _risk_being_seen(self, origin: Space, destination: Space, newcomers: Group) -> None:
        state = self.state
        if self.cover(destination) == UNLIMITED:
            return
        earlier, was_seen = self._groups.get((origin, destination), (NOBODY, False))
        hidden = self.seen_on_arrival(origin, destination, newcomers)
        self._groups[origin, destination] = earlier + newcomers, was_seen or bool(hidden)
        if not hidden:
            return
        hidden = state.flip(hidden, destination)
        lost = NOBODY
        if self.rules.march_losses and not was_seen:
            lost = state.remove(some(1, ACTIVE_GUERRILLAS & self.own), destination)
        for record in (self.arrived, self.spent):
            record[destination] = without(without(record[destination], hidden) + turned(hidden), lost)
