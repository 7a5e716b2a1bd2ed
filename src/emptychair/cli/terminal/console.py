"""Output within 80 columns, and input from a keyboard or a pipe."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property

from rich.console import Console as RichConsole
from rich.text import Text

from emptychair.cli.piped import piped_lines
from emptychair.cli.terminal.names import Suggest, fold
from emptychair.cli.text import change_lines, indented
from emptychair.core.errors import UserError
from emptychair.core.grammar import capitalised
from emptychair.core.ledger import Line
from emptychair.core.report import Change, Report

MAX_LINE = 500


class Console:
    def __init__(self) -> None:
        self._out = RichConsole(color_system=None if os.environ.get("NO_COLOR") else "auto", soft_wrap=True)

    def lines(self, lines: Iterable[str], style: str = "") -> None:
        # Imported games bring their own text, which must not steer the terminal.
        shown = ["".join(c if c.isprintable() else "?" for c in line) for line in lines]
        if shown:
            self._out.print(Text("\n".join(shown), style=style))

    def say(self, text: str = "", depth: int = 0, style: str = "") -> None:
        self.lines(indented(text, depth) or [""], style)

    def heading(self, text: str, style: str = "bold") -> None:
        self.say()
        self.say(text, style=style)

    def problem(self, text: str) -> None:
        self.say(capitalised(text), style="red")

    def changes(self, changes: Iterable[Change]) -> None:
        for line in change_lines(Report("", tuple(changes))):
            self.lines([line], "" if line.startswith("    ") else "cyan")

    def ledger(self, lines: Iterable[Line]) -> None:
        for line in lines:
            self.say(line.place, 1, "cyan")
            for step in line.steps:
                self.say(step, 2)
            for name, pieces, markers in line.holds:
                held = "; ".join(filter(None, [", ".join(map(str, pieces)) or "no pieces", markers]))
                self.say(f"{'Now' if name == line.place else f'{name} now'}: {held}", 2, "dim")

    def read(self, suggest: Suggest = lambda _: (), hint: str = "") -> str:
        """Raises EOFError at the end of input, KeyboardInterrupt on Ctrl-C, UserError if it is too long."""
        if sys.stdin.isatty() and sys.stdout.isatty():
            line = self._keyboard(suggest, hint)
        elif (piped := next(self._pipe, None)) is None:
            raise EOFError
        else:
            line = piped
            self.say(f"> {line[:MAX_LINE]}")
        if len(line) > MAX_LINE:
            raise UserError(f"a line may have at most {MAX_LINE} characters")
        return line.strip()

    def confirm(self, question: str) -> bool:
        while True:
            self.say(f"{question} (yes or no)", style="bold yellow")
            reply = fold(self.read(lambda _: ("yes", "no"), "yes or no"))
            if reply in ("y", "yes", "n", "no"):
                return reply[0] == "y"

    @cached_property
    def _keyboard(self) -> Callable[[Suggest, str], str]:
        from emptychair.cli.terminal.keyboard import Keyboard

        return Keyboard().read

    @cached_property
    def _pipe(self) -> Iterator[str]:
        return piped_lines(sys.stdin.buffer, MAX_LINE)
