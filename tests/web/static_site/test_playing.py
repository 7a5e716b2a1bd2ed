"""All of play, on the site."""

import json
import re
from contextlib import closing
from random import Random

from playwright.sync_api import expect
from support.command import emptychair
from support.lab import late_game
from web.harness import Player, Server

from emptychair.table.saves.store import Store
from emptychair.table.transfer.game_files import export_game


def test_a_game_goes_on_offline_through_a_coup_and_a_closed_browser(phone, host):
    random = Random(1)
    phone.start(["vc"], seed=11, play_on=True)
    host.stop()
    phone.context.set_offline(True)
    phone.page.reload()
    phone.ready()
    while "Reset" not in phone.text("#panel"):
        assert phone.move(random)
        phone.settle()
    while not phone.has("#app button[value=rally]:enabled"):
        assert phone.move(random)
        phone.settle()
    phone.choose("rally")
    question = phone.revision, phone.text("main")
    assert "Rally" in phone.text("main")
    phone.close()

    phone.open()
    assert (phone.revision, phone.text("main")) == question
    for _ in range(5):
        phone.move(random)
        phone.settle()
    assert phone.revision > question[0]
    phone.tap("#tab-history")
    assert "Reset" in "".join(phone.page.locator(".turns").all_text_contents())


def test_a_rule_and_the_manual_can_be_looked_up_offline(phone, host):
    host.stop()
    phone.context.set_offline(True)
    phone.page.reload()
    phone.ready().tap("#lookup")
    for words, answer in (("sweep cost", "A US Sweep costs nothing"), ("backup", "Backups")):
        phone.page.fill("#sought", words)
        expect(phone.page.locator("#found a").first).to_contain_text(answer, timeout=60_000)


def test_a_seed_gives_the_same_game_as_on_cpython_and_a_game_moves_both_ways(phone, tmp_path, monkeypatch):
    with Server(tmp_path / "home") as server:
        served = Player(phone.page.context.new_page(), server.url)
        for player in (served, phone):
            player.page.bring_to_front()
            random = Random(1)
            player.start(["vc"], seed=11, name="Tết", play_on=True)
            for _ in range(60):
                player.move(random)
            player.settle()
        game = served.page.get_attribute("#app", "data-game")
        theirs = served.page.request.get(f"{server.url}{game}/export").json()
        served.page.close()
        phone.faults[:] = [fault for fault in phone.faults if not str(fault).startswith(server.url)]
    (path := tmp_path / "site.json").write_bytes(phone.export())
    ours = json.loads(path.read_bytes())
    assert len(ours["turns"]) > 10
    assert ours == theirs

    monkeypatch.setenv("EMPTYCHAIR_HOME", str(tmp_path / "other"))
    assert emptychair("import", path, "--name", "Moved").status == 0
    phone.upload("Back.json", emptychair("export", "Moved").out.encode())
    assert json.loads(phone.export()) == ours


def test_a_tap_made_while_the_engine_starts_is_kept_and_ticks_are_at_hand(phone):
    phone.start()
    phone.tap("[data-line]")
    phone.tap("#go")
    phone.tap("#undo")
    phone.page.locator("[data-line]:not(:checked)").first.check()
    phone.page.evaluate(
        "import(document.querySelector('[src$=\"page.js\"]').src.replace('page.js',"
        " 'ledger.js')).then((m) => m.ticking.saved)"
    )
    ticked, revision = phone.page.locator("[data-line]:checked").count(), phone.revision
    phone.page.reload()
    phone.page.wait_for_selector("[data-game]")
    seen = phone.page.evaluate("""() => {
        document.querySelector("#go").click();
        return [document.documentElement.dataset.engine, document.querySelectorAll(":checked").length];
    }""")
    assert seen == [None, ticked]
    assert phone.ready().revision == revision + 1


def test_a_guided_game_and_its_edited_pack_come_back_from_a_backup(phone, new_phone, tmp_path, monkeypatch):
    phone.tap("#guided")
    phone.tap("form[id$=arjuna] .primary")
    game, name = phone.page.get_attribute("#app", "data-game"), phone.text("h1")
    phone.go_to("/packs/my-arjuna/card?name=Y")
    heading, lines = phone.page.input_value("textarea[name=text]").split("\n", 1)
    phone.page.fill("textarea[name=text]", f"{heading}\nIs it raining?\nNo: draw\n{lines}")
    expect(phone.page.locator("#drawing")).to_contain_text("Is it raining?")
    phone.tap("#save")
    phone.go_to(game)
    phone.go_to("/backups")
    file, backup = phone.download("#download")
    phone.upload(file, backup)
    assert phone.text("#news") == f"{name} is here already."

    other = new_phone().open()
    other.upload(file, backup)
    assert other.text("#news") == f"Your own Gandhi pack is back. {name} is back."
    other.go_to("/packs/my-arjuna/card?name=Y")
    expect(other.page.locator("#drawing")).to_contain_text("Is it raining?")

    monkeypatch.setenv("EMPTYCHAIR_HOME", str(tmp_path / "home"))
    (tmp_path / file).write_bytes(backup)
    assert f"{name} is back." in emptychair("import", tmp_path / file).out
    assert "Is it raining" in (tmp_path / "home/packs/my-arjuna.toml").read_text(encoding="utf-8")


def test_every_kind_of_screen_opens_and_a_bad_file_is_refused(phone):
    phone.start(["nva"]).tap("#go")
    seen, addresses = {}, ["/", "/guided"]
    for address in addresses:
        phone.go_to(address)
        seen[address] = phone.text("#error") if phone.has("#error") else phone.text("#toast")
        for link in phone.page.eval_on_selector_all(
            _LINKS, "(all) => all.map((a) => a.getAttribute('href'))"
        ):
            if _kind(link) not in map(_kind, addresses):
                addresses.append(link)
    assert len(seen) > 12
    assert {address: fault for address, fault in seen.items() if fault} == {}
    phone.upload("a.json", b"{oops")
    expect(phone.page.locator("#toast")).to_contain_text("JSON")


_LINKS = "#app a[href^='/']:not([download])"


def _kind(address):
    return re.sub(r"\d+|\?.*|(?<=/spaces/)[\w-]+", "", address)


def test_the_odds_are_played_aside_while_taps_go_on(phone, tmp_path):
    with closing(Store(tmp_path)) as store:
        phone.upload("Late.json", json.dumps(export_game(late_game(store))).encode())
    phone.tap("#tab-standing")
    phone.press("Show odds")
    odds = phone.page.locator("main .odds")
    expect(odds).to_contain_text(re.compile(r"From [1-9]\d* of \d+ games"), timeout=120_000)
    phone.tap("#tab-play")
    revision = phone.revision
    phone.tap("#go")
    assert phone.revision > revision
