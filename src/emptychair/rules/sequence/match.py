"""A whole game, one step at a time: an action, a new card or a phase of a Round."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Final

from emptychair.bot.pack.schema import Pack
from emptychair.core import released_names
from emptychair.core.chance import Chance, Generator
from emptychair.core.records import Cards
from emptychair.core.sequence import Sequence
from emptychair.rules.bot.deck import bots_cards, cards_for_seats
from emptychair.rules.rulebook import Rulebook
from emptychair.rules.seat import Play
from emptychair.rules.sequence.action import next_faction
from emptychair.rules.sequence.deck import EventDeck
from emptychair.rules.sequence.round import VICTORY
from emptychair.rules.state import State
from emptychair.rules.victory import is_last_round

OPENING: Final = "opening"
ACTION: Final = "action"
NEW_CARD: Final = "card"
ROUND: Final = released_names.ROUND
OVER: Final = "over"

STAND_INS: Final = {"card": 1, "next_card": 2}
"""A position needs two cards, even before any is turned up."""

Dealer = Callable[[str], int | None]
"""Supplies the next Event card, given a prompt for an owner who has to look.

It may leave unnamed a card that is only turned up behind the current one.
"""


@dataclass
class Match:
    rulebook: Rulebook
    state: State
    deck: EventDeck
    is_open: bool = True
    """False until the first two cards are known. Until then the position shows stand-ins."""
    phase: str | None = None
    """The next phase, in the middle of a Round.

    A win in the Victory Phase keeps it, since a correction may take the win away.
    """

    def copy(self) -> "Match":
        """An independent copy that records nothing, and that would deal the same cards."""
        return Match(self.rulebook, self.state.copy(), self.deck.copy(), self.is_open, self.phase)

    @property
    def face_up(self) -> list[int]:
        return [card for card in (self.state.card, self.state.next_card) if card and self.is_open]

    @property
    def has_begun_round(self) -> bool:
        """Whether the Round of the current card is under way or done."""
        return self.is_open and bool(self.phase or self.state.is_card_piled)

    @property
    def is_at_event(self) -> bool:
        """Whether the game goes on, and an Event card is in play or just done."""
        return (
            self.is_open and not self.state.game_over and self.state.card not in self.state.board.round_cards
        )

    def next_step(self) -> str:
        state = self.state
        if not self.is_open:
            return OPENING
        if state.game_over:
            return OVER
        if state.card in state.board.round_cards:
            return ROUND if self.phase or not state.is_card_piled else NEW_CARD
        return ACTION if next_faction(state) else NEW_CARD

    def advance(self, play: Play, dealer: Dealer | None = None) -> str:
        """Take the next step, and return which it was. Without a dealer, cards come from the virtual deck."""
        step, play.deck = self.next_step(), self.deck
        if step == ACTION:
            self.rulebook.take_next_action(play)
        elif step == ROUND:
            phase = self.phase or VICTORY
            self.phase = self.rulebook.round.play_phase(play, phase)
            if self.state.game_over and phase == VICTORY and not self.state.previous_was_round:
                self.phase = self.rulebook.round.after(VICTORY)
        elif step != OVER:
            dealer = dealer or (lambda _: self.deck.deal(self.state))
            if step == OPENING:
                self._open(dealer)
                for faction in self.state.board.factions:
                    play.seat(faction).begin_phase("set-up")
            else:
                self._new_card(dealer)
            state = self.state
            if state.board.round_comes_at_once and state.next_card in state.board.round_cards:
                state.card, state.next_card = state.next_card, state.card
            if play.trace.on:
                play.trace.add(Cards(state.card, state.next_card))
        return step

    def _open(self, dealer: Dealer) -> None:
        state = self.state
        # The stand-ins must hide no card from the dealer.
        state.card, state.next_card = 0, None
        self._reveal(dealer("Turn up the first card. Which is it?"))
        state.card = state.next_card or 0
        self._reveal(dealer("Turn up the card after it. Which is it?"))
        self.is_open = True

    def _new_card(self, dealer: Dealer) -> None:
        """A card that nobody could take is discarded in the same way."""
        state = self.state
        was_round = state.card in state.board.round_cards
        if state.next_card is None:
            self._reveal(dealer("Which card is played next?"))
        is_last = state.next_card in state.board.round_cards and is_last_round(state)
        following = None if is_last else dealer("Turn up the next card. Which is it?")
        state.card, state.next_card, state.previous_was_round = state.next_card or state.card, None, was_round
        self._reveal(following)
        if not was_round:
            state.sequence = state.sequence.for_next_card(state.board.factions)

    def _reveal(self, card: int | None) -> None:
        if card:
            self.deck.turn_up(card)
        self.state.next_card = card


def set_up(
    rulebook: Rulebook,
    scenario: str,
    players: frozenset[str],
    pack: Pack,
    chance: Chance,
    understudies: frozenset[str] = frozenset(),
) -> Match:
    """A scenario's opening position, before its first cards are turned up."""
    state = _opening(rulebook, scenario, players).copy()
    deck = EventDeck(Generator(chance.generator.below(2**64)))
    state.understudies = understudies
    state.bot_deck = chance.shuffled(bots_cards(cards_for_seats(state, pack), players))
    return Match(rulebook, state, deck, is_open=False)


@lru_cache(maxsize=16)
def _opening(rulebook: Rulebook, scenario: str, players: frozenset[str]) -> State:
    board = rulebook.board
    position = {"game": board.game, "scenario": scenario, **STAND_INS, "sequence": {}}
    state = rulebook.read_position(position | board.scenarios[scenario].set_up | {"players": sorted(players)})
    state.sequence = Sequence(frozenset(board.factions))
    return state
