"""Estimates with their 95% intervals. These few need no extra, since odds and the plain table use them."""

from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

CONFIDENCE = 0.95
ENOUGH = 20
"""The fewest values whose mean gets an interval."""

_Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)


class Estimate(NamedTuple):
    value: float
    low: float | None = None
    high: float | None = None


def share(count: int, total: int) -> Estimate:
    """Wilson's interval, which stays honest near 0 and 1."""
    scale = total + _Z**2
    middle = (count + _Z**2 / 2) / scale
    reach = _Z * sqrt(count * (total - count) / total + _Z**2 / 4) / scale
    return Estimate(count / total, middle - reach if count else 0.0, middle + reach if count < total else 1.0)


@dataclass
class Sample:
    """Whole numbers, summed exactly, so that any number of them takes the same room."""

    size: int = 0
    total: int = 0
    squares: int = 0

    def add(self, value: int) -> None:
        self.size += 1
        self.total += value
        self.squares += value * value

    def mean(self, errors: float | None = None) -> Estimate:
        """The interval reaches this many standard errors each way; by default, as Student's t has it."""
        mean = self.total / self.size
        if self.size < ENOUGH:
            return Estimate(mean)
        # From ENOUGH values on, this first term of its expansion is within 0.01 of t.
        errors = errors or _Z + (_Z**3 + _Z) / (4 * (self.size - 1))
        reach = errors * sqrt((self.size * self.squares - self.total**2) / (self.size - 1)) / self.size
        return Estimate(mean, mean - reach, mean + reach)
