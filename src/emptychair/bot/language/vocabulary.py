"""The words that a game lets its packs use."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from emptychair.core.groups import Kinds


@dataclass(frozen=True)
class Term:
    """A fact that an expression may name.

    `read` is a function of the scope (and, for a fact of a space, of the space and its contents).
    Facts that every candidate is tested for give Python source instead, which is compiled inline:
    it may use `c` for the scope, `{s}` for the space and `{p}` for its contents.
    """

    phrase: str
    read: str | Callable[..., int]
    spatial: bool = False
    denial: str | None = None
    """How to say that a yes-or-no fact is false. A number has none."""
    form: Literal["count", "value", "is", "kind", "has", "quoted", "clause"] = "count"
    """Its part in a sentence.

    Plural things, a measure, what a space is, a kind of space (which takes an article), what a space has,
    an owner's own words about a space, or a whole statement.
    """


@dataclass(frozen=True)
class View:
    """A prefix, as in `origin.population`, that points a fact at another space or other contents."""

    phrase: str
    space: str = "{s}"
    contents: str | Callable[..., int] = "{p}"


@dataclass(frozen=True)
class DeedWords:
    """How a card may say one deed, and what else it may say of it."""

    ways: Sequence[str]
    """The first is the usual one."""
    pieces: Sequence[str] = ()
    """The groups among which a step may choose the pieces."""
    count: Literal["any", "one", "by rule"] = "by rule"
    """How many pieces it takes in a space: any number that a step gives, always one, or as its rule says."""
    only_where: Mapping[str, str] = field(default_factory=dict)
    """For a way that names just one of the deed's outcomes, the test of the spaces that have it."""


@dataclass(frozen=True)
class EventThings:
    """What an Event can change on a board that the app keeps, by the ids of facts and boxes."""

    pieces: Sequence[str]
    """Besides the vocabulary's groups, those that depend on who acts or on the space."""
    markers: Sequence[str]
    tracks: Sequence[str]
    boxes: Sequence[str]


@dataclass(frozen=True, eq=False)
class Vocabulary:
    game: str
    factions: Collection[str]
    terms: Mapping[str, Term]
    views: Mapping[str, View] = field(default_factory=dict)
    constants: Mapping[str, Any] = field(default_factory=dict)
    """Tables that inline terms refer to by name."""
    event_things: EventThings | None = None
    spaces: int = 0
    """How many the map has, if the game has a map of its own. The next three only make tests faster."""
    printed: Collection[str] = ()
    """The facts of a space that never change. They read only `constants`."""
    where: Mapping[str, str] = field(default_factory=dict)
    """For a fact that is never below 0, Python source for the set of spaces in which it is above 0."""
    only_in: Mapping[str, str] = field(default_factory=dict)
    """The same for a set that may have other spaces too."""
    groups: Mapping[str, Kinds] = field(default_factory=dict)
    """Sets of kinds of piece, by name."""
    pieces: Mapping[str, Kinds] = field(default_factory=dict)
    """The single kinds, all of which a piece order must list."""
    activities: Mapping[str, Collection[str]] = field(default_factory=dict)
    """What an instruction can carry out, each with the things that its steps can do."""
    tactics: Collection[str] = ()
    """The game's own routines, which a pack may name where data cannot say what to do."""
    questions: Collection[str] = ()
    """The names of the questions that its rules and Events put to a bot, besides the activities' own."""
    titles: Mapping[str, str] = field(default_factory=dict)
    """Of the activities."""
    deed_words: Mapping[str, Mapping[str, DeedWords]] = field(default_factory=dict)
    """By activity and deed, how a card may say it. Only the reader and the migration of packs use it."""
    had_words_in_format_1: bool = False
    """Whether its packs of format 1 gave steps in an owner's words, and not by their ids."""
    other_titles: Mapping[str, str] = field(default_factory=dict)
    """Further names that a card may have for an activity, each with that activity."""
    glossary: Mapping[str, str] = field(default_factory=dict)
    """What the terms of art in its phrases mean."""
    required: Mapping[str, Collection[str]] = field(default_factory=dict)
    """For a table of the pack, the entries that the game cannot play without."""
    defaults: Mapping[str, Any] = field(default_factory=dict)
    """What a pack that does not give them has for its `title` and `factions`."""
    read_map: Callable[[object], Mapping[str, Any]] | None = None
    """Checks a pack's `map` table, if the game draws its board from one. Raises ValueError."""
