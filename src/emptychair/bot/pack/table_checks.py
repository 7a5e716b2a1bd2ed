"""Checks of the tables that describe the game itself, and of the entries that refer to them."""

from collections.abc import Iterator

from emptychair.bot.language.expressions import Expression
from emptychair.bot.pack.cards import MAX_NODES, nodes_in
from emptychair.bot.pack.clauses import Clause
from emptychair.bot.pack.cross_checks import Faults
from emptychair.bot.pack.facts import TURN_TERMS
from emptychair.bot.pack.priorities import PIECE_LISTS
from emptychair.bot.pack.schema import MAX_ROWS, Pack, Place
from emptychair.core.errors import unknown
from emptychair.core.names import slug


def faults_in_tables(pack: Pack) -> Faults:
    for check in (_size_faults, _map_faults, _event_faults, _clause_faults, _effect_faults, _list_faults):
        yield from check(pack)


def _size_faults(pack: Pack) -> Faults:
    for name, card in pack.cards.items():
        for side, path in (("front", card.front), ("back", card.back)):
            if sum(len(node.special or [node]) for node in nodes_in(path)) > MAX_NODES:
                yield ("cards", name, side), f"a side may have at most {MAX_NODES} boxes"
    for which, rows in (("first", pack.chart.first), ("second", pack.chart.second)):
        if len(rows) > MAX_ROWS:
            yield ("chart", which), f"a chart may have at most {MAX_ROWS} rows"


def _map_faults(pack: Pack) -> Faults:
    yield from (
        (("facts", name), "the app has a fact of this name") for name in TURN_TERMS if name in pack.facts
    )
    permanent = [name for name, fact in pack.facts.items() if fact.permanent]
    for space, values in pack.spaces.items():
        if (other := pack.space_names[slug(space)]) != space:
            yield ("spaces", space), f"too like {other!r} to tell apart"
        for name, value in values.items():
            if name not in permanent:
                yield ("spaces", space, name), unknown("permanent fact", name, permanent)
            if not (fact := pack.facts[name]).least <= value <= fact.most:
                yield ("spaces", space, name), f"should be {fact.least} to {fact.most}, not {value}"
    for space, others in pack.next_to.items():
        for name in (space, *others):
            if name not in pack.spaces:
                yield ("next_to", space), unknown("space", name, pack.spaces)


def _event_faults(pack: Pack) -> Faults:
    for title, card in pack.event_cards.items():
        for part in ("order", "critical", "other_side", "ignored"):
            for faction in getattr(card, part) or ():
                if faction not in pack.factions:
                    yield ("event_cards", title, part), unknown("faction", faction, pack.factions)
        if card.order is not None and sorted(card.order) != sorted(pack.factions):
            yield ("event_cards", title, "order"), "should list each faction once"


def _clause_faults(pack: Pack) -> Faults:
    of_spaces = [id for id, fact in pack.facts.items() if fact.about == "space" and not fact.permanent]
    tracks = [id for id, fact in pack.facts.items() if fact.about == "track"]
    for place, clause in _clauses(pack):
        named: dict[str, tuple[list[str | None], list[str]]] = {
            "piece": ([*clause.pieces, *clause.into], of_spaces),
            "marker": ([clause.marker], of_spaces),
            "track": ([clause.track, clause.to_track], tracks),
        }
        for what, (names, known) in named.items():
            yield from ((place, unknown(what, name, known)) for name in names if name and name not in known)


def _clauses(pack: Pack) -> Iterator[tuple[Place, Clause]]:
    for title, card in pack.event_cards.items():
        for side in ("unshaded", "shaded"):
            for index, option in enumerate(getattr(card, side)):
                for number, clause in enumerate(option.clauses):
                    yield ("event_cards", title, side, index, "clauses", number), clause


def _list_faults(pack: Pack) -> Faults:
    pieces = [id for id, fact in pack.facts.items() if fact.about == "space"]
    for owner, lists in pack.priorities.items():
        for key in PIECE_LISTS:
            for name in getattr(lists, key):
                if name not in pieces:
                    yield ("priorities", owner, key), unknown("piece", name, pieces)
    for faction, names in pack.round_steps.items():
        known = [*pack.instructions.get(faction, {}), *pack.instructions.get("all", {})]
        for name in (name for name in names if name not in known):
            yield ("round_steps", faction), unknown(f"instruction for {faction}", name, known)


def _effect_faults(pack: Pack) -> Faults:
    for place, effects, in_space in _effects(pack):
        kinds = ("track", "space") if in_space else ("track",)
        changing = [name for name, fact in pack.facts.items() if fact.about in kinds and not fact.permanent]
        for name in effects:
            if name not in changing:
                yield (
                    (*place, "effects", name),
                    unknown("changing fact" if in_space else "track", name, changing),
                )


def _effects(pack: Pack) -> Iterator[tuple[Place, dict[str, Expression], bool]]:
    for owner, instructions in pack.instructions.items():
        for name, instruction in instructions.items():
            yield ("instructions", owner, name), instruction.effects, False
            for index, step in enumerate(instruction.steps):
                yield ("instructions", owner, name, "steps", index), step.effects, True
    for title, card in pack.event_cards.items():
        for side in ("unshaded", "shaded"):
            for index, option in enumerate(getattr(card, side)):
                yield ("event_cards", title, side, index), option.effects, option.column is not None
    yield from ((place, clause.effects, clause.is_in_spaces) for place, clause in _clauses(pack))
