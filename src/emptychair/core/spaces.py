"""Sets of spaces as bit masks: `a & b`, `a | b` and `a & ~b` are the set operations."""

from collections.abc import Iterable
from functools import cache, lru_cache

Space = int
"""A space's index. Indexes follow the order of the spaces' ids, which is the order of a tie."""

Spaces = int
"""A set of spaces, with bit `1 << space` set for each member."""


def set_of(spaces: Iterable[Space]) -> Spaces:
    mask = 0
    for space in spaces:
        mask |= 1 << space
    return mask


@lru_cache(maxsize=16384)
def each(spaces: Spaces) -> tuple[Space, ...]:
    """The members of a set, in order."""
    members: tuple[Space, ...] = ()
    for start in range(0, spaces.bit_length(), 10):
        members += _members(start, spaces >> start & 1023)
    return members


@cache
def _members(start: Space, bits: int) -> tuple[Space, ...]:
    return tuple(start + index for index in range(10) if bits >> index & 1)


def holds(spaces: Spaces, space: Space) -> bool:
    return spaces >> space & 1 == 1
