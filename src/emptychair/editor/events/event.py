"""An Event card while it is being entered. Between two taps it travels with the form, as JSON."""

import json
import re
from copy import deepcopy
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import Field

from emptychair.bot.pack.clause_words import clause_words
from emptychair.bot.pack.clauses import MAX_CLAUSES
from emptychair.bot.pack.facts import Fact
from emptychair.bot.pack.fields import Word
from emptychair.core.errors import UserError, quoted
from emptychair.core.grammar import counted
from emptychair.core.names import slug
from emptychair.core.reading import Json, Model, parse_json
from emptychair.editor.draft import Draft, is_in_own_words
from emptychair.editor.effects import write_effects
from emptychair.editor.events.clause import ClauseBuilder, as_built, is_well_formed
from emptychair.editor.events.verbs import PART_NAMES, VERBS
from emptychair.editor.preview import Option, Panel, Phrase
from emptychair.editor.text import spaced

SIDES = ("unshaded", "shaded")
TOP = "top"
THEN, OR, REMOVE = "then", "or", "remove"
"""In place of a part: add a clause after this one, add an option to its side, and take it out."""
MAX_OPTIONS = 8

_TOP_NAMES = {
    "order": "Order",
    "critical": "Critical",
    "other_side": "Other side",
    "ignored": "Not performed",
}
_NUMBERED = re.compile(r"(?i)(?:(?:event|card) ?){0,2}(?:#|no\.? )?0*([1-9]\d{0,3})")


class _Option(Model):
    clauses: Annotated[list[dict[str, str | int | bool | list[str]]], Field(max_length=MAX_CLAUSES)] = []
    stored: int | None = None
    """For an option that the builder cannot take apart, its place in the stored side."""


class _Carried(Model):
    top: dict[Literal["order", "critical", "other_side", "ignored"], list[Word]]
    sides: dict[Literal["unshaded", "shaded"], Annotated[list[_Option], Field(max_length=MAX_OPTIONS)]]
    facts: dict[Word, Fact] = {}
    """Questions in the owner's own words, which the pack does not have yet."""


class Line(NamedTuple):
    """A clause as it is shown."""

    place: str
    """Its side, option and number, as in `shaded.0.1`."""
    phrases: list[Phrase]
    is_judged: bool = False
    whole: str = ""
    """In place of phrases, the words of an option that can only be entered anew."""


