"""3.3.3"""

from emptychair.core.groups import ANY_KIND, Group, Kinds, count, some
from emptychair.core.spaces import Space, Spaces, set_of
from emptychair.games.fitl.actions.base import Activity, Seat
from emptychair.games.fitl.actions.combat import COIN_LAYERS, aim, hit
from emptychair.games.fitl.board.pieces import (
    ACTIVE_GUERRILLAS,
    COIN_PIECES,
    GUERRILLAS,
    NVA,
    NVA_TROOPS,
    UNDERGROUND_GUERRILLAS,
    US_BASES,
    US_TROOPS,
    VC,
)
from emptychair.rules.deeds import Deed
from emptychair.rules.purposes import HIT_ENEMY, Purpose

TROOPS_A_HIT = 2
GUERRILLA_HITS = 2
_BOOST = HIT_ENEMY.named("attack_boost", "PT-76: in which space does every Troop score a hit?")
_HITS = Purpose("attack_hits", "Remove how many enemy pieces?")


def open_fire(seat: Seat, space: Space) -> None:
    """What every Attack or Ambush space costs first, under unshaded PT-76."""
    if seat.faction == NVA and seat.state.rules.attack_costs_troop:
        seat.state.remove(some(1, NVA_TROOPS), space)


class Attack(Activity):
    name, title, factions = "attack", "Attack", (NVA, VC)

    def prepare(self) -> None:
        self.boosts: dict[Space, tuple[int, int]] = {}
        """For each space where Troops Attacked: how many did, and the hits that PT-76 would add."""
        self._targets: dict[Space, Kinds] = {}

    def list_deeds(self) -> dict[str, Deed]:
        return {
            "troops": Deed(lambda: self._spaces(NVA_TROOPS), self._with_troops, 1),
            "guerrillas": Deed(lambda: self._spaces(GUERRILLAS), self._with_guerrillas, 1),
        }

    def conclude(self) -> None:
        # Scoring the extra hits last lets a seat pick the space knowing how far the Attack went.
        if self.rules.attack_boosts:
            spaces = set_of(space for space, (_, hits) in self.boosts.items() if hits)
            if (
                space := self.seat.space(spaces & self.state.having(COIN_PIECES), _BOOST, optional=True)
            ) is not None:
                self._strike(space, self.boosts[space][1], NVA_TROOPS)

    def _spaces(self, kinds: Kinds) -> Spaces:
        return self.state.having(kinds & self.own & self.grant.movers) & self.state.having(COIN_PIECES)

    def _with_troops(self, space: Space) -> None:
        open_fire(self.seat, space)
        troops = self.state.count(NVA_TROOPS, space)
        self._strike(space, troops // TROOPS_A_HIT, NVA_TROOPS)
        self.boosts[space] = (
            troops,
            min(troops - troops // TROOPS_A_HIT, self.state.count(COIN_PIECES, space)),
        )

    def _with_guerrillas(self, space: Space) -> None:
        state = self.state
        open_fire(self.seat, space)
        state.flip_all(UNDERGROUND_GUERRILLAS & self.own, 1 << space)
        guerrillas = state.count(GUERRILLAS & self.own, space)
        if guerrillas >= 6 or self.chance.roll(f"Attack succeeds on {guerrillas} or less") <= guerrillas:
            hits = self.seat.number(1, min(GUERRILLA_HITS, state.count(COIN_PIECES, space)), _HITS, at=space)
            self._strike(space, hits, ACTIVE_GUERRILLAS & self.own)

    def _aim(self, space: Space, hits: int) -> Kinds:
        """An enemy that was spared is spared by PT-76's hits too."""
        if self._targets.get(space, ANY_KIND) == ANY_KIND:
            self._targets[space] = aim(self.seat, space, hits, COIN_LAYERS)
        return self._targets[space]

    def _strike(self, space: Space, hits: int, attackers: Kinds) -> None:
        fallen: Group = hit(self.seat, space, hits, COIN_LAYERS, self._aim(space, hits))
        self.state.remove(some(count(fallen, US_TROOPS | US_BASES), attackers), space)
