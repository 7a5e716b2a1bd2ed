"""What an expression is evaluated against."""

import operator
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Literal

from emptychair.bot.language.syntax import Node
from emptychair.core.chance import Chance
from emptychair.core.groups import NOBODY, Group
from emptychair.core.records import SpacePicked
from emptychair.core.spaces import Space, Spaces, first

COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}


class Scope:
    """One bot's view of the board. A game adds whatever its terms read."""

    def __init__(
        self,
        faction: str,
        chance: Chance,
        ids: Sequence[str],
        neighbours: Sequence[Sequence[Space]],
        cells: Sequence[Group],
    ) -> None:
        self.faction = faction
        self.chance = chance
        self.trace = chance.trace
        self.ids = ids
        self.spaces = first(len(ids))
        self.neighbours = neighbours
        self.cells = cells
        """What each space holds. The game changes it in place."""
        self.unknown: frozenset[str] = frozenset()
        """The facts that the board cannot answer. A test that names one goes to `judge`."""
        self.origin: Space = Space(0)
        self.destination: Space = Space(0)
        self.movable: Group = NOBODY
        self.spares: dict[Space, Group] = {}
        """What each candidate origin could give."""
        self.suppose: Literal["low", "high"] | None = None
        """When set, nothing is rolled: totals are at that end, and a dice test passes if it can."""
        self.reason = ""
        """What the next roll is for, in words that a player who rolls it will see."""
        self.about = ""
        """What hangs on the test in progress."""
        self.rolled: int | None = None

    def judge(self, test: Node, about: str, space: Space) -> bool:
        raise NotImplementedError

    def refereed(self, pick: SpacePicked, tied: Spaces, legal: Spaces) -> Space:
        """Settle and record a pick in which the trace's referee has a say. Its column has left `tied`."""
        raise NotImplementedError

    def roll(self, dice: int, sides: int, needs: Sequence[int] = ()) -> int:
        if self.suppose:
            return dice if self.suppose == "low" else dice * sides
        self.rolled = self.chance.roll(self.reason, dice, sides, self.about, needs)
        return self.rolled

    def roll_against(self, dice: int, sides: int, comparison: str, target: int) -> bool:
        """Compare a roll with a number, rolling only if the result can matter."""
        passing = _passing(dice, sides, comparison, target)
        if self.suppose or len(passing) in (0, dice * (sides - 1) + 1):
            return bool(passing)
        return self.roll(dice, sides, () if comparison == "!=" else passing) in passing


@lru_cache(maxsize=1024)
def _passing(dice: int, sides: int, comparison: str, target: int) -> tuple[int, ...]:
    return tuple(total for total in range(dice, dice * sides + 1) if COMPARISONS[comparison](total, target))
