"""Evaluates an expression in which some facts are unknown.

It comes to a range of values. When the range is one value, the app knows the answer without those facts.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

from emptychair.bot.language.scope import COMPARISONS
from emptychair.bot.language.syntax import Node
from emptychair.core.errors import UserError
from emptychair.core.spaces import Space

Range = tuple[int, int]
"""The least and the most."""

MAX_WORK = 1_500_000
"""Parts of expressions evaluated in one turn."""
_HUGE = 10**9
ANYTHING: Range = (-_HUGE, _HUGE)

_SUMS: dict[str, Callable[[int, int], int]] = {
    "+": lambda a, b: a + b,
    "-": lambda a, b: a - b,
    "*": lambda a, b: a * b,
    "min": min,
    "max": max,
}


def number(value: int) -> Node:
    return Node("number", name=str(value))


def all_of(*tests: Node | None) -> Node:
    parts = tuple(test for test in tests if test)
    if len(parts) > 1:
        return Node("and", parts)
    return parts[0] if parts else number(1)


def written(node: Node) -> str:
    """A short form that tells one expression from another, whatever words it is shown in."""
    return f"{node.op}{node.name}({','.join(map(written, node.parts))})" if node.parts else node.name


class Ranges(ABC):
    """A space of None is one that the app knows nothing about."""

    def __init__(self, pack_name: str) -> None:
        self._pack_name, self._work = pack_name, 0

    @abstractmethod
    def range_of(self, fact: Node, space: Space | None) -> Range:
        """Of one fact, which may be seen through a view such as `origin`."""

    @abstractmethod
    def surveyed(self, space: Space | None, *, adjacent: bool) -> tuple[Sequence[Space], bool]:
        """The spaces of the map, or those next to one, and whether that is all of them."""

    def holds(self, test: Node, space: Space | None = None) -> bool | None:
        """None if the app cannot tell."""
        return _truth(self.span(test, space))

    def exactly(self, node: Node, space: Space | None = None) -> int | None:
        low, high = self.span(node, space)
        return int(low) if low == high else None

    def undecided_part(self, test: Node, space: Space | None = None) -> Node:
        """A test without the clauses that the app can settle."""
        if test.op == "not":
            return Node("not", (self.undecided_part(test.parts[0], space),))
        if test.op not in ("and", "or"):
            return test
        parts = [self.undecided_part(part, space) for part in test.parts if self.holds(part, space) is None]
        if len(parts) > 1:
            return Node(test.op, tuple(parts))
        return parts[0] if parts else test

    def span(self, node: Node, space: Space | None = None) -> Range:
        """The least and the most that an expression could come to."""
        self._work += 1
        if self._work > MAX_WORK:
            raise UserError(
                f"pack {self._pack_name!r}: one turn asks too much of the spaces; simplify its tests"
            )
        match node.op:
            case "number":
                return int(node.name), int(node.name)
            case "term" | "view":
                return self.range_of(node, space)
            case "dice":
                dice, sides = map(int, node.name.split("d"))
                return dice, dice * sides
            case "not":
                truth = self.holds(node.parts[0], space)
                return _flag(None if truth is None else not truth)
            case "and" | "or":
                return self._joined(node, space)
            case "if":
                if (truth := self.holds(node.parts[0], space)) is not None:
                    return self.span(node.parts[1 if truth else 2], space)
                ends = self.span(node.parts[1], space) + self.span(node.parts[2], space)
                return min(ends), max(ends)
            case _ if node.is_survey:
                return self._survey(node, space)
        return _combined(node.op, self.span(node.parts[0], space), self.span(node.parts[1], space))

    def _joined(self, node: Node, space: Space | None) -> Range:
        decisive, is_open = node.op == "or", False
        for part in node.parts:
            if (truth := self.holds(part, space)) is decisive:
                return _flag(decisive)
            is_open |= truth is None
        return _flag(None if is_open else not decisive)

    def _survey(self, node: Node, space: Space | None) -> Range:
        kind = node.op.removeprefix("adjacent_")
        spaces, is_whole = self.surveyed(space, adjacent=kind != node.op)
        values = [self.span(node.parts[0], other) for other in spaces]
        if kind in ("any", "count"):
            values = [_flag(_truth(value)) for value in values]
        if not is_whole:
            low, high = (0, 1) if kind in ("any", "count") else self.span(node.parts[0], None)
            if kind == "highest" and not values:
                return min(low, 0), max(high, 0)
            values.append((-_HUGE if low < 0 else 0, _HUGE if high > 0 else 0))
        lows, highs = [low for low, _ in values], [high for _, high in values]
        if kind in ("count", "total"):
            return sum(lows), sum(highs)
        low, high = max(lows, default=0), max(highs, default=0)
        return (min(low, 1), min(high, 1)) if kind == "any" else (low, high)


def _truth(values: Range) -> bool | None:
    if values == (0, 0):
        return False
    return None if values[0] <= 0 <= values[1] else True


def _flag(truth: bool | None) -> Range:
    return (0, 1) if truth is None else (int(truth), int(truth))


def _combined(sign: str, left: Range, right: Range) -> Range:
    if sign in ("==", "!=") and left[0] <= right[1] and right[0] <= left[1] and len({*left, *right}) > 1:
        return 0, 1
    combine = _SUMS.get(sign) or COMPARISONS[sign]
    corners = [int(combine(a, b)) for a in left for b in right]
    return min(corners), max(corners)
