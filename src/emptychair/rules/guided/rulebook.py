"""A guided game as the shared engine sees it."""

from emptychair.bot.pack.schema import Pack
from emptychair.core.questions import Answers
from emptychair.core.reading import Json
from emptychair.core.report import Change
from emptychair.rules.board import Board
from emptychair.rules.guided.board import Position, State
from emptychair.rules.guided.report import GuidedReporter
from emptychair.rules.guided.round import ROUND
from emptychair.rules.guided.seats import BotSeat, PlayerSeat
from emptychair.rules.rulebook import Rulebook
from emptychair.rules.seat import Play, Seat
from emptychair.rules.sequence.match import Match


class GuidedRulebook(Rulebook):
    round, state_kind, position_kind = ROUND, State, Position

    def __init__(self, board: Board, pack: Pack | None) -> None:
        self.board, self.reporter = board, GuidedReporter(pack)

    def player_seat(self, play: Play, faction: str, answers: Answers) -> Seat:
        return PlayerSeat(play, faction, answers)

    def bot_seat(self, play: Play, faction: str, pack: Pack) -> Seat:
        """The owner plays a faction that has since been taken out of the pack."""
        if faction in pack.factions:
            return BotSeat(play, faction, pack)
        return self.player_seat(play, faction, play.owner.answers)

    def may_interrupt(self, state: State) -> bool:
        """A turn that opens with a question begins by itself."""
        return True

    def follow_correction(self, before: Match, after: Match, fields: Json) -> list[Change]:
        state, changes = after.state, []
        assert isinstance(state, State)
        if before.is_open and not after.is_open:
            state.cards_played, state.asks_next = max(0, state.cards_played - 1), False
        if state.aside and "aside" in fields:
            name = state.board.factions[state.aside].name
            changes.append(Change("Outside a turn", f"Columns and moves for {name}", "setting"))
        if state.asks_next and "asks_next" in fields:
            changes.append(Change("Cards", "The next card is to be named", "setting"))
        return changes
