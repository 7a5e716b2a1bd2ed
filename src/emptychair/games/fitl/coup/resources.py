"""6.2"""

from emptychair.core.records import Note
from emptychair.core.spaces import each
from emptychair.games.fitl.actions.base import Play
from emptychair.games.fitl.board.pieces import (
    ALL_PIECES,
    ARVN,
    COIN_PIECES,
    GUERRILLAS,
    NVA,
    NVA_BASES,
    VC,
    VC_BASES,
)
from emptychair.games.fitl.board.spaces import CASUALTIES, CITIES, ECON, LAOS_CAMBODIA, LOCS, next_to
from emptychair.games.fitl.board.state import RESOURCES_OF, track_limit
from emptychair.rules.purposes import Purpose

PER_TRAIL = 2
AID_PER_CASUALTY = 3
_SABOTAGE = Purpose("sabotage", "Too few markers are left. Which LoC is Sabotaged?")


def resources_phase(play: Play) -> None:
    state = play.state
    _sabotage(play)
    if state.coin_control & LAOS_CAMBODIA and "degrade_trail" not in state.rules.banned:
        state.add("trail", -1)
    econ = sum(ECON[loc] for loc in each(LOCS) if not state.terror[loc])
    state.add("econ", econ - state.tracks["econ"])
    earnings = {
        ARVN: {"Aid": state.tracks["aid"], "Econ": econ},
        VC: {"Bases": state.on_map(VC_BASES)},
        NVA: {
            "Bases in Laos and Cambodia": state.on_map(NVA_BASES, LAOS_CAMBODIA),
            "the Trail": PER_TRAIL * state.trail,
        },
    }
    for faction, parts in earnings.items():
        state.add_resources(faction, sum(parts.values()))
        if state.is_tracked(RESOURCES_OF[faction]):
            sources = " and ".join(f"{amount} from {source}" for source, amount in parts.items())
            is_full = state.tracks[RESOURCES_OF[faction]] == track_limit(RESOURCES_OF[faction])
            if is_full:
                sources += ", up to the end of the track"
            play.trace.add(Note(f"{faction.upper()} earns {sources}", is_news=True))
    if casualties := state.count(ALL_PIECES, CASUALTIES):
        state.add("aid", -AID_PER_CASUALTY * casualties)
        play.trace.add(
            Note(f"Each piece in Casualties ({casualties}) costs {AID_PER_CASUALTY} Aid", is_news=True)
        )


def _sabotage(play: Play) -> None:
    state = play.state
    overrun = state.where(
        lambda loc: state.count(GUERRILLAS, loc) > state.count(COIN_PIECES, loc),
        LOCS & state.having(GUERRILLAS),
    )
    cut_off = next_to(CITIES & ~state.coin_control) & LOCS
    locs = state.where(lambda loc: not state.terror[loc], overrun | cut_off)
    while 0 < state.terror_markers_left() < locs.bit_count():
        loc = play.seat(VC).space(locs, _SABOTAGE)
        assert loc is not None
        state.add_terror(loc)
        locs &= ~(1 << loc)
    for loc in each(locs):
        state.add_terror(loc)
