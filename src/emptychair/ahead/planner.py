"""Gives a bot above the printed level its plans, and records how it weighed them."""

from collections.abc import Sequence
from typing import Any

from emptychair.ahead.observation import Observation
from emptychair.ahead.search import Weighing, weigh
from emptychair.bot.play.plans import PRINTED, Plan
from emptychair.core.records import Option, Weighed
from emptychair.rules.bot.seat import BotSeat
from emptychair.rules.rulebook import Rulebook

_OPTIONS_KEPT = 4


class PlanningRulebook(Rulebook):
    """For a game whose bots can play above the printed level."""

    def plans(self, seat: BotSeat, level: str | None = None) -> Sequence[Plan]:
        return plans_at(level, self, seat) if level else plans_by_level(self, seat)

    def held_card_warning(self, state: Any, faction: str) -> str:
        """A sentence, if the faction can play a card from its hand or soon will be able to."""
        return ""


def plans_by_level(rulebook: Rulebook, seat: BotSeat, salt: int = 0) -> Sequence[Plan]:
    return plans_at(seat.state.levels.get(seat.faction, PRINTED), rulebook, seat, salt)


def plans_at(level: str, rulebook: Rulebook, seat: BotSeat, salt: int = 0) -> Sequence[Plan]:
    if level == PRINTED:
        return ()
    weighings = weigh(
        Observation(rulebook, seat.state, seat.play.deck, seat.owner.pack, salt), seat.faction, level
    )
    seat.play.trace.add(record_of(weighings, seat.faction, level))
    return [weighing.plan for weighing in weighings]


def record_of(weighings: Sequence[Weighing], faction: str, level: str) -> Weighed:
    """Plans that a player would call by one name count as one."""
    chances: dict[str, float] = {}
    for weighing in weighings:
        chances.setdefault(weighing.title, round(weighing.chance, 3))
    best, *others = (Option(title, chance) for title, chance in chances.items())
    others = sorted(others[: _OPTIONS_KEPT - 1], key=lambda option: -option.chance)
    return Weighed(faction, level, [best, *others])
