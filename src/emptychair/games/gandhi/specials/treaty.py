"""4.2.1"""

from emptychair.core.groups import Kinds
from emptychair.core.spaces import Space, Spaces
from emptychair.games.gandhi.actions.cubes import CubeMovement
from emptychair.games.gandhi.board.pieces import RAJ, SEPOYS
from emptychair.rules.deeds import Deed


class Treaty(CubeMovement):
    name, title, factions, is_special = "treaty", "Treaty", (RAJ,), True

    def space_limit(self) -> int:
        return self.owner.figure("treaty.spaces")

    def list_deeds(self) -> dict[str, Deed]:
        return {"remove": Deed(self._targets, self._remove)} | super().list_deeds()

    def moving_kinds(self) -> Kinds:
        return SEPOYS

    def reach(self) -> str:
        return str(self.owner.ruling("treaty.reach"))

    def open_destinations(self) -> Spaces:
        return self.among(self.unselected() | self.destinations) & self.state.states

    def _targets(self) -> Spaces:
        return self.with_adversaries(self.state.having(SEPOYS)) & self.state.states

    def _remove(self, space: Space) -> None:
        self.take_from(space, self.adversaries(space), self.state.count(SEPOYS, space))
