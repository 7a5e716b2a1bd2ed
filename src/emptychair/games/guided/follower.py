"""Carries out a card's instructions, space by space, by telling the owner what to do."""

from collections.abc import Callable
from dataclasses import dataclass, field

from emptychair.bot.language.syntax import Node
from emptychair.bot.pack.cards import Card
from emptychair.bot.pack.instructions import Instruction, Step
from emptychair.bot.play.activation import Activation
from emptychair.bot.play.steps import Follower, Progress
from emptychair.core.grammar import capitalised
from emptychair.core.records import ActivityBegun, CarriedOut, Stopped, Told
from emptychair.core.sequence import LIMITED_OP, OP_SPECIAL
from emptychair.core.spaces import NO_SPACES, Space, each
from emptychair.games.guided.effects import apply, do_in
from emptychair.games.guided.moving import move_to
from emptychair.games.guided.owner import Owner
from emptychair.games.guided.picking import ELSEWHERE, StepByHandError, Wanted, pick_space
from emptychair.games.guided.priorities import priority_lines
from emptychair.games.guided.sheet import all_of

BY_HAND = ""
"""The instruction of a side that the owner has carried out from the box."""


def title_of(instruction: Instruction) -> str:
    return capitalised(instruction.title)


@dataclass
class _Begun:
    """An activity so far, which a later box may go on with."""

    most: int | None
    selected: set[Space] = field(default_factory=set)
    count: int = 0
    """Of its spaces, unlisted ones too."""
    has_limit: bool = False
    """Whether its own limit is settled, which may take a roll."""
    has_failed: bool = False
    """A roll has ended the part of it that needs rolls."""


class GuidedTurn:
    def __init__(self, owner: Owner, action: str) -> None:
        self._owner, self._sheet = owner, owner.sheet
        self.allows_special = action == OP_SPECIAL
        self._is_limited = action == LIMITED_OP
        self.has_operated = self.has_used_special = False
        self._activation = Activation(self._sheet.chance)
        self._card: Card | None = None
        self._begun: dict[str, _Begun] = {}
        self._sheet.turn |= {"limited": self._is_limited, "has_operated": False}

    def take_up(self, card: Card | None) -> None:
        self._card = card
        self._activation.reset(0)
        self._begun = {}

    def operate(self, instruction: str, *, more: bool) -> bool:
        if instruction == BY_HAND:
            return True
        found = self.instruction(instruction)
        if not found.steps:
            apply(self._sheet, found.effects)
            return True
        if self._follow(found, 1 if self._is_limited else None):
            self._note_operation()
        return self.has_operated

    def may_add(self, instruction: str) -> str | None:
        if not self.allows_special:
            return "no Special Activity is allowed"
        return "the turn has had its Special Activity" if self.has_used_special else None

    def add_special(self, instruction: str) -> bool:
        found = self.instruction(instruction)
        self.has_used_special = self._follow(found, None)
        if self.has_used_special and found.during:
            self._note_operation()
        return self.has_used_special

    def title(self, instruction: str) -> str:
        return title_of(self.instruction(instruction))

    def has_acted(self) -> bool:
        return self.has_operated or self.has_used_special

    def instruction(self, name: str) -> Instruction:
        return self._sheet.pack.instruction(self._sheet.faction, name)

    def _note_operation(self) -> None:
        self.has_operated = self._sheet.turn["has_operated"] = True

    def _follow(self, instruction: Instruction, most: int | None) -> bool:
        """Returns whether anything was done."""
        sheet, title = self._sheet, title_of(instruction)
        sheet.trace.add(ActivityBegun(sheet.faction, title))
        begun = self._begun.setdefault(instruction.title, _Begun(most))
        if instruction.limit and not begun.has_limit:
            limit = self._owner.number(instruction.limit.node, f"{title}, number of spaces")
            begun.most, begun.has_limit = limit if most is None else min(most, limit), True
        sheet.selected = begun.selected
        steps = _Steps(self._owner, instruction, begun, self._activation, self._activates)
        try:
            steps.follow(instruction.steps, restart=instruction.restart)
        except StepByHandError:
            sheet.trace.add(Told(None, "By hand", f"You finished {title}"))
            steps.is_done = True
        if steps.is_done:
            for note in (
                *instruction.notes,
                *priority_lines(sheet.pack, sheet.faction, " ".join(steps.taken)),
            ):
                sheet.trace.add(Told(None, title, note))
            sheet.trace.add(CarriedOut(title))
            apply(sheet, instruction.effects)
        else:
            sheet.trace.add(Stopped(title, "no space qualifies", "no_space"))
        return steps.is_done

    def _activates(self, instruction: Instruction) -> bool:
        """The number is settled only now, so a track that it reads is not asked for in vain."""
        begun = self._begun[instruction.title]
        if begun.has_failed:
            return True
        if self._activation.is_owed:
            numbers = (
                self._owner.number(number.node, "Activation Number")
                for number in (instruction.activation, self._card and self._card.activation)
                if number
            )
            self._activation.number = next(filter(None, numbers), 0)
        if self._activation.go_on():
            return True
        if instruction.failure:
            begun.has_failed = True
            self._sheet.trace.add(Told(None, title_of(instruction), f"The roll ends {instruction.failure}"))
        return begun.has_failed


