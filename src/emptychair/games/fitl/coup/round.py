"""A Coup card from start to finish."""

from emptychair.core.sequence import Sequence
from emptychair.core.spaces import each
from emptychair.games.fitl.board import EVERYWHERE
from emptychair.games.fitl.cards import FAILED_ATTEMPTS
from emptychair.games.fitl.coup.commitment import commitment_phase
from emptychair.games.fitl.coup.redeploy import redeploy_phase
from emptychair.games.fitl.coup.resources import resources_phase
from emptychair.games.fitl.coup.support import support_phase
from emptychair.games.fitl.lasting import MOMENTUM
from emptychair.games.fitl.pieces import ACTIVE, ARVN, ARVN_CUBES, FACTIONS, NVA
from emptychair.games.fitl.purposes import REMOVE_OWN
from emptychair.games.fitl.scenarios import SCENARIOS
from emptychair.games.fitl.seat import Play
from emptychair.games.fitl.state import track_limit
from emptychair.games.fitl.victory import early_winner, margin, ranking

_DESERTION = REMOVE_OWN.named("desertion", "Failed Attempt: which cubes desert?")


def play_coup(play: Play) -> str | None:
    """Play the current Coup card, and return the winner if it ends the game."""
    state = play.state
    play.trace.add("coup", card=state.card)
    _change_leader(play)
    is_final = state.coups_played + 1 >= SCENARIOS[state.scenario].piles
    winner = None
    if state.previous_was_coup:
        play.trace.add("note", text="No Coup Round follows straight after another")
    else:
        winner = _round(play, is_final=is_final)
    if is_final and not winner:
        winner = ranking(state)[0]
    if winner:
        state.game_over = True
        play.trace.add("victory", faction=winner, margins={f: margin(state, f) for f in ranking(state)})
    state.coups_played += 1
    return winner


def _change_leader(play: Play) -> None:
    state = play.state
    if state.card not in FAILED_ATTEMPTS:
        state.set_leaders((state.card, *state.leaders))
        return
    for space in each(state.having(ARVN_CUBES, 3)):
        cubes, deserters = state.pieces[space] & ARVN_CUBES, state.count(ARVN_CUBES, space) // 3
        state.remove(play.seat(ARVN).pieces(cubes, deserters, _DESERTION, at=space), space)
    state.set_leaders((*state.leaders, state.card), flipped=state.leader_flipped and bool(state.leaders))


def _round(play: Play, *, is_final: bool) -> str | None:
    state = play.state
    play.trace.add("phase", name="Victory")
    if winner := early_winner(state):
        if not state.play_on or winner in state.players:
            return winner
        play.trace.add("note", text=f"{winner.upper()} has won, and the game goes on")
    phases = {"Resources": resources_phase, "Support": support_phase, "Redeploy": redeploy_phase}
    if not is_final:
        phases |= {"Commitment": commitment_phase, "Reset": _reset_phase}
    for name, phase in phases.items():
        play.trace.add("phase", name=name)
        phase(play)
    return None


def _reset_phase(play: Play) -> None:
    """6.6"""
    state = play.state
    if state.trail == 0:
        state.add("trail", 1)
    elif state.trail == track_limit("trail") and "degrade_trail" not in state.rules.banned:
        state.add("trail", -1)
    state.add_resources(NVA, -state.rules.reset_costs_nva)
    for space in each(EVERYWHERE):
        if state.terror[space]:
            state.add_terror(space, -state.terror[space])
    state.flip_all(ACTIVE)
    state.set_lasting(tuple(effect for effect in state.lasting if effect not in MOMENTUM))
    state.sequence = Sequence(frozenset(FACTIONS))
    for faction in FACTIONS:
        play.seat(faction).begin_phase("reset")
    if state.bot_deck:
        state.bot_deck = play.chance.shuffled(state.bot_deck)
        play.trace.add("note", text="The bot deck is shuffled")
