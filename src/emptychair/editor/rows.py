"""A row of a column: how it is read, and how it is written out."""

import re
from contextlib import suppress

from emptychair.bot.pack.implied import ranked_by_total
from emptychair.core.errors import UserError, quoted
from emptychair.core.grammar import capitalised
from emptychair.core.reading import Json
from emptychair.editor.draft import Draft
from emptychair.editor.preview import Meaning
from emptychair.editor.reader import UnsureError
from emptychair.editor.reader.forms import source
from emptychair.editor.reader.stored import as_stored
from emptychair.editor.text import parts_of, spaced

_LEADS = {"most": "most", "highest": "most", "fewest": "fewest", "least": "fewest", "lowest": "fewest"}


def read_row(draft: Draft, faction: str, line: str) -> Json:
    return ranked_by_total(_row(draft, faction, line), draft.data)


def _row(draft: Draft, faction: str, line: str) -> Json:
    first, *rest = [part for part in parts_of(line.strip("\t"), 3) if part] or [""]
    with suppress(UnsureError):
        is_stored = as_stored(
            draft.pack,
            re.sub("^(most|fewest) ", "", first),
            is_number=first.startswith(("most ", "fewest ")),
        )
        if (
            not (rest or is_stored)
            and (read := draft.reader.row(first)).node
            and (read.among or read.when or read.lead)
        ):
            parts = {read.lead or "prefer": read.node, "among": read.among, "when": read.when}
            return {key: source(node) for key, node in parts.items() if node}
    word, _, text = first.partition(" ")
    if word.casefold() == "column" and text:
        row = {"column": draft.column(faction, text)}
    elif word.casefold() in _LEADS and text:
        row = {_LEADS[word.casefold()]: draft.test(text, in_space=True, is_number=True)}
    else:
        row = {"prefer": draft.test(first, in_space=True)}
    for part in rest:
        key, _, text = part.partition(" ")
        if key.casefold() not in ("among", "when"):
            raise UserError(f"{quoted(line)}: put each row on a line of its own")
        row[key.casefold()] = draft.test(text, in_space=key.casefold() == "among")
    return row


def write_row(draft: Draft, row: Json | str) -> str:
    """So that reading it again gives the same."""
    if isinstance(row, str) or "column" in row:
        return f"column {spaced(row if isinstance(row, str) else row['column'])}"
    lead = next(key for key in ("most", "fewest", "prefer") if key in row)
    said = draft.wording(row[lead], is_number=lead != "prefer")
    is_mistakable = said.partition(" ")[0].casefold() in (*_LEADS, "column")
    line = f"{lead} {said}" if lead != "prefer" else f"“{said}”" if is_mistakable else said
    line += f" | among {draft.wording(row['among'])}" if "among" in row else ""
    return line + (f" | when {draft.wording(row['when'], in_space=False)}" if "when" in row else "")


def row_meaning(draft: Draft, row: Json) -> Meaning:
    if "column" in row:
        return Meaning(f"The rows of the column “{spaced(row['column'])}”.")
    return Meaning(
        capitalised(draft.row_said(row)), "judged" if any(map(draft.is_asked, row.values())) else ""
    )
