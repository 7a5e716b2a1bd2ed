"""Fire in the Lake as the shared engine sees it."""

from emptychair.ahead.planner import PlanningRulebook
from emptychair.core.reading import Json
from emptychair.core.report import Change
from emptychair.games.fitl import pivotal
from emptychair.games.fitl.actions.base import Play
from emptychair.games.fitl.board.cards import CARDS, FAILED_ATTEMPTS, PIVOTAL_OF
from emptychair.games.fitl.board.position import FitlPosition
from emptychair.games.fitl.board.state import BOARD, State
from emptychair.games.fitl.coup.round import COUP
from emptychair.games.fitl.events import play_event
from emptychair.games.fitl.player.seat import PlayerSeat
from emptychair.games.fitl.report import FitlReporter
from emptychair.games.fitl.tactics.seat import BotSeat
from emptychair.rules.sequence.action import card_owner
from emptychair.rules.sequence.match import Match


class FitlRulebook(PlanningRulebook):
    board, round, reporter = BOARD, COUP, FitlReporter()
    state_kind, position_kind, play_kind = State, FitlPosition, Play
    player_seat, bot_seat = PlayerSeat, BotSeat
    play_event = staticmethod(play_event)
    take_next_action = staticmethod(pivotal.take_next_action)
    held_action, held_question = pivotal.PIVOT, pivotal.ASKED
    able_to_play_held_card = staticmethod(pivotal.able_to_pivot)
    held_card_warning = staticmethod(pivotal.warning)

    def may_interrupt(self, state: State) -> bool:
        return not state.asked.isdisjoint(pivotal.able_to_pivot(state))

    def interruptions(self, state: State) -> list[str]:
        bots = (
            []
            if state.sequence.passed
            else [id for id in pivotal.able_to_pivot(state) if id not in state.asked]
        )
        return [f"{id.upper()}'s {CARDS[PIVOTAL_OF[id]].title}" for id in bots]

    def follow_correction(self, before: Match, after: Match, fields: Json) -> list[Change]:
        old, state = before.state, after.state
        assert isinstance(state, State)
        if after.face_up != before.face_up:
            is_taken_back = state.card not in (old.card, old.next_card) and "pivotal" not in fields
            if is_taken_back and (owner := card_owner(old)):
                state.pivotal |= {owner}
            state.pivotal -= {CARDS[state.card].owner}
        # Which cubes desert is a choice, so a swap to or from a Failed Attempt leaves them to the player.
        is_swap = before.has_begun_round and after.has_begun_round and old.card not in state.leaders
        if not is_swap or (old.card in FAILED_ATTEMPTS) == (state.card in FAILED_ATTEMPTS):
            return []
        deed = "Take off" if state.card in FAILED_ATTEMPTS else "Put back"
        text = f"{deed} the ARVN cubes that desert in a Failed Attempt, 1 in 3, and correct those spaces too"
        return [Change("Game", text, "deck")]


RULEBOOK = FitlRulebook()
