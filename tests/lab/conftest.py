from copy import deepcopy

import pytest
import tomlkit
from support.command import emptychair
from support.tables import pack


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("EMPTYCHAIR_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("COLUMNS", "200")
    return tmp_path / "home"


@pytest.fixture
def run():
    return emptychair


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
