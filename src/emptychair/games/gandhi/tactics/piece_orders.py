"""A bot's Piece and Adversary Priorities, as an order of the kinds of piece."""

from functools import lru_cache

from emptychair.bot.pack.schema import Pack
from emptychair.bot.pack.status import USABLE
from emptychair.core.groups import NO_KINDS, Kinds, Order, split
from emptychair.games.gandhi.board.pieces import ALL_PIECES, FACTIONS
from emptychair.games.gandhi.tactics.vocabulary import GROUPS


def ranks(pack: Pack, faction: str, purpose: str) -> list[Kinds]:
    """Sets of kinds, first choice first. The pack does not say how the kinds within one set rank."""
    tables = [
        pack.priorities[whose]
        for whose in (faction, "all")
        if pack.level(f"priorities.{whose}", pack.priorities.get(whose)) in USABLE
    ]
    names: list[str] = next(filter(None, (getattr(table, purpose) for table in tables)), [])
    listed = [GROUPS.get(name, NO_KINDS) for name in names]
    adversaries = (
        next(filter(None, (table.adversaries for table in tables)), []) if purpose == "remove_enemy" else []
    )
    found, left = list[Kinds](), ALL_PIECES
    for side in (*(FACTIONS[id].pieces for id in adversaries if id in FACTIONS), ALL_PIECES):
        for kinds in (*listed, ALL_PIECES):
            found += filter(None, [side & kinds & left])
            left &= ~(side & kinds)
    return found


@lru_cache(maxsize=64)
def order_of(sets: tuple[Kinds, ...]) -> Order:
    return Order((single,) for kinds in sets for single, _ in split(kinds))
