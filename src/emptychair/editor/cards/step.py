"""Proposes the parts of a step from its line, if every word of the line is accounted for."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

from emptychair.bot.language.english import words_of
from emptychair.bot.language.headings import heading_among, headings_begun, same_words
from emptychair.bot.pack.deeds import Doing, activity_titled, deeds_of, piece_names, read_doing
from emptychair.bot.pack.fields import MAX_NAME, MAX_TEXT
from emptychair.bot.pack.implied import default_heading
from emptychair.core.errors import UserError
from emptychair.core.reading import Json
from emptychair.editor.cards.clauses import COUNT, TICK, Clauses, clauses_of, masked
from emptychair.editor.cards.free_words import names_a_track, only_says_what
from emptychair.editor.draft import Draft, is_in_own_words
from emptychair.editor.effects import read_effects
from emptychair.editor.rows import read_row
from emptychair.editor.text import is_quoted, unquoted

_NUMBERS = {word: str(at) for at, word in enumerate(("one", "two", "three", "four", "five", "six"), 1)}
_RANKING = r"(?:the )?((?:most|fewest|highest|lowest) .+)"
_SELECTING = re.compile(rf"(?i)(?:select|choose)(?: ((?:{COUNT} |a )?spaces?(?: with .+)?))?")
_FLAGS: dict[str, Json] = {
    "random": {},
    "rolls": {"roll": True},
    "white": {"mark": "white"},
    "star": {"mark": "star"},
    "no_space": {"no_space": True},
    "by_hand": {"by_hand": True},
}


@dataclass
class Proposal:
    step: Json
    """The parts that were understood. A test that was not is a question in its own words."""
    unread: list[str]
    """The words that were not accounted for."""


def read_step(draft: Draft, faction: str, title: str, text: str, heading: str = "") -> Proposal:
    """`title` is the activity's. `heading` is a line above, whose parts hold for each step under it."""
    reading = _Reading(draft, faction, title)
    clauses, shared = (reading.clauses(line) for line in (text, heading))
    given = {kind for kind, _ in clauses.parts} - {"where", "place", "except", "not", "when"}
    for kind, words in (*(part for part in shared.parts if part[0] not in given), *clauses.parts):
        reading.add(kind, words)
    if (
        shared.verb
        and clauses.verb
        and not same_words(shared.verb, clauses.verb)
        and not reading.is_title(shared.verb)
    ):
        reading.unread.append(shared.verb)
    return reading.finish(clauses.verb or shared.verb)


def left_to_the_owner(text: str) -> Json:
    """The step for a line that was not read."""
    if len(text) > MAX_TEXT:
        raise UserError(f"a step may have at most {MAX_TEXT} characters")
    return {"says": re.sub('[“”"]', "'", text), "by_hand": True}


def count_in(draft: Draft, text: str) -> str:
    """A number of spaces."""
    text = re.sub(r"(?i)\s*\bspaces?$", "", text.strip())
    text = _NUMBERS.get(text.casefold(), text)
    return text if text.isdecimal() and len(text) < 4 else draft.test(text, in_space=False, is_number=True)


