"""Why a bot's instruction ended, and why it passed spaces by. Both are settled at that moment."""

from collections.abc import Sequence

from emptychair.bot.pack.instructions import Step
from emptychair.bot.play.findings import of_a_space
from emptychair.bot.play.steps import Progress
from emptychair.core.grammar import listing, whose
from emptychair.core.groups import some, split
from emptychair.core.records import Cause, RuledOut
from emptychair.core.spaces import Space, Spaces, each, holds, set_of
from emptychair.rules.activity import NOWHERE, Activity
from emptychair.rules.bot.facts import Facts
from emptychair.rules.funds import UNLIMITED
from emptychair.rules.player.obstacles import why_not_deed

Stop = tuple[str, Cause]


def why_stopped(
    activity: Activity, facts: Facts, steps: Sequence[Progress[Step]], known: Stop | None
) -> Stop:
    """`known` is a cause that came up on the way."""
    if activity.limit < UNLIMITED and activity.selected.bit_count() >= activity.limit:
        return f"it may use only {activity.limit} space{'s' * (activity.limit != 1)}", "limit"
    if spent := activity.spent_up():
        return spent, "limit"
    if known:
        return known
    if activity.fund.has_run_out(max(deed.price for deed in activity.deeds.values())):
        return "it could pay for no more", "no_funds"
    live = [
        one
        for one in steps
        if one.is_open is not False and (deed := activity.deeds.get(one.step.do)) and not deed.is_spaceless
    ]
    for progress in reversed(live):
        if progress.left == 0 and progress.step.limit and progress is live[-1]:
            how = "the dice" if progress.step.limit.rolls else "its card"
            return f"{how} allowed no more spaces", "limit"
        if progress.left != 0 and (stop := _shortage(activity, facts, progress.step)):
            return stop
    other = "other " * activity.is_done
    if any(activity.legal(one.step.do) & ~(1 << NOWHERE) for one in steps):
        return f"no {other}legal space fitted its instructions", "no_space"
    return f"no {other}space was legal", "no_space"


def _shortage(activity: Activity, facts: Facts, step: Step) -> Stop | None:
    """Whether pieces are all that a step lacks, found by supposing one more of a kind in Available."""

    def has_space() -> bool:
        spaces = activity.legal(step.do) & ~(1 << NOWHERE)
        return bool(step.where.passing(facts, spaces) if step.where else spaces)

    if has_space():
        return ("its move priorities freed no more pieces", "no_pieces") if step.moves else None
    state, lacking = activity.state, []
    box = state.pieces[state.map.available]
    for single, _ in split(state.forces.pool):
        if not box & single:
            state.pieces[state.map.available] = box + some(1, single)
            try:
                lacking += [state.forces.name(single, face=False)] * has_space()
            finally:  # A rule may stop to put a question.
                state.pieces[state.map.available] = box
    return (
        (f"it had no {listing(lacking).replace(' and ', ' or ')} left to place", "no_pieces")
        if lacking
        else None
    )


def _unfit(step: Step, facts: Facts, spaces: Spaces) -> dict[Space, str]:
    """For the spaces that a step's own test turns down, the first part of it that each fails."""
    found: dict[Space, str] = {}
    if test := step.where:
        for part in test.parts if test.node.op == "and" and not test.rolls else [test]:
            with facts.musing():
                failing = spaces if part.rolls or not spaces else spaces & ~part.passing(facts, spaces)
            if failing:
                found |= dict.fromkeys(each(failing), f"the bot wants a space that {of_a_space(part)}")
                spaces &= ~failing
    return found


def ruled_out(
    activity: Activity, facts: Facts, step: Step, candidates: Sequence[Space], about: str
) -> RuledOut:
    state, legal, reasons = activity.state, activity.legal(step.do), dict[str, list[str]]()
    theirs = whose(activity.seat.name)
    unfit = _unfit(step, facts, legal & state.map.everywhere & ~set_of(candidates))
    for space in each(state.map.everywhere):
        if space not in candidates:
            is_filled = step.moves and holds(activity.selected, space)
            reason = (
                unfit.get(space, "")
                if holds(legal, space) and not is_filled
                else why_not_deed(activity, step.do, space)
            )
            reasons.setdefault(reason.replace("your", theirs) or "it had its turn already", []).append(
                state.map.ids[space]
            )
    return RuledOut(about, reasons)
