"""Piece and Adversary Priorities. With no board, the app shows them and the owner applies them."""

import re

from emptychair.bot.pack.outline import PRIORITY_LEADS, priority_line
from emptychair.bot.pack.schema import Pack

_BEARS_ON = {"place": r"(?i)\b(re)?place", "remove_own": r"(?i)\b(remove|replace)"}
_BEARS_ON |= dict.fromkeys(("remove_enemy", "adversaries"), _BEARS_ON["remove_own"])


def priority_lines(pack: Pack, faction: str, words: str | None = None) -> list[str]:
    """With `words`, only the lists that bear on a step so worded."""
    tables = [table for owner in (faction, "all") if (table := pack.priorities.get(owner))]
    lists: dict[str, list[str]] = {
        key: next(filter(None, (getattr(table, key) for table in tables)), []) for key in PRIORITY_LEADS
    }
    return [
        priority_line(pack, key, names)
        for key, names in lists.items()
        if names and (words is None or re.search(_BEARS_ON[key], words))
    ]
