"""Improves a plan by changing one answer at a time, and keeping the changes that help."""

from collections.abc import Iterator
from itertools import chain, zip_longest
from statistics import fmean

from emptychair.ahead.chances import log_odds
from emptychair.ahead.judges import Judge
from emptychair.bot.play.answers import Answer, PlanInHand
from emptychair.bot.play.plans import Plan
from emptychair.core.spaces import ANY_SPACE, each
from emptychair.rules.board import Map

SAMPLES = range(3)
"""A change is found with one of these, and kept only if it helps on their mean."""
_SLIGHT = 0.005
"""In the log of the odds. A space that adds less than this is left out, and so is any other change."""
_PART_FOR_FINDING = 0.6


def improved(judge: Judge, plan: Plan, tries: int) -> Plan:
    """It stops after about that many tries, or sooner if no change helps."""
    last_try, seen = judge.tries + tries, set[Answer]()
    best = _mean_worth(judge, plan)
    for sample in chain(SAMPLES, SAMPLES):
        if judge.tries >= last_try or not (attempt := judge.attempt(plan, sample)):
            continue
        found, enough = [], judge.tries + _PART_FOR_FINDING * (last_try - judge.tries)
        for answer in other_answers(attempt.planned, attempt.state.map):
            if answer not in seen and judge.tries < enough:
                seen.add(answer)
                if other := judge.attempt(plan.plus(answer), sample if attempt.has_dice else 0):
                    gain = log_odds(other.chance) - log_odds(attempt.chance)
                    if gain and gain > _needed(answer):
                        found.append((gain, answer))
        for _, answer in sorted(found, key=lambda pair: -pair[0]):
            if judge.tries < last_try and (worth := _mean_worth(judge, plan.plus(answer))) > best + _needed(
                answer
            ):
                plan, best = plan.plus(answer), worth
    return plan


def _needed(answer: Answer) -> float:
    return -_SLIGHT if answer.kind == "leave" else _SLIGHT


def _mean_worth(judge: Judge, plan: Plan) -> float:
    """A plan that comes to nothing with some dice is worth nothing with them."""
    attempts = [judge.attempt(plan, sample) for sample in SAMPLES]
    return log_odds(fmean(attempt.chance if attempt else 0 for attempt in attempts))


def other_answers(planned: PlanInHand, places: Map) -> Iterator[Answer]:
    """The widest changes come first. Then each question in turn gets another space, by Population."""
    for topic, values in planned.not_chosen.items():
        yield from (Answer(topic, "choose", value) for value in values)
    optional = [(topic, taken) for topic, taken in planned.taken.items() if topic in planned.optional]
    yield from (Answer(topic, "leave", ANY_SPACE) for topic, _ in optional)
    for topic, taken in optional:
        if taken.bit_count() > 1 or planned.legal[topic] != taken:
            yield from (Answer(topic, "leave", 1 << space) for space in each(taken & places.everywhere))
    by_topic = [
        [Answer(topic, "take", space) for space in sorted(each(others), key=lambda s: -places.population[s])]
        for topic, legal in planned.legal.items()
        if (others := legal & places.everywhere & ~planned.taken[topic])
    ]
    yield from filter(None, chain.from_iterable(zip_longest(*by_topic)))
