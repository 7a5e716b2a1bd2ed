"""A bot's Piece and Adversary Priorities, as an order of the kinds of piece."""

from collections.abc import Collection
from functools import lru_cache

from emptychair.bot.pack.outline import PRIORITY_LEADS, priority_line
from emptychair.bot.pack.schema import Pack
from emptychair.bot.pack.status import USABLE
from emptychair.core.groups import NO_KINDS, Kinds, Order, joined, split
from emptychair.rules.board import Board


def ranks(pack: Pack, board: Board, faction: str, purpose: str, players: Collection[str]) -> list[Kinds]:
    """Sets of kinds, first choice first. The pack does not say how the kinds within one set rank."""
    purpose = purpose if purpose in ("remove_own", "remove_enemy") else "place"
    listed = _list(pack, faction, purpose)
    if purpose == "remove_own" and not listed:
        listed = _list(pack, faction, "place")[::-1]
    sides = []
    if purpose == "remove_enemy":
        named = [board.factions[id].pieces for id in _list(pack, faction, "adversaries")]
        sides = named or [joined(board.factions[id].pieces for id in players)]
    groups = [pack.vocabulary.groups.get(id, NO_KINDS) for id in listed]
    every_kind = left = joined(board.forces.pieces)
    found = []
    for side in (*sides, every_kind):
        for kinds in (*groups, every_kind):
            if rank := side & kinds & left:
                found.append(rank)
                left &= ~rank
    return found


@lru_cache(maxsize=64)
def order_of(ranked: tuple[Kinds, ...]) -> Order:
    return Order((single,) for kinds in ranked for single, _ in split(kinds))


@lru_cache(maxsize=64)
def players_first(order: Order, theirs: Kinds) -> Order:
    return Order(sorted(order, key=lambda tier: not tier[0] & theirs))


def priority_lines(pack: Pack, faction: str) -> list[str]:
    """For an owner who has to apply them."""
    lists = ((key, _list(pack, faction, key, is_followed=False)) for key in PRIORITY_LEADS)
    return [priority_line(pack, key, names) for key, names in lists if names]


def _list(pack: Pack, faction: str, key: str, *, is_followed: bool = True) -> list[str]:
    """The faction's own list, or else the one for all. One that is partly entered is shown, not followed."""
    for whose in (faction, "all"):
        table = pack.priorities.get(whose)
        is_usable = not is_followed or pack.level(f"priorities.{whose}", table) in USABLE
        if table and is_usable and getattr(table, key):
            return list(getattr(table, key))
    return []
