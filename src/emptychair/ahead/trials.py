"""Plays a move from a player's seat on copies of the game, and says what chance to win it leaves."""

from collections.abc import Sequence
from functools import cached_property
from itertools import takewhile
from statistics import fmean
from typing import NamedTuple

from emptychair.ahead.following import Follower, perform
from emptychair.ahead.judges import chance_at_end_of_card, worth_of
from emptychair.ahead.observation import Observation
from emptychair.ahead.scripts import Script
from emptychair.ahead.search import FRESH_SAMPLES
from emptychair.core.records import ActivityBegun, Roll
from emptychair.core.trace import Record, Trace, of_kind
from emptychair.rules.state import State


class Trial(NamedTuple):
    """A move played once."""

    state: State
    trace: list[Record]
    slips: int
    """How many of its orders were not given, and how many of its answers were guesses."""
    next_phase: str | None
    first_record: int
    """The length of the trace at the player's first question."""
    has_dice: bool
    """Whether it rolled any besides those that had fallen already."""


class OwnPart(NamedTuple):
    before: State
    after: State
    trace: list[Record]


class Advice:
    """A move. It is tried only once someone asks how good it is."""

    def __init__(self, observation: Observation, faction: str, title: str, script: Script) -> None:
        self._observation, self._faction = observation, faction
        self.title, self.script = title, script

    @cached_property
    def trials(self) -> list[Trial]:
        return trials_of(self._observation, self._faction, self.script, FRESH_SAMPLES)

    @cached_property
    def results(self) -> list[float]:
        """The chance to win at the end of the card or the Round, after each trial."""
        pairs = zip(self.trials, FRESH_SAMPLES, strict=True)
        return [result_of(self._observation, self._faction, trial, sample) for trial, sample in pairs]

    @property
    def chance(self) -> float:
        return round(fmean(self.results), 9)


def tried(observation: Observation, faction: str, script: Script, sample: int) -> Trial:
    def run(follower: Follower) -> Trial:
        follower.watch(trace := Trace())
        asked = observation.state.players if script.begun else frozenset({faction})
        match = observation.as_player(asked, follower, sample, trace, script.faces)
        rolled = sum(len(roll.faces) for roll in of_kind(Roll, trace.records[follower.first_record :]))
        earlier = sum(len(roll.faces) for roll in of_kind(Roll, trace.records[: follower.first_record]))
        has_dice = rolled > max(0, len(script.faces) - earlier)
        slips = follower.guesses + len(follower.left)
        return Trial(match.state, trace.records, slips, match.phase, follower.first_record, has_dice)

    trial, kept = perform(faction, script, run, is_trial=True)
    return trial._replace(slips=trial.slips + len(script.orders) - len(kept.orders))


def trials_of(observation: Observation, faction: str, script: Script, samples: Sequence[int]) -> list[Trial]:
    first = tried(observation, faction, script, samples[0])
    return [
        first,
        *(tried(observation, faction, script, n) if first.has_dice else first for n in samples[1:]),
    ]


def result_of(observation: Observation, faction: str, trial: Trial, sample: int) -> float:
    if not observation.phase:
        return chance_at_end_of_card(observation, faction, trial.state, sample)
    play = observation.sample(sample, state=trial.state)
    match = observation.match_of(play, sample)
    match.phase = trial.next_phase
    observation.finish_round(match, play, sample)
    return worth_of(play, faction, match.deck)


def chance_in(observation: Observation, faction: str, state: State) -> float:
    return worth_of(observation.sample(0, state=state), faction, observation.deck)


def own_part(observation: Observation, trial: Trial) -> OwnPart:
    """A phase of a Round has the bots' parts too, which are none of the player's doing."""
    if not observation.phase:
        return OwnPart(observation.state, trial.state, trial.trace)
    rest = trial.trace[trial.first_record :]
    own = list(takewhile(lambda record: not isinstance(record, ActivityBegun), rest))
    before = observation.state.copy()
    for record in trial.trace[: trial.first_record]:
        before.repeat(record)
    after = before.copy()
    for record in own:
        after.repeat(record)
    return OwnPart(before, after, own)
