"""Splits an owner's line into words, so that two spellings of one word compare equal."""

import re
import unicodedata
from functools import lru_cache

Words = tuple[str, ...]

_SIGNS = str.maketrans({"−": "-", "–": "-", "—": "-", "≥": ">=", "≤": "<=", "×": "*", "&": " and ", "’": "'"})
_WORD = re.compile(r"\d+d[36]\b|and/or|[<>=!]=|\d+(?:st|nd)\b|\d+\+(?!\d)|\d+-\d+\b|[^\W_]+(?:'s)?|\S")
_SHORT = {
    "pop": "population",
    "d6": "1d6",
    "d3": "1d3",
    "1st": "first",
    "2nd": "second",
    "==": "=",
    "sa": "special",
}
_SHORT |= {"op": "operation", "ops": "operation", "limop": "limited operation", "lim": "limited", "w": "with"}
_SHORT |= {word: str(at) for at, word in enumerate(("two", "three", "four", "five", "six"), 2)}
_SHORT |= {"zero": "0", "twice": "2 *", "towards": "toward", "neighbor": "neighbour", "have": "has"}
_SAYINGS = [
    (re.compile(said), meant)
    for said, meant in (
        (r"^(?:(?:is|are) there|there (?:is|are)|does|do) (?=any |\d|no )", ""),
        (r"^(?:is|are) there an? ", "any "),
        (r"^(?:is|are) (?!not\b|at\b)", ""),
        (r"\b(?:both|either) ", ""),
        (r"\bw/o\b", "without"),
        (r"\bw/", "with "),
        (r"\bnext to\b", "adjacent to"),
        (r"\bin (?:a single|the same|any single|1) space\b", "in one space"),
        (r"\b(?:one or more|at least one)\b", "1+"),
        (r"\b(?:at least (\d+)|(\d+) or more)(?= spaces)", r"\1\2+"),
        (r"\btwo or more(?= spaces)", "2+"),
        (r"\b(?:a )?(?:die roll|roll of a die)\b", "1d6"),
        (r"^roll (?=\dd[36] ?[<>])", ""),
        (r"\bcurrently ", ""),
        # A scanner reads 1d6 as 146, and no card counts so high.
        (r"\b([1-3])4([36])\b", r"\1x\2"),
    )
]


@lru_cache(maxsize=4096)
def words_of(text: str) -> Words:
    """Without the bullets, brackets, articles and broken words that a scanner leaves in a line."""
    text = unicodedata.normalize("NFKC", re.sub(r"^\W*[①-⑳]", "", text)).translate(_SIGNS).casefold()
    text = re.sub(r"(?<=[a-z])-\s+(?=[a-z])", "", text)
    text = re.sub(
        r"(?<=\w)-(?=[a-z])|(?<=\d)\s+-\s+(?=\d)", lambda found: "-" if len(found[0]) > 1 else " ", text
    )
    text = re.sub(r"^[\s|\[\]•·●○■▪*©®@✓✔❶-❿'‘\"“]+|[\s|\[\]?.;,'\"”]+$", "", text)
    for said, meant in _SAYINGS:
        text = said.sub(meant, text)
    words = " ".join(_SHORT.get(word, word) for word in _WORD.findall(text)).split()
    return tuple(_singular(word) for word in words if word != "the")


def _singular(word: str) -> str:
    if len(word) <= 2 or word in ("less", "plus", "minus", "has") or word.endswith(("ss", "'s")):
        return word
    return re.sub(r"ies$", "y", word).removesuffix("s")
