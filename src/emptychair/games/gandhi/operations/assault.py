"""3.2.4"""

from emptychair.core.groups import Group, count, size
from emptychair.core.spaces import Space, Spaces
from emptychair.games.gandhi.actions.cubes import RajOperation
from emptychair.games.gandhi.actions.jail import arrest
from emptychair.games.gandhi.actions.tracks import move_track
from emptychair.games.gandhi.board.pieces import (
    ACTIVISTS,
    ALL_PIECES,
    BASES,
    FACTIONS,
    GANDHI,
    GUERRILLAS,
    SEPOYS,
    TROOPS,
)
from emptychair.rules.deeds import NOWHERE, Deed
from emptychair.rules.funds import Price
from emptychair.rules.purposes import REMOVE_ENEMY

SEPOYS_A_HIT = 2


class Assault(RajOperation):
    name, title = "assault", "Assault"

    def list_deeds(self) -> dict[str, Deed]:
        return {"assault": Deed(self._targets, self._assault)}

    def conclude(self) -> None:
        if (track := self.owner.ruling("assault.track")) != "no":
            move_track(self.play, track, -1)

    def _targets(self) -> Spaces:
        spaces = self.with_adversaries(self.state.having(self.usable), ALL_PIECES)
        return self.state.where(
            lambda space: self._hits(space) and self._exposed(space), self.among(spaces, "assault.where")
        )

    def _hits(self, space: Space) -> int:
        cubes = self.state.pieces[space] & self.usable
        if count(cubes, TROOPS):
            return size(cubes)
        hits, odd = divmod(size(cubes), SEPOYS_A_HIT)
        return hits + (odd and self.owner.agrees("assault.rounding"))

    def _exposed(self, space: Space) -> Group:
        """The pieces that may take the next hit."""
        pool, here = self.adversaries(space, ALL_PIECES), self.state.pieces[space]
        is_plain = (
            not pool & BASES and (not pool & GUERRILLAS or not pool & ~GUERRILLAS) and not pool & GANDHI
        )
        order = "free" if is_plain else self.owner.ruling("assault.order")
        if order == "free":
            return pool
        for faction in FACTIONS.values():
            if here & faction.pieces & ~BASES:
                pool &= ~(faction.pieces & BASES)
        lots = (GUERRILLAS, ACTIVISTS, GANDHI) if order == "guerrillas_first" else ()
        return next((pool & kinds for kinds in lots if pool & kinds), pool)

    def quote(self, name: str, space: Space) -> Price:
        if space == NOWHERE:
            return Price(0, self.fund)
        uses_sepoys = self.state.count(SEPOYS, space) and (
            self._acting(space) & SEPOYS or self.owner.ruling("sepoys.used") == "present"
        )
        return Price(self.sepoy_price(space) if uses_sepoys else 0, self.fund)

    def _acting(self, space: Space) -> Group:
        """Sepoys stay out of it if the Troops are enough."""
        needs_sepoys = size(self.adversaries(space, ALL_PIECES)) > self.state.count(TROOPS, space)
        return self.state.pieces[space] & (self.usable if needs_sepoys else TROOPS)

    def _assault(self, space: Space) -> None:
        state, hits = self.state, self._hits(space)
        self.pay_for(space, self._acting(space))
        while hits and (pool := self._exposed(space)):
            taken = self.seat.pieces(pool, min(hits, size(pool)), REMOVE_ENEMY, at=space)
            hits -= size(taken)
            state.remove(taken & ~(ACTIVISTS | GANDHI), space)
            arrest(self.play, taken & (ACTIVISTS | GANDHI), space)
