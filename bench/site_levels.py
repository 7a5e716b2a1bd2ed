"""Times the expert and the coach on the static site, and how long the page goes without answering meanwhile.

Run `make site`, then `python bench/site_levels.py [GAMES]`. It needs Chromium on PATH.
"""

import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from random import Random
from statistics import median, quantiles

from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

from page import STOPWATCH
from web.static_site.harness import Host, Phone

QUIET = 'if (location.host) { localStorage.warned = "yes"; localStorage.backedUp = 1e9; }'
PULSE = """() => {
    let last = performance.now();
    window.stall = 0;
    setInterval(() => {
        if (document.body.ariaBusy) stall = Math.max(stall, performance.now() - last);
        last = performance.now();
    }, 20);
}"""


def start(phone, seed):
    phone.go_to("/new")
    phone.page.check("[name=scenario][value=medium]")
    phone.page.check("[name=level][value=expert]")
    phone.page.uncheck("[name=real][value=events]")
    phone.press("Name and more options")
    phone.page.fill("[name=seed]", str(seed))
    phone.page.check("[name=play_on]")
    phone.press("Start")


def timed(phone, selector):
    count = phone.page.evaluate("times.length")
    phone.tap(selector)
    phone.page.wait_for_function(f"() => times.length > {count}")
    return phone.page.evaluate(f"times[{count}]")


def main(games):
    times, random = defaultdict(list), Random(1)
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as profile, Host() as host:
        phone = Phone(playwright, profile, host.url, QUIET).open()
        for script in (STOPWATCH, PULSE):
            phone.page.evaluate(script)
        for seed in range(games):
            start(phone, seed)
            asked_at = None
            while not phone.has(".result"):
                if phone.has("button#go") and "'s turn" in phone.text("#go"):
                    times["An expert's turn"].append(timed(phone, "#go"))
                elif phone.has("#coach") and asked_at != phone.revision:
                    asked_at = phone.revision
                    times["Hint"].append(timed(phone, "#coach"))
                    times["What will they do?"].append(timed(phone, "#replies"))
                    phone.page.locator("#back").click()
                    phone.page.wait_for_selector("#coach")
                    phone.settle()
                else:
                    phone.move(random)
                    phone.settle()
            times["Review"].append(timed(phone, "#review"))
        stall = phone.page.evaluate("stall")
        assert not phone.faults, phone.faults
        phone.close()
    for name, spent in times.items():
        tail = f", 95th percentile {quantiles(spent, n=20)[-1]:.0f}" if len(spent) >= 20 else ""
        print(f"{name}: {len(spent)} taps, median {median(spent):.0f} ms{tail}, most {max(spent):.0f}")
    print(f"Meanwhile the page's own timer, due every 20 ms, waited {stall:.0f} ms at most.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 3)
