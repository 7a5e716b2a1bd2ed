"""One clause while it is being built: its sentence so far, and what a tap does to it."""

from emptychair.bot.pack.clause_words import clause_phrases
from emptychair.bot.pack.clauses import PARTS, Clause
from emptychair.bot.pack.fields import listed
from emptychair.core.errors import UserError, quoted
from emptychair.core.reading import Json
from emptychair.editor.draft import Draft, is_in_own_words
from emptychair.editor.events.choices import FIELD, options_for
from emptychair.editor.events.places import SpaceTest
from emptychair.editor.events.verbs import BETWEEN_BOXES, PART_NAMES, STORED_AS, TRANSFER, VERBS
from emptychair.editor.preview import Panel, Phrase
from emptychair.editor.text import spaced

_LISTS = ("pieces", "into", "factions", "named")
_TESTS = ("where", "origin")
_STAY_OPEN = (*_TESTS, "named", "factions")
_MAY_BE_LEFT = ("where", "factions", "activity", "until")
_IN_OWN_WORDS = ("count", "when", "says", "activity", *_TESTS)
_RIVALS = {"all": "count", "count": "all", "each": "spaces", "spaces": "each"}
_RIVALS |= {"up_to": "exactly", "exactly": "up_to"}


def as_built(stored: Json) -> Json:
    """A stored clause, with the builder's verb and a list wherever a pack may give a single item."""
    clause: Json = {part: listed(value) if part in _LISTS else value for part, value in stored.items()}
    if clause.get("from_box") and clause["do"] == "move":
        clause["do"] = BETWEEN_BOXES
    elif clause.get("to_track"):
        clause["do"] = TRANSFER
    if "count" in VERBS[clause["do"]].asked and not clause.get("all"):
        clause.setdefault("count", 1)
    return clause


def is_well_formed(clause: Json) -> bool:
    """Whether it could have come from the builder."""
    has_lists = all(isinstance(value, list) == (part in _LISTS) for part, value in clause.items())
    return has_lists and (not clause or clause.get("do") in VERBS)


