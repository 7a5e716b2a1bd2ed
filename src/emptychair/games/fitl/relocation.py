"""Pieces that an Event moves across the map, whatever lies between."""

from collections.abc import Sequence

from emptychair.core.groups import Group, Kinds, size
from emptychair.core.spaces import Space, Spaces
from emptychair.games.fitl.movement import Movement
from emptychair.games.fitl.pieces import ALL_PIECES, FACTIONS
from emptychair.games.fitl.routes import ANYWHERE


class Relocation(Movement):
    name, title, factions = "relocation", "Move", FACTIONS
    pieces_left = 0

    def moving_kinds(self) -> Kinds:
        return ALL_PIECES

    def routes(self) -> Sequence[Spaces]:
        return ANYWHERE

    def room(self) -> int:
        return self.pieces_left

    def carry(self, origin: Space, destination: Space, group: Group) -> None:
        super().carry(origin, destination, group)
        self.pieces_left -= size(group)
