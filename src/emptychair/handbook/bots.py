"""A pack's cards, steps and tables as topics, in a player's words."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from string import ascii_uppercase

from emptychair.bot.language.expressions import Expression
from emptychair.bot.language.syntax import needs_space
from emptychair.bot.language.wording import amount, of_a_space, so_many_spaces, words
from emptychair.bot.pack.cards import CardNode, instructions_in
from emptychair.bot.pack.columns import Row
from emptychair.bot.pack.instructions import Instruction, Step
from emptychair.bot.pack.moves import MoveRow, MoveTable
from emptychair.bot.pack.outline import GO, chart_line, effect_words, priority_line
from emptychair.bot.pack.schema import Pack
from emptychair.bot.pack.status import COMPLETE, MISSING
from emptychair.core.grammar import capitalised, listing
from emptychair.handbook.topics import BOT_CARDS, BOT_STEPS, BOT_TABLES, Box, Item, Part, Topic, topic_id

CHART = topic_id("bot", "chart")
HOW_TO_READ = (
    "Read a side from the top. A test with no branch for its answer goes on to the next box."
    " Of the lettered boxes in a row, only the first that can be done is."
)
HOW_ROWS_WORK = "Each row keeps the spaces that fit it best, unless none fits. Chance breaks the last tie."
_MARKS = {
    "star": "It needs no Activation roll, and is done even after a failed one.",
    "white": "No Activation roll follows it.",
}
_AS_ON_THE_CARD = "that of the card"
_SMALL_WORDS = ("by", "for", "from", "in", "of", "or", "the", "to")

StepName = Callable[[str, Step], str]
"""Names a step, given its activity."""


class BotTopics:
    def __init__(self, pack: Pack, step_name: StepName, *, is_second: bool = False) -> None:
        """The topics of a second bot in one game get ids of their own."""
        self._pack, self._step_name, self._is_second = pack, step_name, is_second

    def _id(self, kind: str, *names: str | None) -> str:
        return topic_id(f"second-{kind}" if self._is_second else kind, *names)

    def all(self) -> list[Topic]:
        pack = self._pack
        return [
            *map(self._card, pack.cards),
            *(topic for faction in pack.factions for topic in self._instructions(faction)),
            self._chart(),
            *(self._column(owner, name) for owner, columns in pack.columns.items() for name in columns),
            *(self._moves(name, table) for name, table in pack.moves.items()),
            *self._priorities(),
        ]

    # Cards

    def _card(self, name: str) -> Topic:
        card = self._pack.cards[name]
        parts = [
            Part(side.title(), self._gap(f"cards.{name}.{side}", path), path=self._path(card.faction, path))
            for side, path in (("front", card.front), ("back", card.back))
        ]
        number = amount(card.activation)
        used = list(instructions_in(card.front + card.back))
        steps = [step for one in used for step in self._pack.instruction(card.faction, one).steps]
        return Topic(
            self._id("card", name),
            BOT_CARDS,
            f"{self._whose(card.faction)} card {name}",
            [*parts, Part(links=self._tables_of(card.faction, steps))],
            "" if number == "0" else f"Activation Number {number}",
            "bot",
            [card.faction],
        )

    def _path(self, faction: str, nodes: list[CardNode]) -> list[Box]:
        boxes = []
        for node in nodes:
            if node.test:
                answers = (("Yes", node.yes), ("No", node.no))
                branches = [(answer, self._path(faction, branch)) for answer, branch in answers if branch]
                boxes.append(Box("test", f"{capitalised(words(node.test))}?", branches=branches))
            elif node.go:
                boxes.append(Box("go", GO[node.go]))
            elif node.operation:
                note = "The Operation goes on below, even if it does nothing here." if node.more else ""
                steps = self._all_steps(faction, node.operation)
                boxes.append(Box("operation", self._title(faction, node.operation), note, steps))
            for letter, special in zip(ascii_uppercase, node.special or (), strict=False):
                note = f"Only if {words(special.when)}." if special.when else ""
                lead = "A." if letter == "A" else f"{letter}. Or else"
                text = f"{lead} {self._title(faction, special.do)}"
                boxes.append(Box("special", text, note, self._all_steps(faction, special.do)))
        return boxes

    def _title(self, faction: str, name: str) -> str:
        """A faction may have several lists of steps for one activity."""
        title = capitalised(self._pack.instruction(faction, name).title)
        alike = self._by_title(faction)[title]
        return f"{title} (list {alike.index(name) + 1})" if len(alike) > 1 else title

    # Steps

    def _on_cards(self, faction: str) -> dict[str, list[str]]:
        """The cards that use each instruction."""
        used = defaultdict(list)
        for name, card in self._pack.cards_of[faction].items():
            for instruction in dict.fromkeys(instructions_in(card.front + card.back)):
                used[instruction].append(name)
        return used

    def _by_title(self, faction: str) -> dict[str, list[str]]:
        """The instructions of a faction's cards and of its Rounds. Those for one Event go with that card."""
        own = self._pack.instructions.get(faction, {})
        usual = [name for name, instruction in own.items() if name == instruction.activity]
        titled = defaultdict(list)
        for name in dict.fromkeys(
            [*self._on_cards(faction), *self._pack.round_steps.get(faction, ()), *usual]
        ):
            titled[capitalised(self._pack.instruction(faction, name).title)].append(name)
        return titled

    def _instructions(self, faction: str) -> Iterator[Topic]:
        on_cards = self._on_cards(faction)
        for title, names in self._by_title(faction).items():
            parts = []
            for name in names:
                cards = on_cards.get(name, [])
                used = [f"On card{'s' if cards[1:] else ''} {listing(cards, len(cards))}."] if cards else []
                heading = self._title(faction, name) if len(names) > 1 else ""
                parts.append(self._instruction(heading, self._pack.instruction(faction, name), used))
            steps = [step for name in names for step in self._pack.instruction(faction, name).steps]
            parts.append(Part(links=self._tables_of(faction, steps)))
            id, whose = self._id("steps", faction, title), self._whose(faction)
            yield Topic(id, BOT_STEPS, f"{whose} bot: {title}", parts, factions=[faction])

    def _instruction(self, heading: str, instruction: Instruction, lead: Sequence[str] = ()) -> Part:
        steps = [self._step(instruction, step) for step in instruction.steps]
        return Part(heading, [*lead, *self._throughout(instruction)], steps, is_numbered=True)

    def _all_steps(self, faction: str, name: str) -> list[Item]:
        instruction = self._pack.instruction(faction, name)
        steps, notes = (
            [self._step(instruction, step) for step in instruction.steps],
            self._throughout(instruction),
        )
        return [*steps, Item("Throughout", notes)] if notes else steps

    def _throughout(self, one: Instruction) -> list[str]:
        notes = [
            one.limit and f"It acts in {so_many_spaces(one.limit)}.",
            one.target and f"The target is {_by_case(one.target)}.",
            one.activation and f"The Activation Number is {_by_case(one.activation, zero=_AS_ON_THE_CARD)}.",
            one.stop and f"It stops once {words(one.stop)}.",
            one.restart and "After each space it starts again from the first step.",
            one.ends_when_stuck and "It ends if nothing can move to the best space.",
            one.failure and f"A failed roll ends only {one.failure}.",
        ]
        return [*_said(notes), *one.notes, *self._effects(one.effects)]

    def _step(self, instruction: Instruction, step: Step) -> Item:
        kinds = [group for group, its in self._pack.vocabulary.groups.items() if its == step.pieces]
        details = [
            step.when and f"Only if {words(step.when)}.",
            *(_where(test) for test in (step.legal, step.where) if test),
            step.limit and f"In {so_many_spaces(step.limit)}.",
            self._ranking(step.column) if step.column else "",
            step.tactic and "A routine of the app's own picks the spaces.",
            step.by_hand and "You pick the spaces, as your card says.",
            kinds and kinds[0] in self._pack.facts and f"Only {self._pack.facts[kinds[0]].name}.",
            step.count and f"Most pieces in a space: {amount(step.count)}.",
            step.origins and f"Pieces come from a space that {of_a_space(step.origins)}.",
            step.goal and f"{step.goal.says}.",
            step.in_place
            and f"With nothing to move, it still picks a space that {of_a_space(step.in_place)}.",
            step.repeat and "It may pick a space again.",
            instruction.rolls_after(step)
            and "An Activation roll follows each space that a player would pay for.",
            step.mark and _MARKS[step.mark],
        ]
        name = capitalised(self._step_name(instruction.activity, step))
        return Item(name, [*_said(details), *self._effects(step.effects)])

    def _ranking(self, column: Sequence[Row]) -> str:
        rows = [f"the {_heading(row.column)} column" if row.column else _row(row) for row in column]
        return f"It picks by {'; then '.join(rows)}."

    def _effects(self, effects: Mapping[str, Expression]) -> list[str]:
        return [f"{effect_words(name, self._pack.facts[name], effect)}." for name, effect in effects.items()]

    def _tables_of(self, faction: str, steps: Sequence[Step]) -> list[str]:
        own = self._pack.columns.get(faction, {})
        names = (row.column for step in steps for row in step.column if row.column)
        columns = (self._id("column", faction if name in own else "all", name) for name in names)
        moves = (self._id("moves", step.moves) for step in steps if step.moves)
        return list(dict.fromkeys([*columns, *moves]))

    # Tables

    def _chart(self) -> Topic:
        parts = [
            Part(paragraphs=["A bot takes the first row that holds and whose action is open, or Passes."])
        ]
        for name, rows in self._pack.chart:
            items = [Item(chart_line(row)) for row in rows]
            parts.append(
                Part(f"{name.title()} to act", self._gap(f"chart.{name}", rows), items, is_numbered=True)
            )
        return Topic(
            self._id("bot", "chart"),
            BOT_TABLES,
            "Bots' eligibility chart",
            parts,
            "Event, Operation or Pass",
            "choose decide",
        )

    def _column(self, owner: str, name: str) -> Topic:
        rows = self._pack.columns[owner][name]
        items = [
            Item(f"The rows of the {_heading(row.column)} column" if row.column else capitalised(_row(row)))
            for row in rows
        ]
        own = self._pack.columns[owner]
        links = [
            self._id("column", owner if row.column in own else "all", row.column)
            for row in rows
            if row.column
        ]
        gap = self._gap(f"columns.{owner}.{name}", rows)
        return Topic(
            self._id("column", owner, name),
            BOT_TABLES,
            f"{self._whose(owner)} column: {_heading(name)}",
            [Part("", gap, items, links=links, is_numbered=True)],
            also="bot priority space selection",
            factions=[owner] if owner in self._pack.factions else [],
        )

    def _moves(self, name: str, table: MoveTable) -> Topic:
        origins = [
            table.origins and f"Pieces come from a space that {of_a_space(table.origins)}.",
            self._ranking(table.origin_column) if table.origin_column else "",
            table.another_origin and _another_origin(table.another_origin),
        ]
        parts = [Part("The origin", _said(origins))]
        for heading, rows in (("What stays", table.keep), ("What moves", table.move)):
            if rows:
                parts.append(Part(heading, items=[*map(self._move_row, rows.values())], is_numbered=True))
        title = f"Move priorities: {_heading(name)}" if len(self._pack.moves) > 1 else "Move priorities"
        return Topic(self._id("moves", name), BOT_TABLES, title, parts, also="bot keep")

    def _move_row(self, row: MoveRow) -> Item:
        clauses = [
            row.factions and f"for {listing([*map(self._whose, row.factions)])}",
            row.during and f"when {words(row.during)}",
            row.toward and f"toward a space that {of_a_space(row.toward)}",
            row.when and f"if {words(row.when)}",
            row.at_most and f"at most {row.at_most}",
            row.until and f"until {words(row.until)}",
            row.if_possible and "only if that can be reached",
        ]
        said = "; ".join(_said(clauses))
        return Item(row.says, [f"{capitalised(said)}."] if said else [])

    def _priorities(self) -> Iterator[Topic]:
        for owner, priorities in self._pack.priorities.items():
            if lines := [priority_line(self._pack, key, names) for key, names in priorities if names]:
                title = f"{self._whose(owner)} piece priorities"
                yield Topic(self._id("pieces", owner), BOT_TABLES, title, [Part("", lines)], also="bot")
        for faction, check in self._pack.effective.items():
            title = f"{self._whose(faction)} bot: effective Events"
            yield Topic(
                self._id("effective", faction),
                BOT_TABLES,
                title,
                [Part("", [check.says])],
                factions=[faction],
            )

    def _whose(self, owner: str) -> str:
        return self._pack.factions[owner].name if owner in self._pack.factions else "Shared"

    def _gap(self, entry: str, content: object) -> list[str]:
        """What the owner should know of an entry that is not complete."""
        level = self._pack.level(entry, content)
        if level == COMPLETE:
            return []
        said = (
            "Not entered yet. The app asks you when it needs it." if level == MISSING else f"This is {level}."
        )
        return _said([said, self._pack.note(entry)])


