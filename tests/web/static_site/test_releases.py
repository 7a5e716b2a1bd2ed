"""What the site holds, and how a new release takes the place of an old one."""

import base64
import hashlib
import json
import re
import shutil

import pytest
from playwright.sync_api import expect
from web.static_site.harness import SITE

LOOK_FOR_UPDATE = "document.dispatchEvent(new Event('visibilitychange'))"
_UNTIL_DOWNLOADED = """async () => {
    for (let tries = 0; !(await caches.match("next")); tries++) {
        if (tries > 300) throw Error("no update came");
        await new Promise((resolve) => setTimeout(resolve, 100));
    }
}"""


def next_release(folder):
    """A copy of the site whose app has another name, as after any change to it."""
    shutil.copytree(SITE, folder)
    old = json.loads((folder / "release.json").read_bytes())["name"]
    (folder / old).rename(folder / "app-next")
    for name in ("release.json", "index.html", "app-next/index.html", "app-next/runtime.js"):
        (folder / name).write_bytes((folder / name).read_bytes().replace(old.encode(), b"app-next"))
    release = json.loads((folder / "release.json").read_bytes())
    for file in release["files"]:
        if not file["isPacked"]:
            digest = hashlib.sha256((folder / file["path"]).read_bytes()).digest()
            file["sha256"] = file["keptSha256"] = base64.b64encode(digest).decode()
    (folder / "release.json").write_text(json.dumps(release), encoding="utf-8")
    return folder


def releases_in_use(phone):
    return set(
        phone.page.evaluate("performance.getEntries().flatMap(({name}) => name.match(/app-\\w+/) ?? [])")
    )


def test_the_first_download_is_small_and_the_site_can_be_installed(phone, host):
    assert sum(size for _, size in host.sent) <= 10_000_000
    page = phone.context.new_cdp_session(phone.page)
    assert page.send("Page.getInstallabilityErrors")["installabilityErrors"] == []


_NOTICES = {
    "cfuhash": "Copyright (c) 2005 Don Owens",
    "the Zstandard bindings": "Copyright (c) 2020-present, Ma Lin",
    "uu_codec": "Copyright 1994 by Lance Ellinghouse",
    "Node's path code": "Copyright Joyent, Inc. and other Node contributors",
    "Rust's standard library": "Copyright: The Rust Project Developers",
    "logging": "by Vinay Sajip. All Rights Reserved.\n#\n# Permission to use",
    "tomllib": "2021 Taneli Hukkinen",
    "the Mersenne Twister": "Copyright (C) 1997 - 2002, Makoto Matsumoto and Takuji Nishimura",
    "stackframe": "Copyright (c) 2017 Eric Wendelin",
    "pyo3": "Copyright (c) 2023-present PyO3 Project and Contributors",
}


def test_the_licences_are_whole_and_can_be_read_offline(phone, host):
    host.stop()
    with phone.context.expect_page() as opening:
        phone.page.get_by_role("link", name="Licences").click()
    shown = opening.value.inner_text("body")
    for name in ("Mozilla Public License", "PYTHON SOFTWARE FOUNDATION", "mimalloc", "jinja2", "tomlkit"):
        assert name in shown
    assert [part for part, notice in _NOTICES.items() if notice not in shown] == []
    assert not re.search("<year>|YEAR by|{terms of", shown)


def test_an_update_waits_for_the_end_of_the_turn_and_mixes_no_files(phone, host, tmp_path):
    phone.start(["nva", "vc", "us", "arvn"]).go_on().choose("rally")
    old, question = releases_in_use(phone), phone.text("main")
    host.folder = next_release(tmp_path / "next")
    host.sent.clear()
    phone.page.evaluate(LOOK_FOR_UPDATE)
    phone.page.evaluate(_UNTIL_DOWNLOADED)
    assert not [path for path, _ in host.sent if "python-" in path]
    phone.page.reload()
    phone.ready()
    assert (releases_in_use(phone), phone.text("main"), phone.has("#update")) == (old, question, False)

    host.stop()
    phone.tap("#tab-history")
    phone.press("Undo the whole turn")
    revision = phone.revision
    with phone.page.expect_navigation():
        phone.page.click("#update")
    assert (phone.ready().revision, releases_in_use(phone)) == (revision, {"app-next"})


@pytest.mark.parametrize(("content", "words"), [(None, "is missing"), (b"half", "arrived damaged")])
def test_a_broken_download_says_so_and_can_be_tried_again(new_phone, host, tmp_path, content, words):
    host.folder = shutil.copytree(SITE, tmp_path / "broken")
    (path,) = host.folder.glob("*/libraries.bin.packed")
    path.write_bytes(content) if content else path.unlink()
    phone = new_phone().launch()
    phone.page.goto(phone.url)
    expect(phone.page.locator("#failed")).to_contain_text(words, timeout=30_000)
    host.folder = SITE
    phone.page.click("#try-again")
    assert phone.ready().start().revision == 0


_SPOIL = """async ([names, content]) => {
    const cache = await caches.open((await caches.keys())[0]);
    const spoilt = (await cache.keys()).filter(({url}) => names.includes(url.split("/").at(-1)));
    for (const key of spoilt) await (content ? cache.put(key, new Response(content)) : cache.delete(key));
    return spoilt.length;
}"""


def spoil(phone, names, content=None):
    """Drops files from the browser's cache, or puts something else in their place."""
    assert phone.page.evaluate(_SPOIL, [names, content]) == len(names)
    phone.context.new_cdp_session(phone.page).send("Network.clearBrowserCache")


def test_files_lost_or_damaged_in_the_cache_are_fetched_again_once_online(phone, host):
    before = phone.start().text("main")
    host.stop()
    spoil(phone, ["pyodide.asm.wasm"])
    spoil(phone, ["emptychair.bin"], "damaged")
    phone.page.reload()
    expect(phone.page.locator("#failed")).to_contain_text("cannot reach the site", timeout=30_000)
    host.sent.clear()
    host.start()
    phone.page.click("#try-again")
    assert phone.ready().text("main") == before
    fetched = {path.split("/")[-1] for path, _ in host.sent if path.endswith(".packed")}
    assert fetched == {"pyodide.asm.wasm.packed", "emptychair.bin.packed"}


def test_a_lost_script_of_a_release_that_the_site_no_longer_has_brings_the_new_one(phone, host, tmp_path):
    before = phone.start().text("main")
    spoil(phone, ["release.js"])
    host.folder = next_release(tmp_path / "next")
    phone.page.reload(wait_until="commit")
    assert (phone.ready().text("main"), releases_in_use(phone)) == (before, {"app-next"})


def test_a_release_that_cannot_start_is_fetched_again_only_once(new_phone):
    phone = new_phone(_BROKEN_WORKER).launch()
    phone.page.goto(phone.url, wait_until="commit")
    expect(phone.page.locator("#failed")).to_contain_text("No worker today", timeout=30_000)
    assert phone.page.evaluate("sessionStorage.loads") == "2"


_BROKEN_WORKER = """if (location.host) sessionStorage.loads = Number(sessionStorage.loads ?? 0) + 1;
window.Worker = function () { throw Error("no worker today") };"""
