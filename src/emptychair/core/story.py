"""A turn as a story: what mattered in it, and the scenes in which it can be shown again."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

IN_THE_HEADLINE = ("pass", "event", "interruption", "round", "win", "payment")
"""The kinds of news that add nothing to a turn's headline and its list of moves."""


class News(NamedTuple):
    """One thing that mattered, in a sentence of at most 20 words."""

    text: str
    spaces: tuple[str, ...] = ()
    """Those that it speaks of."""
    kind: str = ""
    """What it is about, such as "control", "loss" or "score"."""
    weight: float = 0

    @property
    def title(self) -> str:
        return self.text.removesuffix(".")


class Flight(NamedTuple):
    """Pieces of one kind that go from a space or a box to another."""

    origin: str
    destination: str
    piece: str
    number: int


@dataclass(frozen=True)
class Scene:
    """One step of a turn. Unlike the list of moves, it nets nothing out."""

    faction: str | None
    activity: str
    title: str
    text: str = ""
    spaces: Sequence[str] = ()
    flights: Sequence[Flight] = ()
    scores: Mapping[str, int] = field(default_factory=dict)
    """How far each faction's score moved."""
    end: int = 0
    """How many of the trace's records lie before its end."""


@dataclass(frozen=True)
class Story:
    faction: str | None = None
    """Whose turn it was, which a card played out of turn can change."""
    deed: str = ""
    """What was done, in a few words."""
    is_interruption: bool = False
    """Whether a faction played a card of its own in place of the current one."""
    news: Sequence[News] = ()
    """Weightiest first."""
    scores: Mapping[str, int] = field(default_factory=dict)
    make_scenes: Callable[[], Iterable[Scene]] = tuple

    @cached_property
    def scenes(self) -> list[Scene]:
        """They take longer to find than the news, and most views have no use for them."""
        return list(self.make_scenes())

    @property
    def events(self) -> list[News]:
        """The news besides the scores, for a view that shows those in its own way."""
        return [news for news in self.news if news.kind != "score"]

    @property
    def steps(self) -> list[Scene]:
        """The scenes besides the one that announces an Event."""
        return [scene for scene in self.scenes if scene.end]

    @property
    def effects(self) -> list[News]:
        """The same, for a view that also shows the turn's headline."""
        return [news for news in self.events if news.kind not in IN_THE_HEADLINE]
