"""The facts that a bot reads, any of which may be unknown.

An expression comes to a range of values. When the range is one value the app knows the answer;
otherwise `rest` gives the part that the owner must look at.
"""

from collections.abc import Callable
from dataclasses import replace

from emptychair.bot.language.phrases import phrase
from emptychair.bot.language.scope import COMPARISONS, Scope
from emptychair.bot.language.syntax import Node
from emptychair.bot.pack.chart import Outlook
from emptychair.bot.pack.schema import Pack
from emptychair.bot.pack.status import USABLE
from emptychair.core.chance import Chance
from emptychair.core.errors import UserError
from emptychair.core.groups import NOBODY, Group
from emptychair.core.records import Learned
from emptychair.core.spaces import Space
from emptychair.games.guided.state import State

Range = tuple[int, int]

MAX_WORK = 1_500_000
"""Parts of expressions evaluated in one turn."""
_HUGE = 10**9
ANYTHING: Range = (-_HUGE, _HUGE)
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}


def number(value: int) -> Node:
    return Node("number", name=str(value))


def all_of(*nodes: Node | None) -> Node:
    parts = tuple(node for node in nodes if node)
    return Node("and", parts) if len(parts) > 1 else parts[0] if parts else number(1)


def _truth(values: Range) -> bool | None:
    return False if values == (0, 0) else None if values[0] <= 0 <= values[1] else True


def _flag(truth: bool | None) -> Range:
    return (0, 1) if truth is None else (int(truth), int(truth))


