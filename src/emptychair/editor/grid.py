"""A faction's Space Selection table as it is printed: rows, headings, and a bullet where a column uses a
row.
"""

from dataclasses import dataclass, field
from difflib import SequenceMatcher
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from emptychair.bot.language.english import words_of
from emptychair.bot.language.headings import heading_among
from emptychair.bot.pack.fields import listed
from emptychair.bot.pack.schema import MAX_ROWS
from emptychair.bot.pack.status import USABLE
from emptychair.core.errors import UserError, quoted
from emptychair.editor.draft import Draft
from emptychair.editor.following import followed
from emptychair.editor.preview import Meaning
from emptychair.editor.rows import read_row, row_meaning, write_row
from emptychair.editor.text import lines_of, spaced

MAX_COLUMNS = 20
_SLIP = 1
"""The letters in which a heading may differ from the one that it was typed over."""


@dataclass
class Grid:
    rows: list[str]
    headings: list[str]
    bullets: set[tuple[int, int]] = field(default_factory=set)
    """Each is a row's place and a heading's."""
    unshown: set[int] = field(default_factory=set)
    """The headings that are new since the owner last saw the grid."""

    @classmethod
    def typed(cls, rows: str, headings: str) -> "Grid":
        """The last row of a printed table, which leaves a tie to chance, goes without saying."""
        names = [name.strip() for line in lines_of(headings) for name in line.split("\t") if name.strip()]
        grid = cls([row for row in lines_of(rows) if "random" not in words_of(row)], names)
        if len(grid.rows) > MAX_ROWS or len(names) > MAX_COLUMNS:
            raise UserError(f"a table may have at most {MAX_ROWS} rows and {MAX_COLUMNS} columns")
        for index, name in enumerate(names):
            if heading_among(names[:index], name):
                raise UserError(f"the heading {quoted(name)} is there twice")
        return grid

    def keep_bullets(self, shown_rows: list[str], shown_headings: list[str], ticked: list[str]) -> None:
        """Bullets were ticked on the grid as it was shown. They follow lines that have moved or changed."""
        rows = followed(shown_rows[:MAX_ROWS], self.rows)
        headings = _same_columns(shown_headings[:MAX_COLUMNS], self.headings)
        cells = {f"{row}.{at}": (rows[row], headings[at]) for row in rows for at in headings}
        self.bullets = {cells[cell] for cell in ticked if cell in cells}
        self.unshown = set(range(len(self.headings))) - set(headings.values())

    def recall_bullets(self, stored: "Grid") -> None:
        """A heading that was taken out and is typed again has the bullets that are saved for it."""
        rows = followed(stored.rows, self.rows)
        for row, at in stored.bullets:
            heading = heading_among(self.headings, stored.headings[at])
            if heading and row in rows and (place := self.headings.index(heading)) in self.unshown:
                self.bullets.add((rows[row], place))


def _same_columns(before: list[str], now: list[str]) -> dict[int, int]:
    """Each heading's new place. Headings are alike by nature, so only a slip of spelling is typed over."""
    places = {old: now.index(same) for old, name in enumerate(before) if (same := heading_among(now, name))}
    for old, new in followed(before, now).items():
        one, other = sorted((before[old].casefold(), now[new].casefold()), key=len)
        alike = sum(block.size for block in SequenceMatcher(None, one, other).get_matching_blocks())
        is_respelt = other.startswith(one) or len(other) - alike <= _SLIP
        if is_respelt and old not in places and new not in places.values():
            places[old] = new
    return places


def write_grid(draft: Draft, faction: str) -> Grid:
    """Rows that two columns have in opposite orders are listed twice, as a printed table would list them."""
    columns = {
        name: [write_row(draft, row) for row in listed(column)]
        for name, column in draft.table("columns", faction).items()
    }
    order: dict[tuple[str, int], set[tuple[str, int]]] = {}
    used = []
    for lines in columns.values():
        keys: list[tuple[str, int]] = []
        for line in lines:
            keys.append(next(key for copy in range(999) if _fits(order, keys, key := (line, copy))))
            order.setdefault(keys[-1], set()).update(keys[-2:-1])
        used.append(keys)
    rows = list(TopologicalSorter(order).static_order())
    bullets = {(rows.index(key), at) for at, keys in enumerate(used) for key in keys}
    return Grid([line for line, _ in rows], list(map(spaced, columns)), bullets)


def _fits(
    order: dict[tuple[str, int], set[tuple[str, int]]], above: list[tuple[str, int]], key: tuple[str, int]
) -> bool:
    sorter = TopologicalSorter(order)
    for higher, lower in pairwise([*above[-1:], key]):
        sorter.add(lower, higher)
    try:
        sorter.prepare()
    except CycleError:
        return False
    return True


def unsure_columns(draft: Draft, faction: str) -> list[str]:
    """Those that have rows, of which the app knows only some."""
    pack = draft.pack
    columns = pack.columns.get(faction, {}).items()
    return [
        name for name, rows in columns if rows and pack.level(f"columns.{faction}.{name}", rows) not in USABLE
    ]


def read_grid(draft: Draft, faction: str, grid: Grid) -> list[Meaning]:
    """A column with no bullet is left to the box, and one that the grid does not name stays as it is."""
    rows = [read_row(draft, faction, line) for line in grid.rows]
    for at, heading in enumerate(grid.headings):
        name = heading_among(draft.table("columns", faction), heading) or heading
        column = [row for index, row in enumerate(rows) if (index, at) in grid.bullets]
        draft.set("columns", faction, name, to=column)
        draft.mark(f"columns.{faction}.{name}", is_whole=True)
    return [row_meaning(draft, row)._replace(typed=line) for line, row in zip(grid.rows, rows, strict=True)]
