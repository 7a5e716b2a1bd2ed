"""The record of a turn. Reports are views of it, and it becomes JSON only to be stored or sent."""

from collections.abc import Iterable, Sequence
from dataclasses import Field, dataclass, field, fields
from functools import cache
from typing import Any, ClassVar, TypeVar, dataclass_transform

from pydantic import TypeAdapter, ValidationError

from emptychair.core.decisions import Referee
from emptychair.core.errors import UserError
from emptychair.core.reading import Json, dotted, first_fault

_KINDS: dict[str, list[type["Record"]]] = {}


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Record:
    """A subclass is a dataclass, never changed. Several may share a stored `kind`, if their fields differ.

    Every start would wait for each method that `dataclass` writes for each kind, so most are shared.
    """

    kind: ClassVar[str]
    __dataclass_fields__: ClassVar[dict[str, Field[Any]]]

    def __init_subclass__(cls, kind: str = "") -> None:
        cls.kind, cls.__doc__ = kind, cls.__doc__ or cls.__name__
        dataclass(eq=False, repr=False)(cls)
        _KINDS.setdefault(kind, []).append(cls)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and _compared(other) == _compared(self)

    def __hash__(self) -> int:
        return hash(tuple(_compared(self).values()))

    def __repr__(self) -> str:
        given = ", ".join(f"{name}={value!r}" for name, value in _compared(self).items())
        return f"{type(self).__name__}({given})"


def _compared(record: Record) -> dict[str, Any]:
    return {one.name: getattr(record, one.name) for one in fields(record) if one.compare}


R = TypeVar("R", bound=Record)


class Unread(Record):
    """A stored record of a kind that this release does not know. It is kept, and passed over."""

    data: Json


class Trace:
    """Collects records, or drops them when it is off. Check `on` before doing work for a record."""

    __slots__ = ("on", "records", "referee")

    def __init__(self, *, on: bool = True) -> None:
        self.on = on
        self.records: list[Record] = []
        self.referee: Referee | None = None
        """Whoever follows the turn and has a say in the bots' decisions. It needs the trace to be on."""

    def add(self, record: Record) -> None:
        if self.on:
            self.records.append(record)


def of_kind(kind: type[R], trace: Iterable[Record]) -> list[R]:
    return [record for record in trace if isinstance(record, kind)]


def write_trace(trace: Iterable[Record]) -> list[Json]:
    """A field that has its default is left out."""
    return [one.data if isinstance(one, Unread) else {"kind": one.kind, **_written(one)} for one in trace]


def _written(value: Any) -> Any:
    if isinstance(value, Record):
        given = ((one, getattr(value, one.name)) for one in fields(value) if one.compare)
        return {one.name: _written(part) for one, part in given if part != one.default}
    return [_written(part) for part in value] if isinstance(value, list | tuple) else value


def read_trace(stored: Sequence[Json]) -> list[Record]:
    """Raises UserError naming the field."""
    return [_read(data, index) for index, data in enumerate(stored)]


def _read(data: Json, index: int) -> Record:
    if not isinstance(kind := data.get("kind"), str) or not kind:
        raise UserError(f"trace[{index}].kind: missing")
    faults = []
    for reader in _readers(kind) if kind in _KINDS else ():
        try:
            return reader.validate_python(data)
        except ValidationError as error:
            faults.append(first_fault(error))
    if faults:
        raise UserError(f"{dotted(('trace', index, *faults[0][0]))}: {faults[0][1]}")
    return Unread(data)


@cache
def _readers(kind: str) -> list[TypeAdapter[Record]]:
    return [TypeAdapter(shape) for shape in _KINDS[kind]]
