"""Turns a bot card's boxes into the Operation and Special Activity of one turn."""

from typing import TYPE_CHECKING

from emptychair.bot.pack.cards import Card
from emptychair.bot.pack.instructions import Instruction
from emptychair.core.records import Skipped
from emptychair.rules.activity import Activity
from emptychair.rules.movement import Movement
from emptychair.rules.turn import Turn

if TYPE_CHECKING:
    from emptychair.rules.bot.seat import BotSeat


class CardTurn:
    def __init__(self, bot: "BotSeat", turn: Turn) -> None:
        self._bot = bot
        self._turn = turn
        self._number = 0

    def take_up(self, card: Card) -> None:
        self._turn.operation = self._turn.special = None
        self._number = card.activation.at(self._bot.facts)
        self._bot.activation.reset(self._number)

    def operate(self, instruction: str, *, more: bool) -> bool:
        if not self._turn.allows_operation:
            return True
        found = self._instruction(instruction)
        if operation := self._operation(found.activity):
            own_number = found.activation.at(self._bot.facts) if found.activation else 0
            self._bot.activation.number = own_number or self._number
            self._bot.follow(operation, found)
            if not more:
                operation.close()
        return self._turn.has_operated

    def obstacle(self, instruction: str, special: str) -> str | None:
        """A Special Activity needs an Operation (4.1), and one with no legal space means a new card."""
        if not self._turn.allows_operation:
            return None
        found = self._instruction(instruction)
        kind = self._bot.activities[found.activity]
        if obstacle := self._turn.obstacle(kind):
            return obstacle
        if issubclass(self._bot.activities[self._instruction(special).activity], Movement):
            return None  # The pieces that it moves may give the Operation a space.
        operation = kind(self._turn)
        has_space = any(operation.legal(step.do) for step in found.steps)
        operation.discard()
        return None if has_space else f"{kind.title} has no legal space"

    def may_add(self, instruction: str) -> str | None:
        kind = self._bot.activities[self._instruction(instruction).activity]
        if kind.joins_operation and not self._turn.allows_operation:
            return "a bot uses it only as part of an Operation"
        return self._turn.obstacle(kind) if kind.is_special else "it is no Special Activity"

    def add_special(self, instruction: str) -> bool:
        found = self._instruction(instruction)
        if found.during and not self._operation(found.during):
            return False
        if found.during and self.may_add(instruction):
            return False  # Beginning the Operation has ruled it out.
        special = self._turn.take_up(self._bot.activities[found.activity])
        self._bot.follow(special, found)
        special.close()
        return special.is_done

    def has_acted(self) -> bool:
        return self._turn.has_operated or self._turn.has_used_special

    def title(self, instruction: str) -> str:
        return self._bot.activities[self._instruction(instruction).activity].title

    def _instruction(self, name: str) -> Instruction:
        return self._bot.pack.instruction(self._bot.faction, name)

    def _operation(self, name: str) -> Activity | None:
        """The Operation of this name, begun now unless it is under way. None if it is not allowed."""
        turn, kind = self._turn, self._bot.activities[name]
        if isinstance(turn.operation, kind) and not turn.operation.is_closed:
            return turn.operation
        if obstacle := turn.obstacle(kind):
            self._bot.play.trace.add(Skipped(name, obstacle, kind.title))
            return None
        operation = turn.take_up(kind)
        if isinstance(operation, Movement) and isinstance(turn.special, Movement):
            # A bot leaves pieces where its Special Activity has just put them.
            operation.spent |= turn.special.spent
        return operation
