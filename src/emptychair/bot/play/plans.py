"""The levels of a bot, and the choices among which a higher one picks."""

from collections.abc import Mapping
from typing import Final, NamedTuple

from emptychair.bot.pack.cards import TwoSidedCard

PRINTED: Final = "printed"
SHARP: Final = "sharp"
EXPERT: Final = "expert"
LEVELS: Final = (PRINTED, SHARP, EXPERT)

USUAL_PAYMENTS: Final = 3


def above_printed(levels: Mapping[str, str]) -> dict[str, str]:
    return {faction: level for faction, level in levels.items() if level != PRINTED}


class Plan(NamedTuple):
    """One way to take a turn."""

    action: str
    side: str = ""
    """Of the Event."""
    route: TwoSidedCard | None = None
    """A bot card cut down to one way through it."""
    ties: int = 0
    """Seeds its choice among spaces that tie."""
    payments: int = USUAL_PAYMENTS
    """How often it pays for a space, if it plays by a player's rules and so rolls for none."""
