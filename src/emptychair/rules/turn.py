"""One faction's Operation and Special Activity. The turn enforces its own limits."""

from collections import defaultdict
from typing import TYPE_CHECKING, TypeVar

from emptychair.core.spaces import NO_SPACES, Spaces
from emptychair.rules.activity import Activity, Grant

if TYPE_CHECKING:
    from emptychair.rules.seat import Seat

A = TypeVar("A", bound=Activity)

FAILED_ROLL = "failed roll"
"""Counted in a turn whose Operation goes on, in part, after a bot's Activation roll has failed."""


class Turn:
    grant = Grant()

    def __init__(
        self, seat: "Seat", grant: Grant | None = None, *, operation: bool = True, special: bool = False
    ) -> None:
        self.seat = seat
        self.grant = grant or self.grant
        self.allows_operation = operation
        self.allows_special = special
        self.operation: Activity | None = None
        self.special: Activity | None = None
        self.used: defaultdict[str, int] = defaultdict(int)
        """How often each power with a limit per action has been used."""

    @property
    def has_operated(self) -> bool:
        return self.operation is not None and self.operation.is_done

    @property
    def has_used_special(self) -> bool:
        return self.special is not None and self.special.is_done

    def obstacle(self, kind: type[Activity]) -> str | None:
        """Why an activity cannot be begun now, or None if it can."""
        if self.seat.faction not in kind.factions:
            return f"{self.seat.name} has no {kind.title}"
        if obstacle := self._special_obstacle(kind) if kind.is_special else self._operation_obstacle(kind):
            return obstacle
        return None if self.grant.by_event else kind.ban(self)

    def begin(self, kind: type[A]) -> A:
        """Start an activity, in place of any that did nothing. Raises ValueError if there is an obstacle."""
        if obstacle := self.obstacle(kind):
            raise ValueError(f"{kind.title}: {obstacle}")
        return self.take_up(kind)

    def take_up(self, kind: type[A]) -> A:
        """The same, for a caller that has just found no obstacle."""
        activity = kind(self)
        if kind.is_special:
            self.special = activity
        else:
            self.operation = activity
        activity.begin()
        return activity

    def taken_from(self, activity: Activity) -> Spaces:
        """Spaces that the other half of the turn has put out of an activity's reach."""
        operation, special = self.operation, self.special
        if operation and special and special.avoids == operation.name:
            return (operation if activity is special else special).selected
        return NO_SPACES

    def finish(self) -> None:
        for activity in (self.operation, self.special):
            if activity:
                activity.close()
        if self.special and self.special.is_done:
            self.special.after_operation()

    def _operation_obstacle(self, kind: type[Activity]) -> str | None:
        if not self.allows_operation or (self.operation and self.operation.is_done):
            return "no further Operation is allowed"
        if self.special and self.special.is_done and not self.special.goes_with(kind.name):
            return f"it cannot go with {self.special.title}"
        return None

    def why_no_special(self) -> str | None:
        if not self.allows_special:
            return "no Special Activity is allowed"
        return "the turn has had its Special Activity" if self.has_used_special else None

    def _special_obstacle(self, kind: type[Activity]) -> str | None:
        if obstacle := self.why_no_special():
            return obstacle
        if self.operation and not kind.goes_with(self.operation.name):
            return f"it cannot go with {self.operation.title}"
        return None
