"""4.5.1"""

from emptychair.core.groups import some
from emptychair.core.spaces import Space, Spaces
from emptychair.games.fitl.actions.base import AGITATION, Activity
from emptychair.games.fitl.board.pieces import VC, VC_UNDERGROUND
from emptychair.games.fitl.board.spaces import ECON, POPULATION
from emptychair.rules.deeds import Deed

SPACES = 4
PER_POPULATION = 2


class Tax(Activity):
    name, title, factions = "tax", "Tax", (VC,)
    is_special = True
    earns = True

    def space_limit(self) -> int:
        return SPACES

    def list_deeds(self) -> dict[str, Deed]:
        return {"tax": Deed(self._spaces, self._tax, worthwhile=self._yield)}

    def _spaces(self) -> Spaces:
        return self.state.having(VC_UNDERGROUND) & ~self.state.coin_control

    def _yield(self, space: Space) -> int:
        return ECON[space] + POPULATION[space] * self.seat.rule_value("tax_per_population", PER_POPULATION)

    def _tax(self, space: Space) -> None:
        self.state.flip(some(1, VC_UNDERGROUND), space)
        self.seat.fund(AGITATION).earn(self._yield(space))
        self.state.shift(space, 1)
