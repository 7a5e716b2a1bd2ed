"""3.3.1"""

from emptychair.core.groups import some
from emptychair.core.spaces import NO_SPACES, Space, Spaces
from emptychair.games.fitl.actions.base import AGITATION, Activity
from emptychair.games.fitl.actions.support import agitate, agitate_steps, with_cadres
from emptychair.games.fitl.board.pieces import (
    BASES,
    GUERRILLAS,
    NVA,
    PLAIN_BASES,
    UNDERGROUND_GUERRILLAS,
    VC,
    VC_ACTIVE,
    VC_BASES,
)
from emptychair.games.fitl.board.spaces import CITIES_AND_PROVINCES, POPULATION
from emptychair.games.fitl.board.state import track_limit
from emptychair.rules.deeds import Deed, Placing, if_so
from emptychair.rules.funds import Price
from emptychair.rules.purposes import REMOVE_OWN, Purpose

GUERRILLAS_FOR_BASE = 2
TRAIL_PRICE = 2
_AGITATE = Purpose("rally_agitate", "Agitate here with Cadres?")


class Rally(Activity):
    name, title, factions = "rally", "Rally", (NVA, VC)

    def prepare(self) -> None:
        self.has_improved = False

    def list_deeds(self) -> dict[str, Deed]:
        return {
            "guerrillas": Deed(
                self._for_guerrillas,
                self._guerrillas,
                1,
                places=Placing(UNDERGROUND_GUERRILLAS & self.own, self._most_guerrillas),
            ),
            "base": Deed(self._for_base, self._base, 1),
            "hide": Deed(self._to_hide, self._hide, 1),
            "improve_trail": Deed(
                self._may_improve, self._improve, selects=False, stage=1, is_spaceless=True
            ),
        }

    def quote(self, name: str, space: Space) -> Price:
        return Price(TRAIL_PRICE, self.seat.fund()) if name == "improve_trail" else super().quote(name, space)

    def _spaces(self) -> Spaces:
        return CITIES_AND_PROVINCES & ~self.state.at_support

    def _for_guerrillas(self) -> Spaces:
        return self._spaces() if self.seat.supply(UNDERGROUND_GUERRILLAS & self.own) else NO_SPACES

    def _most_guerrillas(self, space: Space) -> int:
        bases = self.state.count(BASES & self.own, space)
        return bases + (self.state.trail if self.faction == NVA else POPULATION[space]) if bases else 1

    def _guerrillas(self, space: Space) -> None:
        bases = self.state.count(BASES & self.own, space)
        self.place("guerrillas", space)
        self._offer_agitation(space, bases)

    def _for_base(self) -> Spaces:
        if not self.seat.supply(PLAIN_BASES & self.own):
            return NO_SPACES
        return (
            self._spaces()
            & self.state.having(GUERRILLAS & self.own, GUERRILLAS_FOR_BASE)
            & self.state.with_room_for_base()
        )

    def _base(self, space: Space) -> None:
        state = self.state
        bases = state.count(BASES & self.own, space)
        if self.seat.place(some(1, PLAIN_BASES & self.own), space):
            state.remove(
                self.seat.pieces(
                    state.pieces[space] & GUERRILLAS & self.own, GUERRILLAS_FOR_BASE, REMOVE_OWN, at=space
                ),
                space,
            )
        self._offer_agitation(space, bases)

    def _to_hide(self) -> Spaces:
        if self.faction != VC:
            return NO_SPACES
        return self._spaces() & self.state.having(VC_BASES) & self.state.having(VC_ACTIVE)

    def _hide(self, space: Space) -> None:
        self.state.flip_all(VC_ACTIVE, 1 << space)
        self._offer_agitation(space, 1)

    def _offer_agitation(self, space: Space, earlier_bases: int) -> None:
        if self.faction != VC or not earlier_bases or self.turn.used["agitate"] >= self.rules.rally_agitates:
            return
        fund = self.seat.fund(AGITATION)
        is_possible = (
            fund.affords(1) and agitate_steps(self.state, space) and with_cadres(self.state) >> space & 1
        )
        if is_possible and self.seat.confirm(_AGITATE, at=space):
            self.turn.used["agitate"] += 1
            agitate(self.seat, space, fund)

    def _may_improve(self) -> Spaces:
        return if_so(
            self.faction == NVA
            and not self.has_improved
            and self.state.trail < track_limit("trail")
            and "improve_trail" not in self.rules.banned
            and self.selected.bit_count() <= self.rules.improving_rally_spaces
            and self.seat.fund().affords(TRAIL_PRICE)
        )

    def _improve(self, _: Space) -> None:
        self.has_improved = True
        # Even a free Rally pays for this (3.1.2).
        self.seat.fund().pay(TRAIL_PRICE)
        self.state.add("trail", self.rules.rally_improves)
