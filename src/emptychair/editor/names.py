"""The lists of factions and of facts. A line that is typed over renames, and one that is gone removes."""

import re
from collections.abc import Iterator

from emptychair.bot.pack.priorities import PIECE_LISTS
from emptychair.core.errors import UserError, quoted
from emptychair.core.names import slug
from emptychair.core.reading import Json, value_of
from emptychair.editor.draft import Draft, Target
from emptychair.editor.following import followed
from emptychair.editor.overview import label_of
from emptychair.editor.preview import Meaning
from emptychair.editor.text import lines_of, named, parts_of

_FACT_KINDS = ("permanent", "changing", "track")
_SIDES = ("unshaded", "shaded")


def _ids(names: list[str], shown: dict[str, str], known: dict[str, str]) -> list[str]:
    """Each name's id: the one that it has, that of the name that it was typed over, or a new one."""
    by_name = {slug(name): id for id, name in known.items()}
    keys, ids = [slug(name) for name in names], list[str]()
    renamed = {new: list(shown)[old] for old, new in followed(list(map(slug, shown.values())), keys).items()}
    for index, (name, key) in enumerate(zip(names, keys, strict=True)):
        if key in keys[:index]:
            raise UserError(f"{quoted(name)} is listed twice")
        word = re.sub(r"[^a-z0-9_]", lambda match: f"{ord(match[0]):x}", slug(name, "_"))[:50]
        word = word if word[:1].isalpha() else f"n{word}"
        while word in known or word in ids:
            word += "_"
        ids.append(by_name.get(key) or renamed.get(index) or word)
    return ids


def _changes(draft: Draft, table: str, shown: dict[str, str], entries: Json) -> Iterator[Meaning]:
    for id, entry in entries.items():
        draft.set(table, id, to=entry)
        if id not in shown or shown[id] != entry["name"]:
            yield Meaning(
                f"{shown[id]} is renamed {entry['name']}." if id in shown else f"{entry['name']} is added."
            )
    for id, name in shown.items():
        if id in entries:
            continue
        if id in draft.pack.below.get(table, {}):
            yield Meaning(f"{name} stays, because it comes with the app.", "warning")
            continue
        if user := next(_users(draft, table, id), None):
            raise UserError(f"{name} cannot be removed, because {user} uses it")
        draft.set(table, id, to=None)
        yield Meaning(f"{name} is removed.", "warning")


def _users(draft: Draft, table: str, id: str) -> Iterator[str]:
    """The entries that need a faction or a fact."""
    word = re.compile(rf"\b{id}\b" if table == "facts" else rf"'{id}'|\.{id}\b")
    for key in (
        "cards",
        "columns",
        "instructions",
        "chart",
        "moves",
        "effective",
        "round_steps",
        "event_cards",
    ):
        for name, entry in draft.table(key).items():
            is_owned = key in ("columns", "instructions")
            for path, part in (
                {(name, n): e for n, e in entry.items()} if is_owned else {(name,): entry}
            ).items():
                part = [part.get(side) for side in _SIDES] if key == "event_cards" else part
                if part and (
                    word.search(str(part)) or (table == "factions" and name == id and key != "instructions")
                ):
                    yield label_of(draft.pack, (key, *path))


def write_factions(draft: Draft, _: Target) -> list[str]:
    return [
        f"{seat.name} | {seat.cards}" + (f" | {seat.side}" if seat.side else "")
        for seat in draft.pack.factions.values()
    ]


def factions_in(text: str, known: dict[str, str]) -> Json:
    """A comma or a colon will do for a bar."""
    bars = r"(?i)\s*[,:]\s*(?=(?:\d+|(?:un)?shaded)\s*(?:$|[|,]))"
    lines = [parts_of(re.sub(bars, "|", line), 3) for line in lines_of(text)]
    factions: Json = {}
    for id, (name, cards, side) in zip(_ids([line[0] for line in lines], known, known), lines, strict=True):
        cards, side = ("", cards) if cards.casefold() in _SIDES and not side else (cards, side)
        factions[id] = {"name": name, "cards": value_of(cards or "0", name)}
        factions[id] |= {"side": named(side, {side: side for side in _SIDES}, "side")} if side else {}
    if not factions:
        raise UserError("list at least one faction")
    return factions


def read_factions(draft: Draft, _: Target, text: str) -> list[Meaning]:
    known = {id: seat.name for id, seat in draft.pack.factions.items()}
    factions = factions_in(text, known)
    said = list(_changes(draft, "factions", known, factions))
    left = {*factions, *draft.pack.below.get("factions", {})}
    for title, card in draft.table("event_cards").items() if left != set(known) else ():
        for part in card.keys() & {"order", "critical", "other_side", "ignored"}:
            ids = [id for id in card[part] if id in left]
            # An order that lacks a new faction is asked for again.
            draft.set(
                "event_cards", title, part, to=None if part == "order" and len(ids) < len(left) else ids
            )
    for id in known.keys() - left:
        for table in ("instructions", "columns", "round_steps", "priorities"):
            draft.set(table, id, to=None)
    for owner, lists in draft.table("priorities").items():
        if owner in (*left, "all") and not left.issuperset(lists.get("adversaries", ())):
            draft.set(
                "priorities", owner, "adversaries", to=[id for id in lists["adversaries"] if id in left]
            )
    return said


def _shown_facts(draft: Draft) -> dict[str, str]:
    return {id: fact.name for id, fact in draft.pack.facts_in_use.items() if "question" not in fact.about}


def write_facts(draft: Draft, _: Target) -> list[str]:
    return [
        f"{fact.name} | {'permanent' if fact.permanent else 'track' if fact.about == 'track' else 'changing'}"
        + ("" if fact.is_flag else f" | {fact.least} to {fact.most}")
        for fact in map(draft.pack.facts.__getitem__, _shown_facts(draft))
    ]


def read_facts(draft: Draft, _: Target, text: str) -> list[Meaning]:
    known = {id: fact.name for id, fact in draft.pack.facts.items() if "question" not in fact.about}
    bars = r"(?i)\s*[,:]\s*(?=(?:permanent|changing|track|-?\d+ ?(?:to|[-–]) ?\d+)\s*(?:$|[|,]))"
    lines, shown, facts = (
        [parts_of(re.sub(bars, "|", line), 3) for line in lines_of(text)],
        _shown_facts(draft),
        {},
    )
    for id, (name, kind, span) in zip(_ids([line[0] for line in lines], shown, known), lines, strict=True):
        kind, span = ("", kind) if kind[-1:].isdigit() and not span else (kind, span)
        kind = named(kind or "changing", {kind: kind for kind in _FACT_KINDS}, "kind of fact")
        least, _to, most = re.sub(r"(?<=\d) ?[-–] ?(?=\d)", " to ", span or "0 to 1").partition(" to ")
        facts[id] = {
            "name": name,
            "about": "track" if kind == "track" else "space",
            "permanent": kind == "permanent",
            "least": value_of(least, name),
            "most": value_of(most, f"{name}, after “to”"),
        }
    said = list(_changes(draft, "facts", shown, facts))
    gone = shown.keys() - facts.keys() - draft.pack.below.get("facts", {}).keys()
    for space, values in draft.table("spaces").items():
        for id in gone & values.keys():
            draft.set("spaces", space, id, to=None)
    for owner, lists in draft.table("priorities").items():
        for key in lists.keys() & PIECE_LISTS:
            draft.set("priorities", owner, key, to=[id for id in lists[key] if id not in gone])
    return said