def _said(clauses: Sequence[object]) -> list[str]:
    return [clause for clause in clauses if clause and isinstance(clause, str)]


def _where(test: Expression) -> str:
    if needs_space(test.node, test.vocabulary) is None:
        return f"For as long as {words(test)}."
    return f"In a space that {of_a_space(test)}."


def _another_origin(test: Expression) -> str:
    if test.node.op != "number":
        return f"It takes a further origin only if {words(test)}."
    return "It goes on to further origins." if int(test.node.name) else "It takes only one origin."


def _by_case(number: Expression, zero: str = "0") -> str:
    """A number that depends on tests, as "2 if this; 3 if that; otherwise 4"."""
    cases = []
    while number.node.op == "if":
        test, then, number = number.parts
        cases.append(f"{amount(then)} if {words(test)}")
    last = zero if amount(number) == "0" else amount(number)
    return "; ".join([*cases, f"otherwise {last}"]) if cases else last


def _row(row: Row) -> str:
    return f"{row.text}, only if {words(row.when)}" if row.when else row.text


def _heading(name: str) -> str:
    """An id as a heading. Any other name is in its author's own words already."""
    if not (name.isidentifier() and name.islower()):
        return name
    return capitalised(" ".join(word if word in _SMALL_WORDS else word.title() for word in name.split("_")))
