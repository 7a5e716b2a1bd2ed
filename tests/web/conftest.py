import os

import pytest
from playwright.sync_api import sync_playwright
from web.harness import PHONE, UNUSED, Player, Server, find_chromium, launch

NO_BROWSER = (
    "the page's browser tests need Chromium on PATH: install it with `sudo apt install chromium`, "
    "or your system's equivalent"
)


@pytest.fixture(scope="package")
def playwright():
    if not find_chromium():
        (pytest.fail if os.environ.get("EMPTYCHAIR_REQUIRE_BROWSER") else pytest.skip)(NO_BROWSER)
    with sync_playwright() as driver:
        yield driver


@pytest.fixture(scope="package")
def browser(playwright):
    return launch(playwright, f"--disable-features={UNUSED}")


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("home")) as running:
        yield running


@pytest.fixture
def device(browser, server):
    """Opens a device of its own. No script may fail, break the policy or ask another server for anything."""
    contexts, faults = [], []

    def open_device(size=PHONE, at=server, **options):
        contexts.append(browser.new_context(**size, **{"reduced_motion": "reduce"} | options))
        page = contexts[-1].new_page()
        page.set_default_timeout(20_000)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda sent: sent.url.startswith(at.url) or faults.append(sent.url))
        page.on("response", lambda reply: reply.status >= 500 and faults.append(reply.url))
        return Player(page, at.url)

    yield open_device
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def phone(device):
    return device()
