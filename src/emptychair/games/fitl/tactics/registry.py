"""Routines: the few things that a bot does which a pack can name but data cannot say."""

from collections.abc import Callable
from typing import Any, TypeVar

F = TypeVar("F", bound=Callable[..., Any])

ROUTINES: dict[str, Callable[..., Any]] = {}
"""Filled as the `routines` package is imported, and constant from then on."""


def routine(function: F) -> F:
    """Lets a pack name this function as a `tactic`. Its arguments depend on what names it.

    A step: `(bot, activity, step)` carries the step out. It is called once, if some space qualifies.
    A side of an Event: `(bot)` says whether the Event is effective.
    A guide for a space: `(bot, among)` gives the spaces to keep. With none, the bot declines if it may.
    A guide for pieces: `(bot, pool, at)` gives the part of the pool to take from.
    A guide for a number or a yes or no: `(bot, at)` gives the number.
    A guide for an option: `(bot, at)` gives its id. Anything else leaves it to the guide's `option`.

    `bot` is the bot's seat, and `at` the space that the question is about, or None.
    """
    if function.__name__ in ROUTINES:
        raise ValueError(f"two routines are named {function.__name__}")
    ROUTINES[function.__name__] = function
    return function
