"""A bot's sheet of facts, any of which may be unknown. Only what it leaves open is asked."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from emptychair.bot.language.expressions import Expression
from emptychair.bot.language.scope import COMPARISONS, Scope
from emptychair.bot.language.syntax import MAX_NUMBER, Node, needs_space
from emptychair.bot.language.vocabulary import Vocabulary
from emptychair.bot.language.wording import amount, of_a_space, words
from emptychair.bot.pack.schema import Pack
from emptychair.core.grammar import capitalised
from emptychair.core.spaces import FIRST_SPACE, Space, holds
from emptychair.rules.bot.ranges import ANYTHING, Range, Ranges, number, written
from emptychair.rules.owner import Owner
from emptychair.rules.state import State
from emptychair.rules.told import tell, told_value

_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}


class Sheet(Ranges):
    def __init__(self, scope: Scope, state: State, owner: Owner, pack: Pack) -> None:
        super().__init__(pack.name)
        self._scope, self._state, self._owner, self._pack = scope, state, owner, pack

    # What is known

    def value(self, name: str, space: Space | None = None) -> int | None:
        return told_value(self._state, self._pack, name, space)

    def write(self, name: str, space: Space | None, value: int | None) -> None:
        tell(self._state, self._pack, name, space, value)

    def range_of(self, fact: Node, space: Space | None) -> Range:
        expression = _compiled(fact, self._pack.vocabulary)
        if not self._scope.unknown.isdisjoint(expression.names):
            return self.told_range(fact.name, space) if fact.op == "term" else ANYTHING
        if space is None and needs_space(fact, expression.vocabulary):
            return ANYTHING
        value = int(expression.at(self._scope, FIRST_SPACE if space is None else space))
        return value, value

    def told_range(self, name: str, space: Space | None) -> Range:
        """Of a fact that the board does not hold."""
        if (fact := self._pack.facts.get(name)) is None:
            return ANYTHING
        if (value := self.value(name, space)) is None:
            return fact.least, fact.most
        place = "" if space is None or fact.about == "track" else self._state.map.ids[space]
        self._owner.relied_on.setdefault((name, place), value)
        return value, value

    def surveyed(self, space: Space | None, *, adjacent: bool) -> tuple[Sequence[Space], bool]:
        places = self._state.map
        if not adjacent:
            return self._scope.spaces, places.has_every_space
        if space is None:
            return (), False
        return self._scope.neighbours[space], holds(places.with_every_neighbour, space)

    def words(self, node: Node, *, denied: bool = False) -> str:
        return words(_compiled(node, self._pack.vocabulary), denied=denied)

    def of_a_space(self, node: Node) -> str:
        """What follows "a space that"."""
        return of_a_space(_compiled(node, self._pack.vocabulary))

    def with_dice(self, node: Node) -> Node:
        """The expression with its dice rolled, and a roll put after what it is compared with."""
        if node.op in COMPARISONS and any(part.op == "dice" for part in node.parts):
            truth = self.holds(node)
            if truth is not None:
                return number(int(truth))  # No roll could change it.
        if node.op == "dice":
            dice, sides = node.name.split("d")
            return number(self._scope.roll(int(dice), int(sides)))
        parts = tuple(self.with_dice(part) for part in node.parts)
        if node.op in COMPARISONS and node.parts[0].op == "dice":
            return Node(_MIRRORED.get(node.op, node.op), parts[::-1])
        return replace(node, parts=parts)

    # What has to be asked

    def ask_fact(self, name: str, space: Space | None = None) -> None:
        """Its value goes on the sheet."""
        fact, places = self._pack.facts[name], self._state.map
        purpose, heading = f"fact/{name}", f"{capitalised(fact.name)}?"
        if space is not None:
            purpose, heading = f"{purpose}/{places.ids[space]}", f"{places.names[space]}: {fact.name}?"
        if fact.is_flag:
            self.write(name, space, int(self._owner.confirms(purpose, heading)))
        else:
            self.write(name, space, self._owner.count(purpose, heading, fact.least, fact.most))

    def ask_whether(self, test: Node, about: str, space: Space | None = None) -> bool:
        """`about` says what hangs on the test."""
        self._scope.reason = about
        test = self.with_dice(test)
        if (truth := self.holds(test, space)) is not None:
            return truth
        rest = self.undecided_part(test, space)
        heading = f"{capitalised(self.words(rest))}?"
        return self._owner.confirms(f"test/{written(rest)}", heading, [about], subject=rest)

    def ask_number(self, node: Node, about: str, space: Space | None = None) -> int:
        """A track that the number reads is asked for once, and kept from then on."""
        self._scope.reason = about
        node = self.with_dice(node)
        for part in node.walk():
            fact = self._pack.facts.get(part.name) if part.name in self._scope.unknown else None
            if fact and fact.about == "track" and self.value(part.name) is None:
                self.ask_fact(part.name)
        low, high = (max(0, min(MAX_NUMBER, end)) for end in self.span(node, space))
        heading = f"{about}: what is {amount(_compiled(node, self._pack.vocabulary))}?"
        return self._owner.count(f"number/{written(node)}", heading, low, high)


@lru_cache(maxsize=1024)
def _compiled(node: Node, vocabulary: Vocabulary) -> Expression:
    return Expression(node, vocabulary)
