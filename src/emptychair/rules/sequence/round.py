"""The Round that some cards bring on, with its test for victory and its other phases."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Final

from emptychair.core.grammar import does
from emptychair.core.records import Note, Phase, RoundCard, Victory
from emptychair.core.sequence import Sequence
from emptychair.rules.seat import Play
from emptychair.rules.state import State
from emptychair.rules.victory import early_winner, is_last_round, ranking

VICTORY: Final = "Victory"
SHUFFLED: Final = "The bot deck is shuffled"


@dataclass(frozen=True)
class Round:
    phases: Mapping[str, Callable[[Any], None]]
    """Those after the Victory Phase. The last also makes everyone Eligible and shuffles the bot deck."""
    last_stops_after: str
    on_card: Callable[[Any], None] = lambda play: None
    """What the card itself does, even if no Round follows."""

    @property
    def names(self) -> tuple[str, ...]:
        return (VICTORY, *self.phases)

    def after(self, phase: str) -> str | None:
        return dict(zip(self.names, self.phases, strict=False)).get(phase)

    def play(self, play: Play) -> str | None:
        """Play the current card and its whole Round. Returns the winner if the game is over."""
        phase: str | None = VICTORY
        while phase:
            phase = self.play_phase(play, phase)
        return play.state.winner

    def play_phase(self, play: Play, phase: str) -> str | None:
        """Play one phase, and return the next if there is one. The card itself goes with the first."""
        state, following = play.state, self.after(phase)
        if phase == VICTORY:
            play.trace.add(RoundCard(state.card))
            self.on_card(play)
            state.pile_round_card(state.round_pile)
            if state.previous_was_round:
                skipped = f"No {state.board.round_name} Round follows straight after another"
                play.trace.add(Note(skipped, is_news=True))
                _finish(play, ranking(state)[0] if is_last_round(state) else None)
                return None
        play.trace.add(Phase(phase))
        if phase == VICTORY:
            self._victory_phase(play)
        else:
            with _plans_in_hand(play, phase):
                self.phases[phase](play)
        if not following:
            _reset(play, self)
        winner = self.winner_after(state, phase)
        if winner or not following:
            _finish(play, winner)
        return None if winner else following

    def shuffles_bot_deck(self, play: Any) -> bool:
        return True

    def winner_after(self, state: State, phase: str) -> str | None:
        """Who wins, if the game ends with this phase of the Round under way."""
        if phase == VICTORY:
            winner = early_winner(state)
            return None if state.play_on and winner not in state.players else winner
        is_end = is_last_round(state) and self.names.index(phase) >= self.names.index(self.last_stops_after)
        return ranking(state)[0] if is_end else None

    def _victory_phase(self, play: Play) -> None:
        """Says why the game goes on, if it does."""
        if not play.trace.on:
            return
        state, factions = play.state, play.state.board.factions
        winner = early_winner(state)
        if winner and not self.winner_after(state, VICTORY):
            play.trace.add(
                Note(f"{does(factions[winner].name, 'has', 'have')} won, and the game goes on", is_news=True)
            )
        if not winner:
            ahead = [factions[faction].name for faction in ranking(state) if state.margin(faction) > 0]
            but = "its partner is not" if state.players_win_early else "as a player cannot win early"
            waiting = f": {ahead[0]} is above its threshold, but {but}" if ahead else ""
            play.trace.add(Note(f"Nobody wins yet{waiting}", is_news=True))


@contextmanager
def _plans_in_hand(play: Play, phase: str) -> Iterator[None]:
    """Bots that look ahead plan their parts as the phase begins."""
    if not (planner := play.planner):
        yield
        return
    seats = [play.seat(faction) for faction in play.state.board.factions if faction not in play.state.asked]
    for seat in seats:
        seat.take_up_phase(planner.for_phase(seat, phase))
    yield
    for seat in seats:
        seat.take_up_phase(None)


def _reset(play: Play, round: Round) -> None:
    state = play.state
    state.sequence = Sequence(frozenset(state.board.factions))
    state.reminders = tuple(reminder for reminder in state.reminders if reminder.until != "round")
    for faction in state.board.factions:
        play.seat(faction).begin_phase("reset")
    if state.bot_deck and round.shuffles_bot_deck(play):
        shuffle_bot_deck(play)


def shuffle_bot_deck(play: Play) -> None:
    play.state.bot_deck = play.chance.shuffled(play.state.bot_deck)
    play.trace.add(Note(SHUFFLED))


def _finish(play: Play, winner: str | None) -> None:
    state = play.state
    state.rounds_played += 1
    if winner:
        state.game_over, state.winner = True, winner
        partner = next((faction for faction in state.held_with(winner) if faction != winner), None)
        play.trace.add(Victory(winner, {f: state.margin(f) for f in ranking(state)}, partner))
