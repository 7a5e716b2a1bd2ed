"""On the screen alone, the bots' turns play by themselves, and can be skipped or replayed."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from support.sittings import VIRTUAL, adopt
from support.tables import position
from web.harness import LAPTOP

from emptychair.table.saves.store import Store

SMALL_PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True}
RECORD_FLIGHTS = """() => {
  window.flown = [];
  new MutationObserver((changes) => {
    for (const node of changes.flatMap((change) => [...change.addedNodes]))
      if (node.matches?.(".lifted")) flown.push(node.getAttribute("count"));
  }).observe(document.body, {childList: true});
}"""


@pytest.fixture
def game(server, request):
    """NVA is about to March 12 Troops into Tay Ninh, and then the US is due."""
    spaces = {"the-parrots-beak": {"nva_troops": 13}, "tay-ninh": {"us_troops": 2}}
    spaces |= {"north-vietnam": {"nva_troops": 8}}
    sequence = {"eligible": ["nva", "us"]}
    start = position(spaces, players=["us"], card=35, sequence=sequence, bot_deck=["P"])
    start["tracks"]["patronage"] = 45
    store = Store(server.home)
    table = adopt(store, start, request.node.name[:90], board="virtual", **VIRTUAL)
    store.close()
    return f"/games/{table.saved.id}"


def holds(player, space):
    return player.page.get_attribute(f"#map .label[data-space={space}]", "aria-label")


def test_the_bots_turns_play_with_the_pieces_moving_and_end_at_the_players_turn(device, game):
    phone = device(SMALL_PHONE, reduced_motion="no-preference")
    phone.go_to(game)
    phone.page.evaluate(RECORD_FLIGHTS)
    phone.tap("#go")
    phone.page.wait_for_selector("#replay h2")
    assert phone.text("#replay .ribbon").upper().startswith("NVA · MARCH")
    assert not phone.page.is_visible("#dock")
    phone.page.wait_for_selector("#replay", state="detached")
    assert phone.page.evaluate("flown")
    assert phone.page.is_visible("#dock button[value=pass]")
    assert phone.text(".digest strong").startswith("NVA takes")
    assert phone.text(".score-strip .red em").startswith("+")
    assert phone.page.locator("#map").bounding_box()["height"] >= 520


def test_a_replay_can_be_skipped_and_changes_nothing(device, game):
    phone = device(SMALL_PHONE, reduced_motion="no-preference")
    phone.go_to(game)
    phone.tap("#go")
    phone.tap("#replay-skip")
    revision, now = phone.revision, holds(phone, "the-parrots-beak")
    phone.tap(".digest")
    phone.page.wait_for_selector("#replay h2")
    phone.page.keyboard.press("Escape")
    assert not phone.has("#replay")
    assert (phone.revision, holds(phone, "the-parrots-beak")) == (revision, now)


def test_with_reduced_motion_nothing_plays_or_flies_unless_asked(device, game):
    laptop = device(LAPTOP, reduced_motion="reduce")
    laptop.go_to(game)
    laptop.page.evaluate(RECORD_FLIGHTS)
    laptop.tap("#go")
    assert not laptop.has("#replay")
    assert laptop.text(".told-in-full h2").startswith("NVA takes")
    laptop.tap(".told-in-full [data-replay]")
    laptop.page.wait_for_selector("#replay h2")
    assert not laptop.page.is_visible("#replay-pause")
    laptop.tap("#replay-why")
    assert "NVA chose" in laptop.text("#headline")
    assert not laptop.has("#replay")
    assert laptop.page.evaluate("flown") == []


def test_arrows_step_through_the_game_and_turns_show_their_numbers(device, game):
    phone = device(SMALL_PHONE)
    phone.go_to(game)
    phone.tap("#go")
    phone.go_to(f"{game}/history")
    numbers = [int(text.split()[-1]) for text in phone.page.locator(".turns .number").all_text_contents()]
    assert numbers == list(range(len(numbers)))
    assert phone.text(".turns > .red .gains b").startswith("NVA +")
    phone.tap(".turns a")
    assert phone.page.is_disabled("#earlier")
    for number in numbers[1:]:
        phone.tap("#later")
        assert f"turn {number}" in phone.text("#panel").lower()
    assert phone.page.is_disabled("#later")


def test_a_second_tap_on_the_last_step_plays_no_move(device, game):
    phone = device(SMALL_PHONE)
    phone.go_to(game)
    phone.tap("#go")
    phone.tap(".digest")
    phone.page.wait_for_selector("#replay h2")
    is_reachable = phone.page.evaluate("""() => {
      const {x, y} = document.querySelector("#replay-next").getBoundingClientRect();
      document.querySelector("#replay-skip").click();
      return Boolean(document.elementFromPoint(x + 20, y + 20).closest("button"));
    }""")
    assert not is_reachable


@pytest.mark.parametrize(
    ("size", "theme"), [(SMALL_PHONE, "dark"), (LAPTOP, "light")], ids=["phone", "laptop"]
)
def test_the_story_and_the_replay_pass_axe(device, game, size, theme):
    player = device(size, color_scheme=theme)
    player.go_to(game)
    player.tap("#go")
    player.tap("[data-replay]:visible")
    player.page.wait_for_selector("#replay h2")
    found = Axe().run(player.page, context="main").response["violations"]
    assert [
        (one["id"], one["nodes"][0]["html"]) for one in found if one["impact"] in ("serious", "critical")
    ] == []
