"""Small helpers for English: lists, counts, and names that may be plural."""

from collections.abc import Sequence

NAMED_IN_FULL = 8


def listing(words: Sequence[str], most: int = NAMED_IN_FULL, *, joiner: str = "and") -> str:
    """Gives "A, B and C". A list longer than `most` ends with "and 3 more"."""
    if len(words) > most:
        return f"{', '.join(words[: most - 1])} {joiner} {len(words) - most + 1} more"
    return f" {joiner} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def counted(number: int, singular: str, plural: str = "") -> str:
    """Gives "1 space" or "2 spaces"."""
    return f"{number} {singular if number == 1 else plural or singular + 's'}"


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters alone."""
    return text[:1].upper() + text[1:]


def whose(name: str) -> str:
    return f"{name}'" if _is_plural(name) else f"{name}'s"


def does(name: str, singular: str, plural: str) -> str:
    return f"{name} {plural if _is_plural(name) else singular}"


def _is_plural(name: str) -> bool:
    return name.endswith("s") and not name.endswith("ss")


def with_article(words: str) -> str:
    return f"{'an' if words[0] in 'AEIOU' else 'a'} {words}"
