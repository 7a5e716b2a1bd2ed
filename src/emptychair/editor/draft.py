"""Changes to a pack that are not yet saved, and the reading of an owner's own words."""

import re
from copy import copy, deepcopy
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple
from zlib import crc32

from emptychair.bot.language.expressions import Expression
from emptychair.bot.language.headings import heading_among
from emptychair.bot.language.scope import COMPARISONS
from emptychair.bot.language.syntax import Node, needs_space, parse
from emptychair.bot.language.wording import amount, of_a_space, so_many_spaces, words
from emptychair.bot.pack.columns import Row
from emptychair.bot.pack.facts import Fact, term_of
from emptychair.bot.pack.fields import MAX_TEXT, Reading
from emptychair.bot.pack.outline import row_line
from emptychair.bot.pack.schema import Pack, per_pack
from emptychair.core.errors import UserError, cause_of, quoted
from emptychair.core.reading import Json
from emptychair.editor.reader import AmbiguousError, Reader, UnsureError
from emptychair.editor.reader.forms import normal, printed, source
from emptychair.editor.reader.notation import notation
from emptychair.editor.reader.stored import as_stored, renumbered, sentence
from emptychair.editor.reader.words import OWN_WORDS
from emptychair.editor.text import named, plain_signs, unquoted

Edit = tuple[tuple[str, ...], Any]
"""An entry's path and its new value. None takes it out of the owner's pack."""

_WORDS = {"at most": "<=", "at least": ">=", "below": "<", "above": ">"}


def is_in_own_words(expression: object) -> bool:
    """Whether some part of it is a question that was made of words that the reader did not understand."""
    return bool(OWN_WORDS.search(str(expression)))


class Target(NamedTuple):
    """Which one of its kind an entry is."""

    faction: str = ""
    name: str = ""


