"""Finds what is probably a slip in a pack that loads: dead ends, and boxes that cannot be reached."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from emptychair.bot.language.scope import COMPARISONS
from emptychair.bot.language.syntax import Node
from emptychair.bot.pack.cards import CardNode, TwoSidedCard
from emptychair.bot.pack.chart import ChartRow
from emptychair.bot.pack.schema import Pack, Place
from emptychair.core.sequence import PASS

Finding = tuple[Place, str]
_Known = Mapping[Node, bool]


def review(pack: Pack) -> Iterator[Finding]:
    for name, card in pack.cards.items():
        yield from _Walk(("cards", name), card).findings
    yield from _chart(("chart", "first"), pack.chart.first, is_first=True)
    yield from _chart(("chart", "second"), pack.chart.second, is_first=False)


class _Way(NamedTuple):
    """What has happened on one way through a card."""

    has_operation: bool = False
    awaits_more: bool = False


class _Walk:
    """Follows every way through a card at once."""

    def __init__(self, place: Place, card: TwoSidedCard) -> None:
        self.findings: list[Finding] = []
        self._flips: set[_Way] = set()
        self._can_act = False
        self._side((*place, "front"), card.front, {_Way()})
        if self._flips:
            self._side((*place, "back"), card.back, set(self._flips))
        elif card.back:
            self.findings.append(((*place, "back"), "cannot be reached: nothing on the front flips the card"))
        if not self._can_act:
            self.findings.append((place, "dead end: no way through the card reaches an Operation"))

    def _side(self, place: Place, path: list[CardNode], ways: set[_Way]) -> None:
        ends, _ = self._follow(place, path, ways, {})
        if any(not way.has_operation for way in ends):
            self.findings.append((place, "dead end: one way through ends with no Operation, draw or flip"))
        if any(way.awaits_more for way in ends):
            self.findings.append((place, "dead end: an Operation with `more` is never taken up again"))

    def _follow(
        self, place: Place, path: list[CardNode], ways: set[_Way], known: _Known
    ) -> tuple[set[_Way], _Known]:
        """The ways that run off the end of a path, and the tests whose results are known there."""
        for index, entry in enumerate(path):
            if not ways:
                self.findings.append(((*place, index), "cannot be reached: every way ends before it"))
                break
            if entry.test:
                ways, known = self._branch((*place, index), entry, entry.test.node, ways, known)
            elif entry.go:
                self._flips |= ways if entry.go == "flip" else set()
                ways = set()
            else:
                # The board may change here, and with it the result of any test.
                known = {}
                if entry.operation:
                    self._can_act, ways = True, {_Way(True, entry.more)}
        return ways, known

    def _branch(
        self, place: Place, entry: CardNode, test: Node, ways: set[_Way], known: _Known
    ) -> tuple[set[_Way], _Known]:
        verdict, onward = _verdict(test, known), []
        for holds, name, path in ((True, "yes", entry.yes), (False, "no", entry.no)):
            if verdict in (None, holds):
                onward.append(self._follow((*place, name), path, ways, {**known, **_learnt(test, holds)}))
            elif path:
                cause = f"cannot be reached: the test always {'holds' if verdict else 'fails'} here"
                self.findings.append(((*place, name), cause))
        onward = [(ends, facts) for ends, facts in onward if ends]
        if len(onward) < 2:
            return onward[0] if onward else (set(), {})
        return onward[0][0] | onward[1][0], dict(onward[0][1].items() & onward[1][1].items())


def _chart(place: Place, rows: list[ChartRow], *, is_first: bool) -> Iterator[Finding]:
    """A row is skipped when its action is not open, so only some rows can shut out those below."""
    settled: set[str] = set()
    for index, row in enumerate(rows):
        verdict = _verdict(row.test.node, {}) if row.test else True
        if verdict is False:
            yield (*place, index), "cannot be reached: its test always fails"
        elif PASS in settled or row.action in settled or (is_first and settled):
            yield (*place, index), "cannot be reached: a row above it always applies"
        elif is_first and row.action == "limited_op":
            yield (*place, index), "cannot be reached: the first faction has no Limited Operation"
        elif verdict:
            settled.add(row.action)
    if not settled:
        yield place, "dead end: the last row has a test, so a bot that fails them all Passes"


def _learnt(test: Node, holds: bool) -> dict[Node, bool]:
    if test.op == "not":
        return _learnt(test.parts[0], not holds)
    learnt = {} if any(part.op == "dice" for part in test.walk()) else {test: holds}
    if test.op == ("and" if holds else "or"):
        for part in test.parts:
            learnt |= _learnt(part, holds)
    return learnt


def _verdict(test: Node, known: _Known) -> bool | None:
    """The test's result if no board and no roll can change it."""
    if test in known:
        return known[test]
    if test.op == "not":
        inner = _verdict(test.parts[0], known)
        return None if inner is None else not inner
    if test.op in ("and", "or"):
        results, decisive = {_verdict(part, known) for part in test.parts}, test.op == "or"
        return decisive if decisive in results else None if None in results else not decisive
    if test.op in COMPARISONS:
        left, right = map(_values, test.parts)
        outcomes = {COMPARISONS[test.op](a, b) for a in left for b in right}
    else:
        outcomes = {bool(value) for value in _values(test)}
    return outcomes.pop() if len(outcomes) == 1 else None


def _values(node: Node) -> range:
    """What a number or a roll can come to. Empty for anything else."""
    if node.op == "dice":
        dice, sides = map(int, node.name.split("d"))
        return range(dice, dice * sides + 1)
    return range(int(node.name), int(node.name) + 1) if node.op == "number" else range(0)
