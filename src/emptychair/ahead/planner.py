"""Gives a bot above the printed level its plans, and records how it weighed them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from emptychair.ahead.observation import Observation
from emptychair.ahead.search import EFFORT, Weighing, plan_for_phase, weigh, weigh_held_card
from emptychair.bot.play.plans import EXPERT, PRINTED, Plan, Planner
from emptychair.core.records import Note, Option, Weighed
from emptychair.rules.bot.seat import BotSeat
from emptychair.rules.rulebook import Rulebook
from emptychair.rules.sequence.action import card_owner

_OPTIONS_KEPT = 4


class PlanningRulebook(Rulebook):
    """For a game whose bots can play above the printed level."""

    held_action: ClassVar[str] = ""
    """With a faction after it, the action by which a player who is due plays a card from their hand."""
    held_question: ClassVar[str] = ""
    """The purpose of the question whether they do so, at any other time."""

    def planner(self, level: str | None = None) -> Planner:
        return ByLevel(self, level)

    def able_to_play_held_card(self, state: Any) -> Sequence[str]:
        return ()

    def held_card_warning(self, state: Any, faction: str) -> str:
        """A sentence, if the faction can play a card from its hand or soon will be able to."""
        return ""


@dataclass
class ByLevel(Planner):
    rulebook: Rulebook
    level: str | None = None
    """Of every bot, in place of those in the position."""
    salt: int = 0
    is_hasty: bool = False
    """Whether it leaves its plans unimproved. That will do for foreseeing which one a bot takes."""

    def for_action(self, seat: BotSeat) -> Sequence[Plan]:
        if (level := self._level_of(seat)) == PRINTED:
            return ()
        effort = EFFORT[level]._replace(improvements=()) if self.is_hasty else EFFORT[level]
        weighings = weigh(self._seen_by(seat), seat.faction, effort)
        if not card_owner(seat.state):
            seat.play.trace.add(record_of(weighings, seat.faction, level))
        return [weighing.plan for weighing in weighings]

    def for_phase(self, seat: BotSeat, phase: str) -> Plan | None:
        is_expert = self._level_of(seat) == EXPERT
        return plan_for_phase(self._seen_by(seat, phase), seat.faction) if is_expert else None

    def plays_held_card(self, seat: BotSeat) -> bool | None:
        if seat.stands_in:
            return False  # That is for the person to decide.
        if self._level_of(seat) != EXPERT:
            return None
        held, name = weigh_held_card(self._seen_by(seat), seat.faction), seat.state.board.held_name
        if held.is_worth_playing:
            options = [
                Option(f"its {name}", round(held.played, 3)),
                Option("keeping it", round(held.kept, 3)),
            ]
            seat.play.trace.add(Weighed(seat.faction, EXPERT, options))
        else:
            seat.play.trace.add(Note(f"{seat.name} looks ahead, and keeps its {name}"))
        return held.is_worth_playing

    def _level_of(self, seat: BotSeat) -> str:
        return self.level or seat.state.levels.get(seat.faction, PRINTED)

    def _seen_by(self, seat: BotSeat, phase: str | None = None) -> Observation:
        return Observation(self.rulebook, seat.state, seat.play.deck, seat.owner.pack, self.salt, phase)


def record_of(weighings: Sequence[Weighing], faction: str, level: str) -> Weighed:
    """Plans that a player would call by one name count as one."""
    chances: dict[str, float] = {}
    for weighing in weighings:
        chances.setdefault(weighing.title, round(weighing.chance, 3))
    best, *others = (Option(title, chance) for title, chance in chances.items())
    others = sorted(others[: _OPTIONS_KEPT - 1], key=lambda option: -option.chance)
    return Weighed(faction, level, [best, *others])
