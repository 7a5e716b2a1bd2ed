"""A card's lines as printed, out of the bullets and line breaks that a scanner or a typist gives."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from emptychair.editor.text import checked_lines

MAX_LINES = 2000

Mark = Literal["number", "letter", "star", "note", "bullet", ""]

_MARKS: dict[Mark, str] = {
    "number": r"\(?\d{1,2}(?:[.)](?!\d)|\t)|[①-⑳❶-❿➀-➓]",
    "letter": r"\(?[a-hA-H]\)|[a-hA-H](?:\.\s|\t)|[Ⓐ-ⓩ🅐-🅩]",
    "star": r"[*★☆✱✳✴✶⭐%]\ufe0f?|\+[k*]?(?=\s)",
    "note": r"[>»›►▶➤▸]+(?!=)|(?i:note:)",
    "bullet": r"[@©®•·●○◦■▪◆]+|[-–—](?=\s)",
}
_EDGES = " \t|[]{}_‘’'"
_DANGLING = re.compile(
    r"(?i)(?:[,+<>=≤≥&]|\b(?:using|in|with|without|where|or|and|to|toward|towards|a|an|any|at|(?<!= )no|not"
    r"|of|for|on|if|than|the|all|most|fewest|max|available))$"
)


@dataclass
class Line:
    number: int
    """Where it starts in the text."""
    mark: Mark
    text: str
    typed: str
    last: int = 0
    """Where it ends, if that is on a later line."""


def printed_lines(
    text: str, stands_alone: Callable[[str], bool], goes_on: Callable[[str], bool]
) -> list[Line]:
    """A line that `stands_alone` joins no other. One that `goes_on` cannot be the start of a step."""
    found = [
        line
        for number, raw in enumerate(checked_lines(text, MAX_LINES), 1)
        if (line := marked(number, raw)).text
    ]
    lines: list[Line] = []
    for index, line in enumerate(found):
        last = lines[-1] if lines else None
        if not last or line.mark or last.text.endswith(("?", ":")) or is_stray(last):
            lines.append(line)
        elif re.search(r"[a-z]-$", last.text) and line.text[0].islower():
            last.text, last.typed = last.text[:-1] + line.text, last.typed[:-1] + line.text
            last.last = line.number
        elif stands_alone(line.text) or (not last.mark and stands_alone(last.text)):
            lines.append(line)
        elif _DANGLING.search(last.text) or _is_rest(last, found[index:], stands_alone, goes_on):
            last.text, last.typed = f"{last.text} {line.text}", f"{last.typed} {line.text}"
            last.last = line.number
        else:
            lines.append(line)
    return lines


def is_stray(line: Line) -> bool:
    """What a scanner makes of an arrow or an icon."""
    words = re.search(r"[^\W\d_]{3}|(?i:\bno\b)|\bAN\b|\dd[36]|[✓✔✗✘“]", line.text)
    return not (words or re.fullmatch(r"([A-Z])\1?", line.text))


def _is_rest(
    last: Line, ahead: list[Line], stands_alone: Callable[[str], bool], goes_on: Callable[[str], bool]
) -> bool:
    line = ahead[0]
    if is_stray(line) or line.text.endswith(":"):
        return False
    starts_a_test = False
    for other in ahead[:4]:
        if other.mark or stands_alone(other.text) or other.text.endswith(":"):
            break
        if starts_a_test := "?" in other.text:
            break
    if starts_a_test:
        is_step = last.mark or re.search(r"(?i)\busing\b", last.text)
        return line.text[0].islower() if is_step else bool(line.text[0].islower() or goes_on(line.text))
    return line.text[0].islower() or goes_on(line.text)


def marked(number: int, raw: str) -> Line:
    text = typed = raw.strip(_EDGES)
    found: Mark = ""
    for mark in ("bullet", *_MARKS):
        if found in ("", "bullet") and (start := re.match(_MARKS[mark], text)):
            found, text = mark, text[start.end() :].strip(_EDGES)
    if text.startswith("( ") or (text.startswith("(") and text.count("(") > text.count(")")):
        text = text[1:].strip(_EDGES)
    if text.endswith(")") and text.count(")") > text.count("("):
        text = text[:-1].strip(_EDGES)
    text = " ".join(unicodedata.normalize("NFKC", text).split())
    return Line(number, "" if found == "bullet" and "?" in text else found, text, " ".join(typed.split()))
