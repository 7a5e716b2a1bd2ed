"""A player who always follows the hint, for the lab."""

from emptychair.ahead.advice import best_first
from emptychair.ahead.following import Follower, perform
from emptychair.ahead.observation import Observation
from emptychair.ahead.under_way import UnderWay, seen_in_round
from emptychair.core.chance import Chance, Generator
from emptychair.core.questions import Answers, Pending, Recorded
from emptychair.core.trace import Trace
from emptychair.rules.seat import Play
from emptychair.rules.sequence.action import card_owner
from emptychair.rules.sequence.match import ACTION, ROUND, Match

COACH = "coach"


def follow_the_hint(match: Match, play: Play, faction: str) -> bool:
    """Take the game's next step if the coach has a hint for it, and say whether it had.

    At any other time, as in another faction's Event, a bot answers for the player by a player's rules.
    """
    step, state, pack = match.next_step(), match.state, play.owner.pack
    is_eligible = step == ACTION and faction in state.sequence.eligible and not card_owner(state)
    if not (is_eligible or (step == ROUND and match.phase)):
        return False

    def take_step(match: Match, chance: Chance, answers: Answers) -> None:
        match.state.asked = frozenset({faction})
        match.advance(match.rulebook.start_play(match.state, pack, chance, answers))
        match.state.asked = frozenset()

    def rehearse(answers: Answers, trace: Trace | None = None) -> None:
        take_step(
            match.copy(), Chance(Generator(play.chance.generator.state), trace or Trace(on=False)), answers
        )

    if step == ACTION:
        observation = Observation(match.rulebook, state, match.deck, pack)
    else:
        try:  # The coach sees a phase only as far as the player's first question.
            rehearse(Recorded(), trace := Trace())
            return False
        except Pending as pending:
            observation = seen_in_round(match, pack, UnderWay(pending.question, (), trace.records))
    if not (advice := next(best_first(observation, faction), None)):
        return False

    # A refused order cannot be taken back, so any such are found on a copy.
    allowed = perform(faction, advice.script, rehearse)[1] if advice.script.orders else advice.script
    take_step(match, play.chance, Follower(faction, allowed))
    return True
