"""Every part of a pack that is edited as plain lines: how it is written out, and how it is read."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from emptychair.bot.language.english import words_of
from emptychair.bot.language.headings import heading_among
from emptychair.bot.pack.fields import listed
from emptychair.core.errors import UserError, quoted, unknown
from emptychair.core.names import slug
from emptychair.core.sequence import ACTIONS, PASS
from emptychair.editor.cards import read_round, write_round
from emptychair.editor.draft import Draft, Target
from emptychair.editor.effectiveness import read_effective, write_effective
from emptychair.editor.moves import read_moves, write_moves
from emptychair.editor.names import read_factions, read_facts, write_factions, write_facts
from emptychair.editor.preview import Meaning
from emptychair.editor.priorities import read_priorities, write_priorities
from emptychair.editor.reader import UnsureError
from emptychair.editor.reader.forms import source
from emptychair.editor.reader.words import ACTION_WORDS
from emptychair.editor.rows import read_row, row_meaning, write_row
from emptychair.editor.spaces import read_spaces, write_spaces
from emptychair.editor.text import barred, lines_of, named, parts_of

_ACTIONS = {id: name for id, name in ACTIONS.items() if id != PASS}


@dataclass(frozen=True)
class Listing:
    title: str
    advice: str
    write: Callable[[Draft, Target], list[str]]
    read: Callable[[Draft, Target, str], list[Meaning]]
    """It gives what each line was taken to mean."""
    entries: tuple[str, ...] = ()
    """The paths of the statuses that it sets."""
    needs: tuple[str, ...] = ()
    """The parts of a `Target` that it takes."""


# Columns


def _write_rows(draft: Draft, column: Any) -> list[str]:
    return [write_row(draft, row) for row in listed(column or [])]


def _read_column(draft: Draft, at: Target, text: str) -> list[Meaning]:
    rows = [read_row(draft, at.faction, line) for line in lines_of(text)]
    draft.set("columns", *at, to=rows)
    return [row_meaning(draft, row) for row in rows]


# The chart and the sequence of play


def _write_chart(draft: Draft, at: Target) -> list[str]:
    rows = draft.table("chart").get(at.name, [])
    return [
        ACTIONS[row["action"]] + (f": {draft.wording(row['test'], in_space=False)}" if "test" in row else "")
        for row in rows
    ]


def _read_chart(draft: Draft, at: Target, text: str) -> list[Meaning]:
    if at.name not in ("first", "second"):
        raise UserError(unknown("chart", at.name, ("first", "second")))
    rows = []
    for line in lines_of(text):
        with suppress(UnsureError):
            read = draft.reader.chart_row(line)
            rows.append({"action": read.lead} | ({"test": source(read.node)} if read.node else {}))
            continue
        action, test = _chart_parts(line)
        rows.append({"action": action})
        if test:
            rows[-1]["test"] = draft.test(test, in_space=False)
    for which in ("first", "second"):
        if which == at.name or which not in draft.table("chart"):
            draft.set("chart", which, to=rows if which == at.name else [])
    said = [
        Meaning(
            f"If {draft.said(row['test'])}: {ACTIONS[row['action']]}",
            "judged" if draft.is_asked(row["test"]) else "",
        )
        if "test" in row
        else Meaning(f"Otherwise: {ACTIONS[row['action']]}")
        for row in rows
    ]
    if rows and "test" in rows[-1]:
        said.append(Meaning("If no row applies, the bot Passes", "warning"))
    return said


def _chart_parts(line: str) -> tuple[str, str]:
    """The action of a row whose test the reader is not sure of, and that test. Either may come first."""
    if (last := re.fullmatch(r"(.+)(?:[?:→|\t]|->)\s*(.+)", line)) and words_of(last[2]) in ACTION_WORDS:
        return ACTION_WORDS[words_of(last[2])], last[1]
    action, test = parts_of(barred(line), 2)
    return ACTION_WORDS.get(words_of(action)) or named(action, ACTIONS, "action"), test


def _write_sequence(draft: Draft, _: Target) -> list[str]:
    rules = draft.pack.sequence
    lines = [("First", rules.first), *((f"After {ACTIONS[id]}", then) for id, then in rules.after.items())]
    return [f"{lead} | {', '.join(ACTIONS[id] for id in actions)}" for lead, actions in lines]


def _read_sequence(draft: Draft, _: Target, text: str) -> list[Meaning]:
    leads = {"first": "First"} | {id: f"After {name}" for id, name in _ACTIONS.items()}
    for lead, given in (parts_of(barred(line), 2) for line in lines_of(text)):
        actions = [named(action, _ACTIONS, "action") for action in given.split(",") if action.strip()]
        id = named(lead, leads, "start of a line")
        draft.set("sequence", *(["first"] if id == "first" else ["after", id]), to=actions)
    return []


LISTINGS = {
    "spaces": Listing(
        "Spaces",
        "One space to a line, with its permanent facts after commas or tabs. Names alone will do. "
        "A blank is unknown, not a no. This list takes the place of the one before.",
        lambda draft, _: write_spaces(draft.pack).splitlines(),
        lambda draft, _, text: read_spaces(draft, text),
        ("spaces",),
    ),
    "column": Listing(
        "Column",
        "One row to a line, from the top: “most Population”, “no Support”, “2+ Pop”. "
        "A row in other words is kept as you wrote it, for you to judge in play.",
        lambda draft, at: _write_rows(draft, draft.table("columns", at.faction).get(at.name)),
        _read_column,
        ("columns.{faction}.{name}",),
        ("faction", "name"),
    ),
    "chart": Listing(
        "Eligibility chart",
        "One row to a line: the action, a bar or a colon, and its test, as in “Event: the Event is Critical "
        "and the Event would be effective”. A test in other words is asked in play. "
        "The last row needs no test.",
        _write_chart,
        _read_chart,
        ("chart.{name}",),
        ("name",),
    ),
    "effective": Listing(
        "Effectiveness check",
        "First the check in words. Then, to let the app judge stored Events, a line for each kind of action "
        "that helps: its column, a bar, and the spaces where it does.",
        write_effective,
        read_effective,
        ("effective.{faction}",),
        ("faction",),
    ),
    "moves": Listing(
        "Move priorities",
        "Begin each line with “origin:” for a row that picks the origin, “keep:” or “move:”. Factions and "
        "a condition may follow, as in “keep: A, B: if a Base: 2 pieces”, “move: get 3 pieces” or"
        " “move: all”.",
        write_moves,
        read_moves,
        ("moves.{name}",),
        ("name",),
    ),
    "priorities": Listing(
        "Piece and Adversary Priorities",
        "Begin a line with “Place:”, “Remove own:”, “Remove enemy:” or “Adversaries:”, and list the"
        " pieces or "
        "factions with the first choice first.",
        write_priorities,
        read_priorities,
        ("priorities.{faction}",),
        ("faction",),
    ),
    "round": Listing(
        "Steps in a round",
        "Write them as on a card: each part's name and a colon, such as “Redeploy:”, and its numbered "
        "steps below it.",
        lambda draft, at: write_round(draft, at.faction),
        lambda draft, at, text: read_round(draft, draft.faction(at.faction), text),
        ("round_steps.{faction}",),
        ("faction",),
    ),
    "sequence": Listing(
        "Sequence of play",
        "What the first faction may do, and the second: “After Event | Operation with Special Activity”.",
        _write_sequence,
        _read_sequence,
        ("sequence",),
    ),
    "factions": Listing(
        "Factions",
        "Name | how many bot cards it has | the side of an Event that it plays. Type over a name to "
        "rename it, or take its line out to remove it.",
        write_factions,
        read_factions,
        ("factions",),
    ),
    "facts": Listing(
        "Facts and tracks",
        "Name | permanent, changing or track | range, as in “1 to 5”. With no range it is a yes or no. "
        "Type over a name to rename it, or take its line out to remove it.",
        write_facts,
        read_facts,
        ("facts",),
    ),
}


def read_listing(
    draft: Draft, kind: str, at: Target, text: str, *, is_whole: bool, is_new: bool = False
) -> list[Meaning]:
    """A name stands for the entry that has it already, whatever its capitals.

    `is_new` refuses to replace one.
    """
    listing = LISTINGS[kind]
    if "name" in listing.needs and not slug(at.name):
        raise UserError(f"the {listing.title.lower()} needs a name")
    if "faction" in listing.needs and at.faction != "all":
        at = at._replace(faction=draft.faction(at.faction))
    names = [name for own in draft.pack.columns.values() for name in own] if kind == "column" else []
    same = heading_among(draft.column_names(at.faction), at.name) if kind == "column" else None
    at = at._replace(name=same or next((name for name in names if slug(name) == slug(at.name)), at.name))
    if is_new and at.name in names and listing.write(draft, at):
        raise UserError(f"the pack has {quoted(at.name)} already; open it from the pack's list to change it")
    said = listing.read(draft, at, text)
    for entry in listing.entries:
        draft.mark(entry.format(**at._asdict()), is_whole=is_whole)
    return said
