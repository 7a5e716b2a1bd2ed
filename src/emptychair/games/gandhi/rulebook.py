"""Gandhi as the rules kit sees it, on the map and with the cards that one owner has."""

from collections.abc import Mapping
from typing import cast

from emptychair.bot.pack.schema import Pack
from emptychair.core.chance import Chance
from emptychair.core.questions import Answers
from emptychair.core.reading import Json
from emptychair.core.records import Acted, Note
from emptychair.core.report import Change
from emptychair.core.sequence import ACTIONS, EVENT, PASS
from emptychair.games.gandhi.actions.base import Play
from emptychair.games.gandhi.actions.passing import recruit
from emptychair.games.gandhi.actions.tracks import settle_crisis
from emptychair.games.gandhi.board.cards import Top
from emptychair.games.gandhi.board.spaces import Atlas, Printed
from emptychair.games.gandhi.board.state import CRISIS, Position, State, board_of
from emptychair.games.gandhi.box.owner import Owner
from emptychair.games.gandhi.box.pack import undealt
from emptychair.games.gandhi.coup.round import CAMPAIGN
from emptychair.games.gandhi.events.stored import StoredEvent
from emptychair.games.gandhi.player.seat import PlayerSeat
from emptychair.games.gandhi.tactics.by_hand import PlayedByHand, finish_by_hand, where_it_stopped
from emptychair.games.gandhi.tactics.seat import BotSeat
from emptychair.games.guided.owner import DoneByHandError
from emptychair.rules import seat, state
from emptychair.rules.rulebook import Rulebook
from emptychair.rules.sequence.action import act, next_faction
from emptychair.rules.sequence.match import Match

_CRISIS_BEGINS = Change(
    "A Crisis begins",
    "Give the Raj its cubes by rule 6.8. If you have not entered them, correct the board.",
    "set_up",
)


class GandhiRulebook(Rulebook):
    round, state_kind, position_kind, play_kind = CAMPAIGN, State, Position, Play
    player_seat, bot_seat = PlayerSeat, BotSeat

    def __init__(
        self, printed: Mapping[str, Printed], tops: Mapping[int, Top], set_ups: Mapping[str, Json]
    ) -> None:
        self.printed, self.tops = printed, tops
        self.board = board_of(Atlas(printed), tops, set_ups)

    def start_play(self, state: state.State, pack: Pack, chance: Chance, answers: Answers) -> Play:
        play = cast(Play, super().start_play(state, pack, chance, answers))
        play.owner, play.tops = (
            Owner(undealt(pack), play.state.map, answers, play.trace),
            self.tops,
        )
        return play

    def play_event(self, seat: BotSeat, card: int, side: str) -> None:
        StoredEvent(seat, side).play()

    def take_next_action(self, play: Play) -> None:
        faction = next_faction(play.state)
        assert faction
        acting = play.seat(faction)
        try:
            action = self._act(play, acting)
        except PlayedByHand as done:
            action = done.action
            play.state.sequence = play.state.sequence.after(faction, action)
            play.trace.add(Acted(faction, action))
            if action != PASS:
                what = "Played" if action == EVENT else f"{ACTIONS[action]}, played"
                play.trace.add(Note(f"{what} on the table", is_news=True))
        if action == PASS:
            recruit(acting)

    def follow_correction(self, before: Match, after: Match, fields: Json) -> list[Change]:
        old, new = cast(State, before.state), cast(State, after.state)
        if old.is_at_breaking_point or not new.is_at_breaking_point or new.is_crisis:
            return []
        new.tracks[CRISIS] = 1
        return [_CRISIS_BEGINS]

    def _act(self, play: Play, acting: seat.Seat) -> str:
        is_bot = play.owner.in_turn = isinstance(acting, BotSeat)
        try:
            if is_bot:
                settle_crisis(play)
            return act(acting, self.play_event)
        except DoneByHandError as stop:
            assert isinstance(acting, BotSeat)
            finish_by_hand(acting, where_it_stopped(acting, str(stop)))
            raise
