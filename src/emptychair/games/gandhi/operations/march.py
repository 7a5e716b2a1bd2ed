"""3.4.2"""

from emptychair.core.groups import Group, size
from emptychair.core.spaces import ANY_SPACE, NO_SPACES, Space, Spaces, holds
from emptychair.games.gandhi.actions.base import Movement
from emptychair.games.gandhi.board.pieces import CUBES, REVOLUTIONARIES, UNDERGROUND
from emptychair.rules.deeds import Lane
from emptychair.rules.funds import Price


class March(Movement):
    """It pays by the origin, and a Limited March has one origin."""

    name, title, factions = "march", "March", (REVOLUTIONARIES,)

    def prepare(self) -> None:
        super().prepare()
        self._left: Spaces = NO_SPACES
        self._has_one_origin, self.limit = self.is_limited, self.space_limit()

    def routes(self) -> tuple[Spaces, ...]:
        state, origins = self.state, self.origins()
        hidden = state.where(lambda space: self.unmoved(space) & UNDERGROUND, origins)
        beside = self.play.routes("adjacent", origins)
        if not hidden:
            return beside
        stop = self.owner.ruling("movement.march_stops")
        blocked = {"cubes": state.having(CUBES), "control": state.controlled}.get(stop, NO_SPACES)
        by_rail = self.play.routes("rail", hidden, blocked)
        return tuple(near | far & hidden for near, far in zip(beside, by_rail, strict=True))

    def open_destinations(self) -> Spaces:
        return self.among(super().open_destinations())

    def origins(self) -> Spaces:
        is_bound = self._left and (self._has_one_origin or not self.fund.affords(1))
        return super().origins() & self._left if is_bound else super().origins()

    def sources(self, destination: Space) -> Spaces:
        return super().sources(destination) & self.origins()

    def carry(self, origin: Space, destination: Space, group: Group) -> None:
        group = group if holds(self.atlas.adjacent[destination], origin) else group & UNDERGROUND
        if group and not holds(self._left, origin):
            self._left |= 1 << origin
            self.pay(int(not holds(self.atlas.railways, origin)))
        super().carry(origin, destination, group)
        if group & UNDERGROUND and self._is_seen(group, destination):
            shown = self.state.flip(group & UNDERGROUND, destination)
            self.spent[destination] += self.state.forces.turned(shown) - shown

    def lanes(self, origins: Spaces = ANY_SPACE, destinations: Spaces = ANY_SPACE) -> list[Lane]:
        """Only Underground Guerrillas go beyond the next space."""
        lanes = []
        for lane in super().lanes(origins, destinations):
            beside, hidden = self.atlas.adjacent[lane.origin], lane.pool & UNDERGROUND
            lanes.append(lane._replace(destinations=lane.destinations & beside))
            lanes.append(
                lane._replace(destinations=lane.destinations & ~beside, pool=hidden, most=size(hidden))
            )
        return [lane for lane in lanes if lane.destinations and lane.most]

    def quote(self, name: str, space: Space) -> Price:
        return Price(0, self.fund, most=0 if self.grant.free else 1)

    def fare(self, lane: Lane, destination: Space) -> Price:
        is_free = self.grant.free or holds(self._left | self.atlas.railways, lane.origin)
        return Price(0 if is_free else 1, self.fund)

    def _is_seen(self, group: Group, destination: Space) -> bool:
        state, on_rails = self.state, holds(self.atlas.railways, destination)
        is_crowd = size(group) + state.count(CUBES, destination) > 3
        was_held = state.has_control(destination, state.pieces[destination] - group)
        cases = {
            "control": was_held,
            "crowd": is_crowd,
            "watched": is_crowd and (on_rails or holds(state.at_support, destination)),
            "held": is_crowd and (on_rails or was_held),
        }
        return cases.get(self.owner.ruling("movement.march_shows"), False)
