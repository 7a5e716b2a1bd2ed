"""Reads the words that say what a step does: which deed, which pieces and how many.

The editor uses it on a typed line, and the migration on a stored one. Every word counts, or nothing is read.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from emptychair.bot.language.english import Words, words_of
from emptychair.bot.language.vocabulary import DeedWords, Vocabulary
from emptychair.core.groups import NO_KINDS, Kinds, joined
from emptychair.core.names import slug
from emptychair.core.reading import Json

_COUNT = re.compile(r"(?:up to |at most |exactly )?(?:(an?|one)|([1-9]\d?|[1-9]d[36])) (?=\S)")
_LEFT_OUT = re.compile(r"(?: ,)?(?: but)? (?:never|not|no|except) ")


@dataclass(frozen=True)
class Doing:
    deed: str
    pieces: tuple[str, ...] = ()
    """Groups, by name."""
    count: str = ""
    where: str = ""
    """A test that the words imply."""


def activity_titled(vocabulary: Vocabulary, title: str) -> str:
    """Empty if the game has no rule of that name."""
    names = {slug(its): id for id, its in vocabulary.titles.items()}
    names |= {slug(other): id for other, id in vocabulary.other_titles.items()}
    return names.get(slug(title), "")


def deeds_of(vocabulary: Vocabulary, activity: str) -> Mapping[str, DeedWords]:
    """A deed that the game gives no words for goes by its id."""
    given = vocabulary.deed_words.get(activity, {})
    return {
        deed: given.get(deed) or DeedWords([deed.replace("_", " ").capitalize()])
        for deed in vocabulary.activities.get(activity, ())
    }


def piece_names(vocabulary: Vocabulary, facts: Mapping[str, Json]) -> dict[Words, str]:
    """The game's groups of pieces, by each name that the pack's facts give them."""
    return {
        words_of(name): id
        for id, fact in facts.items()
        if id in vocabulary.groups
        for name in (fact.get("name", id), *fact.get("also", ()))
    }


def read_doing(vocabulary: Vocabulary, activity: str, text: str, names: Mapping[Words, str]) -> Doing | None:
    """None unless the words mean exactly one thing. `names` is what `piece_names` gives."""
    said, *left_out = _LEFT_OUT.split(" ".join(words_of(text)), maxsplit=1)
    verb, count, rest = _parted(said)
    named = _groups(rest, names)
    deeds = deeds_of(vocabulary, activity)
    found = [
        Doing(deed, named if _takes(vocabulary, its, named) else (), where=its.only_where.get(way, ""))
        for deed, its in deeds.items()
        for way in its.ways
        if _parted(" ".join(words_of(way)))[::2] == (verb, rest)
    ] or [
        Doing(deed, named)
        for deed, its in deeds.items()
        if _takes(vocabulary, its, named) and any(words_of(way)[0] == verb for way in its.ways)
    ]
    if len(set(found)) != 1:
        return None
    doing, its = found[0], deeds[found[0].deed]
    if left_out:
        if not (named and (banned := _groups(left_out[0], names))):
            return None
        if (kept := kinds_of(vocabulary, named) & ~kinds_of(vocabulary, banned)) != kinds_of(
            vocabulary, named
        ):
            if not (doing.pieces and (pieces := tuple(_groups_in(vocabulary, kept)))):
                return None
            doing = replace(doing, pieces=pieces)
    if doing.pieces and kinds_of(vocabulary, doing.pieces) == kinds_of(vocabulary, tuple(its.pieces)):
        doing = replace(doing, pieces=())
    if count and its.count == "any":
        return replace(doing, count=count)
    is_by_rule = tuple(said.split()) in map(words_of, its.ways) or (count == "1" and its.count == "one")
    return doing if is_by_rule or not count else None


def kinds_of(vocabulary: Vocabulary, groups: tuple[str, ...]) -> Kinds:
    return joined(vocabulary.groups[name] for name in groups) if groups else NO_KINDS


def _parted(text: str) -> tuple[str, str, str]:
    """The verb, the number after it, and the rest."""
    verb, _, rest = text.partition(" ")
    count = ""
    if found := _COUNT.match(rest):
        count, rest = found[2] or "1", rest[found.end() :]
    return verb, count, rest.removesuffix(" marker")


def _groups(text: str, names: Mapping[Words, str]) -> tuple[str, ...]:
    """Empty unless the words are one or more names of pieces, with "or" between them."""
    found = [names.get(tuple(part.split()), "") for part in re.split(r" (?:or|/|and/or) ", text)]
    return tuple(sorted(set(found))) if all(found) else ()


def _takes(vocabulary: Vocabulary, deed: DeedWords, named: tuple[str, ...]) -> bool:
    allowed = kinds_of(vocabulary, tuple(deed.pieces))
    return bool(named) and all(vocabulary.groups[name] & allowed for name in named)


def _groups_in(vocabulary: Vocabulary, kinds: Kinds) -> Iterator[str]:
    return (name for name, single in vocabulary.pieces.items() if single & kinds)
