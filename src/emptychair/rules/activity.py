"""What Operations, Special Activities and the steps of a Coup Round have in common.

An activity lists its deeds. Each deed has the two halves of a rule: which spaces are legal, and what
happens in one. A player's menus and a bot's instructions both work through those halves.
"""

from collections import defaultdict
from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, Final, NamedTuple, Self, cast

from emptychair.core.groups import ANY_KIND, NOBODY, Group, Kinds, size
from emptychair.core.records import DeedDone
from emptychair.core.spaces import ANY_SPACE, NO_SPACES, Space, Spaces, each, holds
from emptychair.rules.funds import OPERATION, UNLIMITED, Price
from emptychair.rules.purposes import PLACE

if TYPE_CHECKING:
    from emptychair.rules.seat import Seat
    from emptychair.rules.turn import Turn

NOWHERE: Final = Space(127)
"""Stands in for the space of a deed that has none, such as one that moves a track."""


@dataclass(frozen=True, slots=True)
class Grant:
    """The limits and licences that an action comes with, from the sequence of play or an Event."""

    spaces: int | None = None
    """Replaces the activity's own limit on spaces. 1 makes an Operation Limited."""
    among: Spaces = ANY_SPACE
    free: bool = False
    by_event: bool = False
    """An Event overrides whatever bans the action."""
    required: bool = False
    """The action must take place in every legal space of `among`."""
    origins: Spaces = ANY_SPACE
    destinations: Spaces = ANY_SPACE
    movers: Kinds = ANY_KIND
    targets: Kinds = ANY_KIND


class Placing(NamedTuple):
    """The pieces that a deed brings from Available."""

    kinds: Kinds
    most: Callable[[Space], int]


class Lane(NamedTuple):
    """Up to `most` pieces that a deed may take from one space or box to any one of some others."""

    deed: str
    origin: Space
    destinations: Spaces
    pool: Group
    most: int


class Deed(NamedTuple):
    """One thing that an activity can do. Its name and other words are in the activity's `Menu`."""

    where: Callable[[], Spaces]
    do: Callable[[Space], object]
    price: int = 0
    free_in: Spaces = NO_SPACES
    selects: bool = True
    """It takes up one of the activity's spaces."""
    revisits: bool = False
    """It may also be done in a space that is selected already."""
    stage: int = 0
    """Once a deed is done, those of earlier stages are closed."""
    worthwhile: Callable[[Space], object] | None = None
    """Spares a player the legal spaces in which nothing would happen."""
    places: Placing | None = None
    is_pause: bool = False
    """It only gets part of the activity done early, for a Special Activity that is to come next."""
    is_spaceless: bool = False
    """It is done in `NOWHERE`."""


def if_so(condition: object) -> Spaces:
    """The legal spaces of a deed that has no space."""
    return 1 << NOWHERE if condition else NO_SPACES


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
        self.seat = turn.seat
        self.state = turn.seat.state
        self.chance = turn.seat.play.chance
        self.grant = turn.grant
        self.faction = turn.seat.faction
        self.own = self.state.board.factions[self.faction].pieces
        self.fund = self.seat.fund(self.paid_from, free=self.grant.free)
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
        self.limit = self.space_limit() if self.grant.spaces is None else self.grant.spaces
        self.prepare()
        self.deeds = self.list_deeds()

    def copy(self, seat: "Seat") -> Self:
        """The activity and its turn as they stand, for the same faction's seat in a copy of the play."""
        parts = [part for part in (self, self.turn.operation, self.turn.special) if part]
        swaps: dict[int, object] = {id(part.deeds): {} for part in parts}
        swaps |= {id(self.seat): seat, id(self.state): seat.state, id(self.chance): seat.play.chance}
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

    def spaces_left(self) -> int:
        return self.limit - self.selected.bit_count()

    def unselected(self) -> Spaces:
        """The spaces that could be selected next."""
        if self.selected.bit_count() >= self.limit:
            return NO_SPACES
        spaces = self.state.map.everywhere & self.grant.among & ~self.selected
        return spaces & ~self.turn.taken_from(self) if self.turn.special else spaces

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
        changes = self.state.changes
        deed.do(space)
        if not deed.selects and self.state.changes != changes:
            self.record(name, space)

    def place(self, name: str, space: Space, least: int = 1) -> None:
        """Bring what a deed `places` to a space."""
        placing, group, self._chosen_pieces = self.deeds[name].places, self._chosen_pieces, NOBODY
        assert placing is not None
        if not group:
            supply = self.seat.supply(placing.kinds, space)
            group = self.seat.pieces(supply, placing.most(space), PLACE, least=least, at=space)
        self.seat.place(group, space)

    def lanes(self, origins: Spaces = ANY_SPACE, destinations: Spaces = ANY_SPACE) -> list[Lane]:
        """The whole moves that are legal now between these spaces and boxes."""
        box, lanes = self.state.map.available, []
        for name, deed in self.deeds.items() if holds(origins, box) else ():
            if deed.places and (pool := self.state.pieces[box] & deed.places.kinds):
                by_limit: dict[int, Spaces] = defaultdict(lambda: NO_SPACES)
                for space in each(self.legal(name) & destinations):
                    by_limit[min(size(pool), deed.places.most(space))] |= 1 << space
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
