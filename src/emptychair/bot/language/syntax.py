"""Parses a pack's expression into a tree that can only read facts and do small sums.

The tree has no node for a call, an attribute, an index or a loop of the pack's own making.
"""

import ast
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from emptychair.bot.language.vocabulary import Vocabulary
from emptychair.core.errors import UnknownNameError, quoted
from emptychair.core.grammar import counted

MAX_LENGTH = 600
MAX_NODES = 300
MAX_DEPTH = 24
MAX_NUMBER = 999
MAX_SURVEY_DEPTH = 2
MAX_WORK = 30_000
"""Parts evaluated, reckoning on 50 spaces for a survey and on 8 for a survey of neighbours."""

SURVEYS = ("any", "count", "total", "highest")
"""Functions that ask about every space. With `adjacent_` before them, they ask about neighbours."""
FUNCTIONS = ("min", "max", *SURVEYS, *(f"adjacent_{name}" for name in SURVEYS))

_DICE = re.compile(r"\b([1-9]d[36])\b")
# Refused before Python's parser sees them: it would skip a `#` and warn about `1if`.
_STRAY = re.compile(r"[^\w .,()<>=!+*-]|\b(?![1-9]d[36]\b)\d+[a-zA-Z_.][\w.]*", re.ASCII)
_OR_MORE = re.compile(r"(^|\(|\b(?:and|or|not) )(\d+)\+ ([a-z_][\w.]*\b)(?![.(])")
"""As a card prints it, "2+ population" is 2 or more. A sum has the same spacing on both sides."""
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}
_SIGNS: dict[type, str] = {
    ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.And: "and", ast.Or: "or",
    ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Eq: "==", ast.NotEq: "!=",
}  # fmt: skip


@dataclass(frozen=True)
class Node:
    """`op` is a sign, a function, or one of number, dice, term, view, not and if."""

    op: str
    parts: tuple["Node", ...] = ()
    name: str = ""

    @property
    def is_survey(self) -> bool:
        return self.op.removeprefix("adjacent_") in SURVEYS

    def walk(self) -> Iterator["Node"]:
        yield self
        for part in self.parts:
            yield from part.walk()


def parse(text: str, vocabulary: Vocabulary, shorthands: Mapping[str, Node]) -> Node:
    """Raises ValueError with the cause if `text` is not an expression over the vocabulary."""
    if len(text) > MAX_LENGTH:
        raise ValueError(f"an expression may have at most {MAX_LENGTH} characters")
    line = _OR_MORE.sub(r"\1(\3 >= \2)", " ".join(text.split()))
    if stray := _STRAY.search(line):
        hint = "; numbers are whole, and dice run from 1d3 to 9d6" if stray[0][0].isdigit() else ""
        raise ValueError(f"{quoted(stray[0])} is not allowed in an expression{hint}")
    source = _DICE.sub(r"_\1", line)
    try:
        tree = ast.parse(source, mode="eval")
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise ValueError(f"cannot read the expression {quoted(text)}") from None
    root = _Reader(source, vocabulary, shorthands).read(tree.body, 0)
    _check_size(root)
    return root


def needs_space(node: Node, vocabulary: Vocabulary) -> str | None:
    """The first name in the tree that only makes sense about a particular space, if there is one."""
    if node.op.startswith("adjacent_"):
        return node.op
    if node.op == "term" and vocabulary.terms[node.name].spatial:
        return node.name
    if node.is_survey:
        return None
    return next(filter(None, (needs_space(part, vocabulary) for part in node.parts)), None)


def _check_size(root: Node) -> None:
    pending, work = [(root, 0, 0, 1)], 0
    for _ in range(MAX_NODES):
        node, depth, surveys, times = pending.pop()
        if depth > MAX_DEPTH or surveys + node.is_survey > MAX_SURVEY_DEPTH:
            raise ValueError("the expression is nested too deeply")
        if surveys and node.op == "dice":
            raise ValueError("dice cannot be rolled once for each space")
        if (work := work + times) > MAX_WORK:
            raise ValueError("the expression asks too much about every pair of spaces")
        if node.is_survey:
            surveys, times = surveys + 1, times * (50 if node.op in SURVEYS else 8)
        pending += [(part, depth + 1, surveys, times) for part in node.parts]
        if not pending:
            return
    raise ValueError(f"the expression has more than {MAX_NODES} parts")


@dataclass
class _Reader:
    source: str
    vocabulary: Vocabulary
    shorthands: Mapping[str, Node]

    def read(self, node: ast.expr, depth: int) -> Node:
        if depth > MAX_DEPTH:
            raise ValueError("the expression is nested too deeply")

        def parts(*nodes: ast.expr) -> tuple[Node, ...]:
            return tuple(self.read(part, depth + 1) for part in nodes)

        text = self.source[node.col_offset : node.end_col_offset]
        match node:
            case ast.Constant(value=int(number)) if number <= MAX_NUMBER:
                return Node("number", name=str(int(number)))
            case ast.UnaryOp(op=ast.USub(), operand=ast.Constant(value=int(number))) if number <= MAX_NUMBER:
                return Node("number", name=str(-number))
            case ast.Constant(value=int()) | ast.UnaryOp(op=ast.USub(), operand=ast.Constant(value=int())):
                raise ValueError(f"numbers run from -{MAX_NUMBER} to {MAX_NUMBER}, not {quoted(text)}")
            case ast.Name() | ast.Attribute():
                return self._named(text)
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                return Node("not", parts(operand))
            case ast.BoolOp(op=op, values=values):
                return Node(_SIGNS[type(op)], parts(*values))
            case ast.BinOp(left=left, op=op, right=right) if type(op) in _SIGNS:
                return Node(_SIGNS[type(op)], parts(left, right))
            case ast.Compare(left=left, ops=[op], comparators=[right]) if type(op) in _SIGNS:
                sign, sides = _SIGNS[type(op)], parts(left, right)
                if sides[1].op == "dice" and sides[0].op != "dice":
                    # Dice on the left are rolled only if they can change the outcome.
                    return Node(_MIRRORED.get(sign, sign), sides[::-1])
                return Node(sign, sides)
            case ast.IfExp(test=test, body=body, orelse=orelse):
                return Node("if", parts(test, body, orelse))
            case ast.Call(func=ast.Name(id=name), args=args, keywords=[]):
                if name not in FUNCTIONS:
                    raise UnknownNameError("function", name, FUNCTIONS)
                if len(args) != (wanted := 2 if name in ("min", "max") else 1):
                    raise ValueError(f"{name}() takes {counted(wanted, 'value')}")
                return Node(name, parts(*args))
        raise ValueError(f"{quoted(text)} is not allowed in an expression")

    def _named(self, name: str) -> Node:
        terms, views = self.vocabulary.terms, self.vocabulary.views
        if name.startswith("_") and _DICE.fullmatch(name[1:]):
            return Node("dice", name=name[1:])
        if name in ("true", "false"):
            return Node("number", name=str(int(name == "true")))
        if name in terms:
            return Node("term", name=name)
        if name in self.shorthands:
            return self.shorthands[name]
        view, _, rest = name.partition(".")
        if view in views and rest and rest.partition(".")[0] not in views:
            return Node("view", (self._named(rest),), view)
        raise UnknownNameError("name", name, [*terms, *self.shorthands])
