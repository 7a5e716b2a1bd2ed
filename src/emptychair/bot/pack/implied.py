"""What a card or a table leaves unsaid, and is settled before play: a step's column, and "most Support"."""

import re

from emptychair.bot.language.headings import heading_among, heading_begun, own_heading
from emptychair.bot.pack.fields import MAX_NAME, listed
from emptychair.bot.pack.raw import table_at, tables_in
from emptychair.core.names import slug
from emptychair.core.reading import Json


def default_heading(step: Json, title: str) -> str:
    """The heading of the column for a step that names none."""
    if "moves" in step:
        return f"{title} Destination"
    return re.sub(
        r"(?i) (?:up to )?(?:\d+|[1-9]d[36]|an?|one|two|three|four|five|six)(?= )|(?:,| in | with ).*",
        "",
        step["says"],
    )


def ranked_by_total(row: Json, data: Json) -> Json:
    """A row that ranks by Support or Opposition compares its total, unless the owner has ruled otherwise."""
    for lead in ("most", "fewest"):
        if (side := row.get(lead)) in ("support", "opposition") and table_at(data, "facts", f"total_{side}"):
            is_by_level = table_at(data, "rulings", "bots").get("most_support") == "level"
            return row | {lead: f"{side} + active_{side}" if is_by_level else f"total_{side}"}
    return row


def with_columns_named(data: Json) -> Json:
    """The pack with each step's `heading` turned into a column, which is empty if nobody has entered it.

    This is done at each load, so a column serves the cards that were entered before it.
    """
    if not all(isinstance(data.get(key, {}), dict) for key in ("columns", "instructions")):
        return data
    columns = dict(data.get("columns", {}))
    shared = table_at(data, "columns", "all")
    for owner, own in tables_in(data, "columns").items():
        # The editor keeps a `status`, and declares an empty column for a name that it has not met.
        if "status" in data:
            own = {name: rows for name, rows in own.items() if rows != [] or not shared.get(name)}
        columns[owner] = _linked(own, shared)
    instructions = dict(data.get("instructions", {}))
    for owner, own in tables_in(data, "instructions").items():
        instructions[owner] = dict(own)
        for name, entry in tables_in(own).items():
            if isinstance(steps := entry.get("steps"), list):
                instructions[owner][name] = entry | {
                    "steps": [_named(step, owner, columns) for step in steps]
                }
    return data | {"columns": columns, "instructions": instructions}


def _linked(own: Json, shared: Json) -> Json:
    """An empty column that a card named by the start of a heading stands for that heading's column."""
    entered = [name for name, rows in (shared | own).items() if rows]
    return {
        name: [full] if rows == [] and (full := heading_begun(entered, name)) else rows
        for name, rows in own.items()
    }


def _named(step: object, owner: str, columns: Json) -> object:
    if not isinstance(step, dict) or not isinstance(heading := step.get("heading"), str):
        return step
    step = {key: value for key, value in step.items() if key != "heading"}
    rows, says = listed(step.get("column", [])), str(step.get("says", heading))
    known = [*table_at(columns, owner), *table_at(columns, "all")]
    name = own_heading(known, says) or heading_among(known, heading)
    if not name:
        if rows and not step.get("do"):
            return step
        if not slug(heading) or not isinstance(columns.get(owner, {}), dict):
            return step
        name = " ".join(heading.split())[:MAX_NAME]
        columns[owner] = {**columns.get(owner, {}), name: columns.get(owner, {}).get(name, [])}
    return step | {"column": [*rows, name]}
