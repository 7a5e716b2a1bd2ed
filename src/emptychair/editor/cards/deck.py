"""Reads one card or a whole deck: finds where each side begins, and makes the pack's entries."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from emptychair.bot.language.english import words_of
from emptychair.bot.pack.status import USABLE
from emptychair.core.errors import UserError, quoted
from emptychair.core.names import slug
from emptychair.core.reading import Json
from emptychair.editor.cards.clauses import masked
from emptychair.editor.cards.keywords import ACTIVATION, is_keyword
from emptychair.editor.cards.scanned import Line, is_stray, printed_lines
from emptychair.editor.cards.side import Side
from emptychair.editor.draft import Draft
from emptychair.editor.preview import Meaning
from emptychair.editor.text import unquoted

SIDES = ("front", "back")
PARTLY = "partly known"
_JOINTS = " ,;:()-–—/"


class _Top(NamedTuple):
    """The line that begins a side."""

    name: str
    side: str
    faction: str
    activation: str
    is_whole: bool


@dataclass
class _Card:
    faction: str
    activation: str = ""
    sides: dict[str, tuple[_Top, Side]] = field(default_factory=dict)


@dataclass
class Deck:
    names: list[str]
    meanings: list[Meaning]
    replaced: list[str]
    """Cards of which the app follows a side that the text replaces, or that were another faction's."""


def read_card(draft: Draft, text: str, faction: str = "") -> Deck:
    """`faction` is for cards that name none. Raises UserError naming the line that is wrong."""
    reader = _DeckReader(draft, faction)
    for line in printed_lines(text, reader.stands_alone, partial(_goes_on, _nouns(draft))):
        with _at(line):
            reader.add(line)
    return reader.finish()


def read_round(draft: Draft, faction: str, text: str) -> list[Meaning]:
    """A bot's steps in a round: named instructions, one after another."""
    side = Side(draft, faction, "round", "")
    for line in printed_lines(text, is_keyword, partial(_goes_on, _nouns(draft))):
        with _at(line):
            side.add(line)
            if any("operation" not in node for node in side.nodes):
                raise UserError("a round has only named steps; put a condition before a step, with a colon")
    said = side.finish()
    _store(draft, faction, "round", side)
    draft.set("round_steps", faction, to=[node["operation"] for node in side.nodes])
    return [line._replace(says=line.says.removeprefix("Operation: ")) for line in said]


@contextmanager
def _at(line: Line) -> Iterator[None]:
    try:
        yield
    except UserError as error:
        raise UserError(f"line {line.number}, {quoted(line.typed)}: {error}") from None


def _nouns(draft: Draft) -> set[str]:
    names = [fact.name for fact in draft.pack.facts.values() if "question" not in fact.about]
    names += [seat.name for seat in draft.pack.factions.values()]
    verbs = {word for name in draft.activities for word in words_of(name)[:1]}
    return {word for name in (*names, "Priorities Destination") for word in words_of(name)} - verbs


def _goes_on(nouns: set[str], text: str) -> bool:
    return text.startswith("(") or next(iter(words_of(text)), "") in nouns


def _store(draft: Draft, faction: str, stem: str, side: Side) -> None:
    for name in draft.table("instructions", faction):
        if re.fullmatch(rf"{re.escape(stem)} \d+", name) and name not in {*side.instructions, *side.followed}:
            draft.set("instructions", faction, name, to=None)
    for name, instruction in side.instructions.items():
        draft.set("instructions", faction, name, to=instruction)


