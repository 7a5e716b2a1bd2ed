"""Keeps the odds of a game up to date in the background, for the local server."""

import threading
import time
from contextlib import closing

from emptychair.bot.pack.schema import Pack
from emptychair.core.errors import UserError
from emptychair.core.reading import Json
from emptychair.games.registry import Game
from emptychair.lab.jobs import Bots, RestOfGame
from emptychair.lab.odds import Odds, running_odds
from emptychair.lab.simulation import play
from emptychair.lab.workers import Pool, Processes, cores

_UNWATCHED_SECONDS = 15
"""Playing stops when nobody has asked for this long."""
_IDLE_SECONDS = 300
"""How long workers with nothing to do are kept for the next position."""


class BackgroundForecaster:
    """Works out odds in other processes, at a low priority, for the position last asked about."""

    def __init__(self, games: int = 500) -> None:
        self._games = games
        self._changed = threading.Condition()
        self._bots: tuple[Pack, Bots] | None = None
        self._job: RestOfGame | None = None
        self._odds = Odds(games)
        self._asked_at = 0.0
        self._thread: threading.Thread | None = None

    def odds(self, game: Game, pack: Pack, snapshot: Json) -> Odds:
        if not self._bots or self._bots[0] is not pack:
            self._bots = pack, Bots.of(game, pack)
        job = RestOfGame(self._bots[1], snapshot)
        with self._changed:
            self._asked_at = time.monotonic()
            if job != self._job:
                self._job, self._odds = job, Odds(self._games)
                self._changed.notify()
            if not self._thread:
                self._thread = threading.Thread(target=self._work, daemon=True)
                self._thread.start()
            return self._odds

    def stop(self) -> None:
        """Let the workers go. A later call of `odds` starts new ones."""
        with self._changed:
            self._job = None
            self._changed.notify()

    def _work(self) -> None:
        with closing(Processes(cores(), in_background=True)) as pool:
            done = None
            while job := self._next_job(done):
                self._forecast(job, pool)
                done = job

    def _next_job(self, done: RestOfGame | None) -> RestOfGame | None:
        with self._changed:
            if not (self._changed.wait_for(lambda: self._job is not done, _IDLE_SECONDS) and self._job):
                self._thread = None
                return None
            return self._job

    def _forecast(self, job: RestOfGame, pool: Pool) -> None:
        if self._odds.is_final:
            # New workers were started for a position that is done already.
            return
        try:
            with closing(play(job, range(self._games), pool)) as outcomes:
                for odds in running_odds(job, self._games, outcomes):
                    if not self._publish(job, odds):
                        return
        except (UserError, OSError, RuntimeError) as error:
            self._publish(job, Odds(self._games, error=str(error), is_final=True))

    def _publish(self, job: RestOfGame, odds: Odds) -> bool:
        with self._changed:
            if job is self._job:
                self._odds = odds
                if not odds.is_final and time.monotonic() > self._asked_at + _UNWATCHED_SECONDS:
                    self._job = None
            return job is self._job
