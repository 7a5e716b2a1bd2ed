"""Spells out what a card leaves to the reader: words that two names share, and how far an "or" reaches."""

from collections.abc import Iterator
from itertools import product

from emptychair.bot.language.english import Words
from emptychair.editor.reader.words import Lexicon

_JOINTS = {"or": "or", "/": "or", "nor": "or", "+": "+", "and/or": "and/or"}
_DOUBT = ("?",)
"""Stands for words that can be read in two ways. No rule reads it."""


def bracketed(words: Words, lexicon: Lexicon) -> Words:
    at = 1
    while at < len(words) - 1:
        is_inside = any(
            words[start:end] in lexicon.phrases
            for start in range(max(0, at - lexicon.longest), at)
            for end in range(at + 2, min(len(words), at + lexicon.longest) + 1)
        )
        if (
            words[at] in _JOINTS
            and not is_inside
            and (found := _shared(words, at, lexicon) or _pair(words, at, lexicon))
        ):
            start, end, middle = found
            words, at = (*words[:start], *middle, *words[end:]), start + len(middle)
        else:
            at += 1
    return words


def _spans(words: Words, at: int) -> Iterator[tuple[int, int, int, int]]:
    """Where the shared start, the first name's own words, the shared end and the whole begin or end."""
    for before, after, own, other in product((3, 2, 1, 0), (3, 2, 1, 0), (1, 2), (1, 2)):
        if (before or after) and at - own - before >= 0 and at + 1 + other + after <= len(words):
            yield at - own - before, at - own, at + 1 + other, at + 1 + other + after


def _shared(words: Words, at: int, lexicon: Lexicon) -> tuple[int, int, Words] | None:
    """As in "Underground Red or Blue pieces" and "Available cubes + Bases"."""
    for start, own, tail, end in sorted(_spans(words, at), key=lambda span: span[0] - span[3]):
        first, second = words[start:at] + words[tail:end], words[start:own] + words[at + 1 : end]
        ones, others = lexicon.phrases.get(first), lexicon.phrases.get(second)
        if not (ones and others) or lexicon.is_yes_or_no(ones[0]) != lexicon.is_yes_or_no(others[0]):
            continue
        if tail < end and words[start:at] in lexicon.phrases and words[at + 1 : end] in lexicon.phrases:
            return start, end, _DOUBT
        if tail == end and words[at + 1 : end] in lexicon.phrases and words[start] != "available":
            # "Active Support or Opposition" may or may not mean Active Opposition.
            return start, end, _DOUBT
        return start, end, ("(", *first, _JOINTS[words[at]], *second, ")")
    return None


def _pair(words: Words, at: int, lexicon: Lexicon) -> tuple[int, int, Words] | None:
    """As in "without cubes or Bases" and "with Support or Opposition and no Base"."""
    start = next((start for start in range(at) if words[start:at] in lexicon.phrases), 0)
    end = next((end for end in range(len(words), at + 1, -1) if words[at + 1 : end] in lexicon.phrases), 0)
    if (
        not (start and end)
        or _JOINTS[words[at]] != "or"
        or words[end : end + 1] not in ((), ("and",), (",",), ("but",))
    ):
        return None
    nouns = [lexicon.phrases[part][0] for part in (words[start:at], words[at + 1 : end])]
    lead = tuple(word for word in words[max(0, start - 2) : start] if word not in ("a", "an", "any"))
    if len({noun.name in lexicon.permanent for noun in nouns}) > 1:
        return None
    is_denied = lead[-1:] in (("without",), ("neither",)) or lead in (
        ("with", "no"),
        ("not", "at"),
        ("not", "in"),
    )
    is_level = lead[-1:] in (("with",), ("at",)) and all(map(lexicon.is_yes_or_no, nouns))
    return (
        (start, end, ("(", *words[start:at], "or", *words[at + 1 : end], ")"))
        if is_denied or is_level
        else None
    )
