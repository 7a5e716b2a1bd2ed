"""Backups, and what is left of the games when their file is lost or damaged."""

import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path
from threading import Timer

import pytest
from support.command import emptychair
from support.disk import full_disk
from support.sittings import SHELF, exported, play, resume, start

from emptychair.core.errors import UserError
from emptychair.games.shelf import Shelf
from emptychair.table.packs.own_pack import create_pack
from emptychair.table.saves.backups import backups_in, last_good
from emptychair.table.saves.database import DamagedError
from emptychair.table.saves.store import Store
from emptychair.table.transfer.restoring import restore, restore_upload

OLD_STORE = Path(__file__).with_name("fixtures") / "games-1.sqlite3"
# Root may write anywhere, unless it gives that right up.
BOUND_BY_MODES = ["setpriv", "--bounding-set=-dac_override"] * (sys.platform == "linux" and os.getuid() == 0)


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("EMPTYCHAIR_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


def said(*arguments, status=0):
    ran = emptychair(*arguments)
    assert ran.status == status, ran.err
    return " ".join((ran.err if status else ran.out).split())


def names(store):
    return sorted(saved.name for saved in store.games())


def test_a_plain_copy_holds_the_games_and_can_be_put_back(store, tmp_path):
    table = play(start(store), 20)
    earlier, copy = exported(table), store.path.read_bytes()
    play(table, 10)
    (other := tmp_path / "other").mkdir()
    # What a killed program leaves, with the earlier file put back.
    for path in tmp_path.glob("games.sqlite3*"):
        shutil.copy(path, other)
    (other / "games.sqlite3").write_bytes(copy)
    with closing(Store(other)) as put_back:
        assert exported(resume(put_back)) == earlier


def test_the_write_ahead_file_of_the_first_release_is_taken_in(tmp_path):
    shutil.copyfile(OLD_STORE, path := tmp_path / "games.sqlite3")
    (left := tmp_path / "left").mkdir()
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.execute("PRAGMA journal_mode = WAL")
        database.execute("UPDATE games SET name = 'latest'")
        for side in tmp_path.glob("games.sqlite3*"):
            shutil.copy(side, left)
    with closing(Store(left)) as store:
        assert names(store) == ["latest"]
        assert [path.name for path in left.iterdir()] == ["games.sqlite3"]


@pytest.mark.parametrize("damage", [lambda data: b"no database" * 99, lambda data: data[: len(data) // 2]])
def test_a_damaged_file_is_set_aside_and_the_last_good_backup_is_offered(home, damage):
    with closing(Store(home)) as store:
        before = exported(play(start(store), 5))
    store.path.write_bytes(content := damage(store.path.read_bytes()))
    assert "emptychair restore" in (message := said("list", status=2))
    (aside,) = home.glob("damaged-*")
    assert aside.name in message
    for number in range(5):
        said("new", f"new {number}", "--scenario", "short")
    assert "The last good backup is from" in said("list")
    assert "game is back" in said("restore")
    assert "backup" not in said("list")
    assert aside.read_bytes() == content
    with closing(Store(home)) as store:
        assert (len(store.games()), exported(resume(store))) == (6, before)


def test_a_damaged_backup_is_passed_over(home):
    for name in ("first", "second"):
        said("new", name, "--scenario", "short")
    for path in (home / "games.sqlite3", spoiled := backups_in(home)[0].path):
        path.write_bytes(path.read_bytes()[:9000])
    assert "first is back" in said("restore")
    assert "that backup is damaged" in said("restore", spoiled, status=2)


def test_damage_deep_in_the_file_is_never_backed_up_and_a_restore_rescues_the_rest(home):
    with closing(Store(home)) as store:
        before = exported(play(start(store, players=[]), 8))
    with closing(Store(home)) as store:
        later = exported(start(store, "later"))
    (_, good) = backups_in(home)
    backups_in(home)[0].path.unlink()
    with closing(sqlite3.connect(store.path)) as database:
        ((page,),) = database.execute("SELECT rootpage FROM sqlite_master WHERE name = 'turns_by_parent'")
    with store.path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)
    with closing(Store(home)) as running:
        with pytest.raises(DamagedError, match="emptychair restore"):
            running.children(running.find("game"), 0)
        running.keep_backup()
        assert backups_in(home) == [good]
        assert "set aside" in said("restore")
        assert names(running) == ["game", "later"]
        assert (exported(resume(running)), exported(resume(running, "later"))) == (before, later)


def test_the_latest_backups_are_kept_and_one_from_each_of_three_earlier_days(home):
    said("new", "game 0", "--scenario", "short")
    (first,) = backups_in(home)
    noon = datetime.now().replace(hour=12)
    for hours in (24, 25, 48, 49, 72, 96):
        shutil.copy(
            first.path, first.path.with_stem(f"games-{noon - timedelta(hours=hours):%Y-%m-%d-%H%M%S-%f}")
        )
    for number in range(4):
        said("rename", f"game {number}", f"game {number + 1}")
    kept = backups_in(home)
    assert [(noon.date() - backup.made.date()).days for backup in kept] == [0, 0, 0, 1, 2, 3]
    said("list")
    assert backups_in(home) == kept


def test_a_restore_during_play_only_adds(home, tmp_path):
    with closing(Store(home)) as store:
        table, _, gone = play(start(store), 5), start(store, "same"), start(store, "gone", seed=2)
        earlier, lost = exported(table), exported(gone)
        path = tmp_path / "all.sqlite3"
        assert "Backed up 3 games" in said("backup", path)
        assert "exists already" in said("backup", path, status=2)
        content, later = path.read_bytes(), exported(play(table, 5))
        store.delete(gone.saved)
        for _ in range(2):
            assert "same is here already" in said("restore", path)
            assert names(store) == ["game", "game (restored)", "gone", "same"]
        found = [exported(resume(store, name)) for name in ("game", "game (restored)", "gone")]
        assert found == [later, earlier, lost]
        assert play(table, 1).saved.revision == 11
        assert path.read_bytes() == content


def test_a_backup_brings_the_owners_packs_to_another_machine(home, tmp_path, monkeypatch):
    own = create_pack(Shelf(home / "packs"), "River", "Red, Blue")
    said("new", "game", "--pack", own.name)
    before = said("export", "game")
    said("backup", tmp_path)
    monkeypatch.setenv("EMPTYCHAIR_HOME", str(tmp_path / "elsewhere"))
    assert "Your own River pack is back" in said("restore", *tmp_path.glob("emptychair-*.sqlite3"))
    assert (tmp_path / "elsewhere" / "packs" / own.path.name).read_bytes() == own.path.read_bytes()
    assert said("export", "game") == before


def test_a_backup_writes_only_among_the_packs(store, tmp_path):
    start(store)
    store.back_up(path := tmp_path / "all")
    with closing(sqlite3.connect(path)) as database, database:
        for name in ("../out.toml", f"{tmp_path}/out.toml", "a/../../out.toml", "run.sh"):
            database.execute("INSERT INTO packs VALUES (?, x'00')", (name,))
    assert restore_upload(store, Shelf(tmp_path / "packs"), path.read_bytes()) == ["game is here already."]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["all", "games.sqlite3"]


def test_a_file_that_is_no_backup_is_refused(store, tmp_path):
    (path := tmp_path / "game.json").write_bytes(exported(start(store)))
    with pytest.raises(UserError, match="not a backup"):
        restore(store, SHELF, path)


@pytest.mark.skipif(sys.platform == "win32", reason="a folder's mode does not bind there")
@pytest.mark.parametrize("journal", ["DELETE", "WAL"])
def test_games_in_a_read_only_folder_are_listed_and_exported(journal):
    with tempfile.TemporaryDirectory() as folder:
        with closing(Store(Path(folder))) as store:
            before = exported(play(start(store), 3))
        with closing(sqlite3.connect(store.path)) as database:
            database.execute(f"PRAGMA journal_mode = {journal}")
        store.path.chmod(0o444)
        store.folder.chmod(0o555)

        def run(*arguments):
            command = [*BOUND_BY_MODES, sys.executable, "-m", "emptychair", *arguments]
            return subprocess.run(command, env=os.environ | {"EMPTYCHAIR_HOME": folder}, capture_output=True)

        assert run("list").stdout.startswith(b"game\n")
        assert run("export", "game").stdout.strip() == before
        assert b"listed and exported, but not changed" in run("rename", "game", "other").stderr


def test_a_failed_write_leaves_a_pack_and_its_versions_whole(tmp_path):
    own = create_pack(Shelf(tmp_path), "River", "Red, Blue")
    short = own.path.read_bytes()
    own.replace(long := short + b"# a note\n" * 200)
    with full_disk(len(short) + 100), pytest.raises(UserError, match="The pack is as it was"):
        own.replace(short)
    assert sorted(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()) == [short, long]


def test_import_opens_a_backup_and_only_a_single_game_needs_a_name(home, tmp_path):
    said("new", "friday", "--scenario", "short")
    said("backup", backup := tmp_path / "all.sqlite3")
    (single := tmp_path / "one.json").write_text(emptychair("export", "friday").out, encoding="utf-8")
    assert said("import", backup) == "friday is here already."
    said("delete", "friday", "--yes")
    assert said("import", backup, "--name", "x").endswith("keep their own names. friday is back.")
    assert "--name" in said("import", single, status=2)


def test_a_backup_of_packs_alone_brings_them_back(store, tmp_path):
    (store.folder / "packs").mkdir()
    (store.folder / "packs" / "mine.toml").write_text('format = 1\nextends = "trung"\n', encoding="utf-8")
    store.back_up(backup := tmp_path / "all.sqlite3")
    assert restore(store, Shelf(tmp_path / "elsewhere"), backup) == ["The pack mine is back."]


def test_an_index_that_disagrees_with_its_table_is_never_backed_up_and_a_restore_mends_it(home):
    said("new", "friday", "--scenario", "short")
    (good,) = backups_in(home)
    with closing(sqlite3.connect(path := home / "games.sqlite3")) as database:
        ((page,),) = database.execute(
            "SELECT rootpage FROM sqlite_master WHERE name LIKE '%autoindex_games%'"
        )
    content = bytearray(path.read_bytes())
    content[content.index(b"friday", (page - 1) * 4096)] = ord("g")
    path.write_bytes(content)
    said("new", "later", "--scenario", "short")
    assert backups_in(home) == [good]
    assert "set aside" in said("restore")
    with closing(Store(home)) as store:
        assert [store.find(name).name for name in names(store)] == ["friday", "later"]


def test_a_schema_garbled_into_bytes_that_are_no_text_is_damage(home):
    for name in ("first", "second"):
        said("new", name, "--scenario", "short")
    for path in (home / "games.sqlite3", spoiled := backups_in(home)[0].path):
        path.write_bytes(path.read_bytes().replace(b"CREATE TABLE turns", b"CREATE \xffABLE turns"))
    assert "set aside" in said("list", status=2)
    assert "that backup is damaged" in said("restore", spoiled, status=2)
    assert "first is back" in said("restore")


def test_a_backup_waits_for_a_busy_file_no_longer_than_a_change_does(store, tmp_path):
    start(store)
    store._db.execute("PRAGMA busy_timeout = 10")
    with closing(sqlite3.connect(store.path, check_same_thread=False)) as other:
        other.execute("BEGIN EXCLUSIVE")
        (letting_go := Timer(5, other.rollback)).start()
        with pytest.raises(UserError, match="Another program is using the file"):
            store.back_up(tmp_path / "copy.sqlite3")
        letting_go.cancel()
    assert not (tmp_path / "copy.sqlite3").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="the first folder stands in for a server")
def test_a_folder_on_a_windows_share_is_opened(tmp_path):
    with closing(Store(folder := Path(f"/{tmp_path}", "a #1?%20é"))) as store:
        start(store)
    assert store.path.stat().st_size
    assert [last_good(folder)] == backups_in(folder)


@pytest.mark.skipif(sys.platform == "win32", reason="an open file cannot be replaced there")
def test_a_file_replaced_during_play_is_not_called_read_only(store, tmp_path):
    table = start(store)
    os.replace(shutil.copy(store.path, tmp_path / "synced"), store.path)
    with pytest.raises(UserError, match="moved or replaced"):
        store.rename(table.saved, "other")
