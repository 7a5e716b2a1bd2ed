"""3.2.3"""

from emptychair.core.groups import Group
from emptychair.core.spaces import Space, Spaces, each
from emptychair.games.gandhi.actions.cubes import RajMovement
from emptychair.games.gandhi.board.pieces import TROOPS, UNDERGROUND
from emptychair.rules.deeds import Deed


class Sweep(RajMovement):
    name, title = "sweep", "Sweep"

    def list_deeds(self) -> dict[str, Deed]:
        return super().list_deeds() | {"search": Deed(self._hiding_places, self._stay)}

    def reach(self) -> str:
        return str(self.owner.ruling("movement.sweep"))

    def open_destinations(self) -> Spaces:
        return self.among(super().open_destinations(), "movement.sweep_where")

    def carry(self, origin: Space, destination: Space, group: Group) -> None:
        self.pay_for(destination, group)
        super().carry(origin, destination, group)

    def settle_space(self) -> None:
        for space in each(self.selected):
            self._stay(space)

    def conclude(self) -> None:
        self.settle_space()
        for space in each(self.selected):
            self.search(space)

    def _hiding_places(self) -> Spaces:
        spaces = self.state.having(self.usable) & self.state.having(UNDERGROUND)
        return self.among(spaces, "movement.sweep_where")

    def _stay(self, space: Space) -> None:
        needs_sepoys = self.state.count(UNDERGROUND, space) > self.state.count(TROOPS, space)
        self.pay_for(space, self.state.pieces[space] & (self.usable if needs_sepoys else TROOPS))
