"""4.2.1"""

from emptychair.core.spaces import NO_SPACES, Space, Spaces
from emptychair.games.fitl.actions.base import Activity
from emptychair.games.fitl.actions.combat import assault, exposed, would_matter
from emptychair.games.fitl.board.pieces import (
    ARVN,
    ARVN_CUBES,
    ARVN_FORCES,
    INSURGENT_PIECES,
    SPECIAL_FORCES,
    UNDERGROUND,
    US,
)
from emptychair.games.fitl.board.spaces import CITIES_AND_PROVINCES
from emptychair.games.fitl.operations.sweep import activations, search
from emptychair.games.fitl.specials.raid import strike, strike_spaces
from emptychair.rules.deeds import Deed, if_so

SPACES = 2
AID = 6
HIDDEN_FORCES = SPECIAL_FORCES & UNDERGROUND


class Advise(Activity):
    name, title, factions = "advise", "Advise", (US,)
    is_special, accompanies, avoids = True, ("train", "patrol"), "train"

    def prepare(self) -> None:
        self._has_added_aid = False

    def space_limit(self) -> int:
        return SPACES

    def list_deeds(self) -> dict[str, Deed]:
        state, turn = self.state, self.turn
        return {
            "sweep": Deed(self._to_sweep, lambda s: search(turn, s, ARVN), worthwhile=self._finds),
            "assault": Deed(
                lambda: state.having(ARVN_CUBES) & state.having(INSURGENT_PIECES),
                lambda space: assault(turn, space, ARVN),
                worthwhile=lambda space: would_matter(turn, space, ARVN),
            ),
            "strike": Deed(
                lambda: strike_spaces(state, HIDDEN_FORCES),
                lambda space: strike(self.seat, space, HIDDEN_FORCES),
            ),
            "aid": Deed(self._may_add_aid, self._add_aid, selects=False, stage=1, is_spaceless=True),
        }

    def _to_sweep(self) -> Spaces:
        if self.state.is_monsoon:
            return NO_SPACES
        return CITIES_AND_PROVINCES & self.state.having(ARVN_FORCES)

    def _finds(self, space: Space) -> int:
        pieces = self.state.pieces[space]
        return activations(space, pieces, ARVN) or (self.rules.sweep_strikes and exposed(pieces))

    def _may_add_aid(self) -> Spaces:
        return if_so(not self._has_added_aid)

    def _add_aid(self, _: Space) -> None:
        self._has_added_aid = True
        self.state.add("aid", AID)