class EventBuilder:
    def __init__(self, draft: Draft, name: str, carried: _Carried | None = None) -> None:
        self._draft, self._stored = draft, draft.table("event_cards", name)
        carried = carried or _as_carried(self._stored)
        self._top: dict[str, list[str]] = {part: list(ids) for part, ids in carried.top.items()}
        self._sides: dict[str, list[_Option]] = {
            side: deepcopy(options) for side, options in carried.sides.items()
        }
        facts = {id: fact for id, fact in carried.facts.items() if is_in_own_words(id)}
        draft.declare({id: fact.model_dump(exclude_defaults=True) for id, fact in facts.items()})

    @classmethod
    def from_text(cls, draft: Draft, name: str, text: str) -> Self:
        carried = _Carried.read(parse_json(text))
        clauses = [one for side in carried.sides.values() for option in side for one in option.clauses]
        factions = draft.pack.factions
        stored = draft.table("event_cards", name)
        is_sound = (
            len(carried.sides) == len(SIDES)
            and all(map(is_well_formed, clauses))
            and all(id in factions for ids in carried.top.values() for id in ids)
            and all(
                option.stored is None or 0 <= option.stored < len(stored.get(side, []))
                for side, options in carried.sides.items()
                for option in options
            )
        )
        if not is_sound:
            raise UserError("the pack has changed since this screen was opened; open the Event again")
        return cls(draft, name, carried)

    def text(self) -> str:
        sides = {side: [option.model_dump() for option in self._sides[side]] for side in SIDES}
        return json.dumps({"top": self._top, "sides": sides, "facts": self._draft.new_facts()})

    @property
    def has_new_top(self) -> bool:
        return any(ids != self._stored.get(part) for part, ids in self._top.items())

    # Showing

    def top_phrases(self) -> list[Phrase]:
        factions, phrases = self._draft.pack.factions, []
        for part, title in self._top_parts().items():
            names = ", ".join(factions[id].name for id in self._top.get(part, []))
            unknown = "none" if part in self._top or part == "ignored" else "asked in play"
            phrases.append(Phrase(part, f"{title}: {names or unknown}"))
        return phrases

    def lines(self, side: str) -> list[list[Line]]:
        """Option by option."""
        options = []
        for index, option in enumerate(self._sides[side]):
            if option.stored is not None:
                words = option_line(self._draft, self._stored[side][option.stored])
                options.append([Line(f"{side}.{index}.0", [], whole=words)])
                continue
            builders = enumerate(ClauseBuilder(self._draft, clause) for clause in option.clauses)
            options.append([Line(f"{side}.{index}.{n}", one.phrases(), one.is_judged) for n, one in builders])
        return options

    def panel(self, place: str, part: str) -> Panel:
        if place != TOP:
            return ClauseBuilder(self._draft, self._clause(place)).panel(part)
        parts = self._top_parts()
        part = part if part in parts else "order"
        group = "Tap them from the first to the last" if part == "order" else ""
        options = [Option(id, seat.name, group) for id, seat in self._draft.pack.factions.items()]
        options.append(Option("", "Start again" if part == "order" else "None", group))
        return Panel(parts, part, options, self._top.get(part, []))

    def unfinished(self) -> tuple[str, str] | None:
        """The place of the first clause that lacks a part, and that part."""
        for side in SIDES:
            for index, option in enumerate(self._sides[side]):
                for number, clause in enumerate(option.clauses):
                    if part := ClauseBuilder(self._draft, clause).lacks:
                        return f"{side}.{index}.{number}", part
        return None

    # Changing

    def begin(self, side: str) -> None:
        """An empty side gets a clause to fill in."""
        if not self._sides[side]:
            self._sides[side].append(_Option(clauses=[{}]))

    def choose(self, place: str, part: str, value: str) -> tuple[str, str] | None:
        """Returns the place and the part to show next. Raises UserError for a value that cannot be."""
        if place == TOP:
            self._choose_at_the_top(part, value)
            return place, part
        side = place.partition(".")[0]
        if part == OR and side in SIDES:
            if len(options := self._sides[side]) == MAX_OPTIONS:
                raise UserError(f"a side may have at most {MAX_OPTIONS} options")
            options.append(_Option(clauses=[{}]))
            return f"{side}.{len(options) - 1}.0", "do"
        index, number = self._position(place)
        clauses = self._sides[side][index].clauses
        if part == REMOVE:
            del clauses[number : number + 1]
            if not clauses:
                del self._sides[side][index]
            return None
        clause = self._clause(place)
        if part == THEN:
            if len(clauses) == MAX_CLAUSES:
                raise UserError(f"an option may have at most {MAX_CLAUSES} clauses")
            clauses.insert(number + 1, {})
            return f"{side}.{index}.{number + 1}", "do"
        following = ClauseBuilder(self._draft, clause).choose(part, value)
        return (place, following) if following else None

    def keep(self, name: str, confirmed: str = "") -> None:
        """Put what has changed among the draft's edits. The side `confirmed` counts as checked too."""
        draft, before = self._draft, _as_carried(self._stored)
        if (order := self._top.get("order")) and len(order) < len(draft.pack.factions):
            raise UserError("the order lacks some factions; tap each of them in turn")
        top = {part: ids for part, ids in self._top.items() if ids != self._stored.get(part)}
        sides = {side: self._to_store(side) for side in SIDES}
        changed = [side for side, options in before.sides.items() if self._sides[side] != options]
        if not (self._stored or top or any(sides.values())):
            raise UserError("there is nothing to save yet; tap what the Event says")
        for part in _TOP_NAMES:
            if part in top:
                draft.set("event_cards", name, part, to=top[part] if top[part] or part != "order" else None)
        for side in SIDES:
            if side in changed and (sides[side] or self._stored.get(side)):
                draft.set("event_cards", name, side, to=sides[side])
            if sides[side] and side in (*changed, confirmed):
                draft.mark(f"event_cards.{name}.{side}", is_whole=True)
        if all(sides.values()) and changed:
            draft.mark(f"event_cards.{name}", is_whole=True)
        for id in draft.new_facts().keys() - set(re.findall(r"\w+", str(sides))):
            draft.edits[:] = [edit for edit in draft.edits if edit[0] != ("facts", id)]

    def _to_store(self, side: str) -> list[Json]:
        """A clause that was never begun is left out."""
        options = []
        for option in self._sides[side]:
            builders = [ClauseBuilder(self._draft, clause) for clause in option.clauses if clause]
            for builder in builders:
                if builder.lacks:
                    begun, part = builder.phrases()[0].words, PART_NAMES[builder.lacks]
                    raise UserError(f"the clause {quoted(begun)} is not finished; tap “{part}?”")
                builder.checked()
            if option.stored is not None:
                options.append(self._stored[side][option.stored])
            elif builders:
                options.append({"clauses": [builder.stored() for builder in builders]})
        return options

    def _choose_at_the_top(self, part: str, faction: str) -> None:
        factions = self._draft.pack.factions
        if part not in _TOP_NAMES or (faction and faction not in factions):
            raise UserError("that is not one of the choices for the top of the card")
        chosen = self._top.get(part, []) if faction else []
        if part == "order" and len(chosen) == len(factions):
            chosen = []
        if faction:
            chosen = [id for id in chosen if id != faction] if faction in chosen else [*chosen, faction]
        if part == "order" and chosen and len(chosen) == len(factions) - 1:
            chosen += [id for id in factions if id not in chosen]
        self._top[part] = chosen

    def _top_parts(self) -> dict[str, str]:
        symbols = self._draft.pack.symbols
        unused = [part for part in ("critical", "other_side") if not getattr(symbols, part)]
        return {part: title for part, title in _TOP_NAMES.items() if part not in unused or part in self._top}

    def _position(self, place: str) -> tuple[int, int]:
        found = re.fullmatch(r"(unshaded|shaded)\.([0-9])\.([0-9]{1,2})", place)
        if not found or int(found[2]) >= len(self._sides[found[1]]):
            raise UserError("the Event no longer has that clause")
        return int(found[2]), int(found[3])

    def _clause(self, place: str) -> Json:
        index, number = self._position(place)
        clauses = self._sides[place.partition(".")[0]][index].clauses
        if number >= len(clauses):
            raise UserError("the Event no longer has that clause")
        return clauses[number]


