"""What Operations, Special Activities and the steps of a Round have in common, and the turn that pairs them.

An activity lists its deeds. Each deed has the two halves of a rule: which spaces are legal, and what
happens in one. A player's menus and a bot's instructions both work through those halves.
"""

from collections import defaultdict
from copy import deepcopy
from typing import ClassVar, Self, TypeVar, cast

from emptychair.core.groups import NOBODY, Group, size
from emptychair.core.records import DeedDone
from emptychair.core.spaces import ANY_SPACE, NO_SPACES, Space, Spaces, each, holds
from emptychair.rules.chooser import Chooser
from emptychair.rules.deeds import NOWHERE, Deed, Grant, Lane, Placing
from emptychair.rules.funds import OPERATION, UNLIMITED, Price
from emptychair.rules.purposes import PLACE

A = TypeVar("A", bound="Activity")

FAILED_ROLL = "failed roll"
"""Counted in a turn whose Operation goes on, in part, after a bot's Activation roll has failed."""


class Activity:
    name: ClassVar[str]
    title: ClassVar[str]
    factions: ClassVar[tuple[str, ...]]
    accompanies: ClassVar[tuple[str, ...] | None] = None
    """For a Special Activity that goes only with some Operations, their names."""
    is_special: ClassVar[bool] = False
    joins_operation: ClassVar[bool] = False
    """A Special Activity that can be all that its Operation does."""
    avoids: ClassVar[str] = ""
    """An Operation with which this Special Activity shares no space."""
    paid_from: ClassVar[str] = OPERATION
    """Which of its seat's funds it draws on."""
    opens: ClassVar[tuple[str, ...]] = ()
    """The Operations to which this Special Activity may give a space, by moving pieces."""
    earns: ClassVar[bool] = False
    """A Special Activity that brings in Resources, and so can pay for its Operation."""

    def __init__(self, turn: "Turn") -> None:
        self.turn = turn
        self.seat = seat = turn.seat
        self.state = seat.state
        self.chance = seat.chance
        self.grant = grant = turn.grant
        self.faction = seat.faction
        self.own = seat.state.board.factions[seat.faction].pieces
        self.fund = seat.fund(self.paid_from, free=grant.free)
        self.selected: Spaces = NO_SPACES
        self.stage = 0
        self.is_done = False
        """Whether anything has been done yet. An activity that does nothing does not count."""
        self.is_closed = False
        self.has_rolled = False
        self._chosen_pieces = NOBODY
        """The pieces that came with the deed under way, so that nobody need be asked for them."""
        self.payments = 0
        """How often a player would have paid so far."""
        self.limit = self.space_limit() if grant.spaces is None else grant.spaces
        if self.is_special and turn.allows_operation and turn.allows_special and grant.spaces:
            # An Event's number of spaces for an Operation does not widen its Special Activity.
            self.limit = min(self.limit, self.space_limit())
        self.prepare()
        self.deeds = self.list_deeds()

    def copy(self, seat: Chooser) -> Self:
        """The activity and its turn as they stand, for the same faction's seat in a copy of the play."""
        parts = [part for part in (self, self.turn.operation, self.turn.special) if part]
        swaps: dict[int, object] = {id(part.deeds): {} for part in parts}
        swaps |= {id(self.seat): seat, id(self.state): seat.state, id(self.chance): seat.chance}
        twins = deepcopy(parts, swaps | {id(self.grant): self.grant})
        for twin in twins:
            twin.deeds = twin.list_deeds()
        return cast(Self, twins[0])

    @classmethod
    def ban(cls, turn: "Turn") -> str | None:
        """What forbids it for now, such as a card in play."""
        return None

    @classmethod
    def goes_with(cls, operation: str) -> bool:
        return cls.accompanies is None or operation in cls.accompanies

    def settle_for(self, grant: Grant) -> Grant:
        """For a bot's routine: go on by narrower terms than were granted. Returns the terms until now."""
        granted, self.grant = self.grant, grant
        return granted

    def space_limit(self) -> int:
        return UNLIMITED

    def prepare(self) -> None:
        """Set up what the activity keeps count of."""

    def list_deeds(self) -> dict[str, Deed]:
        raise NotImplementedError

    def begin(self) -> None:
        """What happens once, before the first deed."""

    def settle_space(self) -> None:
        """What falls due once a space is complete, before a bot rolls for another."""

    def conclude(self) -> None:
        """What happens once, after the last space."""

    def after_operation(self) -> None:
        """What a Special Activity does once the whole Operation is over."""

    def unfinished(self) -> str | None:
        """What still has to be done before the activity may end."""
        left = self.state.map.everywhere & ~self.selected
        if self.grant.required and any(self.legal(name) & left for name in self.deeds):
            return "the Event requires it in every space it names"
        return None

    def idle_price(self) -> int | None:
        """What it costs to carry it out with no deed at all, or None if the rules do not allow that."""
        return None

    def can_be_idle(self) -> bool:
        price = self.idle_price()
        return price is not None and not self.is_done and self.fund.affords(price) > 0

    def do_nothing(self) -> None:
        """Carry it out with no deed, which still counts as an Operation."""
        self.pay(self.idle_price() or 0)
        self.record("nothing", NOWHERE)

    @property
    def is_limited(self) -> bool:
        return self.grant.spaces == 1

    def spaces_used(self) -> int:
        return self.selected.bit_count()

    def spaces_left(self) -> int:
        return self.limit - self.spaces_used()

    def unselected(self) -> Spaces:
        """The spaces that could be selected next."""
        taken = self.selected
        if taken.bit_count() >= self.limit:
            return NO_SPACES
        if (special := self.turn.special) and special.avoids:
            taken |= self.turn.taken_from(self)
        return self.state.map.everywhere & self.grant.among & ~taken

    def legal(self, name: str) -> Spaces:
        deed = self.deeds.get(name)
        if deed is None or deed.stage < self.stage or self.is_closed:
            return NO_SPACES
        spaces = self.unselected() if deed.selects else ANY_SPACE
        if deed.revisits:
            spaces |= self.selected
        if deed.price and not self.fund.affords(deed.price):
            spaces &= deed.free_in
        return spaces and spaces & deed.where()

    def price(self, name: str, space: Space) -> int:
        deed = self.deeds[name]
        return 0 if self.grant.free or deed.free_in >> space & 1 else deed.price

    def do(self, name: str, space: Space) -> None:
        """Carry out a deed in one of its legal spaces."""
        deed = self.deeds[name]
        self.stage = deed.stage
        self.pay(self.price(name, space))
        if deed.selects:
            self.select(space, name)
            deed.do(space)
            return
        changes = self.state.changes
        deed.do(space)
        if self.state.changes != changes:
            self.record(name, space)

    def placing(self, name: str) -> Placing | None:
        return self.deeds[name].places

    def place(self, name: str, space: Space, least: int = 1) -> None:
        """Bring what a deed `places` to a space."""
        placing, group, self._chosen_pieces = self.placing(name), self._chosen_pieces, NOBODY
        assert placing is not None
        if not group:
            supply = self.seat.supply(placing.kinds, space)
            group = self.seat.pieces(supply, placing.most(space), PLACE, least=least, at=space)
        self.seat.place(group, space)

    def lanes(self, origins: Spaces = ANY_SPACE, destinations: Spaces = ANY_SPACE) -> list[Lane]:
        """The whole moves that are legal now between these spaces and boxes."""
        box, lanes = self.state.map.available, []
        for name in self.deeds if holds(origins, box) else ():
            if (placing := self.placing(name)) and (pool := self.state.pieces[box] & placing.kinds):
                by_limit: dict[int, Spaces] = defaultdict(lambda: NO_SPACES)
                for space in each(self.legal(name) & destinations):
                    by_limit[min(size(pool), placing.most(space))] |= 1 << space
                lanes += [Lane(name, box, spaces, pool, most) for most, spaces in by_limit.items() if most]
        return lanes

    def send(self, lane: Lane, destination: Space, group: Group) -> None:
        """Make a move that one of `lanes` allows."""
        self._chosen_pieces = group
        self.do(lane.deed, destination)

    def fare(self, lane: Lane, destination: Space) -> Price:
        """Exactly what `send` will cost."""
        return self.quote(lane.deed, destination)

    def select(self, space: Space, deed: str) -> None:
        self.selected |= 1 << space
        self.record(deed, space)

    def count_in(self, part: "Activity") -> None:
        """The spaces of a part of an Operation are the Operation's too, so a roll is owed for them."""
        self.is_done |= part.is_done
        self.selected |= part.selected
        self.payments += part.payments

    def pay(self, price: int) -> None:
        if price and not self.grant.free:
            self.fund.pay(price)
            self.payments += 1

    def close(self) -> None:
        if self.is_done and not self.is_closed:
            self.conclude()
        self.is_closed = True

    def discard(self) -> None:
        """It points back at itself in two ways. Cutting them frees it at once, which keeps memory warm."""
        self.deeds = {}
        del self.turn

    def record(self, deed: str, space: Space) -> None:
        self.is_done = True
        if self.state.trace.on:
            where = None if space == NOWHERE else self.state.map.ids[space]
            self.state.trace.add(DeedDone(self.faction, self.title, deed, where))

    def spent_up(self) -> str:
        """What it has used up besides its spaces, if that is what ends it."""
        return ""

    def quote(self, name: str, space: Space) -> Price:
        """What a deed will cost, also where its rule collects the price along the way."""
        return Price(self.price(name, space), self.fund)


class Turn:
    """One faction's Operation and Special Activity. It enforces the limits between the two."""

    grant = Grant()

    def __init__(
        self, seat: Chooser, grant: Grant | None = None, *, operation: bool = True, special: bool = False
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
