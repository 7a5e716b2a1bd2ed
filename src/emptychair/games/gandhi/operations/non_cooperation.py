"""3.3.4"""

from emptychair.core.spaces import Spaces
from emptychair.games.gandhi.actions.base import Operation
from emptychair.games.gandhi.actions.tracks import move_track
from emptychair.games.gandhi.board.pieces import ACTIVISTS, CONGRESS, NONVIOLENT
from emptychair.games.gandhi.board.state import PROTEST, RESTRAINT
from emptychair.rules.board import ACTIVE_OPPOSITION
from emptychair.rules.deeds import Deed


class NonCooperation(Operation):
    name, title, factions = "non_cooperation", "Non-Cooperation", NONVIOLENT

    def list_deeds(self) -> dict[str, Deed]:
        return {"shift": Deed(self._sites, lambda space: self.state.shift(space, -1))}

    def conclude(self) -> None:
        move_track(self.play, RESTRAINT, -1)

    def _sites(self) -> Spaces:
        state = self.state
        spaces = self.among(state.marked(PROTEST) & state.having(self.own & ACTIVISTS))
        if not (state.is_crisis and self.faction == CONGRESS):
            spaces &= ~state.controlled
        return state.where(
            lambda space: self.atlas.population[space] and state.support[space] > ACTIVE_OPPOSITION, spaces
        )
