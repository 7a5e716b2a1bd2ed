"""Reports as lines of plain text, at most 80 columns wide."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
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


def labelled(label: str, text: str, width: int) -> list[str]:
    """A label with its text beside it, in a column that starts `width` after the margin."""
    start = f"  {label}  ".ljust(width + 4)
    lines = wrap(
        text, WIDTH, initial_indent=start, subsequent_indent=" " * (width + 4), break_on_hyphens=False
    )
    return lines or [start.rstrip()]


def in_columns(items: Sequence[str]) -> list[str]:
    """As many columns as fit, read downward."""
    for number in range(4, 1, -1):
        rows = -(-len(items) // number)
        columns = [items[start : start + rows] for start in range(0, len(items), rows or 1)]
        widths = [max(map(len, column)) + 2 for column in columns]
        if sum(widths) <= WIDTH:
            return [
                "  " + "".join(map(str.ljust, row, widths)).rstrip()
                for row in zip_longest(*columns, fillvalue="")
            ]
    return [line for item in items for line in indented(item, 1)]
