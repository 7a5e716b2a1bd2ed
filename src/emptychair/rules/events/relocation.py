"""Pieces that an Event moves across the map, whatever lies between."""

from emptychair.core.groups import ANY_KIND, Group, Kinds, size
from emptychair.core.spaces import ANY_SPACE, Space, Spaces
from emptychair.rules.funds import UNLIMITED
from emptychair.rules.menu import DeedText, MovementMenu
from emptychair.rules.movement import Movement
from emptychair.rules.purposes import MOVE


class Relocation(Movement):
    """Its grant says which pieces may go from where to where."""

    name, title = "relocation", "Move"
    pieces_left = UNLIMITED
    _destination: Space

    def moving_kinds(self) -> Kinds:
        return ANY_KIND

    def routes(self) -> tuple[Spaces, ...]:
        return self.state.map.anywhere

    def room(self) -> int:
        return self.pieces_left

    def gather(self, destination: Space, *, optional: bool = False, origins: Spaces = ANY_SPACE) -> None:
        self._destination = destination
        super().gather(destination, optional=optional, origins=origins)

    def choose_movers(self, origin: Space) -> Group:
        """Only pieces that the destination has room for are on offer (1.4.2)."""
        pool = self.state.each_admitted(self.unmoved(origin), self._destination)
        group = self.seat.pieces(pool, self.room(), MOVE, least=1, at=origin)
        return self.state.admitted(group, self._destination)

    def carry(self, origin: Space, destination: Space, group: Group) -> None:
        super().carry(origin, destination, group)
        self.pieces_left -= size(group)


class RelocationMenu(MovementMenu[Relocation], of=Relocation):
    deeds = {"move": DeedText("Move pieces here", "pieces elsewhere that the Event lets you move")}
