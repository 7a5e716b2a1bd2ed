"""The odds as a player meets them: at the terminal's prompt, and on the page."""

import os
import re
import subprocess

import pytest
from playwright.sync_api import expect, sync_playwright
from support.lab import start
from web.harness import LAPTOP, Player, Server, find_chromium, launch

from emptychair.games.registry import installed_games
from emptychair.games.shelf import Shelf
from emptychair.table.store import Store
from emptychair.table.table import new_game

ASSUMPTION = "a bot plays every seat from here on, yours too"


@pytest.fixture
def late_game(home):
    """The last Coup comes next, so that the games are quick to play out."""
    store, options = Store(home), {"scenario": "short", "components": {"events": "virtual"}}
    table = new_game(store, Shelf(), "game", installed_games()["fitl"], options, seed=1)
    table.correct({"position": {"coups_played": 2, "next_card": 128}})
    yield table
    store.close()


def test_the_prompt_offers_odds_and_the_game_stays_as_it_was(late_game):
    revision = late_game.saved.revision
    with start("play", "game", stdin=subprocess.PIPE) as process:
        screen, _ = process.communicate("odds\n")
    assert len(re.findall(r"\d+% +\(\d+% to \d+%\)", screen)) == 4
    assert "From 200 games" in screen
    assert ASSUMPTION in screen
    late_game.refresh()
    assert late_game.saved.revision == revision


@pytest.mark.skipif(
    not (find_chromium() or os.environ.get("EMPTYCHAIR_REQUIRE_BROWSER")), reason="no Chromium"
)
def test_the_page_shows_odds_only_when_asked_and_no_tap_waits_for_them(late_game, home):
    with Server(home) as server, sync_playwright() as playwright:
        page, asked = launch(playwright).new_page(**LAPTOP), []
        page.on("request", lambda request: request.url.endswith("/odds") and asked.append(request))
        player, odds = Player(page, server.url), page.locator(".odds")
        page.goto(f"{server.url}/games/{late_game.saved.id}")
        page.wait_for_event("request", lambda request: request.url.endswith("/revision"))
        assert not asked

        player.press("Show odds")
        expect(odds).to_contain_text(re.compile(r"From [1-9]\d* of 500 games"), timeout=120_000)
        expect(odds).to_contain_text(ASSUMPTION)
        assert len(re.findall(r"\d+%\s*\d+–\d+%", odds.inner_text())) == 4

        # With the reply about the odds held back for good, a tap still goes through.
        page.route("**/odds", lambda route: None)
        revision = player.revision
        player.tap("#go")
        assert player.revision > revision
        expect(page.locator(".odds .stale")).to_have_count(1)

        player.press("Hide odds")
        expect(odds).not_to_contain_text(ASSUMPTION)
