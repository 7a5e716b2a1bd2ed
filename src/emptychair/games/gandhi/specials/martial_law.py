"""4.2.3"""

from emptychair.core.groups import Group
from emptychair.core.spaces import Space, Spaces
from emptychair.games.gandhi.actions.base import Activity
from emptychair.games.gandhi.actions.support import add_unrest, toward_neutral
from emptychair.games.gandhi.board.pieces import ACTIVISTS, CUBES, RAJ
from emptychair.games.gandhi.board.state import PROTEST
from emptychair.rules.deeds import Deed


class MartialLaw(Activity):
    name, title, factions, is_special = "martial_law", "Martial Law", (RAJ,), True

    def space_limit(self) -> int:
        return 1 + self.state.is_crisis

    def list_deeds(self) -> dict[str, Deed]:
        return {"impose": Deed(self._sites, self._impose)}

    def _sites(self) -> Spaces:
        state = self.state
        spaces = state.having(CUBES) & (state.having(ACTIVISTS) | state.marked(PROTEST))
        spaces = self.among(spaces, "treaty.martial_law")
        return state.where(lambda space: state.markers[PROTEST][space] or self._targets(space), spaces)

    def _targets(self, space: Space) -> Group:
        here, active = self.state.pieces[space] & ACTIVISTS, self.adversaries(space, ACTIVISTS)
        return here if here == active or self.owner.agrees("treaty.inactive") else active

    def _impose(self, space: Space) -> None:
        self.take_from(space, self._targets(space), self.state.count(CUBES, space))
        self.state.add_marker(PROTEST, space, -1)
        add_unrest(self.play, space)
        toward_neutral(self.state, space)
