"""What every game has, the parts that only some have, and the games that are installed."""

from abc import ABC, abstractmethod
from collections import UserDict
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache
from importlib.metadata import entry_points
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, cast

from emptychair.ahead.coach import Coach
from emptychair.bot.language.vocabulary import Vocabulary
from emptychair.bot.pack.loading import load_pack, packs_in
from emptychair.bot.pack.schema import Pack
from emptychair.core.chance import Chance
from emptychair.core.errors import UserError
from emptychair.core.ledger import Line, Passage
from emptychair.core.questions import Answers
from emptychair.core.reading import Json
from emptychair.core.report import Because, Report
from emptychair.core.story import Story
from emptychair.core.trace import Record
from emptychair.core.view import Outcome
from emptychair.rules.simulator import Simulator
from emptychair.rules.tabletop.snapshot import Sitting
from emptychair.rules.tabletop.tabletop import Tabletop

if TYPE_CHECKING:
    from emptychair.editor.pages import Pages
    from emptychair.handbook.book import Handbook


class Demo(NamedTuple):
    """A published worked turn, as a `step` request."""

    intro: str
    request: Json


class Example(NamedTuple):
    """Worked turns, already played."""

    intro: str
    reports: list[Report]
    whys: list[list[Because]]
    made_up: list[str]
    """What the turns need and their source does not give."""


class Stepper(Protocol):
    """Plays a bot on a bare position. A state is the game's own affair: other code only passes it back."""

    def for_scenario(self, pack: Pack, scenario: object) -> "Stepper": ...

    def read_position(self, data: object) -> Any:
        """Raises UserError naming the field."""

    def write_position(self, state: Any) -> Json: ...

    def report(self, before: Any, after: Any, trace: Sequence[Record]) -> Report: ...

    def story(self, before: Any, after: Any, trace: Sequence[Record]) -> Story: ...

    def why(self, trace: Sequence[Record]) -> list[Because]: ...

    def lines(self, passage: Passage[Any]) -> list[Line]: ...

    def step(
        self, state: Any, pack: Pack, chance: Chance, answers: Answers, level: str | None = None
    ) -> None:
        """Play the next action on the state. Raises Pending if a player must decide."""


class Importer(NamedTuple):
    """Reads another program's saves."""

    adopt_save: Callable[[Json, Pack, int], Outcome | None]
    """A game from a save, a pack and a seed: None if the data is no save, UserError if it is a bad one."""
    current_save: Callable[[Collection[str]], str | None]
    """The file to read out of those in a game's folder, if it is one."""


class Game(ABC):
    id: str
    title: str
    """Empty if it is no game in particular, and so has no board to start a game on."""
    default_pack: str
    folder: Path
    """Holds `packs`."""

    # What a game may lack
    scenarios: Sequence[str] = ()
    stepper: Stepper | None = None
    simulator: Simulator | None = None
    coach: Coach | None = None
    importer: Importer | None = None
    demos: Mapping[str, Demo] = {}
    lesson: Path | None = None
    """The file of its guided first game, as table/lesson.py reads it."""
    examples: Mapping[str, Callable[[], Example]] = {}
    pages: Callable[[Pack], "Pages"] | None = None
    """For what its packs hold beyond a guided game's."""

    @property
    @abstractmethod
    def vocabulary(self) -> Vocabulary: ...

    @property
    @abstractmethod
    def tabletop(self) -> Tabletop: ...

    def entry_words(self, pack: Pack, place: tuple[str, ...]) -> tuple[str, list[str]] | None:
        """The title and lines of an entry of a pack, if only this game can put it into words."""
        return None

    def plays_alone(self, pack: Pack) -> bool:
        """Whether a game by this pack can be played out with nobody to ask."""
        return not pack.asks_the_owner

    def looks_ahead(self, pack: Pack) -> bool:
        """Whether a game by this pack has the higher levels, and a coach that gives chances."""
        return bool(self.coach) and pack.looks_ahead

    def seated(self, pack: str | None, options: Json) -> tuple[str | None, Json]:
        """The pack and options that a new game with its board really has, given those that were asked for."""
        return pack, options

    def handbook(self, pack: Pack, sitting: Sitting | None = None) -> "Handbook":
        """What a player can look up. Few turns need it, so it is imported only now."""
        from emptychair.handbook.book import Handbook

        return Handbook(pack, sitting)

    def shipped_packs(self) -> dict[str, Path]:
        return dict(_shipped_in(self.folder))

    def load_pack(self, name_or_path: str, shelf: Mapping[str, Path], precedent: Pack | None = None) -> Pack:
        """`precedent` is the default pack, which another is checked against."""
        return load_pack(name_or_path, shelf, self.vocabulary, precedent)


@cache
def _shipped_in(folder: Path) -> dict[str, Path]:
    return packs_in(folder / "packs")


def stepper_of(game: Game) -> Stepper:
    if game.stepper:
        return game.stepper
    raise UserError(f"{game.id} is a guided game: it needs its owner, who has the box")


def simulator_of(game: Game) -> Simulator:
    if game.simulator:
        return game.simulator
    raise UserError(f"{game.id} is a guided game, so it cannot be simulated: its Events are in your box")


def coach_of(game: Game) -> Coach:
    if game.coach:
        return game.coach
    raise UserError(f"{game.id} is a guided game, so it has no coach: its Events are in your box")


class _Installed(UserDict[str, Any]):
    """A game is imported when it is first asked for, so that playing one does not wait for the others."""

    def __getitem__(self, id: str) -> Game:
        # Its entry point's class cannot be tested: on a Dask worker, that comes from a backport.
        if not isinstance(found := self.data[id], Game):
            found = self.data[id] = found.load()()
        return cast(Game, found)


@cache
def installed_games() -> Mapping[str, Game]:
    return _Installed({entry.name: entry for entry in entry_points(group="emptychair.games")})
