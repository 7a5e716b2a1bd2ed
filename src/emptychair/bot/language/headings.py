"""Finds a column by its heading, however a card spells it."""

from collections.abc import Iterable
from functools import lru_cache

from emptychair.bot.language.english import words_of


def same_words(one: str, other: str) -> bool:
    """Whatever their capitals, plurals and numbers: "Place 1 Base" is "Place Bases"."""
    return _bare(one) == _bare(other)


@lru_cache(maxsize=2048)
def _bare(text: str) -> tuple[str, ...]:
    words = [word for word in words_of(text.replace("_", " ")) if word.isalnum()]
    counts = [word for word in words[1:-1] if word.isdecimal() or word in ("a", "an")]
    return tuple(word for word in words if word not in counts)


def heading_among(headings: Iterable[str], words: str) -> str | None:
    found = [heading for heading in headings if same_words(heading, words)]
    return words if words in found else next(iter(found), None)


def headings_begun(headings: Iterable[str], words: str) -> list[str]:
    """Those that start with these words and go on."""
    start = _bare(words)
    return [one for one in headings if start and _bare(one)[: len(start)] == start and _bare(one) != start]


def heading_begun(headings: Iterable[str], words: str) -> str | None:
    found = headings_begun(headings, words)
    return found[0] if len(found) == 1 else None


def own_heading(headings: Iterable[str], do: str) -> str | None:
    """The column of a step that names none."""
    headings = list(headings)
    return heading_among(headings, do) or heading_among(headings, f"{do} Destination")
