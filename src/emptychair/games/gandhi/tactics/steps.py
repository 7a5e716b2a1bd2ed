"""Turns a card's steps, in the owner's words, into deeds of the rules, and follows them."""

from typing import TYPE_CHECKING

from emptychair.bot.language.expressions import Expression
from emptychair.bot.language.syntax import Node
from emptychair.bot.pack.instructions import Instruction, Step
from emptychair.bot.play.steps import Progress
from emptychair.core.questions import Choice
from emptychair.core.records import Note
from emptychair.core.spaces import Spaces
from emptychair.games.gandhi.actions.base import Activity
from emptychair.rules.bot import steps
from emptychair.rules.movement import Movement

if TYPE_CHECKING:
    from emptychair.games.gandhi.tactics.seat import BotSeat

_READ = Choice("read", "I will read them from the box", "and say what moves")
_FURTHER = Choice("next", "Try its next destination"), Choice("stop", "Nothing more can move")


class Steps(steps.Steps):
    def __init__(self, bot: "BotSeat", activity: Activity, instruction: Instruction) -> None:
        self._seat, self._own, self._has_offered = bot, activity, False
        for note in instruction.notes:
            bot.play.trace.add(Note(f"For you to apply: {note}", is_news=True))
        super().__init__(
            bot, activity, instruction.model_copy(update={"steps": list(map(self._deed, instruction.steps))})
        )

    def find_candidates(self, progress: Progress[Step]) -> bool:
        step, facts = progress.step, self._seat.facts
        if not step.do:
            self._own.owner.hand_over(f"The next step of {self._own.title} is yours to do")
        facts.among = self._own.legal(step.do)
        found = super().find_candidates(progress)
        rolls = self._instruction.rolls_after(step)
        if found and rolls and self._seat.loses_sepoys(self._own.turn):
            self.forget_legal_spaces()
            return super().find_candidates(progress)
        return found

    def take(self, progress: Progress[Step]) -> bool:
        self._seat.most_to_place = progress.step.count.at(self._seat.facts) if progress.step.count else None
        is_taken = super().take(progress)
        self._own.settle_space()
        return is_taken

    def _move(self, progress: Progress[Step], activity: Movement, candidates: Spaces) -> bool:
        if self._seat.knows_its_moves:
            return super()._move(progress, activity, candidates)
        owner, title = self._own.owner, activity.title
        if not self._has_offered:
            heading, self._has_offered = f"{title}: the app cannot follow the Move Priorities yet", True
            entry = ("moves", str(progress.step.moves))
            owner.chore(heading, [], [_READ], entry=entry, edits_board="")
        if not self._may_go_on(progress.step):
            return False
        space = self._choose(progress.step, candidates)
        progress.tried |= 1 << space
        activity.seat = self._seat.clerk
        activity.gather(space, optional=True)
        activity.seat = self._seat
        if space in activity.arrived:
            return progress.count_space()
        return (
            owner.pick("further", f"{title}: nothing moves to {self._own.atlas.names[space]}", _FURTHER)
            == "next"
        )

    def _deed(self, step: Step) -> Step:
        """With no deed if this faction's activity has none such, so that the owner does it."""
        tests = tuple(test.node for test in (step.legal, step.where) if test)
        where = (
            Expression(Node("and", tests), step.where.vocabulary)
            if step.legal and step.where
            else step.legal or step.where
        )
        do, roll = step.do if step.do in self._own.deeds else "", False if step.mark else step.roll
        return step.model_copy(update={"do": do, "where": where, "roll": roll})
