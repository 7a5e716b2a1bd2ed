"""The time to the terminal's first prompt, against an earlier commit, timed in turns in one run.

Usage: .venv/bin/python bench/first_prompt.py [--against COMMIT] [--rounds N]
Needs git and the project's history.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from _earlier import ROOT, source_of

COMMAND = (sys.executable, "-m", "emptychair")
NEW_GAME = ("new", "game", "--scenario", "medium", "--play", "us", "--events", "virtual", "--seed", "1")
PROMPT = b"\nEnter: "


def with_a_game(source: Path, home: Path) -> dict[str, str]:
    """The environment to play it in. Bytecode is cached, as it is in an installed copy."""
    environment = os.environ | {"PYTHONPATH": str(source), "EMPTYCHAIR_HOME": str(home)}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    subprocess.run([*COMMAND, *NEW_GAME], env=environment, stdout=subprocess.DEVNULL, check=True)
    timed(environment)
    return environment


def timed(environment: dict[str, str]) -> tuple[float, float]:
    """Seconds until the prompt, and seconds of CPU until it has left again."""
    began, cpu, shown = time.perf_counter(), cpu_of_children(), b""
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "play", "game"], env=environment, **pipes) as process:
        while PROMPT not in shown:
            if not (more := process.stdout.read1()):
                sys.exit(f"The game ended before its first prompt:\n{shown.decode()}")
            shown += more
        seconds = time.perf_counter() - began
        process.communicate()
    return seconds, cpu_of_children() - cpu


def cpu_of_children() -> float:
    spent = os.times()
    return spent.children_user + spent.children_system


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--against", default="d4ddfe1")
    parser.add_argument("--rounds", type=int, default=20, help="of one start for each side")
    options = parser.parse_args()
    old, new = [], []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        sides = [
            (with_a_game(source_of(options.against, folder), folder / "old"), old),
            (with_a_game(ROOT / "src", folder / "new"), new),
        ]
        for number in range(options.rounds):
            for environment, kept in sides[:: 1 if number % 2 else -1]:
                kept.append(timed(environment))
    for index, label in enumerate(("To the prompt", "CPU, leaving included")):
        ours, theirs = (median(times[index] for times in side) for side in (new, old))
        print(f"{label}: {ours:.3f} s; {options.against}: {theirs:.3f} s; ratio {ours / theirs:.2f}")


if __name__ == "__main__":
    main()
