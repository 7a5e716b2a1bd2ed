"""Puts the best move into words: why, at what cost, and how it compares with the next best."""

from collections import Counter
from collections.abc import Sequence
from math import sqrt
from statistics import fmean, stdev
from typing import NamedTuple, cast

from emptychair.ahead.advice import Advice, advise
from emptychair.ahead.effects import Effect, Effects, sentence
from emptychair.ahead.observation import Observation
from emptychair.ahead.scripts import Script
from emptychair.bot.play.weighing import A_PASS
from emptychair.core.grammar import counted
from emptychair.core.questions import Recorded
from emptychair.core.report import Report
from emptychair.rules.player.asker import Asker

_MOST_GAINS = _MOST_COSTS = 3
_ERRORS = 2.57
"""Student's t for 95%, with six samples."""


class Gap(NamedTuple):
    """How much more winning chance one move leaves than another, tried with the same luck."""

    size: float
    error: float

    @classmethod
    def between(cls, first: Sequence[float], second: Sequence[float]) -> "Gap":
        gaps = [one - other for one, other in zip(first, second, strict=True)]
        return cls(fmean(gaps), _ERRORS * stdev(gaps) / sqrt(len(gaps)))

    def __str__(self) -> str:
        points, error = round(100 * self.size), round(100 * self.error)
        if not points:
            return "less than a point"
        return f"about {counted(points, 'point')}" + (f" (± {error})" if error else "")


class Hint(NamedTuple):
    faction: str
    title: str
    """The move as a noun, such as "a Pass"."""
    reason: str
    cost: str
    """Empty if it has none."""
    comparison: str
    has_dice: bool
    example: Report
    """The move carried out once. Any dice in it are made up."""
    script: Script

    @property
    def advice(self) -> str:
        return "Pass" if self.title == A_PASS else f"Take {self.title}"


def hint_for(observation: Observation, faction: str) -> Hint:
    best, *others = advise(observation, faction)
    effects, shown = _usual_effects(observation, faction, best)
    gains = [effect for effect in effects if effect.weight > 0][:_MOST_GAINS]
    costs = [effect for effect in effects if effect.weight < 0][:_MOST_COSTS]
    trial = best.trials[shown]
    return Hint(
        faction,
        best.title,
        sentence(gains) if gains else "Gains nothing for sure, but the other moves look worse.",
        sentence(costs) if costs else "",
        _compared(best, others[0]) if others else "There is no other choice.",
        trial.has_dice,
        observation.rulebook.report(observation.state, trial.state, trial.trace),
        best.script,
    )


def _usual_effects(observation: Observation, faction: str, advice: Advice) -> tuple[list[Effect], int]:
    """Those of the trial that is most like the others, and which one that is."""
    player = cast(Asker, observation.rulebook.player_seat(observation.sample(0), faction, Recorded()))
    ratings = observation.seat(faction).ratings(observation.state.card)
    effects = [
        Effects(observation.state, trial.state, faction, player.enemies(), ratings).all()
        for trial in advice.trials
    ]
    times = Counter(effect for found in effects for effect in found)
    usual = max(range(len(effects)), key=lambda n: sum(2 * times[one] - len(effects) for one in effects[n]))
    return effects[usual], usual


def _compared(best: Advice, second: Advice) -> str:
    gap = Gap.between(best.results, second.results)
    if gap.size <= gap.error:
        return f"It is a close call with {second.title}."
    return f"It is worth {gap} of winning chance more than {second.title}."
