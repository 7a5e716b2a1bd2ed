"""A turn or a phase that has stopped at a player's question, and what has happened in it so far."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from emptychair.ahead.following import ACTION
from emptychair.ahead.observation import Fallen, Observation
from emptychair.ahead.planner import PlanningRulebook
from emptychair.ahead.search import plan_for_phase
from emptychair.bot.pack.schema import Pack
from emptychair.bot.play.plans import EXPERT, Plan
from emptychair.core.questions import BY_CHANCE, Question
from emptychair.core.records import Phase, Roll, SpacePicked, Tested, TurnBegun, Weighed
from emptychair.core.trace import Record, of_kind
from emptychair.rules.rulebook import Rulebook
from emptychair.rules.sequence.match import Match


class UnderWay(NamedTuple):
    question: Question
    answers: Sequence[Sequence[Any]]
    """Each with the purpose of its question."""
    trace: Sequence[Record]

    def fallen(self, plans: Mapping[str, Plan] = {}) -> Fallen:
        starts = [index for index, record in enumerate(self.trace) if isinstance(record, TurnBegun | Phase)]
        records = self.trace[starts[-1] if starts else 0 :]
        faces = [face for roll in of_kind(Roll, records) for face in roll.faces]
        picks = of_kind(SpacePicked, records)
        ties = [pick.space for pick in picks if len(pick.rows[-1].left if pick.rows else pick.candidates) > 1]
        return Fallen(tuple(faces), tuple(ties), tuple(plans.items()))

    def plays_held_card(self, rulebook: Rulebook) -> bool:
        """Whether a player has chosen to play the card in their hand."""
        if not (isinstance(rulebook, PlanningRulebook) and rulebook.held_action):
            return False
        return any(
            (purpose == rulebook.held_question and answer == "yes")
            or (purpose == ACTION and answer.startswith(rulebook.held_action))
            for purpose, answer in self.answers
        )

    def is_a_trump(self, rulebook: Rulebook) -> bool:
        """At the question about a held card: whether someone else has just decided to play theirs."""
        by_a_bot = of_kind(Weighed, self.trace) or any(test.holds for test in of_kind(Tested, self.trace))
        return bool(by_a_bot) or self.plays_held_card(rulebook)

    def has_begun(self, observation: Observation) -> bool:
        purposes = {purpose for purpose, _ in self.answers}
        if observation.phase:
            return bool(purposes.difference(BY_CHANCE))
        return ACTION in purposes or self.plays_held_card(observation.rulebook)


def seen_in_round(match: Match, pack: Pack, under_way: UnderWay) -> Observation:
    """In each of its samples, the bots' parts of the phase so far come out as they did."""
    at_start = Observation(match.rulebook, match.state, match.deck, pack, phase=match.phase)
    experts = [id for id, level in match.state.levels.items() if level == EXPERT]
    plans = {id: plan for id in experts if (plan := plan_for_phase(at_start, id))}
    return Observation(match.rulebook, match.state, match.deck, pack, 0, match.phase, under_way.fallen(plans))
