"""The record of a turn. Reports are views of it; docs/step.md lists the kinds of record."""

from typing import Any

Record = dict[str, Any]
"""Plain JSON data with a `kind`, so that a trace can be stored and sent as it is."""


class Trace:
    """Collects records, or drops them when it is off. Check `on` before doing work for a record."""

    __slots__ = ("on", "records")

    def __init__(self, *, on: bool = True) -> None:
        self.on = on
        self.records: list[Record] = []

    def add(self, kind: str, **fields: Any) -> None:
        if self.on:
            self.records.append({"kind": kind, **fields})
