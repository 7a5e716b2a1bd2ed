"""Finds the topics that answer some words, or a whole question."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from functools import lru_cache
from math import log, sqrt
from typing import NamedTuple

from emptychair.core.errors import UserError
from emptychair.core.names import slug
from emptychair.handbook import topics as sections
from emptychair.handbook.topics import Topic

MOST_LETTERS = 200
MOST_FOUND = 20

_FILLERS = frozenset(
    slug(
        "a an and any are as at be by can do does for from get gets happen happens has have how i if in is it"
        " its many may me mean means much my of on or s that the their there this to what when where which"
        " who did will with work works you your"
    ).split("-")
)
_ENDINGS = ("ication", "ation", "ility", "ilitie", "ing", "ied", "ie", "ed", "y", "le", "e")
_SAME = {"fit": "hold", "kill": "remove", "destroy": "remove", "price": "cost", "income": "earn"}
"""Words that players ask with, and the word that the topics use."""
_IN_TITLE, _IN_OTHER_NAMES, _IN_BEST_LINE, _ELSEWHERE = 3.0, 2.2, 1.5, 0.7
_WEIGHTS = {
    sections.EVENTS: 0.8,
    sections.BOT_CARDS: 0.5,
    sections.BOT_STEPS: 0.45,
    sections.BOT_TABLES: 0.45,
    sections.MANUAL: 0.55,
}
"""A rule is more often wanted than a card or a table that only mentions the same words."""
_OF_BOTS = (sections.BOT_CARDS, sections.BOT_STEPS, sections.BOT_TABLES)
_ASKS_FOR_A_BOT = frozenset(["bot", "card", "cards", "column", "priority", "priorities"])


class Found(NamedTuple):
    topic: Topic
    lines: Sequence[str]
    """The one or two that have most of what was asked for."""


class _Indexed(NamedTuple):
    topic: Topic
    title: frozenset[str]
    other_names: frozenset[str]
    lines: list[tuple[str, frozenset[str]]]
    everything: frozenset[str]


def search(topics: Sequence[Topic], query: str) -> list[Found]:
    """The best first. Raises UserError if the query is too long."""
    if len(query) > MOST_LETTERS:
        raise UserError(f"a search may have at most {MOST_LETTERS} characters")
    indexed, typed = [_indexed(topic) for topic in topics], _words(query)
    known = frozenset[str]().union(*(one.everything for one in indexed))
    wanted = [word for word in typed if word not in _FILLERS] or typed
    forms = [form for word in dict.fromkeys(wanted) if (form := _forms(word, known))]
    rarity = {
        form: sqrt(log(1 + len(indexed) / sum(not form.isdisjoint(one.everything) for one in indexed)))
        for form in forms
    }
    scored = [_scored(one, rarity, typed) for one in indexed]
    scored = sorted((pair for pair in scored if pair[0]), key=lambda pair: -pair[0])
    return [found for score, found in scored[:MOST_FOUND] if score >= scored[0][0] / 5]


def mentioned(topic: Topic, topics: Sequence[Topic]) -> list[Topic]:
    """The terms and activities that a topic names, and does not link to already."""
    if topic.section == sections.MANUAL:
        return []
    text = " ".join(line for part in topic.parts for line in part.lines())
    linked = {topic.id, *(link for part in topic.parts for link in part.links)}
    return [
        other
        for other in topics
        if other.section in (sections.TERMS, sections.OPERATIONS, sections.SPECIALS)
        and other.id not in linked
        and re.search(rf"\b{re.escape(other.title.partition(' and ')[0])}s?\b", text)
    ]


def _scored(one: _Indexed, rarity: dict[frozenset[str], float], typed: list[str]) -> tuple[float, Found]:
    present = {form: worth for form, worth in rarity.items() if form & one.everything}
    if not present:
        return 0, Found(one.topic, ())

    wants_a_number = "many" in typed or "much" in typed

    def worth_of(line: tuple[str, frozenset[str]]) -> float:
        """The title's own words say little about which line is wanted."""
        worths = (worth / (9 if form & one.title else 1) for form, worth in present.items() if form & line[1])
        return sum(worths) * (1.3 if wants_a_number and any(map(str.isdecimal, line[1])) else 1)

    best = sorted(one.lines, key=worth_of, reverse=True)[:2]
    in_line = best[0][1] if best else frozenset()
    lines = [line[0] for line in best if line is best[0] or worth_of(line) > worth_of(best[0]) / 4]
    places = ((one.title, _IN_TITLE), (one.other_names, _IN_OTHER_NAMES), (in_line, _IN_BEST_LINE))
    score = sum(
        worth * next((weight for held, weight in places if form & held), _ELSEWHERE)
        for form, worth in present.items()
    )
    share_found = sum(present.values()) / sum(rarity.values())
    share_of_title = sum(bool(form & one.title) for form in present) / max(1, len(one.title))
    is_wanted = one.topic.section in _OF_BOTS and not _ASKS_FOR_A_BOT.isdisjoint(typed)
    weight = 1 if is_wanted else _WEIGHTS.get(one.topic.section, 1)
    score *= sqrt(share_found) * (1 + min(1, share_of_title) / 2) * weight
    is_named = _words(one.topic.title)[-min(2, len(typed)) :] == typed[-2:]
    return score * (2 if is_named else 1), Found(one.topic, lines)


def _forms(word: str, known: frozenset[str]) -> frozenset[str]:
    """What a typed word stands for: itself, or else the words that it begins, or else one spelt like it."""
    stem = _stem(word)
    if found := known & {stem, _stem(_SAME.get(word, word))}:
        return found
    if word.isdecimal():
        return frozenset()
    if begun := frozenset(other for other in known if other.startswith(stem)):
        return begun
    return frozenset(get_close_matches(stem, known, n=1, cutoff=0.8))


def _indexed(topic: Topic) -> _Indexed:
    lines = [
        (f"{part.heading}: {line}" if part.heading else line, _stems(line) | _stems(part.heading))
        for part in topic.parts
        for line in part.lines()
    ]
    title, other_names = _stems(topic.title), _stems(topic.also)
    everything = title.union(other_names, _stems(topic.caption), *(held for _, held in lines))
    return _Indexed(topic, title, other_names, lines, everything)


@lru_cache(maxsize=8192)
def _stems(text: str) -> frozenset[str]:
    return frozenset(map(_stem, _words(text)))


def _words(text: str) -> list[str]:
    return [word for chunk in text.split() for word in _split(chunk)]


@lru_cache(maxsize=8192)
def _split(chunk: str) -> Sequence[str]:
    """A rule's number, such as 3.2.1, is one word."""
    bare = chunk.strip(".,;:()?")
    return [bare] if bare.replace(".", "").isdecimal() else slug(chunk, " ").split()


@lru_cache(maxsize=8192)
def _stem(word: str) -> str:
    """Rough, so that "marching" finds "marches" and "pacify" finds "Pacification"."""
    word = word.removesuffix("s") if len(word) > 3 and not word.endswith("ss") else word
    ending = next((end for end in _ENDINGS if word.endswith(end) and len(word) - len(end) >= 3), "")
    word = word.removesuffix(ending)
    return word[:-1] if len(word) > 3 and word[-1] == word[-2] and word[-1].isalpha() else word
