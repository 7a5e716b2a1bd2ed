"""Matches the stored answers of an unfinished turn to today's questions.

Up to release 0.2.0, a question to the owner was stored as its kind and a checksum of its wording. Where the
wording has since changed, such an answer becomes one to any question of its kind.
"""

import re
from collections.abc import Iterable
from itertools import accumulate
from typing import Any
from zlib import crc32

from emptychair.core.questions import BY_CHANCE, DONE, MAP, RULING, Question

_WITH_CHECKSUM = re.compile(r"([a-z_ ]+):([0-9a-f]{8})")
_BY_HAND = "by_hand"
_STILL_SO_WORDED = (RULING, MAP, "fact")
_RENAMED = {"chart": "action"}
_NO_LONGER_ASKED = ("activation", "wording")
_TOOLS_GONE = ("!activation", "!shuffle", "!turn")


def upgraded(answers: Iterable[list[Any]]) -> tuple[list[Any], ...]:
    kept = []
    for purpose, answer in answers:
        old = _WITH_CHECKSUM.fullmatch(purpose)
        if not old or old[1] in _STILL_SO_WORDED or (old[1], answer) == (_BY_HAND, DONE):
            kept.append([purpose, answer])
        elif old[1] not in _NO_LONGER_ASKED and not (old[1] == _BY_HAND and answer in _TOOLS_GONE):
            kept.append([_RENAMED.get(old[1], old[1]), answer])
    return tuple(kept)


def is_for(question: Question, purpose: str) -> bool:
    """Whether an answer that is stored under this purpose was given to this question."""
    if not (old := _WITH_CHECKSUM.fullmatch(purpose)):
        return question.has_purpose(purpose)
    return question.has_purpose(_BY_HAND) if old[1] == _BY_HAND else has_its_words(question, purpose)


def has_its_words(question: Question, purpose: str) -> bool:
    """Whether the purpose has the checksum of this question, to which lines may have been added since."""
    if not (old := _WITH_CHECKSUM.fullmatch(purpose)) or not question.has_purpose(old[1]):
        return False
    beginnings = accumulate(question.prompt.split("\n"), lambda start, line: f"{start}\n{line}")
    return any(crc32(words.encode("utf-8", "replace")) == int(old[2], 16) for words in beginnings)


def was_done_by_hand(question: Question, purpose: str) -> bool:
    """Whether a player is now asked for their moves in a step that they had marked as done on the table."""
    is_for_a_player = (
        bool(question.faction) and not question.is_read_off and question.purpose not in BY_CHANCE
    )
    return is_for_a_player and purpose.startswith(f"{_BY_HAND}:")
