"""Turns a card's steps, in the owner's words, into deeds of the rules, and follows them."""

import re
from typing import TYPE_CHECKING

from emptychair.bot.language.expressions import Expression
from emptychair.bot.language.syntax import Node
from emptychair.bot.pack.columns import Row
from emptychair.bot.pack.instructions import Instruction, Step
from emptychair.bot.play.steps import Progress
from emptychair.core.questions import WORDING, Choice
from emptychair.core.records import Note
from emptychair.core.spaces import Spaces
from emptychair.games.gandhi.actions.base import Activity
from emptychair.rules.bot import steps
from emptychair.rules.movement import Movement
from emptychair.rules.player.obstacles import requirement

if TYPE_CHECKING:
    from emptychair.games.gandhi.tactics.seat import BotSeat

_BY_HAND = Choice("!table", "None of these: I will do it on the table")
_ONLY_THE_DEED = (
    "This is asked once. The app will ignore any pieces or places that these words name, "
    "so do the step on the table if they matter."
)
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
        rolls = self._instruction.roll if step.roll is None else step.roll
        if found and rolls and self._seat.loses_sepoys(self._own.turn):
            self.forget_legal_spaces()
            return super().find_candidates(progress)
        return found

    def take(self, progress: Progress[Step]) -> bool:
        self._seat.most_to_place = None if progress.step.moves else progress.step.at_most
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
        """With the deed's name in place of its words, or no name if the owner is to do it."""
        tests = tuple(test.node for test in (step.legal, step.where) if test)
        where = (
            Expression(Node("and", tests), step.where.vocabulary)
            if step.legal and step.where
            else step.legal or step.where
        )
        number, do = re.search(r"\d+", step.do), self._meaning(step.do)
        is_move = do == "move" and isinstance(self._own, Movement)
        most = step.at_most if is_move else number and int(number[0])
        moves = (step.moves or next(iter(self._seat.pack.moves), "moves")) if is_move else None
        column = step.column
        if step.by_heading and not any(row.column for row in column):
            heading = f"{self._own.title} Destination" if is_move else re.sub(r" \d+ ", " ", step.do)
            column = [*column, Row.model_construct(column=heading)]
        return step.model_copy(
            update={"do": do, "where": where, "moves": moves, "at_most": most or None, "column": column}
        )

    def _meaning(self, words: str) -> str:
        owner, activity = self._own.owner, self._own
        entry = ("wordings", activity.name, words)
        deed = owner.recall(entry)
        deed = (
            owner.pack.wordings.get(activity.name, {}).get(words, activity.deed_worded(words))
            if deed is None
            else deed
        )
        if deed is None:
            deeds = [
                Choice(name, activity.label(name)) for name in activity.deeds if requirement(activity, name)
            ]
            heading = f"{activity.title}: what does “{words}” do?"
            answer = owner.pick(WORDING, heading, [*deeds, _BY_HAND], [_ONLY_THE_DEED])
            owner.learn(entry, deed := "" if answer == _BY_HAND.id else answer)
        return str(deed) if deed in activity.deeds else ""