class _Steps(Follower[Step]):
    def __init__(
        self,
        owner: Owner,
        instruction: Instruction,
        begun: _Begun,
        activation: Activation,
        activates: Callable[[Instruction], bool],
    ) -> None:
        self._owner, self._instruction, self._begun = owner, instruction, begun
        self._activation, self._activates, self._title = activation, activates, title_of(instruction)
        self.is_done = not instruction.steps
        self.taken: list[str] = []
        """The words of the steps that were taken, and of their columns."""

    def find_candidates(self, progress: Progress[Step]) -> bool:
        sheet, step, instruction = self._owner.sheet, progress.step, self._instruction
        stop = instruction.stop and Node("not", (instruction.stop.node,))
        tests = [test.node for test in (step.legal, step.where) if test]
        if stop and not sheet.holds(stop):
            tests.append(stop)
        where = all_of(*tests) if tests else None
        revisits = step.repeat or any(part.name == "selected" for part in all_of(where).walk())
        used = set(each(progress.tried)) | (set() if revisits else sheet.selected)
        if self._begun.most is not None and self._begun.count >= self._begun.most:
            if not revisits or ELSEWHERE in sheet.selected:
                return False
            used |= set(sheet.spaces) - sheet.selected
        lines = [
            capitalised(step.says),
            *["A destination needs pieces that can move there."] * bool(step.moves),
        ]
        lines += instruction.notes
        source = instruction, step
        column = step.column or (None if step.by_hand else step.column)
        self._wanted = Wanted(self._title, column, where, bool(step.legal), used, lines, source=source)
        spaces = [space for space in sheet.spaces if space not in used] + [None] * (not sheet.has_every_space)
        return any(sheet.holds(all_of(where), space) is not False for space in spaces)

    def applies(self, step: Step) -> bool:
        return not step.when or self._owner.holds(step.when.node, f"{self._title}: {step.says}")

    def limit(self, step: Step) -> int | None:
        return self._owner.number(step.limit.node, f"{self._title}, number of spaces") if step.limit else None

    def take(self, progress: Progress[Step]) -> bool:
        owner, step = self._owner, progress.step
        rolls = self._instruction.rolls_after(step)
        if rolls and not self._activates(self._instruction):
            return False
        if self._begun.has_failed:
            self._wanted.lines = [
                *self._wanted.lines,
                f"A failed roll has ended {self._instruction.failure}.",
            ]
            self._wanted.is_exact = False
        if (space := pick_space(owner, self._wanted)) is None:
            progress.is_open = False
            return False
        progress.tried |= NO_SPACES if space == ELSEWHERE else 1 << space
        self._begun.count += space == ELSEWHERE or space not in owner.sheet.selected
        owner.sheet.selected.add(space)
        do_in(owner.sheet, space, capitalised(step.says), step.effects)
        if step.moves:
            move_to(owner, space, step.moves)
        self._activation.is_owed |= rolls
        self.is_done = True
        self.taken += [step.says, *(row.column or "" for row in step.column)]
        return progress.count_space()
