"""4.4.2"""

from emptychair.core.spaces import Spaces
from emptychair.games.fitl.actions.base import Activity
from emptychair.games.fitl.actions.combat import hit
from emptychair.games.fitl.board.pieces import COIN_BASES, COIN_TROOPS, NVA, NVA_TROOPS
from emptychair.games.fitl.board.spaces import next_to
from emptychair.rules.deeds import Deed

GUNS = 3
LARGE_FORCE = 3


class Bombard(Activity):
    name, title, factions = "bombard", "Bombard", (NVA,)
    is_special = True

    def space_limit(self) -> int:
        return self.rules.bombard_spaces

    def list_deeds(self) -> dict[str, Deed]:
        return {"bombard": Deed(self._targets, lambda space: hit(self.seat, space, 1, (COIN_TROOPS,)))}

    def in_range(self) -> Spaces:
        guns = self.state.having(NVA_TROOPS, GUNS)
        return guns | next_to(guns)

    def _targets(self) -> Spaces:
        having = self.state.having
        return self.in_range() & (having(COIN_TROOPS, LARGE_FORCE) | having(COIN_TROOPS) & having(COIN_BASES))
