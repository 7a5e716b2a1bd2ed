"""A pack's entries as lines of words, each with its depth."""

from collections.abc import Iterator, Mapping
from string import ascii_uppercase

from emptychair.bot.language.expressions import Expression
from emptychair.bot.language.wording import amount, so_many_spaces, words
from emptychair.bot.pack.cards import CardNode
from emptychair.bot.pack.chart import ChartRow
from emptychair.bot.pack.columns import Row
from emptychair.bot.pack.facts import Fact
from emptychair.bot.pack.schema import Pack
from emptychair.core.grammar import capitalised
from emptychair.core.sequence import ACTIONS

Line = tuple[int, str, str]
"""Depth, kind of box, and text."""

PRIORITY_LEADS = {
    "place": "Place",
    "remove_own": "Remove own",
    "remove_enemy": "Remove enemy",
    "adversaries": "Adversaries",
}
GO = {"draw": "Draw another card", "flip": "Flip the card"}


def side_lines(pack: Pack, faction: str, path: list[CardNode], depth: int = 0) -> Iterator[Line]:
    for node in path:
        if node.go:
            yield depth, "go", GO[node.go]
        elif node.test:
            yield depth, "test", f"{capitalised(words(node.test))}?"
            for answer, branch in (("If yes", node.yes), ("If no", node.no)):
                if branch:
                    yield depth + 1, "branch", answer
                    yield from side_lines(pack, faction, branch, depth + 2)
        elif node.operation:
            yield from instruction_lines(pack, faction, node.operation, depth, "operation", "")
        for letter, special in zip(ascii_uppercase, node.special or (), strict=False):
            only = f"if {words(special.when)}, " if special.when else ""
            yield from instruction_lines(pack, faction, special.do, depth, "special", f"{letter}: {only}")


def instruction_lines(
    pack: Pack, faction: str, name: str, depth: int, kind: str, lead: str
) -> Iterator[Line]:
    instruction = pack.instruction(faction, name)
    if instruction.steps:
        limit = f" (in {so_many_spaces(instruction.limit)} in all)" if instruction.limit else ""
        yield depth, kind, lead + capitalised(instruction.title) + limit
    for step in instruction.steps:
        parts = [
            step.when and f"if {words(step.when)}",
            step.limit and f"in {so_many_spaces(step.limit)}",
            *(
                f"where {words(test)}"
                for test in (step.legal, step.where)
                if test and test.node.op != "number"
            ),
            step.column and f"by {'; '.join(map(row_line, step.column))}",
            instruction.rolls_after(step) and "with Activation rolls",
            step.mark == "star" and "starred",
            *_effects(pack, step.effects),
        ]
        said = ", ".join(part for part in parts if isinstance(part, str))
        yield depth + 1, "step", capitalised(f"{step.says} ({said})" if said else step.says)
    if instruction.failure:
        yield depth + 1, "step", f"A failed roll ends only {instruction.failure}"
    yield from ((depth + 1, "step", note) for note in instruction.notes)
    yield from ((depth, "effect", text) for text in _effects(pack, instruction.effects))


def _effects(pack: Pack, effects: Mapping[str, Expression]) -> list[str]:
    return [effect_words(name, pack.facts[name], effect) for name, effect in effects.items()]


def row_line(row: Row) -> str:
    if row.column:
        return f"the column “{row.column.replace('_', ' ')}”"
    return row.text + (f", only if {words(row.when)}" if row.when else "")


def chart_line(row: ChartRow) -> str:
    return f"{f'If {words(row.test)}' if row.test else 'Otherwise'}: {ACTIONS[row.action]}"


def effect_words(name: str, fact: Fact, effect: Expression) -> str:
    node = effect.node
    if node.op in ("+", "-") and node.parts[0].name == name:
        return f"{fact.name} {'rises' if node.op == '+' else 'falls'} by {amount(effect.parts[1])}"
    return f"{fact.name} becomes {fact.shown(int(node.name)) if node.op == 'number' else amount(effect)}"


def priority_line(pack: Pack, key: str, names: list[str]) -> str:
    names = [(pack.factions if key == "adversaries" else pack.facts)[id].name for id in names]
    return f"{PRIORITY_LEADS[key]}, in this order: {', '.join(names)}"


def event_name(title: str) -> str:
    """An Event that was named by its number alone."""
    return f"Event {title}" if title.isdecimal() else title
