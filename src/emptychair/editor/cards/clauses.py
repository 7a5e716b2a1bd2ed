"""One step of a card, as in "Place Guerrillas where Support, using Place Guerrillas, max 1d3"."""

import re
from dataclasses import dataclass, field

from emptychair.bot.language.headings import heading_among, same_words
from emptychair.core.errors import UserError, quoted
from emptychair.core.reading import Json
from emptychair.editor.draft import Draft, unquoted

TICK = r"(?:[✓✔√¥]\s*|[Vv]{1,2}\s+|(?i:(?:only )?if\s+))"
_COUNT = r"(?:\d{1,2}|[1-9]d[36]|one|two|three|four|five|six)"
_UP_TO = rf"(?:up to|at most)(?= {_COUNT} spaces?\b)"
_NUMBERS = {word: str(at) for at, word in enumerate(("one", "two", "three", "four", "five", "six"), 1)}
_CLAUSES = {
    "effects": r"effects?:",
    "using": r"using\b",
    "legal": r"allowed (?:where\b|(?=anywhere\b))",
    "limit": rf"(?:(?:for|in|to) )?(?:a )?max(?:imum)?\b\.?(?: of\b)?|(?:in )?{_UP_TO}",
    "when": r"(?:only )?if\b(?! possible)",
    "random": r"at random\b",
    "rolls": r"with Activation rolls\b",
    "where": r"(?:only )?where\b",
    "place": r"(?:only )?(?:in|on|at)\b(?! (?:sets|least|most)\b)",
}
_CLAUSE = re.compile(
    r"(?i)(?<![\w-])(?:" + "|".join(f"(?P<{key}>{text})" for key, text in _CLAUSES.items()) + ")"
)
_RANKING = re.compile(r"(?i)(most|fewest|highest|lowest) ")


def masked(text: str) -> str:
    """The same length, with nothing to find inside quotes."""
    return re.sub(r'“[^”]*”|"[^"]*"', lambda found: "_" * len(found[0]), text)


def has_clause(text: str) -> bool:
    return bool(_CLAUSE.search(text))


def count_in(draft: Draft, text: str) -> str:
    """A number of spaces."""
    text = re.sub(r"(?i)\s*\bspaces?$", "", text.strip())
    text = _NUMBERS.get(text.casefold(), text)
    return text if text.isdecimal() and len(text) < 4 else draft.test(text, in_space=False, is_number=True)


@dataclass
class Clauses:
    verb: str = ""
    parts: list[tuple[str, str]] = field(default_factory=list)


def clauses_of(text: str, columns: list[str]) -> Clauses:
    found, start, kind = Clauses(), 0, ""

    def close(end: int) -> None:
        words = text[start:end].strip(" ,;.")
        words = words.removesuffix("(") if words.count("(") > words.count(")") else words
        words = words.removesuffix(")") if words.count(")") > words.count("(") else words
        if kind:
            found.parts.append((kind, words.strip(" ,;")))
        else:
            found.verb = words.strip(" ,;")

    for match in _CLAUSE.finditer(masked(text)):
        key, so_far = str(match.lastgroup), text[start : match.start()]
        in_test = kind in ("where", "place", "legal", "when", "limit") and not so_far.rstrip().endswith(",")
        in_heading = kind == "using" and any(
            len(name) > len(so_far) and text[start:].strip().casefold().startswith(name.casefold())
            for name in columns
        )
        if kind == "effects" or in_heading or (in_test and key in ("where", "place") and kind != "limit"):
            continue
        if (
            key == "place"
            and kind == "limit"
            and not re.fullmatch(rf"(?i)\s*{_COUNT}( spaces?)?,?\s*", so_far)
        ):
            continue
        close(match.start())
        start, kind = match.end(), key
    close(len(text))
    return found


