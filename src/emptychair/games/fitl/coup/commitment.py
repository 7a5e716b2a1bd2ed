"""6.5, as in the 2nd edition: Casualties return to the map, and a withdrawal costs Support."""

from functools import cache, partial

from emptychair.core.groups import Group, Kinds, kinds_in, size, some
from emptychair.core.records import Note
from emptychair.core.spaces import ANY_SPACE, NO_SPACES, Space, Spaces, each, holds, set_of
from emptychair.games.fitl.actions.base import PLACE_TROOPS, Activity, Play, Turn
from emptychair.games.fitl.board.pieces import IRREGULARS, US, US_BASES, US_TROOPS, VC
from emptychair.games.fitl.board.spaces import (
    AVAILABLE,
    CASUALTIES,
    LOCS,
    NAMES,
    OUT_OF_PLAY,
    POPULATED,
    POPULATION,
    SAIGON,
)
from emptychair.rules.board import ACTIVE_OPPOSITION
from emptychair.rules.deeds import Deed, Lane
from emptychair.rules.purposes import PLACE_BASES, SHIFT_OPPOSITION, Purpose

CASUALTIES_A_LOSS = 3
WITHDRAWN_A_POPULATION = 2
TROOP_MOVES, BASE_MOVES = 10, 2
_KINDS = {"troops": US_TROOPS, "base": US_BASES}
_WITHDRAWAL = "The US has withdrawn. Which space shifts toward Opposition? ({} Population left to shift)"


def commitment_phase(play: Play) -> None:
    state, us = play.state, play.seat(US)
    casualties = state.pieces[CASUALTIES]
    if state.rules.casualties_recover:
        state.move(casualties & US_TROOPS, CASUALTIES, AVAILABLE)
    us.begin_phase("commitment")
    lost = some(state.count(US_TROOPS, CASUALTIES) // CASUALTIES_A_LOSS, US_TROOPS) + (casualties & US_BASES)
    state.move(lost, CASUALTIES, OUT_OF_PLAY)
    state.move(casualties & IRREGULARS, CASUALTIES, AVAILABLE)
    at_home = state.available(US_TROOPS | US_BASES)
    us.conduct(Turn(us).begin(Commitment))
    _withdrawal(play, (state.available(US_TROOPS | US_BASES) - at_home) // WITHDRAWN_A_POPULATION)


def _withdrawal(play: Play, population: int) -> None:
    state, left = play.state, POPULATED
    if population > 0:
        play.trace.add(Note(f"The withdrawal lets VC shift {population} Population", is_news=True))
    while population > 0:
        left = set_of(
            [s for s in each(left) if state.support[s] > ACTIVE_OPPOSITION and POPULATION[s] <= population]
        )
        purpose = SHIFT_OPPOSITION.named("withdrawal", _WITHDRAWAL.format(population))
        if (space := play.seat(VC).space(left, purpose, optional=True)) is None:
            return
        state.shift(space, -1)
        left &= ~(1 << space)
        population -= POPULATION[space]


@cache
def _how_many(origin: Space, destination: Space) -> Purpose:
    return Purpose("commit", f"How many Troops go from {NAMES[origin]} to {NAMES[destination]}?")


class Commitment(Activity):
    name, title, factions = "commitment", "Commitment", (US,)

    def prepare(self) -> None:
        self.posts = self.state.coin_control | LOCS | 1 << SAIGON
        self.moves_left = {
            US_TROOPS: max(0, TROOP_MOVES - self.state.count(US_TROOPS, CASUALTIES)),
            US_BASES: BASE_MOVES,
        }

    def list_deeds(self) -> dict[str, Deed]:
        def posts() -> Spaces:
            return self.posts if self.unfinished() else NO_SPACES

        deeds = {"return": Deed(posts, self._return, selects=False)}
        for name, single in _KINDS.items():
            for verb, where, do in (
                ("place", self._to_place, self._place),
                ("withdraw", self._origins, self._withdraw),
                ("move", self._origins, self._relocate),
            ):
                deeds[f"{verb}_{name}"] = Deed(partial(where, single), partial(do, single), selects=False)
        return deeds

    def unfinished(self) -> str | None:
        return "Troop Casualties must return to the map" if self.state.count(US_TROOPS, CASUALTIES) else None

    def lanes(self, origins: Spaces = ANY_SPACE, destinations: Spaces = ANY_SPACE) -> list[Lane]:
        pieces = self.state.pieces
        if fallen := pieces[CASUALTIES] & US_TROOPS:
            lanes = [Lane("return", CASUALTIES, self.posts, fallen, size(fallen))]
        else:
            lanes = [
                Lane(
                    f"{'place' if origin == AVAILABLE else 'move'}_{name}",
                    origin,
                    (self._destinations(single) | 1 << AVAILABLE) & ~(1 << origin),
                    pieces[origin] & single,
                    min(self._room(single), self.state.count(single, origin)),
                )
                for name, single in _KINDS.items()
                for origin in (AVAILABLE, *each(self._origins(single)))
            ]
        return [
            lane._replace(destinations=lane.destinations & destinations)
            for lane in lanes
            if lane.most and holds(origins, lane.origin) and lane.destinations & destinations
        ]

    def send(self, lane: Lane, destination: Space, group: Group) -> None:
        moved = self.state.move(group, lane.origin, destination)
        if lane.origin != CASUALTIES:
            self.moves_left[kinds_in(group)] -= size(moved)
        deed = lane.deed.replace("move", "withdraw") if destination == AVAILABLE else lane.deed
        self.record(deed, lane.origin if lane.origin < AVAILABLE else destination)

    def _room(self, single: Kinds) -> int:
        """Bases go one at a time, since a destination may have room for only one."""
        return min(self.moves_left[single], 1) if single == US_BASES else self.moves_left[single]

    def _destinations(self, single: Kinds) -> Spaces:
        return self.posts & (self.state.with_room_for_base() if single == US_BASES else ANY_SPACE)

    def _may_move(self, single: Kinds) -> bool:
        return self.moves_left[single] > 0 and not self.unfinished()

    def _to_place(self, single: Kinds) -> Spaces:
        return (
            self._destinations(single)
            if self._may_move(single) and self.state.available(single)
            else NO_SPACES
        )

    def _origins(self, single: Kinds) -> Spaces:
        return self.posts & self.state.having(single) if self._may_move(single) else NO_SPACES

    def _return(self, space: Space) -> None:
        number = self.seat.number(
            1, self.state.count(US_TROOPS, CASUALTIES), _how_many(CASUALTIES, space), at=space
        )
        self.state.move(some(number, US_TROOPS), CASUALTIES, space)

    def _place(self, single: Kinds, space: Space) -> None:
        self._transfer(single, AVAILABLE, space)

    def _withdraw(self, single: Kinds, space: Space) -> None:
        self._transfer(single, space, AVAILABLE)

    def _relocate(self, single: Kinds, origin: Space) -> None:
        purpose = PLACE_BASES.named("relocate_base") if single == US_BASES else PLACE_TROOPS
        space = self.seat.space(
            self._destinations(single) & ~(1 << origin), purpose, optional=True, at=origin
        )
        if space is not None:
            self._transfer(single, origin, space)

    def _transfer(self, single: Kinds, origin: Space, destination: Space) -> None:
        most = min(self._room(single), self.state.count(single, origin))
        number = self.seat.number(1, most, _how_many(origin, destination), at=min(origin, destination))
        moved = self.state.move(some(number, single), origin, destination)
        self.moves_left[single] -= size(moved)
