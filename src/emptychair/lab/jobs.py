"""What a worker is asked to play. A job carries its pack, so a worker needs no files."""

import json
import zlib
from dataclasses import dataclass, field, replace
from functools import lru_cache
from importlib.metadata import version
from typing import Literal, NamedTuple, Protocol

from emptychair.ahead.coached import COACH, follow_the_hint
from emptychair.bot.pack.loading import Source
from emptychair.bot.pack.schema import Pack
from emptychair.core.errors import UserError, unknown
from emptychair.core.reading import Json
from emptychair.core.trace import Trace
from emptychair.games.registry import Game, installed_games, simulator_of
from emptychair.lab.decisions import Census, Decisions
from emptychair.rules.simulator import Log, Simulator

_RELEASE = version("emptychair")


@dataclass(frozen=True)
class Bots:
    """A pack in a form that can be sent, which a compiled one cannot."""

    game: str
    name: str
    data: bytes = field(repr=False)

    @classmethod
    def of(cls, game: Game, pack: Pack) -> "Bots":
        """Raises UserError if the bots need their owner."""
        simulator_of(game)
        if not game.plays_alone(pack):
            pack.require_no_owner()
        return cls(game.id, pack.name, zlib.compress(json.dumps(pack.data).encode()))

    def with_model(self, weights: Json) -> "Bots":
        data = json.loads(zlib.decompress(self.data))
        data["foresight"] |= weights
        return replace(self, data=zlib.compress(json.dumps(data).encode()))

    @property
    def simulator(self) -> Simulator:
        return simulator_of(installed_games()[self.game])

    def unpacked(self) -> Pack:
        data = json.loads(zlib.decompress(self.data))
        return Source(self.name, data).compile(installed_games()[self.game].vocabulary, None)


@lru_cache(maxsize=4)
def pack_of(bots: Bots) -> Pack:
    return bots.unpacked()


@lru_cache(maxsize=2)
def census_of(bots: Bots) -> tuple[Pack, Census]:
    pack = pack_of(bots)
    return pack, Census(pack, bots.simulator.events)


def game_with(scenario: str) -> Game:
    """The game that a scenario belongs to. Raises UserError if there is none, or it is a guided game."""
    installed = installed_games()
    games = {name: game for game in installed.values() for name in game.scenarios}
    if scenario not in games and scenario in installed:
        simulator_of(installed[scenario])
    if scenario not in games:
        raise UserError(unknown("scenario", scenario, games))
    return games[scenario]


class Played(NamedTuple):
    """One seed's outcome. A game that failed has only a seed and an `error`."""

    seed: int
    lines: tuple[Json, ...] = ()
    """The `--jsonl` line of each game played on this seed."""
    margins: tuple[dict[str, int], ...] = ()
    decisions: Decisions | None = None
    error: str = ""


class Job(Protocol):
    """It is sent to other processes, so it must pickle. Its result depends on the seed alone."""

    def play(self, seed: int) -> Played: ...


@dataclass(frozen=True)
class WholeGame:
    bots: Bots
    scenario: str
    wanted: Literal["result", "margins", "decisions"] = "result"
    levels: dict[str, str] = field(default_factory=dict)

    def play(self, seed: int) -> Played:
        pack, census = census_of(self.bots) if self.wanted == "decisions" else (pack_of(self.bots), None)
        log = None if self.wanted == "result" else Log(Trace(on=census is not None))
        players = {id: follow_the_hint for id, level in self.levels.items() if level == COACH}
        levels = {id: level for id, level in self.levels.items() if id not in players}
        result = self.bots.simulator.play(self.scenario, pack, seed, log, levels, players)
        lines = ({"seed": seed, "scenario": self.scenario, **result.to_json()},)
        if not log:
            return Played(seed, lines)
        return Played(seed, lines, tuple(log.margins), census.count(log.trace.records) if census else None)


@dataclass(frozen=True)
class Pair:
    """The same seed, and so the same deck, under two packs."""

    first: WholeGame
    second: WholeGame

    def play(self, seed: int) -> Played:
        return Played(seed, self.first.play(seed).lines + self.second.play(seed).lines)


@dataclass(frozen=True)
class RestOfGame:
    bots: Bots
    snapshot: Json

    def play(self, seed: int) -> Played:
        result = self.bots.simulator.play_out(self.snapshot, pack_of(self.bots), seed)
        return Played(seed, ({"seed": seed, **result.to_json()},))


@dataclass(frozen=True)
class Batch:
    job: Job
    seeds: range
    release: str = _RELEASE


def play_batch(batch: Batch) -> list[Played]:
    if batch.release != _RELEASE:
        raise UserError(f"a worker has Empty Chair {_RELEASE}; install {batch.release} on every machine")
    return [_attempt(batch.job, seed) for seed in batch.seeds]


def _attempt(job: Job, seed: int) -> Played:
    try:
        return job.play(seed)
    except UserError as error:
        return Played(seed, error=str(error))
    except Exception as error:
        return Played(seed, error=f"{type(error).__name__}: {error}")
