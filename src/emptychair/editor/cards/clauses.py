"""Cuts a step's line at the words that begin its parts, as in "Place cubes in Cities, using X, max 1d3"."""

import re
from dataclasses import dataclass, field

TICK = r"(?:[✓✔√¥]\s*|[Vv]{1,2}\s+|(?i:(?:only )?if\s+))"
COUNT = r"(?:\d{1,2}|[1-9]d[36]|one|two|three|four|five|six)"

_UP_TO = rf"(?:up to|at most|no more than)(?= {COUNT} spaces?\b)"
_IN = r"(?:in|on|at|where|into|onto)\b"
_ROLL = r"(?:AN |Activation )?rolls?"
_STARTS = {
    "effects": r"effects?:",
    "using": r"using\b",
    "legal": r"allowed (?:where\b|(?=anywhere\b))",
    "limit": rf"(?:(?:for|in|to) )?(?:a )?max(?:imum)?\b\.?(?: of\b)?|(?:in )?{_UP_TO}",
    "first": rf"(?:but )?(?:first|preferably|(?:if|where) possible,?) {_IN}"
    r"|preferring\b|starting (?:with|in)\b",
    "then": rf"then (?:{_IN}|(?=(?:anywhere|elsewhere)\b))",
    "ties": r"ties by\b",
    "except": rf"(?:(?:any|every)where )?(?:except(?: for)?|(?:but )?never|other than) {_IN}"
    rf"|(?:any|every)where (?:but|except)(?: {_IN})?|but not {_IN}|outside(?: of)?\b",
    "not": rf"not {_IN}",
    "unless": r"unless\b",
    "when": r"(?:only )?if\b(?! possible)",
    "random": r"at random\b",
    "rolls": r"with Activation rolls\b",
    "white": rf"(?:with )?no {_ROLL}(?: after it| follows)?(?=\W*$|[,)])"
    rf"|without (?:an? )?{_ROLL}|white numeral",
    "star": r"starred\b",
    "no_space": r"in no space\b",
    "by_hand": r"by hand\b",
    "where": r"(?:only )?where\b(?! possible)",
    "place": r"(?:only )?(?:in|on|at)\b(?! (?:sets|groups|least|most|place)\b)",
}
_START = re.compile(
    r"(?i)(?<![\w-])(?:" + "|".join(f"(?P<{key}>{text})" for key, text in _STARTS.items()) + ")"
)
_TESTS = ("where", "place", "legal", "when", "unless", "except", "not", "first", "then", "ties")
_PREFERRED = re.compile(r"(?i)(.+?),? (?:first|(?:if|where) possible)")


@dataclass
class Clauses:
    verb: str = ""
    """The words before the first clause, which say what is done."""
    parts: list[tuple[str, str]] = field(default_factory=list)
    """Each clause's kind, and its words after those that begin it."""


def masked(text: str) -> str:
    """The same length, with nothing to find inside quotes."""
    return re.sub(r'“[^”]*”|"[^"]*"', lambda found: "_" * len(found[0]), text)


def clauses_of(text: str, columns: list[str]) -> Clauses:
    """Every word of the text is in the result, or is one of those that begin a clause."""
    found, start, kind = Clauses(), 0, ""
    for match in _START.finditer(masked(text)):
        key = str(match.lastgroup)
        if not _goes_on(kind, key, text[start : match.start()], text[start:], columns):
            _close(found, kind, text[start : match.start()])
            start, kind = match.end(), key
    _close(found, kind, text[start:])
    return found


def _goes_on(kind: str, key: str, so_far: str, onward: str, columns: list[str]) -> bool:
    """Whether words that could begin a clause of kind `key` belong to the one before."""
    if kind == "effects":
        return True
    if kind == "using":
        heading = onward.strip().casefold()
        return any(len(name) > len(so_far) and heading.startswith(name.casefold()) for name in columns)
    if kind == "limit":
        return key == "place" and not re.fullmatch(rf"(?i)\s*{COUNT}( spaces?)?[,)]*\s*", so_far)
    return kind in _TESTS and key in ("where", "place", "not") and not so_far.rstrip().endswith(",")


def _close(found: Clauses, kind: str, words: str) -> None:
    words = _trimmed(words)
    # A preference may follow any clause, as in "in Cities, most Population first".
    preferences: list[tuple[str, str]] = []
    while (cut := masked(words).rfind(",")) > 0 and (last := _PREFERRED.fullmatch(words[cut + 1 :].strip())):
        words, preferences = words[:cut], [("first", last[1]), *preferences]
    if kind in ("place", "where") and (whole := _PREFERRED.fullmatch(words)):
        kind, words = "first", whole[1]
    if kind:
        found.parts.append((kind, words))
    else:
        found.verb = words
    found.parts += preferences


def _trimmed(words: str) -> str:
    words = words.strip(" ,;.")
    words = words.removesuffix("(") if words.count("(") > words.count(")") else words
    words = words.removesuffix(")") if words.count(")") > words.count("(") else words
    return words.strip(" ,;")
