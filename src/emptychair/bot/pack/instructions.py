"""A pack's instructions, and its guidance for the questions that rules and Events ask.

An instruction only names selection steps. What a step does in a space belongs to the game.
"""

from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, ValidationInfo, model_validator

from emptychair.bot.language.wording import words
from emptychair.bot.pack.columns import Column
from emptychair.bot.pack.deeds import deeds_of
from emptychair.bot.pack.fields import (
    BoardFact,
    BoardRoll,
    InstructionName,
    KindsField,
    MovesName,
    Name,
    OrderName,
    SpaceFact,
    SpaceRoll,
    TacticName,
    Text,
    listed,
    named,
    reading,
)
from emptychair.bot.pack.moves import MoveRow
from emptychair.core.errors import UnknownNameError, quoted
from emptychair.core.reading import Model

MAX_STEPS = 40

_ABOUT_MOVES = ("origins", "useful_origins_only", "until", "at_most", "repeat", "in_place")


class Step(Model):
    """Do one thing in space after space, best first, for as long as some space qualifies."""

    do: str = ""
    """A deed of the game's rules. Empty if the app has no rule for it, so that the owner does it."""
    says: Text = ""
    """The step in its owner's words, which are only ever shown. By default, the deed's usual words."""
    mark: Literal["star", "white"] | None = None
    """A starred step needs no roll, and is done after a failed one and in a Limited Operation too.

    No roll follows a step with a white numeral, but an earlier failure stops it.
    """
    pieces: KindsField | None = None
    """The only kinds that the deed may place, remove or replace."""
    count: BoardRoll | None = None
    """The most pieces in each space."""
    when: BoardRoll | None = None
    where: SpaceFact | None = None
    column: Column = []
    limit: BoardRoll | None = None
    roll: bool | None = None
    """Whether an Activation roll that is owed comes first. By default, as the instruction says."""
    tactic: TacticName | None = None
    moves: MovesName | None = None
    """The move table that brings pieces to each space."""
    origins: SpaceFact | None = None
    useful_origins_only: bool = False
    until: SpaceFact | None = None
    at_most: Annotated[int, Field(ge=1)] | None = None
    """With `until`, this replaces the table's own rows for what moves."""
    repeat: bool = False
    """A destination may be chosen again."""
    in_place: SpaceFact | None = None
    """A destination that passes this test is selected even if nothing moves there."""
    legal: SpaceFact | None = None
    """Where the rules allow it, if the app has no rule for it. Without this it cannot tell, so it asks."""
    effects: dict[str, SpaceFact] = {}
    no_space: bool = False
    """For a step with no deed: it is done once, and in no space."""
    by_hand: bool = False
    """The app has not read its words, so the owner picks the spaces as well."""
    unconfirmed: bool = False
    """Its words now read differently than when they were stored. Its card side is not played."""

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        if not (self.do or self.says):
            raise ValueError("a step needs do or says")
        if self.do and (self.no_space or self.by_hand):
            raise ValueError("only a step with no do has no_space or by_hand")
        if self.moves and self.do not in ("move", ""):
            raise ValueError('only a step with do = "move" has moves')
        for name in _ABOUT_MOVES:
            if getattr(self, name) and not self.moves:
                raise ValueError(f"{name} needs moves, the name of a move table")
        if self.in_place and self.repeat:
            raise ValueError("with both in_place and repeat, the step would never end")
        return self

    @cached_property
    def goal(self) -> MoveRow | None:
        if not (self.until or self.at_most):
            return None
        says = f"Bring {f'up to {self.at_most}' if self.at_most else 'enough'}"
        says += f", until {words(self.until, subject='the destination')}" if self.until else ""
        return MoveRow.model_construct(says=says, until=self.until, at_most=self.at_most)


class Instruction(Model):
    activity: str = ""
    """An activity of the game's rules. Empty if the app has no rule for it."""
    title: Name
    """Its name as the card has it. By default, the activity's."""
    steps: Annotated[list[Step], Field(max_length=MAX_STEPS)] = []
    during: Name | None = None
    """The Operation that this Special Activity is part of, begun now if need be."""
    roll: bool = False
    activation: BoardFact | None = None
    """Replaces the card's Activation Number, unless it comes to 0."""
    stop: BoardFact | None = None
    """No further space is selected once this holds."""
    restart: bool = False
    """After each space, go back to the first step."""
    ends_when_stuck: bool = False
    """End, instead of trying the next best, when nothing can move to the best destination."""
    target: BoardRoll | None = None
    """A number, settled once, that the steps read as `target`."""
    effects: dict[str, BoardFact] = {}
    """What happens to tracks afterwards. With no steps, the instruction is just this."""
    limit: BoardRoll | None = None
    """The most spaces for all its steps together."""
    failure: Text = ""
    """What a failed Activation roll ends, if the Operation goes on without that."""
    notes: Annotated[list[Text], Field(max_length=MAX_STEPS)] = []
    """Small print, which the owner is shown and applies."""

    @model_validator(mode="before")
    @classmethod
    def _with_usual_words(cls, data: Any, info: ValidationInfo) -> Any:
        if (
            not isinstance(data, dict)
            or not isinstance(activity := data.get("activity"), str)
            or not activity
        ):
            return data
        vocabulary = reading(info).vocabulary
        if activity not in vocabulary.activities:
            raise UnknownNameError("activity", activity, vocabulary.activities)
        data = {"title": vocabulary.titles.get(activity, activity.replace("_", " ").title()), **data}
        if isinstance(steps := data.get("steps"), list):
            usual = {deed: its.ways[0] for deed, its in deeds_of(vocabulary, activity).items()}
            data["steps"] = [
                {"says": usual.get(str(step.get("do")), ""), **step} if isinstance(step, dict) else step
                for step in steps
            ]
        return data

    @model_validator(mode="after")
    def _known_steps(self, info: ValidationInfo) -> Self:
        if not (self.steps or self.effects):
            raise ValueError("an instruction needs steps or effects")
        activities = reading(info).vocabulary.activities
        if self.activity and self.during and self.during not in activities:
            raise UnknownNameError("activity", self.during, activities)
        for step in self.steps:
            if step.do and not self.activity:
                raise ValueError(f"with no activity, a step has only says, not do = {quoted(step.do)}")
            if step.do and step.do not in activities[self.activity]:
                raise UnknownNameError(f"step for {self.activity}", step.do, activities[self.activity])
        return self

    def rolls_after(self, step: Step) -> bool:
        """Whether a space of this step leaves an Activation roll owed."""
        return not step.mark and (self.roll if step.roll is None else step.roll)


class Preference(Model):
    pick: str
    when: SpaceRoll | None = None


class Guide(Model):
    """How to answer one question, where the column for its purpose is not enough."""

    where: SpaceFact | None = None
    """Spaces that fail are left out. If all fail, the bot declines, or uses them all if it may not."""
    column: Column | None = None
    count: SpaceRoll | None = None
    """How many spaces, pieces or steps. For a yes-or-no question, 0 is no. By default, the most."""
    option: Annotated[list[Annotated[Preference, named("pick")]], BeforeValidator(listed)] = []
    order: OrderName | None = None
    instruction: InstructionName | None = None
    tactic: TacticName | None = None


class EventSide(Model):
    """The bots' side of an Event."""

    effective: BoardRoll | None = None
    tactic: TacticName | None = None
    """A further test of effectiveness that no expression can make."""
    questions: dict[str, Guide] = {}


class EventNotes(Model):
    unshaded: EventSide | None = None
    shaded: EventSide | None = None
