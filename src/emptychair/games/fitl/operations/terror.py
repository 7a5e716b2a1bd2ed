"""3.3.4"""

from emptychair.core.groups import some
from emptychair.core.spaces import Space, Spaces
from emptychair.games.fitl.actions.base import Activity, Seat
from emptychair.games.fitl.actions.support import spend_cadres, with_cadres
from emptychair.games.fitl.board.pieces import NVA, NVA_TROOPS, NVA_UNDERGROUND, VC, VC_UNDERGROUND
from emptychair.games.fitl.board.spaces import LOCS
from emptychair.rules.board import NEUTRAL
from emptychair.rules.deeds import Deed


def terrorize(seat: Seat, space: Space) -> None:
    """Resolve the seat's Terror in one space."""
    state, is_vc = seat.state, seat.faction == VC
    state.flip(some(1, VC_UNDERGROUND if is_vc else NVA_UNDERGROUND), space)
    if is_vc:
        spend_cadres(seat, space)
    if not state.terror[space]:
        state.add_terror(space)
    if is_vc or state.support[space] > NEUTRAL:
        state.shift(space, -1)


class Terror(Activity):
    name, title, factions = "terror", "Terror", (NVA, VC)

    def list_deeds(self) -> dict[str, Deed]:
        return {"terror": Deed(self._spaces, self._terror, 1, free_in=LOCS)}

    def _spaces(self) -> Spaces:
        if self.faction == NVA:
            return self.state.having(NVA_UNDERGROUND | NVA_TROOPS)
        return self.state.having(VC_UNDERGROUND) & with_cadres(self.state)

    def _terror(self, space: Space) -> None:
        terrorize(self.seat, space)
