"""Finds a player's best move: the search's best plans, as they come out from a player's seat."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice

from emptychair.ahead.observation import Given, Observation
from emptychair.ahead.planner import ByLevel, PlanningRulebook
from emptychair.ahead.scripts import Decision, Script, script_of
from emptychair.ahead.search import EFFORT, Weighing, plan_for_phase, weigh, weigh_held_card
from emptychair.ahead.trials import Advice, tried
from emptychair.bot.play.plans import EXPERT, Plan
from emptychair.bot.play.weighing import A_PASS
from emptychair.core.questions import DONE, BadAnswerError, Pending, Pick
from emptychair.core.sequence import PASS
from emptychair.rules.bot.seat import BotSeat
from emptychair.rules.seat import Seat
from emptychair.rules.sequence.action import next_faction

NOTHING_MORE = "doing nothing more"
THESE_MOVES = "these moves"


@lru_cache(maxsize=4)
def advise(observation: Observation, faction: str) -> tuple[Advice, ...]:
    """The best move, and the next best if there is one."""
    return tuple(islice(best_first(observation, faction), 2))


def best_first(observation: Observation, faction: str) -> Iterator[Advice]:
    """There is at least one, unless the faction is not due and does best to keep the card in its hand."""
    if observation.phase:
        if plan := plan_for_phase(observation, faction):
            script = script_of(observation, faction, Given(faction, plan))
            if script.orders or any(one.answer not in (DONE, "no") for one in script.decisions):
                yield Advice(observation, faction, THESE_MOVES, script)
        yield Advice(observation, faction, NOTHING_MORE, Script(""))
        return
    if may_play_held_card(observation, faction) and weigh_held_card(observation, faction).is_worth_playing:
        title = f"your {observation.state.board.held_name}"
        yield Advice(observation, faction, title, held_card_script(observation, faction))
    if next_faction(observation.state) != faction:
        return
    titles = set()
    for weighing in weigh(observation, faction, EFFORT[EXPERT]):
        if weighing.title not in titles and (way := _for_a_player(observation, faction, weighing)):
            titles.add(weighing.title)
            yield Advice(observation, faction, weighing.title, way)
    if not titles:
        yield Advice(observation, faction, A_PASS, Script(PASS))


def may_play_held_card(observation: Observation, faction: str) -> bool:
    rulebook, state = observation.rulebook, observation.state
    is_asked = next_faction(state) == faction or not state.sequence.passed
    return (
        is_asked
        and isinstance(rulebook, PlanningRulebook)
        and faction in rulebook.able_to_play_held_card(state)
    )


class _PlaysHeldCard(Given):
    """It makes the card's choices as an expert would."""

    rulebook: PlanningRulebook

    def for_action(self, seat: Seat) -> Sequence[Plan]:
        assert isinstance(seat, BotSeat)
        return ByLevel(self.rulebook, EXPERT).for_action(seat) if seat.faction == self.faction else ()


def held_card_script(observation: Observation, faction: str) -> Script:
    rulebook, planner = observation.rulebook, _PlaysHeldCard(faction, plays_held=True)
    assert isinstance(rulebook, PlanningRulebook)
    planner.rulebook = rulebook
    script, agrees = (
        script_of(observation, faction, planner),
        Decision(Pick, rulebook.held_question, None, "yes"),
    )
    return script._replace(action=rulebook.held_action + faction, decisions=(agrees, *script.decisions))


def _for_a_player(observation: Observation, faction: str, weighing: Weighing) -> Script | None:
    """None if a player could not take that action."""
    script = script_of(observation, faction, Given(faction, weighing.plan, plays_held=False))
    try:
        trial = tried(observation, faction, script._replace(closes_first=True), 0)
        other = tried(observation, faction, script, 0) if trial.slips else trial
    except (Pending, BadAnswerError):
        return None
    if other.slips >= trial.slips:
        script, other = script._replace(closes_first=True), trial
    is_as_planned = dict(other.state.sequence.acted).get(faction, PASS) == weighing.plan.action
    return script if is_as_planned or not other.slips else None
