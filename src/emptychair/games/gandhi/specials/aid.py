"""4.5.1"""

from emptychair.core.groups import some
from emptychair.core.spaces import Space, Spaces
from emptychair.games.gandhi.actions.base import Activity
from emptychair.games.gandhi.board.pieces import ACTIVE_GUERRILLAS, REVOLUTIONARIES, UNDERGROUND
from emptychair.rules.deeds import Deed


class Aid(Activity):
    name, title, factions, is_special = "aid", "Aid", (REVOLUTIONARIES,), True

    def list_deeds(self) -> dict[str, Deed]:
        return {
            "hide": Deed(lambda: self.state.having(ACTIVE_GUERRILLAS), self._hide, price=1),
            "earn": Deed(self._donors, self._earn),
        }

    def _hide(self, space: Space) -> None:
        self.state.flip(self.state.pieces[space] & ACTIVE_GUERRILLAS, space)

    def _donors(self) -> Spaces:
        return self.state.where(self.atlas.population.__getitem__, self.among(self.state.having(UNDERGROUND)))

    def _earn(self, space: Space) -> None:
        self.state.flip(some(1, UNDERGROUND), space)
        self.fund.earn(self.atlas.population[space])
