"""A real server and a real browser, for the page's tests and its benchmark."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True}
SHORT_PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True}
TABLET = {"viewport": {"width": 820, "height": 1180}, "has_touch": True}
LAPTOP = {"viewport": {"width": 1280, "height": 800}}

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
# Each new window would otherwise load its address bar as a page, which doubles the cost of a short test.
UNUSED = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,InitialWebUI,WebUIReloadButton,"
    "SpareRendererForSitePerProcess,BackForwardCache,RenderDocument,PaintHolding,MediaRouter,Translate,"
    "OptimizationHints"
)


def find_chromium():
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


def launch(playwright, *flags):
    return playwright.chromium.launch(executable_path=find_chromium(), args=[*QUIET, *flags])


# A game that names no seed, such as an imported position, would otherwise differ from run to run.
_SEEDED = """
import runpy, secrets
secrets.randbits = lambda bits: 1
runpy.run_module("emptychair", run_name="__main__")
"""


class Server:
    """`emptychair serve` in a process of its own."""

    def __init__(self, home, *options, port=0):
        command = [sys.executable, "-c", _SEEDED, "serve", "--no-browser", "--port", str(port), *options]
        environment = os.environ | {"EMPTYCHAIR_HOME": str(home)}
        self._process = subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, encoding="utf-8")
        self.home, self.printed = home, ""
        for line in self._process.stdout:
            self.printed += line
            if "Ctrl+C" in line:
                break
        self.link, self.url, port = re.search(r"is at ((http://[\d.]+:(\d+))\S*)", self.printed).groups()
        self.port = int(port)

    def interrupt(self):
        """As Ctrl+C does."""
        self._process.send_signal(signal.SIGINT)
        self._process.wait()

    def stop(self):
        self._process.kill()
        self._process.communicate()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()


class Player:
    """Someone at the page, who counts their taps."""

    def __init__(self, page, url):
        self.page, self.url, self.taps = page, url, 0

    def go_to(self, address):
        self.page.goto(self.url + address)

    def tap(self, selector):
        """On a phone, what is in the menu takes two taps."""
        target = self.page.locator(selector).first
        if target.evaluate("part => part.closest('.mapped > :is(.bar, .tabs)') && !part.checkVisibility()"):
            self.tap("#menu")
        if target.evaluate("part => !!part.closest('#more:not([open]) > div')"):
            self.tap("#more > summary")
        target.click()
        self.taps += 1
        self.settle()

    def choose(self, id):
        self.tap(f"#app button:visible[value={id!r}]")

    def touch(self, space):
        """Tap a space on the map."""
        self.tap(f".label[data-space={space}] .item")

    def do(self, *answers):
        """Tap the one button that gives these answers, such as a space, a deed and a number."""
        self.tap(f"button[name=answers][value='{json.dumps(answers)}']")

    def go_on(self):
        """Past any list of moves, to the question behind it."""
        if self.has("a#go"):
            self.tap("#go")
        return self

    def press(self, name):
        self.tap(f"#app :is(button, a, summary):visible:has-text({name!r})")

    def settle(self):
        self.page.wait_for_function("() => !document.body.ariaBusy", polling=5)

    def text(self, selector):
        return " ".join(self.page.locator(selector).first.inner_text().split())

    def has(self, selector):
        return self.page.locator(selector).count() > 0

    @property
    def revision(self):
        return int(self.page.get_attribute("#app", "data-revision"))

    def start(self, players=(), real=(), seed=1, name=None, play_on=False):
        page = self.page
        self.go_to("/new")
        self.press("Name and more options")
        for field, wanted in (("players", players), ("real", real)):
            for box in page.locator(f"[name={field}]").all():
                box.set_checked(box.get_attribute("value") in wanted)
        page.fill("[name=seed]", str(seed))
        if name:
            page.fill("[name=name]", name)
        if play_on:
            page.check("[name=play_on]")
        self.press("Start")
        return self

    def move(self, random):
        """Make any one move that the screen offers. Returns False once the game is over."""
        kind, count = self.page.evaluate(_SURVEY, _OFFERED)
        if kind == "over":
            return False
        if kind == "amounts":
            self._choose_pieces()
        elif kind == "dice":
            for die in self.page.locator("#roll [role=radiogroup]").all():
                die.locator("input").nth(random.randrange(die.locator("input").count())).click()
        elif kind == "go":
            self._click("#go")
        elif kind == "done" and random.random() < 0.5:
            self._click("button[value=done]:not([type=button])")
        else:
            self._click(_OFFERED, random.randrange(count))
        return True

    def _choose_pieces(self):
        if self.has("[data-take]"):
            return self._click("[data-take]")
        left = int(self.page.get_attribute(".amounts", "data-most"))
        for row in self.page.locator(".amounts .counted").all():
            number = min(left, row.locator("input").count() - 1)
            row.locator("input").nth(number).check()
            left -= number
        return self._click("#confirm")

    def _click(self, selector, index=0):
        """A real click, without the frames that a locator waits for a still page: a game has hundreds."""
        self.page.mouse.click(*self.page.evaluate(_CENTRE, [selector, index]))


_OFFERED = (
    "button:is([form=answer], #answer *, #sheet *):not([type=button], [hidden], :disabled),"
    "#app:has(#hand, #routes) .label.legal, #app:not(:has(#sheet, #places, #ask)) .label.legal"
)
_SURVEY = """async (offered) => {
    while (document.body.ariaBusy) await new Promise((resolve) => setTimeout(resolve, 5));
    const kinds = {
        over: ".result", go: "#go", dice: "#roll", amounts: ".amounts", done: "button[value=done]",
    };
    const kind = Object.keys(kinds).find((name) => document.querySelector(kinds[name]));
    return [kind, document.querySelectorAll(offered).length];
}"""
_CENTRE = """async ([selector, index]) => {
    const button = document.querySelectorAll(selector)[index];
    const isSpace = button.matches(".label");
    if (isSpace) button.focus({preventScroll: true, focusVisible: true});
    else button.scrollIntoView({block: "nearest"});
    // The map may still be gliding to a space that was out of sight.
    for (let frames = 60; ; frames--) {
        const box = (isSpace ? button.querySelector(".item") : button).getBoundingClientRect();
        const centre = [box.x + box.width / 2, box.y + box.height / 2];
        const top = document.elementFromPoint(...centre);
        if (button.contains(top)) return centre;
        if (!frames) throw Error(`${button.outerHTML} is covered by ${top?.outerHTML}`);
        await new Promise(requestAnimationFrame);
    }
}"""
