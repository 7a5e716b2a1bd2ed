"""Times the static site in headless Chromium, at full speed and with the processor slowed four times.

Run `make site`, then `python bench/static_site.py [--taps N] [--returns N] [--slowdown N]`.
It needs Chromium on PATH, and Linux or macOS.
"""

import multiprocessing
import os
import signal
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from random import Random
from statistics import median, quantiles

from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

from page import STOPWATCH, parser_with_taps, play
from web.static_site.harness import Host, Phone

TURN_SECONDS = 0.002

# It taps as soon as the last screen is painted. Times count from the start of the page's load.
COMING_BACK = """if (location.host) {
    localStorage.warned = "yes";
    localStorage.backedUp = 1e9;
    const painted = () => new Promise((resolve) => document.addEventListener(
        "shown", () => requestAnimationFrame(() => setTimeout(() => resolve(performance.now()))), {once:
        true}));
    if (location.search) window.comingBack = painted().then(async (readable) => {
        const {revision} = app.dataset;
        const answered = painted();
        document.querySelector("#go").click();
        const times = [readable, await answered];
        if (app.dataset.revision === revision) throw Error("the tap was dropped");
        return times;
    });
}"""


def _hold_back(ids, slowdown, is_over):
    while not is_over.is_set():
        for order, seconds in (
            (signal.SIGSTOP, TURN_SECONDS * (slowdown - 1)),
            (signal.SIGCONT, TURN_SECONDS),
        ):
            for id in ids:
                with suppress(ProcessLookupError):
                    os.kill(id, order)
            time.sleep(seconds)


@contextmanager
def slowed(phone, slowdown):
    """Stops and starts the page's process, because Chromium's own throttle leaves workers at full speed."""
    if slowdown == 1:
        yield
        return
    context = multiprocessing.get_context("spawn")
    is_over = context.Event()
    brake = context.Process(
        target=_hold_back, args=([each.pid for each in phone.renderers()], slowdown, is_over)
    )
    brake.start()
    time.sleep(2)
    try:
        yield
    finally:
        is_over.set()
        brake.join()


def come_back(phone, slowdown):
    """In a browser that has just been started, to a list of moves."""
    while not (phone.has("button#go") and phone.has("[data-line]")):
        assert phone.move(Random(phone.revision))
        phone.settle()
    icon = phone.page.evaluate("document.querySelector('[rel=icon]').href")
    phone.close()
    # The site's process must exist to be slowed, and its icon starts nothing else.
    phone.launch().page.goto(icon)
    with slowed(phone, slowdown):
        before = phone.page.evaluate(SPIN)
        phone.page.goto(f"{phone.url}?back")
        return *phone.page.evaluate("comingBack"), before


SPIN = """() => {
    let [count, end] = [0, performance.now() + 300];
    while (performance.now() < end) count++;
    return count;
}"""


def measure(playwright, slowdown, options):
    with tempfile.TemporaryDirectory() as profile, Host() as host:
        phone, random = Phone(playwright, profile, host.url, COMING_BACK).open(), Random(1)
        print(f"Slowed {slowdown} times\n  First download: {sum(size for _, size in host.sent) / 1e6:.2f} MB")
        host.stop()
        phone.start(["vc"], seed=11, play_on=True).page.evaluate(STOPWATCH)
        with slowed(phone, slowdown):
            play(phone, options.taps)
        taps = phone.page.evaluate("times")
        print(
            f"  {len(taps)} taps: median {median(taps):.0f} ms, 95th percentile"
            f" {quantiles(taps, n=20)[-1]:.0f} ms"
        )
        phone.start(["vc"], seed=11, play_on=True)
        for _ in range(40):
            phone.move(random)
        phone.settle()
        returns = [come_back(phone, slowdown) for _ in range(options.returns)]
        readable, answered, paces = zip(*returns, strict=True)
        for name, times in (("the last screen is readable", readable), ("a tap is answered", answered)):
            least, middle, most = (pick(times) / 1000 for pick in (min, median, max))
            print(f"  Coming back, {name}: median {middle:.2f} s, from {least:.2f} to {most:.2f}", flush=True)
        phone.close()
        return median(paces)


def main():
    parser = parser_with_taps(__doc__)
    parser.add_argument("--returns", type=int, default=5, help="how often to come back")
    parser.add_argument("--slowdown", type=int, default=4, help="of the second run, which 1 leaves out")
    options = parser.parse_args()
    with sync_playwright() as playwright:
        full = measure(playwright, 1, options)
        if options.slowdown > 1:
            slow = measure(playwright, options.slowdown, options)
            print(f"A counting loop in the page ran {full / slow:.1f} times slower.")


if __name__ == "__main__":
    main()
