"""Move priorities: for one destination, which origins give which pieces."""

from collections.abc import Container, Iterator, Sequence
from typing import Protocol

from emptychair.bot.language.scope import Scope
from emptychair.bot.pack.columns import Row
from emptychair.bot.pack.moves import MoveRow, MoveRule, MoveTable
from emptychair.bot.play.columns import choose
from emptychair.bot.play.findings import check
from emptychair.core.groups import NOBODY, Group, Kinds, Order, common, lined_up, size
from emptychair.core.records import Kept, Sent
from emptychair.core.spaces import ANY_SPACE, FIRST_SPACE, Space, Spaces, each, set_of


class MovingRules(Protocol):
    """What the rules say about one moving action."""

    @property
    def kinds(self) -> Kinds: ...

    @property
    def spent(self) -> Container[Space]:
        """The spaces in which some pieces have moved already."""

    def sources(self, destination: Space) -> Spaces: ...

    def unmoved(self, origin: Space) -> Group: ...

    def allowed(self, group: Group, order: Order) -> Group:
        """As much of a group as limits on particular kinds of piece allow."""

    def room(self) -> int:
        """How many more pieces may move."""

    def carry(self, origin: Space, destination: Space, group: Group) -> None: ...


class Mover:
    """Applies a move table to one action."""

    def __init__(
        self,
        table: MoveTable,
        scope: Scope,
        route: MovingRules,
        order: Order,
        boarding_order: Order,
        origin_rows: Sequence[Row],
        goal: MoveRow | None = None,
        keeps_what_it_can: bool = False,
    ) -> None:
        self._table = table
        self._scope = scope
        self._route = route
        self._order = order
        self._boarding_order = boarding_order
        self._origin_rows = origin_rows
        keep, move = table.rules_of(scope.faction, keeps_what_it_can)
        self._keep = self._in_force(keep)
        self._move = [goal.rule] if goal else self._in_force(move)
        self._bearings = [row for row in self._keep if row.toward or row.toward_any_of != ANY_SPACE]
        self._origin_test = table.origins.passing if table.origins else None
        self._rolls = True
        self._is_single_trip = bool(goal and goal.at_most)
        self._free: dict[tuple[int, ...], tuple[list[MoveRule], dict[tuple[Space, Group], Group]]] = {}
        """For each sort of destination: the rows that apply, and what they leave free in each origin."""

    def set_aside(self, parts: Container[str]) -> None:
        """For a plan: it may do without the table's "rolls", and without its "keep" rows."""
        self._rolls = "rolls" not in parts
        if "keep" in parts:
            self._keep = self._bearings = []

    def liberties(self) -> list[tuple[str, ...]]:
        """The ways in which `set_aside` could change what moves."""
        without_rolls = [("rolls",)] if any(row.dice for row in self._move) else []
        return [(), *without_rolls, ("rolls", "keep")]

    def learn_from(self, other: "Mover") -> None:
        """Share what is known of the origins with another step of the same action."""
        if other._keep == self._keep and other._order is self._order:
            self._free = other._free

    def might_fill(self, destinations: Spaces, origins: Spaces) -> bool:
        """Whether, with luck in the dice, anything would move to any of them. Rolls and records nothing."""
        for destination in each(destinations):
            if not (rows := self._wanting(destination)):
                continue
            for origin, spare in self.spares(destination, origins):
                if self._would_move(rows, origin, destination, spare):
                    return True
        return False

    def fill(self, destination: Space, origins: Spaces, *, useful_only: bool = False) -> bool:
        """Move pieces there from one origin after another. Returns whether any moved.

        With `useful_only`, an origin that has nothing the destination wants is not a candidate.
        """
        scope, moved = self._scope, False
        while self._route.room() and (rows := self._wanting(destination)):
            spares = dict(self.spares(destination, origins))
            if useful_only:
                spares = {
                    at: spare
                    for at, spare in spares.items()
                    if self._would_move(rows, at, destination, spare)
                }
            if not spares:
                break
            origin = self._choose_origin(spares)
            origins &= ~(1 << origin)
            if scope.trace.on:
                self._settle(self._keeping(destination), origin, *self._parted(origin), Kept)
            scope.origin, scope.movable = origin, spares[origin]
            if group := self._settle(rows, destination, scope.cells[destination], spares[origin], Sent):
                self._route.carry(origin, destination, group)
                moved = True
                if self._is_single_trip:
                    break
            if self._table.another_origin and not check(
                self._table.another_origin, scope, "Another origin", destination
            ):
                break
        return moved

    def spares(self, destination: Space, origins: Spaces) -> Iterator[tuple[Space, Group]]:
        """Each origin that can reach the destination, with the pieces that need not stay."""
        scope, route, cells = self._scope, self._route, self._scope.cells
        scope.destination = destination
        sources = origins & route.sources(destination)
        if sources and self._origin_test:
            sources = self._origin_test(scope, sources)
        if not sources:
            return
        kinds, bit, contents = route.kinds, 1 << destination, cells[destination]
        key: tuple[int, ...] = (kinds,)
        for row in self._bearings:
            applies = row.toward_any_of & bit and (not row.toward or row.toward(scope, destination, contents))
            key += (bool(applies),)
        if not (found := self._free.get(key)):
            found = self._free[key] = self._keeping(destination), {}
        rows, known = found
        spent = route.spent
        for origin in each(sources):
            here = cells[origin]
            if (free := known.get((origin, here))) is None:
                scope.origin, movers = origin, here & kinds
                free = known[origin, here] = movers - self._settle(rows, origin, here - movers, movers)
            # Pieces that have moved already are the first to count among those that stay.
            if free and origin in spent:
                free = common(free, route.unmoved(origin))
            if free and (spare := route.allowed(free, self._boarding_order)):
                yield origin, spare

    def _in_force(self, rows: list[MoveRule]) -> list[MoveRule]:
        scope = self._scope
        return [row for row in rows if not row.during or row.during(scope, FIRST_SPACE, NOBODY)]

    def _keeping(self, destination: Space) -> list[MoveRule]:
        scope, contents, bit = self._scope, self._scope.cells[destination], 1 << destination
        return [
            row
            for row in self._keep
            if row.toward_any_of & bit and (not row.toward or row.toward(scope, destination, contents))
        ]

    def _wanting(self, destination: Space) -> list[MoveRule]:
        scope, contents = self._scope, self._scope.cells[destination]
        scope.destination = destination
        wanting, bit = [], 1 << destination
        for row in self._move:
            if (
                row.toward_any_of & bit
                and (not row.toward or row.toward(scope, destination, contents))
                and not (row.until and row.until(scope, destination, contents))
            ):
                wanting.append(row)
        return wanting

    def _parted(self, origin: Space) -> tuple[Group, Group]:
        """An origin's pieces that cannot move, and those that can."""
        self._scope.origin = origin
        movers = self._scope.cells[origin] & self._route.kinds
        return self._scope.cells[origin] - movers, movers

    def _would_move(self, rows: list[MoveRule], origin: Space, destination: Space, spare: Group) -> bool:
        scope = self._scope
        scope.origin, scope.movable, scope.suppose = origin, spare, "low"
        group = self._settle(rows, destination, scope.cells[destination], spare, most=1)
        scope.suppose = None
        return group != 0

    def _choose_origin(self, spares: dict[Space, Group]) -> Space:
        self._scope.spares = spares
        if len(spares) == 1 and not self._scope.trace.on:
            return next(iter(spares))
        return choose(self._origin_rows, self._scope, set_of(spares), "Origin")

    def _settle(
        self,
        rows: list[MoveRule],
        space: Space,
        contents: Group,
        pool: Group,
        record: type[Kept] | None = None,
        most: int = 0,
    ) -> Group:
        """Carry out every row that applies, and return the pieces taken. `most` stops it early."""
        scope, held, bit = self._scope, contents, 1 << space
        room = self._route.room() if record is Sent else most or pool % 255
        if not room:
            return NOBODY
        for row in rows:
            if not (row.when_in & bit and (offered := pool & row.pieces)):
                continue
            if row.when and not row.when(scope, space, held):
                continue
            until, dice, at_most = row.until, row.dice, row.at_most
            if until and (
                until(scope, space, held) or (row.if_possible and not until(scope, space, held + offered))
            ):
                continue
            # Dice come last, once nothing else rules the row out.
            if (
                dice
                and self._rolls
                and not (check(dice, scope, row.says, space, held) if record else dice.of(scope, space, held))
            ):
                continue
            before = held
            for piece in (
                (offered,)
                if offered % 255 == 1
                else lined_up(offered, self._order)[: at_most if at_most and at_most < room else room]
            ):
                if held != before and until and until(scope, space, held):
                    break
                held += piece
                room -= 1
            pool -= held - before
            if record and scope.trace.on:
                scope.trace.add(record(row.says, scope.ids[space], size(held - before)))
            if not (room and pool):
                break
        return held - contents
