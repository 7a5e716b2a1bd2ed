import json
import os
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from random import Random

import pytest
from support.sittings import (
    GAME,
    SHELF,
    act,
    change,
    exported,
    place,
    play,
    play_until,
    resume,
    start,
    with_us_first,
)

from emptychair.core.errors import UserError
from emptychair.games.fitl.tabletop import TABLETOP
from emptychair.games.shelf import Shelf
from emptychair.table.engine import EngineError
from emptychair.table.saves.schema import MIGRATIONS
from emptychair.table.saves.store import StaleError, Store
from emptychair.table.table import Table, new_game
from emptychair.table.transfer.game_files import import_file

KILLS = int(os.environ.get("EMPTYCHAIR_TEST_KILLS", "4"))


def worker(folder, changes):
    command = [sys.executable, Path(__file__).with_name("worker.py"), folder, str(changes)]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)


def release(*processes):
    for process in processes:
        assert process.stdout.readline().strip() == b"ready"
    for process in processes:
        process.stdin.write(b"\n")


def test_killing_the_process_loses_no_acknowledged_answer(tmp_path):
    random, folder = Random(0), tmp_path / "killed"
    with closing(Store(tmp_path / "spared")) as spared:
        twin = start(spared, players=["us", "vc"])
        with closing(Store(folder)) as store:
            start(store, players=["us", "vc"])
        for _ in range(KILLS):
            with worker(folder, 10**6) as process:
                release(process)
                first = process.stdout.readline()
                time.sleep(random.uniform(0, 0.06))
                assert process.poll() is None
                process.kill()
                acknowledged = int((first + process.stdout.read()).split(b"\n")[-2])
            with closing(Store(folder)) as store:
                table = resume(store)
                assert table.saved.revision in (acknowledged, acknowledged + 1)
                while twin.saved.revision < table.saved.revision:
                    change(twin)
                assert place(table) == place(twin)
        with closing(Store(folder)) as store:
            assert exported(resume(store)) == exported(twin)
    with closing(sqlite3.connect(folder / "games.sqlite3")) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def test_two_processes_on_one_game_never_overwrite_each_other(store, tmp_path):
    start(store)
    with worker(tmp_path, 60) as first, worker(tmp_path, 60) as second:
        release(first, second)
        revisions = sorted(int(line) for process in (first, second) for line in process.stdout.read().split())
    assert first.returncode == second.returncode == 0
    assert len(revisions) < 120
    assert revisions == list(range(1, len(revisions) + 1))
    twin = start(store, "twin")
    for _ in revisions:
        change(twin)
    assert exported(resume(store)) == exported(twin)


def test_a_change_from_an_outdated_view_is_refused(store):
    first, second = start(store), resume(store)
    second.view()
    act(first)
    with pytest.raises(StaleError):
        act(second)
    with pytest.raises(StaleError):
        second.expect(0)
    assert place(second) == place(first)
    store.delete(first.saved)
    with pytest.raises(UserError, match="has been deleted"):
        act(second)


def test_a_full_disk_gives_a_clear_error_and_leaves_the_last_state_whole(store, tmp_path):
    table = start(store, players=[])
    before = exported(table)
    # SQLite's own quota fails a write just as a full disk does.
    store._db.execute("PRAGMA max_page_count = 1")
    for attempt in (table.go, lambda: import_file(store, SHELF, "twin", before)):
        with pytest.raises(UserError, match=r"disk is full\. Free some space"):
            attempt()
    with closing(Store(tmp_path)) as other:
        assert [saved.name for saved in other.games()] == ["game"]
        assert exported(resume(other)) == before
    store._db.execute("PRAGMA max_page_count = 100000")
    table.go()
    assert table.view().turn == 1


def test_a_pack_whose_path_is_not_utf_8_is_refused(store):
    with pytest.raises(UserError, match=r"udcff/mine' cannot be saved, because it is not UTF-8"):
        store.create("game", GAME.id, "/packs\udcff/mine", 0, [])
    assert store.games() == []


class Crashing:
    """The real rules, with a bug at the end of every turn."""

    def __getattr__(self, name):
        return getattr(TABLETOP, name)

    def play(self, snapshot, pack, answers):
        outcome = TABLETOP.play(snapshot, pack, answers)
        return outcome if outcome.question else self.spoil(outcome)

    def spoil(self, outcome):
        raise ZeroDivisionError("a bug")


