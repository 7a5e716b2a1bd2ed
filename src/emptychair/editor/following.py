"""Tells which of the lines that an owner sends back are the ones that they were shown."""

from difflib import SequenceMatcher

_ALIKE = 0.7


def followed(before: list[str], now: list[str]) -> dict[int, int]:
    """Each line's new place: where the same words are, or else what was typed over it."""
    places: dict[int, int] = {}
    changes = SequenceMatcher(None, before, now, autojunk=False).get_opcodes()
    for kind, start, end, new_start, _ in changes:
        places |= {old: old - start + new_start for old in range(start, end) if kind == "equal"}
    for old, line in enumerate(before):
        free = [new for new, other in enumerate(now) if other == line and new not in places.values()]
        places |= {old: free[0]} if free and old not in places else {}
    for _, start, end, new_start, new_end in changes:
        olds = [old for old in range(start, end) if old not in places]
        news = [new for new in range(new_start, new_end) if new not in places.values()]
        pairs = [(_likeness(before[old], now[new]), old, new) for old in olds for new in news]
        for likeness, old, new in sorted(pairs, reverse=True):
            if old not in places and new not in places.values() and (likeness > _ALIKE or len(pairs) == 1):
                places[old] = new
    return places


def _likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, one[:60].casefold(), other[:60].casefold()).ratio()
