"""Finds a faction's best plans: each is tried, the best are improved, and those are tried with fresh dice."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice
from statistics import fmean
from typing import NamedTuple

from emptychair.ahead import improving
from emptychair.ahead.chances import log_odds
from emptychair.ahead.choices import parts_of, plans_for, title_of
from emptychair.ahead.improving import improved
from emptychair.ahead.judges import Judge, RoundJudge, outcome_of, worth_of
from emptychair.ahead.observation import Given, Observation
from emptychair.bot.play.answers import PAYMENTS, Answer
from emptychair.bot.play.plans import EXPERT, SHARP, Plan
from emptychair.core.chance import Generator
from emptychair.core.sequence import PASS


class Retrial(NamedTuple):
    """The best `plans` so far are each tried `samples` more times, to the end of the card."""

    plans: int
    samples: int


class Effort(NamedTuple):
    """Counts, and not a clock, so that every machine makes the same choice."""

    operations: int | None
    """How many ways to take an Operation it considers, picked at random, if not all."""
    improvements: tuple[int, ...] = ()
    """How many tries go to improving each of the best plans."""
    retrials: tuple[Retrial, ...] = ()


EFFORT = {SHARP: Effort(4), EXPERT: Effort(None, (40, 24, 12), (Retrial(4, 3), Retrial(2, 4)))}
FRESH_SAMPLES = range(10, 16)
"""No search uses these, so they flatter no plan."""

_BEFORE_A_ROUND = 2.5
"""The last turn before a Round decides many games, and gets this many times the tries."""
_OUT_OF_REACH = 0.7
"""A plan that is this far behind the best, in the log of the odds, is not worth improving."""
_SECOND_LOOKS = 6
_TRIES_IN_A_ROUND = 45
_HELD_CARD_SAMPLES = range(4)
_WORTH_WAITING = 0.15
"""A held card must gain this much, since the turn that it replaces is tried only as printed."""


class Weighing(NamedTuple):
    plan: Plan
    title: str
    chance: float


@dataclass
class _Candidate:
    plan: Plan
    results: list[float] = field(default_factory=list)

    def mean(self, samples: int | None = None) -> float:
        return round(fmean(self.results[:samples]), 9)


@lru_cache(maxsize=8)
def weigh(
    observation: Observation, faction: str, effort: Effort, chosen: frozenset[str] = frozenset()
) -> tuple[Weighing, ...]:
    """The plans, best first, that have all the parts `chosen` so far.

    A turn is replayed for each answer, so the result is kept.
    """
    judge = Judge(observation, faction)
    candidates = _best_first(_first_tries(judge, effort.operations, chosen))
    if not candidates:
        return ()
    if effort.improvements or effort.retrials:
        for candidate in candidates[:_SECOND_LOOKS]:
            candidate.results = _at_once(judge, candidate.plan)
        candidates[:_SECOND_LOOKS] = _best_first(candidates[:_SECOND_LOOKS])
        _improve(judge, candidates, effort.improvements)
    if effort.retrials:
        candidates = _retried(judge, candidates, effort.retrials)
    best, seat = candidates[0], observation.seat(faction)

    def chance(candidate: _Candidate) -> float:
        """One that dropped out is measured against the best on the samples that both had."""
        return max(0, best.mean() - max(0, best.mean(len(candidate.results)) - candidate.mean()))

    return tuple(Weighing(one.plan, title_of(one.plan, seat), chance(one)) for one in candidates)


def _best_first(candidates: list[_Candidate]) -> list[_Candidate]:
    return sorted(candidates, key=_Candidate.mean, reverse=True)


def _first_tries(judge: Judge, operations: int | None, chosen: frozenset[str]) -> list[_Candidate]:
    """Leaves out a plan that comes to less than it says, or to the same as an earlier one."""
    seed, outcomes = judge.observation.seed, set[object]()
    seat = judge.observation.seat(judge.faction)
    plans = [
        plan._replace(ties=seed) for plan in plans_for(seat) if not chosen or chosen <= parts_of(plan, seat)
    ]
    routes = [plan for plan in plans if plan.route]

    def tries(plans: list[Plan]) -> Iterator[_Candidate]:
        for plan in plans:
            if not (attempt := judge.attempt(plan, 0)):
                continue
            if plan.route and outcome_of(attempt.state) in outcomes:
                continue
            outcomes.add(outcome_of(attempt.state))
            for payments in attempt.planned.not_chosen.get(PAYMENTS, [])[:1]:
                dearer = plan.plus(Answer(PAYMENTS, "choose", payments))
                if (other := judge.attempt(dearer, 0)) and other.chance > attempt.chance:
                    plan, attempt = dearer, other
            yield _Candidate(plan, [attempt.chance])

    routes = Generator(seed).shuffled(routes) if operations else routes
    return [*tries([plan for plan in plans if not plan.route]), *islice(tries(routes), operations)]


def _at_once(judge: Judge, plan: Plan) -> list[float]:
    attempts = (judge.attempt(plan, sample) for sample in improving.SAMPLES)
    return [attempt.chance for attempt in attempts if attempt] or [0]


def _improve(judge: Judge, candidates: list[_Candidate], tries: tuple[int, ...]) -> None:
    state, floor = judge.observation.state, log_odds(candidates[0].mean()) - _OUT_OF_REACH
    scale = _BEFORE_A_ROUND if state.next_card in state.board.round_cards else 1
    hopeful = (one for one in candidates if one.plan.action != PASS and log_odds(one.mean()) > floor)
    last_try = judge.tries
    for candidate, share in zip(hopeful, tries, strict=False):
        # What one plan leaves of its tries goes to the next.
        last_try += round(scale * share)
        candidate.plan = improved(judge, candidate.plan, last_try - judge.tries)
        candidate.results = _at_once(judge, candidate.plan)
    candidates[:_SECOND_LOOKS] = _best_first(candidates[:_SECOND_LOOKS])


def _retried(judge: Judge, candidates: list[_Candidate], retrials: tuple[Retrial, ...]) -> list[_Candidate]:
    """Only the first retrial's plans are kept, since the results of the rest are of another kind."""
    finalists = [_Candidate(one.plan) for one in candidates[: retrials[0].plans]]
    for retrial in retrials if len(finalists) > 1 else (Retrial(1, 1),):
        for candidate in finalists[: retrial.plans]:
            start = len(improving.SAMPLES) + len(candidate.results)
            samples = range(start, start + retrial.samples)
            candidate.results += [judge.at_end_of_card(candidate.plan, sample) for sample in samples]
        finalists[: retrial.plans] = _best_first(finalists[: retrial.plans])
    return finalists


@lru_cache(maxsize=8)
def plan_for_phase(observation: Observation, faction: str) -> Plan | None:
    """None if the faction has nothing to decide in it."""
    judge = RoundJudge(observation, faction)
    return improved(judge, Plan(""), _TRIES_IN_A_ROUND) if judge.has_a_say() else None


class HeldCard(NamedTuple):
    """The chances at the end of the card, if a faction plays the card in its hand now and if it keeps it."""

    played: float
    kept: float

    @property
    def is_worth_playing(self) -> bool:
        return log_odds(self.played) > log_odds(self.kept) + _WORTH_WAITING


@lru_cache(maxsize=8)
def weigh_held_card(observation: Observation, faction: str) -> HeldCard:
    def result(plays: bool, sample: int) -> float:
        play = observation.sample(sample)
        play.planner = Given(faction, plays_held=plays)
        observation.rulebook.take_next_action(play)
        observation.finish_card(play, sample)
        return worth_of(play, faction, observation.deck)

    return HeldCard(*(fmean(result(plays, n) for n in _HELD_CARD_SAMPLES) for plays in (True, False)))
