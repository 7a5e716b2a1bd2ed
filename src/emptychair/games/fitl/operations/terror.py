"""3.3.4"""

from emptychair.core.groups import some
from emptychair.core.spaces import Space, Spaces
from emptychair.games.fitl.activity import Activity, Deed
from emptychair.games.fitl.pieces import (
    NVA,
    NVA_TROOPS,
    NVA_UNDERGROUND,
    UNDERGROUND_GUERRILLAS,
    VC,
    VC_UNDERGROUND,
)
from emptychair.games.fitl.state import NEUTRAL
from emptychair.games.fitl.support import spend_cadres, with_cadres


class Terror(Activity):
    name, title, factions = "terror", "Terror", (NVA, VC)
    deed_names = ("terror",)

    def list_deeds(self) -> dict[str, Deed]:
        return {"terror": Deed("Terror", self._spaces, self._terror, 1, free_on_locs=True)}

    def _spaces(self) -> Spaces:
        if self.faction == NVA:
            return self.state.having(NVA_UNDERGROUND | NVA_TROOPS)
        return self.state.having(VC_UNDERGROUND) & with_cadres(self.state)

    def _terror(self, space: Space) -> None:
        state = self.state
        state.flip(some(1, UNDERGROUND_GUERRILLAS & self.own), space)
        if self.faction == VC:
            spend_cadres(self.seat, space)
        if not state.terror[space]:
            state.add_terror(space)
        if self.faction == VC or state.support[space] > NEUTRAL:
            state.shift(space, -1)
