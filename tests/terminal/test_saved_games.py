"""The commands that make, list, move and remove saved games."""

import json
import re
from contextlib import closing

import pytest

from emptychair.table.saves.store import Store

NEW = ("new", "game", "--scenario", "short")


def test_new_shows_the_set_up_and_keeps_its_options(terminal):
    flags = ["--play", "VC", "--play", "ar", "--no-win-early", "--play-on", "--period-capabilities"]
    shown = terminal.run(*NEW, *flags, "--period-events", "--pack", "trung")
    assert "  Saigon\n" in shown
    assert re.search(r"period events +Yes", terminal.play("fix"))
    position = json.loads(terminal.run("export", "game", "--position"))
    assert position["players"] == ["arvn", "vc"]
    assert "options" not in position
    assert terminal.position()["options"] == {"players_win_early": False, "play_on": True}
    assert position["lasting"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("new", "game", "--scenario", "huge"), "unknown scenario 'huge'"),
        ((*NEW, "--play", "france"), "unknown faction 'france'"),
        ((*NEW, "--pack", "nowhere"), "nowhere"),
        (("play",), "no saved games"),
        (("export", "other"), "unknown saved game"),
        (("import", "missing.json", "--name", "game"), "missing.json"),
    ],
)
def test_a_mistake_is_named_and_stores_nothing(terminal, arguments, cause):
    assert cause in terminal.run(*arguments, status=2)
    with closing(Store(terminal.home)) as store:
        assert store.games() == []


def test_a_game_is_renamed_listed_and_deleted_only_when_confirmed(terminal):
    name = "[bold]Tết; ../x"
    terminal.run(*NEW)
    assert "exists already" in terminal.run(*NEW, status=2)
    terminal.run("rename", "game", name)
    assert "nothing was deleted" in terminal.run("delete", name, status=2)
    assert "Nothing was deleted" in terminal.run("delete", name, typed=b"maybe\nno\n")
    assert terminal.run("list").startswith(f"{name}\n")
    terminal.run("delete", name, typed=b"y\n")
    assert "no saved games" in terminal.run("list")


def test_an_export_comes_back_and_the_last_game_is_the_default(terminal, tmp_path):
    terminal.run(*NEW, "--events", "virtual", "--seed", "1")
    terminal.play("", "", "", "undo")
    exported, path = terminal.run("export", "game"), tmp_path / "game.json"
    path.write_text(exported, encoding="utf-16")
    assert "exists already" in terminal.run("import", str(path), "--name", "game", status=2)
    terminal.run("import", str(path), "--name", "copy")
    assert json.loads(terminal.run("export", "copy"))["turns"] == json.loads(exported)["turns"]
    assert terminal.run("play").startswith("copy.")
