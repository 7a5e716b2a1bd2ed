"""Brings the stored answers of an unfinished turn up to date.

Up to release 0.2.0, a question to the owner was stored as its kind and a checksum of its wording. The
wording cannot be had back from that, so such an answer becomes one to any question of its kind.
"""

import re
from collections.abc import Iterable
from typing import Any

_WITH_CHECKSUM = re.compile(r"([a-z_ ]+):[0-9a-f]{8}")
_RENAMED = {"chart": "action"}
_NO_LONGER_ASKED = ("activation", "wording")
_TOOLS_GONE = ("!activation", "!shuffle", "!turn")


def upgraded(answers: Iterable[list[Any]]) -> tuple[list[Any], ...]:
    kept = []
    for purpose, answer in answers:
        if not (old := _WITH_CHECKSUM.fullmatch(purpose)):
            kept.append([purpose, answer])
        elif old[1] not in _NO_LONGER_ASKED and not (old[1] == "by_hand" and answer in _TOOLS_GONE):
            kept.append([_RENAMED.get(old[1], old[1]), answer])
    return tuple(kept)