class Sheet(Scope):
    """A space of None is one that the app knows nothing about."""

    def __init__(self, faction: str, chance: Chance, pack: Pack, state: State) -> None:
        self.names = list(pack.space_names.values())
        index = {name: Space(space) for space, name in enumerate(self.names)}
        beside: list[set[Space]] = [set() for _ in index]
        for name, others in pack.next_to.items():
            for other in others:
                beside[index[name]].add(index[other])
                beside[index[other]].add(index[name])
        super().__init__(
            faction, chance, list(pack.space_names), [sorted(s) for s in beside], [NOBODY] * len(index)
        )
        self.pack = pack
        self.state = state
        self.has_every_space = pack.level("spaces", pack.spaces) in USABLE
        self.turn: dict[str, int] = {f"player.{name}": name in state.players for name in pack.factions}
        self.turn |= {f"acting.{name}": name == faction for name in pack.factions}
        self.selected: set[Space] = set()
        self.relied: dict[tuple[str, str], int] = {}
        """Each fact that was read, by its name and its space's id. A track has no space."""
        self.outlook = Outlook(faction)
        self._work = 0

    # Single facts

    def value(self, name: str, space: Space | None = None) -> int | None:
        fact = self.pack.facts.get(name)
        if fact is None or "question" in fact.about:
            return None
        if fact.about == "track":
            value = self.state.tracks.get(name)
        elif space is None:
            return None
        else:
            told = self.state.spaces.get(self.ids[space], {}).get(name)
            value = self.pack.spaces[self.names[space]].get(name, told)
        return value if value is None or fact.least <= value <= fact.most else None

    def write(self, name: str, space: Space | None, value: int | None) -> None:
        """None makes the fact unknown. A permanent one is also recorded for the owner's pack."""
        fact, cells = self.pack.facts[name], self.state.tracks
        if space is not None and fact.about == "space":
            cells = self.state.spaces.setdefault(self.ids[space], {})
            if fact.permanent:
                before = self.pack.spaces[self.names[space]].get(name)
                self.trace.add(Learned(("spaces", self.names[space], name), value, before))
        if value is None:
            cells.pop(name, None)
        else:
            cells[name] = max(fact.least, min(fact.most, value))

    def read(self, name: str, space: Space | None, _: Group) -> int:
        """Compiled code runs only where what is unknown cannot matter, so any value in range will do."""
        return self.range_of(name, space)[0]

    def range_of(self, name: str, space: Space | None) -> Range:
        if name in self.turn:
            return self.turn[name], self.turn[name]
        if name == "selected" and space is not None:
            return _flag(space in self.selected)
        if name == "spaces_selected":
            return len(self.selected), len(self.selected)
        if (fact := self.pack.facts.get(name)) is None:
            return ANYTHING
        if (value := self.value(name, space)) is None:
            return fact.least, fact.most
        self.relied.setdefault(
            (name, "" if space is None or fact.about == "track" else self.ids[space]), value
        )
        return value, value

    # Expressions

    def words(self, node: Node, *, denied: bool = False) -> str:
        return phrase(node, self.pack.vocabulary, denied=denied)

    def holds(self, node: Node, space: Space | None = None) -> bool | None:
        return _truth(self.span(node, space))

    def exactly(self, node: Node, space: Space | None = None) -> int | None:
        low, high = self.span(node, space)
        return int(low) if low == high else None

    def with_dice(self, node: Node) -> Node:
        """The expression with its dice rolled, and a roll put after what it is compared with."""
        if node.op == "dice":
            dice, sides = node.name.split("d")
            return number(self.roll(int(dice), int(sides)))
        parts = tuple(self.with_dice(part) for part in node.parts)
        if node.op in COMPARISONS and node.parts[0].op == "dice":
            return Node(_MIRRORED.get(node.op, node.op), parts[::-1])
        return replace(node, parts=parts)

    def rest(self, node: Node) -> Node:
        """An undecided test without the clauses that the sheet settles."""
        if node.op in ("and", "or"):
            parts = tuple(self.rest(part) for part in node.parts if self.holds(part) is None)
            return parts[0] if len(parts) == 1 else Node(node.op, parts) if parts else node
        return Node("not", (self.rest(node.parts[0]),)) if node.op == "not" else node

    def span(self, node: Node, space: Space | None = None) -> Range:
        """The least and the most that an expression without dice could come to."""
        self._work += 1
        if self._work > MAX_WORK:
            raise UserError(
                f"pack {self.pack.name!r}: one turn asks too much of the spaces; simplify its tests"
            )
        match node.op:
            case "number":
                return int(node.name), int(node.name)
            case "term":
                return self.range_of(node.name, space)
            case "view" | "dice":
                return ANYTHING
            case "not":
                truth = self.holds(node.parts[0], space)
                return _flag(None if truth is None else not truth)
            case "and" | "or":
                decisive, is_open = node.op == "or", False
                for part in node.parts:
                    if (truth := self.holds(part, space)) is decisive:
                        return _flag(decisive)
                    is_open |= truth is None
                return _flag(None if is_open else not decisive)
            case "if":
                if (truth := self.holds(node.parts[0], space)) is not None:
                    return self.span(node.parts[1 if truth else 2], space)
                ends = self.span(node.parts[1], space) + self.span(node.parts[2], space)
                return min(ends), max(ends)
            case _ if node.is_survey:
                return self._survey(node, space)
        return _combined(node.op, self.span(node.parts[0], space), self.span(node.parts[1], space))

    def _survey(self, node: Node, space: Space | None) -> Range:
        kind = node.op.removeprefix("adjacent_")
        if kind == node.op:
            spaces, is_whole = list(self.spaces), self.has_every_space
        else:
            is_whole = space is not None and self.names[space] in self.pack.next_to
            spaces = [] if space is None else list(self.neighbours[space])
        values = [self.span(node.parts[0], other) for other in spaces]
        if kind in ("any", "count"):
            values = [_flag(_truth(value)) for value in values]
        if not is_whole:
            low, high = (0, 1) if kind in ("any", "count") else self.span(node.parts[0], None)
            if kind == "highest" and not values:
                return min(low, 0), max(high, 0)
            values.append((-_HUGE if low < 0 else 0, _HUGE if high > 0 else 0))
        lows, highs = [low for low, _ in values], [high for _, high in values]
        if kind in ("count", "total"):
            return sum(lows), sum(highs)
        low, high = max(lows, default=0), max(highs, default=0)
        return (min(low, 1), min(high, 1)) if kind == "any" else (low, high)


_SUMS: dict[str, Callable[[int, int], int]] = {
    "+": lambda a, b: a + b,
    "-": lambda a, b: a - b,
    "*": lambda a, b: a * b,
    "min": min,
    "max": max,
}


def _combined(sign: str, left: Range, right: Range) -> Range:
    if sign in ("==", "!=") and left[0] <= right[1] and right[0] <= left[1] and len({*left, *right}) > 1:
        return 0, 1
    combine = _SUMS.get(sign) or COMPARISONS[sign]
    corners = [int(combine(a, b)) for a in left for b in right]
    return min(corners), max(corners)
