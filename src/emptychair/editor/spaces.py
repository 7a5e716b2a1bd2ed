"""A list of spaces, typed as plain lines or pasted from a spreadsheet."""

import csv
import io
import re

from emptychair.bot.pack.schema import Pack
from emptychair.core.errors import UserError, quoted
from emptychair.core.names import slug
from emptychair.core.reading import value_of
from emptychair.editor.draft import Draft
from emptychair.editor.preview import Meaning
from emptychair.editor.text import lines_of, named

_HEADINGS = ("name", "names", "space", "spaces")
_SUMS = ("total", "totals", "sum", "grand-total")


def _permanent(pack: Pack) -> dict[str, str]:
    return {id: fact.name for id, fact in pack.facts.items() if fact.permanent}


def write_spaces(pack: Pack) -> str:
    out, facts = io.StringIO(), {id: name for id, name in _permanent(pack).items() if id in pack.facts_in_use}
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(["Name", *facts.values()])
    for name in pack.space_names.values():
        values = pack.spaces[name]
        writer.writerow([name, *(pack.facts[id].shown(values[id]) if id in values else "" for id in facts)])
    return out.getvalue()


def read_spaces(draft: Draft, text: str) -> list[Meaning]:
    """The list takes the place of the pack's. A fact that it leaves blank stays as it was."""
    pack, permanent = draft.pack, _permanent(draft.pack)
    order, rows = _under_heading(
        _rows(lines_of(text)), permanent, [id for id in permanent if id in pack.facts_in_use]
    )
    if len(rows) > 1 and slug(rows[-1][0]) in _SUMS and slug(rows[-1][0]) not in pack.space_names:
        rows.pop()
    if not rows:
        raise UserError("the list has no space")
    listed: dict[str, str] = {}
    said = []
    for name, *cells in rows:
        if not slug(name):
            raise UserError(f"{quoted(', '.join([name, *cells]))}: the line needs a space's name first")
        if slug(name) in listed:
            raise UserError(f"{quoted(name)} is listed twice")
        if len(cells) > len(order):
            advice = "put each space on a line of its own, and a name that has a comma in quotes"
            raise UserError(f"{name}: more values than facts; {advice}")
        listed[slug(name)] = name = pack.space_names.get(slug(name), name)
        values = dict(pack.spaces.get(name, {}))
        for id, cell in zip(order, cells, strict=False):
            if not cell:
                continue
            try:
                values[id] = value_of(cell, f"{name}: {permanent[id]}")
            except UserError as error:
                advice = (
                    "; if that is part of the name, put the whole name in quotes" if id == order[0] else ""
                )
                raise UserError(f"{error}{advice}") from None
            if not pack.facts[id].is_flag and not cell[-1].isdigit():
                raise UserError(f"{name}: {permanent[id]}: expected a number, not {quoted(cell)}")
        draft.set("spaces", name, to=values)
        known = (f"{pack.facts[id].name} {pack.facts[id].shown(value)}" for id, value in values.items())
        said.append(Meaning(" · ".join([name, *known])))
    for id, name in pack.space_names.items():
        if id not in listed:
            draft.set("spaces", name, to=False)
    return said


def _under_heading(
    rows: list[list[str]], permanent: dict[str, str], usual: list[str]
) -> tuple[list[str], list[list[str]]]:
    """The facts in the order of the cells, `usual` if none is given, and the rows with each name first."""
    labels = {slug(word) for pair in permanent.items() for word in pair}
    while rows and all(len(row) > 1 and not row[0] for row in rows):
        rows = [row[1:] for row in rows]
    for index, row in enumerate(rows):
        words = [slug(cell) for cell in row]
        if labels.intersection(words[1:]) or (words[0] in _HEADINGS and not index):
            break
        if not index and words[0] in labels and set(words) & set(_HEADINGS):
            break
    else:
        return usual, rows
    if index:
        raise UserError(
            f"{quoted(', '.join(row))}: a heading must be the first line; take out those above it"
        )
    at = next((at for at, word in enumerate(words) if word in _HEADINGS and word not in labels), 0)
    heading, *rows = [[*(row[at : at + 1] or [""]), *row[:at], *row[at + 1 :]] for row in rows]
    order = [named(cell, permanent, "permanent fact") for cell in heading[1:]]
    if len(set(order)) < len(order):
        raise UserError("the heading names a fact twice")
    return order, rows


def _rows(lines: list[str]) -> list[list[str]]:
    bare = [re.sub(r'"[^"]*"', "", line) for line in lines]
    mark = next((mark for mark in "\t|;," if any(mark in line for line in bare)), ",")
    rows = []
    for line, outside in zip(lines, bare, strict=True):
        if mark not in outside and re.search(r"[\t|;]|,\s*[0-9]|[\s:(=][0-9]+\)?(\s+\w+)?$", outside):
            advice = "part the values as on the other lines, with commas or tabs, or put the name in quotes"
            raise UserError(f"{quoted(line)}: cannot tell where the name ends; {advice}")
        try:
            cells = next(csv.reader([line], delimiter=mark, skipinitialspace=True, strict=True))
        except csv.Error:
            raise UserError(f"{quoted(line)}: its quotes do not match") from None
        cells = [" ".join(cell.split()) for cell in cells]
        while len(cells) > 1 and not cells[-1]:
            cells.pop()
        rows.append(cells)
    return rows
