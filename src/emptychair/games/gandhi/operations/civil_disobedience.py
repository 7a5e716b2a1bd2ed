"""3.3.3"""

from functools import partial

from emptychair.core.groups import Kinds, size
from emptychair.core.spaces import NO_SPACES, Space, Spaces
from emptychair.games.gandhi.actions.base import Movement, Operation
from emptychair.games.gandhi.actions.tracks import place_protest, protests_left
from emptychair.games.gandhi.board.pieces import ACTIVISTS, NONVIOLENT
from emptychair.games.gandhi.board.state import PROTEST
from emptychair.rules.deeds import Deed


class CivilDisobedience(Operation, Movement):
    name, title, factions = "civil_disobedience", "Civil Disobedience", NONVIOLENT

    def list_deeds(self) -> dict[str, Deed]:
        protest = Deed(self._sites, partial(place_protest, self.play))
        return {"protest": protest} | super().list_deeds()

    def moving_kinds(self) -> Kinds:
        return self.own & ACTIVISTS

    def reach(self) -> str:
        return "adjacent"

    def origins(self) -> Spaces:
        return super().origins() & self.selected

    def open_destinations(self) -> Spaces:
        return self.among(self.atlas.next_to(self.origins())) & self.atlas.railways

    def room(self) -> int:
        moved = sum(map(size, self.arrived.values()))
        return self.owner.figure("demonstrate.railways") - moved if moved or self.origins() else 1

    def arrive(self, origin: Space, destination: Space) -> None:
        self.record("move", destination)

    def _sites(self) -> Spaces:
        spaces = self.among(~self.state.marked(PROTEST), "demonstrate.disobedience")
        return spaces if spaces and protests_left(self.play) > 0 else NO_SPACES
