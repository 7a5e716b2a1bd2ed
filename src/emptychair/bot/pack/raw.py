"""Looks into a pack's data before it has been checked, when any entry may have any shape."""

from collections.abc import Iterator
from typing import Any

from emptychair.core.reading import Json


def table_at(data: object, *path: str) -> Json:
    """Empty if there is no table there."""
    for key in path:
        data = data.get(key) if isinstance(data, dict) else None
    return data if isinstance(data, dict) else {}


def tables_in(data: object, *path: str) -> dict[str, Json]:
    """Those members of a table that are tables themselves."""
    return {key: value for key, value in table_at(data, *path).items() if isinstance(value, dict)}


def overlaid(below: Json, above: Json) -> Json:
    """Tables merge key by key. Anything else, lists too, is replaced whole."""
    merged = dict(below)
    for key, value in above.items():
        merged[key] = overlaid(table_at(below, key), value) if isinstance(value, dict) else value
    return merged


def changes(old: Json, new: Json, start: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Any]]:
    """The edits that turn one into the other: each entry's path, and its new value or None."""
    for key in old | new:
        if isinstance(old.get(key), dict) and isinstance(new.get(key), dict):
            yield from changes(old[key], new[key], (*start, key))
        elif old.get(key) != new.get(key):
            yield (*start, key), new.get(key)
