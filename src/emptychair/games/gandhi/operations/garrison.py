"""3.2.2"""

from emptychair.core.groups import Group
from emptychair.core.spaces import Space, Spaces, each
from emptychair.games.gandhi.actions.cubes import RajMovement
from emptychair.games.gandhi.board.pieces import SEPOYS


class Garrison(RajMovement):
    name, title = "garrison", "Garrison"

    def reach(self) -> str:
        return "rail"

    def open_destinations(self) -> Spaces:
        railways = self.atlas.railways * self.owner.agrees("movement.garrison")
        return self.among(super().open_destinations()) & (self.state.controlled | railways)

    def carry(self, origin: Space, destination: Space, group: Group) -> None:
        if not (self.payments and group & SEPOYS and self.owner.ruling("sepoys.garrison") == "once"):
            self.pay_for(destination, group)
        super().carry(origin, destination, group)

    def sepoy_price(self, space: Space) -> int:
        is_paid = self.payments and self.owner.ruling("sepoys.garrison") == "once"
        return 0 if is_paid else super().sepoy_price(space)

    def conclude(self) -> None:
        for railway in each(self.atlas.railways):
            self.search(railway)
