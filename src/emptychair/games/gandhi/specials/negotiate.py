"""4.3.1 and 4.4.1"""

from functools import partial

from emptychair.core.spaces import NO_SPACES, Space, Spaces
from emptychair.games.gandhi.actions.base import Activity
from emptychair.games.gandhi.actions.jail import free_gandhi
from emptychair.games.gandhi.actions.support import make_muslim_state, open_to_statehood
from emptychair.games.gandhi.actions.tracks import move_track
from emptychair.games.gandhi.board.pieces import CONGRESS, GANDHI, NONVIOLENT, RAJ
from emptychair.games.gandhi.board.state import MUSLIM_STATE, RESTRAINT, UNREST
from emptychair.rules.deeds import Deed, if_so
from emptychair.rules.purposes import Purpose

CONSENT = Purpose("consent", "Congress asks you to free Gandhi. Do you?")


class Negotiate(Activity):
    name, title, factions, is_special = "negotiate", "Negotiate", NONVIOLENT, True
    _has_asked = False

    def space_limit(self) -> int:
        return 1

    def list_deeds(self) -> dict[str, Deed]:
        state = self.state
        if self.faction == CONGRESS:
            return {
                "free": Deed(self._may_ask, self._ask, selects=False, is_spaceless=True),
                "dissolve": Deed(
                    lambda: NO_SPACES if self.is_done else state.marked(MUSLIM_STATE),
                    lambda space: state.add_marker(MUSLIM_STATE, space, -1),
                ),
            }
        return {
            "calm": Deed(partial(state.marked, UNREST), self._calm),
            "state": Deed(
                partial(open_to_statehood, self.play, self.atlas.everywhere),
                partial(make_muslim_state, self.play),
            ),
        }

    def conclude(self) -> None:
        move_track(self.play, RESTRAINT, 1)

    def _may_ask(self) -> Spaces:
        return if_so(self.state.count(GANDHI, self.atlas.jail) and not (self.is_done or self._has_asked))

    def _ask(self, _: Space) -> None:
        self._has_asked = True
        if not self.owner.agrees("negotiate.consent") or self.play.seat(RAJ).confirm(CONSENT):
            free_gandhi(self.play)

    def _calm(self, space: Space) -> None:
        held = self.state.markers[UNREST][space]
        self.state.add_marker(UNREST, space, -self.owner.figure("negotiate.unrest") if held > 1 else -1)
