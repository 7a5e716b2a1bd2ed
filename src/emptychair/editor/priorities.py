"""A faction's Piece and Adversary Priorities, as a few lines."""

import re

from emptychair.bot.language.headings import heading_among
from emptychair.bot.pack.outline import PRIORITY_LEADS, priority_line
from emptychair.core.errors import UserError, quoted, unknown
from emptychair.editor.draft import Draft, Target
from emptychair.editor.naming import split_names
from emptychair.editor.preview import Meaning
from emptychair.editor.text import lines_of

_STARTS = {
    "place": r"plac(e|ing)( own| friendly)?",
    "remove_own": r"remov(e|ing) (own|friendly)",
    "remove_enemy": r"remov(e|ing)( or replace)?( enemy| adversary)?",
    "adversaries": r"adversar(y|ies)( priorities)?|enemies",
}


def write_priorities(draft: Draft, at: Target) -> list[str]:
    lists = draft.table("priorities", at.faction)
    names = {key: draft.pack.factions if key == "adversaries" else draft.pack.facts for key in PRIORITY_LEADS}
    return [
        f"{lead}: {', '.join(names[key][one].name for one in lists[key])}"
        for key, lead in PRIORITY_LEADS.items()
        if lists.get(key)
    ]


def read_priorities(draft: Draft, at: Target, text: str) -> list[Meaning]:
    """A list may go on over several lines."""
    facts = draft.pack.facts.items()
    pieces = {fact.name: id for id, fact in facts if fact.about == "space" and not fact.permanent}
    lists, key = dict[str, list[str]](), ""
    for line in lines_of(text):
        lead, colon, rest = line.rpartition(":")
        if colon:
            key = next(
                (k for k, form in _STARTS.items() if re.fullmatch(rf"(?i)({form})( pieces)?", lead.strip())),
                "",
            )
        if not key:
            raise UserError(
                f"{quoted(line)}: begin with {', '.join(f'“{lead}:”' for lead in PRIORITY_LEADS.values())}"
            )
        known = [seat.name for seat in draft.pack.factions.values()] if key == "adversaries" else pieces
        for name in split_names(re.sub(r"(?i)[;>→]|\bthen\b", ",", rest), known, "rename one of them"):
            found = (
                draft.faction(name) if key == "adversaries" else pieces.get(heading_among(pieces, name) or "")
            )
            if not found:
                raise UserError(unknown("piece", name, pieces))
            if found in lists.setdefault(key, []):
                raise UserError(f"{quoted(name)} is listed twice")
            lists[key].append(found)
    draft.set("priorities", at.faction, to=lists)
    return [Meaning(priority_line(draft.pack, key, names)) for key, names in lists.items()]
