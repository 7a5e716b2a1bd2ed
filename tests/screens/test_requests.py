"""What the screens make of a request, whatever carried it."""

import subprocess
import sys

import pytest

from emptychair.screens.app import respond
from emptychair.screens.exchange import Request
from emptychair.screens.router import MAX_FORM_BYTES


@pytest.mark.parametrize(
    ("path", "form", "cause"),
    [
        ("/new", {"name": "x", "scenario": "shrot"}, "did you mean"),
        ("/new", {"name": "", "scenario": "short"}, "name needs"),
        ("/new", {"name": "x", "scenario": "short", "seed": "1e9"}, "whole number"),
        ("/new", {"name": "x", "scenario": "short", "pack": "../pack.toml"}, "Unknown pack"),
        ("/new", {"name": "x" * MAX_FORM_BYTES}, "form is over the limit"),
        ("{game}/go", {}, "revision"),
        ("{game}/go", {"revision": 1}, "moved on"),
        ("{game}/answer", {"revision": 0, "answer": "x"}, "No question"),
        ("{game}/go-to", {"revision": 0, "turn": 99}, "no turn 99"),
        ("{game}/correct", {"revision": 0, "position.card": "["}, "valid JSON"),
        ("{game}/spaces/hew/correct", {"revision": 0}, "Unknown space"),
        ("/games/99999999999999999999/go", {"revision": 0}, "no such page"),
    ],
)
def test_a_bad_request_names_its_cause(visitor, game, path, form, cause):
    reply = visitor.post(path.format(game=game), **form)
    assert 400 <= reply.status < 500
    assert cause in reply.body


@pytest.mark.parametrize("change", ["go", "answer", "undo", "redo", "go-to", "rename", "delete"])
def test_a_link_cannot_change_a_game(visitor, game, change):
    assert visitor.get(f"{game}/{change}?revision=0").status == 405


def test_a_plain_form_gets_a_redirect_and_the_script_gets_the_screen(visitor, game):
    plain = respond(visitor.site, Request("POST", f"{game}/go", b"revision=0"))
    assert (plain.is_redirect, plain.location, plain.body) == (True, game, "")
    shown = visitor.post(f"{game}/go", revision=1)
    assert (shown.status, shown.location, shown.body) == (200, game, visitor.get(game).body)


def test_a_file_that_one_screen_gives_is_taken_by_another(visitor, game):
    exported = visitor.get(f"{game}/export")
    assert exported.file_name == "Tracked.json"
    imported = respond(visitor.site, Request("POST", "/import?file=Again.json", exported.body.encode()))
    assert "<h1>Again</h1>" in visitor.get(imported.location).body


def test_the_odds_can_be_played_in_slices(visitor, game):
    replies = [visitor.get(f"{game}/odds").body for _ in range(3)]
    assert ['data-final="true"' in reply for reply in replies] == [False, False, True]
    assert "From 2 of 3 games" in replies[1]


_PLAY_A_TURN = """
import sys
from pathlib import Path
from emptychair.games.shelf import Shelf
from emptychair.screens.app import respond
from emptychair.screens.exchange import Request
from emptychair.screens.site import Site
from emptychair.table.saves.store import Store

site = Site(Store(Path(sys.argv[1])), Shelf(), None)
for address, form in (("/new", b"name=x&scenario=short"), ("/games/1/go", b"revision=0")):
    assert respond(site, Request("POST", address, form, follows=True)).status == 200
print(*sys.modules)
"""


def test_playing_loads_no_server_no_lab_and_no_editor(tmp_path):
    command = [sys.executable, "-c", _PLAY_A_TURN, tmp_path]
    loaded = subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stdout.split()
    heavy = ("starlette", "uvicorn", "multiprocessing", "emptychair.lab", "emptychair.web")
    heavy += ("emptychair.editor", "emptychair.handbook")
    assert "emptychair.screens.routes.play" in loaded
    assert [name for name in loaded if name.startswith(heavy)] == []


def test_the_latest_games_come_before_the_ways_to_start_and_the_rest_after(visitor):
    for name in ("Alpha", "Bravo", "Charlie", "Delta"):
        visitor.post("/new", name=name, scenario="short", seed=1)
    order = ["Delta", "Charlie", "Bravo", "New game", "Earlier games", "Alpha"]
    assert sorted(order, key=visitor.get("/").body.index) == order
