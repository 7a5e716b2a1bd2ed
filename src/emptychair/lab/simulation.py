"""All-bot games on local processes. A game's result depends on its seed alone."""

import signal
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from dataclasses import dataclass
from functools import cache
from itertools import islice
from pathlib import Path

from emptychair.bot.pack import Pack
from emptychair.core.errors import UserError, unknown
from emptychair.core.reading import Json
from emptychair.games.registry import Game, installed_games
from emptychair.games.shelf import Shelf

_BATCH = 5


@dataclass(frozen=True)
class Job:
    scenario: str
    pack: str | None = None
    own_packs: Path | None = None


@cache
def _prepared(job: Job) -> tuple[Game, Pack]:
    games = {scenario: game for game in installed_games().values() for scenario in game.scenarios}
    if job.scenario not in games:
        raise UserError(unknown("scenario", job.scenario, games))
    game = games[job.scenario]
    return game, Shelf(job.own_packs).pack(game, job.pack)


def play_games(job: Job, seeds: range) -> list[Json]:
    """A line for each game. One that fails has an `error` in place of its result."""
    game, pack = _prepared(job)
    lines = []
    for seed in seeds:
        line: Json = {"seed": seed, "scenario": job.scenario}
        try:
            lines.append(line | game.simulate(job.scenario, pack, seed)._asdict())
        except Exception as error:
            lines.append(line | {"error": f"{type(error).__name__}: {error}"})
    return lines


def simulate(job: Job, seeds: range, workers: int) -> Iterator[Json]:
    """The games' lines in seed order. Raises UserError at once for a bad scenario or pack."""
    _prepared(job)
    batches = (seeds[start : start + _BATCH] for start in range(0, len(seeds), _BATCH))
    workers = min(workers, -(-len(seeds) // _BATCH))
    if workers <= 1:
        return (line for batch in batches for line in play_games(job, batch))
    return _in_parallel(job, batches, workers)


def _in_parallel(job: Job, batches: Iterator[range], workers: int) -> Iterator[Json]:
    # Only the parent handles Ctrl-C. Only a few batches are queued, so memory does not grow with the run.
    pool = ProcessPoolExecutor(workers, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN))
    queued: deque[Future[list[Json]]] = deque()
    try:
        while True:
            queued += (
                pool.submit(play_games, job, batch) for batch in islice(batches, 4 * workers - len(queued))
            )
            if not queued:
                return
            yield from queued.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
