"""A turn as the player sees it, in three layers."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, NamedTuple


@dataclass(frozen=True)
class Change:
    """One thing to do on the table."""

    heading: str
    """The space, or other part of the table, that it is listed under."""
    text: str
    kind: str
    data: dict[str, Any] = field(default_factory=dict)
    """The same as data. `space`, or `origin` and `destination`, say where on the map."""


@dataclass(frozen=True)
class Reason:
    depth: int
    text: str
    record: int
    """The index of the trace record that it puts into words."""


class Because(NamedTuple):
    """A short answer to "Why?"."""

    about: str
    """The action, a stop, or a space."""
    text: str
    record: int
    """The index of the trace record at which it was decided."""


@dataclass(frozen=True)
class Report:
    headline: str
    changes: tuple[Change, ...]
    reasons: tuple[Reason, ...] = ()

    def by_heading(self) -> Iterator[tuple[str, list[Change]]]:
        return ((heading, list(lot)) for heading, lot in groupby(self.changes, lambda change: change.heading))

    def to_json(self) -> dict[str, Any]:
        lists = {"changes": self.changes, "reasons": self.reasons}
        return vars(self) | {name: tuple(dict(vars(entry)) for entry in lot) for name, lot in lists.items()}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Report":
        changes = tuple(Change(**change) for change in data["changes"])
        return cls(data["headline"], changes, tuple(Reason(**reason) for reason in data["reasons"]))
