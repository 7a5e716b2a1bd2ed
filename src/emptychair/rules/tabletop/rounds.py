"""What a correction does to a Round and to the result. No phase is played twice, or left out."""

from collections.abc import Collection

from emptychair.core.errors import UserError
from emptychair.core.released_names import PREVIOUS_WAS_ROUND
from emptychair.core.sequence import Sequence
from emptychair.rules.sequence.match import ROUND, Match
from emptychair.rules.sequence.round import VICTORY
from emptychair.rules.state import State
from emptychair.rules.victory import ranking


def follow_round(before: Match, match: Match, given: Collection[str], *, is_played: bool) -> None:
    """Keep the Round where it stood. `given` are the corrected fields, and `is_played` records a phase."""
    old, state = before.state, match.state
    board, word = state.board, state.board.round_name
    is_counted = state.rounds_played > old.rounds_played
    if not before.has_begun_round:
        if state.is_card_piled and not (is_counted or is_played or state.game_over):
            cause = f"is in the {board.round_box} already"
            if state.card not in old.round_pile:
                cause = f"goes into the {board.round_box} with its Victory Phase, so play that first"
            raise UserError(f"{board.cards[state.card]} {cause}.")
        if state.card == old.next_card and before.is_open and PREVIOUS_WAS_ROUND not in given:
            state.previous_was_round &= state.next_card == old.card or old.card in board.round_cards
        return
    is_done = not (before.phase or old.game_over)
    is_turned = is_done and state.card == old.next_card and state.next_card != old.card
    if state.card in board.round_cards and not is_turned:
        _swap_round_card(old, state)
        match.phase = None if "game_over" in given else before.phase
        if old.game_over and "game_over" not in given:
            _reopen(before, match)
    elif is_done or (is_counted and not old.game_over) or "game_over" in given:
        state.previous_was_round |= PREVIOUS_WAS_ROUND not in given
    else:
        raise UserError(
            f"This {word} Round has begun, so the current card can only be another {word} card. "
            "To make it an Event, first undo the Round."
        )


def record_phase(before: Match, match: Match) -> str:
    """Moves the Round on. Pieces, markers and tracks are for the correction to give."""
    state, phase = match.state, before.phase or VICTORY
    board, following = state.board, match.rulebook.round.after(phase)
    if before.next_step() != ROUND or state.card not in board.round_cards:
        raise UserError(f"No phase of a {board.round_name} Round is due.")
    if not state.is_card_piled:
        state.pile_round_card(state.round_pile)
    is_skipped = phase == VICTORY and state.previous_was_round
    match.phase = None if state.game_over or is_skipped else following
    if not match.phase:
        state.rounds_played = before.state.rounds_played + 1
        state.game_over |= state.rounds_played >= state.setting.piles
    if not following:
        state.sequence = Sequence(frozenset(board.factions))
    return f"{board.title_of(phase)}, played on the table"


def judge(match: Match) -> None:
    """Work the result out again, if the game stands where a Round can end it."""
    state, the_round = match.state, match.rulebook.round
    played = next((phase for phase in the_round.names if the_round.after(phase) == match.phase), VICTORY)
    if state.game_over:
        state.winner = ranking(state)[0]
    elif match.phase and (winner := the_round.winner_after(state, played)):
        state.rounds_played, state.game_over, state.winner = state.rounds_played + 1, True, winner
        match.phase = match.phase if played == VICTORY else None


def _swap_round_card(old: State, state: State) -> None:
    """The current card lies with those of past Rounds too, so a correction of either is one of both."""
    board, word, box = state.board, state.board.round_name, state.board.round_box
    if state.card == old.card:
        if old.card in state.round_pile or not old.is_card_piled:
            return
        newcomers = [card for card in state.round_pile if card not in old.round_pile]
        if len(newcomers) != 1:
            raise UserError(
                f"{board.cards[old.card]} is the {word} that was just played, so it stays in the {box}. "
                f"If it was another {word} card, correct the current card."
            )
        state.card = newcomers[0]
    if state.card in old.round_pile and state.round_pile == old.round_pile:
        raise UserError(f"{board.cards[state.card]} is in the {box} already.")
    is_new_top = state.card not in old.round_pile and state.round_pile == (state.card, *old.round_pile[1:])
    if is_new_top or not state.is_card_piled:
        others = old.round_pile if is_new_top else state.round_pile
        state.pile_round_card(tuple(card for card in others if card != old.card))


def _reopen(before: Match, match: Match) -> None:
    """Go back to just before the winner was named."""
    old, state = before.state, match.state
    if old.previous_was_round:
        state.game_over = state.rounds_played >= state.setting.piles
        return
    was_early = before.phase or old.rounds_played < old.setting.piles
    match.phase = match.rulebook.round.after(VICTORY if was_early else match.rulebook.round.last_stops_after)
    state.game_over, state.rounds_played = False, max(0, state.rounds_played - 1)
