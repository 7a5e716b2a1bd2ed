"""No answer is lost, whatever the browser does."""

from random import Random

import pytest
from playwright.sync_api import expect
from web.static_site.kills import is_sound, kill_often


def test_kills_lose_no_answer_that_was_shown(new_phone, host, tmp_path):
    rounds = list(kill_often(phone := new_phone(), host, 4))
    assert any(shown > before for before, shown, _ in rounds)
    assert all(0 <= found - shown <= 1 for _, shown, found in rounds), rounds
    assert is_sound(phone, tmp_path)


def test_two_tabs_that_tap_at_once_play_one_move(phone, tmp_path):
    phone.start()
    other = phone.another_tab()
    other.page.goto(phone.page.url)
    other.ready()
    for tab in (phone, other):
        tab.page.evaluate(_TAP_WHEN_TOLD)
    for revision in range(1, 6):
        phone.page.evaluate("new BroadcastChannel('tap').postMessage('')")
        for tab in (phone, other):
            expect(tab.page.locator("#app")).to_have_attribute("data-revision", str(revision), timeout=30_000)
            tab.settle()
        assert phone.text("#panel") == other.text("#panel")
    phone.page.reload()
    assert phone.ready().revision == 5
    assert is_sound(phone, tmp_path)


_TAP_WHEN_TOLD = """() => {
    window.channel = new BroadcastChannel("tap");
    channel.onmessage = () => document.querySelector("#go").click();
}"""


def test_full_storage_refuses_a_tap_and_loses_nothing(phone):
    phone.start().tap("#go")
    before, origin = phone.text("#panel"), phone.page.evaluate("origin")
    # Chromium counts the room that is left only now and then, and always at its start.
    phone.close()
    browser = phone.launch().context.new_cdp_session(phone.page)
    browser.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    phone.page.goto(phone.url)
    phone.ready().tap("#go")
    assert "no room left" in phone.text("#toast")
    assert (phone.revision, phone.text("#panel")) == (1, before)
    phone.tap("#toast")
    phone.tap("[data-line]")
    expect(phone.page.locator("#toast")).to_contain_text("no room left")
    phone.tap(".bar a")
    phone.tap("#backups")
    assert phone.download("#download")[1].startswith(b"SQLite")
    browser.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    phone.go_to("/games/1")
    phone.tap("#go")
    assert phone.revision == 2


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("indexedDB.open = () => { throw new DOMException('', 'SecurityError') }", "not letting Empty Chair"),
        ("delete window.DecompressionStream", "too old for Empty Chair. It needs Safari 16.4"),
        ("delete Navigator.prototype.serviceWorker", "cannot run in this window"),
    ],
    ids=["blocked", "old", "embedded"],
)
def test_a_browser_that_cannot_keep_games_is_told_why(new_phone, script, words):
    phone = new_phone(script).launch()
    phone.page.goto(phone.url)
    expect(phone.page.get_by_text(words)).to_be_visible()
    expect(phone.page.locator("#progress")).to_be_hidden()


def test_storage_that_may_be_cleared_is_mentioned_once(new_phone):
    phone = new_phone("if (navigator.storage) navigator.storage.persist = async () => false").open()
    assert "Add to Home Screen" in phone.text("#may-be-cleared")
    phone.tap("#understood")
    phone.page.reload()
    assert not phone.ready().start().has("#may-be-cleared")


_SHARE_SHEET = """navigator.canShare = () => true;
navigator.share = async ({files}) => void (window.shared = [files[0].name, await files[0].slice(0,
6).text()]);
if (location.host) localStorage.warned = "yes";"""


def test_a_long_game_brings_a_reminder_whose_backup_goes_to_the_share_sheet(new_phone):
    phone, random = new_phone(_SHARE_SHEET).open(), Random(1)
    phone.start(["vc"], seed=11, play_on=True)
    # As if a hundred answers had been given since the last backup.
    phone.page.evaluate("localStorage.backedUp = -100")
    while not phone.has("#backup-due"):
        phone.page.locator("#go").click() if phone.has("#go") else phone.move(random)
        phone.settle()
        phone.page.wait_for_timeout(400)
    assert phone.revision >= 15
    phone.tap("#back-up-now")
    expect(phone.page.locator("#backup-due")).to_have_count(0)
    name, start = phone.page.evaluate("shared")
    assert (name.endswith(".sqlite3"), start) == (True, "SQLite")


_LOSE_CONNECTIONS = """(lost) => {
    // Every request fails on the connection in use, and on this many that are opened after it.
    self.real ??= {get: IDBObjectStore.prototype.get, open: IDBFactory.prototype.open};
    const sound = new WeakSet();
    IDBFactory.prototype.open = function (...given) {
        const opening = real.open.apply(this, given);
        opening.addEventListener("success", () => lost-- > 0 || sound.add(opening.result));
        return opening;
    };
    IDBObjectStore.prototype.get = function (key) {
        if (sound.has(this.transaction.db)) return real.get.call(this, key);
        const request = {error: new DOMException("Connection lost", "UnknownError")};
        setTimeout(() => request.onerror());
        return request;
    };
}"""

_LOSE_THE_NEWS_OF_A_SAVE = """() => {
    const {transaction} = IDBDatabase.prototype;
    IDBDatabase.prototype.transaction = function (stores, mode, options) {
        const begun = transaction.call(this, stores, mode, options);
        if (options.durability !== "strict") return begun;
        IDBDatabase.prototype.transaction = transaction;
        begun.addEventListener("complete", (event) => (event.stopImmediatePropagation(), begun.onabort()));
        return begun;
    };
}"""


def test_a_lost_connection_is_opened_again_and_if_that_fails_a_reload_is_offered(phone):
    (worker,) = phone.page.workers
    worker.evaluate(_LOSE_THE_NEWS_OF_A_SAVE)
    phone.start()
    assert phone.page.url.endswith("#/games/1")

    worker.evaluate(_LOSE_CONNECTIONS, 0)
    phone.tap("#go")
    assert (phone.revision, phone.text("#toast"), phone.has("#storage-lost")) == (1, "", False)

    worker.evaluate(_LOSE_CONNECTIONS, 10_000)
    phone.tap("#go")
    assert "Reload" in phone.text("#toast")
    assert "cookies" not in phone.text("#toast")
    with phone.page.expect_navigation():
        phone.page.click("#storage-lost #reload")
    assert phone.ready().revision == 1
