"""One thing that can be looked up, in words that a page, a printout and the terminal can all show."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from emptychair.core.names import slug

NOW = "This game now"
FACTIONS = "Factions and scores"
OPERATIONS = "Operations"
SPECIALS = "Special Activities"
PLAY = "How the game goes"
TERMS = "Terms"
EVENTS = "Event cards"
BOT_CARDS = "Bot cards"
BOT_STEPS = "Bots' steps"
BOT_TABLES = "Bots' tables"
MANUAL = "The manual"
SECTIONS = (
    NOW,
    FACTIONS,
    OPERATIONS,
    SPECIALS,
    PLAY,
    TERMS,
    EVENTS,
    BOT_CARDS,
    BOT_STEPS,
    BOT_TABLES,
    MANUAL,
)


class Item(NamedTuple):
    """A line of a list, with any small print under it."""

    text: str
    details: Sequence[str] = ()
    value: str = ""
    """A number to stand beside it."""


class Box(NamedTuple):
    """A box on one side of a bot's card."""

    kind: Literal["test", "operation", "special", "go"]
    text: str
    note: str = ""
    steps: Sequence[Item] = ()
    branches: Sequence[tuple[str, Sequence["Box"]]] = ()


@dataclass(frozen=True)
class Part:
    """Whatever it has of these stands under its heading, in this order."""

    heading: str = ""
    paragraphs: Sequence[str] = ()
    items: Sequence[Item] = ()
    path: Sequence[Box] = ()
    links: Sequence[str] = ()
    """The ids of other topics."""
    is_numbered: bool = False
    is_notice: bool = False
    """It overrides the rest, or casts doubt on it."""
    is_aside: bool = False
    """Few want it, so a page folds it away."""
    html: str = ""
    """The paragraphs as the manual sets them."""

    @property
    def is_empty(self) -> bool:
        return not (self.paragraphs or self.items or self.path or self.links or self.html)

    def lines(self) -> Iterator[str]:
        yield from self.paragraphs
        for item in self.items:
            yield f"{item.text}: {item.value}" if item.value else item.text
            yield from item.details
        yield from _box_lines(self.path)


@dataclass(frozen=True)
class Topic:
    id: str
    section: str
    title: str
    parts: Sequence[Part]
    caption: str = ""
    """One line to tell it from others in a list."""
    also: str = ""
    """Other words that a player may search for it by."""
    factions: Sequence[str] = ()
    """Those that it is about."""
    lit: Sequence[str] = ()
    """The spaces to light on the map."""


def topic_id(kind: str, *names: object) -> str:
    """A pack's names are kept as they are, since two may differ only in their case."""
    return ".".join([kind, *map(str, names)])


def term(title: str, text: str, rule: str = "", also: str = "") -> Topic:
    parts = [Part(paragraphs=text.split("\n"))]
    return Topic(topic_id("term", slug(title)), TERMS, title, parts, f"Rule {rule}" if rule else "", also)


def _box_lines(path: Sequence[Box]) -> Iterator[str]:
    for box in path:
        yield f"{box.text}. {box.note}" if box.note else box.text
        for answer, boxes in box.branches:
            yield from (f"If {answer.lower()}: {line}" for line in _box_lines(boxes))
