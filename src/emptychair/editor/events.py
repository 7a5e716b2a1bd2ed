"""A stored Event and a faction's effectiveness check, as plain lines."""

import re
from contextlib import suppress

from emptychair.core.errors import UserError, quoted
from emptychair.core.reading import Json
from emptychair.editor.draft import Draft, Target, _barred, lines_of, named, parts_of
from emptychair.editor.naming import split_names
from emptychair.editor.preview import Meaning

_TOP = {"order": "Order", "critical": "Critical", "other_side": "Other side", "ignored": "Not performed"}


def write_event(draft: Draft, at: Target) -> list[str]:
    card, lines = draft.table("event_cards", at.name), []
    for part, lead in _TOP.items():
        if part in card:
            lines.append(f"{lead} | {', '.join(draft.pack.factions[id].name for id in card[part])}")
    for side in ("unshaded", "shaded"):
        for option in card.get(side, []):
            if "column" not in option:
                effects = draft.effect_words(option.get("effects", {}))
                rest = [] if effects in ("", option["says"]) else ["", "", "", effects]
                lines.append(" | ".join([side.title(), option["says"], *rest]))
                continue
            count = f"{'exactly' if option.get('exactly') else 'up to'} {option.get('count', 1)}"
            where, effects = (
                draft.wording(option["where"]) if "where" in option else "",
                draft.effect_words(option.get("effects", {})),
            )
            lines.append(" | ".join([side.title(), option["says"], count, where, option["column"], effects]))
    return lines


def read_event(draft: Draft, at: Target, text: str) -> list[Meaning]:
    card: Json = {"unshaded": [], "shaded": []}
    said = []
    for lead, says, count, where, column, effects in (parts_of(_barred(line), 6) for line in lines_of(text)):
        part = named(lead, _TOP | {"unshaded": "Unshaded", "shaded": "Shaded"}, "start of a line")
        if part in _TOP:
            names = [seat.name for seat in draft.pack.factions.values()]
            card[part] = [draft.faction(name) for name in split_names(says, names, "rename a faction")]
            said.append(
                Meaning(
                    f"{_TOP[part]}: {', '.join(draft.pack.factions[id].name for id in card[part]) or 'none'}."
                )
            )
            continue
        if says and not (count or where or column):
            card[part].append({"says": says, "effects": _track_effects(draft, says, effects)})
            said.append(_meaning(draft, part, card[part][-1]))
            continue
        if not (match := re.fullmatch(r"(exactly |up to )?([0-9]{1,3})", count.casefold())) or not column:
            raise UserError(f"{quoted(says)}: an option needs a number, as in “exactly 2”, and a column")
        option = {"says": says, "count": int(match[2]), "exactly": match[1] == "exactly "}
        option |= {"column": draft.column("all", column), "effects": draft.effects(effects)}
        card[part].append(option | ({"where": draft.test(where, in_space=True)} if where else {}))
        said.append(_meaning(draft, part, card[part][-1]))
    draft.set("event_cards", at.name, to=card)
    return said


def _track_effects(draft: Draft, says: str, given: str) -> dict[str, str]:
    """An option's words may be its effects."""
    effects = draft.effects(given)
    with suppress(UserError):
        effects = effects or draft.effects(says)
    if any(draft.pack.facts[name].about != "track" for name in effects):
        raise UserError(f"{quoted(says)}: an option that changes spaces needs a number and a column")
    return effects


def _meaning(draft: Draft, side: str, option: Json) -> Meaning:
    text = f"{side.title()}: {option['says']}"
    if "column" in option:
        text += (
            f", in {'exactly' if option['exactly'] else 'up to'} {option['count']}"
            f" space{'s' * (option['count'] != 1)}"
        )
        text += f" with {draft.said(option['where'])}" if "where" in option else ""
        text += f", by the column “{option['column']}”"
    text += f". Effect: {draft.effect_words(option['effects'])}" if option["effects"] else ""
    is_judged = draft.is_asked(option.get("where", "0")) or not ("column" in option or option["effects"])
    return Meaning(f"{text}.", "judged" if is_judged else "")


def write_effective(draft: Draft, at: Target) -> list[str]:
    check = draft.table("effective", at.faction)
    counts = [
        column + f" | {draft.wording(test)}" * (test != "true")
        for column, test in check.get("counts", {}).items()
    ]
    return [check["says"], *counts] if check else []


def read_effective(draft: Draft, at: Target, text: str) -> list[Meaning]:
    says, *lines = lines_of(text) or [""]
    counts = {
        draft.column(at.faction, column): draft.test(test or "true", in_space=True)
        for column, test in (parts_of(line, 2) for line in lines)
    }
    draft.set("effective", at.faction, to={"says": says} | ({"counts": counts} if counts else {}))
    return [
        Meaning(
            f"“{column}” helps "
            + ("anywhere." if test == "true" else f"in a space with {draft.said(test)}."),
            "judged" if draft.is_asked(test) else "",
        )
        for column, test in counts.items()
    ]
