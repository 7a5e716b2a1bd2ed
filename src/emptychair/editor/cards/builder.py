"""Builds a step from parts. Each choice writes its line anew, in words that read as just those parts."""

import re
from collections.abc import Iterator
from dataclasses import replace

from emptychair.bot.pack.deeds import deeds_of
from emptychair.core.errors import UserError
from emptychair.core.grammar import capitalised
from emptychair.editor.cards.parts import (
    AT_RANDOM,
    NO_SPACE,
    Parts,
    as_clause,
    column_words,
    deed_phrase,
    doing_of,
    own_words,
    parts_of_step,
    row_words,
)
from emptychair.editor.cards.sentence import MARKS
from emptychair.editor.draft import Draft, is_in_own_words
from emptychair.editor.effects import read_effects, write_effects
from emptychair.editor.preview import Option, Panel, TypedStep
from emptychair.editor.rows import read_row
from emptychair.editor.text import spaced, unquoted

KEEP, ADD = "keep", "add"
"""In place of a part: take what was understood as it is, and add a step below."""

_NAMES = {
    "doing": "What it does",
    "pieces": "Which pieces",
    "count": "How many pieces",
    "limit": "How many spaces",
    "where": "Where",
    "not_where": "Where not",
    "first": "Where first",
    "column": "The column",
    "when": "Only if",
    "mark": "The roll",
    "legal": "Where it is legal",
    "effects": "The effect",
}
_IN_OWN_WORDS = ("doing", "limit", "where", "not_where", "first", "column", "when", "legal", "effects")
_NUMBERS = ("1", "2", "3", "4", "5", "6", "1d3", "1d6")
_BY_HAND, _OWN_COLUMN = "by hand", ""


