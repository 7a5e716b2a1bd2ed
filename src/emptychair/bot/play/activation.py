"""Activation Numbers, which stand in for a bot's Resources."""

from collections.abc import Callable

from emptychair.core.chance import Chance
from emptychair.core.records import ActivationRoll


class Activation:
    """After a space that a player would pay for, a bot goes on only if a die beats its number."""

    def __init__(self, chance: Chance) -> None:
        self._chance = chance
        self.reset(0)

    def reset(self, number: int) -> None:
        self.number = number
        self.find_number: Callable[[], int] | None = None
        """Gives the number in place of `number`, where finding it may take a question."""
        self.is_owed = False
        self._failed = False

    def go_on(self) -> bool:
        """Roll if a roll is owed. One failure holds for the rest of the Operation."""
        if self.find_number and self.is_owed and not self._failed:
            self.number = self.find_number()
        if self.is_owed and not self._failed and self.number > 0:
            passing = range(self.number + 1, 7)
            roll = self._chance.roll("Activation, to go on", needs=passing) if passing else None
            self._failed = roll is None or roll <= self.number
            if self._chance.trace.on:
                self._chance.trace.add(ActivationRoll(roll, self.number, passed=not self._failed))
        self.is_owed = False
        return not self._failed
