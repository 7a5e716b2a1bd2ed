"""Weighs a faction's plans: each is tried once, and the best are tried again with other dice."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice
from statistics import fmean
from typing import NamedTuple

from emptychair.ahead.chances import chance_of
from emptychair.ahead.choices import plans_for, title_of
from emptychair.ahead.observation import Observation, bot_in
from emptychair.bot.play.plans import EXPERT, SHARP, Plan
from emptychair.core.chance import Generator


class Retrial(NamedTuple):
    """The best `plans` so far are each tried `samples` more times, to the end of the card."""

    plans: int
    samples: int


class Effort(NamedTuple):
    operations: int | None
    """How many ways to take an Operation it considers, picked at random, if not all."""
    retrials: tuple[Retrial, ...]


EFFORT = {SHARP: Effort(4, ()), EXPERT: Effort(None, (Retrial(5, 2), Retrial(3, 3)))}
"""Counts, and not a clock, so that every machine makes the same choice."""


class Weighing(NamedTuple):
    plan: Plan
    title: str
    chance: float


@dataclass
class _Candidate:
    plan: Plan
    results: list[float] = field(default_factory=list)

    def mean(self, samples: int | None = None) -> float:
        # Rounding keeps the last digit of one machine's arithmetic from deciding.
        return round(fmean(self.results[:samples]), 9)


@lru_cache(maxsize=8)
def weigh(observation: Observation, faction: str, level: str) -> tuple[Weighing, ...]:
    """The plans, best first. A turn is replayed for each answer, so the result is kept."""
    candidates = sorted(
        _first_tries(observation, faction, EFFORT[level].operations), key=_Candidate.mean, reverse=True
    )
    for retrial in EFFORT[level].retrials:
        for candidate in candidates[: retrial.plans]:
            done = len(candidate.results)
            samples = range(done, done + retrial.samples)
            candidate.results += [_result(observation, faction, candidate.plan, sample) for sample in samples]
        candidates[: retrial.plans] = sorted(candidates[: retrial.plans], key=_Candidate.mean, reverse=True)
    best, seat = candidates[0], observation.seat(faction)

    def chance(candidate: _Candidate) -> float:
        """One that dropped out is measured against the best on the samples that both had."""
        return max(0, best.mean() - max(0, best.mean(len(candidate.results)) - candidate.mean()))

    return tuple(Weighing(one.plan, title_of(one.plan, seat), chance(one)) for one in candidates)


def _first_tries(observation: Observation, faction: str, operations: int | None) -> list[_Candidate]:
    """Leaves out a plan that comes to less than it says, or to the same as an earlier one."""
    plans = [plan._replace(ties=observation.seed) for plan in plans_for(observation.seat(faction))]
    routes = [plan for plan in plans if plan.route]
    outcomes: set[object] = set()

    def tries(plans: Iterable[Plan]) -> Iterator[_Candidate]:
        for plan in plans:
            play = observation.after(faction, plan, 0)
            state, seat = play.state, bot_in(play, faction)
            if plan.route:
                turn = seat.facts.turn
                outcome = (*state.pieces, *state.support, *state.tracks.values(), state.sequence)
                if (
                    not turn.has_operated
                    or turn.has_used_special != turn.allows_special
                    or outcome in outcomes
                ):
                    continue
                outcomes.add(outcome)
            yield _Candidate(plan, [chance_of(seat, observation.deck)])

    routes = Generator(observation.seed).shuffled(routes) if operations else routes
    return [*tries(plan for plan in plans if not plan.route), *islice(tries(routes), operations)]


def _result(observation: Observation, faction: str, plan: Plan, sample: int) -> float:
    play = observation.after(faction, plan, sample)
    observation.finish_card(play, sample)
    return chance_of(bot_in(play, faction), observation.deck)
