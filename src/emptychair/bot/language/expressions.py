"""Compiles a checked expression to a Python function.

The source is put together from the game's own terms, signs from a fixed list and whole numbers.
No text from a pack reaches it.
"""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from typing import Any, Protocol

from emptychair.bot.language.scope import COMPARISONS, Scope
from emptychair.bot.language.sets import SetWriter, is_printed
from emptychair.bot.language.syntax import Node
from emptychair.bot.language.vocabulary import Vocabulary
from emptychair.core.groups import Group
from emptychair.core.spaces import FIRST_SPACE, Space, Spaces, each, first, set_of

_SURVEYS = {
    "any": "any([1 for {loop} if {value}])",
    "count": "len([1 for {loop} if {value}])",
    "total": "sum([{value} for {loop}])",
    "highest": "max([{value} for {loop}], default=0)",
}
_HIGHEST = """
def highest(c, spaces):
    if not spaces & spaces - 1:
        return spaces
    found = 0
    for s in each(spaces):
        p = c.cells[s]
        value = {value}
        if not found or value > best:
            best, found = value, 1 << s
        elif value == best:
            found |= 1 << s
    return found
"""
ZERO = Node("number", name="0")
_BUILTINS = {function.__name__: function for function in (any, len, sum, min, max)}


class _Reading(Protocol):
    def __call__(self, scope: Scope, space: Space = ..., /) -> int: ...


