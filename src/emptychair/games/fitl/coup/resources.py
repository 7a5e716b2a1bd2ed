"""6.2"""

from emptychair.core.spaces import each
from emptychair.games.fitl.board import CASUALTIES, CITIES, ECON, LAOS_CAMBODIA, LOCS, next_to
from emptychair.games.fitl.pieces import (
    ALL_PIECES,
    ARVN,
    COIN_PIECES,
    GUERRILLAS,
    NVA,
    NVA_BASES,
    VC,
    VC_BASES,
)
from emptychair.games.fitl.purposes import Purpose
from emptychair.games.fitl.seat import Play

_SABOTAGE = Purpose("sabotage", "Too few markers are left. Which LoC is Sabotaged?")


def resources_phase(play: Play) -> None:
    state = play.state
    _sabotage(play)
    if state.coin_control & LAOS_CAMBODIA and "degrade_trail" not in state.rules.banned:
        state.add("trail", -1)
    econ = sum(ECON[loc] for loc in each(LOCS) if not state.terror[loc])
    state.add("econ", econ - state.tracks["econ"])
    state.add_resources(ARVN, state.tracks["aid"] + econ)
    state.add_resources(VC, state.on_map(VC_BASES))
    state.add_resources(NVA, state.on_map(NVA_BASES, LAOS_CAMBODIA) + 2 * state.trail)
    state.add("aid", -3 * state.count(ALL_PIECES, CASUALTIES))


def _sabotage(play: Play) -> None:
    state = play.state
    overrun = state.where(lambda loc: state.count(GUERRILLAS, loc) > state.count(COIN_PIECES, loc), LOCS)
    cut_off = next_to(CITIES & ~state.coin_control) & LOCS
    locs = state.where(lambda loc: not state.terror[loc], overrun | cut_off)
    while 0 < state.terror_markers_left() < locs.bit_count():
        loc = play.seat(VC).space(locs, _SABOTAGE)
        assert loc is not None
        state.add_terror(loc)
        locs &= ~(1 << loc)
    for loc in each(locs):
        state.add_terror(loc)
