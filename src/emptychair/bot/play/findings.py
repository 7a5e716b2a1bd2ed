"""Evaluates a test and records what it found, with the numbers."""

from dataclasses import replace
from functools import lru_cache

from emptychair.bot.language.expressions import Expression
from emptychair.bot.language.scope import COMPARISONS, Scope
from emptychair.bot.language.syntax import Node, needs_space
from emptychair.bot.language.wording import words
from emptychair.core.groups import Group
from emptychair.core.records import Finding, Tested
from emptychair.core.spaces import FIRST_SPACE, Space, each, set_of


def check(
    test: Expression, scope: Scope, about: str, space: Space = FIRST_SPACE, contents: Group | None = None
) -> bool:
    """Whether a test holds. `about` says what hangs on it."""
    if scope.unknown and not scope.unknown.isdisjoint(test.names):
        return record_verdict(test, scope, about, scope.judge(test.node, about, space))
    if contents is None:
        contents = scope.cells[space]
    scope.reason = about
    if not scope.trace.on:
        return bool(test.of(scope, space, contents))
    findings: list[Finding] = []
    scope.about = about
    holds = _examine(test, scope, space, contents, findings)
    scope.about = ""
    scope.trace.add(Tested(about, _words_once(test), findings, holds))
    return holds


def record_verdict(test: Expression, scope: Scope, about: str, holds: bool) -> bool:
    """For a test that the board alone could not settle."""
    finding = Finding(words(test, denied=not holds), holds)
    scope.trace.add(Tested(about, _words_once(test), [finding], holds))
    return holds


_words_once = lru_cache(maxsize=1024)(words)


def _settled(test: Expression, scope: Scope, space: Space, contents: Group) -> Node:
    """The test without its "if"s, where one answer holds for all of it."""

    def settle(node: Node, is_here: bool) -> Node:
        if node.op == "if":
            condition = Expression(node.parts[0], test.vocabulary)
            if not condition.rolls and (is_here or not needs_space(condition.node, test.vocabulary)):
                return settle(node.parts[1 if condition.of(scope, space, contents) else 2], is_here)
        is_here = is_here and not node.is_survey and node.op != "view"
        return replace(node, parts=tuple(settle(part, is_here) for part in node.parts))

    return settle(test.node, is_here=True)


def _examine(test: Expression, scope: Scope, space: Space, contents: Group, findings: list[Finding]) -> bool:
    """Evaluate clause by clause, in the order and with the rolls of the compiled form."""
    op = test.node.op
    if op == "not":
        return not _examine(test.parts[0], scope, space, contents, findings)
    if op == "if" and not test.parts[0].rolls:
        return _examine(
            test.parts[1 if test.parts[0].of(scope, space, contents) else 2], scope, space, contents, findings
        )
    if op in ("and", "or"):
        first = len(findings)
        for part in test.parts:
            last = len(findings)
            if _examine(part, scope, space, contents, findings) == (op == "or"):
                if not test.rolls:
                    findings[first:last] = [replace(one, is_moot=True) for one in findings[first:last]]
                return op == "or"
        return op == "and"
    scope.rolled = None
    if test.rolls:
        scope.reason = words(test)
    holds = bool(test.of(scope, space, contents))
    values, spaces = None, None
    if op in COMPARISONS:
        sides = [side for side in test.parts if side.node.op != "number"]
        values = [scope.rolled if side.rolls else int(side.of(scope, space, contents)) for side in sides]
    elif op == "any" and holds:
        spaces = [scope.ids[found] for found in each(test.parts[0].passing(scope, set_of(scope.spaces)))]
    said = Expression(_settled(test, scope, space, contents), test.vocabulary)
    findings.append(Finding(words(said, denied=not holds), holds, values, spaces))
    return holds