class _DeckReader:
    def __init__(self, draft: Draft, faction: str) -> None:
        self._draft, self._faction = draft, faction
        self._cards: dict[str, _Card] = {}
        self._name = ""
        self._side: Side | None = None
        self._said: list[Callable[[], list[Meaning]]] = []
        self._strays: list[Meaning] = []

    def stands_alone(self, text: str) -> bool:
        return is_keyword(text) or self._top(text) is not None

    def add(self, line: Line) -> None:
        if (
            line.mark in ("", "bullet", "number")
            and not is_keyword(line.text)
            and (top := self._top(line.text))
        ):
            self._begin(line, top)
        elif is_stray(line):
            self._strays.append(Meaning("Left out, as a stray mark.", "warning", 0, line.typed, line.number))
        elif self._side:
            self._side.add(line)
        else:
            raise UserError("begin with the card's letter and faction, as in “Card A, " + f"{self._example}”")

    @property
    def _example(self) -> str:
        return next(iter(self._draft.pack.factions.values())).name

    def finish(self) -> Deck:
        if not self._cards:
            raise UserError(f"type a card, beginning with a line such as “Card A, {self._example}”")
        said = [line for say in self._said for line in say()] + self._strays
        replaced = [name for name, card in self._cards.items() if self._replaces(name, card)]
        for name, card in self._cards.items():
            self._keep(name, card)
        return Deck(list(self._cards), sorted(said, key=lambda line: line.number), replaced)

    def _top(self, text: str) -> _Top | None:
        text, partly = re.subn(rf"(?i)\(?{PARTLY}\)?", "", text)
        found = re.search(ACTIVATION, masked(text))
        activation = text[found.end() :].strip(_JOINTS) if found else ""
        text = text[: found.start() if found else None].strip(_JOINTS)
        side = ""
        if found := re.search(r"(?i)(?:^|[\s,(])(front|back)(?: side)?$", text):
            side, text = found[1].casefold(), text[: found.start()].strip(_JOINTS)
        name, faction = "", None
        if found := re.match(r"(?i)(?:card|side) (“[^”]+”|[^\s,;:()]+)", text):
            name, faction = unquoted(found[1]), self._faction_in(text[found.end() :])
            if faction is None and not re.search(r"[?]| using ", text):
                self._draft.faction(text[found.end() :].strip(_JOINTS))
        elif not text and side:
            faction = ""
        for found in re.finditer(r"(?:^|(?<=[\s:(–—-]))([A-Z])\1?(?=$|[\s,:)–—-])", text if not name else ""):
            if faction is None and not (text[: found.start()].strip() and text[found.end() :].strip(_JOINTS)):
                name, faction = found[0], self._faction_in(text[: found.start()] + text[found.end() :])
        return None if faction is None else _Top(name, side, faction, activation, not partly)

    def _faction_in(self, text: str) -> str | None:
        """A name, a word of it, its start or its initials. Empty if there are no words at all."""
        if not (typed := slug(re.sub(r"(?i)^\W*NP\b", "", text))):
            return ""
        names = {id: slug(seat.name) for id, seat in self._draft.pack.factions.items()}
        found = [id for id, name in names.items() if name == typed] or [
            id
            for id, name in names.items()
            if (len(typed) > 2 and any(word.startswith(typed) for word in (name, *name.split("-"))))
            or (len(typed) > 1 and typed == "".join(word[0] for word in name.split("-")))
        ]
        return found[0] if len(found) == 1 else None

    def _begin(self, line: Line, top: _Top) -> None:
        draft, known = self._draft, self._draft.pack.cards
        name, which = top.name or self._name, top.side or "front"
        if not top.side and len(name) == 2 and name[0] == name[1] and name[0].isalpha() and name not in known:
            name, which = name[0], "back"
        name = (
            next((other for other in known if slug(other) == slug(name)), name) if name not in known else name
        )
        if not name:
            raise UserError("name the card first")
        earlier = self._cards.get(name) or known.get(name)
        faction = top.faction or (earlier.faction if earlier else self._faction)
        if not faction:
            raise UserError(f"say whose card it is, as in “Card {name}, {self._example}”")
        self._name, self._faction = name, draft.faction(faction)
        card = self._cards.setdefault(name, _Card(self._faction))
        if card.faction != self._faction:
            raise UserError(f"the two sides of card {name} name different factions")
        given = card.sides.get(which)
        if given and (given[1].nodes or given[1].instructions or not top.side):
            raise UserError(f"the text has the {which} of card {name} twice")
        number = draft.expression(top.activation, in_space=False, is_number=True) if top.activation else ""
        inherited = card.sides["front"][1].activation if "front" in card.sides else ""
        self._side = side = Side(
            draft, card.faction, f"{name} {which}", number or inherited, is_back=which == "back"
        )
        card.sides[which] = top, side
        self._said.append(partial(self._finished, line, name, which, top, side))

    def _finished(self, line: Line, name: str, which: str, top: _Top, side: Side) -> list[Meaning]:
        try:
            said = side.finish()
        except UserError as error:
            raise UserError(f"card {name}, {which}: {error}") from None
        text = f"Card {name}, {which}, for {self._draft.pack.factions[self._cards[name].faction].name}."
        if side.activation:
            text += f" Activation Number {self._draft.amount(side.activation)}."
        if not (top.is_whole and side.nodes):
            text += " You read it from the box in play."
        return [Meaning(text, "heading", 0, "", line.number), *said]

    def _replaces(self, name: str, card: _Card) -> bool:
        pack = self._draft.pack
        if not (old := pack.cards.get(name)):
            return False
        levels = (pack.level(f"cards.{name}.{side}", getattr(old, side)) for side in card.sides)
        return old.faction != card.faction or any(level in USABLE for level in levels)

    def _keep(self, name: str, card: _Card) -> None:
        """A side that the text lacks stays as it was."""
        draft = self._draft
        old = draft.table("cards", name)
        old = old if old.get("faction") == card.faction and len(card.sides) < len(SIDES) else {}
        numbers = [side.activation for _, side in card.sides.values()]
        numbers += [
            one.get("activation", "") for _, side in card.sides.values() for one in side.instructions.values()
        ]
        entry: Json = {
            "faction": card.faction,
            "activation": old.get("activation", next(filter(None, numbers), "0")),
        }
        for which in SIDES:
            if which not in card.sides:
                entry[which] = old.get(which, [])
                status = draft.table("status", f"cards.{name}.{which}")
                draft.set("status", f"cards.{name}.{which}", to=status or None)
                continue
            top, side = card.sides[which]
            for instruction in side.instructions.values():
                if instruction.get("activation") == str(entry["activation"]):
                    del instruction["activation"]
            entry[which] = side.nodes
            _store(draft, card.faction, f"{name} {which}", side)
            draft.mark(f"cards.{name}.{which}", is_whole=top.is_whole)
        draft.set("cards", name, to=entry)
