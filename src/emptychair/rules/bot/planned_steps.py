"""What a plan may change in a step of a bot's card: whether it is taken, and in which spaces."""

from emptychair.bot.play.answers import PlanInHand
from emptychair.core.spaces import NO_SPACES, Spaces
from emptychair.rules.activity import Activity
from emptychair.rules.bot.stops import Progress


def planned_candidates(
    planned: PlanInHand, activity: Activity, progress: Progress, legal: Spaces, fitting: Spaces
) -> Spaces:
    """`fitting` are those of the `legal` spaces that the card asks for."""
    topic, is_narrowed = progress.topic, fitting != legal
    legal &= ~progress.tried
    if is_narrowed or progress.step.when:
        progress.is_loose = planned.departs((*topic, "anywhere"))
    candidates = legal if progress.is_loose else fitting
    progress.legal, progress.wanted = legal, planned.wanted(topic, legal)
    progress.is_optional = not activity.unfinished()
    progress.left_out = candidates & planned.unwanted(topic) if progress.is_optional else NO_SPACES
    candidates &= ~progress.left_out
    return candidates if progress.wanted is None else candidates | 1 << progress.wanted
