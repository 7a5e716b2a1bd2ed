"""Plays a job on many seeds. The outcomes come in seed order, whoever played them."""

from collections import deque
from collections.abc import Callable, Generator
from itertools import islice
from typing import Any

from emptychair.core.errors import UserError
from emptychair.lab.extras import require
from emptychair.lab.jobs import Batch, Job, Played
from emptychair.lab.workers import Pool, Processes, ThisProcess, WorkerLostError, cores

_TRIES = 3
_FEW_GAMES = 20
"""A worker that had fewer to play would spend most of its time starting."""


def open_pool(
    games: int, workers: int | None = None, cluster: str | None = None, tell: Callable[[str], None] = print
) -> Pool:
    """Close the pool after use. `tell` is given news for the user."""
    if cluster is not None:
        if workers:
            raise UserError("--workers and --cluster do not go together: a cluster has its own workers")
        require("distributed", "--cluster")
        from emptychair.lab.cluster import Cluster

        return Cluster(cluster, tell)
    workers = min(workers or min(cores(), games // _FEW_GAMES), -(-games // Processes.batch_size))
    return Processes(workers) if workers > 1 else ThisProcess()


def play(job: Job, seeds: range, pool: Pool) -> Generator[Played, None, None]:
    """Only a few batches are in hand at a time, so memory does not grow with the run."""
    size = pool.batch_size
    batches = (Batch(job, seeds[start : start + size]) for start in range(0, len(seeds), size))
    queued: deque[tuple[Batch, Any]] = deque()
    try:
        while True:
            room = max(0, pool.capacity() - len(queued))
            queued += ((batch, pool.submit(batch)) for batch in islice(batches, room))
            if not queued:
                return
            batch, ticket = queued.popleft()
            try:
                yield from pool.collect(ticket)
            except WorkerLostError:
                yield from _one_by_one(batch, pool)
                for index, (batch, ticket) in enumerate(list(queued)):
                    pool.cancel(ticket)
                    queued[index] = batch, pool.submit(batch)
    finally:
        for _, ticket in queued:
            pool.cancel(ticket)


def _one_by_one(batch: Batch, pool: Pool) -> list[Played]:
    """With one game in hand at a time, a game that kills its worker takes no other with it."""
    outcomes: list[Played] = []
    deaths = 0
    for seed in batch.seeds:
        for _ in range(_TRIES):
            try:
                outcomes += pool.collect(pool.submit(Batch(batch.job, range(seed, seed + 1))))
                break
            except WorkerLostError:
                continue
        else:
            deaths += 1
            outcomes.append(Played(seed, error=f"its worker died, {_TRIES} times"))
    if deaths == len(batch.seeds) > 1:
        raise UserError("the workers keep dying, whatever they play; --workers 1 needs none")
    return outcomes
