"""3.4.3"""

from emptychair.core.groups import Group
from emptychair.core.spaces import Space, Spaces
from emptychair.games.gandhi.actions.base import Activity
from emptychair.games.gandhi.actions.support import add_unrest
from emptychair.games.gandhi.board.pieces import (
    CUBES,
    GANDHI,
    GUERRILLAS,
    REVOLUTIONARIES,
    TROOPS,
    UNDERGROUND,
)
from emptychair.rules.deeds import Deed

HITS = 2


class Attack(Activity):
    name, title, factions = "attack", "Attack", (REVOLUTIONARIES,)

    def list_deeds(self) -> dict[str, Deed]:
        return {"attack": Deed(self._sites, self._attack, price=1)}

    def _sites(self) -> Spaces:
        spaces = self.state.having(GUERRILLAS) & self.state.having(~self.own & ~GANDHI)
        return self.state.where(self._targets, self.among(spaces, "attack.where"))

    def _targets(self, space: Space) -> Group:
        others = self.state.pieces[space] & ~self.own & ~GANDHI
        targets = self.owner.ruling("attack.targets") if others & ~CUBES else "raj"
        return {"raj": others & CUBES, "active": self.adversaries(space)}.get(targets, others)

    def _attack(self, space: Space) -> None:
        state = self.state
        state.flip(state.pieces[space] & UNDERGROUND, space)
        roll = self.chance.roll(f"Attack in {self.atlas.names[space]}")
        if roll <= state.count(GUERRILLAS, space):
            removed = self.take_from(space, self._targets(space), HITS)
            if {"one": roll == 1, "troop": removed & TROOPS}.get(self.owner.ruling("attack.unrest"), True):
                add_unrest(self.play, space)
