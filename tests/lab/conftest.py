import sys
from copy import deepcopy
from typing import NamedTuple

import pytest
import tomlkit
from support.tables import pack

from emptychair.cli import main


class Ran(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("EMPTYCHAIR_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("COLUMNS", "200")
    return tmp_path / "home"


@pytest.fixture
def run(monkeypatch, capsys):
    """The `emptychair` command, in this process."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["emptychair", *map(str, arguments)])
        with pytest.raises(SystemExit) as ending:
            main()
        return Ran(ending.value.code, *capsys.readouterr())

    return run


@pytest.fixture
def whole_pack(tmp_path):
    """Writes Trưng as one file after a change. Unlike an overlay, it can lack an entry."""

    def write(change):
        data = deepcopy(pack().data)
        change(data)
        path = tmp_path / "whole.toml"
        path.write_text(tomlkit.dumps(data), encoding="utf-8")
        return path

    return write
