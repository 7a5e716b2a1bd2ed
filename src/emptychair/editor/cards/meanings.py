"""Each kind of line on a card, in a plain sentence."""

from emptychair.bot.pack.outline import instruction_lines
from emptychair.core.grammar import capitalised, listing
from emptychair.core.reading import Json
from emptychair.editor.cards.sentence import is_judged, phrases_of
from emptychair.editor.draft import Draft
from emptychair.editor.effects import write_effects
from emptychair.editor.preview import Meaning, TypedStep

GO = {"flip": "flip the card", "draw": "draw another card", "": "go on"}


def of_test(draft: Draft, test: str) -> Meaning:
    return Meaning(f"{capitalised(draft.said(test))}?", "judged" if draft.is_asked(test) else "")


def of_limit(draft: Draft, count: str) -> Meaning:
    return Meaning(f"{capitalised(_spaces(draft, count))}.", "judged" if draft.is_asked(count) else "", 1)


def of_effects(draft: Draft, effects: Json) -> Meaning:
    return Meaning(f"Afterwards: {write_effects(draft, effects)}.", depth=1)


def of_operation(draft: Draft, node: Json, entry: Json, bare_step: TypedStep | None) -> Meaning:
    """`bare_step` is the one that an Operation has if no step is typed under it."""
    rolls = (
        f"Activation Number {draft.amount(entry['activation'])}"
        if entry.get("roll")
        else "no Activation rolls"
    )
    parts = [f"Operation: {entry['title']}", rolls]
    if "limit" in entry:
        parts.append(_spaces(draft, entry["limit"]))
    text = f"{', '.join(parts)}.{' It goes on below.' if 'more' in node else ''}"
    said = of_step(draft, bare_step) if bare_step else Meaning("")
    mark = "judged" if draft.is_asked(entry.get("limit", "0")) else said.mark
    return said._replace(says=f"{text} {said.says}".strip(), mark=mark, depth=0)


def of_letter(draft: Draft, letter: Json, entry: Json, step: TypedStep | None) -> Meaning:
    said = of_step(draft, step) if step else Meaning("")
    start = f"If {draft.said(letter['when'])}: " if "when" in letter else ""
    mark = "judged" if draft.is_asked(letter.get("when", "0")) else said.mark
    return said._replace(says=f"{start}{entry['title']}. {said.says}".strip(), mark=mark, depth=1)


def of_named(draft: Draft, faction: str, name: str, when: str) -> Meaning:
    title, *steps = (text for _, _, text in instruction_lines(draft.pack, faction, name, 0, "", ""))
    start = f"If {draft.said(when)}: " if when else ""
    return Meaning(f"{start}{title}.", "judged" if when and draft.is_asked(when) else "", details=steps)


def of_step(draft: Draft, typed: TypedStep) -> Meaning:
    draft, about = draft.with_facts(typed.facts), (typed.faction, typed.entry, typed.step)
    says = ""
    if typed.unread:
        strange = listing([f"“{words}”" for words in typed.unread])
        says = f"The app cannot account for {strange}, so you would do this step by hand. It understood:"
    elif typed.entry["activity"] and not (typed.step.get("do") or typed.step.get("by_hand")):
        says = f"The app has no such rule for {typed.entry['title']}, so you do this:"
    said = Meaning(says, depth=1, step=typed, phrases=phrases_of(draft, *about))
    if typed.unread:
        return said._replace(mark="warning")
    return said._replace(mark="judged") if is_judged(draft, *about) else said


def _spaces(draft: Draft, count: str) -> str:
    return f"{draft.spaces(count)} in all"
