"""Each faction's chance to win a game at the table, from playing out the rest of it many times."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import ClassVar, NamedTuple, Protocol

from emptychair.bot.pack.schema import Pack
from emptychair.core.reading import Json
from emptychair.games.registry import Game
from emptychair.lab.intervals import share
from emptychair.lab.jobs import Played, RestOfGame
from emptychair.lab.report import counted

GAMES = 200


class Prospect(NamedTuple):
    faction: str
    name: str
    chance: float
    low: float
    high: float


@dataclass(frozen=True)
class Odds:
    assumption: ClassVar = "Assumes that a bot plays every seat from here on, yours too."

    wanted: int
    games: int = 0
    prospects: list[Prospect] = field(default_factory=list)
    """Empty until a game has finished."""
    failed: int = 0
    error: str = ""
    """The first thing that went wrong."""
    is_final: bool = False

    @property
    def basis(self) -> str:
        games = counted(self.games, "game") if self.is_final else f"{self.games} of {self.wanted} games"
        return f"From {games}, with 95% intervals." + (f" {self.failed} more failed." if self.failed else "")


def running_odds(job: RestOfGame, games: int, outcomes: Iterable[Played]) -> Iterator[Odds]:
    """The odds so far, after each outcome. With seeds from 0 up, a position has one set of odds."""
    factions, odds = job.bots.simulator.factions, Odds(games)
    wins: Counter[str] = Counter()
    for played in outcomes:
        if played.error:
            error = odds.error or f"the game with seed {played.seed} failed: {played.error}"
            odds = replace(odds, failed=odds.failed + 1, error=error)
        else:
            wins[played.lines[0]["winner"]] += 1
            shares = {id: share(wins[id], wins.total()) for id in factions}
            prospects = [
                Prospect(id, factions[id].name, chance, low or 0, high or 0)
                for id, (chance, low, high) in shares.items()
            ]
            odds = replace(odds, games=wins.total(), prospects=prospects)
        yield replace(odds, is_final=played.seed == games - 1)


class Forecaster(Protocol):
    """Whoever plays the games behind the odds on the page."""

    def odds(self, game: Game, pack: Pack, snapshot: Json) -> Odds:
        """The odds so far. The page asks again until they are final, so a call may play a slice or none."""
