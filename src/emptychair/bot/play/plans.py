"""The levels of a bot, and the plans among which a higher one picks."""

from collections.abc import Mapping, Sequence
from typing import Any, Final, NamedTuple

from emptychair.bot.pack.cards import TwoSidedCard
from emptychair.bot.play.answers import Answer

PRINTED: Final = "printed"
SHARP: Final = "sharp"
EXPERT: Final = "expert"
LEVELS: Final = (PRINTED, SHARP, EXPERT)


def above_printed(levels: Mapping[str, str]) -> dict[str, str]:
    return {faction: level for faction, level in levels.items() if level != PRINTED}


class Plan(NamedTuple):
    """One way to take a turn, or a faction's part in a phase of a Round."""

    action: str
    """Empty in a Round."""
    side: str = ""
    """Of the Event."""
    route: TwoSidedCard | None = None
    """A bot card cut down to one way through it."""
    ties: int = 0
    """Seeds its choice among spaces that tie."""
    answers: tuple[Answer, ...] = ()
    """The printed priorities answer whatever these leave open."""

    def plus(self, answer: Answer) -> "Plan":
        return self._replace(answers=(*self.answers, answer))


class Planner:
    """Decides for the bots of a play. This one leaves everything to their charts and cards."""

    def for_action(self, seat: Any) -> Sequence[Plan]:
        """Best first. The next is taken only if one comes to nothing."""
        return ()

    def for_phase(self, seat: Any, phase: str) -> Plan | None:
        return None

    def plays_held_card(self, seat: Any) -> bool | None:
        """Whether the seat plays the card in its hand now, or None if its printed rule decides."""
        return None
