"""Puts the best move into words: why, at what cost, and how it compares with the next best."""

from collections import Counter
from collections.abc import Sequence
from math import sqrt
from statistics import fmean, stdev
from typing import NamedTuple, cast

from emptychair.ahead.advice import NOTHING_MORE, THESE_MOVES, advise
from emptychair.ahead.effects import Effect, Effects, sentence
from emptychair.ahead.mid_turn import advise_the_rest
from emptychair.ahead.observation import Observation
from emptychair.ahead.planner import PlanningRulebook
from emptychair.ahead.scripts import Decision, Script
from emptychair.ahead.trials import Advice, OwnPart, own_part
from emptychair.ahead.under_way import UnderWay
from emptychair.bot.play.weighing import A_PASS
from emptychair.core.grammar import counted
from emptychair.core.questions import Pick, Recorded
from emptychair.core.records import Roll
from emptychair.core.report import Report
from emptychair.core.trace import of_kind
from emptychair.rules.player.asker import Asker

_MOST_GAINS = _MOST_COSTS = 3
_KEEPING = "keeping it"
_ADVICE = {
    A_PASS: "Pass",
    _KEEPING: "Keep it",
    NOTHING_MORE: "Do nothing more",
    THESE_MOVES: "Make these moves",
}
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
    is_for_the_rest: bool = False
    """Whether it finishes what the player has begun. Its reason and cost then count that part too."""

    @property
    def advice(self) -> str:
        return _ADVICE.get(self.title, f"Take {self.title}")


def hint_for(observation: Observation, faction: str, under_way: UnderWay | None = None) -> Hint:
    is_for_the_rest = bool(under_way and under_way.has_begun(observation))
    if under_way and is_for_the_rest:
        found = advise_the_rest(observation, faction, under_way)
    elif not (found := list(advise(observation, faction))):
        return _keep_the_card(observation, faction)
    best, *others = found
    effects, part = _usual_effects(observation, faction, best)
    gains = [effect for effect in effects if effect.weight > 0][:_MOST_GAINS]
    costs = [effect for effect in effects if effect.weight < 0][:_MOST_COSTS]
    return Hint(
        faction,
        best.title,
        sentence(gains) if gains else "Gains nothing for sure, but the other moves look worse.",
        sentence(costs) if costs else "",
        _compared(best, others[0]) if others else "",
        bool(of_kind(Roll, part.trace)) if observation.phase else best.trials[0].has_dice,
        observation.rulebook.report(*part),
        best.script,
        is_for_the_rest,
    )


def _keep_the_card(observation: Observation, faction: str) -> Hint:
    assert isinstance(observation.rulebook, PlanningRulebook)
    declines = Script("", decisions=(Decision(Pick, observation.rulebook.held_question, None, "no"),))
    reason = f"Your {observation.state.board.held_name} looks no better than this card, and it will keep."
    return Hint(faction, _KEEPING, reason, "", "", False, Report("", ()), declines)


def _usual_effects(observation: Observation, faction: str, advice: Advice) -> tuple[list[Effect], OwnPart]:
    """Those of the trial that is most like the others, and the player's part in that one."""
    player = cast(Asker, observation.rulebook.player_seat(observation.sample(0), faction, Recorded()))
    ratings = observation.seat(faction).ratings(observation.state.card)
    parts = [
        own_part(observation, trial) for trial in advice.trials[: None if advice.trials[0].has_dice else 1]
    ]
    effects = [Effects(part.before, part.after, faction, player.enemies(), ratings).all() for part in parts]
    times = Counter(effect for found in effects for effect in found)
    usual = max(range(len(effects)), key=lambda n: sum(2 * times[one] - len(effects) for one in effects[n]))
    return effects[usual], parts[usual]


def _compared(best: Advice, second: Advice) -> str:
    gap = Gap.between(best.results, second.results)
    if gap.size <= gap.error:
        return f"It is a close call with {second.title}."
    return f"It is worth {gap} of winning chance more than {second.title}."
