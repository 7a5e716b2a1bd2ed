"""What the app takes a typed line to mean."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from emptychair.core.reading import Json


class Phrase(NamedTuple):
    """One part of the sentence of a step or a clause, which the owner can tap to change."""

    part: str
    words: str


class Option(NamedTuple):
    value: str
    label: str
    group: str = ""
    """A heading that it shares with the options beside it."""


@dataclass(frozen=True)
class Panel:
    """The choices for one part of a step or a clause."""

    parts: dict[str, str]
    """The name of each part that it can have."""
    part: str
    options: list[Option]
    chosen: Collection[str]
    words: str | None = None
    """What stands in the field for the owner's own words. None if the part takes none."""


@dataclass(frozen=True)
class TypedStep:
    """A step as far as it was understood, and its place in the text."""

    faction: str
    entry: Json
    """Its instruction."""
    step: Json
    unread: Sequence[str]
    """Words that were not accounted for. With any, it is stored as a step to do by hand."""
    facts: Json
    """The owner's questions that it may refer to."""
    lines: tuple[int, int]
    """The first and the last."""
    lead: str
    """What must stand before it when its line is written anew."""


class Meaning(NamedTuple):
    says: str
    mark: Literal["", "judged", "warning", "heading"] = ""
    """A judged line is one that the owner decides or carries out in play."""
    depth: int = 0
    typed: str = ""
    number: int = 0
    step: TypedStep | None = None
    phrases: Sequence[Phrase] = ()
    """The step's sentence, which follows `says`."""
    details: Sequence[str] = ()
    """Further lines, which are shown on request."""
