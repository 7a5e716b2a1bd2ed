"""A faction's Piece and Adversary Priorities."""

from emptychair.bot.pack.fields import Faction, Name
from emptychair.core.reading import Model

PIECE_LISTS = ("place", "remove_own", "remove_enemy")


class Priorities(Model):
    """Kinds of piece by the ids of their facts, first choice first."""

    place: list[Name] = []
    remove_own: list[Name] = []
    remove_enemy: list[Name] = []
    adversaries: list[Faction] = []
    """Whose pieces it takes first."""
