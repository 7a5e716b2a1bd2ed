"""Scores, margins and who wins (7.0)."""

from typing import Final

from emptychair.core.spaces import Spaces, each
from emptychair.games.fitl.board import POPULATION
from emptychair.games.fitl.pieces import ARVN, NVA, NVA_BASES, US, US_BASES, US_TROOPS, VC, VC_BASES
from emptychair.games.fitl.scenarios import SCENARIOS
from emptychair.games.fitl.state import State

THRESHOLDS: Final = {US: 50, ARVN: 50, NVA: 18, VC: 35}
MARKERS: Final = {
    US: "Support + Available",
    ARVN: "COIN Control + Patronage",
    NVA: "NVA Control + Bases",
    VC: "Opposition + Bases",
}
_TIE_ORDER = (VC, ARVN, NVA, US)


def score(state: State, faction: str) -> int:
    if faction == US:
        return _leaning(state, state.at_support) + state.available(US_TROOPS | US_BASES)
    if faction == ARVN:
        return _population(state.coin_control) + state.tracks["patronage"]
    if faction == NVA:
        return _population(state.nva_control) + state.on_map(NVA_BASES)
    return _leaning(state, state.at_opposition) + state.on_map(VC_BASES)


def margin(state: State, faction: str) -> int:
    return score(state, faction) - THRESHOLDS[faction]


def ranking(state: State) -> list[str]:
    """The factions by margin. In a tie a bot comes before a player (7.1)."""
    return sorted(_TIE_ORDER, key=lambda faction: (-margin(state, faction), faction in state.players))


def early_winner(state: State) -> str | None:
    """Who wins a Victory Phase, if anyone does."""
    bots_first = sorted(ranking(state), key=lambda faction: faction in state.players)  # 7.1
    allowed = (f for f in bots_first if state.players_win_early or f not in state.players)
    return next((faction for faction in allowed if margin(state, faction) > 0), None)


def is_last_coup(state: State) -> bool:
    """Whether the Coup under way, or else the next one, ends the game."""
    return state.coups_played + 1 >= SCENARIOS[state.scenario].piles


def _population(spaces: Spaces) -> int:
    return sum([POPULATION[space] for space in each(spaces)])


def _leaning(state: State, spaces: Spaces) -> int:
    return sum([POPULATION[space] * abs(state.support[space]) for space in each(spaces)])
