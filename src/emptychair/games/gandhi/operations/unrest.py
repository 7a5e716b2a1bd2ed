"""3.4.4"""

from emptychair.core.groups import some
from emptychair.core.spaces import Space, Spaces, holds
from emptychair.games.gandhi.actions.base import Activity
from emptychair.games.gandhi.actions.support import add_unrest, toward_neutral
from emptychair.games.gandhi.actions.tracks import move_track
from emptychair.games.gandhi.board.pieces import (
    CONGRESS_ACTIVISTS,
    LEAGUE_ACTIVISTS,
    REVOLUTIONARIES,
    UNDERGROUND,
)
from emptychair.games.gandhi.board.state import RESTRAINT, STRIKE
from emptychair.rules.deeds import Deed


class Unrest(Activity):
    name, title, factions = "unrest", "Unrest", (REVOLUTIONARIES,)

    def list_deeds(self) -> dict[str, Deed]:
        return {"unrest": Deed(self._sites, self._stir, self.state.tracks[RESTRAINT])}

    def conclude(self) -> None:
        move_track(self.play, RESTRAINT, -1)

    def _sites(self) -> Spaces:
        state = self.state
        spaces = state.having(UNDERGROUND)
        if state.is_crisis:
            spaces |= state.having(CONGRESS_ACTIVISTS) & state.having(LEAGUE_ACTIVISTS)
        return self.among(spaces & ~state.marked(STRIKE))

    def _stir(self, space: Space) -> None:
        self.state.flip(some(1, UNDERGROUND), space)
        if holds(self.atlas.railways, space):
            self.state.add_marker(STRIKE, space)
        else:
            add_unrest(self.play, space)
        toward_neutral(self.state, space)
