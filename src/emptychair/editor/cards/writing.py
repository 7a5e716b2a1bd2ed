"""A stored card as text, which is offered only if reading it gives the same card."""

import re
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace
from string import ascii_lowercase
from typing import Any

from emptychair.bot.pack.fields import listed
from emptychair.bot.pack.status import COMPLETE, USABLE
from emptychair.core.errors import UserError, quoted
from emptychair.core.reading import Json
from emptychair.editor.cards.clauses import clauses_of
from emptychair.editor.cards.deck import PARTLY, SIDES, read_card, read_round
from emptychair.editor.cards.parts import clause_words, parts_of_step
from emptychair.editor.cards.side import is_keyword
from emptychair.editor.draft import Draft

_TESTS = ("test", "when", "where", "legal", "prefer", "among")
_NUMBERS = ("limit", "count", "activation", "most", "fewest")


def write_card(draft: Draft, name: str) -> str:
    """Raises UserError if the card says more than text can."""
    data, pack = draft.table("cards", name), draft.pack
    writer, lines = _Writer(draft, data["faction"], data["activation"]), list[str]()
    refusal = f"card {quoted(name)} says more than the editor's text can, so its file must be edited"
    try:
        for side in SIDES:
            label = name if re.fullmatch(r"\w+", name) else f"“{name}”"
            if side == "front":
                top = f"Card {label}, {pack.factions[data['faction']].name}"
                top += (
                    ", front" * (len(name) == 2)
                    + f", AN {writer.words(data['activation'])}" * writer.has_number
                )
            else:
                is_letter = re.fullmatch(r"[A-Z]", name) and name * 2 not in pack.cards
                top = f"\nCard {name * 2}" if is_letter else "\nBack"
            is_whole = (
                not data[side]
                or draft.table("status", f"cards.{name}.{side}").get("level", COMPLETE) in USABLE
            )
            lines += [top + f" ({PARTLY})" * (not is_whole), *writer.path(data[side])]
        again = Draft(pack, deepcopy(draft.data))
        read_card(again, text := "\n".join(lines))
        before, after = (
            [_Sense(one, card["faction"], card["activation"]).path(card[side]) for side in SIDES]
            for one, card in ((draft, data), (again.applied(), again.table("cards", name)))
        )
    except UserError as error:
        raise UserError(refusal) from error
    # The words of an unconfirmed step are offered so that they can be read anew.
    is_unconfirmed = any(f"cards.{name}.{side}" in pack.unconfirmed for side in SIDES)
    if before != after and not is_unconfirmed:
        raise UserError(refusal)
    return text


def write_round(draft: Draft, faction: str) -> list[str]:
    def boxes(one: Draft) -> list[Json]:
        return [{"operation": name} for name in one.table("round_steps").get(faction, [])]

    lines = list(_Writer(draft, faction, 0).path(boxes(draft)))
    again = Draft(draft.pack, deepcopy(draft.data))
    read_round(again, faction, "\n".join(lines))
    before, after = (_Sense(one, faction, 0).path(boxes(one)) for one in (draft, again.applied()))
    if before != after and f"round_steps.{faction}" not in draft.pack.unconfirmed:
        raise UserError("these steps say more than the editor's text can, so the pack's file must be edited")
    return lines


def _listed(value: Any, key: str) -> list[Json]:
    return [{key: one} if isinstance(one, str) else one for one in listed(value)]