class Corrupting(Crashing):
    def spoil(self, outcome):
        outcome.snapshot["position"]["spaces"]["hue"] = {"vc_bases": 3}
        return outcome


@pytest.mark.parametrize(("rules", "cause"), [(Crashing(), "ZeroDivisionError"), (Corrupting(), "hue")])
def test_after_an_engine_failure_the_game_stands_and_goes_on_by_a_correction(store, tmp_path, rules, cause):
    table = with_us_first(start(store))
    before, table.tabletop = place(table), rules
    table.answer("op_special")
    with pytest.raises(EngineError, match="enter its result as a correction") as caught:
        play(table, 200)
    assert place(table) == place(resume(store)) == before
    (path,) = tmp_path.glob("bug-report-*.json")
    report = json.loads(path.read_text(encoding="utf-8"))
    assert str(path) in str(caught.value)
    assert cause in report["error"]
    assert (report["snapshot"], report["answers"][0]) == (before[1], ["action", "op_special"])
    table.correct({"acted": "op_only", "position": {"tracks": {"aid": 3}}})
    assert table.view().step.faction != "us"


def test_answers_that_no_longer_fit_start_the_turn_again_and_say_so(store):
    table = with_us_first(start(store))
    question, head = table.view().question, table.saved.head
    store.save(table.saved, head, {head: {"is_started": True, "answers": [["action", "retired"]]}})
    table = resume(store)
    assert (table.view().question, table.view().so_far) == (question, None)
    assert "starts again" in table.view().notice
    table.answer("pass")
    assert store.turn(table.saved, table.saved.head).answers == [["action", "pass"]]


def test_a_turn_records_the_version_of_the_pack_that_it_began_with(store, tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text('format = 1\nname = "mine"\nextends = "trung"\n', encoding="utf-8")
    options = {"scenario": "short", "players": ["us"], "components": {"events": "virtual"}}
    table = new_game(store, Shelf(), "game", GAME, options, pack=str(path), seed=1)
    with_us_first(table).answer("op_special")
    began_with = table.pack.version
    path.write_text('format = 1\nname = "mine"\nextends = "trung"\nabout = "Edited"\n', encoding="utf-8")
    edited = Table(store, Shelf(), table.saved)
    assert "pack has changed" in edited.view().notice
    play_until(edited, lambda view: view.turn != table.saved.head)
    assert store.turn(edited.saved, edited.saved.head).pack_version == began_with != edited.pack.version


def test_a_migration_keeps_the_games_and_an_older_release_then_refuses_the_file(store, tmp_path):
    before = exported(play(start(store), 5))
    later = (*MIGRATIONS, ("CREATE TABLE notes (text TEXT)",))
    with pytest.raises(UserError, match="untouched"):
        Store(tmp_path, (*later, ("no such statement",)))
    Store(tmp_path).close()
    with closing(Store(tmp_path, later)) as upgraded:
        assert exported(resume(upgraded)) == before
    with pytest.raises(UserError, match="newer release"):
        Store(tmp_path)


@pytest.mark.parametrize("name", ["../../up", "a'; DROP TABLE games; --", "<b>[red]%_", "Huế 1968", "CON"])
def test_a_name_is_only_text(store, tmp_path, name):
    start(store, name)
    start(store, "other")
    with pytest.raises(UserError, match="exists already"):
        store.rename(store.find("other"), name)
    store.rename(store.find(name), name + "!")
    store.delete(store.find("other"))
    assert [saved.name for saved in store.games()] == [name + "!"]
    assert all(path.name.startswith("games.sqlite3") for path in tmp_path.iterdir())


@pytest.mark.parametrize("name", ["", " ", "x" * 101, "a\x1b[2J", "\udcff"])
def test_a_name_that_cannot_be_shown_is_refused(store, name):
    with pytest.raises(UserError, match="name"):
        start(store, name)


def test_a_save_waits_for_its_journal_to_be_gone_from_the_disk(store):
    extra = 3
    assert store._rows("PRAGMA synchronous") == [(extra,)]


def test_an_outdated_view_neither_adds_lines_nor_closes_any(store):
    table = play(start(store, players=[]), 2)
    outdated = resume(store)
    outdated.view()
    play(table, 2)
    rows = table.ledger.lines()
    assert rows
    with pytest.raises(StaleError):
        outdated.go()
    assert table.ledger.rows() == rows
    outdated = resume(store)
    outdated.view()
    rows = play(table, 2).ledger.lines()
    assert outdated.ledger.lines() == table.ledger.lines() == rows
