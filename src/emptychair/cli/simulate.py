"""`emptychair simulate` and `compare`: a long run, with its progress, its files and its report."""

import json
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO, Protocol

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from emptychair.ahead.coached import COACH
from emptychair.bot.play.plans import above_printed
from emptychair.cli.lab_tables import print_report
from emptychair.cli.levels import read_levels
from emptychair.core.errors import UserError
from emptychair.core.files import using
from emptychair.games.registry import simulator_of
from emptychair.lab.extras import require
from emptychair.lab.files import check_report_file, write_report
from emptychair.lab.jobs import Bots, Job, Pair, Played, WholeGame, game_with, pack_of
from emptychair.lab.packs import game_of
from emptychair.lab.report import Report, counted
from emptychair.lab.simulation import open_pool, play
from emptychair.lab.tally import Tally
from emptychair.table.saves.home import user_shelf

INTERRUPTED = 130


class _Sums(Protocol):
    games: int

    def add(self, played: Played) -> None: ...

    def report(self, failed: int) -> Report: ...


@dataclass
class Run:
    """Each method returns the exit status: 1 if a game failed, and 130 after Ctrl-C."""

    scenario: str
    seeds: range
    workers: int | None
    cluster: str | None
    out: Path | None
    reports: Sequence[Path]
    as_lines: bool = False
    _failed: int = 0

    def simulate(self, pack: str | None, level_flags: Sequence[str], *, decisions: bool) -> int:
        if decisions and self.as_lines:
            raise UserError("--decisions adds to the table, which --jsonl replaces; use --report FILE")
        bots = bots_for(self.scenario, pack)
        if levels := above_printed(read_levels(level_flags, bots.simulator.factions, COACH)):
            pack_of(bots).fitted_model()
        if decisions or self.reports:
            job = WholeGame(bots, self.scenario, "decisions", levels)
        else:
            job = WholeGame(bots, self.scenario, "result" if self.as_lines else "margins", levels)
        return self._run(job, bots, Tally(job, self.seeds), in_full=decisions)

    def compare(self, first: str, second: str) -> int:
        job = Pair(*(WholeGame(bots_for(self.scenario, pack), self.scenario) for pack in (first, second)))
        require("scipy", "compare")
        from emptychair.lab.comparison import Comparison

        return self._run(job, job.first.bots, Comparison(job, self.seeds))

    def _run(self, job: Job, bots: Bots, sums: _Sums, *, in_full: bool = False) -> int:
        self._check_files()
        is_interrupted = False
        try:
            self._play(job, sums)
        except KeyboardInterrupt:
            is_interrupted = True
        finally:
            done = sums.games + self._failed
            if sums.games and (self.reports or not self.as_lines):
                self._report(sums.report(self._failed), bots, in_full=in_full)
            if self._failed:
                tell(f"{self._failed:,} of {counted(done, 'game')} failed")
            if done < len(self.seeds) and (done or is_interrupted):
                rest = f"--seed {self.seeds[done]} --games {len(self.seeds) - done}"
                tell(f"stopped after {counted(done, 'game')}; for the rest, use {rest}")
        return INTERRUPTED if is_interrupted else int(self._failed > 0)

    def _check_files(self) -> None:
        for path in self.reports:
            check_report_file(path)
            if self.out and path.resolve() == self.out.resolve():
                raise UserError(f"--out and --report both name {path}")
        if self.out and self.out.is_file() and self.out.stat().st_size:
            raise UserError(f"--out {self.out}: the file is not empty; name another, or remove it")

    def _play(self, job: Job, sums: _Sums) -> None:
        with ExitStack() as stack:
            pool = stack.enter_context(closing(open_pool(len(self.seeds), self.workers, self.cluster, tell)))
            file = stack.enter_context(self._opened()) if self.out else None
            bar = stack.enter_context(self._progress())
            task = bar.add_task("Games", total=len(self.seeds))
            for played in stack.enter_context(closing(play(job, self.seeds, pool))):
                with _uninterrupted():
                    self._keep(played, sums, file)
                bar.advance(task)

    def _keep(self, played: Played, sums: _Sums, file: BinaryIO | None) -> None:
        if played.error:
            self._failed += 1
            tell(f"the game with seed {played.seed} failed: {played.error}")
            return
        text = "".join(json.dumps(line) + "\n" for line in played.lines)
        if file:
            with using(f"--out {self.out}"):
                file.write(text.encode())
        if self.as_lines:
            print(text, end="", flush=True)
        sums.add(played)

    def _report(self, report: Report, bots: Bots, *, in_full: bool) -> None:
        for path in self.reports:
            write_report(report, path, bots.simulator.factions)
        if not self.as_lines:
            print_report(report, in_full=in_full)

    def _opened(self) -> BinaryIO:
        assert self.out
        with using(f"--out {self.out}"):
            return self.out.open("ab", buffering=0)

    def _progress(self) -> Progress:
        console = Console(stderr=True)
        is_hidden = not console.is_terminal or (self.as_lines and sys.stdout.isatty())
        columns = (*Progress.get_default_columns(), MofNCompleteColumn())
        return Progress(
            *columns,
            console=console,
            transient=True,
            disable=is_hidden,
            redirect_stdout=False,
            refresh_per_second=4,
        )


def bots_for(scenario: str, pack: str | None) -> Bots:
    shelf = user_shelf()
    if pack:
        simulator_of(owner := game_of(shelf, pack))
        if owner.scenarios and scenario not in owner.scenarios and shelf.pack(owner).needs_the_box:
            known = " or ".join(owner.scenarios)
            raise UserError(f"{owner.title} can be simulated only with --scenario {known}")
    game = game_with(scenario)
    simulator = simulator_of(game)
    understudy = simulator.rulebook.board.understudy
    chosen = understudy() if understudy and not pack else shelf.pack(game, pack)
    simulator.check_plays_alone(chosen)
    return Bots.of(game, chosen)


def tell(news: str) -> None:
    print(f"emptychair: {news}", file=sys.stderr)


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Ctrl-C waits, so that the file, the lines and the report hold the same games."""
    pressed: list[int] = []
    before = signal.signal(signal.SIGINT, lambda number, _: pressed.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)
    if pressed:
        signal.raise_signal(signal.SIGINT)
