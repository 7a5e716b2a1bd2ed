"""Gandhi as the rules kit sees it, on the map and with the cards that one owner has."""

from collections.abc import Mapping
from typing import cast

from emptychair.bot.pack.schema import Pack
from emptychair.core.questions import Answers
from emptychair.core.reading import Json
from emptychair.core.report import Change
from emptychair.core.sequence import PASS
from emptychair.core.trace import Trace
from emptychair.games.gandhi.actions.base import Play
from emptychair.games.gandhi.actions.passing import recruit
from emptychair.games.gandhi.board.spaces import Atlas, Printed
from emptychair.games.gandhi.board.state import CRISIS, Position, State, board_of
from emptychair.games.gandhi.box.owner import Owner
from emptychair.games.gandhi.box.pack import printed, tops
from emptychair.games.gandhi.campaign.round import CAMPAIGN
from emptychair.games.gandhi.tactics.seat import BotSeat
from emptychair.rules.cards import Top
from emptychair.rules.player.at_the_table import SeatAtTheTable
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
    player_seat, bot_seat = SeatAtTheTable, BotSeat

    def __init__(
        self, printed: Mapping[str, Printed], tops: Mapping[int, Top], set_ups: Mapping[str, Json]
    ) -> None:
        self.printed, self._atlas = printed, Atlas(printed)
        self.board = board_of(self._atlas, tops, set_ups)

    def owner_for(self, pack: Pack, answers: Answers, trace: Trace) -> Owner:
        return Owner(pack, self._atlas, answers, trace)

    def take_next_action(self, play: Play) -> None:
        if (faction := next_faction(play.state)) and act(play.seat(faction), self.play_event) == PASS:
            recruit(play.seat(faction))

    def follow_correction(self, before: Match, after: Match, fields: Json) -> list[Change]:
        old, new = cast(State, before.state), cast(State, after.state)
        if old.is_at_breaking_point or not new.is_at_breaking_point or new.is_crisis:
            return []
        new.tracks[CRISIS] = 1
        return [_CRISIS_BEGINS]


def rulebook_of(pack: Pack) -> GandhiRulebook:
    """With all that a pack knows, to play whole games on."""
    set_ups = {scenario: given["position"] for scenario, given in pack.set_ups.items()}
    return GandhiRulebook(printed(pack), tops(pack), set_ups)
