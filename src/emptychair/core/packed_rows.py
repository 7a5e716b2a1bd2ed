"""Rows of numbers that are each held in one integer, so that adding two rows is one addition.

That is several times quicker than a loop, and gives the same digits on every machine.
"""

import struct
from collections.abc import Iterable, Sequence

_BITS = 64
_WEIGHT, _INPUT = 2**24, 2**12
"""Each kind of number is held as a whole count of such parts."""


def packed(weights: Iterable[float]) -> int:
    """A row that is shorter than another counts as ending in zeros."""
    return sum(round(weight * _WEIGHT) << _BITS * place for place, weight in enumerate(weights))


def once(row: int) -> int:
    """A row as a part of a sum."""
    return row * _INPUT


def weighted_sum(inputs: Iterable[float], rows: Sequence[int]) -> int:
    return sum([round(value * _INPUT) * row for value, row in zip(inputs, rows, strict=False) if value])


class Unpacker:
    """Gives the numbers of a sum of rows of one length."""

    def __init__(self, length: int) -> None:
        self._layout = struct.Struct(f"<{length}q")
        self._all_bits = (1 << _BITS * length) - 1
        # A negative number has borrowed from the next place. Adding each place's top bit pays that back.
        self._top_bits = sum(1 << _BITS * place + _BITS - 1 for place in range(length))

    def __call__(self, total: int) -> list[float]:
        bits = ((total + self._top_bits) ^ self._top_bits) & self._all_bits
        parts = self._layout.unpack(bits.to_bytes(self._layout.size, "little"))
        return [number / (_WEIGHT * _INPUT) for number in parts]
