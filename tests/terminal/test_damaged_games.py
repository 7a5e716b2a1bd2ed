"""A damaged turn, a missing pack, and every ordinary way out."""

import json
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from functools import partial

import pytest
from support.sittings import SHELF, exported, play, resume, start

from emptychair.table.log import game_log
from emptychair.table.saves.backups import backups_in
from emptychair.table.saves.store import Store
from emptychair.table.transfer.game_files import import_file
from emptychair.table.transfer.repair import STAND_IN, repair_if_damaged

DAMAGES = [
    "UPDATE turns SET onward = '{' WHERE game = 2 AND id = ?",
    "UPDATE turns SET onward = '{\"chlid\": 1}' WHERE game = 2 AND id = ?",
    "UPDATE turns SET answers = '7' WHERE game = 2 AND id = ?",
    "UPDATE turns SET margins = cast(x'ff00' AS TEXT) WHERE game = 2 AND id = ?",
    "DELETE FROM turns WHERE game = 2 AND id = ?",
    "DELETE FROM records WHERE game = 2 AND turn = ?",
    "UPDATE records SET snapshot = substr(snapshot, 1, 99) WHERE game = 2 AND turn = ?",
    "UPDATE records SET snapshot = replace(snapshot, 'tracks', 'trucks') WHERE game = 2 AND turn = ?",
    "UPDATE records SET trace = '[3]' WHERE game = 2 AND turn = ?",
    "UPDATE records SET report = replace(report, 'headline', 'deadline') WHERE game = 2 AND turn = ?",
]


def three_games(home, damage, turn):
    with closing(Store(home)) as store:
        for name in ("first", "game", "third"):
            play(start(store, name, players=[]), 4)
    with closing(sqlite3.connect(store.path)) as database, database:
        assert database.execute(damage, (turn,)).rowcount == 1


@pytest.mark.parametrize("damage", DAMAGES)
def test_a_game_whose_last_turn_is_damaged_opens_at_the_one_before(terminal, damage):
    three_games(terminal.home, damage, 4)
    damaged = (terminal.home / "games.sqlite3").read_bytes()
    assert {"first", "game", "third"} <= set(terminal.run("list").splitlines())
    assert json.loads(terminal.run("export", "game"))["head"] == 3
    with closing(Store(terminal.home)) as store:
        table, twin = resume(store), resume(store, "third")
        assert "back at turn 3" in repair_if_damaged(table)
        assert (repair_if_damaged(table), repair_if_damaged(twin)) == ("", "")
        assert table.view().snapshot == twin.snapshot(3)
        assert play(table, 1).view().snapshot == twin.snapshot(4)
        assert game_log(import_file(store, SHELF, "copy", exported(table)))
    assert [path.read_bytes() for path in terminal.home.glob("damaged-*")] == [damaged]


def test_the_terminal_says_that_it_went_back(terminal):
    three_games(terminal.home, DAMAGES[-1], 4)
    assert "back at turn 3" in terminal.play("")


def test_an_earlier_damaged_turn_costs_only_itself(terminal):
    three_games(terminal.home, DAMAGES[-1], 2)
    first, second = terminal.replies("show 2", "show 2")
    assert "The game stands where it did" in first
    assert STAND_IN in second
    assert (
        terminal.position() == json.loads(terminal.run("export", "third"))["turns"][4]["snapshot"]["position"]
    )


def test_a_game_whose_pack_is_gone_is_exported_and_deleted(terminal):
    terminal.run("pack", "copy", "trung", "mine")
    terminal.run("new", "game", "--scenario", "short", "--pack", "mine")
    before = [json.loads(terminal.run("export", "game", *flag)) for flag in ([], ["--position"])]
    assert "House rules" in before[0].pop("pack_file")
    (terminal.home / "packs" / "mine.toml").unlink()
    assert "'game' needs the pack 'mine', which is missing" in terminal.run("play", status=2)
    assert [json.loads(terminal.run("export", "game", *flag)) for flag in ([], ["--position"])] == before
    assert "Deleted game" in terminal.run("delete", "game", "--yes")


@pytest.mark.skipif(sys.platform == "win32", reason="there are no such signals")
@pytest.mark.parametrize("way_out", ["SIGTERM", "SIGHUP", "SIGINT", "end of input"])
def test_every_way_out_of_the_terminal_leaves_a_backup(terminal, way_out):
    terminal.run("new", "game", "--scenario", "short", "--events", "virtual")
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    # A shell's background job ignores Ctrl-C, and would hand that on.
    heed_ctrl_c = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(
        [*terminal.command, "play"], env=terminal.environment, bufsize=0, preexec_fn=heed_ctrl_c, **pipes
    ) as process:
        process.stdin.write(b"\nhelp\n")
        next(line for line in process.stdout if line.startswith(b"> help"))
        if way_out.startswith("SIG"):
            process.send_signal(getattr(signal, way_out))
            process.wait(30)
        assert process.communicate(timeout=30)[1] == b""
    with closing(sqlite3.connect(backups_in(terminal.home)[0].path)) as backup:
        assert backup.execute("SELECT head FROM games").fetchall() == [(1,)]
