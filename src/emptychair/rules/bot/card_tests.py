"""The tests on a side of a bot's card that only the owner can judge. They all go on one screen."""

from collections.abc import Callable, Iterator

from emptychair.bot.language.syntax import Node
from emptychair.bot.pack.cards import CardNode
from emptychair.bot.pack.outline import GO
from emptychair.core.grammar import capitalised
from emptychair.core.questions import Choice
from emptychair.rules.bot.facts import Facts
from emptychair.rules.bot.ranges import written

_MOST_AT_ONCE = 4
"""Tests on one screen."""

Path = list[tuple[CardNode, bool]]
"""Tests that the sheet leaves open, each with an answer."""


class CardTests:
    def __init__(self, facts: Facts, title: str, leads_to: Callable[[CardNode], str | None]) -> None:
        """`leads_to` names what a node would carry out, or gives None if it would be skipped."""
        self._facts, self._sheet, self._title, self._leads_to = facts, facts.sheet, title, leads_to
        self._tests: dict[int, Node] = {}
        """By the identity of its node, each test with its dice rolled."""
        self._answers: dict[int, bool] = {}

    def passes(self, node: CardNode, onward: list[CardNode]) -> bool:
        """`onward` is what the side goes on with after this test."""
        if (truth := self._sheet.holds(self._test(node))) is not None:
            return truth
        if id(node) not in self._answers:
            self._ask([node, *onward])
        return self._answers[id(node)]

    def _test(self, node: CardNode) -> Node:
        assert node.test
        if id(node) not in self._tests:
            self._facts.reason = self._title
            self._tests[id(node)] = self._sheet.with_dice(node.test.node)
        return self._tests[id(node)]

    def _paths(self, nodes: list[CardNode], so_far: Path) -> Iterator[tuple[Path, str]]:
        """Each way through the open tests, and its end: the first node that could change the board."""
        while nodes:
            node, nodes = nodes[0], nodes[1:]
            if not node.test:
                if end := GO[node.go] if node.go else self._leads_to(node):
                    yield so_far, end
                    return
            elif self._facts.knows(node.test) and node.test.rolls:
                break  # The card rolls for that one when it comes to it.
            elif (truth := self._sheet.holds(self._test(node))) is not None:
                nodes = (node.yes if truth else node.no) + nodes
            elif len(so_far) == _MOST_AT_ONCE:
                break
            else:
                yield from self._paths(node.no + nodes, [*so_far, (node, False)])
                yield from self._paths(node.yes + nodes, [*so_far, (node, True)])
                return
        yield so_far, "Go on"

    def _ask(self, nodes: list[CardNode]) -> None:
        paths = {_id_of(path): (path, end) for path, end in self._paths(nodes, [])}
        asked = {id(node): node for path, _ in paths.values() for node, _ in path}
        tests = {key: self._sheet.undecided_part(self._tests[key]) for key in asked}
        names = {key: f"test {number} " if len(asked) > 1 else "" for number, key in enumerate(asked, 1)}
        lines = []
        for key, node in asked.items():
            lead = f"{capitalised(names[key].strip())}: " if names[key] else ""
            rolled = " (dice already rolled)" if node.test and node.test.rolls else ""
            lines.append(f"{lead}{capitalised(self._sheet.words(tests[key]))}?{rolled}")
        choices, subject = [], {}
        for answer, (path, end) in paths.items():
            said = ", ".join(names[id(node)] + ("yes" if truth else "no") for node, truth in path)
            choices.append(Choice(answer, capitalised(said), end))
            subject[answer] = [(tests[id(node)], truth) for node, truth in path]
        purpose = "/".join(["side", *map(written, tests.values())])
        answer = self._facts.owner.pick(purpose, self._title, choices, lines, subject=subject)
        self._answers |= {id(node): truth for node, truth in paths[answer][0]}


def _id_of(path: Path) -> str:
    return "".join("y" if truth else "n" for _, truth in path)
