"""One form for all the ways to write the same test, and a test as a pack writes it."""

import re

from emptychair.bot.language.scope import COMPARISONS
from emptychair.bot.language.syntax import Node
from emptychair.bot.language.vocabulary import Vocabulary
from emptychair.editor.reader.notation import notation

_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}
_OPPOSITE = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "=="}


def number(value: int) -> Node:
    return Node("number", name=str(value))


def normal(node: Node, *, is_test: bool = True) -> Node:
    """Counts are whole and never below 0, so "more than 0", "at least 1" and "any" are one."""
    if node.op == "not":
        return _denied(normal(node.parts[0]))
    if node.op in COMPARISONS:
        return _compared(node.op, *(normal(part, is_test=False) for part in node.parts))
    if node.op == "+" and is_test:
        return normal(Node("or", node.parts))
    parts = [normal(part, is_test=node.op not in ("+", "-", "total", "highest")) for part in node.parts]
    if node.op in ("and", "or", "+"):
        parts = [inner for part in parts for inner in (part.parts if part.op == node.op else (part,))]
        parts = sorted(parts if node.op == "+" else set(parts), key=source)
    return (
        parts[0] if node.op in ("and", "or") and len(parts) == 1 else Node(node.op, tuple(parts), node.name)
    )


def _denied(node: Node) -> Node:
    if node.op == "not":
        return node.parts[0]
    if node.op in ("and", "or"):
        return normal(Node("or" if node.op == "and" else "and", tuple(Node("not", (p,)) for p in node.parts)))
    return _compared(_OPPOSITE[node.op], *node.parts) if node.op in COMPARISONS else Node("not", (node,))


def _compared(sign: str, left: Node, right: Node) -> Node:
    def rank(side: Node) -> tuple[bool, bool, str]:
        return side.op != "dice", side.op == "number", source(side)

    if rank(left) > rank(right):
        sign, left, right = _MIRRORED[sign], right, left
    if right.op != "number" or left.op == "dice":
        return Node(sign, (left, right))
    value = int(right.name) + {">": 1, "<": -1}.get(sign, 0)
    sign = {">": ">=", "<": "<="}.get(sign, sign)
    if left.op == "highest" and sign == ">=":
        return Node("any", (_compared(sign, left.parts[0], number(value)),))
    some = Node("any", left.parts) if left.op == "count" else normal(left)
    if left.op != "-" and (sign, value) in ((">=", 1), ("!=", 0)):
        return some
    if left.op != "-" and (sign, value) in (("<=", 0), ("==", 0)):
        return _denied(some)
    return Node(sign, (left, number(value)))


def printed(node: Node, vocabulary: Vocabulary) -> str:
    """As a card would print it, where that is shorter than the sentence."""
    text = notation(node, vocabulary)
    return re.sub(
        r"\b(\dd[36]) at (most|least) ", lambda found: f"{found[1]} {'≤≥'[found[2] == 'least']} ", text
    )


def source(node: Node) -> str:
    def inner(part: Node) -> str:
        is_loose = part.op in ("and", "or") or (
            part.parts and not part.is_survey and node.op in ("not", "-", "*")
        )
        return f"({source(part)})" if is_loose else source(part)

    if not node.parts:
        return node.name
    if node.op == "view":
        return _viewed(node.name, node.parts[0])
    if node.op == "if":
        return "({1} if {0} else {2})".format(*map(inner, node.parts))
    if node.op in ("min", "max"):
        return f"{node.op}({', '.join(map(source, node.parts))})"
    if node.op == "not":
        return f"not {inner(node.parts[0])}"
    return (
        f"{node.op}({source(node.parts[0])})"
        if node.is_survey
        else f" {node.op} ".join(map(inner, node.parts))
    )


def _viewed(view: str, node: Node) -> str:
    """A view may stand before a shorthand, which has no name here, so it goes before each term within."""
    if node.op == "term":
        return f"{view}.{node.name}"
    return f"({source(Node(node.op, tuple(Node('view', (part,), view) for part in node.parts), node.name))})"
