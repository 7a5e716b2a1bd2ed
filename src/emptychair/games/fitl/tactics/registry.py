"""Routines: the few things that a bot does which a pack can name but data cannot say."""

from collections.abc import Callable
from typing import Any, TypeVar

F = TypeVar("F", bound=Callable[..., Any])

ROUTINES: dict[str, Callable[..., Any]] = {}
"""Filled as the `routines` package is imported, and constant from then on."""


def routine(function: F) -> F:
    """Lets a pack name this function as a `tactic`. docs/packs.md gives the arguments for each use."""
    if function.__name__ in ROUTINES:
        raise ValueError(f"two routines are named {function.__name__}")
    ROUTINES[function.__name__] = function
    return function
