"""4.4.1"""

from emptychair.core.groups import Group, joined, size, some, split
from emptychair.core.spaces import NO_SPACES, Space, Spaces
from emptychair.games.fitl.actions.base import Activity
from emptychair.games.fitl.board.pieces import (
    NVA,
    NVA_BASES,
    NVA_GUERRILLAS,
    NVA_PIECES,
    NVA_PLAIN_BASES,
    NVA_TROOPS,
    NVA_UNDERGROUND,
    TUNNELS,
    VC_PIECES,
    VC_PLAIN_BASES,
    VC_UNDERGROUND,
    both_faces,
    boxed,
)
from emptychair.rules.board import NEUTRAL
from emptychair.rules.deeds import Deed, Placing
from emptychair.rules.purposes import REMOVE_ENEMY, REMOVE_OWN

PROMOTE = REMOVE_OWN.named("promote", "Which Guerrillas become Troops?")
_TAKE_OVER = REMOVE_ENEMY.named("take_over", "Which VC piece becomes NVA?")
_COUNTERPARTS = {VC_UNDERGROUND: NVA_UNDERGROUND, VC_PLAIN_BASES: NVA_PLAIN_BASES}


class Infiltrate(Activity):
    name, title, factions = "infiltrate", "Infiltrate", (NVA,)
    is_special, accompanies = True, ("rally", "march")

    def space_limit(self) -> int:
        return self.rules.infiltrate_spaces

    def list_deeds(self) -> dict[str, Deed]:
        return {
            "troops": Deed(self._for_troops, self._troops, places=Placing(NVA_TROOPS, self._most_troops)),
            "take_over": Deed(self._to_take_over, self._take_over),
        }

    def _for_troops(self) -> Spaces:
        return self.state.having(NVA_BASES) if self.seat.supply(NVA_TROOPS) else NO_SPACES

    def _most_troops(self, space: Space) -> int:
        return self.state.trail + self.state.count(NVA_BASES, space)

    def _troops(self, space: Space) -> None:
        state, seat = self.state, self.seat
        self.place("troops", space, least=0)
        pool = state.pieces[space] & NVA_GUERRILLAS
        promoted = seat.pieces(pool, size(seat.supply(NVA_TROOPS, space)), PROMOTE, least=0, at=space)
        state.remove(promoted, space)
        seat.place(some(size(promoted), NVA_TROOPS), space)

    def _to_take_over(self) -> Spaces:
        state = self.state
        spaces = state.having(NVA_PIECES) & (state.having(VC_PIECES) | state.at_opposition)
        return state.where(
            lambda space: state.count(NVA_PIECES, space) > state.count(VC_PIECES, space), spaces
        )

    def _replaceable(self, space: Space) -> Group:
        kinds = joined(both_faces(vc) for vc, nva in _COUNTERPARTS.items() if self.seat.supply(nva, space))
        return self.state.pieces[space] & kinds

    def _take_over(self, space: Space) -> None:
        state = self.state
        if state.support[space] < NEUTRAL:
            state.shift(space, 1)
        piece = self.seat.pieces(self._replaceable(space), 1, _TAKE_OVER, least=0, at=space)
        for single, _ in split(boxed(piece)):
            counterpart = some(1, _COUNTERPARTS[single])
            if self.seat.obtain(counterpart, space):
                state.remove(piece, space)
                state.place(counterpart, space)
                if piece & TUNNELS:
                    state.flip(counterpart, space)
