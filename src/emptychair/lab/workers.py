"""Who plays the games: this process, or others on this machine."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any, Protocol

from emptychair.lab.jobs import Batch, Played, play_batch

MAX_WORKERS = 61
"""The most that Windows allows in one pool."""


class WorkerLostError(Exception):
    """A worker died before a batch was done."""


class Pool(Protocol):
    """Plays batches of games, here or elsewhere."""

    batch_size: int

    def capacity(self) -> int:
        """How many batches to keep in hand."""

    def submit(self, batch: Batch) -> Any:
        """A ticket to pass to `collect` or `cancel`."""

    def collect(self, ticket: Any) -> list[Played]:
        """Waits for the games. Raises WorkerLostError, after which more may be submitted."""

    def cancel(self, ticket: Any) -> None: ...

    def close(self) -> None: ...


def cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, MAX_WORKERS)


class ThisProcess:
    batch_size = 1

    def capacity(self) -> int:
        return 1

    def submit(self, batch: Batch) -> Batch:
        return batch

    def collect(self, ticket: Batch) -> list[Played]:
        return play_batch(ticket)

    def cancel(self, ticket: Batch) -> None:
        """Nothing is played until it is collected."""

    def close(self) -> None:
        """Nothing was opened."""


class Processes:
    """Workers are spawned on every system, since forking a process that has threads can hang."""

    batch_size = 5

    def __init__(self, workers: int, *, in_background: bool = False) -> None:
        self._workers = workers
        self._in_background = in_background
        self._executor = self._new_executor()

    def capacity(self) -> int:
        return 4 * self._workers

    def submit(self, batch: Batch) -> Future[list[Played]]:
        try:
            with _ctrl_c_held():
                return self._executor.submit(_play_unless_stopping, batch)
        except BrokenExecutor:
            self.close()
        self._executor = self._new_executor()
        with _ctrl_c_held():
            return self._executor.submit(_play_unless_stopping, batch)

    def collect(self, ticket: Future[list[Played]]) -> list[Played]:
        try:
            return ticket.result()
        except BrokenExecutor:
            raise WorkerLostError from None

    def cancel(self, ticket: Future[list[Played]]) -> None:
        ticket.cancel()

    def close(self) -> None:
        self._stop_pipe.close()
        self._executor.shutdown(cancel_futures=True)

    def _new_executor(self) -> ProcessPoolExecutor:
        context = multiprocessing.get_context("spawn")
        their_end, self._stop_pipe = context.Pipe(duplex=False)
        return ProcessPoolExecutor(self._workers, context, _start_worker, (their_end, self._in_background))


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """A worker started now inherits the hold, so it cannot be interrupted while it is still loading."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


# In a worker

_is_stopping = threading.Event()


class _PipeEnd(Protocol):
    """The end of a pipe, whose class differs on Windows."""

    def recv(self) -> object: ...


def _start_worker(stop_pipe: _PipeEnd, in_background: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if in_background and hasattr(os, "nice"):
        os.nice(5)
    threading.Thread(target=_watch, args=(stop_pipe,), daemon=True).start()


def _watch(stop_pipe: _PipeEnd) -> None:
    """Stop playing when the parent closes the pipe, and never outlive it."""
    with suppress(EOFError, OSError):
        stop_pipe.recv()
    _is_stopping.set()
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _play_unless_stopping(batch: Batch) -> list[Played]:
    games = (replace(batch, seeds=range(seed, seed + 1)) for seed in batch.seeds)
    return [played for game in games if not _is_stopping.is_set() for played in play_batch(game)]
