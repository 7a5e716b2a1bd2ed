"""What a step does to the facts and tracks: how it is read, and how it is written out."""

import re

from emptychair.core.errors import UserError, quoted
from emptychair.core.reading import Json
from emptychair.editor.draft import Draft
from emptychair.editor.text import named, plain_signs


def read_effects(draft: Draft, text: str) -> dict[str, str]:
    """From words such as "Alarm −1, Cargo +1, Support = no"."""
    facts = {id: fact.name for id, fact in draft.pack.facts.items() if "question" not in fact.about}
    effects = {}
    for part in filter(str.strip, re.split(r"[,;](?![^(]*\))", plain_signs(text))):
        if not (match := re.fullmatch(r"(.+?)\s*(=|[+-](?=\s*[0-9]+\s*$))(.+)", part.strip())):
            raise UserError(f"{quoted(part.strip())}: write an effect as “Name +1”, “Name −1” or “Name = 2”")
        name, sign, rest = named(match[1], facts, "fact"), match[2], match[3].strip()
        if name in effects:
            raise UserError(f"{facts[name]} is changed twice")
        if sign != "=":
            effects[name] = f"{name} {sign} {rest}"
        else:
            effects[name] = {"yes": "1", "no": "0"}.get(rest.casefold()) or draft.expression(
                rest, in_space=True, is_number=True
            )
    return effects


def write_effects(draft: Draft, effects: Json) -> str:
    def said(name: str, value: object) -> str:
        step = re.fullmatch(
            rf"{name} ([+-]) ([0-9]+)", source := str(int(value) if isinstance(value, bool) else value)
        )
        fact = draft.pack.facts[name]
        if step:
            return f"{fact.name} {step[1].replace('-', '−')}{step[2]}"
        is_plain = source.isdecimal()
        return (
            f"{fact.name} = {fact.shown(int(source)) if is_plain else draft.wording(source, is_number=True)}"
        )

    return ", ".join(said(name, value) for name, value in effects.items())
