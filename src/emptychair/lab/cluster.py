"""Plays the games on a Dask distributed cluster. Needs the extra `cluster`."""

import asyncio
import logging
import pickle
import time
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, wait
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module
from threading import Thread
from typing import Any

import dask.config
import dask.utils
import distributed

from emptychair.core.errors import UserError, quoted
from emptychair.lab.jobs import Batch, Played, play_batch
from emptychair.lab.workers import WorkerLostError

_CONNECT_SECONDS = 10
_RECOUNT_SECONDS = 2
_PATIENCE = "distributed.comm.timeouts.tcp"
"""The setting of Dask that says how long the scheduler may stay silent."""


@dataclass
class _PlayedOnLoad:
    """A batch that is played as it is unpickled.

    Dask never reports a task that a worker cannot unpickle. Sent as bytes, the batch is opened inside the
    task, so a worker that lacks our package raises an ordinary error.
    """

    batch: Batch

    def __reduce__(self) -> tuple[Callable[[Batch], list[Played]], tuple[Batch]]:
        return play_batch, (self.batch,)


class Cluster:
    """The scheduler gives a dead worker's batches to another, and workers may join at any time."""

    batch_size = 10

    def __init__(self, address: str, tell: Callable[[str], None]) -> None:
        if not address.strip():
            raise UserError("--cluster needs the scheduler's address, such as tcp://HOST:8786")
        # What goes wrong is raised as well, and Dask's log would repeat it with a traceback.
        logging.disable(logging.CRITICAL)
        self._patience = dask.utils.parse_timedelta(dask.config.get(_PATIENCE))
        try:
            self._client = _connect(address, self._patience)
        except (OSError, ValueError, RuntimeError) as error:
            raise UserError(f"--cluster: no Dask scheduler answers at {quoted(address)}: {error}") from None
        except (TypeError, ImportError) as error:
            raise UserError(f"--cluster: Dask is not set up to reach {quoted(address)}: {error}") from None
        self._tell = tell
        self._threads: int | None = None
        self._counted_at = 0.0

    def capacity(self) -> int:
        """Counting the workers also shows that the scheduler still answers."""
        if self._threads is None or time.monotonic() > self._counted_at + _RECOUNT_SECONDS:
            by_worker = self._ask(lambda: self._client.nthreads(callback_timeout=self._patience))
            threads = sum(by_worker.values())
            if not threads and self._threads != 0:
                self._tell("the cluster has no workers; waiting for one to join")
            self._threads, self._counted_at = threads, time.monotonic()
        return 4 * max(self._threads or 0, 1)

    def submit(self, batch: Batch) -> Any:
        pickled = pickle.dumps(_PlayedOnLoad(batch))
        return self._ask(lambda: self._client.submit(pickle.loads, pickled, pure=False))

    def collect(self, ticket: Any) -> list[Played]:
        """Playing and fetching may take any time, as on a slow link, so long as the scheduler answers."""

        async def fetch() -> Any:
            return await ticket

        fetching = self._ask(
            lambda: asyncio.run_coroutine_threadsafe(fetch(), self._client.loop.asyncio_loop)
        )
        while not wait([fetching], timeout=_RECOUNT_SECONDS).done:
            self.capacity()
        return list(self._ask(fetching.result))

    def cancel(self, ticket: Any) -> None:
        ticket.release()

    def close(self) -> None:
        # With the scheduler gone, a plain close would first wait for it to come back.
        with suppress(OSError):
            self._client.close(timeout=1)

    def _ask(self, call: Callable[[], Any]) -> Any:
        if self._client.status != "running":
            raise _gone()
        try:
            return call()
        except UserError:
            raise
        except TimeoutError:
            raise UserError(
                f"--cluster: the scheduler has not answered for {self._patience:g} seconds"
            ) from None
        except distributed.KilledWorker:
            raise WorkerLostError from None
        except (OSError, CancelledError):
            raise _gone() from None
        except ImportError as error:
            advice = 'Install this release there with the extra "cluster", or stop that worker'
            raise UserError(
                f"--cluster: {self._lacking()} cannot load Empty Chair ({error}). {advice}"
            ) from None
        except Exception as error:
            advice = "Every machine needs the same releases of Empty Chair and Dask as here"
            raise UserError(f"--cluster: the work was refused ({error}). {advice}") from None

    def _lacking(self) -> str:
        with suppress(OSError, CancelledError):
            replies = self._client.run(
                import_module, play_batch.__module__, on_error="return", callback_timeout=self._patience
            )
            workers = sorted(address for address, reply in replies.items() if isinstance(reply, Exception))
            if len(workers) > 1:
                return f"the worker at {workers[0]}, and {len(workers) - 1} more,"
            if workers:
                return f"the worker at {workers[0]}"
        return "a worker"


def _connect(address: str, patience: float) -> Any:
    """Dask's own limit ends once a connection is accepted, and a frozen scheduler still accepts one."""
    client: Future[Any] = Future()

    def connect() -> None:
        open_client: Any = distributed.Client
        try:
            client.set_result(open_client(address, timeout=_CONNECT_SECONDS, set_as_default=False))
        except Exception as error:
            client.set_exception(error)

    Thread(target=connect, daemon=True).start()
    if not wait([client], timeout=patience).done:
        raise TimeoutError(f"it has been silent for {patience:g} seconds")
    return client.result()


def _gone() -> UserError:
    return UserError("--cluster: the connection to the scheduler was lost")
