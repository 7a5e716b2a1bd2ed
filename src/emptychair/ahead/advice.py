"""Finds a player's best move: the search's best plans are played from a player's seat, and trimmed."""

from collections.abc import Sequence
from functools import lru_cache
from math import log
from statistics import fmean
from typing import NamedTuple

from emptychair.ahead.chances import chance_of
from emptychair.ahead.following import Follower, perform
from emptychair.ahead.observation import Observation, bot_in
from emptychair.ahead.scripts import Order, Script, script_of
from emptychair.ahead.search import Weighing, weigh
from emptychair.bot.play.plans import EXPERT
from emptychair.bot.play.weighing import A_PASS
from emptychair.core.questions import BadAnswerError, Pending
from emptychair.core.records import Roll
from emptychair.core.sequence import PASS
from emptychair.core.trace import Record, Trace, of_kind
from emptychair.rules.state import State

SAMPLES = range(6, 12)
"""The search has used those before them, and flatters the plans that were lucky there."""
_FINALISTS = 3
_WITH_DICE = 3
"""The samples by which a move with dice in it is trimmed."""
_POINTLESS = 0.025
"""A space is left out unless it adds more to the log of the odds. At evens, that is 0.6 points."""


class Trial(NamedTuple):
    """A move played once."""

    state: State
    trace: list[Record]
    slips: int = 0
    """How many of its orders were not given, and how many of its answers were guesses."""

    @property
    def has_dice(self) -> bool:
        return bool(of_kind(Roll, self.trace))


class Advice(NamedTuple):
    title: str
    script: Script
    trials: list[Trial]
    """One for each of `SAMPLES`."""
    results: list[float]
    """The chance to win at the end of the card, after each trial."""

    @property
    def chance(self) -> float:
        return round(fmean(self.results), 9)


@lru_cache(maxsize=4)
def advise(observation: Observation, faction: str) -> tuple[Advice, ...]:
    """The few best moves, best first."""
    found: list[Advice] = []
    for weighing in weigh(observation, faction, EXPERT):
        is_new = all(one.title != weighing.title for one in found)
        if is_new and (advice := _from_a_players_seat(observation, faction, weighing)):
            found.append(advice)
        if len(found) == _FINALISTS:
            break
    found = found or [_judged(observation, faction, A_PASS, Script(PASS))]
    return tuple(sorted(found, key=lambda one: -one.chance))


def log_odds(chance: float) -> float:
    """On this scale a slip counts as much in a lost game as in a close one."""
    chance = max(1e-6, min(1 - 1e-6, chance))
    return log(chance / (1 - chance))


def chance_in(observation: Observation, faction: str, state: State) -> float:
    return chance_of(bot_in(observation.sample(0, state=state), faction), observation.deck)


def results_after(observation: Observation, faction: str, states: Sequence[State]) -> list[float]:
    """The chance at the end of the card from each, one for each of `SAMPLES`."""
    results = []
    for sample, state in zip(SAMPLES, states, strict=True):
        play = observation.sample(sample, state=state)
        observation.finish_card(play, sample)
        results.append(chance_of(bot_in(play, faction), observation.deck))
    return results


def tried(observation: Observation, faction: str, script: Script, sample: int) -> Trial:
    def run(follower: Follower) -> Trial:
        trace = Trace()
        state = observation.as_player(faction, follower, sample, trace)
        return Trial(state, trace.records, follower.guesses + len(follower.left))

    trial, kept = perform(faction, script, run)
    return trial._replace(slips=trial.slips + len(script.orders) - len(kept.orders))


def _from_a_players_seat(observation: Observation, faction: str, weighing: Weighing) -> Advice | None:
    """None if a player could not take that action."""
    script = script_of(observation, faction, weighing.plan)
    ways = [script._replace(closes_first=True), script] if script.orders else [script]
    try:
        script, trial = min(
            ((way, tried(observation, faction, way, 0)) for way in ways), key=lambda way: way[1].slips
        )
        if dict(trial.state.sequence.acted).get(faction, PASS) != weighing.plan.action and trial.slips:
            return None
        return _judged(observation, faction, weighing.title, _trimmed(observation, faction, script, trial))
    except (Pending, BadAnswerError):
        return None


def _judged(observation: Observation, faction: str, title: str, script: Script) -> Advice:
    first = tried(observation, faction, script, SAMPLES[0])
    trials = [
        first,
        *(tried(observation, faction, script, n) if first.has_dice else first for n in SAMPLES[1:]),
    ]
    return Advice(title, script, trials, results_after(observation, faction, [one.state for one in trials]))


def _trimmed(observation: Observation, faction: str, script: Script, whole: Trial) -> Script:
    """Without the spaces that add nothing. The bot's last choices go first, and each activity keeps one."""
    samples = range(_WITH_DICE if whole.has_dice else 1)

    def worth(script: Script) -> float | None:
        trials = [tried(observation, faction, script, sample) for sample in samples]
        if trials[0].slips > whole.slips or trials[0].state.sequence != whole.state.sequence:
            return None
        return round(log_odds(fmean(chance_in(observation, faction, one.state) for one in trials)), 9)

    by_space: dict[tuple[str, str | None], list[Order]] = {}
    for order in script.orders:
        by_space.setdefault((order.activity, order.space), []).append(order)
    best = worth(script) if len(by_space) > 1 else None
    for (activity, _), orders in reversed(by_space.items()):
        shorter = script.without(orders)
        if best is not None and any(order.activity == activity for order in shorter.orders):
            value = worth(shorter)
            if value is not None and value > best - _POINTLESS:
                script, best = shorter, value
    return script
