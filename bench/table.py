"""How long an answer and a resume take late in a Full game, with a long history and with many games.

Run from the project's root: `python bench/table.py`. Exits with 1 if a limit is missed.
"""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median, quantiles

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from support.sittings import act, resume, start

from emptychair.table.saves.store import Contents, Store

ANSWER_MS, RESUME_MS = 30, 1000
GAMES = 500
LATE_COUPS = 4
PLAYERS = ["us", "vc"]


def played_late(store):
    """A Full game, played to its fifth Campaign."""
    table, step = start(store, scenario="full", players=PLAYERS, players_win_early=False), 0
    while table.tabletop.position(table.view().snapshot)["coups_played"] < LATE_COUPS:
        act(table, step := step + 1)
    return table


def entries(table):
    store, saved = table.store, table.saved
    return [
        (turn, Contents(*(store.part(saved, turn.id, name) for name in Contents._fields)))
        for turn in store.turns(saved)
    ]


def repeated(turns, times):
    """One line of play that goes through the same turns several times."""
    return [
        (turn._replace(id=id, parent=id - 1 if id else None, onward={}), record)
        for id, (turn, record) in enumerate(turns * times)
    ]


def answer_times(table):
    """Plays to the end, timing each answer up to the next question and a new glance, saving included."""
    times, start_turn = [], table.saved.head
    for seed in range(3):
        table.go_to(start_turn)
        step = 0
        while (view := table.view()).step.kind != "over":
            began = time.perf_counter()
            act(table, (seed, step := step + 1))
            table.glance()
            if view.question:
                times.append((time.perf_counter() - began) * 1000)
    return times


def resume_time(folder):
    """The real command in a new process, up to its first prompt and out again at the end of input.

    Bytecode is cached, as it is in an installed copy.
    """
    command = [sys.executable, "-m", "emptychair", "play", "game"]
    environment = os.environ | {"EMPTYCHAIR_HOME": str(folder), "PYTHONDONTWRITEBYTECODE": ""}
    began = time.perf_counter()
    subprocess.run(command, input=b"", env=environment, capture_output=True, check=True)
    return (time.perf_counter() - began) * 1000


def measure(label, turns, others=()):
    with tempfile.TemporaryDirectory() as folder, closing(Store(Path(folder))) as store:
        for number, other in enumerate(others):
            store.create(f"other {number}", "fitl", "trung", len(other) - 1, other)
        store.create("game", "fitl", "trung", len(turns) - 1, turns)
        resuming = median(resume_time(folder) for _ in range(5))
        times = answer_times(resume(store))
    slow = quantiles(times, n=20)[-1]
    print(f"{label:<20}{len(turns):>7}{len(times):>9}{median(times):>11.1f}{slow:>8.1f}{resuming:>11.0f}")
    return slow < ANSWER_MS and resuming < RESUME_MS


def main():
    with tempfile.TemporaryDirectory() as folder, closing(Store(Path(folder))) as store:
        turns = entries(played_late(store))
    once = repeated(turns, 1)
    print(f"{'':<20}{'turns':>7}{'answers':>9}{'median ms':>11}{'p95 ms':>8}{'resume ms':>11}")
    results = [
        measure("One game", once),
        measure("Ten times as long", repeated(turns, 10)),
        measure(f"{GAMES} saved games", once, [once[: 1 + n % len(once)] for n in range(GAMES - 1)]),
    ]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