class Expression:
    """A test or a number. Each of its forms is compiled on first use."""

    def __init__(self, node: Node, vocabulary: Vocabulary, text: str = "") -> None:
        self.node = node
        self.vocabulary = vocabulary
        self.text = text
        self._names: dict[str, Any] = {}

    @cached_property
    def rolls(self) -> bool:
        return any(part.op == "dice" for part in self.node.walk())

    @cached_property
    def names(self) -> frozenset[str]:
        """Of the facts that it reads."""
        return frozenset(part.name for part in self.node.walk() if part.op == "term")

    @cached_property
    def parts(self) -> list["Expression"]:
        return [Expression(part, self.vocabulary) for part in self.node.parts]

    @cached_property
    def of(self) -> Callable[[Scope, Space, Group], int]:
        """The value for a space, supposing that it holds the given pieces."""
        return self._compile("s, p", "{}")  # type: ignore[no-any-return]

    @cached_property
    def highest_among(self) -> Callable[[Scope, Spaces], Spaces]:
        """Those of some spaces in which the value is highest. A lone space is not looked at."""
        source, names = self._source(self.node, "s", "p", 0), self._globals()
        exec(_HIGHEST.format(value=source), names)
        return names["highest"]  # type: ignore[no-any-return]

    @cached_property
    def passing(self) -> Callable[[Scope, Spaces], Spaces]:
        """Those of some spaces that pass the test, which must roll no dice."""
        writer = SetWriter(
            self.vocabulary,
            lambda node: self._source(node, "s", "p", 0, as_test=True),
            lambda node: _shared(node, self.vocabulary).printed_spaces,
        )
        body = "".join(f" {line}\n" for line in writer.narrow(self.node, "left"))
        names = self._globals()
        exec(f"def passing(c, left):\n{body} return left", names)
        return names["passing"]  # type: ignore[no-any-return]

    @cached_property
    def tiers(self) -> list[tuple[int, Spaces]]:
        """For a fact that is printed on the map: each of its values, highest first, with its spaces."""
        spaces = first(self.vocabulary.spaces)
        values = self._compile("spaces", "[{} for s in spaces]")(None, spaces)
        return [
            (value, set_of(space for space in spaces if values[space] == value))
            for value in sorted(set(values), reverse=True)
        ]

    @cached_property
    def printed_spaces(self) -> Spaces | None:
        """Where it holds, if the map alone decides that."""
        if not is_printed(self.node, self.vocabulary):
            return None
        return Spaces(sum(spaces for value, spaces in self.tiers if value))

    @cached_property
    def at(self) -> _Reading:
        """The value for a space as it stands, or for the board as a whole."""
        source = self._source(self.node, "s", "c.cells[s]", 0)
        return eval(f"lambda c, s=0: {source}", self._globals())  # type: ignore[no-any-return]

    @classmethod
    def together(cls, expressions: Sequence["Expression"]) -> Callable[[Scope, Space, Group], list[int]]:
        """One function that gives what `of` would for each of them, which saves a call for each."""
        if not expressions:
            return lambda scope, space, pieces: []
        whole = cls(ZERO, expressions[0].vocabulary)
        sources = ", ".join(whole._source(one.node, "s", "p", 0) for one in expressions)
        return eval(f"lambda c, s, p: [{sources}]", whole._globals())  # type: ignore[no-any-return]

    def between(self, least: int, most: int, scope: Scope, space: Space = FIRST_SPACE) -> int:
        """The value held within bounds. Dice are rolled only if they can change it."""

        def bounded() -> int:
            return max(least, min(most, self.at(scope, space)))

        if self._is_monotonic:
            scope.suppose = "low"
            low = bounded()
            scope.suppose = "high"
            high = bounded()
            scope.suppose = None
            if low == high:
                return low
        return bounded()

    @cached_property
    def _is_monotonic(self) -> bool:
        """Whether it has one roll, whose extremes give the extremes of its value."""
        rolling = [part for part in self.node.walk() if any(inner.op == "dice" for inner in part.walk())]
        tests = [part.parts[0] for part in rolling if part.op == "if"]
        return [part.op for part in rolling].count("dice") == 1 and not any(
            part.op in (*COMPARISONS, "not", "and", "or") or part in tests for part in rolling
        )

    def _compile(self, parameters: str, form: str) -> Any:
        source = f"lambda c, {parameters}: " + form.format(self._source(self.node, "s", "p", 0))
        return eval(source, self._globals())

    def _globals(self) -> dict[str, Any]:
        return {"__builtins__": _BUILTINS, "each": each, **self.vocabulary.constants, **self._names}

    def _source(self, node: Node, s: str, p: str, depth: int, *, as_test: bool = False) -> str:
        def part(index: int, *, as_test: bool = False) -> str:
            return self._source(node.parts[index], s, p, depth, as_test=as_test)

        match node.op:
            case "number":
                return f"({int(node.name)})"
            case "dice":
                return f"c.roll({_dice(node)})"
            case "term":
                term = self.vocabulary.terms[node.name]
                return self._read(term.read, s, p, spatial=term.spatial)
            case "view":
                view = self.vocabulary.views[node.name]
                contents = self._read(view.contents, s, p, spatial=True)
                return self._source(node.parts[0], view.space.format(s=s), contents, depth, as_test=as_test)
            case "not":
                return f"(not {part(0, as_test=True)})"
            case "and" | "or":
                joined = f" {node.op} ".join(part(index, as_test=True) for index in range(len(node.parts)))
                return f"({joined})" if as_test else f"(1 if {joined} else 0)"
            case "if":
                return f"({part(1)} if {part(0, as_test=True)} else {part(2)})"
            case "min" | "max":
                return f"{node.op}({part(0)}, {part(1)})"
            case sign if sign in COMPARISONS and node.parts[0].op == "dice":
                return f"c.roll_against({_dice(node.parts[0])}, {sign!r}, {part(1)})"
            case "any" | "count" if self._takes_sets(node):
                return f"({self._found(node.parts[0])}{' != 0' if node.op == 'any' else '.bit_count()'})"
            case "total" if (
                self._takes_sets(node) and (inner := node.parts[0]).op == "if" and inner.parts[2] == ZERO
            ):
                value = self._source(inner.parts[1], f"s{depth}", f"p{depth}", depth + 1)
                loop = f"s{depth} in each({self._found(inner.parts[0])}) for p{depth} in [c.cells[s{depth}]]"
                return _SURVEYS["total"].format(loop=loop, value=value)
            case survey if node.is_survey:
                spaces = f"c.neighbours[{s}]" if survey.startswith("adjacent_") else "c.spaces"
                loop = f"s{depth} in {spaces} for p{depth} in [c.cells[s{depth}]]"
                value = self._source(node.parts[0], f"s{depth}", f"p{depth}", depth + 1)
                return _SURVEYS[survey.removeprefix("adjacent_")].format(loop=loop, value=value)
        return f"({part(0)} {node.op} {part(1)})"

    def _takes_sets(self, survey: Node) -> bool:
        return bool(self.vocabulary.where) and not any(part.op == "dice" for part in survey.walk())

    def _found(self, test: Node) -> str:
        """The set of all the spaces that pass."""
        name = f"f{len(self._names)}"
        self._names[name] = _shared(test, self.vocabulary).passing
        return f"{name}(c, {(1 << self.vocabulary.spaces) - 1})"

    def _read(self, read: str | Callable[..., int], s: str, p: str, *, spatial: bool) -> str:
        if isinstance(read, str):
            return f"({read.format(s=s, p=p)})"
        name = f"f{len(self._names)}"
        self._names[name] = read
        return f"{name}(c, {s}, {p})" if spatial else f"{name}(c)"


@lru_cache(maxsize=1024)
def _shared(node: Node, vocabulary: Vocabulary) -> Expression:
    """The same few parts come up in many tests, and are compiled once."""
    return Expression(node, vocabulary)


def _dice(node: Node) -> str:
    dice, sides = node.name.split("d")
    return f"{int(dice)}, {int(sides)}"
