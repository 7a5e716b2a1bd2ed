"""4.2.2"""

from emptychair.core.spaces import Space, Spaces
from emptychair.games.gandhi.actions.support import Imperial
from emptychair.games.gandhi.board.pieces import ACTIVISTS, ALL_PIECES, CUBES, RAJ
from emptychair.games.gandhi.board.state import PROTEST, STRIKE
from emptychair.rules.deeds import Deed

SPACES = 2


class Govern(Imperial):
    name, title, factions, is_special = "govern", "Govern", (RAJ,), True

    def space_limit(self) -> int:
        return SPACES

    def list_deeds(self) -> dict[str, Deed]:
        return {
            "remove": Deed(
                lambda: self.with_adversaries(self.state.having(CUBES)),
                lambda space: self.take_from(space, self.adversaries(space), 1),
            ),
            "calm": Deed(self._restless, self._calm),
            "shift": Deed(self._quiet, self.win_over),
        }

    def _restless(self) -> Spaces:
        state = self.state
        return state.having(CUBES) & (state.marked(PROTEST) | state.marked(STRIKE)) & ~state.having(ACTIVISTS)

    def _calm(self, space: Space) -> None:
        self.state.add_marker(PROTEST if self.state.markers[PROTEST][space] else STRIKE, space, -1)

    def _quiet(self) -> Spaces:
        spaces = self.state.having(CUBES) & ~self.with_adversaries(self.state.having(CUBES), ALL_PIECES)
        return self.winnable(self.among(spaces, "imperialism.govern"))
