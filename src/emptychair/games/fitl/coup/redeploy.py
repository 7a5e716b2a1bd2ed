"""6.4. Destinations are settled first, since Control is not adjusted until the phase ends."""

from emptychair.core.groups import Kinds
from emptychair.core.spaces import NO_SPACES, Spaces, each
from emptychair.games.fitl.actions.base import Grant, Movement, Play, Turn
from emptychair.games.fitl.board.pieces import (
    ARVN,
    ARVN_POLICE,
    ARVN_TROOPS,
    COIN_BASES,
    COIN_PIECES,
    NVA,
    NVA_BASES,
    NVA_TROOPS,
    US_TROOPS,
)
from emptychair.games.fitl.board.routes import ANYWHERE
from emptychair.games.fitl.board.spaces import (
    CITIES,
    EVERYWHERE,
    LAOS_CAMBODIA,
    LOCS,
    OUT_OF_PLAY,
    SAIGON,
    SOUTH,
)


def redeploy_phase(play: Play) -> None:
    state = play.state
    for space in each(LAOS_CAMBODIA & state.having(COIN_PIECES)):
        state.move(state.pieces[space] & US_TROOPS, space, OUT_OF_PLAY)
        state.remove(state.pieces[space] & COIN_PIECES, space)
    police_posts = LOCS | state.coin_control & SOUTH
    redeploy_arvn_troops(play)
    _redeploy(play, ARVN, PoliceRedeploy, police_posts)
    _redeploy(play, NVA, NvaRedeploy, state.having(NVA_BASES))


def redeploy_arvn_troops(play: Play, *, ignoring_bases: bool = False) -> None:
    state = play.state
    bases = NO_SPACES if ignoring_bases else state.having(COIN_BASES)
    turn = Turn(play.seat(ARVN), Grant(destinations=CITIES & ~state.nva_control | bases | 1 << SAIGON))
    activity = turn.begin(TroopRedeploy)
    activity.must_leave = EVERYWHERE & ~CITIES & ~bases
    activity.seat.conduct(activity)


def _redeploy(play: Play, faction: str, kind: type[Movement], destinations: Spaces) -> None:
    seat = play.seat(faction)
    seat.conduct(Turn(seat, Grant(destinations=destinations)).begin(kind))


class Redeploy(Movement):
    title = "Redeploy"
    moves: Kinds
    must_leave: Spaces = NO_SPACES

    def moving_kinds(self) -> Kinds:
        return self.moves

    def routes(self) -> tuple[Spaces, ...]:
        return ANYWHERE

    def unfinished(self) -> str | None:
        rule = "Troops must leave the LoCs, and the Provinces that have no COIN Base"
        return rule if self.stranded() else None

    def stranded(self) -> Spaces:
        return self.must_leave & self.state.having(self.kinds)


class TroopRedeploy(Redeploy):
    name, title, factions, moves = "redeploy_troops", "Redeploy Troops", (ARVN,), ARVN_TROOPS


class PoliceRedeploy(Redeploy):
    name, title, factions, moves = "redeploy_police", "Redeploy Police", (ARVN,), ARVN_POLICE


class NvaRedeploy(Redeploy):
    name, title, factions, moves = "redeploy_nva", "Redeploy Troops", (NVA,), NVA_TROOPS
