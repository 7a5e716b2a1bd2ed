"""The prompt at a real terminal: completion, history, and one key for why."""

import re
from collections.abc import Iterator
from contextlib import suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition
from prompt_toolkit.history import FileHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.shortcuts import CompleteStyle

from emptychair.cli.terminal.names import Suggest, fold
from emptychair.table.saves.home import home


class Keyboard:
    def __init__(self) -> None:
        keys = KeyBindings()

        @keys.add("?", filter=Condition(lambda: not self._session.default_buffer.text))
        def _why(event: KeyPressEvent) -> None:
            event.current_buffer.text = "why"
            event.app.exit(result="why")

        self._session: PromptSession[str] = PromptSession(
            history=_History(home() / "typed.txt"),
            key_bindings=keys,
            complete_style=CompleteStyle.MULTI_COLUMN,
            complete_while_typing=False,
        )

    def read(self, suggest: Suggest, hint: str) -> str:
        return self._session.prompt("> ", completer=_Names(suggest), bottom_toolbar=f" {hint}")


class _History(FileHistory):
    def store_string(self, string: str) -> None:
        # A full disk should be reported for the game, not for this.
        with suppress(OSError):
            super().store_string(string)


class _Names(Completer):
    def __init__(self, suggest: Suggest) -> None:
        self._suggest = suggest

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        """A name may have several words, so the longest end of the line that starts one is completed."""
        line = document.text_before_cursor
        names = list(dict.fromkeys(self._suggest(line)))
        for start in (*(word.start() for word in re.finditer(r"[^\s,;]+", line)), len(line)):
            typed = line[start:]
            if not typed and line[-1:].strip():
                return
            if found := [name for name in names if fold(name).startswith(fold(typed))]:
                for name in found:
                    # Keeping the letters as typed lets Tab fill in what several names share.
                    is_literal = name.lower().startswith(typed.lower())
                    text = typed + name[len(typed) :].lower() if is_literal else name
                    yield Completion(text, -len(typed), display=name)
                return
