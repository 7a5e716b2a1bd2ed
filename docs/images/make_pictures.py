"""Takes the manual's pictures by playing the game that "Your first game" describes.

Run it as `python docs/images/make_pictures.py`. It needs Chromium on PATH, and replaces the PNG files
beside it.
"""

import sys
import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parents[1] / "tests"))

from web.harness import LAPTOP, SHORT_PHONE, Player, Server, launch  # noqa: E402

SEED = 7
TRUCKS, BURNING_BONZE, COUP, RURAL_PRESSURE = 55, 107, 127, 105
GAP, BACKGROUND = 16, "#888"
COLOURS = 256
"""Enough for the page's flat colours, and it keeps the files small."""


class Photographer(Player):
    def shoot(self):
        self.page.mouse.move(0, 0)
        self.page.evaluate("document.fonts.ready")
        return Image.open(BytesIO(self.page.screenshot(animations="disabled")))

    def enter_card(self, number, *, is_confirmed=True):
        if self.has("#go"):
            self.tap("#go")
        for digit in str(number):
            self.tap(f"[data-key='{digit}']")
        if is_confirmed:
            self.tap("#take-card")

    def play_bots(self):
        """Go on until the player must decide, or a card must be turned."""
        while self.has("button#go"):
            self.tap("#go")
        if self.has("a#go") and "next card" not in self.text("#go"):
            self.tap("#go")

    def choose(self, choice):
        self.tap(f"button[value='{choice}']:visible")


def save(name, *screens):
    """Write the screens side by side as one picture."""
    width, height = screens[0].size
    picture = Image.new("RGB", ((width + GAP) * len(screens) - GAP, height), BACKGROUND)
    for place, screen in enumerate(screens):
        picture.paste(screen, (place * (width + GAP), 0))
    picture.quantize(COLOURS, Image.Quantize.MEDIANCUT, dither=Image.Dither.NONE).save(
        HERE / f"{name}.png", optimize=True
    )


def set_up(phone):
    phone.page.goto(f"{phone.url}/new")
    for box in phone.page.locator("[name=players]").all():
        box.set_checked(box.get_attribute("value") == "vc")
    form = phone.shoot()
    phone.start(["vc"], real=["events"], seed=SEED, name="First game")
    layout = phone.shoot()
    phone.enter_card(TRUCKS, is_confirmed=False)
    save("set-up", form, layout, phone.shoot())
    phone.tap("#take-card")
    phone.enter_card(BURNING_BONZE)


def bot_turn(phone, laptop):
    phone.tap("#go")
    moves = phone.shoot()
    laptop.page.goto(phone.page.url)
    save("laptop", laptop.shoot())
    phone.tap("#why")
    save("bot-turn", moves, phone.shoot())
    phone.tap("#tab-play")


def your_turn(phone):
    phone.play_bots()
    options = phone.shoot()
    phone.choose("rally")
    spaces = phone.shoot()
    phone.touch("tay-ninh")
    sheet = phone.shoot()
    phone.tap("#undo")
    phone.choose("march")
    phone.touch("kien-giang-an-xuyen")
    save("your-turn", options, spaces, sheet, phone.shoot())


def coup(phone):
    """Take the March back, and Pass until the Coup card comes up."""
    phone.tap("#undo")
    for card in (COUP, RURAL_PRESSURE):
        phone.play_bots()
        while phone.has("button[value=pass]"):
            phone.choose("pass")
            phone.play_bots()
        phone.enter_card(card)
    for _phase in ("Victory", "Resources"):
        phone.tap("#go")
    resources = phone.shoot()
    phone.tap("#tab-standing")
    save("coup", resources, phone.shoot())


def main():
    with tempfile.TemporaryDirectory() as home, Server(home) as server, sync_playwright() as playwright:
        browser = launch(playwright)
        phone, laptop = (
            Photographer(browser.new_context(**size, reduced_motion="reduce").new_page(), server.url)
            for size in (SHORT_PHONE, LAPTOP)
        )
        set_up(phone)
        bot_turn(phone, laptop)
        your_turn(phone)
        coup(phone)


if __name__ == "__main__":
    main()
