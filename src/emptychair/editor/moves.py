"""The move priorities as lines. A row that the app is not sure of keeps only its words."""

import re
from collections.abc import Iterator
from contextlib import suppress

from emptychair.bot.language.syntax import Node, needs_space
from emptychair.bot.pack.fields import listed
from emptychair.core.errors import UserError, quoted
from emptychair.core.reading import Json
from emptychair.editor.draft import Draft, Target
from emptychair.editor.preview import Meaning
from emptychair.editor.reader import UnsureError
from emptychair.editor.reader.forms import source
from emptychair.editor.rows import read_row, row_meaning, write_row
from emptychair.editor.text import lines_of

_VERB = re.compile(r"(?i)(?:^|[:,]\s*)(another origin|origin(?=\s*:)|keep|move|get)\b\s*:?\s*")
_PLACES = {"keep": "origin", "move": "destination"}
_ALL = r"(?i)all|everything|all (?:remaining |other |mov(?:e)?able )?(?:pieces|forces)|the rest"
_UNTIL = r"(?i)(?:enough |sufficient )?(?:pieces |forces )?(?:until|for|to (?:get|gain|take|have|keep)) (.+)"


def write_moves(draft: Draft, at: Target) -> list[str]:
    table = draft.table("moves", at.name)
    lines = [f"origin: {write_row(draft, row)}" for row in listed(table.get("origin_column", []))]
    lines += [line for line, _ in _stored(draft, table)]
    again = table.get("another_origin")
    return lines + ([f"another origin: {draft.wording(again)}"] if again else [])


def _stored(draft: Draft, table: Json) -> Iterator[tuple[str, Json]]:
    for part in _PLACES:
        for row in table.get(part, {}).values():
            names = [draft.pack.factions[id].name for id in row.get("factions", ())]
            starts = [", ".join(names)] if names else []
            starts += [f"if destination {draft.wording(row['toward'])}"] if "toward" in row else []
            starts += [f"if {draft.wording(row['when'])}"] if "when" in row else []
            yield ": ".join([part, *starts, row["says"]]), row


def read_moves(draft: Draft, at: Target, text: str) -> list[Meaning]:
    if at.name in draft.pack.vocabulary.required.get("moves", ()):
        raise UserError(
            "these move priorities say more than the editor's text can, so a file must change them"
        )
    old = draft.table("moves", at.name)
    table: Json = {"origin_column": [], "keep": {}, "move": {}}
    table |= {"origins": old["origins"]} if "origins" in old else {}
    # A hand-written row may say more than its line does.
    kept, said = {line: row for line, row in _stored(draft, old) if len(row) > 1}, []
    for index, line in enumerate(lines_of(text)):
        if not (verb := _VERB.search(line)):
            raise UserError(f"{quoted(line)}: begin the line with “origin:”, “keep:” or “move:”")
        before, kind, words = line[: verb.start()], verb[1].casefold(), line[verb.end() :].rstrip(". ")
        if not words or (before and "origin" in kind):
            raise UserError(f"{quoted(line)}: put what the row says after “{kind}:”")
        if kind == "origin":
            table["origin_column"].append(row := read_row(draft, "all", words))
            meaning = row_meaning(draft, row)
            meaning = meaning._replace(says=f"Pick the origin by: {meaning.says}.")
        elif kind == "another origin":
            test = table["another_origin"] = draft.test(words, in_space=True)
            says = f"Take another origin if the destination {draft.said_of_a_space(test)}."
            meaning = Meaning(says, "judged" if draft.is_asked(test) else "")
        else:
            part, words = ("move", f"get {words}") if kind == "get" else (kind, words)
            row = kept.get(line) or _row(draft, part, f"{before}: {words}" if before else words)
            table[part][f"row_{index + 1}"] = row
            meaning = _meaning(draft, part, row)
        said.append(meaning._replace(typed=line))
    draft.set("moves", at.name, to=table)
    return said


