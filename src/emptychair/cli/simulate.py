"""`emptychair simulate`: all-bot games, as lines of JSON or as a table of winners."""

import json
import sys
from collections import Counter
from collections.abc import Iterable

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Table

from emptychair.core.reading import Json
from emptychair.lab.simulation import Job, simulate


def run_simulation(job: Job, seeds: range, workers: int, *, as_lines: bool) -> int:
    """Returns the exit status: 1 if a game failed, and 130 after Ctrl-C."""
    lines, tally, status = simulate(job, seeds, workers), _Tally(), 0
    console = Console(stderr=True)
    is_hidden = not console.is_terminal or (as_lines and sys.stdout.isatty())
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    try:
        with Progress(
            *columns, console=console, transient=True, disable=is_hidden, redirect_stdout=False
        ) as bar:
            for line in bar.track(lines, len(seeds), description="Games"):
                if "error" in line:
                    status = 1
                    print(
                        f"emptychair: the game with seed {line['seed']} failed: {line['error']}",
                        file=sys.stderr,
                    )
                elif as_lines:
                    print(json.dumps(line), flush=True)
                else:
                    tally.add(line)
    except KeyboardInterrupt:
        status = 130
    if tally.games:
        Console().print(*tally.summary(job.scenario))
    return status


class _Tally:
    def __init__(self) -> None:
        self.games = self._turns = 0
        self._wins: Counter[str] = Counter()
        self._margins: Counter[str] = Counter()

    def add(self, line: Json) -> None:
        self.games += 1
        self._turns += line["turns"]
        self._wins[line["winner"]] += 1
        self._margins.update(line["margins"])

    def summary(self, scenario: str) -> Iterable[object]:
        table = Table("Faction", box=None, pad_edge=False)
        for heading in ("Wins", "Share", "Mean margin"):
            table.add_column(heading, justify="right")
        for faction, total in self._margins.items():
            wins = self._wins[faction]
            table.add_row(
                faction.upper(), str(wins), f"{wins / self.games:.1%}", f"{total / self.games:+.1f}"
            )
        games = f"{self.games:,} game{'s' * (self.games != 1)}"
        return f"{scenario.title()} scenario, {games}, {self._turns / self.games:.1f} bot turns a game", table