class ClauseBuilder:
    def __init__(self, draft: Draft, clause: Json) -> None:
        """It changes `clause` in place."""
        self._draft, self._clause = draft, clause

    @property
    def lacks(self) -> str:
        """The first part without which it cannot be saved, if there is one."""
        return next((part for part in self._unanswered() if part not in _MAY_BE_LEFT), "")

    def stored(self) -> Json:
        verb = self._clause["do"]
        return {part: value for part, value in self._clause.items() if value not in ("", [])} | {
            "do": STORED_AS.get(verb, verb)
        }

    def checked(self) -> Clause:
        return Clause.read(self.stored(), context=self._draft.reading())

    def phrases(self) -> list[Phrase]:
        if self.lacks:
            return [Phrase(part, self._label(part) or f"{PART_NAMES[part]}?") for part in self._asked()]
        clause = self.checked()
        phrases = [Phrase(*phrase) for phrase in clause_phrases(self._draft.pack, clause)]
        if clause.do == "by_hand":
            phrases.insert(0, Phrase("do", "By hand:"))
        if clause.column:
            phrases.append(Phrase("column", f"by the column “{spaced(clause.column)}”"))
        return phrases

    @property
    def is_judged(self) -> bool:
        """Whether some of it is in words that only the owner understands."""
        return any(is_in_own_words(self._clause.get(part, "")) for part in ("count", "when", *_TESTS))

    def panel(self, part: str) -> Panel:
        parts = self._parts()
        part = part if part in parts else self.lacks or "do"
        options = options_for(self._draft, self._clause, part)
        chosen = [option.value for option in options if self._is_chosen(part, option.value)]
        words = self._clause.get("says", "") if part == "says" else ""
        names = {part: PART_NAMES[part] for part in parts}
        return Panel(names, part, options, chosen, words if part in _IN_OWN_WORDS else None)

    def choose(self, part: str, value: str) -> str:
        """Returns the part to show next, if any. Raises UserError for a value that cannot be."""
        if part not in self._parts():
            raise UserError("this clause has no such part")
        is_new = part in self._unanswered()
        if value not in (option.value for option in options_for(self._draft, self._clause, part)):
            self._put(part, self._read(part, " ".join(value.split())))
        elif value.startswith(FIELD):
            self._put_field(value)
            if value != "!all":
                return part
        else:
            self._put(part, value)
        if not self.lacks:
            self.checked()
        if part in _STAY_OPEN or (part in _LISTS and not is_new):
            return part
        return next(iter(self._unanswered()), "") if is_new or part == "do" else ""

    def _asked(self) -> list[str]:
        return ["do", *VERBS[self._clause["do"]].asked] if "do" in self._clause else ["do"]

    def _parts(self) -> list[str]:
        if "do" not in self._clause:
            return ["do"]
        return [*self._asked(), *VERBS[self._clause["do"]].offered, "when"]

    def _unanswered(self) -> list[str]:
        given = {*self._clause, *(["count"] if self._clause.get("all") else [])}
        return [part for part in self._asked() if part not in given]

    def _label(self, part: str) -> str:
        options = options_for(self._draft, self._clause, part)
        labels = [one.label for one in options if self._is_chosen(part, one.value)]
        if part in _TESTS or part in self._unanswered():
            return ""
        is_typed = part == "count" and not labels
        return self._draft.amount(self._clause[part]) if is_typed else " or ".join(labels)

    def _is_chosen(self, part: str, value: str) -> bool:
        clause = self._clause
        if value.startswith(FIELD):
            field, has_value, wanted = value.removeprefix(FIELD).partition("=")
            if not has_value:
                return bool(clause.get(field))
            if field == "spaces" and not (clause.get("each") or "spaces" in clause):
                is_one = not any(one.value == "!spaces=" for one in options_for(self._draft, clause, part))
                return wanted == ("1" if is_one else "")
            return bool(wanted) and str(clause.get(field)) == wanted
        if part in _TESTS:
            return value in SpaceTest(self._draft, clause.get(part, "")).chosen
        if part in _LISTS:
            return value in clause.get(part, []) or not (value or clause.get(part))
        return str(clause.get(part, "")) == value

    def _read(self, part: str, words: str) -> str:
        """The owner's own words for a part."""
        if part not in _IN_OWN_WORDS:
            raise UserError(f"{quoted(words)} is not one of the choices for this part")
        if not words:
            raise UserError("type some words first")
        if part in ("says", "activity"):
            return words
        if part != "count":
            return self._draft.test(words, in_space=part in _TESTS)
        number = words.replace("−", "-").replace("–", "-").removeprefix("+")
        if number.removeprefix("-").isdecimal():
            if number.startswith("-") and self._clause["do"] != "track":
                raise UserError("that number cannot be below 0")
            return number
        return self._draft.test(words, in_space="where" in self._asked(), is_number=True)

    def _put(self, part: str, value: str) -> None:
        clause = self._clause
        if part == "do":
            self._change_verb(value)
        elif part in _TESTS:
            clause[part] = SpaceTest(self._draft, clause.get(part, "")).toggled(value)
        elif part in _LISTS:
            before = clause.pop(part, [])
            after = [one for one in before if one != value] if value in before else [*before, value]
            if value and after:
                clause[part] = after
        else:
            clause.pop(_RIVALS.get(part, ""), None)
            clause[part] = int(value) if part == "count" and value.removeprefix("-").isdecimal() else value
            if part == "activity" and value:
                clause.pop("special", None)

    def _put_field(self, choice: str) -> None:
        """A second tap takes it back."""
        clause = self._clause
        field, has_value, text = choice.removeprefix(FIELD).partition("=")
        value = (int(text) if text.isdecimal() else text) if has_value else True
        clause.pop(_RIVALS.get(field, ""), None)
        if clause.pop(field, None) != value and value:
            clause[field] = value
        if field == "special":
            clause["activity"] = ""

    def _change_verb(self, verb: str) -> None:
        """Only its condition and its spaces stay, since a count or a piece may not suit the new verb."""
        if verb == self._clause.get("do"):
            return
        has_spaces = "where" in VERBS[verb].asked
        kept = {"when", *(("spaces", "each", "where", "named", "near") if has_spaces else ())}
        for part in self._clause.keys() - (kept & {"when", *PARTS[STORED_AS.get(verb, verb)]}):
            del self._clause[part]
        self._clause["do"] = verb
