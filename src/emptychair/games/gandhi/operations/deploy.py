"""3.2.1"""

from functools import partial

from emptychair.core.groups import Kinds, size
from emptychair.core.spaces import ANY_SPACE, NO_SPACES, Space, Spaces
from emptychair.games.gandhi.actions.cubes import RajOperation
from emptychair.games.gandhi.board.pieces import CUBES, SEPOYS, TROOPS
from emptychair.rules.deeds import Deed, Lane, Placing
from emptychair.rules.purposes import Purpose

CUBES_PLACED = 6
CUBES_RETURNED = 2
_RETURN = Purpose("place", "Which cubes leave Out of Play?")
_KINDS = {"place": CUBES, "troops": TROOPS, "sepoys": SEPOYS}


class Deploy(RajOperation):
    name, title = "deploy", "Deploy"

    def list_deeds(self) -> dict[str, Deed]:
        return {
            # A player picks the kinds when placing, so the other two deeds are only for a bot's card.
            name: Deed(
                partial(self._cities, kinds),
                partial(self._place, name),
                worthwhile=None if name == "place" else lambda _: False,
            )
            for name, kinds in _KINDS.items()
        }

    def placing(self, name: str) -> Placing | None:
        """Sepoys drop out once they cannot be paid for."""
        return Placing(_KINDS[name] & self.usable, lambda _: CUBES_PLACED)

    def lanes(self, origins: Spaces = ANY_SPACE, destinations: Spaces = ANY_SPACE) -> list[Lane]:
        return [lane for lane in super().lanes(origins, destinations) if lane.deed == "place"]

    def conclude(self) -> None:
        pool = self.state.pieces[self.atlas.out_of_play] & CUBES
        self.state.remove(
            self.seat.pieces(pool, min(CUBES_RETURNED, size(pool)), _RETURN), self.atlas.out_of_play
        )

    def _cities(self, kinds: Kinds) -> Spaces:
        has_cubes = self.seat.supply(kinds & self.usable)
        return self.among(self.atlas.everywhere) & self.atlas.cities if has_cubes else NO_SPACES

    def _place(self, name: str, space: Space) -> None:
        before = self.state.pieces[space]
        self.place(name, space)
        self.pay_for(space, self.state.pieces[space] - before)
