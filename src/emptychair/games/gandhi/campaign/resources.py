"""6.2"""

from emptychair.core.records import Note
from emptychair.core.spaces import Space, each
from emptychair.games.gandhi.actions.base import Play
from emptychair.games.gandhi.board.pieces import (
    ACTIVISTS,
    CONGRESS,
    CUBES,
    NONVIOLENT_PIECES,
    RAJ,
    REVOLUTIONARIES,
    REVOLUTIONARY_BASES,
)
from emptychair.games.gandhi.board.state import PROTEST, STRIKE
from emptychair.rules.purposes import Purpose

FINE = 2
PER_BASE = 2
_STRIKE = Purpose("Place Strike", "There are too few markers. Which Railway gets a Strike?")
_WHY_STRIKES = "A Protest, more Activists than cubes, or a City next door without Raj Control brings a Strike"


def resources_phase(play: Play) -> None:
    state, atlas = play.state, play.state.map
    _strike(play)
    income = sum(atlas.printed[railway].worth for railway in each(atlas.railways & ~state.marked(STRIKE)))
    fines = FINE * state.count(NONVIOLENT_PIECES, atlas.jail)
    _pay(play, RAJ, income, f"The Raj earns {income} from Railways without a Strike")
    _pay(play, RAJ, -fines, f"The pieces in Jail cost it {fines}")
    takings = PER_BASE * state.on_map(REVOLUTIONARY_BASES)
    _pay(play, REVOLUTIONARIES, takings, f"The Revolutionaries earn {takings} from Bases")


def _pay(play: Play, faction: str, amount: int, cause: str) -> None:
    state, track = play.state, play.state.board.factions[faction].resources
    state.add_resources(faction, amount)
    if amount and track and state.is_tracked(track):
        play.trace.add(Note(cause, is_news=True))


def _strike(play: Play) -> None:
    state, atlas = play.state, play.state.map
    railways = play.qualifying(atlas.everywhere, CONGRESS) & atlas.railways & ~state.marked(STRIKE)
    play.owner.confirm_neighbours(railways)
    free_cities = atlas.cities & ~state.controlled

    def is_restless(railway: Space) -> object:
        is_crowded = state.count(ACTIVISTS, railway) > state.count(CUBES, railway)
        return state.markers[PROTEST][railway] or is_crowded or atlas.adjacent[railway] & free_cities

    left = state.where(is_restless, railways)
    if left and state.markers_left(STRIKE):
        play.trace.add(Note(_WHY_STRIKES, is_news=True))
    while left and state.markers_left(STRIKE):
        railway: Space | None = each(left)[0]
        if left.bit_count() > state.markers_left(STRIKE):
            railway = play.seat(play.owner.ruling("unrest.short")).space(left, _STRIKE)
        assert railway is not None
        state.add_marker(STRIKE, railway)
        left &= ~(1 << railway)
