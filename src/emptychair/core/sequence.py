"""The sequence of play on one Event card: who acts next, and what they may do."""

from collections.abc import Collection, Iterable, Mapping
from typing import Final, NamedTuple

EVENT: Final = "event"
OP_ONLY: Final = "op_only"
OP_SPECIAL: Final = "op_special"
LIMITED_OP: Final = "limited_op"
PASS: Final = "pass"

ACTIONS: Final = {
    EVENT: "Event",
    OP_ONLY: "Operation Only",
    OP_SPECIAL: "Operation with Special Activity",
    LIMITED_OP: "Limited Operation",
    PASS: "Pass",
}

Replies = Mapping[str, tuple[str, ...]]
"""A game's table of what the second faction may do after each action of the first."""


class Sequence(NamedTuple):
    eligible: frozenset[str]
    acted: tuple[tuple[str, str], ...] = ()
    """Each faction that has acted, with its action, in order."""
    passed: frozenset[str] = frozenset()
    stay_eligible: frozenset[str] = frozenset()
    forced_ineligible: frozenset[str] = frozenset()

    def waiting(self, order: Iterable[str]) -> list[str]:
        """The factions that may still act, next first. Empty when the card is done."""
        return [] if len(self.acted) >= 2 else [faction for faction in order if faction in self.eligible]

    def next_in(self, order: Iterable[str]) -> str | None:
        """The first of those waiting."""
        for faction in order if len(self.acted) < 2 else ():
            if faction in self.eligible:
                return faction
        return None

    def open_actions(self, replies: Replies) -> tuple[str, ...]:
        """What the next faction may do, besides Pass."""
        return replies[self.acted[0][1]] if self.acted else (EVENT, OP_ONLY, OP_SPECIAL)

    def after(self, faction: str, action: str) -> "Sequence":
        acted = self.acted if action == PASS else (*self.acted, (faction, action))
        passed = self.passed | {faction} if action == PASS else self.passed
        return Sequence(self.eligible - {faction}, acted, passed, self.stay_eligible, self.forced_ineligible)

    def keeping_eligible(self, faction: str) -> "Sequence":
        """`faction` will be eligible on the next card, whatever it does on this one."""
        return self._replace(
            stay_eligible=self.stay_eligible | {faction},
            forced_ineligible=self.forced_ineligible - {faction},
        )

    def made_eligible(self, faction: str, acting: str) -> "Sequence":
        """`faction` may act on this card or, if it has acted or is `acting`, on the next."""
        if faction == acting or faction in dict(self.acted):
            return self.keeping_eligible(faction)
        return self._replace(
            eligible=self.eligible | {faction},
            passed=self.passed - {faction},
            forced_ineligible=self.forced_ineligible - {faction},
        )

    def barring(self, faction: str) -> "Sequence":
        """`faction` is out for the rest of this card and all of the next."""
        return self._replace(
            eligible=self.eligible - {faction},
            stay_eligible=self.stay_eligible - {faction},
            forced_ineligible=self.forced_ineligible | {faction},
        )

    def idle(self, order: Iterable[str]) -> list[str]:
        """The factions that have neither acted nor been barred from the next card."""
        acted, barred = dict(self.acted), self.forced_ineligible
        return [faction for faction in order if faction not in acted and faction not in barred]

    def for_next_card(self, factions: Collection[str]) -> "Sequence":
        return Sequence(self.stay_eligible.union(self.idle(factions)))
