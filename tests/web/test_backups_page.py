"""Backups on the page, and games that cannot be opened as they are."""

import signal
import sqlite3
import sys
from contextlib import closing

import httpx
import pytest
from playwright.sync_api import expect
from support.sittings import GAME, play, start
from web.harness import Server

from emptychair.games.shelf import Shelf
from emptychair.table.saves.backups import backups_in
from emptychair.table.saves.store import Store
from emptychair.table.table import new_game


@pytest.mark.skipif(sys.platform == "win32", reason="there are no such signals")
@pytest.mark.parametrize("way_out", ["SIGTERM", "SIGHUP", "SIGINT"])
def test_every_way_out_leaves_the_game_in_one_file_and_a_backup(tmp_path, way_out):
    with Server(tmp_path) as server:
        with httpx.Client(
            base_url=server.url, headers={"Origin": server.url}, trust_env=False, timeout=30
        ) as client:
            game = client.post("/new", data={"name": "game", "scenario": "full", "seed": 1}).headers[
                "location"
            ]
            for revision in range(20):
                assert client.post(f"{game}/go", data={"revision": revision}).status_code == 303
        server._process.send_signal(getattr(signal, way_out))
        server._process.wait(30)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["backups", "games.sqlite3"]
    for path in (tmp_path / "games.sqlite3", backups_in(tmp_path)[0].path):
        with closing(sqlite3.connect(path)) as database:
            assert database.execute("SELECT head FROM games").fetchall() == [(20,)]


def test_a_damaged_file_gives_way_to_its_backup_and_a_download_comes_back(device, tmp_path):
    with closing(Store(tmp_path)) as store:
        play(start(store, "Friday", players=[]), 3)
    store.path.write_bytes(b"garbage" * 999)
    with Server(tmp_path) as server:
        phone = device(at=server)
        phone.page.goto(server.url)
        assert "set aside" in phone.text("#news")
        phone.tap("#restore")
        assert (phone.text("#news"), phone.has("#restore")) == ("Friday is back.", False)
        phone.page.goto(f"{server.url}/backups")
        backup = phone.page.request.get(server.url + phone.page.get_attribute("#download", "href")).body()
        with closing(Store(tmp_path)) as store:
            store.delete(store.find("Friday"))
        phone.page.set_input_files(
            "#import", {"name": "a.sqlite3", "mimeType": "text/plain", "buffer": backup}
        )
        expect(phone.page.locator("#news")).to_have_text("Friday is back.")
        assert "Friday" in phone.text(".rows")


def test_damaged_turns_and_a_missing_pack_stop_no_game_from_being_reached(device, tmp_path):
    (pack := tmp_path / "packs" / "mine.toml").parent.mkdir()
    pack.write_text('format = 1\nname = "mine"\nextends = "trung"\n', encoding="utf-8")
    with closing(Store(tmp_path)) as store:
        for name in ("Last", "Earlier"):
            play(start(store, name, players=[]), 4)
        new_game(store, Shelf(pack.parent), "Packless", GAME, {"scenario": "short"}, pack="mine")
    pack.unlink()
    with closing(sqlite3.connect(store.path)) as database, database:
        database.execute("UPDATE turns SET onward = '{' WHERE game = 1 AND id = 4")
        database.execute(
            "UPDATE records SET report = replace(report, 'heading', 'h') WHERE game = 2 AND turn = 1"
        )
    with Server(tmp_path) as server:
        phone = device(at=server)
        phone.page.goto(server.url)
        phone.tap("a[href='/games/1']")
        assert "back at turn 3" in phone.text("#panel")
        phone.page.goto(f"{server.url}/games/2/turns/1")
        assert "The game stands where it did" in phone.text("#panel")
        phone.page.goto(server.url)
        phone.tap("a[href='/games/3']")
        assert "needs the pack 'mine'" in phone.text("#error")
        assert (
            phone.page.request.get(server.url + phone.page.get_attribute("#export", "href")).json()["pack"]
            == "mine"
        )
        phone.press("Delete this game")
        phone.tap("#delete")
        assert phone.page.locator(".rows li").count() == 2
