import json
import os
import subprocess
import sys
from contextlib import closing
from unittest.mock import patch

import pytest
from support.command import emptychair

from emptychair.games.shelf import Shelf
from emptychair.table.saves.store import Store
from emptychair.table.table import Table
from emptychair.table.transfer.game_files import import_file

SHELF = Shelf()


class Terminal:
    """The real command, with its saved games in a folder of its own."""

    def __init__(self, home):
        self.home = home
        self.command = [sys.executable, "-m", "emptychair"]
        self.environment = {**os.environ, "EMPTYCHAIR_HOME": str(home), "TERM": "xterm"}
        for name in ("NO_COLOR", "FORCE_COLOR"):
            self.environment.pop(name, None)

    def run(self, *arguments, typed=b"", status=0):
        """Standard output, or standard error if the command should fail. Only `play` gets a process."""
        if arguments[0] != "play":
            with patch.dict(os.environ, self.environment, clear=True):
                ran = emptychair(*arguments, typed=typed)
            assert ran.status == status, ran.err
            return ran.err if status else ran.out
        done = subprocess.run(
            [*self.command, *arguments], input=typed, capture_output=True, env=self.environment, timeout=120
        )
        assert done.returncode == status, done.stderr.decode()
        assert b"Traceback" not in done.stderr
        return (done.stderr if status else done.stdout).decode().replace("\r\n", "\n")

    def play(self, *lines, name="game"):
        """The whole screen, which must fit 80 columns."""
        screen = self.run("play", name, typed="".join(f"{line}\n" for line in lines).encode())
        assert [line for line in screen.splitlines() if len(line) > 80] == []
        return screen

    def replies(self, *lines):
        """What followed each line, without its line breaks."""
        parts = self.play(*lines).split("\n>")[1:]
        assert len(parts) == len(lines)
        return [" ".join(part.partition("\n")[2].split()) for part in parts]

    # Starting a process takes longer than most tests, so these two go straight to the saved games.

    def start_from(self, position):
        with closing(Store(self.home)) as store:
            import_file(store, SHELF, "game", json.dumps(position).encode())

    def position(self):
        with closing(Store(self.home)) as store:
            table = Table(store, SHELF, store.find("game"))
            return table.view().snapshot["position"]


@pytest.fixture
def terminal(tmp_path):
    return Terminal(tmp_path)
