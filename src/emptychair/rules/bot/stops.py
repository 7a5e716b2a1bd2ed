"""Why a bot's instruction ended, and why it passed spaces by. Both are settled at that moment."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from emptychair.bot.language.expressions import Expression
from emptychair.bot.language.wording import of_a_space
from emptychair.bot.pack.instructions import Step
from emptychair.bot.play.answers import Topic
from emptychair.bot.play.moves import Mover
from emptychair.core.grammar import counted, listing, whose
from emptychair.core.groups import some, split
from emptychair.core.records import Cause, RuledOut
from emptychair.core.spaces import NO_SPACES, Space, Spaces, each, holds, set_of
from emptychair.rules.activity import Activity
from emptychair.rules.bot.facts import Facts
from emptychair.rules.deeds import NOWHERE
from emptychair.rules.funds import UNLIMITED
from emptychair.rules.movement import Movement
from emptychair.rules.player.obstacles import why_not_deed

Stop = tuple[str, Cause]

ENOUGH: Stop = "it saw no gain in another space", "limit"
_LEFT_OUT = "its look ahead leaves it out"


@dataclass(slots=True, eq=False)
class Progress:
    """How far one step of an instruction has got."""

    step: Step
    topic: Topic = ()
    is_open: bool | None = None
    left: int | None = None
    """How many more spaces its limit allows."""
    tried: Spaces = NO_SPACES
    mover: Mover | None = None
    is_explained: bool = False
    """Whether the trace says yet which spaces it passed by."""

    # What a plan makes of the space that is to be picked next
    legal: Spaces = NO_SPACES
    wanted: Space | None = None
    left_out: Spaces = NO_SPACES
    is_optional: bool = False
    is_loose: bool = False
    """Whether it sets aside the card's conditions for this step."""


def why_stopped(activity: Activity, facts: Facts, steps: Sequence[Progress], known: Stop | None) -> Stop:
    """`known` is a cause that came up on the way."""
    if activity.limit < UNLIMITED and activity.selected.bit_count() >= activity.limit:
        return f"it may use only {counted(activity.limit, 'space')}", "limit"
    if spent := activity.spent_up():
        return spent, "limit"
    if known:
        return known
    # A quote also covers a rule that collects its price along the way.
    if activity.fund.has_run_out(max(activity.quote(deed, NOWHERE).amount for deed in activity.deeds)):
        return activity.fund.shortage(), "no_funds"
    live = [
        one
        for one in steps
        if one.is_open is not False and (deed := activity.deeds.get(one.step.do)) and not deed.is_spaceless
    ]
    for progress in reversed(live):
        step = progress.step
        # A limit is cut down to the number of candidates, so it is the cause only if some are left.
        if progress.left == 0 and step.limit and progress is live[-1] and _has_space(activity, facts, step):
            return f"{'the dice' if step.limit.rolls else 'its card'} allowed no more spaces", "limit"
        if progress.left != 0 and (stop := _shortage(activity, facts, step)):
            return stop
    other = "other " if activity.is_done else ""
    if any(activity.legal(one.step.do) & ~(1 << NOWHERE) for one in steps):
        return f"no {other}legal space fitted its instructions", "no_space"
    return f"no {other}space was legal", "no_space"


def _has_space(activity: Activity, facts: Facts, step: Step) -> bool:
    spaces = activity.legal(step.do) & ~(1 << NOWHERE)
    return bool(facts.might_pass(step.where, spaces) if step.where and spaces else spaces)


def _shortage(activity: Activity, facts: Facts, step: Step) -> Stop | None:
    """Whether pieces are all that a step lacks, found by supposing one more of a kind in Available."""
    if _has_space(activity, facts, step):
        return ("its move priorities freed no more pieces", "no_pieces") if step.moves else None
    state, lacking = activity.state, []
    box = state.pieces[state.map.available]
    for single, _ in split(state.forces.pool):
        if not box & single:
            state.pieces[state.map.available] = box + some(1, single)
            try:
                if _has_space(activity, facts, step):
                    lacking.append(state.forces.name(single, face=False))
            finally:  # A rule may stop to put a question.
                state.pieces[state.map.available] = box
    return (f"it had no {listing(lacking, joiner='or')} left to place", "no_pieces") if lacking else None


def ruled_out(
    activity: Activity, facts: Facts, progress: Progress, candidates: Sequence[Space], about: str
) -> RuledOut:
    """Why each of the other spaces is no candidate, as a step begins."""
    step = progress.step
    everywhere, legal = activity.state.map.everywhere, activity.legal(step.do)
    others = everywhere & ~set_of(candidates)
    unfit, reasons = _unfit(step.where, facts, legal & others), {}
    for space in each(others):
        is_filled = step.moves and holds(activity.selected, space)
        if holds(progress.left_out, space):
            reasons[space] = _LEFT_OUT
        elif isinstance(activity, Movement) and holds(
            activity.destinations & ~set_of(activity.arrived), space
        ):
            reasons[space] = "another bot has just moved there"
        elif holds(legal, space) and not is_filled:
            reasons[space] = unfit.get(space, "it had its turn already")
        else:
            reasons[space] = _about_a_bot(why_not_deed(activity, step.do, space), activity.seat.name)
    return _record(about, facts, reasons)


def turned_down(
    facts: Facts, test: Expression | None, allowed: Spaces, planned: Spaces, candidates: Spaces, about: str
) -> RuledOut:
    """Why a bot does not weigh some spaces that a question allows.

    A routine of its pack has left those `planned`, and its `test` has left the `candidates`.
    """
    reasons = dict.fromkeys(each(allowed & ~planned), "the bot's own plan for this Event leaves it out")
    return _record(about, facts, reasons | _unfit(test, facts, planned & ~candidates))


def left_out(facts: Facts, spaces: Spaces, about: str) -> RuledOut:
    return _record(about, facts, dict.fromkeys(each(spaces), _LEFT_OUT))


def _unfit(test: Expression | None, facts: Facts, spaces: Spaces) -> dict[Space, str]:
    """For the spaces that a test turns down, the first part of it that each fails."""
    found: dict[Space, str] = {}
    if test:
        for part in test.parts if test.node.op == "and" and not test.rolls else [test]:
            failing = spaces if part.rolls or not spaces else spaces & ~facts.might_pass(part, spaces)
            if failing:
                found |= dict.fromkeys(each(failing), f"the bot wants a space that {of_a_space(part)}")
                spaces &= ~failing
    return found


def _about_a_bot(reason: str, name: str) -> str:
    """The rules word their refusals for a player."""
    return reason.replace("you have", "there are").replace("your", whose(name))


def _record(about: str, facts: Facts, reasons: Mapping[Space, str]) -> RuledOut:
    spaces: dict[str, list[str]] = {}
    for space, reason in reasons.items():
        spaces.setdefault(reason, []).append(facts.ids[space])
    return RuledOut(about, spaces, facts.faction)
