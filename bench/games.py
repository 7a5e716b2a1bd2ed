"""Whole games: time per bot turn beside a yardstick, games a second, peak memory, and time to the odds.

Usage: .venv/bin/python bench/games.py [YARDSTICK] [--games N] [--only PART]...
Needs psutil, which comes with the extra `cluster`.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from contextlib import closing, suppress
from itertools import pairwise
from pathlib import Path
from statistics import mean, median

import psutil

from emptychair.games.fitl.game import FireInTheLake
from emptychair.games.shelf import Shelf
from emptychair.table.saves.store import Store
from emptychair.table.table import new_game

ROOT = Path(__file__).resolve().parent.parent
GAME = FireInTheLake()
WARM_UP = 10
ROUNDS = 5
MIDDLE = 19
"""Cards turned up in the middle of a Medium game, whose deck has 39."""


def turn(options: argparse.Namespace) -> None:
    def yardstick() -> float:
        return float(subprocess.check_output([sys.executable, options.yardstick]))

    pack, has_yardstick = Shelf().pack(GAME), options.yardstick.exists()
    # Expressions are compiled on first use, and the yardstick is for a warm program too.
    for seed in range(-WARM_UP, 0):
        GAME.simulator.play("full", pack, seed)
    # A shared machine changes pace, so each round of games is set against the yardsticks on both sides.
    sticks, paces, turns = [yardstick()] if has_yardstick else [], [], 0
    for first in range(ROUNDS):
        start = time.process_time()
        taken = sum(
            GAME.simulator.play("full", pack, seed).turns for seed in range(first, options.games, ROUNDS)
        )
        paces.append((time.process_time() - start) * 1000 / taken)
        turns += taken
        sticks += [yardstick()] if has_yardstick else []
    print(f"Bot turn: {median(paces):.3f} ms, over {turns:,} turns of Full games, Coups included")
    if has_yardstick:
        ratios = [pace / mean(pair) for pace, pair in zip(paces, pairwise(sticks), strict=True)]
        spread = f"{min(ratios):.2f} to {max(ratios):.2f}"
        print(f"Yardstick: {median(sticks):.3f} ms; ratio {median(ratios):.2f} (rounds: {spread})")
    else:
        print(f"Yardstick: none at {options.yardstick}")


def run(*arguments: object) -> tuple[float, list[float]]:
    """Seconds for the whole command, and the peak MB of each of its processes, the command's own first."""
    command = [sys.executable, "-m", "emptychair", *map(str, arguments)]
    peaks: dict[int, int] = {}
    start = time.perf_counter()
    with psutil.Popen(command, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.Error, OSError, StopIteration):
                for member in (process, *process.children()):
                    peaks[member.pid] = max(peaks.get(member.pid, 0), peak_bytes(member))
            with suppress(psutil.TimeoutExpired):
                process.wait(0.25)
    if process.returncode:
        raise SystemExit(f"{' '.join(command)} failed")
    return time.perf_counter() - start, [peak / 1e6 for peak in peaks.values()]


def peak_bytes(process: psutil.Process) -> int:
    """Linux keeps the true peak. Elsewhere this is the present size, which `run` samples."""
    if not psutil.LINUX:
        return process.memory_info().rss
    status = Path(f"/proc/{process.pid}/status").read_text(encoding="utf-8").splitlines()
    return 1024 * next(int(line.split()[1]) for line in status if line.startswith("VmHWM"))


def simulate(games: int, workers: int) -> tuple[float, list[float]]:
    return run("simulate", "--scenario", "full", "--games", games, "--workers", workers, "--jsonl")


def workers(options: argparse.Namespace) -> None:
    one, two = (options.games / simulate(options.games, count)[0] for count in (1, 2))
    print(
        f"Games a second, with start-up: {one:.1f} with one worker, {two:.1f} with two; ratio {two / one:.2f}"
    )


def memory(options: argparse.Namespace) -> None:
    for games in (options.games, 10 * options.games):
        command, *others = simulate(games, 2)[1]
        print(
            f"Peak memory, {games:,} games: {command:.1f} MB in the command, {max(others):.1f} MB in a worker"
        )


def odds(options: argparse.Namespace) -> None:
    with closing(Store(Path(os.environ["EMPTYCHAIR_HOME"]))) as store:
        for seed in range(100):
            setup = {"scenario": "medium", "components": {"events": "virtual"}}
            table = new_game(store, Shelf(), f"game {seed}", GAME, setup, seed=seed)
            while (view := table.view()).step.kind != "over" and view.snapshot["deck"]["drawn"] < MIDDLE:
                table.go()
            if view.step.kind != "over":
                break
    seconds, _ = run("odds", table.saved.name, "--games", 200)
    print(f"Odds from 200 games, {MIDDLE} cards into a Medium game: {seconds:.1f} s, with start-up")


def main() -> None:
    parts = {part.__name__: part for part in (turn, workers, memory, odds)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("yardstick", nargs="?", type=Path, default=ROOT.parent / "shared/bench/yardstick")
    parser.add_argument("--games", type=int, default=1000, help="memory is also taken at ten times as many")
    parser.add_argument("--only", action="append", choices=parts)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ["EMPTYCHAIR_HOME"] = home
        for name in options.only or parts:
            parts[name](options)


if __name__ == "__main__":
    main()
