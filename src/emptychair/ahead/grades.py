"""Grades a player's finished turn against the hint. Both are tried with the same made-up luck."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any, Final, NamedTuple

from emptychair.ahead.advice import advise
from emptychair.ahead.chances import log_odds
from emptychair.ahead.following import Echo
from emptychair.ahead.hints import Gap
from emptychair.ahead.judges import chance_at_end_of_card
from emptychair.ahead.observation import Observation
from emptychair.ahead.search import FRESH_SAMPLES
from emptychair.ahead.trials import chance_in
from emptychair.core.questions import BadAnswerError, Pending
from emptychair.core.sequence import PASS
from emptychair.core.trace import Trace
from emptychair.rules.state import State

GOOD: Final = "Good"
DOUBTFUL: Final = "Doubtful"
MISTAKE: Final = "Mistake"

_DOUBTFUL, _MISTAKE = 0.08, 0.2
"""Losses in the log of the odds. At evens, they are 2 and 5 points."""


class Played(NamedTuple):
    """A turn as it went."""

    after: State
    answers: Sequence[Sequence[Any]]
    has_dice: bool
    passes_next: bool
    """Whether the faction's next action was a Pass."""


class Grade(NamedTuple):
    verdict: str
    loss: Gap
    """The winning chance given up against the hint."""
    better: str
    """The hint's move, as a noun."""
    luck: float
    """What the turn's own dice added to the winning chance."""
    is_idle: bool
    """A Pass whose Eligibility went on another Pass."""

    @property
    def remark(self) -> str:
        if self.verdict == GOOD:
            return "The coach finds nothing clearly better."
        idle = " You stayed Eligible, only to Pass again." if self.is_idle else ""
        return f"The coach's move, {self.better}, is worth {self.loss} more.{idle}"

    @property
    def luck_in_words(self) -> str:
        points = round(100 * self.luck)
        return f"Your dice {'gave' if points > 0 else 'cost'} you about {abs(points)}." if points else ""


def grade(observation: Observation, faction: str, played: Played) -> Grade:
    best, after = advise(observation, faction)[0], observation.as_seen(played.after)
    states = _with_other_dice(observation, faction, played) if played.has_dice else None
    luck = 0.0
    if states:
        usual = fmean(chance_in(observation, faction, state) for state in states)
        luck = chance_in(observation, faction, after) - usual
    is_idle = played.passes_next and faction in after.sequence.passed and best.script.action != PASS
    if is_idle:
        after.sequence = after.sequence.barring(faction)
    samples = zip(states or [after] * len(FRESH_SAMPLES), FRESH_SAMPLES, strict=True)
    results = [chance_at_end_of_card(observation, faction, state, sample) for state, sample in samples]
    on_scale = Gap.between([*map(log_odds, best.results)], [*map(log_odds, results)])
    loss = log_odds(best.chance) - log_odds(fmean(results))
    # A loss that the samples leave in doubt is at worst doubtful.
    is_clear = on_scale.size > on_scale.error / 2
    verdict = MISTAKE if loss >= _MISTAKE and is_clear else DOUBTFUL if loss >= _DOUBTFUL else GOOD
    return Grade(verdict, Gap.between(best.results, results), best.title, luck, is_idle)


def _with_other_dice(observation: Observation, faction: str, played: Played) -> list[State] | None:
    """None if the answers cannot be given again, as for a turn that was played by hand."""
    try:
        states = [
            observation.as_player(
                frozenset({faction}), Echo(faction, played.answers), sample, Trace(on=False)
            ).state
            for sample in FRESH_SAMPLES
        ]
    except (Pending, BadAnswerError):
        return None
    return states if states[0].sequence.acted == played.after.sequence.acted else None
