"""What differs on Windows, as far as another system can show it. `mypy --platform win32` does the rest."""

import ast
import asyncio
import json
import mimetypes
import os
import re
import subprocess
import sys
from contextlib import closing

import httpx
import pytest
from support.command import emptychair
from support.source import PACKAGE, source_files

from emptychair.cli.terminal.saves import play_command
from emptychair.core.files import is_device
from emptychair.games.shelf import Shelf
from emptychair.lab.forecaster import BackgroundForecaster
from emptychair.screens.site import Site
from emptychair.table.saves.store import Store
from emptychair.web.app import create_app
from emptychair.web.guard import LOOPBACK, Access

POSIX_MODULES = {"curses", "fcntl", "grp", "posix", "pty", "pwd", "readline", "resource", "termios", "tty"}
OPENS_TEXT = re.compile(r"(?<!\bos\.)(?<!webbrowser\.)\b(open|read_text|write_text|TextIOWrapper)$")
POSIX_TEXT = re.compile(r"^(/(tmp|dev|proc|etc|usr|var|home|bin)\b|~/|fork$|forkserver$)|%-[dmHIMSj]")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("EMPTYCHAIR_HOME", str(tmp_path / "Thư mục của tôi"))
    monkeypatch.chdir(tmp_path)
    return tmp_path / "Thư mục của tôi"


@pytest.fixture
def as_windows(monkeypatch):
    return lambda: monkeypatch.setattr(sys, "platform", "win32")


def assumption_in(node):
    match node:
        case ast.Import(names) if {alias.name for alias in names} & POSIX_MODULES:
            return "a POSIX module"
        case ast.ImportFrom(module) if module in POSIX_MODULES:
            return "a POSIX module"
        case ast.Constant(str(text)) if POSIX_TEXT.search(text):
            return "a POSIX path, date format or way to start a process"
        case ast.Call(function, arguments, keywords) if OPENS_TEXT.search(ast.unparse(function)):
            is_binary = any(re.fullmatch(r"'[rwax]\+?b\+?'", ast.unparse(given)) for given in arguments)
            if not is_binary and "encoding" not in [keyword.arg for keyword in keywords]:
                return "the default encoding"
    return None


def test_the_source_assumes_no_posix_module_or_path_and_no_default_encoding():
    found = [
        (path, node.lineno, assumption)
        for path, text in source_files(".py")
        for node in ast.walk(ast.parse(text))
        if (assumption := assumption_in(node))
    ]
    assert found == []


def test_windows_can_hold_every_file_of_the_package(as_windows):
    paths = [path.relative_to(PACKAGE) for path in PACKAGE.rglob("*") if "__pycache__" not in path.parts]
    as_windows()
    assert len({path.as_posix().casefold() for path in paths}) == len(paths)
    for path in paths:
        assert re.fullmatch(r"[\w.-]*\w", path.name, re.ASCII), path
        assert not is_device(path.name.partition(".")[0]), path


def on_a_western_windows(*arguments, typed=b"", status=0):
    """Pipes are cp1252, which has no ư, and relying on the default encoding is an error, in workers too."""
    strict = {"PYTHONWARNDEFAULTENCODING": "1", "PYTHONWARNINGS": "error::EncodingWarning"}
    done = subprocess.run(
        [sys.executable, "-m", "emptychair", *arguments],
        input=typed,
        capture_output=True,
        env=os.environ | strict | {"PYTHONIOENCODING": "cp1252", "PYTHONUTF8": "0"},
        timeout=120,
    )
    assert done.returncode == status, done.stderr
    assert status or not done.stderr
    return (done.stderr if status else done.stdout).decode()


def test_a_game_is_played_through_pipes_that_cannot_hold_its_names(tmp_path):
    new = ["new", "Trưng", "--scenario", "short", "--events", "virtual", "--seed", "1"]
    assert "Saved as Trưng" in on_a_western_windows(*new)
    typed = "\r\npieces Huế\r\nlog Tết.txt\r\n".encode("utf-16")
    assert "Hue · city" in on_a_western_windows("play", typed=typed)
    assert (tmp_path / "Tết.txt").read_bytes().startswith("Trưng".encode())
    assert "did you mean 'Trưng'" in on_a_western_windows("export", "Trưn", status=2)
    # PowerShell's `>` recodes what it is given, and only ASCII is sure to survive.
    assert on_a_western_windows("export", "Trưng").isascii()


def test_spawned_workers_play_a_pack_from_a_folder_with_any_name(home, tmp_path):
    assert emptychair("pack", "copy", "trung", "Trưng").status == 0
    run = ["simulate", "--scenario", "short", "--games", "6", "--pack", "Trưng", "--jsonl"]
    lines = on_a_western_windows(*run, "--workers", "2", "--report", "Tết.csv").splitlines()
    assert lines == emptychair(*run, "--workers", 1).out.splitlines()
    assert [json.loads(line)["seed"] for line in lines] == list(range(6))
    assert "Trưng" in (tmp_path / "Tết.csv").read_text(encoding="utf-8-sig")


def test_commands_leave_the_saved_games_closed(home):
    """Windows cannot move or delete an open file. Closing is also what leaves a backup."""
    for command in ("new a --scenario short", "list", "export a", "rename a b", "play b", "delete b --yes"):
        assert emptychair(*command.split()).status == 0
        assert sorted(path.name for path in home.iterdir()) == ["backups", "games.sqlite3"]


def test_a_pack_cannot_take_the_name_of_a_device(as_windows, home):
    assert emptychair("pack", "copy", "trung", "console").status == 0
    as_windows()
    ran = emptychair("pack", "copy", "trung", "Aux")
    assert (ran.status, "for a device" in ran.err) == (2, True)
    assert [path.name for path in (home / "packs").iterdir()] == ["console.toml"]


@pytest.mark.parametrize(("name", "typed"), [("Tết", "Tết"), ("R&D", '"R&D"'), ("a b", '"a b"')])
def test_the_command_to_resume_is_quoted_for_windows(as_windows, name, typed):
    as_windows()
    assert play_command(name) == f"emptychair play {typed}"


def test_static_files_keep_their_types_whatever_the_system_says(home):
    """Windows has them in its registry, and a browser refuses a script or style of the wrong type."""
    wanted = {"page.js": "text/javascript", "theme.css": "text/css", "icon.svg": "image/svg+xml"}
    for name in wanted:
        mimetypes.add_type("text/plain", name[name.index(".") :])
    try:
        with closing(Store(home)) as store:
            transport = httpx.ASGITransport(
                create_app(Site(store, Shelf(), BackgroundForecaster), Access(LOOPBACK, None))
            )
            client = httpx.AsyncClient(transport=transport, base_url="http://localhost")
            types = {
                name: asyncio.run(client.get(f"/static/{name}")).headers["content-type"] for name in wanted
            }
    finally:
        for name, media_type in wanted.items():
            mimetypes.add_type(media_type, name[name.index(".") :])
    assert {name: found.partition(";")[0] for name, found in types.items()} == wanted