class Draft:
    def __init__(self, pack: Pack, data: Json) -> None:
        self.pack = pack
        self.data = data
        """The pack as its files say it."""
        self.edits: list[Edit] = []
        self._declared: dict[str, list[str]] = {}
        self._vocabulary = pack.vocabulary
        """With the questions that the edits add."""

    def table(self, *path: str) -> Json:
        """Empty if the pack has none there."""
        table = self.data
        for key in path:
            table = table.get(key, {})
        return table

    def set(self, *path: str, to: object) -> None:
        self.edits.append((path, to))

    def mark(self, entry: str, *, is_whole: bool) -> None:
        self.set("status", entry, to={"level": "complete" if is_whole else "partial", "note": ""})

    def faction(self, text: str) -> str:
        return named(text, {id: seat.name for id, seat in self.pack.factions.items()}, "faction")

    def trial(self) -> "Draft":
        """A copy on which to read something that may not be kept."""
        other = copy(self)
        other.edits, other._declared = list(self.edits), deepcopy(self._declared)
        other.reader, other.activities = self.reader, self.activities
        return other

    def keep(self, trial: "Draft") -> None:
        self.edits[:], self._declared, self._vocabulary = trial.edits, trial._declared, trial._vocabulary

    def applied(self) -> "Draft":
        """With its edits made in a `data` of its own."""
        self.data = dict(self.data)
        for (*path, last), value in self.edits:
            table = self.data
            for key in path:
                table[key] = dict(table.get(key, {}))
                table = table[key]
            table[last] = value
        return self

    def column_names(self, faction: str) -> list[str]:
        known = [name for columns in self.pack.columns.values() for name in columns]
        mine = known if faction == "all" else self.pack.column_names(faction)
        return [*mine, *self._declared.get(faction, [])]

    def column(self, faction: str, name: str) -> str:
        """A column that is not entered yet is declared empty, so that play reads it from the box."""
        if found := heading_among(self.column_names(faction), name):
            # A column that only a step's heading implies is in no file yet.
            if not any(found in own for own in self.table("columns").values()):
                self.set("columns", faction, found, to=[])
            return found
        self._declared.setdefault(faction, []).append(name)
        self.set("columns", faction, name, to=[])
        return name

    def move_table(self, name: str) -> str:
        """The pack's first if none is named. As with a column, one that is not entered yet is declared."""
        name = heading_among(self.pack.moves, name) or name or next(iter(self.pack.moves), "moves")
        if name not in self.pack.moves and ("moves", name) not in (path for path, _ in self.edits):
            self.set("moves", name, to={"origin_column": []})
            self.mark(f"moves.{name}", is_whole=False)
        return name

    @cached_property
    def activities(self) -> list[str]:
        entered = (one.title for own in self.pack.instructions.values() for one in own.values())
        return list(dict.fromkeys([*self.pack.vocabulary.titles.values(), *entered]))

    @cached_property
    def reader(self) -> Reader:
        return reader_of(self.pack)

    def understands(self, text: str) -> bool:
        try:
            self.reader.test(text, in_space=False)
        except UnsureError:
            return False
        return True

    def expression(self, text: str, *, in_space: bool, is_number: bool = False) -> str:
        """Raises UserError if the text is not an expression, in printed words or in the pack's own."""
        written = as_stored(self.pack, text, is_number=is_number)
        if written is None or (not in_space and needs_space(self.parse(written), self._vocabulary)):
            written = self._read(text, in_space=in_space, is_number=is_number)
        try:
            node = self.parse(written)
        except ValueError as error:
            raise UserError(f"{quoted(text)}: {cause_of(error)}") from None
        if not in_space and needs_space(node, self._vocabulary):
            raise UserError(f"{quoted(text)} is about one space; begin it with “some space has”")
        return written

    def _read(self, text: str, *, in_space: bool, is_number: bool) -> str:
        changed = renumbered(self.pack, text, is_number=is_number)
        if changed and (in_space or not needs_space(self.parse(changed), self._vocabulary)):
            return changed
        try:
            return source(
                self.reader.number(text) if is_number else self.reader.test(text, in_space=in_space)
            )
        except AmbiguousError:
            raise
        except UnsureError:
            return " ".join(plain_signs(text).casefold().split()).rstrip("?.")

    def test(self, text: str, *, in_space: bool, is_number: bool = False) -> str:
        """An expression if the app can be sure of the meaning, and otherwise a question in these words."""
        text = unquoted(text)
        try:
            written = self.expression(text, in_space=in_space, is_number=is_number)
        except UserError:
            roll = re.fullmatch(
                r"([1-9]d[36]) ?(<=?|>=?|at most|at least|below|above) ?(.+)", plain_signs(text)
            )
            if roll and not (in_space or is_number or re.search(r",| or | and ", roll[3])):
                return f"{roll[1]} {_WORDS.get(roll[2], roll[2])} {self.question(roll[3], is_number=True)}"
            return self.question(text, in_space=in_space, is_number=is_number)
        op = self.parse(written).op
        is_doubtful = op in ("and", "or", "not") if is_number else written.lstrip("-").isdigit()
        return self.question(text, in_space=in_space, is_number=is_number) if is_doubtful else written

    def question(self, text: str, *, in_space: bool = False, is_number: bool = False) -> str:
        text = " ".join(text.split()).rstrip("?")
        if not text:
            raise UserError("a question needs some words")
        if len(text) > MAX_TEXT:
            raise UserError(f"a question may have at most {MAX_TEXT} characters")
        fact = {"name": text, "about": "space question" if in_space else "question"}
        fact_with_range = fact | ({"most": 99} if is_number else {})
        name = f"asked_{crc32(ascii(fact_with_range).encode()):08x}"
        self.declare({name: fact_with_range})
        return name

    def declare(self, facts: Json) -> None:
        for name, fact in facts.items():
            self.set("facts", name, to=fact)
        terms = {name: term_of(Fact.model_validate(fact)) for name, fact in facts.items()}
        self._vocabulary = replace(self._vocabulary, terms={**self._vocabulary.terms, **terms})

    def new_facts(self) -> Json:
        return {path[1]: fact for path, fact in self.edits if path[0] == "facts" and len(path) == 2}

    def with_facts(self, facts: Json) -> "Draft":
        trial = self.trial()
        trial.declare(facts)
        return trial

    def said(self, expression: object, subject: str = "the space") -> str:
        return words(self._compiled(expression), subject=subject)

    def said_of_a_space(self, expression: object, *, plural: bool = False) -> str:
        """What follows "a space that"."""
        return of_a_space(self._compiled(expression), plural=plural)

    def amount(self, expression: object) -> str:
        return amount(self._compiled(expression))

    def spaces(self, limit: object) -> str:
        return so_many_spaces(self._compiled(limit))

    def _compiled(self, expression: object) -> Expression:
        return Expression(self.parse(str(expression)), self._vocabulary)

    def row_said(self, row: Json) -> str:
        """What the best space has."""
        tests = {key: self._compiled(test) for key, test in row.items()}
        return row_line(Row.model_construct(None, **tests))

    def is_asked(self, expression: object) -> bool:
        """Whether the owner must judge some part of it."""
        facts = self.pack.facts
        names = (part.name for part in self.parse(str(expression)).walk())
        return any(
            is_in_own_words(name) or (name in facts and "question" in facts[name].about) for name in names
        )

    def sense(self, expression: object, *, in_space: bool, is_number: bool) -> Node:
        """The same for two expressions with one meaning. The owner's own words are read anew."""

        def anew(node: Node, is_number: bool) -> Node:
            if is_in_own_words(node.name):
                own = self._vocabulary.terms[node.name].phrase
                return self.parse(self.test(own, in_space=in_space, is_number=is_number))
            return Node(node.op, tuple(anew(part, node.op in COMPARISONS) for part in node.parts), node.name)

        edits = list(self.edits)
        node = anew(self.parse(str(expression)), is_number)
        self.edits[:] = edits
        return normal(node, is_test=not is_number)

    def plainly(self, expression: object, *, in_space: bool, is_number: bool) -> str | None:
        """In the words of play, if there are some that read back the same."""
        how = {"in_space": in_space, "is_number": is_number}
        node, edits = self.parse(str(expression)), list(self.edits)
        short = printed(node, self._vocabulary), notation(node, self._vocabulary)
        for text in (*short, sentence(node, self._vocabulary, is_number=is_number)):
            read = self.test(text, **how)
            self.edits[:] = edits
            if self.sense(read, **how) == self.sense(expression, **how):
                return text
        return None

    def wording(self, expression: object, *, in_space: bool = True, is_number: bool = False) -> str:
        """As `plainly`, or else as a hand-written file has it."""
        return self.plainly(expression, in_space=in_space, is_number=is_number) or str(expression)

    def reading(self) -> Reading:
        """For checking one entry by itself, as loading the pack would."""
        return Reading(self._vocabulary, {"column": self.column_names("all")}, _shorthands(self.pack))

    def parse(self, source: str) -> Node:
        return parse(source, self._vocabulary, _shorthands(self.pack))


@per_pack
def _shorthands(pack: Pack) -> dict[str, Node]:
    shorthands: dict[str, Node] = {}
    for name, text in pack.shorthands.items():
        shorthands[name] = parse(text, pack.vocabulary, shorthands)
    return shorthands


@per_pack
def reader_of(pack: Pack) -> Reader:
    permanent = frozenset(
        [*pack.vocabulary.printed, *(id for id, fact in pack.facts.items() if fact.permanent)]
    )
    return Reader(pack.vocabulary, permanent, {id: fact.also for id, fact in pack.facts.items()})
