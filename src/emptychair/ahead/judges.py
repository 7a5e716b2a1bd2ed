"""Try a faction's plans on copies of the game, and say what chance to win each leaves."""

from math import exp
from typing import NamedTuple

from emptychair.ahead.chances import chance_of
from emptychair.ahead.observation import Observation, bot_in
from emptychair.bot.play.answers import PlanInHand
from emptychair.bot.play.plans import Plan
from emptychair.rules.seat import Play
from emptychair.rules.sequence.action import next_faction
from emptychair.rules.sequence.deck import EventDeck
from emptychair.rules.state import State

_A_WIN, _A_POINT = 4, 0.1
"""In the log of the odds. A finished game is not quite certain, so that a wider win counts for more."""


class Attempt(NamedTuple):
    chance: float
    state: State
    planned: PlanInHand
    has_dice: bool


def worth_of(play: Play, faction: str, deck: EventDeck) -> float:
    """The faction's chance to win. Rounding keeps the last digit of one machine's sums from deciding."""
    state = play.state
    if not state.game_over:
        return round(chance_of(bot_in(play, faction), deck), 9)
    held, margins = state.held_with(faction), state.margins()
    lead = min(margins[id] for id in held) - max(margins[id] for id in margins if id not in held)
    odds = exp((_A_WIN if state.winner in held else -_A_WIN) + _A_POINT * lead)
    return round(odds / (1 + odds), 9)


class Judge:
    """For a turn on an Event card. It keeps what it has tried, and counts it."""

    def __init__(self, observation: Observation, faction: str) -> None:
        self.observation, self.faction = observation, faction
        self.tries = 0
        self._kept: dict[tuple[object, ...], Attempt | None] = {}
        self._chances: dict[tuple[object, ...], float] = {}

    def attempt(self, plan: Plan, sample: int) -> Attempt | None:
        """None if the plan comes to less than it says."""
        key = plan.action, plan.side, id(plan.route), plan.answers
        if (first := self._kept.get((*key, 0))) and not first.has_dice:
            return first
        if (*key, sample) not in self._kept:
            self.tries += 1
            self._kept[(*key, sample)] = self._carry_out(plan, sample)
        return self._kept[(*key, sample)]

    def at_end_of_card(self, plan: Plan, sample: int) -> float:
        observation = self.observation
        if not (attempt := self.attempt(plan, sample)):
            state = observation.after(self.faction, plan, sample).state
        elif next_faction(state := attempt.state) is None:
            return attempt.chance
        return chance_at_end_of_card(observation, self.faction, state, sample)

    def _carry_out(self, plan: Plan, sample: int) -> Attempt | None:
        play = self.observation.sample(sample)
        dice = play.chance.generator.state
        self.observation.carry_out(play, self.faction, plan)
        seat, state = bot_in(play, self.faction), play.state
        turn = seat.facts.turn
        if plan.route and not (turn.has_operated and turn.has_used_special == turn.allows_special):
            return None
        if (outcome := outcome_of(state)) not in self._chances:
            self._chances[outcome] = worth_of(play, self.faction, self.observation.deck)
        planned = seat.last_planned or PlanInHand()
        return Attempt(self._chances[outcome], state, planned, play.chance.generator.state != dice)


class RoundJudge(Judge):
    """For a phase of a Round. The model judges no position in one, so each try plays the Round out."""

    def has_a_say(self) -> bool:
        _, play = self.observation.after_phase(self.faction, Plan(""), 0)
        planned = bot_in(play, self.faction).last_planned
        return bool(planned and (planned.legal or planned.not_chosen))

    def _carry_out(self, plan: Plan, sample: int) -> Attempt:
        match, play = self.observation.after_phase(self.faction, plan, sample)
        planned, state = bot_in(play, self.faction).last_planned or PlanInHand(), play.state.copy()
        if (outcome := (sample, *outcome_of(state))) not in self._chances:
            self.observation.finish_round(match, play, sample)
            self._chances[outcome] = worth_of(play, self.faction, match.deck)
        return Attempt(self._chances[outcome], state, planned, has_dice=True)


def outcome_of(state: State) -> tuple[object, ...]:
    """Alike for two positions that one turn could lead to, if nothing on the table tells them apart."""
    markers = map(tuple, state.markers.values())
    return *state.pieces, *state.support, *state.tracks.values(), *markers, state.sequence, state.lasting


def chance_at_end_of_card(observation: Observation, faction: str, state: State, sample: int) -> float:
    play = observation.sample(sample, state=state)
    observation.finish_card(play, sample)
    return worth_of(play, faction, observation.deck)
