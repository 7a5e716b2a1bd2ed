"""4.4.2 and 4.5.2"""

from functools import partial

from emptychair.core.groups import Kinds, some
from emptychair.core.spaces import NO_SPACES, Space, Spaces
from emptychair.games.gandhi.actions.base import Activity
from emptychair.games.gandhi.actions.support import make_muslim_state, open_to_statehood
from emptychair.games.gandhi.board.pieces import (
    ACTIVISTS,
    GUERRILLAS,
    LEAGUE,
    REVOLUTIONARIES,
    REVOLUTIONARY_BASES,
    SEPOYS,
    UNDERGROUND,
)
from emptychair.games.gandhi.board.state import PROTEST
from emptychair.rules.deeds import Deed


class Infiltrate(Activity):
    name, title, factions, is_special = "infiltrate", "Infiltrate", (LEAGUE, REVOLUTIONARIES), True

    def space_limit(self) -> int:
        return self.owner.figure("satyagraha.infiltrate_spaces") if self.faction == LEAGUE else 1

    def list_deeds(self) -> dict[str, Deed]:
        state = self.state
        deeds = {
            "replace": Deed(lambda: self._ways_in(state.having(self._prey)), self._replace),
            "protest": Deed(lambda: self._ways_in(state.marked(PROTEST)), self._take_over),
        }
        if self.faction == LEAGUE:
            return deeds | {"state": Deed(self._statehood, partial(make_muslim_state, self.play))}
        place = partial(state.place, some(1, REVOLUTIONARY_BASES))
        return deeds | {"base": Deed(self._base_sites, place)}

    @property
    def _prey(self) -> Kinds:
        return (SEPOYS | (GUERRILLAS if self.faction == LEAGUE else ACTIVISTS)) & self.grant.targets

    @property
    def _recruit(self) -> Kinds:
        return self.own & (ACTIVISTS | UNDERGROUND)

    def _ways_in(self, spaces: Spaces) -> Spaces:
        if not self.state.available(self._recruit):
            return NO_SPACES
        if self.faction == LEAGUE:
            return self.among(spaces, "satyagraha.infiltrate")
        return spaces & self.state.having(UNDERGROUND)

    def _replace(self, space: Space) -> None:
        self.take_from(space, self.state.pieces[space] & self._prey, 1)
        self.state.place(some(1, self._recruit), space)

    def _take_over(self, space: Space) -> None:
        self.state.add_marker(PROTEST, space, -1)
        self.state.place(some(1, self._recruit), space)

    def _statehood(self) -> Spaces:
        if not self.state.is_crisis:
            return NO_SPACES
        return open_to_statehood(self.play, self.among(self.atlas.everywhere, "satyagraha.infiltrate"))

    def _base_sites(self) -> Spaces:
        if not (self.state.is_crisis and self.state.available(REVOLUTIONARY_BASES)):
            return NO_SPACES
        spaces = self.among(self.atlas.everywhere, "bases.in_crisis") & ~self.atlas.cities
        return self.play.with_room_for_a_base(spaces & ~self.state.controlled)
