"""A bot's turn in Full games, against an earlier commit and a yardstick, timed in turns in one run.

Usage: .venv/bin/python bench/speed.py [YARDSTICK] [--against COMMIT] [--rounds N]
Needs git and the project's history.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from statistics import median, quantiles

from _earlier import ROOT, source_of

WARM_UP = 50
ROUNDS_A_YARDSTICK = 40

# It uses only what the earlier commit has too.
TIMER = """
import sys, time
from emptychair.games.fitl.game import FireInTheLake
from emptychair.games.shelf import Shelf

game = FireInTheLake()
pack = Shelf().pack(game)
for line in sys.stdin:
    start = time.process_time()
    turns = sum(game.simulator.play("full", pack, seed).turns for seed in range(*map(int, line.split())))
    print((time.process_time() - start) * 1000, turns, flush=True)
"""


def timer(source: Path) -> subprocess.Popen[str]:
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    return subprocess.Popen(
        [sys.executable, "-c", TIMER], env=os.environ | {"PYTHONPATH": str(source)}, **pipes
    )


def timed(process: subprocess.Popen[str], first: int, games: int) -> tuple[float, int]:
    """Milliseconds of CPU, and bot turns."""
    print(first, first + games, file=process.stdin, flush=True)
    spent, turns = process.stdout.readline().split()
    return float(spent), int(turns)


def pace(rounds: list[tuple[float, int]]) -> float:
    return sum(spent for spent, _ in rounds) / sum(turns for _, turns in rounds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("yardstick", nargs="?", type=Path, default=ROOT.parent / "shared/bench/yardstick")
    parser.add_argument("--against", default="d4ddfe1")
    parser.add_argument("--rounds", type=int, default=400, help="of one game for each side")
    options = parser.parse_args()
    old, new, sticks = [], [], []
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        sources = (source_of(options.against, folder), old), (ROOT / "src", new)
        sides = [(stack.enter_context(timer(source)), kept) for source, kept in sources]
        for process, _ in sides:
            timed(process, -WARM_UP, WARM_UP)  # Expressions are compiled on first use.
        for number in range(options.rounds):
            for process, kept in sides[:: 1 if number % 2 else -1]:
                kept.append(timed(process, number, 1))
            if number % ROUNDS_A_YARDSTICK == 0 and options.yardstick.exists():
                sticks.append(float(subprocess.check_output([sys.executable, options.yardstick])))
    low, _, high = quantiles(pace([ours]) / pace([theirs]) for ours, theirs in zip(new, old, strict=True))
    print(f"Bot turn: {pace(new):.3f} ms, over {sum(turns for _, turns in new):,} turns, Coups included")
    print(
        f"{options.against}: {pace(old):.3f} ms; ratio {pace(new) / pace(old):.3f} (half of the rounds:"
        f" {low:.2f} to {high:.2f})"
    )
    if sticks:
        print(f"Yardstick: {median(sticks):.3f} ms; ratio {pace(new) / median(sticks):.2f}")
    else:
        print(f"Yardstick: none at {options.yardstick}")


if __name__ == "__main__":
    main()
