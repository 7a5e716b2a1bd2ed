"""Reports as lines of plain text, at most 80 columns wide."""

from collections.abc import Iterable, Iterator
from textwrap import wrap

from emptychair.core.report import Reason, Report

WIDTH = 80


def indented(text: str, depth: int = 0) -> list[str]:
    margin = "  " * depth
    return wrap(text, WIDTH, initial_indent=margin, subsequent_indent=margin + "    ", break_on_hyphens=False)


def change_lines(report: Report) -> Iterator[str]:
    for heading, changes in report.by_heading():
        yield from indented(heading, 1)
        for change in changes:
            yield from indented(change.text, 2)


def reason_lines(reasons: Iterable[Reason]) -> Iterator[str]:
    for reason in reasons:
        yield from indented(reason.text, reason.depth + 1)
