"""3.3.2"""

from itertools import pairwise

from emptychair.core.grammar import counted
from emptychair.core.groups import NOBODY, Group, Kinds, common, size, some, without
from emptychair.core.spaces import NO_SPACES, Space, Spaces, each, holds, set_of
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
from emptychair.games.fitl.board.routes import ALONG_THE_TRAIL, trail_paths
from emptychair.games.fitl.board.spaces import ADJACENT, LAOS_CAMBODIA, LOCS
from emptychair.rules.activity import NOWHERE, Lane
from emptychair.rules.funds import UNLIMITED, Price

Path = tuple[Space, ...]


class March(Movement):
    name, title, factions = "march", "March", (NVA, VC)
    not_in_monsoon = True
    needs = {
        "move": {
            NVA: "unmoved NVA Troops or Guerrillas next to it or, unless the Trail is 0 or the March is "
            "Limited, a paid way through Laos and Cambodia",
            VC: "unmoved VC Guerrillas next to it",
        }
    }
    pays_en_route = ~LOCS
    out_of_reach = "the way from there takes more Resources or spaces than are left"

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
        return self.state.where(lambda origin: self.path(origin, destination), sources)

    def reachable(self) -> Spaces:
        spaces = super().reachable()
        if self._is_unhindered:
            return spaces
        return self.state.where(lambda space: self.sources(space) & self.origins(), spaces)

    def arrive(self, origin: Space, destination: Space) -> None:
        if self._toll(origin, destination):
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
        fares = [self._fare(origin, space) for origin in each(origins)]
        if not fares:
            return Price(0 if self.grant.free else self._toll(space, space), self.fund)
        return Price(min(fares), self.fund, most=max(fares))

    def fare(self, lane: Lane, destination: Space) -> Price:
        return Price(self._fare(lane.origin, destination), self.fund)

    def at_origin(self, origin: Space, destination: Space) -> tuple[str, bool]:
        stops, price = self._stops(origin, destination), Price(self._fare(origin, destination), self.fund)
        is_obvious = not stops and price.amount == self._toll(destination, destination)
        cost = "" if is_obvious or self.grant.free else str(price) or "free"
        return ", ".join(filter(None, [stops, cost])), not stops

    def on_arrival(self, lane: Lane, destination: Space, group: Group) -> str:
        path = self.path(lane.origin, destination)
        earlier, was_seen = self._groups.get((path[-2], destination), (NOBODY, False))
        hidden = (group if was_seen else earlier + group) & UNDERGROUND_GUERRILLAS
        is_seen = hidden and size(earlier + group) > self.cover(destination)
        remarks = [self._stops(lane.origin, destination), "Guerrillas turn Active" if is_seen else ""]
        return ", ".join(filter(None, remarks))

    def _stops(self, origin: Space, destination: Space) -> str:
        stops = len(self.path(origin, destination)) - 2
        return counted(stops, "Trail stop") if stops > 0 else ""

    def catch(self, space: Space, pool: Group) -> str:
        if not pool & UNDERGROUND_GUERRILLAS:
            return ""
        cover = self.cover(space)
        if self.arrived.get(space) and 0 < cover < UNLIMITED:
            return f"Guerrillas turn Active if over {cover} cross one border, earlier ones included"
        return (
            "" if cover >= size(pool) else "Guerrillas turn Active" + f" if over {cover} move" * bool(cover)
        )

    def _toll(self, origin: Space, destination: Space) -> int:
        is_free = self._is_trail_free and LAOS_CAMBODIA & (1 << origin | 1 << destination)
        return 0 if is_free or holds(LOCS | self._paid, destination) else 1

    def _cost(self, path: Path) -> int:
        return sum(self._toll(start, end) for start, end in pairwise(path))

    def _fare(self, origin: Space, destination: Space) -> int:
        return 0 if self.grant.free else self._cost(self.path(origin, destination))

    def path(self, origin: Space, destination: Space) -> Path:
        """The cheapest way that the seat can afford and the action allows. Empty if there is none."""
        paths = trail_paths(origin, destination) if self._may_chain else ((origin, destination),)
        best: Path = ()
        closed, lowest = ~self.open_destinations(), self.fund.affords(1) + 1
        for path in paths:
            stops = set_of(path[1:])
            is_allowed = (
                not stops & closed
                and not set_of(path[:-1]) & ~self.grant.origins
                and (stops | self.selected).bit_count() <= self.limit
            )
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

    def _risk_being_seen(self, origin: Space, destination: Space, newcomers: Group) -> None:
        state = self.state
        if (cover := self.cover(destination)) == UNLIMITED:
            return
        earlier, was_seen = self._groups.get((origin, destination), (NOBODY, False))
        group = earlier + newcomers
        hidden = (newcomers if was_seen else group) & UNDERGROUND_GUERRILLAS
        is_seen = bool(hidden) and size(group) > cover
        self._groups[origin, destination] = group, was_seen or is_seen
        if not is_seen:
            return
        hidden = state.flip(hidden, destination)
        lost = NOBODY
        if self.rules.march_losses and not was_seen:
            lost = state.remove(some(1, ACTIVE_GUERRILLAS & self.own), destination)
        for record in (self.arrived, self.spent):
            record[destination] = without(without(record[destination], hidden) + turned(hidden), lost)
