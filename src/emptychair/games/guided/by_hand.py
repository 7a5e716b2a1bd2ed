"""While the owner reads from the box, the app still rolls, counts, runs columns and breaks ties."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from emptychair.bot.pack.columns import Row
from emptychair.bot.play.activation import Activation
from emptychair.core.grammar import capitalised, listing
from emptychair.core.questions import Choice
from emptychair.core.records import ActivationRoll
from emptychair.core.spaces import Space
from emptychair.core.trace import of_kind
from emptychair.games.guided.effects import do_in
from emptychair.games.guided.moving import move_to
from emptychair.games.guided.owner import Owner
from emptychair.games.guided.picking import (
    _FEW,
    ELSEWHERE,
    StepByHandError,
    Wanted,
    name_of,
    pick_space,
    roll_between,
)
from emptychair.games.guided.priorities import priority_lines

_COLUMN = "!column:"
_NUMBERS = tuple(Choice(str(number), str(number)) for number in range(1, 6))


class ByHand:
    """One screen that comes back after each thing that the app does for the owner."""

    def __init__(self, owner: Owner, *, with_activation: bool = False) -> None:
        self._owner, self._sheet = owner, owner.sheet
        self._with_activation = with_activation
        self._number: int | None = None
        self._rolls = 0
        self._picked: list[Space] = []
        self._by_column: dict[str, set[Space]] = {}
        self._dice = self._said = ""

    def run(self, heading: str, lines: Sequence[str], endings: Sequence[Choice], **more: Any) -> str:
        """Returns the id of the ending that the owner takes."""
        self._roll()
        while True:
            picked = [name_of(self._sheet, space) for space in self._picked]
            so_far = [f"Spaces so far ({len(picked)}): {listing(picked)}"] if picked else []
            said = [*lines, *filter(None, [self._dice, *so_far, self._said])]
            # Numbered, so that a second roll of the same face is seen to be new.
            result = self._said.replace("Activation:", f"Activation roll {self._rolls}:")
            shown = [*lines, *priority_lines(self._sheet.pack, self._sheet.faction)]
            shown += [*filter(None, [self._dice, self._spaces_so_far(), result])]
            choices = [*endings, *self._tools()]
            answer = self._owner.pick("by_hand", heading, choices, said, shown=shown, result=result, **more)
            if any(answer == ending.id for ending in endings):
                return answer
            self._said = ""
            with suppress(StepByHandError):
                self._use(answer)

    def _spaces_so_far(self) -> str:
        names = [self._sheet.names[space] for space in self._picked if space != ELSEWHERE]
        names += [f"{unlisted} unlisted"] if (unlisted := self._picked.count(ELSEWHERE)) else []
        return f"Spaces so far ({len(self._picked)}): {listing(names)}" if names else ""

    def _tools(self) -> list[Choice]:
        sheet = self._sheet
        columns = sheet.pack.column_names(sheet.faction)
        if self._number is None:
            activation = Choice("!activation", "Roll for Activation", then=_NUMBERS)
        else:
            activation = Choice("!activation", "Roll for Activation", f"against {self._number}")
        return [
            *(Choice(_COLUMN + name, f"Pick a space: {name.replace('_', ' ')}") for name in columns),
            Choice(_COLUMN, "Pick a space with a column from the box"),
            Choice("!moves", "Run the move priorities"),
            *[activation] * self._with_activation,
            Choice("!count", "Break a tie", then=_FEW),
            *[Choice("!dice", "Roll the dice again")] * bool(self._dice),
        ]

    def _use(self, tool: str) -> None:
        if tool == "!dice":
            self._roll()
        elif tool == "!count":
            self._said = roll_between(self._owner)
        elif tool == "!activation":
            self._activate()
        elif tool == "!moves":
            self._move()
        else:
            self._pick(tool.removeprefix(_COLUMN), "Pick")

    def _roll(self) -> None:
        if self._sheet.state.dice == "virtual":
            a, b, c, d = (self._sheet.chance.roll("") for _ in range(4))
            self._dice = f"Dice: 1d6 = {a}, 2d6 = {a + b}, 3d6 = {a + b + c}, 1d3 = {(d + 1) // 2}"

    def _activate(self) -> None:
        if self._number is None:
            self._number = self._owner.count("activation", "What is the Activation Number?", 0, 6)
        self._rolls += 1
        activation = Activation(self._sheet.chance)
        activation.reset(self._number)
        activation.is_owed = True
        verdict = "go on to another space" if activation.go_on() else "stop"
        roll = of_kind(ActivationRoll, self._sheet.trace.records)[-1].roll if self._number else None
        self._said = f"Activation: {roll or 'any roll'} against {self._number}, so {verdict}"

    def _pick(self, column: str, about: str) -> Space | None:
        about = capitalised(column.replace("_", " ")) or about
        rows = [Row.model_construct(column=column)] if column else None
        # One column picks a space once, but another may pick it again. One from the box could be any.
        used = self._by_column.setdefault(column, set()) if column else set()
        space = pick_space(self._owner, Wanted(about, rows, used=set(used)))
        if space is not None:
            used.add(space)
            self._picked += [space] * (space == ELSEWHERE or space not in self._picked)
            do_in(self._sheet, space, f"Selected{f' for {column}' * bool(column)}".replace("_", " "), {})
        return space

    def _move(self) -> None:
        sheet = self._sheet
        names = sheet.pack.column_names(sheet.faction)
        columns = [*(Choice(_COLUMN + name, name) for name in names), Choice(_COLUMN, "One from the box")]
        column = self._owner.pick("moves", "Which column picks the destination?", columns) if names else ""
        table = next(iter(sheet.pack.moves), None)
        if len(sheet.pack.moves) > 1:
            tables = [Choice(name, name.replace("_", " ")) for name in sheet.pack.moves]
            table = self._owner.pick("moves", "Which move priorities?", tables)
        if (destination := self._pick(column.removeprefix(_COLUMN), "Destination")) is not None:
            move_to(self._owner, destination, table)
