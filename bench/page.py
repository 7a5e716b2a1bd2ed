"""Times the page in a real browser: from a tap to the next painted frame, over a whole Short game.

Run it as `python bench/page.py [--taps N]`. It needs Chromium on PATH.
"""

import argparse
import sys
import tempfile
from pathlib import Path
from random import Random
from statistics import median, quantiles

from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

from web.harness import LAPTOP, PHONE, Player, Server, launch

# A task queued from a frame's callback runs once that frame has been laid out and painted.
STOPWATCH = """() => {
    window.times = [];
    let tapped;
    document.addEventListener("click", (event) => (tapped = event.timeStamp), true);
    document.addEventListener("shown", () => {
        const start = tapped;
        requestAnimationFrame(() => setTimeout(() => times.push(performance.now() - start)));
    });
}"""
BYTES = """() => ["navigation", "resource"].flatMap((kind) => performance.getEntriesByType(kind))
    .reduce((sum, entry) => sum + entry.transferSize, 0)"""


def cold_kilobytes(browser, url):
    page = browser.new_context(**PHONE).new_page()
    page.goto(url)
    size = page.evaluate(BYTES) / 1000
    page.context.close()
    return size


def play(player, most_taps):
    """To the end of the game, or for so many taps."""
    random = Random(1)
    for _ in range(most_taps):
        if not player.move(random):
            break


def parser_with_taps(description):
    parser = argparse.ArgumentParser(description=description.splitlines()[0])
    parser.add_argument("--taps", type=int, default=10_000, help="the most to time, if not a whole game")
    return parser


def main():
    options = parser_with_taps(__doc__).parse_args()
    with tempfile.TemporaryDirectory() as home, Server(home) as server, sync_playwright() as playwright:
        browser = launch(playwright)
        for name, size, faction in (("390x844", PHONE, "vc"), ("1280x800", LAPTOP, "us")):
            page = browser.new_context(**size).new_page()
            player = Player(page, server.url).start([faction], seed=11, play_on=True)
            page.evaluate(STOPWATCH)
            play(player, options.taps)
            times = page.evaluate("times")
            page.context.close()
            print(
                f"{name}: {len(times)} taps, median {median(times):.0f} ms, "
                f"95th percentile {quantiles(times, n=20)[-1]:.0f} ms, slowest {max(times):.0f} ms"
            )
        for name, path in (("home page", "/"), ("game screen", "/games/1")):
            print(f"First load of the {name}: {cold_kilobytes(browser, server.url + path):.0f} kB")


if __name__ == "__main__":
    main()
