"""The parts of an activity: the terms that it is granted on, its deeds, and the moves that they allow."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Final, NamedTuple

from emptychair.core.groups import ANY_KIND, Group, Kinds
from emptychair.core.spaces import ANY_SPACE, NO_SPACES, Space, Spaces

NOWHERE: Final = Space(127)
"""Stands in for the space of a deed that has none, such as one that moves a track."""


@dataclass(frozen=True, slots=True)
class Grant:
    """The limits and licences that an action comes with, from the sequence of play or an Event."""

    spaces: int | None = None
    """Replaces the activity's own limit on spaces. 1 makes an Operation Limited."""
    among: Spaces = ANY_SPACE
    free: bool = False
    by_event: bool = False
    """An Event overrides whatever bans the action."""
    required: bool = False
    """The action must take place in every legal space of `among`."""
    origins: Spaces = ANY_SPACE
    destinations: Spaces = ANY_SPACE
    movers: Kinds = ANY_KIND
    targets: Kinds = ANY_KIND


class Placing(NamedTuple):
    """The pieces that a deed brings from Available."""

    kinds: Kinds
    most: Callable[[Space], int]


class Lane(NamedTuple):
    """Up to `most` pieces that a deed may take from one space or box to any one of some others."""

    deed: str
    origin: Space
    destinations: Spaces
    pool: Group
    most: int


class Deed(NamedTuple):
    """One thing that an activity can do. Its name and other words are in the activity's `Menu`."""

    where: Callable[[], Spaces]
    do: Callable[[Space], object]
    price: int = 0
    free_in: Spaces = NO_SPACES
    selects: bool = True
    """It takes up one of the activity's spaces."""
    revisits: bool = False
    """It may also be done in a space that is selected already."""
    stage: int = 0
    """Once a deed is done, those of earlier stages are closed."""
    worthwhile: Callable[[Space], object] | None = None
    """Spares a player the legal spaces in which nothing would happen."""
    places: Placing | None = None
    is_pause: bool = False
    """It only gets part of the activity done early, for a Special Activity that is to come next."""
    is_spaceless: bool = False
    """It is done in `NOWHERE`."""


def if_so(condition: object) -> Spaces:
    """The legal spaces of a deed that has no space."""
    return 1 << NOWHERE if condition else NO_SPACES
