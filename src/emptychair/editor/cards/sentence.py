"""A step as one sentence, part by part, and in a normal form that holds all that play will use."""

import re
from collections.abc import Iterator

from emptychair.bot.language.english import words_of
from emptychair.bot.language.headings import heading_among, own_heading
from emptychair.bot.pack.deeds import Doing, deeds_of
from emptychair.bot.pack.fields import listed
from emptychair.bot.pack.status import USABLE
from emptychair.core.grammar import capitalised
from emptychair.core.reading import Json
from emptychair.editor.cards.parts import deed_phrase, doing_of
from emptychair.editor.draft import Draft
from emptychair.editor.effects import write_effects
from emptychair.editor.preview import Phrase
from emptychair.editor.reader.forms import normal, source
from emptychair.editor.text import spaced

MARKS = {"star": "with no roll, even after a failed one", "white": "with no roll after it"}


def phrases_of(draft: Draft, faction: str, entry: Json, step: Json) -> list[Phrase]:
    phrases = [*_doing(draft, entry, step)]
    if step.get("by_hand"):
        return [*phrases, Phrase("column", "by hand, in spaces that you pick")]
    if step.get("no_space"):
        phrases.append(Phrase("limit", "once, in no space"))
    else:
        phrases += [*_spaces(draft, step), *_picking(draft, faction, step)]
    if "when" in step:
        phrases.append(Phrase("when", f"only if {draft.said(step['when'])}"))
    if "mark" in step:
        phrases.append(Phrase("mark", MARKS[step["mark"]]))
    if step.get("effects"):
        phrases.append(Phrase("effects", f"with the effect {write_effects(draft, step['effects'])}"))
    return phrases


def sentence_of(phrases: list[Phrase]) -> str:
    """The first few phrases run on, and commas part the others."""
    runs_on = ("count", "pieces", "limit", "where")
    return "".join(f"{' ' if part in runs_on else ', '}{words}" for part, words in phrases).lstrip(", ") + "."


def is_judged(draft: Draft, faction: str, entry: Json, step: Json) -> bool:
    """Whether the owner must decide or do something that the app would otherwise."""
    tests = [step[key] for key in ("when", "limit", "legal", "where") if key in step]
    tests += [
        test for row in listed(step.get("column", [])) if isinstance(row, dict) for test in row.values()
    ]
    lacks_a_column = "heading" in step and "column" not in step and not _own_column(draft, faction, step)
    lacks_a_deed = entry.get("activity") and not step.get("do")
    return bool(step.get("by_hand") or lacks_a_deed or lacks_a_column or any(map(draft.is_asked, tests)))


def normal_form(draft: Draft, faction: str, entry: Json, step: Json) -> str:
    """Two steps that would play differently never share one."""

    def form(expression: object, *, is_test: bool = True) -> str:
        return source(normal(draft.parse(str(expression)), is_test=is_test))

    def row_form(row: Json | str) -> str:
        if isinstance(row, str):
            return f"column {_plain(row)}"
        return " ".join(
            f"{key} {form(test, is_test=key not in ('most', 'fewest'))}" for key, test in row.items()
        )

    doing = step.get("do") or f"“{_plain(step['says'])}”"
    parts = [f"{entry['activity'] or _plain(entry['title'])}: {doing}"]
    parts += [f"pieces {' or '.join(step['pieces'])}"] if "pieces" in step else []
    for key, name in (("count", "count"), ("at_most", "count"), ("limit", "spaces")):
        parts += [f"{name} {form(step[key], is_test=False)}"] if key in step else []
    parts += [f"{key} {form(step[key])}" for key in ("where", "legal", "when") if key in step]
    rows = listed(step.get("column", []))
    if "heading" in step and ((own := _own_column(draft, faction, step)) or step.get("do") or not rows):
        rows = [*rows, own or step["heading"]]
    parts += map(row_form, rows)
    parts += [f"{key} {step[key]}" for key in ("moves", "mark") if key in step]
    parts += [key.replace("_", " ") for key in ("roll", "no_space", "by_hand") if step.get(key)]
    parts += [
        f"effect {name} = {form(value, is_test=False)}" for name, value in step.get("effects", {}).items()
    ]
    return " | ".join(parts)


def _plain(text: str) -> str:
    return " ".join("1" if word in ("a", "an", "one") else word for word in words_of(spaced(text)))


def _doing(draft: Draft, entry: Json, step: Json) -> Iterator[Phrase]:
    if not step.get("do"):
        yield Phrase("doing", capitalised(step["says"]))
        return
    doing, deed = doing_of(step), deeds_of(draft.pack.vocabulary, entry["activity"])[step["do"]]
    verb, _, things = deed_phrase(draft, entry["activity"], doing).partition(" ")
    if not (doing.count or deed.pieces) or not things:
        yield Phrase("doing", deed_phrase(draft, entry["activity"], Doing(doing.deed)))
        return
    takes_one = doing.pieces and deed.count == "one" and things.endswith("s")
    yield Phrase("doing", f"{verb} one of the" if takes_one else verb)
    if doing.count:
        yield Phrase("count", doing.count)
    yield Phrase("pieces" if deed.pieces else "count", re.sub(rf"^{doing.count} ", "", things))


def _spaces(draft: Draft, step: Json) -> Iterator[Phrase]:
    limit = str(step.get("limit", ""))
    yield Phrase("limit", f"in {draft.spaces(limit)}" if limit else "in each space")
    if "where" in step:
        yield Phrase("where", f"that {draft.said_of_a_space(step['where'], plural=limit not in ('', '1'))}")
    if str(step.get("legal", "true")).casefold() != "true":
        yield Phrase("legal", f"allowed if it {draft.said_of_a_space(step['legal'])}")


def _picking(draft: Draft, faction: str, step: Json) -> Iterator[Phrase]:
    rows, is_named = listed(step.get("column", [])), False
    own = _own_column(draft, faction, step) if "heading" in step else None
    for row in [*rows, *filter(None, [own])]:
        if isinstance(row, str):
            is_named = True
            yield Phrase("column", f"by {_column(draft, faction, row)}")
        else:
            best = f"{'in' if 'prefer' in row else 'in the space with'} {draft.row_said(row)}"
            yield Phrase("column", f"then {best}") if is_named else Phrase("first", f"first {best}")
    if not is_named:
        is_missing = "heading" in step and (step.get("do") or not rows)
        words = f"by {_column(draft, faction, step['heading'])}" if is_missing else "at random"
        yield Phrase("column", words)
    if "moves" in step:
        yield Phrase("doing", "by the Move Priorities")


def _own_column(draft: Draft, faction: str, step: Json) -> str | None:
    pack = draft.pack
    entered = [
        name for name in draft.column_names(faction) if any(own.get(name) for own in pack.columns.values())
    ]
    return own_heading(entered, step["says"]) or heading_among(entered, step["heading"])


def _column(draft: Draft, faction: str, name: str) -> str:
    pack = draft.pack
    owners = pack.columns if faction == "all" else (faction, "all")
    levels = (
        pack.level(f"columns.{owner}.{name}", pack.columns.get(owner, {}).get(name)) for owner in owners
    )
    return (
        f"the column “{spaced(name)}”"
        if any(level in USABLE for level in levels)
        else f"the column “{spaced(name)}” in the box"
    )
