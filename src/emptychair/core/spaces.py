"""Sets of spaces as bit masks: `a & b`, `a | b` and `a & ~b` are the set operations."""

# This file does the arithmetic that the types hide from all others.
# mypy: disable-error-code="assignment, return-value, misc, arg-type, attr-defined"
from collections.abc import Iterable
from functools import cache, lru_cache

from emptychair.core.masks import Space as Space
from emptychair.core.masks import Spaces as Spaces

NO_SPACES, ANY_SPACE = Spaces(0), Spaces(-1)
FIRST_SPACE = Space(0)


def first(number: int) -> tuple[Space, ...]:
    return tuple(range(number))


def set_of(spaces: Iterable[Space]) -> Spaces:
    mask = 0
    for space in spaces:
        mask |= 1 << space
    return mask


@lru_cache(maxsize=16384)
def each(spaces: Spaces) -> tuple[Space, ...]:
    """The members of a set, in order."""
    members: tuple[Space, ...] = ()
    start = 0
    for byte in spaces.to_bytes((spaces.bit_length() + 7) // 8, "little"):
        if byte:
            members += _in_byte(byte, start)
        start += 8
    return members


@cache
def _in_byte(byte: int, start: int) -> tuple[Space, ...]:
    return tuple(start + bit for bit in range(8) if byte >> bit & 1)


def holds(spaces: Spaces, space: Space) -> bool:
    return spaces >> space & 1 == 1
