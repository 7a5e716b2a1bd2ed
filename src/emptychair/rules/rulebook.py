"""What a game with rules gives the engine. Its match, tabletop and simulator all work from this."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any

from emptychair.bot.pack.schema import Pack
from emptychair.bot.play.plans import Planner
from emptychair.bot.play.short_reasons import short_reasons
from emptychair.core.chance import Chance
from emptychair.core.errors import UserError, quoted, unknown
from emptychair.core.ledger import Line, Passage
from emptychair.core.questions import Answers
from emptychair.core.reading import Json
from emptychair.core.report import Because, Change, Report
from emptychair.core.story import Story
from emptychair.core.trace import Record, Trace
from emptychair.rules.board import Board
from emptychair.rules.bot.deck import cards_for_seats, pack_for_seat
from emptychair.rules.owner import Owner
from emptychair.rules.position import ImpossibleError, Position
from emptychair.rules.report import Reporter
from emptychair.rules.seat import Play, Seat
from emptychair.rules.sequence.action import act, next_faction
from emptychair.rules.sequence.round import Round
from emptychair.rules.state import State


class Rulebook(ABC):
    board: Board
    round: Round
    state_kind: type[State]
    position_kind: type[Position] = Position
    play_kind: type[Play] = Play
    reporter = Reporter()

    @abstractmethod
    def player_seat(self, play: Any, faction: str, answers: Answers) -> Seat: ...

    @abstractmethod
    def bot_seat(self, play: Any, faction: str, pack: Pack) -> Seat: ...

    def play_event(self, seat: Any, card: int, side: str) -> None:
        """A game that has its Events in code overrides this. Otherwise a seat plays what a pack says."""
        seat.play_event(side)

    def for_scenario(self, pack: Pack, scenario: object) -> "Rulebook":
        """The rules to play a bare position or a whole game by. A game's board may come from its pack."""
        return self

    def without_owner(self, state: State, pack: Pack) -> tuple["Rulebook", State, Pack]:
        """The same game, in a form that can be played on with nobody to ask. It may be the same objects."""
        return self, state, pack

    def stand_ins(self, state: State, pack: Pack) -> str:
        """A sentence that says how the game of `without_owner` differs, if it does."""
        return ""

    def owner_for(self, pack: Pack, answers: Answers, trace: Trace) -> Owner:
        return Owner(pack, answers, trace)

    def take_next_action(self, play: Any) -> None:
        if faction := next_faction(play.state):
            act(play.seat(faction), self.play_event)

    def planner(self, level: str | None = None) -> Planner | None:
        """It decides for each bot that is above the printed level, or for every bot at the given `level`."""
        return None

    def may_interrupt(self, state: Any) -> bool:
        """Whether a person may step in before the next faction acts."""
        return False

    def interruptions(self, state: Any) -> list[str]:
        """What a bot may do in place of the next faction's turn, in words."""
        return []

    def follow_correction(self, before: Any, after: Any, fields: Json) -> Iterable[Change]:
        """Bring the game's own part of a corrected match into line. Returns what else to tell the table."""
        return ()

    def read_position(self, data: object) -> State:
        return self.position_kind.state_of(data, self.state_kind, self.board)

    def write_position(self, state: State) -> Json:
        return self.position_kind.write(state)

    def report(self, before: State, after: State, trace: Sequence[Record]) -> Report:
        return self.reporter.report(before, after, trace)

    def story(self, before: State, after: State, trace: Sequence[Record]) -> Story:
        return self.reporter.story(before, after, trace)

    def why(self, trace: Sequence[Record]) -> list[Because]:
        return short_reasons(trace, self.reporter.wording(self.board, trace).names, self.board.map.ids)

    def lines(self, passage: Passage[State]) -> list[Line]:
        return self.reporter.lines(passage)

    def start_play(self, state: State, pack: Pack, chance: Chance, answers: Answers) -> Play:
        """Seat a person for each faction that is asked, and a bot for the rest."""

        def seating(play: Play, faction: str) -> Seat:
            if faction in state.asked:
                return self.player_seat(play, faction, answers)
            return self.bot_seat(play, faction, pack_for_seat(state, pack, faction))

        check_bot_cards(state, pack)
        play = self.play_kind(state, chance, seating, self.owner_for(pack, answers, chance.trace))
        play.planner = self.planner() if state.levels else None
        return play

    def step(
        self, state: State, pack: Pack, chance: Chance, answers: Answers, level: str | None = None
    ) -> None:
        """Play the next action, or a whole Round, on a bare position.

        `level` is for this action alone.
        """
        if state.game_over:
            raise UserError("position.game_over: the game has ended")
        play, board = self.start_play(state, pack, chance, answers), self.board
        if state.is_card_piled:
            card = f"{board.round_name} card {state.card}"
            raise UserError(f"position.card: {card} is in the {board.round_box} already")
        if state.card in board.round_cards:
            self.round.play(play)
            return
        faction = next_faction(state)
        if faction is None:
            raise UserError("position.sequence: no faction can act on this card; turn the next one")
        if level:
            play.planner = self.planner(level)
        act(play.seat(faction), self.play_event)


def check_levels(state: State, pack: Pack) -> None:
    """Raises UserError if a bot is to look ahead, and its pack gives it no model to do so with."""
    for faction in state.levels:
        pack_for_seat(state, pack, faction).fitted_model()


def cards_in_hand(state: State, pack: Pack) -> list[str]:
    """The bot deck in the pack's order, with the cards of any faction that has none in it."""
    cards = cards_for_seats(state, pack)
    held = {cards[name].faction for name in state.bot_deck if name in cards}
    return [name for name, card in cards.items() if name in state.bot_deck or card.faction not in held]


def check_bot_cards(state: State, pack: Pack) -> None:
    cards = cards_for_seats(state, pack)
    for index, name in enumerate(state.bot_deck):
        if name not in cards:
            plain = f"The bot deck holds card {quoted(name)}, which the pack does not have."
            raise ImpossibleError(f"position.bot_deck[{index}]", unknown("bot card", name, pack.cards), plain)
