"""Works out the odds in a second worker, so that no tap waits for them."""

import pickle
from collections import deque
from collections.abc import Callable

from emptychair.bot.pack.schema import Pack
from emptychair.core.reading import Json
from emptychair.games.registry import Game
from emptychair.lab.jobs import Batch, Bots, Played, RestOfGame, play_batch
from emptychair.lab.odds import GAMES, Odds, running_odds

PlayInWorker = Callable[[bytes, Callable[[bytes, str], None]], None]
"""Has the second worker call `play`, and later calls back with the result or else with what went wrong."""

_BATCH = 4
_BATCHES_AHEAD = 5
"""Playing stops after this many unless the page asks again, as it does while the odds are in sight."""


def play(batch: bytes) -> bytes:
    return pickle.dumps(play_batch(pickle.loads(batch)))


class WorkerForecaster:
    def __init__(self, play_in_worker: PlayInWorker) -> None:
        self._play_in_worker = play_in_worker
        self._bots: tuple[Pack, Bots] | None = None
        self._job: RestOfGame | None = None
        self._is_playing = False

    def odds(self, game: Game, pack: Pack, snapshot: Json) -> Odds:
        if not self._bots or self._bots[0] is not pack:
            self._bots = pack, Bots.of(game, pack)
        if (job := RestOfGame(self._bots[1], snapshot)) != self._job:
            self._job, self._odds = job, Odds(GAMES)
            self._arrived: deque[Played] = deque()
            self._running_odds = running_odds(job, GAMES, iter(self._arrived.popleft, None))
        self._batches_left = _BATCHES_AHEAD
        self._play_on()
        return self._odds

    def _play_on(self) -> None:
        if self._is_playing or self._odds.is_final or not self._batches_left or not (job := self._job):
            return
        self._is_playing = True
        self._batches_left -= 1
        first = self._odds.games + self._odds.failed
        batch = Batch(job, range(first, min(first + _BATCH, GAMES)))
        self._play_in_worker(pickle.dumps(batch), lambda result, error: self._take(job, result, error))

    def _take(self, job: RestOfGame, result: bytes, error: str) -> None:
        self._is_playing = False
        if error:
            self._odds = Odds(GAMES, error=error, is_final=True)
        elif job is self._job:
            self._arrived.extend(pickle.loads(result))
            while self._arrived:
                self._odds = next(self._running_odds)
        self._play_on()
