"""6.5, as in the 2nd edition: Casualties return to the map, and a withdrawal costs Support."""

from functools import cache, partial

from emptychair.core.groups import Group, Kinds, kinds_in, size, some
from emptychair.core.records import Note
from emptychair.core.spaces import ANY_SPACE, NO_SPACES, Space, Spaces, each, holds, set_of
from emptychair.games.fitl.actions.base import PLACE_TROOPS, Activity, Play, Turn
from emptychair.games.fitl.actions.needs import ROOM_FOR_A_BASE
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
from emptychair.rules.activity import Deed, Lane
from emptychair.rules.board import ACTIVE_OPPOSITION
from emptychair.rules.needs import Need, so_far
from emptychair.rules.purposes import PLACE_BASES, SHIFT_OPPOSITION, Purpose

_TROOPS, _BASES = 10, 2
_KINDS = {"troops": US_TROOPS, "base": US_BASES}
POSTS = "a LoC, Saigon or a space that had COIN Control as the phase began"
_POST = Need(POSTS, lambda it, space: holds(it._posts, space))
_RETURNED = so_far("the Troop Casualties back on the map first", lambda it: not it.unfinished())
_TROOP_MOVE = _POST, _RETURNED, so_far(f"one of the {_TROOPS} Troop moves", lambda it: it._left[US_TROOPS])
_BASE_MOVE = _POST, _RETURNED, so_far(f"one of the {_BASES} Base moves", lambda it: it._left[US_BASES])
_WITHDRAWAL = "The US has withdrawn. Which space shifts toward Opposition? ({} Population left to shift)"


def commitment_phase(play: Play) -> None:
    state, us = play.state, play.seat(US)
    casualties = state.pieces[CASUALTIES]
    if state.rules.casualties_recover:
        state.move(casualties & US_TROOPS, CASUALTIES, AVAILABLE)
    us.begin_phase("commitment")
    lost = some(state.count(US_TROOPS, CASUALTIES) // 3, US_TROOPS) + (casualties & US_BASES)
    state.move(lost, CASUALTIES, OUT_OF_PLAY)
    state.move(casualties & IRREGULARS, CASUALTIES, AVAILABLE)
    at_home = state.available(US_TROOPS | US_BASES)
    us.conduct(Turn(us).begin(Commitment))
    _withdrawal(play, (state.available(US_TROOPS | US_BASES) - at_home) // 2)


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
    needs = {
        "return": (_POST, "US Troops among the Casualties"),
        "place_troops": (*_TROOP_MOVE, "an Available Troop"),
        "withdraw_troops": (*_TROOP_MOVE, "US Troops there"),
        "move_troops": (*_TROOP_MOVE, "US Troops there"),
        "place_base": (*_BASE_MOVE, ROOM_FOR_A_BASE, "an Available Base"),
        "withdraw_base": (*_BASE_MOVE, "a US Base there"),
        "move_base": (*_BASE_MOVE, "a US Base there"),
    }
    needs_for_any = f"{POSTS}, and a move left of the 10 Troops and 2 Bases"

    def prepare(self) -> None:
        self._posts = self.state.coin_control | LOCS | 1 << SAIGON
        self._left = {US_TROOPS: max(0, _TROOPS - self.state.count(US_TROOPS, CASUALTIES)), US_BASES: _BASES}

    def list_deeds(self) -> dict[str, Deed]:
        def posts() -> Spaces:
            return self._posts if self.unfinished() else NO_SPACES

        deeds = {"return": Deed("Place Troops from Casualties", posts, self._return, selects=False)}
        for name, single in _KINDS.items():
            noun = "Troops" if single == US_TROOPS else "a Base"
            for verb, label, where, do in (
                ("place", f"Place {noun} from Available", self._to_place, self._place),
                ("withdraw", f"Withdraw {noun} to Available", self._origins, self._withdraw),
                ("move", f"Move {noun} elsewhere", self._origins, self._relocate),
            ):
                deeds[f"{verb}_{name}"] = Deed(
                    label, partial(where, single), partial(do, single), selects=False
                )
        return deeds

    def status(self) -> str:
        if fallen := self.state.count(US_TROOPS, CASUALTIES):
            return f"Troop Casualties to place: {fallen}"
        left = f"Troops left to move: {self._left[US_TROOPS]}, Bases: {self._left[US_BASES]}"
        return f"{left}; VC shifts 1 Population for every 2 pieces withdrawn"

    def unfinished(self) -> str | None:
        return "Troop Casualties must return to the map" if self.state.count(US_TROOPS, CASUALTIES) else None

    def lanes(self, origins: Spaces = ANY_SPACE, destinations: Spaces = ANY_SPACE) -> list[Lane]:
        pieces = self.state.pieces
        if fallen := pieces[CASUALTIES] & US_TROOPS:
            lanes = [Lane("return", CASUALTIES, self._posts, fallen, size(fallen))]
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
            self._left[kinds_in(group)] -= size(moved)
        deed = lane.deed.replace("move", "withdraw") if destination == AVAILABLE else lane.deed
        self.record(deed, lane.origin if lane.origin < AVAILABLE else destination)

    def on_arrival(self, lane: Lane, destination: Space, group: Group) -> str:
        if AVAILABLE not in (lane.origin, destination):
            return ""
        return "US +1 each" if destination == AVAILABLE else "US −1 each"

    def is_only_a_move(self, name: str, space: Space) -> bool:
        return name.startswith("move_")

    def _room(self, single: Kinds) -> int:
        """Bases go one at a time, since a destination may have room for only one."""
        return min(self._left[single], 1) if single == US_BASES else self._left[single]

    def _destinations(self, single: Kinds) -> Spaces:
        return self._posts & (self.state.with_room_for_base() if single == US_BASES else ANY_SPACE)

    def _may_move(self, single: Kinds) -> bool:
        return self._left[single] > 0 and not self.unfinished()

    def _to_place(self, single: Kinds) -> Spaces:
        return (
            self._destinations(single)
            if self._may_move(single) and self.state.available(single)
            else NO_SPACES
        )

    def _origins(self, single: Kinds) -> Spaces:
        return self._posts & self.state.having(single) if self._may_move(single) else NO_SPACES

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
        self._left[single] -= size(moved)