def _row(draft: Draft, part: str, words: str) -> Json:
    *starts, goal = (piece.strip() for piece in words.split(":"))
    goal, *conditions = re.split(r"(?i),? \(?(?:only )?(?:if|where|when) (?!possible)", goal, maxsplit=1)
    row: Json = {"says": goal}
    with suppress(UnsureError):
        for start in (*starts, *(condition.removesuffix(")") for condition in conditions)):
            key, value = _start(draft, part, start)
            if key in row:
                raise UnsureError("two conditions")
            row[key] = value
        return row | _goal(draft, part, goal)
    return {"says": words}


def _start(draft: Draft, part: str, text: str) -> tuple[str, object]:
    """Whose row it is, or when it applies."""
    with suppress(UserError):
        names = re.split(r"\s*(?:[,/&]| and | or )\s*", re.sub(r"(?i)^NP | only$", "", text))
        return "factions", [draft.faction(name) for name in names]
    place = r"(?i)(?:\b(?:in|at) )?(?:the )?\b(origin|destination)\b(?: space)?(?: is\b| has\b)?"
    named = {found.casefold() for found in re.findall(place, text)}
    node = draft.reader.test(re.sub(place, "", text), in_space=True)
    is_toward = part == "keep" and named == {"destination"} and "dice" not in (one.op for one in node.walk())
    if named - {_PLACES[part]} and not is_toward:
        raise UnsureError("about the other space")
    return "toward" if is_toward else "when", source(node)


def _goal(draft: Draft, part: str, text: str) -> Json:
    text, wished = re.subn(r"(?i),? if possible$", "", text)
    if re.fullmatch(_ALL, text):
        return {"until": "false"}
    until = re.fullmatch(_UNTIL, text) or re.fullmatch(r"(?i)get (.+)", text)
    text, vocabulary = until[1] if until else text, draft.pack.vocabulary
    # To keep 2 pieces, or to get 2, is to have at least 2. To move 2 is something else.
    is_a_floor = until or part == "keep"
    text = re.sub(r"(?i)^(?:(\d+)|an?|one) (?!or )", lambda n: f"{n[1] or 1}+ ", text) if is_a_floor else text
    node = draft.reader.test(text, in_space=True)
    if is_a_floor and node.op == "==" and node.parts[1].name != "0":
        # "Keep cubes = Population" is met by any larger number too.
        node = Node(">=", node.parts)
        if part == "keep" and node.parts[1].op != "number":
            return {"until": source(node)} | _pieces(draft, node)
    is_count = node.op == ">=" and node.parts[1].op == "number"
    is_bare = node.op == "term" and vocabulary.terms[node.name].denial is None
    is_odd = any(one.op == "dice" for one in node.walk()) or not needs_space(node, vocabulary)
    if is_odd or is_bare or node.op in ("and", "or") or (node.op == "not" and not until):
        raise UnsureError("no goal")
    goal: Json = {"until": source(node)} | _pieces(draft, node)
    return goal | ({"if_possible": True} if wished or (part == "keep" and not is_count) else {})


def _pieces(draft: Draft, goal: Node) -> Json:
    counted = goal.parts[0] if goal.op in (">=", ">") else goal
    return {"pieces": counted.name} if counted.name in draft.pack.vocabulary.groups else {}


def _meaning(draft: Draft, part: str, row: Json) -> Meaning:
    if len(row) == 1:
        return Meaning(f"{part.title()}: {row['says']}.", "judged")
    place, names = _PLACES[part], [draft.pack.factions[id].name for id in row.get("factions", ())]
    until = str(row.get("until", "false")).casefold()
    text = f"{part.title()} " + (
        "all that may move"
        if until == "false"
        else f"pieces until the {place} {draft.said_of_a_space(row['until'])}"
    )
    text += ", if there are enough" if row.get("if_possible") else ""
    text += f", if the destination {draft.said_of_a_space(row['toward'])}" if "toward" in row else ""
    text += f", if {draft.said(row['when'], subject=f'the {place}')}" if "when" in row else ""
    return Meaning(f"{text} (for {', '.join(names)})." if names else f"{text}.")
