import re
from contextlib import closing

from playwright.sync_api import expect
from support.lab import late_game
from web.harness import LAPTOP, Server

from emptychair.table.saves.store import Store

ASSUMPTION = "a bot plays every seat from here on, yours too"


def test_the_page_shows_odds_only_when_asked_and_no_tap_waits_for_them(device, tmp_path):
    with closing(Store(tmp_path)) as store:
        game = late_game(store).saved.id
    with Server(tmp_path) as server:
        ask_for_odds(device(LAPTOP, at=server), game)


def ask_for_odds(player, game):
    asked = []
    page, odds = player.page, player.page.locator(".odds")
    page.on("request", lambda request: request.url.endswith("/odds") and asked.append(request))
    page.goto(f"{player.url}/games/{game}")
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
