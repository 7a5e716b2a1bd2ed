"""Each kind of line on a card, in a plain sentence."""

from collections.abc import Sequence

from emptychair.bot.language.headings import heading_among, own_heading
from emptychair.bot.pack.status import USABLE
from emptychair.core.grammar import capitalised, listing
from emptychair.core.reading import Json
from emptychair.editor.draft import Draft
from emptychair.editor.preview import Meaning

_MARKS = {"star": "starred: with no roll, even after a failed one", "white": "with no roll after it"}
GO = {"flip": "flip the card", "draw": "draw another card", "": "go on"}


def of_test(draft: Draft, test: str) -> Meaning:
    return Meaning(f"{capitalised(draft.said(test))}?", "judged" if draft.is_asked(test) else "")


def of_limit(draft: Draft, count: str) -> Meaning:
    return Meaning(
        f"{capitalised(_spaces(draft, count))} in all.", "judged" if draft.is_asked(count) else "", 1
    )


def of_effects(draft: Draft, effects: Json) -> Meaning:
    return Meaning(f"Afterwards: {draft.effect_words(effects)}.", depth=1)


def of_operation(draft: Draft, faction: str, box: Json, entry: Json, *, is_bare: bool) -> Meaning:
    rolls = (
        f"Activation Number {draft.said(entry['activation'])}" if entry.get("roll") else "no Activation rolls"
    )
    parts = [f"Operation: {entry['title']}", rolls]
    parts += [f"{_spaces(draft, entry['limit'])} in all"] if "limit" in entry else []
    text = ", ".join(parts) + "." + " It goes on below." * ("more" in box)
    step = of_step(draft, faction, entry, entry["steps"][0]) if is_bare else Meaning("")
    return Meaning(
        f"{text} {step.says}".strip(), "judged" if draft.is_asked(entry.get("limit", "0")) else step.mark
    )


def of_letter(
    draft: Draft, faction: str, letter: Json, entry: Json, step: Json | None, unread: Sequence[str]
) -> Meaning:
    said = of_step(draft, faction, entry, step, unread) if step else Meaning("")
    start = f"If {draft.said(letter['when'])}: " if "when" in letter else ""
    name = f"{entry['title']}. " * (not step or step.get("says") != entry["title"])
    mark = "judged" if draft.is_asked(letter.get("when", "0")) else said.mark
    return Meaning(f"{start}{name}{said.says}".strip(), mark, 1)


def of_step(draft: Draft, faction: str, entry: Json, step: Json, unread: Sequence[str] = ()) -> Meaning:
    if step.get("by_hand"):
        cause = (
            f"The app cannot account for {listing([f'“{words}”' for words in unread])}. " if unread else ""
        )
        return Meaning(f"{cause}You do this step by hand, and pick its spaces.", "judged", 1)
    given = step.get("column", [])
    rows = given if isinstance(given, list) else [given]
    names = draft.column_names(faction)
    own = (
        (own_heading(names, step["says"]) or heading_among(names, step["heading"]))
        if "heading" in step
        else None
    )
    parts = [capitalised(step["says"])]
    parts += [f"only if {draft.said(step['when'])}"] if "when" in step else []
    parts += [f"in {_spaces(draft, step['limit'])}"] if "limit" in step else []
    parts += [
        f"only where: {draft.said(step[key])}"
        for key in ("legal", "where")
        if step.get(key, "true") != "true"
    ]
    parts += [f"picking by {_row(draft, faction, row)}" for row in [*rows, *filter(None, [own])]]
    parts += ["picking at random"] * (not rows and not step.keys() & {"heading", "no_space"})
    parts += ["by the move priorities"] * ("moves" in step)
    parts += [_MARKS[step["mark"]]] if "mark" in step else []
    parts += ["with Activation rolls"] * bool(step.get("roll"))
    parts += [f"with the effect {draft.effect_words(step['effects'])}"] if step.get("effects") else []
    text = ", ".join(parts) + "."
    tests = [step[key] for key in ("when", "limit", "legal", "where") if key in step]
    tests += [test for row in rows if isinstance(row, dict) for test in row.values()]
    is_judged = any(map(draft.is_asked, tests))
    if "heading" in step and not own and not rows:
        text += " No column has this heading yet, so you pick the spaces."
        is_judged = True
    if entry.get("activity") and not step.get("do"):
        text += f" The app has no such deed for {entry['title']}, so you do it."
        is_judged = True
    return Meaning(text, "judged" if is_judged else "", 1)


def _spaces(draft: Draft, count: str) -> str:
    return f"at most {draft.said(count)} space{'s' * (str(count) != '1')}"


def _row(draft: Draft, faction: str, row: Json | str) -> str:
    if isinstance(row, dict):
        return draft.row_words(row)
    owner = faction if row in draft.pack.columns.get(faction, {}) else "all"
    level = draft.pack.level(f"columns.{owner}.{row}", draft.pack.columns.get(owner, {}).get(row))
    return f"the column “{row}”" + " (not complete yet)" * (level not in USABLE)
