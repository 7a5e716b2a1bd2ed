"""Tells whether words only say what to do in a space, for an activity that the app has no rule for.

Play shows such words as they are, and picks the spaces without them. So they are taken only if each is known
to say nothing about which spaces, how many, or when.
"""

import re

from emptychair.bot.language.english import words_of
from emptychair.editor.draft import Draft

_VERBS = set(
    words_of(
        "activate add arrest build buy capture close convert degrade destroy eliminate exchange flip free"
        " gain give go hide improve increase lose lower move open pay place put raise reduce release relocate"
        " remove replace return reveal set shift spend steal swap take transfer turn"
    )
)
_NOUNS = set(
    words_of(
        "piece marker force unit cube level step action resource enemy adversary friendly own active passive"
        " underground neutral available destination"
    )
)
_COUNTS = re.compile(r"an?|one|all|\d{1,2}|[1-9]d[36]")
_JOINTS = {"and", "or", "and/or", "/", "+", "to", "toward", "with", "of", "by", "for"}
_BATCHES = re.compile(r"(?i) in (?:sets|groups) of \w+(?: only)?$")
_NO_NOUNS = set(words_of("not no never except but first last even only most fewest other same space time"))


def only_says_what(draft: Draft, title: str, text: str) -> bool:
    batch = _BATCHES.search(text)
    if batch and not any(_COUNTS.fullmatch(word) for word in words_of(batch[0])):
        return False
    articled = re.sub(r"(?i)\bthe\b", "a", _BATCHES.sub("", text))
    words = words_of(re.sub(r"(?i)\bup to (?=\w+ \w)", "", articled))
    verbs = _VERBS | {word for name in (title, *draft.activities) for word in words_of(name)}
    known = verbs | _NOUNS | _own_words(draft)
    if not words or words[0] not in verbs or words[-1] in _JOINTS:
        return False
    for before, word, after in zip(words, words[1:], (*words[2:], ""), strict=False):
        if _COUNTS.fullmatch(word):
            # A number that counts nothing might be one of spaces.
            is_fitting = (bool(after) or before in ("by", "to")) and not _COUNTS.fullmatch(after)
        else:
            is_one_thing = bool(_COUNTS.fullmatch(before)) and not after and word.isalpha()
            is_fitting = word in known | _JOINTS or (is_one_thing and word not in _NO_NOUNS | _places(draft))
        if not is_fitting:
            return False
    return True


def names_a_track(draft: Draft, text: str) -> bool:
    """Whether the words change a track, and name nothing that is in a space."""
    said = f" {' '.join(words_of(text))} "
    named = {
        fact.about
        for fact in draft.pack.facts.values()
        for name in (fact.name, *fact.also)
        if f" {' '.join(words_of(name))} " in said
    }
    return named == {"track"}


def _own_words(draft: Draft) -> set[str]:
    """Those of the pack's pieces, markers, tracks and factions."""
    facts = [
        fact for fact in draft.pack.facts.values() if "question" not in fact.about and not fact.permanent
    ]
    names = [name for fact in facts for name in (fact.name, *fact.also)]
    names += [name for id, faction in draft.pack.factions.items() for name in (id, faction.name)]
    vocabulary = draft.pack.vocabulary
    names += [vocabulary.terms[id].phrase for id in vocabulary.groups if id in vocabulary.terms]
    return {word for name in names for word in words_of(name)} - _NO_NOUNS


def _places(draft: Draft) -> set[str]:
    return {word for fact in draft.pack.facts.values() if fact.permanent for word in words_of(fact.name)}
