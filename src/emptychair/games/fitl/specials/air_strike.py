"""4.2.3, as in the 2nd edition: a die gives the hits, and degrading the Trail uses two."""

from typing import ClassVar

from emptychair.core.groups import size, some
from emptychair.core.spaces import ANY_SPACE, NO_SPACES, Space, Spaces, holds
from emptychair.games.fitl.actions.base import Activity
from emptychair.games.fitl.actions.combat import aim, exposed, exposed_layers, hit
from emptychair.games.fitl.board.pieces import (
    COIN_PIECES,
    FACTIONS,
    INSURGENT_PIECES,
    NVA_PIECES,
    TUNNELS,
    US,
    US_TROOPS,
)
from emptychair.games.fitl.board.spaces import AVAILABLE, CASUALTIES, PROVINCES, SOUTH
from emptychair.rules.deeds import Deed, if_so
from emptychair.rules.purposes import HIT_ENEMY, Purpose

SPACES, SPACES_IN_MONSOON = 6, 2
DEGRADE_HITS = 2
_HITS = Purpose("strike_hits", "Remove how many pieces?")
_ALONG_THE_WAY = HIT_ENEMY.named("strike_outside", "SA-2s: where is an NVA piece removed?")


class AirStrike(Activity):
    name, title = "air_strike", "Air Strike"
    factions: ClassVar[tuple[str, ...]] = (US,)
    is_special = True

    def prepare(self) -> None:
        self.hits = self.grant.hits
        self._removed = 0
        self._blind_spaces = 0
        self.has_degraded = False

    def space_limit(self) -> int:
        return SPACES_IN_MONSOON if self.state.is_monsoon else SPACES

    def list_deeds(self) -> dict[str, Deed]:
        return {
            "degrade": Deed(self._may_degrade, self._degrade, selects=False, is_spaceless=True),
            "strike": Deed(self._targets, self._strike),
        }

    def begin(self) -> None:
        """Roll for hits, if there is anything to spend them on."""
        if self.hits is None and (self._may_degrade() or self.unselected() & self._targets()):
            self.hits = self.chance.roll("Air Strike hits")
            self.has_rolled = True

    def spent_up(self) -> str:
        if not self.hits_left():
            return "its hits were used up"
        return "a card in play lets it remove no more" if self._removed >= self._most_pieces else ""

    @property
    def _most_pieces(self) -> int:
        """Shaded Wild Weasels allows one, also beside the higher limit of Laser Guided Bombs."""
        return 1 if self.rules.strike_is_either_or else self.rules.strike_pieces

    def hits_left(self) -> int:
        return 6 if self.hits is None else self.hits

    def _may_degrade(self) -> Spaces:
        return if_so(
            self.grant.may_degrade
            and not self.has_degraded
            and not (self.rules.strike_is_either_or and self._removed)
            and "degrade_trail" not in self.rules.banned
            and self.state.trail > self.rules.strike_trail_floor
            and self.hits_left() >= DEGRADE_HITS
        )

    def _degrade(self, space: Space) -> None:
        state, rules = self.state, self.rules
        self.has_degraded = True
        self.hits = self.hits_left() - DEGRADE_HITS
        needed = rules.strike_degrade_roll
        if needed > 1 and self.chance.roll(f"Top Gun: {needed}–6 degrades the Trail") < needed:
            self.record("degrade", space)
            return
        state.add("trail", -min(rules.strike_degrades, state.trail - rules.strike_trail_floor))
        if rules.strike_degrade_costs_troop and not rules.strike_has_escort:
            state.move(some(1, US_TROOPS), AVAILABLE, CASUALTIES)
        if rules.strike_degrade_hits_nva:
            kinds = NVA_PIECES & ~TUNNELS
            if (target := self.seat.space(state.having(kinds) & ~SOUTH, _ALONG_THE_WAY)) is not None:
                hit(self.seat, target, 1, (kinds,))

    def most_removed(self) -> int:
        if self.rules.strike_is_either_or and self.has_degraded:
            return 0
        return min(self.hits_left(), self._most_pieces - self._removed, self.grant.hits_per_space)

    def exposed_in(self, space: Space) -> int:
        return exposed(self.state.pieces[space], through_tunnels=self.grant.through_tunnels)

    def spotted(self) -> Spaces:
        spotted = ANY_SPACE if self.grant.unspotted else self.state.having(COIN_PIECES)
        return spotted | PROVINCES if self._blind_spaces < self.rules.strike_blind_spaces else spotted

    def _targets(self) -> Spaces:
        if not self.most_removed():
            return NO_SPACES
        return self.state.where(self.exposed_in, self.spotted() & self.state.having(INSURGENT_PIECES))

    def _strike(self, space: Space) -> None:
        state = self.state
        self._blind_spaces += not (self.grant.unspotted or holds(state.having(COIN_PIECES), space))
        hits = self.seat.number(1, min(self.most_removed(), self.exposed_in(space)), _HITS, at=space)
        layers = exposed_layers(state.pieces[space], through_tunnels=self.grant.through_tunnels)
        removed = size(hit(self.seat, space, hits, layers, aim(self.seat, space, hits, layers)))
        self.hits = self.hits_left() - removed
        self._removed += removed
        state.shift(
            space, -(self.rules.strike_single_shift if removed == 1 else self.rules.strike_multiple_shift)
        )


class LentAirStrike(AirStrike):
    """An Air Strike that an Event may put in the hands of any faction."""

    factions = FACTIONS
