"""6.3"""

from collections import Counter
from collections.abc import Collection

from emptychair.core.spaces import NO_SPACES, Space, Spaces, set_of
from emptychair.games.fitl.actions.base import AGITATION, SUPPORT_PHASE, Activity, Grant, Play, Turn
from emptychair.games.fitl.actions.support import (
    LEVELS,
    PACIFY,
    agitate,
    agitate_steps,
    pacify,
    pacify_steps,
    with_cadres,
)
from emptychair.games.fitl.board.pieces import ARVN, ARVN_POLICE, TROOPS, US, VC, VC_PIECES
from emptychair.games.fitl.board.spaces import POPULATED
from emptychair.rules.deeds import Deed
from emptychair.rules.funds import A_STEP, Price

MOST_SPACES = 4


def support_phase(
    play: Play, factions: Collection[str] = (US, ARVN, VC), *, free: bool = False, levels: int = LEVELS
) -> None:
    """Events hold this phase too, for some factions only or on easier terms."""
    play.support_budget = None
    shifted: Counter[Space] = Counter()
    for faction, kind in ((US, Pacification), (ARVN, Pacification), (VC, Agitation)):
        if faction in factions:
            activity = Turn(play.seat(faction), Grant(free=free)).begin(kind)
            activity.levels, activity.shifted = levels, shifted
            activity.seat.conduct(activity)


class _SupportStep(Activity):
    levels = LEVELS
    shifted: Counter[Space]
    """The spaces Pacified so far by either faction, with the levels that they shifted."""

    @property
    def _pacify_price(self) -> int:
        """Blowtorch Komer's price is for the Coup Round alone, and not for an Event's Support Phase."""
        return self.rules.pacify_price if self.seat.play.event else self.rules.coup_pacify_price

    def quote(self, name: str, space: Space) -> Price:
        price = self._pacify_price if name == "pacify" else 1
        return Price(0 if self.grant.free else price, self.fund, A_STEP)


class Pacification(_SupportStep):
    name, title, factions = "pacification", "Pacification", (US, ARVN)
    paid_from = SUPPORT_PHASE

    def space_limit(self) -> int:
        return self.rules.arvn_coup_pacifies if self.faction == ARVN else MOST_SPACES

    def spaces_left(self) -> int:
        return min(super().spaces_left(), MOST_SPACES - len(self.shifted))

    def spent_up(self) -> str:
        is_full = len(self.shifted) >= MOST_SPACES
        return f"the US and ARVN had used the {MOST_SPACES} spaces that they share" if is_full else ""

    def list_deeds(self) -> dict[str, Deed]:
        return {"pacify": Deed(self._spaces, self._pacify, worthwhile=self._steps)}

    def _spaces(self) -> Spaces:
        state = self.state
        spaces = state.coin_control & state.having(ARVN_POLICE) & state.having(TROOPS & self.own)
        if len(self.shifted) >= MOST_SPACES:
            spaces &= set_of(self.shifted)
        return spaces if spaces and self.fund.affords(self._pacify_price) else NO_SPACES

    def _steps(self, space: Space) -> int:
        return pacify_steps(self.state, space, self._levels(space))

    def _levels(self, space: Space) -> int:
        return min(self.levels - self.shifted[space], self.seat.support_sought() - self.state.support[space])

    def _pacify(self, space: Space) -> None:
        levels = self._levels(space)
        self.shifted[space] += pacify(self.seat, space, self.fund, self._pacify_price, PACIFY, levels)


class Agitation(_SupportStep):
    name, title, factions = "agitation", "Agitation", (VC,)
    paid_from = AGITATION

    def space_limit(self) -> int:
        return MOST_SPACES

    def list_deeds(self) -> dict[str, Deed]:
        return {
            "agitate": Deed(
                self._spaces,
                lambda space: agitate(self.seat, space, self.fund, self.levels),
                worthwhile=lambda space: agitate_steps(self.state, space, self.levels),
            )
        }

    def _spaces(self) -> Spaces:
        state = self.state
        spaces = POPULATED & state.having(VC_PIECES) & ~state.coin_control & with_cadres(state)
        return spaces if self.fund.affords(1) else NO_SPACES
