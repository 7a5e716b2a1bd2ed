"""Finds the best way to finish what a player has begun. What they have done so far stands."""

from collections.abc import Iterator
from statistics import fmean
from typing import Any

from emptychair.ahead.advice import NOTHING_MORE, THESE_MOVES, best_first, held_card_script
from emptychair.ahead.chances import log_odds
from emptychair.ahead.following import is_a_step
from emptychair.ahead.observation import Given, Observation
from emptychair.ahead.scripts import Order, Script, script_of
from emptychair.ahead.search import EFFORT, weigh
from emptychair.ahead.trials import Advice, chance_in, result_of, trials_of
from emptychair.ahead.under_way import UnderWay
from emptychair.bot.play.plans import EXPERT
from emptychair.core.questions import Amounts, BadAnswerError, Number, Pending, Pick, Question
from emptychair.core.sequence import EVENT
from emptychair.rules.cards import SHADED, UNSHADED

_PLANS, _CHOICES = 2, 6
_SAMPLES = range(2)
_POINTLESS = 0.005
"""A space is left out unless it adds more than this to the log of the odds."""


def advise_the_rest(observation: Observation, faction: str, under_way: UnderWay) -> list[Advice]:
    """Best first."""
    stopping = Script("", begun=tuple(under_way.answers), faces=under_way.fallen().faces)
    ways = [stopping._replace(begun=(*stopping.begun, given)) for given in _next_answers(under_way.question)]
    begun = max(ways or [stopping], key=lambda way: _worth(observation, faction, way)).begun
    found = [
        Advice(observation, faction, THESE_MOVES if ways else NOTHING_MORE, stopping._replace(begun=begun))
    ]
    for script in _scripts(observation, faction, under_way):
        script = _trimmed(observation, faction, script._replace(begun=begun, faces=stopping.faces))
        if _worth(observation, faction, script) > _worth(observation, faction, found[0].script) + _POINTLESS:
            found.insert(0, Advice(observation, faction, THESE_MOVES, script))
    return [found[0], *(one for one in found[1:] if one.title == NOTHING_MORE)]


def _next_answers(question: Question) -> list[list[Any]]:
    """For a question within a step or an Event, which no plan may have met."""
    answers: list[object] = []
    if isinstance(question, Number):
        answers = [question.most, question.least]
    elif isinstance(question, Amounts):
        answers = [
            {id: min(held, question.most)} for id, held in question.pool.items() if held >= question.least
        ]
    elif isinstance(question, Pick) and not is_a_step(question) and question.purpose != "activity":
        answers = [choice.id for choice in question.choices]
    return [[question.purpose, answer] for answer in answers[:_CHOICES]]


def _scripts(observation: Observation, faction: str, under_way: UnderWay) -> Iterator[Script]:
    """Of the best plans that take what the player has chosen."""
    if observation.phase:
        yield next(best_first(observation, faction)).script
        return
    if under_way.plays_held_card(observation.rulebook):
        yield held_card_script(observation, faction)
        return
    named = {answer for purpose, answer in under_way.answers if isinstance(answer, str) and purpose != "deed"}
    chosen = frozenset(named & {*observation.seat(faction).activities, EVENT, UNSHADED, SHADED})
    for weighing in weigh(observation, faction, EFFORT[EXPERT]._replace(retrials=()), chosen)[:_PLANS]:
        yield script_of(observation, faction, Given(faction, weighing.plan, plays_held=False))


def _worth(observation: Observation, faction: str, script: Script) -> float:
    try:
        trials = trials_of(observation, faction, script, _SAMPLES)
    except (Pending, BadAnswerError):
        return log_odds(0)
    if observation.phase:
        return log_odds(fmean(result_of(observation, faction, trial, n) for n, trial in enumerate(trials)))
    return log_odds(fmean(chance_in(observation, faction, trial.state) for trial in trials))


def _trimmed(observation: Observation, faction: str, script: Script) -> Script:
    """A plan was made for the whole turn, so some of its spaces may now add nothing. The last go first."""
    by_space: dict[tuple[str, str | None], list[Order]] = {}
    for order in script.orders:
        by_space.setdefault((order.activity, order.space), []).append(order)
    best = _worth(observation, faction, script)
    for orders in reversed(by_space.values()):
        if (worth := _worth(observation, faction, script.without(orders))) > best - _POINTLESS:
            script, best = script.without(orders), worth
    return script
