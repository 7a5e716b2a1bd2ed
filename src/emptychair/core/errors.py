"""Mistakes that a user can put right, and the wording that helps them to."""

from collections.abc import Iterable
from difflib import get_close_matches


class UserError(Exception):
    """Bad input. The message names the cause and is fit to show as it is."""


class UnknownNameError(ValueError):
    """For validators. Finding the nearest name is slow, so it waits until this fault is the one shown."""

    def __init__(self, what: str, name: object, known: Iterable[str]) -> None:
        super().__init__(f"unknown {what} {quoted(name)}")
        self.details = what, name, known


def require(condition: object, field: str, cause: str) -> None:
    if not condition:
        raise UserError(f"{field}: {cause}")


def cause_of(error: ValueError) -> str:
    return unknown(*error.details) if isinstance(error, UnknownNameError) else str(error)


def quoted(value: object, limit: int = 60) -> str:
    """A user's value as it can safely stand in a message: escaped, and cut if long."""
    text = repr(value)
    return text if len(text) <= limit else text[: limit - 1] + "…"


def unknown(what: str, name: object, known: Iterable[str]) -> str:
    """Say that `name` is no `what`, with the nearest known name or a short list of them all."""
    names = list(known)
    message = f"unknown {what} {quoted(name)}"
    folded = {known_name.lower(): known_name for known_name in names}
    if close := get_close_matches(str(name)[:80].lower(), folded, n=1):
        return f"{message}; did you mean {folded[close[0]]!r}?"
    return f"{message}; expected one of: {', '.join(names)}" if 0 < len(names) <= 12 else message
