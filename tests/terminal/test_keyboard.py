"""The prompt at a terminal, and two of them on one game."""

import os
import re
import select
import subprocess
from contextlib import contextmanager

import pytest
from support.tables import position

pty = pytest.importorskip("pty", reason="needs a pseudo-terminal")

COLOUR = re.compile(r"\x1b\[(?:[0-9]+;)*3[1-8][;m]")


class Window:
    def __init__(self, descriptor, process):
        self._descriptor, self.process, self.screen = descriptor, process, ""

    def press(self, keys, expected):
        """Type, then wait for a text and for the prompt that follows it."""
        start = len(self.screen)
        os.write(self._descriptor, keys.encode())
        while not re.search(expected, self.screen[start:], re.DOTALL):
            assert select.select([self._descriptor], [], [], 30)[0], self.screen[start:]
            self.screen += os.read(self._descriptor, 65536).decode(errors="replace")

    def answer(self, keys, expected):
        self.press(keys, re.escape(expected) + r".*\x1b\[\?2004h")


@contextmanager
def window(terminal, **environment):
    ours, theirs = pty.openpty()
    environment = terminal.environment | {"PROMPT_TOOLKIT_NO_CPR": "1"} | environment
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    process = subprocess.Popen([*terminal.command, "play"], env=environment, **streams)
    try:
        opened = Window(ours, process)
        opened.answer("", "Type help")
        yield opened
    finally:
        process.kill()
        process.wait()
        os.close(ours)
        os.close(theirs)


def test_one_key_for_a_bot_one_for_why_and_ctrl_c_leaves(terminal):
    terminal.run("new", "game", "--scenario", "short", "--seed", "1", "--events", "virtual")
    with window(terminal) as keys:
        keys.answer("\r", "Turn 1")
        keys.answer("\r", "Turn 2")
        keys.answer("?", "row of its chart")
        keys.press("\x03", "Everything is saved")
        assert keys.process.wait(30) == 0
    assert COLOUR.search(keys.screen)
    assert "turn 2" in terminal.run("list")


def test_completion_history_and_no_colour(terminal):
    terminal.start_from(position(card=107, players=["vc"]))
    with window(terminal, NO_COLOR="1") as keys:
        keys.press("pieces siha\t", "noukville")
        keys.answer("\r", "Next to")
        keys.press("\x1b[A", "pieces")
        keys.answer("\r", "Next to")
        keys.press("\x04", "Everything is saved")
    assert not COLOUR.search(keys.screen)


def test_a_line_typed_at_an_outdated_question_is_not_played(terminal):
    terminal.start_from(position(card=107, players=["vc"]))
    with window(terminal) as keys:
        terminal.play("rally; hue; done")
        played = terminal.position()
        keys.answer("pass\r", "moved on in another window")
    assert terminal.position() == played