def name_in_pack(draft: Draft, typed: str) -> str:
    """A name stands for the Event that has it already, whatever its capitals. Play knows a bare number."""
    if not slug(typed):
        raise UserError("the Event needs a title or a number")
    known = draft.pack.event_cards
    if typed not in known and (number := _NUMBERED.fullmatch(typed)):
        return number[1]
    return next((name for name in known if slug(name) == slug(typed)), typed)


def option_line(draft: Draft, option: Json) -> str:
    """A stored option in words."""
    if _has_only_verbs(option):
        clauses = (ClauseBuilder(draft, as_built(clause)).checked() for clause in option["clauses"])
        return " ".join(f"{clause_words(draft.pack, clause)}." for clause in clauses)
    if "clauses" in option:
        return " ".join(
            f"{clause.get('says') or option_line(draft, {'clauses': [clause]})}"
            for clause in option["clauses"]
        )
    text = option["says"]
    if "column" in option:
        bound = "exactly" if option.get("exactly") else "up to"
        text += f", in {bound} {counted(option.get('count', 1), 'space')}"
        text += f" where {draft.said(option['where'])}" if "where" in option else ""
        text += f", by the column “{spaced(option['column'])}”"
    return (
        f"{text}. Effect: {write_effects(draft, option['effects'])}." if option.get("effects") else f"{text}."
    )


def _has_only_verbs(option: Json) -> bool:
    """An option that gives facts new values, with `effects`, has no parts to tap."""
    return "clauses" in option and all(clause["do"] in VERBS for clause in option["clauses"])


def _as_carried(stored: Json) -> _Carried:
    def carried(index: int, option: Json) -> Json:
        return (
            {"clauses": list(map(as_built, option["clauses"]))}
            if _has_only_verbs(option)
            else {"stored": index}
        )

    top = {part: stored[part] for part in _TOP_NAMES if part in stored}
    sides = {side: [carried(*pair) for pair in enumerate(stored.get(side, []))] for side in SIDES}
    return _Carried.read({"top": top, "sides": sides})
