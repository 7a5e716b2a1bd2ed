"""Any one entry of a pack in words, given its place in the pack's data."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from emptychair.bot.pack.outline import chart_line, event_name, instruction_lines, row_line, side_lines
from emptychair.bot.pack.schema import Pack
from emptychair.core.errors import UserError
from emptychair.core.grammar import capitalised
from emptychair.core.sequence import ACTIONS
from emptychair.editor.draft import Draft, Target
from emptychair.editor.events.event import option_line
from emptychair.editor.lists import LISTINGS
from emptychair.editor.text import spaced

_INDENT = "  "
_EVENT_PARTS = {
    "order": "order of factions",
    "critical": "Critical marks",
    "other_side": "marks for the other side",
    "ignored": "bots that never perform it",
    "unshaded": "unshaded side",
    "shaded": "shaded side",
}


class EntryWords(NamedTuple):
    title: str
    """To stand within a sentence, as "card A" does."""
    lines: list[str]
    """Empty if the pack lacks the entry."""


def entry_words(pack: Pack, place: tuple[str, ...]) -> EntryWords:
    """An entry that only a file can give is shown as its file has it."""
    table, name, part = (*place, "", "")[:3]
    value: Any = pack.data
    for key in place:
        value = value.get(key) if isinstance(value, dict) else None
    title, lines = _worded(pack, table, name, part, value)
    if value is None:
        return EntryWords(title, [])
    with suppress(UserError, LookupError):
        return EntryWords(title, lines())
    return EntryWords(title, _plainly(value))


def _worded(pack: Pack, table: str, name: str, part: str, value: Any) -> tuple[str, Callable[[], list[str]]]:
    """The lines are left to be worked out, since the pack may lack the entry."""
    faction = pack.factions[name].name if name in pack.factions else "every faction"
    match table:
        case "cards":
            return f"card {name}", lambda: _card(pack, name)
        case "columns":
            rows = pack.columns.get(name, {}).get(part, [])
            return f"the column “{spaced(part)}” of {faction}", lambda: [
                capitalised(row_line(row)) for row in rows
            ]
        case "chart":
            return f"the chart for the {name} faction", lambda: list(
                map(chart_line, getattr(pack.chart, name))
            )
        case "event_cards":
            title = f"{event_name(name)} ({_EVENT_PARTS[part]})" if part in _EVENT_PARTS else event_name(name)
            return title, lambda: _event(pack, part, value)
        case "ratings":
            return f"the ratings of Event {name}", lambda: [
                f"{pack.factions[id].name}: {rating}" for id, rating in value.items()
            ]
        case "numbers":
            return f"the number of {name}", lambda: [str(value["card"])]
        case "spaces" if part in pack.facts:
            return f"{name} ({pack.facts[part].name})", lambda: [pack.facts[part].shown(value)]
        case "spaces":
            return f"the space {name}", lambda: [name]
        case "next_to":
            return f"the neighbours of {name}", lambda: [", ".join(value)]
        case "sequence":
            title = f"what may follow {ACTIONS[part]}" if part in ACTIONS else "the first faction's actions"
            return title, lambda: [ACTIONS[action] for action in value] or ["Only Pass"]
        case "factions":
            return f"the faction {faction}", lambda: _plainly(value)
        case "facts" if name in pack.facts:
            return f"the fact “{pack.facts[name].name}”", lambda: _plainly(value)
        case "effective":
            return f"the effectiveness check of {faction}", lambda: _listed(pack, "effective", name, "")
        case "priorities":
            return f"the priorities of {faction}", lambda: _listed(pack, "priorities", name, "")
        case "round_steps":
            return f"the {pack.symbols.round} steps of {faction}", lambda: _listed(pack, "round", name, "")
        case "moves":
            which = f" “{spaced(name)}”" if len(pack.moves) > 1 else ""
            return f"the move priorities{which}", lambda: _listed(pack, "moves", "", name)
        case "instructions":
            return f"the steps “{spaced(part)}” of {faction}", lambda: [
                _INDENT * depth + text for depth, _, text in instruction_lines(pack, name, part, 0, "", "")
            ]
        case "powers":
            return f"the power of {name}", lambda: [value]
        case "status":
            return "what is marked complete", lambda: _plainly(value)
    title = f"“{spaced(name)}” among the {spaced(table)}" if name else f"the {spaced(table)}"
    return title, lambda: _plainly(value)


def _card(pack: Pack, name: str) -> list[str]:
    card = pack.cards[name]
    activation = spaced(str(pack.data["cards"][name].get("activation", 0)))
    lines = [f"For {pack.factions[card.faction].name}"]
    lines += [] if activation == "0" else [f"Activation Number {activation}"]
    for side, path in (("Front", card.front), ("Back", card.back)):
        lines.append(f"{side}:" if path else f"{side}: not entered")
        lines += (_INDENT * depth + text for depth, _, text in side_lines(pack, card.faction, path, 1))
    return lines


def _event(pack: Pack, part: str, value: Any) -> list[str]:
    if not part:
        whole = value.items() if value else ()
        return [
            f"{capitalised(_EVENT_PARTS[key])}: {line}"
            for key, one in whole
            for line in _event(pack, key, one)
        ]
    if part in ("order", "critical", "other_side", "ignored"):
        return [", ".join(pack.factions[id].name for id in value) or "None"]
    return [option_line(Draft(pack, pack.data), option) for option in value]


def _listed(pack: Pack, kind: str, faction: str, name: str) -> list[str]:
    """As the editor shows it."""
    return LISTINGS[kind].write(Draft(pack, pack.data), Target(faction, name))


def _plainly(value: Any) -> list[str]:
    if isinstance(value, dict):
        return [f"{capitalised(spaced(key))}: {'; '.join(_plainly(part))}" for key, part in value.items()]
    if isinstance(value, list):
        return [", ".join(_plainly(part)) for part in value]
    if isinstance(value, bool):
        return ["yes" if value else "no"]
    return [spaced(str(value))]
