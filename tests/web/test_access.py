"""Every screen on a small phone, in both themes, and by keyboard."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from web.harness import LAPTOP
from web.test_playing import load, nva_player, worked_position

SMALL = {"viewport": {"width": 360, "height": 740}, "has_touch": True}

_TOO_SMALL = """() => [...document.querySelectorAll("a, button, input, select, summary")]
    .map((control) => control.closest("label") ?? control)
    .filter((control) => control.checkVisibility())
    .filter((control) => Math.min(control.offsetWidth, control.offsetHeight) < 44)
    .map((control) => control.outerHTML.slice(0, 120))"""
_TOO_WIDE = """() => [...document.querySelectorAll("html, #app, #panel, #dock, aside, .strip")]
    .filter((part) => part.scrollWidth > part.clientWidth).map((part) => part.id || part.tagName)"""


def screens(player):
    page = player.page
    player.start(real=["events", "dice"], name=f"{page.viewport_size} {'W' * 20} {id(page)}").tap("#go")
    page.fill("#card-search", "4")
    yield "card pad"
    load(player, nva_player())
    yield "action"
    player.choose("rally")
    yield "spaces to choose"
    player.touch("southern-laos")
    yield "a space's sheet"
    player.tap("#undo")
    player.choose("march")
    player.touch("north-vietnam")
    yield "pieces in hand"
    player.tap("#close-sheet")
    player.tap("#show-key")
    yield "key"
    load(player, worked_position()).tap("#go")
    yield "bot turn"
    game = page.url
    player.tap("#undo")
    yield "undone"
    for path in (
        "standing",
        "spaces",
        "spaces/saigon",
        "spaces/saigon/correct",
        "correct",
        "check",
        "history",
        "settings",
        "lookup?q=march",
        "lookup?topic=card.A",
        "lookup?topic=faction.us",
    ):
        page.goto(f"{game}/{path}")
        yield path
    for path in ("", "new", "nowhere"):
        page.goto(f"{player.url}/{path}")
        yield f"/{path}"
    yield from guided_screens(player)


def guided_screens(player):
    page = player.page
    page.goto(f"{player.url}/guided")
    yield "guided games"
    player.tap("form[id$=lanterns] .primary")
    player.tap("button[value='card:Spring Tide']")
    yield "naming a card"
    for choice in ("#ask [value='!skip']", "#ask [value=yes]", "#relied summary"):
        if not player.has(choice):
            player.tap("#ticked")
        player.tap(choice)
    yield "guided column"
    for path in (
        *(f"{page.url}/{screen}" for screen in ("facts", "history", "correct")),
        f"{player.url}/packs/arjuna",
        f"{player.url}/packs/arjuna/card?name=Y",
    ):
        page.goto(path)
        yield path


@pytest.mark.parametrize(("size", "theme"), [(SMALL, "light"), (LAPTOP, "dark")], ids=["small", "laptop"])
def test_every_screen_fits_has_large_targets_and_passes_axe(device, size, theme):
    player, faults = device(size, color_scheme=theme), {}
    for name in screens(player):
        player.page.mouse.move(0, 0)
        violations = Axe().run(player.page).response["violations"]
        faults[name] = [
            *player.page.evaluate(_TOO_SMALL),
            *player.page.evaluate(_TOO_WIDE),
            *(
                (found["id"], found["nodes"][0]["html"])
                for found in violations
                if found["impact"] in ("serious", "critical")
            ),
        ]
    assert {name: found for name, found in faults.items() if found} == {}


def test_the_theme_follows_the_device_until_it_is_switched(device):
    phone = device(color_scheme="dark")
    phone.page.goto(phone.url)
    assert phone.page.get_attribute("html", "data-theme") == "dark"
    phone.tap("#theme")
    phone.page.reload()
    assert phone.page.get_attribute("html", "data-theme") == "light"


def test_a_keyboard_starts_a_game_plays_and_undoes(device):
    laptop = device(LAPTOP)
    page = laptop.page

    def press(name):
        for _ in range(200):
            label = page.evaluate("document.querySelector(':is(a, button, [role=button]):focus')?.outerHTML")
            if label and name in label:
                page.keyboard.press("Enter")
                return laptop.settle()
            page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {name}")

    page.goto(laptop.url)
    for name in ("New game", "Start", "Turn the next card"):
        press(name)
    for card in ("gulf of", "2"):
        page.keyboard.type(card + "\n")
        laptop.settle()
    for name in ('value="train"', "Saigon", 'name="answers"', "Undo", "Spaces", "Hue"):
        press(name)
    assert laptop.text("#headline") == "Hue"
    assert laptop.revision > 4
