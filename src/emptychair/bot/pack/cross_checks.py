"""Checks between the entries of a pack, so that it is refused when loaded and not in mid-turn."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple

from emptychair.bot.language.vocabulary import Vocabulary
from emptychair.bot.pack.cards import CardNode
from emptychair.bot.pack.columns import Row
from emptychair.bot.pack.instructions import EventSide, Guide, Instruction, Step
from emptychair.bot.pack.schema import Pack, Place
from emptychair.core.errors import UserError, unknown

Faults = Iterator[tuple[Place, str]]


def faults_in(pack: Pack, vocabulary: Vocabulary, precedent: Pack | None = None) -> Faults:
    """Each fault's entry and cause. Take only the first: later checks rely on earlier ones.

    `precedent` is the game's own pack. It shows what the game's code is ready to be asked for.
    """
    for table, names in vocabulary.required.items():
        yield from (((table, name), "missing") for name in names if name not in getattr(pack, table))
    yield from _instruction_faults(pack, vocabulary)
    yield from _column_faults(pack, vocabulary.factions)
    yield from _move_faults(pack)
    if precedent:
        known = defaultdict(set)
        for use in _uses(precedent):
            known[use.what].add(use.name)
        for use in _uses(pack):
            if use.name and use.name not in known[use.what]:
                yield use.place, unknown(use.what, use.name, sorted(known[use.what]))


def _instruction_faults(pack: Pack, vocabulary: Vocabulary) -> Faults:
    for place, _, instruction in _instructions(pack):
        # The rules ask for an instruction by the name of its activity.
        is_asked_for = place[-1] in vocabulary.activities and not vocabulary.had_words_in_format_1
        if is_asked_for and instruction.activity != place[-1]:
            yield (*place, "activity"), f"should be {place[-1]!r}, like the instruction's name"
    named = [(place, faction, name) for place, faction, _, name in _card_instructions(pack)]
    named += [
        ((*at, "instruction"), owner, guide.instruction)
        for at, owner, guide in _guides(pack)
        if guide.instruction
    ]
    for place, faction, name in named:
        own, shared = pack.instructions.get(faction, {}), pack.instructions.get("all", {})
        if faction != "all" and name not in own and name not in shared:
            yield place, unknown(f"instruction for {faction}", name, [*own, *shared])


def _column_faults(pack: Pack, factions: Collection[str]) -> Faults:
    for place, owner, column in columns_in(pack):
        own, shared = pack.columns.get(owner, {}), pack.columns.get("all", {})
        for name in (row.column for row in column if row.column):
            if owner != "all" and name not in own and name not in shared:
                yield place, unknown(f"column for {owner}", name, [*own, *shared])
        for faction in factions if owner == "all" else [owner]:
            try:
                pack.rows(faction, column)
            except UserError as error:
                yield place, str(error)


def _move_faults(pack: Pack) -> Faults:
    for name, table in pack.moves.items():
        for part, rows in (("keep", table.keep), ("move", table.move)):
            for key, row in rows.items():
                if row.at_most is not None and row.at_most < 1:
                    yield ("moves", name, part, key, "at_most"), f"should be at least 1, not {row.at_most}"


class _Use(NamedTuple):
    place: Place
    what: str
    name: str


def _uses(pack: Pack) -> Iterator[_Use]:
    """What a pack asks of the game's code, where a name that is right elsewhere may be wrong."""
    for place, faction, role, name in _card_instructions(pack):
        instruction = pack.instruction(faction, name)
        yield _Use(place, f"{role} for {faction}", instruction.activity)
    for place, _, instruction in _instructions(pack):
        if instruction.during:
            yield _Use(
                (*place, "during"), f"Operation for {instruction.activity} to begin", instruction.during
            )
    for place, _, activity, step in _steps(pack):
        if step.tactic:
            what = f"tactic for the {step.do} step of {activity}{' with moves' if step.moves else ''}"
            yield _Use((*place, "tactic"), what, step.tactic)
        elif step.do == "move" and not step.moves:
            # Without a table, nothing stops pieces that may move twice from going to and fro.
            yield _Use(place, "activity that can move without a move table", activity)
        if step.in_place:
            yield _Use((*place, "in_place"), "activity that can stay in place", activity)
    for place, notes in _event_sides(pack):
        if notes.tactic:
            yield _Use((*place, "tactic"), f"tactic for {place[2]} card {place[1]}", notes.tactic)
    for place, _, guide in _guides(pack):
        if guide.tactic:
            event = f" of {place[2]} card {place[1]}" if place[0] == "events" else ""
            yield _Use((*place, "tactic"), f"tactic for question {place[-1]}{event}", guide.tactic)
    yield from (_Use(("values", name), "value", name) for name in pack.values)
    for table, cards in (("ratings", pack.ratings), ("events", pack.events)):
        yield from (_Use((table, card), "Event card", card) for card in cards)


# Each of these gives an entry's place and its owner: a faction, or "all".


def _card_instructions(pack: Pack) -> Iterator[tuple[Place, str, str, str]]:
    def along(path: list[CardNode], start: Place, faction: str) -> Iterator[tuple[Place, str, str, str]]:
        for index, node in enumerate(path):
            place = (*start, index)
            if node.operation:
                yield (*place, "operation"), faction, "Operation", node.operation
            for letter, special in enumerate(node.special or ()):
                yield (*place, "special", letter), faction, "Special Activity", special.do
            yield from along(node.yes, (*place, "yes"), faction)
            yield from along(node.no, (*place, "no"), faction)

    for name, card in pack.cards.items():
        yield from along(card.front, ("cards", name, "front"), card.faction)
        yield from along(card.back, ("cards", name, "back"), card.faction)


def _instructions(pack: Pack) -> Iterator[tuple[Place, str, Instruction]]:
    for owner, instructions in pack.instructions.items():
        for name, instruction in instructions.items():
            yield ("instructions", owner, name), owner, instruction


def _steps(pack: Pack) -> Iterator[tuple[Place, str, str, Step]]:
    for place, owner, instruction in _instructions(pack):
        for index, step in enumerate(instruction.steps):
            yield (*place, "steps", index), owner, instruction.activity, step


def _event_sides(pack: Pack) -> Iterator[tuple[Place, EventSide]]:
    for card, notes in pack.events.items():
        for name, side in (("unshaded", notes.unshaded), ("shaded", notes.shaded)):
            if side:
                yield ("events", card, name), side


def _guides(pack: Pack) -> Iterator[tuple[Place, str, Guide]]:
    for owner, guides in pack.questions.items():
        yield from ((("questions", owner, name), owner, guide) for name, guide in guides.items())
    for place, side in _event_sides(pack):
        yield from (((*place, "questions", name), "all", guide) for name, guide in side.questions.items())


def columns_in(pack: Pack) -> Iterator[tuple[Place, str, list[Row]]]:
    for owner, columns in pack.columns.items():
        yield from ((("columns", owner, name), owner, column) for name, column in columns.items())
    for place, owner, _, step in _steps(pack):
        yield (*place, "column"), owner, step.column
    for place, owner, guide in _guides(pack):
        if guide.column:
            yield (*place, "column"), owner, guide.column
    for name, table in pack.moves.items():
        yield ("moves", name, "origin_column"), "all", table.origin_column