def read_step(draft: Draft, faction: str, activity: str, text: str) -> Json:
    """A step that names no column takes the one that is headed by its own words."""
    step: Json = {}
    text = text.removesuffix(":")
    if (cut := masked(text).find(":")) > 0 and not re.search(r"(?i)\beffects?$|\busing\b", text[:cut]):
        step["when"] = draft.test(re.sub(f"^{TICK}", "", text[:cut]), in_space=False)
        text = text[cut + 1 :].strip()
    clauses = clauses_of(text, draft.column_names(faction))
    reading = _Step(draft, faction, step)
    for kind, words in clauses.parts:
        reading.add(kind, words)
    named = [row for row in reading.rows if isinstance(row, str)]
    verb = unquoted(re.sub(r"(?i)^to\s+", "", clauses.verb))
    is_a_deed = not verb and named and draft.pack.on_the_board(activity, named[0])
    step["do"] = verb or (named[0] if is_a_deed else activity)
    if reading.rows:
        step["column"] = reading.rows[0] if reading.rows == named[:1] else reading.rows
    if not (named or reading.is_random):
        step["by_heading"] = True
    return step


@dataclass
class _Step:
    draft: Draft
    faction: str
    step: Json
    rows: list[Json | str] = field(default_factory=list)
    is_random: bool = False

    def add(self, kind: str, words: str) -> None:
        draft = self.draft
        if kind in ("random", "rolls"):
            if words:
                raise UserError(f"the app cannot tell what {quoted(words)} belongs to")
            self.is_random |= kind == "random"
            self.step |= {"roll": True} if kind == "rolls" else {}
        elif not words:
            raise UserError("the line ends too soon")
        elif kind == "effects":
            self._once("effects", draft.effects(words))
        elif kind == "using":
            self._using(words)
        elif kind == "limit":
            self._limit(words)
        elif kind == "when":
            self._once("when", draft.test(words, in_space=False))
        elif kind == "legal":
            self._once(
                "legal", "true" if words.casefold() == "anywhere" else draft.test(words, in_space=True)
            )
        elif kind == "where" and _RANKING.match(words):
            self.rows.append(draft.row(self.faction, words))
        elif kind == "where":
            self._where(words)
        else:
            self._place(words)

    def _using(self, words: str) -> None:
        draft = self.draft
        if moves := re.fullmatch(r"(?i)(?:the )?move(?:ment)? priorities(?: (“.+”))?", words):
            self._once("moves", draft.move_table(unquoted(moves[1] or "")))
            return
        if not heading_among(draft.column_names(self.faction), words):
            words = re.sub(r"(?i)^the (.+) column$", r"\1", words)
        self.rows.append(draft.column(self.faction, unquoted(words)))

    def _limit(self, words: str) -> None:
        counted = re.fullmatch(rf"(?i)({_COUNT}) (spaces? \w.*)", words)
        self._once("limit", count_in(self.draft, counted[1] if counted else words))
        if counted:
            self._place(counted[2])

    def _place(self, words: str) -> None:
        """What follows "in": perhaps how many spaces, and perhaps which."""
        # In "2 Pop spaces" and "2+ Pop spaces", the number is not a count of spaces.
        counted = re.fullmatch(rf"(?i)(?:up to )?({_COUNT}|an?) (?!pop)(.+)", words)
        if counted:
            self._once(
                "limit", "1" if counted[1].casefold() in ("a", "an") else count_in(self.draft, counted[1])
            )
        words = counted[2] if counted else re.sub(r"(?i)^(all|any|each|every) ", "", words)
        words, *ranking = re.split(r"(?i),? (?=(?:most|fewest|highest|lowest) .+ first$)", words, maxsplit=1)
        self.rows += [self.draft.row(self.faction, row[: -len(" first")]) for row in ranking]
        if ranked := re.fullmatch(
            r"(?i)spaces? (?:with|where) (?:the )?((?:most|fewest|highest|lowest) .+)", words
        ):
            self.rows.append(self.draft.row(self.faction, ranked[1]))
        elif not same_words(words, "space"):
            self._where(re.sub(r"(?i)^spaces? (?:where|with) ", "", words))

    def _where(self, words: str) -> None:
        test = self.draft.test(words, in_space=True)
        self.step["where"] = f"({self.step['where']}) and ({test})" if "where" in self.step else test

    def _once(self, key: str, value: object) -> None:
        if key in self.step:
            what = {"when": "conditions", "limit": "limits", "legal": "“allowed” parts"}.get(key, key)
            raise UserError(f"a step cannot have two {what}; put each step on a line of its own")
        self.step[key] = value
