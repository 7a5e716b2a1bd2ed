"""3.3.1"""

from emptychair.core.groups import NOBODY, some
from emptychair.core.spaces import NO_SPACES, Space, Spaces
from emptychair.games.fitl.actions.base import AGITATION, Activity
from emptychair.games.fitl.actions.needs import CITY_OR_PROVINCE, NO_SUPPORT, ROOM_FOR_A_BASE
from emptychair.games.fitl.actions.support import agitate, agitate_steps, with_cadres
from emptychair.games.fitl.board.pieces import (
    BASES,
    FORCES,
    GUERRILLAS,
    NVA,
    PLAIN_BASES,
    UNDERGROUND_GUERRILLAS,
    VC,
    VC_ACTIVE,
    VC_BASES,
)
from emptychair.games.fitl.board.spaces import AVAILABLE, CITIES_AND_PROVINCES, POPULATION
from emptychair.games.fitl.board.state import track_limit
from emptychair.rules.activity import Deed, Placing, if_so
from emptychair.rules.funds import Price
from emptychair.rules.needs import own_pieces, pieces, so_far
from emptychair.rules.purposes import REMOVE_OWN, Purpose

_TRAIL_PRICE = 2
_AGITATE = Purpose("rally_agitate", "Agitate here with Cadres?")


class Rally(Activity):
    name, title, factions = "rally", "Rally", (NVA, VC)
    needs = {
        "guerrillas": (CITY_OR_PROVINCE, NO_SUPPORT, "a Guerrilla to place"),
        "base": (
            CITY_OR_PROVINCE,
            NO_SUPPORT,
            own_pieces("2 of your Guerrillas", GUERRILLAS, 2),
            ROOM_FOR_A_BASE,
            "a Base to place",
        ),
        "hide": {
            VC: (NO_SUPPORT, pieces("a VC Base", VC_BASES), pieces("an Active VC Guerrilla", VC_ACTIVE))
        },
        "improve_trail": {
            NVA: (
                so_far("a Trail below 4", lambda it: it.state.trail < track_limit("trail")),
                so_far("a Rally that has not improved it yet", lambda it: not it._has_improved),
                "a Rally in only 1 space, under AAA",
            )
        },
    }
    needs_for_any = "a City or Province without Support"

    def prepare(self) -> None:
        self._has_improved = False

    def list_deeds(self) -> dict[str, Deed]:
        return {
            "guerrillas": Deed(
                "Place Guerrillas",
                self._for_guerrillas,
                self._guerrillas,
                1,
                places=Placing(UNDERGROUND_GUERRILLAS & self.own, self._most_guerrillas),
            ),
            "base": Deed("Replace 2 Guerrillas with a Base", self._for_base, self._base, 1, is_uniform=True),
            "hide": Deed("Turn Guerrillas Underground", self._to_hide, self._hide, 1),
            "improve_trail": Deed(
                "Improve the Trail",
                self._may_improve,
                self._improve,
                selects=False,
                stage=1,
                is_spaceless=True,
                ban=self.rules.banned.get("improve_trail"),
            ),
        }

    def stock(self) -> list[str]:
        pieces = FORCES.text(self.state.pieces[AVAILABLE] & (GUERRILLAS | BASES) & self.own, NOBODY)
        return [*super().stock(), f"{pieces.replace(f'{self.seat.name} ', '') or 'nothing'} Available"]

    def quote(self, name: str, space: Space) -> Price:
        return (
            Price(_TRAIL_PRICE, self.seat.fund()) if name == "improve_trail" else super().quote(name, space)
        )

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
        return self._spaces() & self.state.having(GUERRILLAS & self.own, 2) & self.state.with_room_for_base()

    def _base(self, space: Space) -> None:
        state = self.state
        bases = state.count(BASES & self.own, space)
        if self.seat.place(some(1, PLAIN_BASES & self.own), space):
            state.remove(
                self.seat.pieces(state.pieces[space] & GUERRILLAS & self.own, 2, REMOVE_OWN, at=space), space
            )
        self._offer_agitation(space, bases)

    def _to_hide(self) -> Spaces:
        return (
            self._spaces() & self.state.having(VC_BASES) & self.state.having(VC_ACTIVE) * (self.faction == VC)
        )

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
            and not self._has_improved
            and self.state.trail < track_limit("trail")
            and not self.deeds["improve_trail"].ban
            and self.selected.bit_count() <= self.rules.improving_rally_spaces
            and self.seat.fund().affords(_TRAIL_PRICE)
        )

    def _improve(self, _: Space) -> None:
        self._has_improved = True
        # Even a free Rally pays for this (3.1.2).
        self.seat.fund().pay(_TRAIL_PRICE)
        self.state.add("trail", self.rules.rally_improves)