class Builder:
    def __init__(self, draft: Draft, typed: TypedStep) -> None:
        self._draft, self._typed = draft.with_facts(typed.facts), typed
        self._activity, self._step = typed.entry["activity"], typed.step
        self._deeds = deeds_of(draft.pack.vocabulary, self._activity)
        self._deed = self._deeds.get(self._step.get("do", ""))
        self._parts = parts_of_step(self._draft, typed.faction, typed.entry, typed.step)

    def panel(self, part: str) -> Panel:
        parts = {key: name for key, name in _NAMES.items() if self._has(key)}
        part = part if part in parts else "doing"
        options, chosen = list(self._options(part)), self._chosen(part)
        words = "" if chosen in (option.value for option in options) else chosen
        return Panel(parts, part, options, [chosen], words if part in _IN_OWN_WORDS else None)

    def rewritten(self, text: str, part: str, value: str) -> str:
        """The whole text with one part of this step changed. Raises UserError for a value that cannot be."""
        (first, last), lead, lines = self._typed.lines, self._typed.lead, text.splitlines()
        if part == ADD:
            return "\n".join([*lines[:last], self._new_step(), *lines[last:]])
        parts = self._parts if part == KEEP else self._changed(part, " ".join(value.split()))
        if parts.mark == "star" and re.search(r"\d\. $", lead):
            lead, parts = re.sub(r"\d+\. $", "* ", lead), replace(parts, mark="")
        return "\n".join([*lines[: first - 1], lead + parts.line(), *lines[last:]])

    def _new_step(self) -> str:
        title, number = self._typed.entry["title"], re.search(r"(\d+)\. $", self._typed.lead)
        doing = (
            next(iter(self._deeds.values())).ways[0]
            if self._deeds
            else own_words(self._draft, "", title, title)
        )
        if re.match(r"[a-h]\. ", self._typed.lead) and len(self._typed.entry["steps"]) == 1:
            return f"{chr(min(ord(self._typed.lead[0]) + 1, ord('h')))}. {title}: {doing}"
        return f"{int(number[1]) + 1 if number else 1}. {doing}"

    def _has(self, part: str) -> bool:
        match part:
            case "pieces":
                return bool(self._deed and self._deed.pieces)
            case "count":
                return bool(self._deed and self._deed.count == "any")
            case "legal" | "effects":
                return not self._deed or bool(getattr(self._parts, part))
        return True

    def _chosen(self, part: str) -> str:
        parts = self._parts
        match part:
            case "doing" if self._deed:
                return parts.doing if parts.doing in self._deed.only_where else self._deed.ways[0]
            case "pieces":
                return " or ".join(doing_of(self._step).pieces)
            case "count":
                return doing_of(self._step).count
            case "limit" if parts.picking == (NO_SPACE,):
                return NO_SPACE
            case "first":
                return unquoted(parts.first[0]) if parts.first else ""
            case "column":
                picking = parts.picking[0].removeprefix("using ") if parts.picking else _OWN_COLUMN
                return _BY_HAND if parts.is_by_hand else unquoted(picking)
            case "legal":
                return unquoted(parts.legal.removeprefix("allowed ").removeprefix("where "))
        return unquoted(getattr(parts, part))

    def _options(self, part: str) -> Iterator[Option]:
        match part:
            case "doing":
                for deed in self._deeds.values():
                    yield from (Option(way, way) for way in dict.fromkeys([deed.ways[0], *deed.only_where]))
            case "pieces":
                yield Option("", "As its priorities say")
                yield from self._pieces()
            case "count":
                yield Option("", "As many as the rule allows")
                yield from (Option(number, number) for number in _NUMBERS if self._takes(number))
            case "limit":
                yield Option("", "No limit")
                yield from (Option(number, number) for number in _NUMBERS)
                if not self._deed:
                    yield Option(NO_SPACE, "In no space")
            case "where" | "not_where" | "first":
                yield Option(
                    "", {"where": "Anywhere", "not_where": "No exception", "first": "No preference"}[part]
                )
                yield from self._facts("space")
            case "when":
                yield Option("", "Always")
                yield from self._facts("track")
            case "column":
                yield Option(_OWN_COLUMN, "The one with this step's words")
                yield from (Option(name, name) for name in self._columns())
                yield from (Option(AT_RANDOM, "None: at random"), Option(_BY_HAND, "None: I do it by hand"))
            case "mark":
                yield Option("", "As usual")
                yield Option("white", f"White numeral: {MARKS['white']}")
                yield Option("star", f"Starred: {MARKS['star']}")
            case "legal":
                yield from (Option("", "Ask me"), Option("anywhere", "Anywhere"))

    def _columns(self) -> list[str]:
        return list(map(spaced, self._draft.column_names(self._typed.faction)))

    def _takes(self, count: str) -> bool:
        return count.isdecimal() or self._step["do"] != "move"

    def _pieces(self) -> Iterator[Option]:
        assert self._deed
        pack = self._draft.pack
        groups = pack.vocabulary.groups
        allowed = [groups[name] for name in self._deed.pieces]
        for id, kinds in groups.items():
            if id in pack.facts and any(kinds & ~its == 0 for its in allowed):
                yield Option(id, capitalised(pack.facts[id].name))

    def _facts(self, about: str) -> Iterator[Option]:
        """Those that are a whole test by themselves, with the kinds of space first."""
        facts = [fact for fact in self._draft.pack.facts.values() if fact.about == about]
        for fact in sorted(facts, key=lambda fact: not fact.permanent):
            if fact.is_flag or (about == "space" and not fact.permanent):
                yield Option(fact.name, capitalised(fact.name))

    def _changed(self, part: str, value: str) -> Parts:
        draft, parts = self._draft, self._parts
        match part:
            case "doing" if value:
                return self._with_doing(value)
            case "pieces" | "count" if self._has(part) and value in (
                one.value for one in self._options(part)
            ):
                doing = doing_of(self._step)
                doing = (
                    replace(doing, count=value)
                    if part == "count"
                    else replace(doing, pieces=(value,) if value else ())
                )
                return replace(parts, doing=deed_phrase(draft, self._activity, doing))
            case "limit" if value == NO_SPACE:
                return Parts(parts.doing, when=parts.when, picking=(NO_SPACE,), mark=parts.mark)
            case "limit":
                return replace(self._in_spaces(), limit=self._test(value, in_space=False, is_number=True))
            case "where":
                return replace(self._in_spaces(), where=self._test(value, in_space=True))
            case "not_where":
                return replace(self._in_spaces(), not_where=self._test(value, in_space=True))
            case "first":
                rows = [row_words(draft, read_row(draft, self._typed.faction, value))] if value else []
                return replace(self._in_spaces(), first=(*rows, *parts.first[1:]))
            case "when":
                return replace(parts, when=self._test(value, in_space=False))
            case "column":
                return self._with_column(value)
            case "mark" if value in ("", *MARKS):
                return replace(parts, mark=value)
            case "legal":
                legal = value if value in ("", "anywhere") else f"where {self._test(value, in_space=True)}"
                return replace(self._in_spaces(), legal=legal and f"allowed {legal}")
            case "effects":
                return replace(parts, effects=write_effects(draft, read_effects(draft, value)))
        raise UserError("that is not one of the choices for this part of the step")

    def _with_doing(self, words: str) -> Parts:
        deed = next((id for id, its in self._deeds.items() if words in its.ways), "")
        doing = (
            words if deed else own_words(self._draft, self._typed.faction, self._typed.entry["title"], words)
        )
        moves = self._parts.moves if deed in ("move", "") else ""
        parts = self._in_spaces() if deed else self._parts
        return replace(parts, doing=doing, moves=moves)

    def _with_column(self, value: str) -> Parts:
        parts = replace(self._parts, is_by_hand=False)
        if value == _BY_HAND:
            return Parts(f"“{unquoted(parts.doing)}”", when=parts.when, mark=parts.mark, is_by_hand=True)
        if value in (_OWN_COLUMN, AT_RANDOM):
            return replace(parts, picking=(value,) if value else ())
        is_known = value in self._columns()
        return replace(parts, picking=(f"using {column_words(value) if is_known else f'“{_bare(value)}”'}",))

    def _in_spaces(self) -> Parts:
        """As a step whose spaces the app picks."""
        picking = tuple(clause for clause in self._parts.picking if clause != NO_SPACE)
        return replace(self._parts, picking=picking, is_by_hand=False)

    def _test(self, words: str, *, in_space: bool, is_number: bool = False) -> str:
        if not words or (is_number and words in _NUMBERS):
            return words
        test = self._draft.test(_bare(words), in_space=in_space, is_number=is_number)
        return as_clause(_bare(words), is_asked=is_in_own_words(test))


def _bare(words: str) -> str:
    return re.sub('[“”"]', "", words)
