"""Asks for what is printed along the top of an Event card, as far as the pack lacks it."""

from collections.abc import Mapping
from typing import Any

from emptychair.bot.pack.event_cards import Heading
from emptychair.bot.pack.outline import event_name
from emptychair.bot.pack.schema import Pack
from emptychair.core.owner_questions import CardTop
from emptychair.core.questions import Choice
from emptychair.rules.cards import SHADED, Top
from emptychair.rules.owner import Owner

_PARTS = ("order", "critical", "other_side")
_MOST_ON_ONE_SCREEN = 4
"""Factions. Four can stand in 24 orders, and five in 120."""


def stored_top(pack: Pack, title: str, factions: Mapping[str, str], old: Top | None = None) -> Top | None:
    """None unless the pack, with anything that the `old` top adds, has all of it."""
    known = pack.event_cards.get(title) or Heading()
    top = {part: getattr(old, part, None) for part in _PARTS}
    for part in (*_PARTS, "ignored"):
        if (given := getattr(known, part)) is not None:
            top[part] = [id for id in given if id in factions]
    return None if None in top.values() else Top.read({"title": title, **top})


def read_top(
    owner: Owner, title: str, factions: Mapping[str, str], *, advice: str = "", in_pairs: bool
) -> Top:
    """`factions` are names by id. With `in_pairs`, one tap names the first two of the order."""
    pack, called = owner.pack, event_name(title)
    known, symbols = pack.event_cards.get(title) or Heading(), pack.symbols
    order, critical, other_side = known.order, known.critical, known.other_side
    shaded = {id: factions[id] for id, one in pack.factions.items() if one.side == SHADED and id in factions}
    asks_sides = other_side is None and bool(symbols.other_side)
    if order is None:
        marks = []
        if critical is None and symbols.critical:
            marks.append((f"Which have {symbols.critical}?\n{advice}".strip(), dict(factions)))
        if asks_sides and shaded:
            marks.append((f"Which have {symbols.other_side}?", shaded))
        order = _read_order(owner, title, factions, tuple(marks), in_pairs=in_pairs)
        owner.learn(("event_cards", title, "order"), order)
    if critical is None and symbols.critical:
        then = (f"And which have {symbols.other_side}?", shaded) if asks_sides and shaded else None
        prompt = f"{called}: which factions have {symbols.critical}?\n{advice}".strip()
        critical = owner.several(f"critical/{title}", prompt, factions, then=then)
        owner.learn(("event_cards", title, "critical"), critical)
    if asks_sides:
        prompt = f"{called}: which factions have {symbols.other_side}?"
        other_side = owner.several(f"other_side/{title}", prompt, shaded)
        owner.learn(("event_cards", title, "other_side"), other_side)
    lists = {"order": order, "critical": critical, "other_side": other_side, "ignored": known.ignored}
    top = {part: [id for id in ids or () if id in factions] for part, ids in lists.items()}
    return Top.read({"title": title, **top})


def _read_order(
    owner: Owner,
    title: str,
    factions: Mapping[str, str],
    marks: tuple[tuple[str, dict[str, str]], ...],
    *,
    in_pairs: bool,
) -> list[str]:
    called, order = event_name(title), []
    whole: dict[str, Any] = {}
    if len(factions) <= _MOST_ON_ONE_SCREEN:
        whole = {
            "kind": CardTop,
            "card": called,
            "factions": dict(factions),
            "in_pairs": in_pairs,
            "marks": marks,
        }
    if in_pairs:
        pairs = [
            Choice(f"{a} {b}", f"{factions[a]}, {factions[b]}") for a in factions for b in factions if a != b
        ]
        order = owner.pick(
            f"order/{title}", f"{called}: which two factions come first?", pairs, **whole
        ).split()
    while left := [Choice(id, name) for id, name in factions.items() if id not in order]:
        so_far = [f"So far: {', '.join(factions[id] for id in order)}"] if order else []
        heading = f"{called}: which faction is {'next' if order else 'first'}?"
        order.append(
            owner.pick("/".join(["order", title, *order]), heading, left, so_far, **({} if order else whole))
        )
    return order
