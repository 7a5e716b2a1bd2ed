"""4.5.2"""

from emptychair.core.groups import size, some
from emptychair.core.spaces import Space, Spaces
from emptychair.games.fitl.actions.base import Activity
from emptychair.games.fitl.actions.combat import hit
from emptychair.games.fitl.board.pieces import ARVN_CUBES, VC, VC_UNDERGROUND
from emptychair.rules.deeds import Deed

SPACES = 2
CUBES_REMOVED = 2
CUBES_A_PATRONAGE = 2


class Subvert(Activity):
    name, title, factions = "subvert", "Subvert", (VC,)
    is_special, accompanies = True, ("rally", "march", "terror")

    def prepare(self) -> None:
        self._cubes = 0

    def space_limit(self) -> int:
        return SPACES

    def list_deeds(self) -> dict[str, Deed]:
        return {
            "remove": Deed(self._spaces, lambda space: self._remove(space, CUBES_REMOVED)),
            "replace": Deed(self._spaces, self._replace),
        }

    def conclude(self) -> None:
        self.state.add("patronage", -(self._cubes // CUBES_A_PATRONAGE))

    def _spaces(self) -> Spaces:
        return self.state.having(VC_UNDERGROUND) & self.state.having(ARVN_CUBES)

    def _remove(self, space: Space, number: int) -> None:
        self._cubes += size(hit(self.seat, space, number, (ARVN_CUBES,)))

    def _replace(self, space: Space) -> None:
        self._remove(space, 1)
        self.seat.place(some(1, VC_UNDERGROUND), space)
