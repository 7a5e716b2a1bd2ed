"""Gandhi as the shared engine sees it, on the map and with the cards that one owner has."""

from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from typing import cast

from emptychair.ahead.planner import PlanningRulebook
from emptychair.bot.pack.schema import Pack, per_pack
from emptychair.core.questions import Answers
from emptychair.core.reading import Json
from emptychair.core.report import Change
from emptychair.core.trace import Trace
from emptychair.games.gandhi.actions.base import Play
from emptychair.games.gandhi.board.cards import cards_of, practice_cards, with_practice_events
from emptychair.games.gandhi.board.pieces import FACTIONS
from emptychair.games.gandhi.board.scenarios import PRACTICE, practice_scenario, scenarios_of
from emptychair.games.gandhi.board.spaces import Atlas, Printed
from emptychair.games.gandhi.board.state import CRISIS, Position, State, board_of
from emptychair.games.gandhi.box.owner import Owner
from emptychair.games.gandhi.box.pack import printed, tops
from emptychair.games.gandhi.campaign.round import CAMPAIGN
from emptychair.games.gandhi.player.seat import PlayerSeat
from emptychair.games.gandhi.tactics.seat import BotSeat
from emptychair.games.gandhi.understudy import understudy
from emptychair.rules import state as shared
from emptychair.rules.cards import Card, Scenario
from emptychair.rules.rulebook import Rulebook
from emptychair.rules.sequence.action import next_faction
from emptychair.rules.sequence.match import Match

_STAND_INS = (
    "This is only a rough guide. In the games played ahead, the Understudy stands in for a bot, and a"
    " practice Event for a card, that you have not entered in full."
)
_CRISIS_BEGINS = Change(
    "A Crisis begins",
    "Give the Raj its cubes by rule 6.8. If you have not entered them, correct the board.",
    "set_up",
)


class GandhiRulebook(PlanningRulebook):
    round, state_kind, position_kind, play_kind = CAMPAIGN, State, Position, Play
    player_seat, bot_seat = PlayerSeat, BotSeat

    def __init__(
        self,
        printed: Mapping[str, Printed],
        cards: Mapping[int, Card],
        scenarios: Mapping[str, Scenario],
        *,
        is_unattended: bool = False,
    ) -> None:
        self.printed, self._atlas, self._is_unattended = printed, Atlas(printed), is_unattended
        self.board = board_of(self._atlas, cards, scenarios, understudy)
        self.is_practice = PRACTICE in scenarios

    def owner_for(self, pack: Pack, answers: Answers, trace: Trace) -> Owner:
        owner = Owner(pack, self._atlas, answers, trace, is_practice=self.is_practice)
        owner.is_away = self._is_unattended
        return owner

    def for_scenario(self, pack: Pack, scenario: object) -> Rulebook:
        return practice_rulebook() if scenario == PRACTICE else rulebook_of(pack)

    def without_owner(self, state: shared.State, pack: Pack) -> tuple[Rulebook, shared.State, Pack]:
        """The Understudy takes every seat, and a practice Event stands in for any that the pack lacks."""
        rulebook = self if self.is_practice or self._is_unattended else _unattended(pack)(self)
        copy = state.copy()
        copy.board = rulebook.board
        if not pack.is_whole:
            copy.understudies, copy.bot_deck = frozenset(FACTIONS), []
        return rulebook, copy, pack

    def stand_ins(self, state: shared.State, pack: Pack) -> str:
        return "" if self.is_practice else _STAND_INS

    def take_next_action(self, play: Play) -> None:
        play.owner.assumes = next_faction(play.state) in play.state.asked
        super().take_next_action(play)

    def follow_correction(self, before: Match, after: Match, fields: Json) -> list[Change]:
        old, new = cast(State, before.state), cast(State, after.state)
        if old.is_at_breaking_point or not new.is_at_breaking_point or new.is_crisis:
            return []
        new.tracks[CRISIS] = 1
        return [_CRISIS_BEGINS]


@per_pack
def rulebook_of(pack: Pack) -> GandhiRulebook:
    """With all that a pack knows of the published game."""
    set_ups = {scenario: given["position"] for scenario, given in pack.set_ups.items()}
    return GandhiRulebook(printed(pack), cards_of(tops(pack)), scenarios_of(set_ups))


@cache
def practice_rulebook() -> GandhiRulebook:
    """It owes nothing to the owner's box."""
    pack = understudy()
    scenario = practice_scenario(pack.set_ups[PRACTICE]["position"])
    return GandhiRulebook(printed(pack), practice_cards(pack), {PRACTICE: scenario})


@cache
def blank_rulebook() -> GandhiRulebook:
    """For what holds whatever the map and the cards."""
    return GandhiRulebook({"india": Printed(name="India")}, cards_of({}), scenarios_of({}))


@per_pack
def _unattended(pack: Pack) -> Callable[[GandhiRulebook], GandhiRulebook]:
    @lru_cache(maxsize=4)
    def unattended(rules: GandhiRulebook) -> GandhiRulebook:
        shown = {number: card.top for number, card in rules.board.cards.items() if card.top}
        cards = with_practice_events(cards_of(tops(pack) | shown), pack, practice_rulebook().board.cards)
        return GandhiRulebook(rules.printed, cards, rules.board.scenarios, is_unattended=True)

    return unattended