@dataclass
class _Reading:
    draft: Draft
    faction: str
    title: str
    step: Json = field(default_factory=dict)
    unread: list[str] = field(default_factory=list)
    places: list[str] = field(default_factory=list)
    """Tests that a space must pass."""
    preferences: list[Json] = field(default_factory=list)
    columns: list[Json | str] = field(default_factory=list)
    """Named columns, and any rows that break their ties."""
    kinds: list[str] = field(default_factory=list)

    def clauses(self, text: str) -> Clauses:
        """What stands before a colon is a condition."""
        cut = masked(text).find(":")
        if cut <= 0 or re.search(r"(?i)\beffects?$|\busing\b", text[:cut]):
            return clauses_of(text.removesuffix(":"), self.draft.column_names(self.faction))
        rest = clauses_of(text[cut + 1 :].strip().removesuffix(":"), self.draft.column_names(self.faction))
        condition = re.sub(f"^{TICK}", "", text[:cut])
        if cut == len(text) - 1 and condition == text[:cut] and not self.draft.understands(condition):
            return clauses_of(condition, self.draft.column_names(self.faction))
        return replace(rest, parts=[("condition", condition), *rest.parts])

    def is_title(self, words: str) -> bool:
        return words_of(words) == words_of(self.title)

    def add(self, kind: str, words: str) -> None:
        readers: dict[str, Callable[[str], object]] = {
            "effects": lambda words: self._once("effects", read_effects(self.draft, words)),
            "using": self._using,
            "limit": self._limit,
            # The colon shows where this one ends, so the owner can be asked it as it stands.
            "condition": lambda words: self._when(self.draft.test(words, in_space=False)),
            "when": lambda words: self._when(self._test(words, in_space=False)),
            "unless": lambda words: self._when(f"not ({self._test(words, in_space=False)})"),
            "legal": self._legal,
            "where": self._where,
            "place": self._place,
            "except": self._except,
            "not": self._except,
            "first": lambda words: self.preferences.append(self._row(words)),
            "then": self._then,
            "ties": lambda words: self.columns.append(self._row(words)),
        }
        if kind in _FLAGS:
            self.unread += filter(None, [words])
            for key, value in _FLAGS[kind].items():
                self._once(key, value)
        elif not words:
            raise UserError("the line ends too soon")
        else:
            readers[kind](words)
        self.kinds.append(kind)

    def finish(self, verb: str) -> Proposal:
        step, named = self.step, [row for row in self.columns if isinstance(row, str)]
        verb = re.sub(rf"(?i)^(?:{re.escape(self.title)},? )?to\s+", "", verb)
        if (selecting := _SELECTING.fullmatch(verb)) and (selecting[1] or "limit" in step):
            verb = ""
            self._place(selecting[1] or "spaces")
        activity = activity_titled(self.draft.pack.vocabulary, self.title)
        self._doing(activity, verb, named)
        if verb in self.unread:
            self._start_of(activity, verb, named)
        if self.places:
            places = list(dict.fromkeys(self.places))
            step["where"] = " and ".join(f"({test})" for test in places) if places[1:] else places[0]
        if rows := [*self.preferences, *self.columns]:
            step["column"] = rows[0] if rows == named[:1] else rows
        if "random" in self.kinds and named:
            self.unread.append("at random")
        is_placed = step.keys() & {"where", "column", "limit", "legal", "moves"}
        if step.keys() & {"no_space", "by_hand"}:
            self.unread += ["in no space"] if is_placed and "no_space" in step else []
        elif not (is_placed or self.kinds.count("random") or "do" in step) and names_a_track(
            self.draft, verb
        ):
            step["no_space"] = True
        elif not named and "random" not in self.kinds:
            heading = default_heading(step, self.title)
            deed = deeds_of(self.draft.pack.vocabulary, activity).get(step.get("do", ""))
            step["heading"] = (deed and heading_among(deed.ways, heading)) or heading
        first = {key: step[key] for key in ("do", "says") if key in step}
        return Proposal(first | step, self.unread)

    # What is done

    def _doing(self, activity: str, verb: str, columns: list[str]) -> None:
        if "by_hand" in self.step or not activity:
            self._free(verb or self.title)
        else:
            self._deed(activity, verb, columns)

    def _start_of(self, activity: str, verb: str, columns: list[str]) -> None:
        """So that the owner builds on as many of the words as say what is done."""
        words = verb.split()
        for size in reversed(range(2, len(words))):
            trial, start = (
                _Reading(self.draft.trial(), self.faction, self.title),
                " ".join(words[:size]).rstrip(","),
            )
            trial._doing(activity, start, columns)
            if not trial.unread and ("do" in trial.step or not activity):
                self.unread[self.unread.index(verb)] = " ".join(words[size:])
                self._doing(activity, start, columns)
                return

    def _free(self, verb: str) -> None:
        self.step["says"] = unquoted(verb)
        if is_quoted(verb) or self.is_title(verb):
            return
        if not only_says_what(self.draft, self.title, verb):
            if (shorter := self._without_destination(verb)) and only_says_what(
                self.draft, self.title, shorter[0]
            ):
                self.step["says"] = shorter[0]
                self._place(shorter[1])
            else:
                self.unread.append(verb)
        elif beside := re.fullmatch(r"(?i)(?:place|put|add) .+? with (.+)", verb):
            self.places.append(self._test(beside[1], in_space=True))

    def _deed(self, activity: str, verb: str, columns: list[str]) -> None:
        vocabulary, step = self.draft.pack.vocabulary, self.step
        deeds, names = deeds_of(vocabulary, activity), piece_names(vocabulary, self.draft.table("facts"))

        def read(words: str) -> Doing | None:
            return read_doing(vocabulary, activity, words, names)

        step["says"] = unquoted(verb) or self.title
        if is_quoted(verb):
            return
        if verb and not self.is_title(verb):
            doing = read(verb)
            if not doing and (shorter := self._without_destination(verb)) and (doing := read(shorter[0])):
                step["says"] = shorter[0]
                self._place(shorter[1])
        elif columns and (doing := read(columns[0])):
            # A column's heading tells the deed, but does not confine it to one outcome.
            step["says"], doing = columns[0], Doing(doing.deed, doing.pieces)
        elif "moves" in step and "move" in deeds:
            doing = Doing("move")
        else:
            doing = read(self.title) or (Doing(next(iter(deeds))) if len(deeds) == 1 else None)
        if not doing or "no_space" in step:
            self._free(verb or self.title)
        else:
            self._take(doing)

    def _take(self, doing: Doing) -> None:
        step = self.step
        step["do"] = doing.deed
        if doing.where and self._wants_the_opposite_of(doing.where):
            self.unread.append(step["says"])
        self.places += filter(None, [doing.where])
        if doing.pieces:
            step["pieces"] = list(doing.pieces)
        if doing.deed != "move":
            self.unread += ["using Move Priorities"] if step.pop("moves", None) else []
            step |= {"count": doing.count} if doing.count else {}
            return
        step["moves"] = step.get("moves") or self.draft.move_table("")
        if doing.count.isdecimal():
            step["at_most"] = int(doing.count)
        elif doing.count:
            self.unread.append(doing.count)

    def _wants_the_opposite_of(self, test: str) -> bool:
        """Such a line uses its verb in a wider sense than the app does, so its meaning is not sure."""
        sense = partial(self.draft.sense, in_space=True, is_number=False)
        rows = [row for row in (*self.preferences, *self.columns) if isinstance(row, dict)]
        wanted = map(sense, [*self.places, *(row["prefer"] for row in rows if "prefer" in row)])
        opposite = sense(f"not ({test})")
        return any(opposite in (node.parts if node.op == "and" else [node]) for node in wanted)

    def _without_destination(self, verb: str) -> tuple[str, str] | None:
        """The two halves of "Move cubes to Cities"."""
        found = re.fullmatch(rf"(?i)((?:move|{re.escape(self.title)})\b.*?) (?:in|on)?to (.+)", verb)
        return (found[1], found[2]) if found else None

    # The other parts

    def _test(self, words: str, *, in_space: bool) -> str:
        """Words in quotes are a question that the owner means to judge. Any others must be understood."""
        test = self.draft.test(words, in_space=in_space)
        if not is_quoted(words) and (is_in_own_words(test) or (in_space and test.startswith("any("))):
            self.unread.append(words)
        return test

    def _row(self, words: str) -> Json:
        words = re.sub(r"(?i)^(?:spaces? (?:where|with) )?(?:the )?", "", words)
        row = read_row(self.draft, self.faction, words)
        is_asked = any(is_in_own_words(test) for key, test in row.items() if key != "column")
        if "column" in row or (is_asked and "“" not in words):
            self.unread.append(words)
        return row

    def _when(self, test: str) -> None:
        self.step["when"] = f"({self.step['when']}) and ({test})" if "when" in self.step else test

    def _legal(self, words: str) -> None:
        self._once("legal", "true" if words.casefold() == "anywhere" else self._test(words, in_space=True))

    def _using(self, words: str) -> None:
        draft, known = self.draft, self.draft.column_names(self.faction)
        if moves := re.fullmatch(r"(?i)(?:the )?move(?:ment)? priorities(?: (“.+”))?", words):
            self._once("moves", draft.move_table(unquoted(moves[1] or "")))
            return
        if not heading_among(known, words):
            words = re.sub(r"(?i)^(?:the )?(.+) (?:column|priorities)$", r"\1", words)
        name = unquoted(words)
        same = heading_among(known, name)
        begun = [] if same else headings_begun(known, name)
        numbers = [re.findall(r"\d+", " ".join(words_of(one))) for one in (name, same or "")]
        if is_quoted(words):
            is_sure = len(name) <= MAX_NAME
        elif same or begun:
            is_sure = len(begun) < 2 and numbers[0] in ([], numbers[1])
        else:
            is_sure = not numbers[0] and len(name) <= MAX_NAME and self._is_a_heading(name)
        if is_sure:
            self.columns.append(
                draft.column(self.faction, begun[0] if begun and not is_quoted(words) else name)
            )
        else:
            self.unread.append(f"using {words}")

    def _is_a_heading(self, words: str) -> bool:
        """For a column that is not entered yet. A heading says what is done, or is one name."""
        is_one_name = re.fullmatch(r"[A-Z][\w-]+( Destinations?)?", words)
        return bool(is_one_name) or only_says_what(self.draft, self.title, words)

    def _limit(self, words: str) -> None:
        counted = re.fullmatch(rf"(?i)({COUNT}) (spaces? \w.*)", words)
        limit = count_in(self.draft, counted[1] if counted else words)
        if is_in_own_words(limit) and not is_quoted(words):
            self.unread.append(f"max {words}")
        self._once("limit", limit)
        if counted:
            self._place(counted[2])

    def _place(self, words: str) -> None:
        """What follows "in": perhaps how many spaces, and perhaps which."""
        # In "2 Pop spaces", the number is not a count of spaces.
        counted = re.fullmatch(rf"(?i)(?:up to |any )?({COUNT}|an?) (?!pop|or |an? )(.+)", words)
        if counted:
            is_one = counted[1].casefold() in ("a", "an")
            self._once("limit", "1" if is_one else count_in(self.draft, counted[1]))
        words = counted[2] if counted else re.sub(r"(?i)^(all|any|each|every) ", "", words)
        if ranked := re.fullmatch(rf"(?i)(.+?) (?:with|where) {_RANKING}", words):
            words = ranked[1]
            self.preferences.append(self._row(ranked[2]))
        if words_of(words) != ("space",):
            self._where(re.sub(r"(?i)^spaces? (?:where|with) ", "", words))

    def _where(self, words: str) -> None:
        if re.fullmatch(f"(?i){_RANKING}", words):
            self.preferences.append(self._row(words))
        else:
            self.places.append(self._test(re.sub(r"(?i) only$", "", words), in_space=True))

    def _except(self, words: str) -> None:
        words = re.sub(r"(?i)^(?:an? |any )?(?:spaces? (?:where|with) )?", "", words)
        self.places.append(f"not ({self._test(words, in_space=True)})")

    def _then(self, words: str) -> None:
        if not self.preferences:
            self.unread.append(f"then {words}")
        elif words.casefold() not in ("anywhere", "elsewhere"):
            self.preferences.append(self._row(words))

    def _once(self, key: str, value: object) -> None:
        if key in self.step:
            what = {"limit": "limits", "legal": "“allowed” parts", "mark": "marks"}.get(key, key)
            raise UserError(f"a step cannot have two {what}; put each step on a line of its own")
        self.step[key] = value
