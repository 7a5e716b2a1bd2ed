"""The Event deck: piles of Events, each with the card of one Round somewhere in it.

No order is kept. A virtual card is drawn when it is needed, with the odds that the piles give, so a
game can switch between a real and a virtual deck at any point.
"""

from dataclasses import dataclass, field, replace
from itertools import filterfalse, takewhile

from emptychair.core.chance import Generator
from emptychair.core.released_names import ROUND_PILE
from emptychair.rules.state import State


@dataclass
class EventDeck:
    generator: Generator
    """Apart from the dice's, so that one seed deals the same cards however the game goes."""
    by_period: bool = False
    seen: list[int] = field(default_factory=list)
    drawn: int | None = 0
    """How many cards have been turned up. None if the game came without its history."""

    def copy(self) -> "EventDeck":
        return replace(self, generator=Generator(self.generator.state), seen=self.seen[:])

    def rounds_seen(self, state: State) -> int:
        round_cards, at_start = state.board.round_cards, len(state.setting.set_up.get(ROUND_PILE, ()))
        if state.card not in round_cards and state.next_card not in round_cards:
            return state.rounds_played
        showing = {state.card, state.next_card}.intersection(round_cards).difference(state.round_pile)
        is_mid_round = state.card in round_cards and len(state.round_pile) > at_start + state.rounds_played
        return state.rounds_played + len(showing) + is_mid_round

    def round_chance(self, state: State) -> float | None:
        """The chance that the next card turned up brings on a Round, if it is known."""
        if self.drawn is None:
            return None
        slots = self._slots(state)
        return 1 / slots if slots else 0.0

    def cards_to_round(self, state: State) -> float:
        """How many more Events are expected after the current card, before the next Round."""
        if state.next_card in state.board.round_cards:
            return 0
        size = state.setting.events_per_pile + 1
        if slots := self._slots(state):
            return 1 + (slots - 1) / 2
        return 1 + -self._position(state)[1] % size + (size - 1) / 2

    def unseen(self, state: State) -> list[int]:
        """Every Event and Round card that is not accounted for."""
        gone = self._gone(state)
        return [card for card in (*state.board.events, *state.board.round_cards) if card not in gone]

    def deal(self, state: State) -> int:
        """The next card of a virtual deck. Pass it to `turn_up`."""
        slots, gone, board = self._slots(state), self._gone(state), state.board
        is_round = slots > 0 and self.generator.below(slots) == 0
        round_cards = [card for card in board.round_cards if card not in gone] if is_round else []
        # Corrections can use up either kind, and a Round card cannot come twice.
        cards = round_cards or [*filterfalse(gone.__contains__, board.events)] or list(board.events)
        if self.by_period and cards is not round_cards and (periods := state.setting.periods):
            period = periods[min(self._position(state)[0], len(periods) - 1)]
            cards = [card for card in cards if board.cards[card].period == period] or cards
        return cards[self.generator.below(len(cards))]

    def turn_up(self, card: int) -> None:
        self.seen.append(card)
        if self.drawn is not None:
            self.drawn += 1

    def _gone(self, state: State) -> set[int | None]:
        return {*self.seen, *state.cards_in_play(), state.card, state.next_card}

    def _position(self, state: State) -> tuple[int, int]:
        """The pile on top of the deck, and how many of its cards are gone."""
        size = state.setting.events_per_pile + 1
        if self.drawn is not None:
            return divmod(self.drawn, size)
        # With no history, count a fresh pile from the last Round card that was seen.
        since = len([*takewhile(lambda card: card not in state.board.round_cards, reversed(self.seen))])
        return self.rounds_seen(state), min(since, size - 1)

    def _slots(self, state: State) -> int:
        """How many places the top pile's Round card could be in, or 0 if it has come."""
        pile, gone = self._position(state)
        scenario, seen = state.setting, self.rounds_seen(state)
        if seen > pile or seen >= scenario.piles:
            return 0
        left = scenario.events_per_pile + 1 - gone
        return 1 if seen != pile else left if left <= scenario.round_among else 0
