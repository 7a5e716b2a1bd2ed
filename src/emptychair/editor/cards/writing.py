"""A stored card as text, which is offered only if reading it gives the same card."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from string import ascii_lowercase
from typing import Any

from emptychair.bot.pack.cards import instructions_in
from emptychair.bot.pack.fields import listed
from emptychair.bot.pack.status import COMPLETE, USABLE
from emptychair.core.errors import UserError, quoted
from emptychair.core.reading import Json
from emptychair.editor.cards.clauses import clauses_of
from emptychair.editor.cards.deck import PARTLY, SIDES, read_card, read_round
from emptychair.editor.cards.keywords import is_keyword
from emptychair.editor.cards.parts import clause_words, parts_of_step
from emptychair.editor.draft import Draft
from emptychair.editor.effects import write_effects
from emptychair.editor.text import spaced

_TESTS = ("test", "when", "where", "legal", "prefer", "among")
_NUMBERS = ("limit", "count", "activation", "most", "fewest")


def write_card(draft: Draft, name: str) -> str:
    """Steps that text cannot hold are named in their place. Raises UserError if not even that will do."""
    cards = draft.pack.cards
    used = {one: {*instructions_in(card.front + card.back)} for one, card in cards.items()}
    # Steps that other cards share would become this card's own if they were written out.
    is_shared = any(
        used[name] & used[other]
        for other in cards
        if other != name and cards[other].faction == cards[name].faction
    )
    for by_name in (True,) if is_shared else (False, True):
        with suppress(UserError):
            text = "\n".join(_card_lines(draft, name, by_name=by_name))
            if _reads_the_same(draft, name, text):
                return text
    raise UserError(f"card {quoted(name)} says more than the editor's text can, so its file must be edited")


def _card_lines(draft: Draft, name: str, *, by_name: bool) -> Iterator[str]:
    data, pack = draft.table("cards", name), draft.pack
    writer = _Writer(draft, data["faction"], data["activation"], by_name=by_name)
    label = name if re.fullmatch(r"\w+", name) else f"“{name}”"
    front = [f"Card {label}", pack.factions[data["faction"]].name]
    if len(name) == 2:
        front.append("front")
    if writer.has_number:
        front.append(f"AN {writer.words(data['activation'])}")
    is_letter = re.fullmatch(r"[A-Z]", name) and name * 2 not in pack.cards
    for side, top in zip(
        SIDES, (", ".join(front), f"\nCard {name * 2}" if is_letter else "\nBack"), strict=True
    ):
        is_whole = draft.table("status", f"cards.{name}.{side}").get("level", COMPLETE) in USABLE
        yield top if is_whole or not data[side] else f"{top} ({PARTLY})"
        yield from writer.path(data[side])


def _reads_the_same(draft: Draft, name: str, text: str) -> bool:
    again = Draft(draft.pack, draft.data)
    read_card(again, text)
    if any(f"cards.{name}.{side}" in draft.pack.unconfirmed for side in SIDES):
        # Its words are offered so that they can be read anew.
        return True
    before, after = (
        [_Sense(one, card["faction"], card["activation"]).path(card[side]) for side in SIDES]
        for one, card in ((draft, draft.table("cards", name)), (again.applied(), again.table("cards", name)))
    )
    return before == after


def write_round(draft: Draft, faction: str) -> list[str]:
    def nodes(one: Draft) -> list[Json]:
        return [{"operation": name} for name in one.table("round_steps").get(faction, [])]

    lines = list(_Writer(draft, faction, 0).path(nodes(draft)))
    again = Draft(draft.pack, draft.data)
    read_round(again, faction, "\n".join(lines))
    before, after = (_Sense(one, faction, 0).path(nodes(one)) for one in (draft, again.applied()))
    if before != after and f"round_steps.{faction}" not in draft.pack.unconfirmed:
        raise UserError("these steps say more than the editor's text can, so the pack's file must be edited")
    return lines


def _listed(value: Any, key: str) -> list[Json]:
    return [{key: one} if isinstance(one, str) else one for one in listed(value)]


class _Stored:
    def __init__(self, draft: Draft, faction: str, activation: object, *, by_name: bool = False) -> None:
        self._draft, self._faction, self._activation = draft, faction, activation
        self._by_name = by_name
        self.has_number = str(activation) != "0"

    def _entry(self, name: str) -> Json:
        table = self._draft.table
        entry: Json = (table("instructions", "all") | table("instructions", self._faction))[name]
        titles = self._draft.pack.vocabulary.titles
        return {"title": titles.get(entry.get("activity", ""), ""), **entry}


class _Writer(_Stored):
    def words(self, source: object, *, in_space: bool = False, is_number: bool = True) -> str:
        text = self._draft.plainly(source, in_space=in_space, is_number=is_number)
        if text is None:
            raise UserError("no words for it")
        return text

    def _clause(self, source: object, *, in_space: bool) -> str:
        return clause_words(self._draft, source, in_space=in_space)

    def path(self, nodes: list[Json], indent: str = "", *, is_inner: bool = False) -> Iterator[str]:
        for index, node in enumerate(nodes):
            if "go" in node:
                yield indent + node["go"].title()
            elif "test" in node:
                yield from self._test(node, indent, is_last=index == len(nodes) - 1 and not is_inner)
            elif "special" in node:
                yield f"{indent}Special Activity:"
                for letter, use in zip(ascii_lowercase, _listed(node["special"], "do"), strict=False):
                    yield from (indent + line for line in self._letter(letter, use))
            else:
                yield from (indent + line for line in self._operation(node, nodes[index + 1 :]))

    def _test(self, node: Json, indent: str, *, is_last: bool) -> Iterator[str]:
        text = self.words(node["test"], is_number=False)
        text = f"“{text}”" if "?" in text or not text[0].isalnum() or is_keyword(text) else text
        yield f"{indent}{text if self._draft.is_asked(node['test']) else text[0].upper() + text[1:]}?"
        branches = {answer: _listed(node.get(answer, []), "go") for answer in ("yes", "no")}
        if all(len(path) < 2 and all("go" in one for one in path) for path in branches.values()):
            exits = [f"{answer.title()}: {path[0]['go']}" for answer, path in branches.items() if path]
            yield from (indent + line for line in exits or ["Yes: go on"])
            return
        for answer, path in branches.items():
            yield f"{indent}{answer.title()}:"
            yield from self.path(path, indent + "  ", is_inner=True)
        if not is_last:
            yield f"{indent}Either way:"

    def _operation(self, node: Json, later: list[Json]) -> Iterator[str]:
        entry = self._entry(node["operation"])
        if self._by_name:
            yield f"Follow “{spaced(node['operation'])}”{' (goes on below)' if node.get('more') else ''}"
            return
        if not entry.get("steps"):
            yield f"Effect: {write_effects(self._draft, entry['effects'])}"
            return
        rolls = [_rolls(entry, step) for step in entry["steps"]]
        number = entry.get("activation", self._activation)
        options = []
        if any(rolls) and (number != self._activation or not self.has_number):
            options.append(f"AN {self.words(number)}")
        elif self.has_number and not any(rolls):
            options.append("no AN")
        repeats = any(
            self._entry(one["operation"])["title"] == entry["title"] for one in later if "operation" in one
        )
        if node.get("more") or repeats:
            options.append("goes on below" if node.get("more") else "or draw")
        yield f"{_name(entry['title'])} ({', '.join(options)}):" if options else f"{_name(entry['title'])}:"
        for index, step in enumerate(entry["steps"], 1):
            if step.get("mark") == "star":
                yield f"* {self._step(entry, step | {'mark': None})}"
            else:
                yield f"{index}. {self._step(entry, step)}"
        yield from self._rest(entry)

    def _letter(self, letter: str, use: Json) -> Iterator[str]:
        entry = self._entry(use["do"])
        start = (
            f"{letter}. If {self._clause(use['when'], in_space=False)}: " if "when" in use else f"{letter}. "
        )
        if self._by_name:
            yield f"{start}Follow “{spaced(use['do'])}”"
            return
        steps = [
            self._step(entry, step, rolls=_rolls(entry, step) and "mark" not in step)
            for step in entry.get("steps", [])
        ]
        start += f"{_name(entry['title'])}:"
        if len(steps) == 1 and "when" not in entry["steps"][0]:
            yield f"{start} {steps[0]}"
        else:
            yield from (start, *(f"  {index}. {step}" for index, step in enumerate(steps, 1)))
        yield from self._rest(entry)

    def _rest(self, entry: Json) -> Iterator[str]:
        yield from (f"> {note}" for note in entry.get("notes", []))
        if "limit" in entry:
            yield f"Max {self.words(entry['limit'])} in all"
        if entry.get("failure"):
            yield f"A failed roll ends only {entry['failure']}"
        if entry.get("effects"):
            yield f"Then {write_effects(self._draft, entry['effects'])}"

    def _step(self, entry: Json, step: Json, *, rolls: bool = False) -> str:
        return replace(parts_of_step(self._draft, self._faction, entry, step), rolls=rolls).line()


def _rolls(entry: Json, step: Json) -> bool:
    return bool(step.get("roll", entry.get("roll", False)))


def _name(text: str) -> str:
    is_plain = not (
        clauses_of(text, []).parts or is_keyword(text) or re.search(r"[:?()]|^\W|^(?i:to|v+) |[.,;]$", text)
    )
    return text if is_plain else f"“{text}”"


class _Sense(_Stored):
    """A path with nothing left of how it was written."""

    def path(self, nodes: list[Json]) -> list[object]:
        found: list[object] = []
        for node in nodes:
            if "test" in node:
                branches = [self.path(_listed(node.get(answer, []), "go")) for answer in ("yes", "no")]
                found.append((self._plain({"test": node["test"]}), branches))
            elif "special" in node:
                uses = _listed(node["special"], "do")
                found.append([self._plain(use) | {"do": self._instruction(use["do"])} for use in uses])
            elif "operation" in node:
                found.append((self._instruction(node["operation"]), bool(node.get("more"))))
            else:
                found.append(node)
        return found

    def _instruction(self, name: str) -> Json:
        entry = dict(self._entry(name))
        rolls, number = entry.pop("roll", False), entry.pop("activation", self._activation)
        steps = [self._step(step, step.get("roll", rolls), number) for step in entry.pop("steps", [])]
        if not steps:
            return self._plain({"effects": entry["effects"]})
        return self._plain(entry) | {"steps": steps}

    def _step(self, step: Json, rolls: bool, number: object) -> Json:
        mark = step.get("mark")
        plain = step | {
            "mark": mark,
            "roll": rolls and not mark and self._plain({"activation": number}),
            "column": [self._plain(row) for row in _listed(step.get("column", []), "column")],
            "heading": "heading" in step,
            "pieces": sorted(listed(step.get("pieces", []))),
            "says": None if step.get("do") else step.get("says"),
        }
        return self._plain(plain)

    def _plain(self, entry: Json) -> Json:
        draft, plain = self._draft, dict[str, object]()
        for key, value in entry.items():
            if key in _TESTS + _NUMBERS and not isinstance(value, bool):
                in_space = key in ("where", "legal", "prefer", "among", "most", "fewest")
                plain[key] = draft.sense(value, in_space=in_space, is_number=key in _NUMBERS)
            elif key == "effects" and value:
                plain[key] = {
                    name: draft.sense(one, in_space=True, is_number=True) for name, one in value.items()
                }
            elif value:
                plain[key] = value
        return plain
