"""A report, as figures for programs and as sheets for people."""

from dataclasses import dataclass, field
from typing import NamedTuple

from emptychair.lab.intervals import Estimate

FORMAT = 1


class Figure(NamedTuple):
    """A row of the CSV, and a line of the JSON. docs/lab.md lists the sections."""

    section: str
    faction: str = ""
    name: str = ""
    detail: str = ""
    number: int | None = None
    out_of: int | None = None
    value: float | None = None
    low: float | None = None
    high: float | None = None


@dataclass
class Sheet:
    title: str
    headings: list[str]
    rows: list[list[str]]
    note: str = ""
    text_columns: int = 1
    """The columns after these hold numbers."""
    is_long: bool = False


@dataclass
class Report:
    title: str
    summary: list[str]
    figures: list[Figure] = field(default_factory=list)
    sheets: list[Sheet] = field(default_factory=list)

    def section(self, name: str) -> list[Figure]:
        return [figure for figure in self.figures if figure.section == name]


def about_run(scenario: str, packs: list[str], seeds: range, games: int, failed: int) -> list[Figure]:
    numbers = {"format": FORMAT, "first_seed": seeds.start, "games": games, "failed": failed}
    return [
        *(Figure("run", name=name, number=number) for name, number in numbers.items()),
        Figure("run", name="scenario", detail=scenario),
        *(Figure("run", name="pack", detail=pack) for pack in packs),
    ]


def counted(number: int, noun: str) -> str:
    """Gives "1 game" or "10,000 games"."""
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def interval(estimate: Estimate, style: str) -> str:
    return "too few games" if estimate.low is None else f"{estimate.low:{style}} to {estimate.high:{style}}"
