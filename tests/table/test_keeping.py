"""Packs and games come through restores, imports, undos, damage and a full disk."""

import gzip
import json
import shutil
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest
from support import stand_in
from support.command import emptychair
from support.disk import full_disk
from support.gandhi_tables import act, lay_out
from support.gandhi_tables import start as start_gandhi
from support.sittings import SHELF, exported, play, resume, start
from support.visitor import Visitor

from emptychair.core.errors import UserError
from emptychair.games.shelf import Shelf
from emptychair.table.packs.own_pack import OwnPack, import_pack
from emptychair.table.saves.backups import backups_in
from emptychair.table.saves.store import Store
from emptychair.table.table import Table
from emptychair.table.transfer import game_files
from emptychair.table.transfer.game_files import import_file
from emptychair.table.transfer.restoring import restore, restore_upload

RELEASED = Path(__file__).parents[1] / "formats"
HOUSE = 'format = 1\nextends = "trung"\n[cards.P]\nactivation = {}\n'
TYPED = 'format = 1\nname = "my-arjuna"\nextends = "arjuna"\n[columns.raj]\nMine = [{most = "population"}]\n'


@pytest.fixture
def move_to(tmp_path, monkeypatch):
    def move(name):
        monkeypatch.setenv("EMPTYCHAIR_HOME", str(tmp_path / name))
        return tmp_path / name

    return move


@pytest.fixture
def home(move_to):
    return move_to("home")


def said(*arguments, status=0):
    ran = emptychair(*arguments)
    assert ran.status == status, ran.err
    return " ".join((ran.err if status else ran.out).split())


