"""4.3.2"""

from emptychair.core.groups import some
from emptychair.core.spaces import NO_SPACES, Space, Spaces, each, holds
from emptychair.games.gandhi.actions.base import Activity
from emptychair.games.gandhi.board.pieces import CONGRESS, CONGRESS_ACTIVISTS, GANDHI
from emptychair.games.gandhi.board.state import PROTEST, UNREST
from emptychair.rules.deeds import Deed


class Satyagraha(Activity):
    name, title, factions, is_special = "satyagraha", "Satyagraha", (CONGRESS,), True

    def space_limit(self) -> int:
        return 1

    def list_deeds(self) -> dict[str, Deed]:
        return {
            "join": Deed(self._within_reach, self._join),
            "calm": Deed(self._troubled, self._calm),
        }

    def _within_reach(self) -> Spaces:
        state = self.state
        if here := state.having(GANDHI):
            routes = self.play.routes(self.owner.ruling("satyagraha.reach"), here)
            return self.among(here | routes[each(here)[0]])
        is_free = state.count(GANDHI, self.atlas.jail) and self.owner.agrees("satyagraha.jail")
        return self.among(self.atlas.everywhere) if is_free else NO_SPACES

    def _troubled(self) -> Spaces:
        spaces = self.state.marked(PROTEST) | self.state.marked(UNREST)
        return spaces and spaces & self._within_reach()

    def _travel(self, space: Space) -> None:
        here = self.state.having(GANDHI)
        if not holds(here, space):
            self.state.move(some(1, GANDHI), each(here)[0] if here else self.atlas.jail, space)

    def _join(self, space: Space) -> None:
        self._travel(space)
        self.state.place(some(1, CONGRESS_ACTIVISTS), space)

    def _calm(self, space: Space) -> None:
        self._travel(space)
        for marker in (PROTEST, UNREST):
            self.state.add_marker(marker, space, -self.state.markers[marker][space])
