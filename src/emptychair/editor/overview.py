"""How complete a pack is, entry by entry, and each entry as the app has read it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from emptychair.bot.pack.outline import event_name
from emptychair.bot.pack.schema import Pack
from emptychair.bot.pack.status import MISSING, PARTIAL, USABLE
from emptychair.core.grammar import counted
from emptychair.editor.draft import Target
from emptychair.editor.text import spaced


class Item(NamedTuple):
    """One line of the editor's list of a pack's entries."""

    group: str
    label: str
    level: str
    note: str
    kind: str
    """A card, an Event, or one of the listings."""
    target: Target


def entries(pack: Pack) -> Iterator[Item]:
    def entry(group: str, label: str, path: str, content: object, kind: str, *target: str) -> Item:
        return Item(group, label, pack.level(path, content), pack.note(path), kind, Target(*target))

    # What the game's own code knows, or what only a file can say, is not offered.
    game, vocabulary = "The game", pack.vocabulary
    if not vocabulary.spaces:
        yield entry(game, f"Spaces ({len(pack.spaces)})", "spaces", pack.spaces, "spaces")
        yield entry(game, "Facts and tracks", "facts", pack.facts, "facts")
        yield entry(game, "Factions", "factions", pack.factions, "factions")
        yield entry(game, "Sequence of play", "sequence", pack.sequence.after, "sequence")
    for which in ("first", "second"):
        rows = getattr(pack.chart, which)
        yield entry(game, f"Chart for the {which} faction", f"chart.{which}", rows, "chart", "", which)
    for name in () if "moves" in vocabulary.required else pack.moves or ["moves"]:
        yield entry(game, "Move priorities", f"moves.{name}", pack.moves.get(name), "moves", "", name)
    if not pack.piece_orders:
        shared = pack.priorities.get("all")
        yield entry(game, "Piece Priorities of every faction", "priorities.all", shared, "priorities", "all")
    for name, column in pack.columns.get("all", {}).items():
        yield entry(game, f"Column: {spaced(name)}", f"columns.all.{name}", column, "column", "all", name)
    for id, seat in pack.factions.items():
        if not pack.events:
            check = pack.effective.get(id)
            yield entry(seat.name, "Effectiveness check", f"effective.{id}", check, "effective", id)
        if not pack.piece_orders:
            own = pack.priorities.get(id)
            yield entry(
                seat.name, "Piece and Adversary Priorities", f"priorities.{id}", own, "priorities", id
            )
        if not pack.values:
            steps = pack.round_steps.get(id)
            yield entry(seat.name, f"{pack.symbols.round} steps", f"round_steps.{id}", steps, "round", id)
        cards = {name: card for name, card in pack.cards.items() if card.faction == id}
        for name, card in cards.items():
            for side in ("front", "back"):
                path = f"cards.{name}.{side}"
                yield entry(seat.name, f"Card {name}, {side}", path, getattr(card, side), "card", id, name)
        if (left := seat.cards - len(cards)) > 0:
            label = f"{left} of its {seat.cards} cards" if cards else f"Its {counted(left, 'card')}"
            yield Item(seat.name, label, MISSING, "", "card", Target(id))
        for name, column in pack.columns.get(id, {}).items():
            yield entry(
                seat.name, f"Column: {spaced(name)}", f"columns.{id}.{name}", column, "column", id, name
            )
    for title in sorted(pack.event_cards, key=lambda title: (title.isdecimal() and int(title), title)):
        event = entry("Events", event_name(title), f"event_cards.{title}", True, "event", "", title)
        is_bare = not (pack.event_cards[title].unshaded or pack.event_cards[title].shaded)
        yield event._replace(level=PARTIAL, note="Its top only.") if is_bare else event


def summary(pack: Pack) -> str:
    sides = [
        pack.level(f"cards.{name}.{side}", getattr(card, side))
        for name, card in pack.cards.items()
        for side in ("front", "back")
    ]
    cards = sum(
        max(seat.cards, sum(card.faction == id for card in pack.cards.values()))
        for id, seat in pack.factions.items()
    )
    columns = [entry.level in USABLE for entry in entries(pack) if entry.kind == "column"]
    whole = sum(level in USABLE for level in sides)
    return (
        f"{whole} of {2 * cards} card sides and"
        f" {sum(columns)} of {len(columns)} Space Selection columns are complete."
    )


def label_of(pack: Pack, path: tuple[str, ...]) -> str:
    """An entry by its path, in words."""
    table, name, *rest = (*path, "", "")
    seat = pack.factions[name].name if name in pack.factions else "every faction" if name == "all" else name
    card = re.fullmatch(r"(.+) (?:front|back) \d+", rest[0])
    return {
        "cards": f"card {name}",
        "instructions": f"card {card[1]}" if card else f"the steps of {seat}",
        "round_steps": f"the steps of {seat}",
        "columns": f"the column “{rest[0]}” of {seat}",
        "event_cards": event_name(name),
        "effective": f"the effectiveness check of {seat}",
        "priorities": f"the priorities of {seat}",
        "chart": "the chart",
        "moves": "the move priorities",
        "sequence": "the sequence of play",
        "next_to": "the spaces",
    }.get(table, f"the {table.replace('_', ' ')}")