class _Stored:
    def __init__(self, draft: Draft, faction: str, activation: object) -> None:
        self._draft, self._faction, self._activation = draft, faction, activation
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

    def path(self, boxes: list[Json], indent: str = "", *, is_inner: bool = False) -> Iterator[str]:
        for index, box in enumerate(boxes):
            if "go" in box:
                yield indent + box["go"].title()
            elif "test" in box:
                yield from self._test(box, indent, is_last=index == len(boxes) - 1 and not is_inner)
            elif "special" in box:
                yield f"{indent}Special Activity:"
                for letter, use in zip(ascii_lowercase, _listed(box["special"], "do"), strict=False):
                    yield from (indent + line for line in self._letter(letter, use))
            else:
                yield from (indent + line for line in self._operation(box, boxes[index + 1 :]))

    def _test(self, box: Json, indent: str, *, is_last: bool) -> Iterator[str]:
        text = self.words(box["test"], is_number=False)
        text = f"“{text}”" if "?" in text or not text[0].isalnum() or is_keyword(text) else text
        yield f"{indent}{text if self._draft.is_asked(box['test']) else text[0].upper() + text[1:]}?"
        branches = {answer: _listed(box.get(answer, []), "go") for answer in ("yes", "no")}
        if all(len(path) < 2 and all("go" in one for one in path) for path in branches.values()):
            exits = [f"{answer.title()}: {path[0]['go']}" for answer, path in branches.items() if path]
            yield from (indent + line for line in exits or ["Yes: go on"])
            return
        for answer, path in branches.items():
            yield f"{indent}{answer.title()}:"
            yield from self.path(path, indent + "  ", is_inner=True)
        yield from [f"{indent}Either way:"] * (not is_last)

    def _operation(self, box: Json, later: list[Json]) -> Iterator[str]:
        entry = self._entry(box["operation"])
        if not entry.get("steps"):
            yield f"Effect: {self._draft.effect_words(entry['effects'])}"
            return
        rolls = [_rolls(entry, step) for step in entry["steps"]]
        number = entry.get("activation", self._activation)
        options = [f"AN {self.words(number)}"] * (
            any(rolls) and (number != self._activation or not self.has_number)
        )
        options += ["no AN"] * (self.has_number and not any(rolls))
        options += ["goes on below"] * bool(box.get("more"))
        repeats = any(
            self._entry(one["operation"])["title"] == entry["title"] for one in later if "operation" in one
        )
        options += ["or draw"] * (repeats and not box.get("more"))
        yield _name(entry["title"]) + f" ({', '.join(options)})" * bool(options) + ":"
        for index, (step, is_rolled) in enumerate(zip(entry["steps"], rolls, strict=True), 1):
            is_starred = step.get("mark") == "star"
            marks = {
                "mark": None if is_starred else "white" if any(rolls) and not is_rolled else step.get("mark")
            }
            yield f"{'*' if is_starred else f'{index}.'} {self._step(entry, step | marks)}"
        yield from self._rest(entry)

    def _letter(self, letter: str, use: Json) -> Iterator[str]:
        entry = self._entry(use["do"])
        steps = [
            self._step(entry, step, rolls=_rolls(entry, step) and "mark" not in step)
            for step in entry.get("steps", [])
        ]
        start = f"{letter}. " + (f"If {self._clause(use['when'], in_space=False)}: " if "when" in use else "")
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
            yield f"Then {self._draft.effect_words(entry['effects'])}"

    def _step(self, entry: Json, step: Json, *, rolls: bool = False) -> str:
        return replace(parts_of_step(self._draft, self._faction, entry, step), rolls=rolls).line()


def _rolls(entry: Json, step: Json) -> bool:
    """A marked step takes no roll of its own, whatever its instruction says."""
    return bool(step.get("roll", entry.get("roll", False)))


def _name(text: str) -> str:
    is_plain = not (
        clauses_of(text, []).parts or is_keyword(text) or re.search(r"[:?()]|^\W|^(?i:to|v+) |[.,;]$", text)
    )
    return text if is_plain else f"“{text}”"


class _Sense(_Stored):
    """A path with nothing left of how it was written."""

    def path(self, boxes: list[Json]) -> list[object]:
        found: list[object] = []
        for box in boxes:
            if "test" in box:
                branches = [self.path(_listed(box.get(answer, []), "go")) for answer in ("yes", "no")]
                found.append((self._plain({"test": box["test"]}), branches))
            elif "special" in box:
                uses = _listed(box["special"], "do")
                found.append([self._plain(use) | {"do": self._instruction(use["do"])} for use in uses])
            elif "operation" in box:
                found.append((self._instruction(box["operation"]), bool(box.get("more"))))
            else:
                found.append(box)
        return found

    def _instruction(self, name: str) -> Json:
        entry = dict(self._entry(name))
        rolls, number = entry.pop("roll", False), entry.pop("activation", self._activation)
        any_rolls = any(step.get("roll", rolls) for step in entry.get("steps", []))
        steps = [
            self._step(step, step.get("roll", rolls), any_rolls, number) for step in entry.pop("steps", [])
        ]
        if not steps:
            return self._plain({"effects": entry["effects"]})
        return self._plain(entry) | {"steps": steps}

    def _step(self, step: Json, rolls: bool, any_rolls: bool, number: object) -> Json:
        mark = step.get("mark", "white" if any_rolls and not rolls else None)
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
            if key in _TESTS + _NUMBERS:
                in_space = key in ("where", "legal", "prefer", "among", "most", "fewest")
                plain[key] = draft.sense(value, in_space=in_space, is_number=key in _NUMBERS)
            elif key == "effects" and value:
                plain[key] = {
                    name: draft.sense(one, in_space=True, is_number=True) for name, one in value.items()
                }
            elif value:
                plain[key] = value
        return plain