def put(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def activation(home, game):
    with closing(Store(home)) as store:
        table = Table(store, Shelf(home / "packs"), store.find(game))
        return play(table, 2).pack.data["cards"]["P"]["activation"]


# The owner's pack


@pytest.mark.parametrize("left", [None, "", "\0\0\0"], ids=["a new game's stub", "an empty file", "no TOML"])
def test_a_restore_brings_a_typed_pack_back_over_one_that_says_nothing(home, tmp_path, left):
    (backup := tmp_path / "all.sqlite3").write_bytes(
        gzip.decompress((RELEASED / "0.2.0" / "backup.sqlite3.gz").read_bytes())
    )
    said("new", "fresh", "--scenario", "short", "--pack", "arjuna")
    if left is not None:
        put(home / "packs" / "my-arjuna.toml", left)
    assert "Your own Gandhi pack is back." in said("restore", backup)
    assert (home / "packs" / "my-arjuna.toml").read_bytes() == (
        RELEASED / "0.2.0" / "packs" / "my-arjuna.toml"
    ).read_bytes()


def test_undo_in_a_copy_of_a_game_leaves_the_shared_pack_alone_and_offers_each_answer_again(store, tmp_path):
    shelf = Shelf(tmp_path / "packs")
    first = lay_out(start_gandhi(store, shelf, stand_in.text(is_answered=False), players=[]))
    while not (first.pack.rulings and any(space.confirmed for space in first.pack.map.values())):
        act(first, first.saved.revision, may_assume=False)
    copy = import_file(store, shelf, "copy", exported(first))
    path, end = OwnPack(shelf, "arjuna").path, copy.saved.head
    before, visitor, game = path.read_bytes(), Visitor(store, shelf), f"/games/{copy.saved.id}"
    while copy.saved.head > 2:
        copy.undo("turn")
        assert (path.read_bytes(), copy.view().notice) == (before, "")
    asked = []
    while copy.saved.head != end:
        if question := copy.view().question:
            asked.append(question.purpose)
            if len(getattr(question, "choices", ())) != 1:
                assert copy.earlier_answer().words in visitor.words(f"{game}?on=1", "as-before")
            visitor.tap(game, "answer-again")
            copy.refresh()
        else:
            copy.go()
    assert any(purpose.startswith("ruling") for purpose in asked)
    assert path.read_bytes() == before


def test_deleting_a_game_keeps_what_its_unfinished_turn_was_told(store, tmp_path):
    visitor = Visitor(store, shelf := Shelf(tmp_path / "packs"))
    game = visitor.post("/guided", pack="arjuna").location
    table = visitor.site.table(store.games()[0].id)
    while "Invented" not in str(table.view().trace):
        table.answer("text:Invented") if getattr(table.view().question, "typed", "") else act(table, 0)
    assert "Invented" not in table.pack.event_cards
    visitor.tap(game, "delete")
    assert len(OwnPack(shelf, "arjuna").load().event_cards["Invented"].order) == 4


def test_typing_alone_is_backed_up_and_restored(home, move_to, tmp_path):
    with closing(Store(home)) as store:
        form = {"faction": "raj", "name": "Mine", "text": "most Population", "whole": "on"}
        Visitor(store, Shelf(home / "packs")).post("/packs/arjuna/list/column", **form)
    typed = (home / "packs" / "my-arjuna.toml").read_bytes()
    said("list")
    assert len(backups_in(home)) == 1
    assert "Backed up 1 pack to" in said("backup", tmp_path / "all.sqlite3")
    shutil.rmtree(home / "packs")
    assert "Your own Gandhi pack is back" in said("restore")
    other = move_to("other")
    said("restore", tmp_path / "all.sqlite3")
    assert [(folder / "packs" / "my-arjuna.toml").read_bytes() for folder in (home, other)] == [typed] * 2


def test_an_imported_game_adds_its_entries_to_the_pack_that_is_here(store, tmp_path):
    here, there = Shelf(tmp_path / "here"), Shelf(tmp_path / "there")
    content = exported(start_gandhi(store, there, TYPED))
    import_pack(here, ("# Checked twice\n" + TYPED.replace("Mine", "Other")).encode())
    copy = import_file(store, here, "copy", content)
    assert copy.saved.pack == "my-arjuna"
    assert {"Mine", "Other"} <= copy.pack.columns["raj"].keys()
    assert "# Checked twice" in OwnPack(here, "arjuna").export()


# House rules


@pytest.mark.parametrize("name", ["bold.toml", "bold/pack.toml", "trung.toml"])
def test_a_game_that_names_its_pack_by_a_path_plays_after_a_restore_elsewhere(home, move_to, tmp_path, name):
    file = put(tmp_path / "mine" / name, HOUSE.format(1))
    said(
        "new",
        "game",
        "--scenario",
        "short",
        "--events",
        "virtual",
        "--pack",
        tmp_path / "mine" / name.split("/")[0],
    )
    said("backup", backup := tmp_path / "all.sqlite3")
    assert said("restore", backup) == "game is here already."
    shutil.rmtree(file.parent)
    other = move_to("other")
    said("restore", backup)
    assert activation(other, "game") == 1
    with closing(Store(site := tmp_path / "site")) as store:
        restore_upload(store, Shelf(site / "packs"), backup.read_bytes())
    assert activation(site, "game") == 1


def test_importing_the_file_helps_a_game_whose_path_leads_nowhere(home, tmp_path):
    file = put(tmp_path / "bold.toml", HOUSE.format(1))
    said("new", "game", "--scenario", "short", "--events", "virtual", "--pack", file)
    file.unlink()
    with closing(Store(home)) as store:
        visitor = Visitor(store, Shelf(home / "packs"))
        assert "which is missing" in visitor.get("/games/1").body
        visitor.upload("/import?file=bold.toml", HOUSE.format(1).encode())
    assert activation(home, "game") == 1


@pytest.mark.parametrize("way", ["backup", "export"])
def test_a_game_takes_its_house_rules_along_and_replaces_no_others(home, move_to, tmp_path, way):
    put(home / "packs" / "base.toml", HOUSE.format(1))
    put(home / "packs" / "bold.toml", 'format = 1\nextends = "base"\n')
    said("new", "game", "--scenario", "short", "--events", "virtual", "--pack", "bold")
    file = tmp_path / "file"
    said("backup", file) if way == "backup" else put(file, emptychair("export", "game").out)
    other = move_to("other")
    mine = put(other / "packs" / "bold.toml", HOUSE.format(2))
    said("import", file, "--name", "game")
    assert (activation(other, "game"), mine.read_text(encoding="utf-8")) == (1, HOUSE.format(2))


@pytest.mark.parametrize("name", ["bold.toml", "bold/cards.toml"])
def test_house_rules_that_are_edited_while_the_server_runs_are_played(store, tmp_path, name):
    visitor, played = Visitor(store, Shelf(tmp_path / "packs")), []
    for number in (1, 10):
        put(tmp_path / "packs" / name, HOUSE.format(number))
        visitor.post("/new", name=str(number), scenario="short", pack="bold")
        played.append(visitor.site.table(store.find(str(number)).id).pack.data["cards"]["P"]["activation"])
    assert played == [1, 10]


# The store


def garbled(content, where):
    if isinstance(where, bytes):
        return content.replace(where, where.swapcase()[:-1] + b"_", 1)
    return content[:where] + bytes([content[where] ^ 0xFF]) + content[where + 1 :]


@pytest.mark.parametrize(
    ("where", "is_running"),
    [*((where, False) for where in (18, 19, 47, 60, 61, 63, b"headline")), (61, True), (b"played", True)],
)
def test_a_garbled_header_or_column_is_set_aside_and_never_backed_up(home, where, is_running):
    with closing(Store(home)) as store:
        before = exported(play(start(store), 2))
    (good,) = backups_in(home)
    if is_running:
        with closing(Store(home)) as running:
            store.path.write_bytes(garbled(store.path.read_bytes(), where))
            running.keep_backup()
    else:
        store.path.write_bytes(garbled(store.path.read_bytes(), where))
    assert "set aside" in (news := said("restore"))
    assert "game is back" in news
    assert good.path.exists()
    with closing(Store(home)) as store:
        assert exported(resume(store)) == before


def test_an_export_of_35_megabytes_is_read_and_none_is_written_that_could_not_be(store, monkeypatch):
    table = play(start(store), 2)
    assert exported(import_file(store, SHELF, "copy", exported(table).ljust(35_000_000))) == exported(table)
    monkeypatch.setattr(game_files, "MAX_IMPORT_BYTES", len(exported(table)))
    with pytest.raises(UserError, match="too large to export; take it along in a backup"):
        game_files.export_text(table)


def test_every_export_is_at_the_newest_version(store):
    assert json.loads(exported(start(store)))["format"] == 3


@pytest.mark.parametrize("number", [2_000_000_000, "two"])
def test_a_turn_with_an_absurd_number_is_refused_at_once(store, tmp_path, number):
    play(start(store, players=[]), 2), start(store, "sound")
    store.back_up(path := tmp_path / "all")
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("UPDATE turns SET id = ? WHERE id = 2", (number,))
        database.execute("UPDATE games SET updated = 1e300")
    with closing(Store(tmp_path / "other")) as other:
        assert restore(other, SHELF, path) == ["game could not be read from the backup.", "sound is back."]
        assert "sound" in Visitor(other, SHELF).get("/").body


def test_every_turn_keeps_its_date_in_a_restore(store, tmp_path):
    table = play(start(store, players=[]), 2)
    table.undo("turn")
    table.correct({"position": {"tracks": {"aid": 33}}})
    store.back_up(path := tmp_path / "all")
    with closing(Store(tmp_path / "other")) as other:
        restore(other, SHELF, path)
        assert other.moments(other.find("game")) == store.moments(table.saved)
    assert len(store.moments(table.saved)) == 3


def test_deleting_a_game_shrinks_the_store_and_its_next_backup(home):
    with closing(Store(home)) as store:
        start(store, "short")
    small = store.path.stat().st_size
    with closing(Store(home)) as store:
        play(start(store, "long", players=[]), 30)
    assert store.path.stat().st_size > 2 * small
    said("delete", "long", "--yes")
    assert max(path.stat().st_size for path in (store.path, backups_in(home)[0].path)) <= small + 4096


def test_macos_is_told_to_flush_the_drives_cache(store):
    assert store._rows("PRAGMA fullfsync") == [(1,)]


# A full disk, and files of the wrong kind


def test_a_full_disk_leaves_no_empty_pack_and_is_blamed_on_the_file_being_written(home, tmp_path):
    said("new", "game", "--scenario", "short")
    said("backup", backup := tmp_path / "all.sqlite3")
    with full_disk(100):
        refusals = [
            said(*command, status=2)
            for command in (
                ["pack", "copy", "trung", "mine"],
                ["backup", tmp_path / "new"],
                ["restore", backup],
            )
        ]
    blamed = [home / "packs" / "mine.toml", tmp_path / "new", "the folder for temporary files"]
    assert [f"{file}: " in refusal for file, refusal in zip(blamed, refusals, strict=True)] == [True] * 3
    assert not [*(home / "packs").iterdir(), *tmp_path.glob("new*")]


def test_an_old_store_is_listed_on_a_full_disk_and_upgraded_once_there_is_room(home):
    home.mkdir()
    (home / "games.sqlite3").write_bytes(
        gzip.decompress((RELEASED / "0.1.0" / "games.sqlite3.gz").read_bytes())
    )
    with full_disk():
        assert "evening" in said("list")
        store = Store(home)
        with pytest.raises(UserError, match=r"disk may be full|Free some space"):
            store.rename(store.find("evening"), "night")
        assert store.moments(store.find("evening")) == {}
    with closing(store):
        store.rename(store.find("evening"), "night")
    assert "night" in said("list")


def test_a_picture_or_a_zipped_backup_is_not_told_to_be_saved_as_text(home, tmp_path):
    said("new", "game", "--scenario", "short")
    with zipfile.ZipFile(zipped := tmp_path / "all.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(home / "games.sqlite3")
    for file in (zipped, Path(__file__).parents[2] / "docs" / "images" / "coup.png"):
        for command in (["import", file, "--name", "x"], ["restore", file], ["pack", "check", file]):
            refusal = said(*command, status=2)
            assert ("If it is zipped, unpack it first" in refusal, "UTF" in refusal) == (True, False)
