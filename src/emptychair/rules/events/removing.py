"""The verbs that take pieces off the map, or out of a box. Each does as much as can be done (5.1.3).

Pieces go to Available (1.4.1). Given a box as `to`, those that the box takes go there instead.
"""

from collections.abc import Sequence
from typing import ClassVar

from emptychair.core.groups import NO_KINDS, NOBODY, Group, Kinds, size, some
from emptychair.core.spaces import NO_SPACES, Space, Spaces, each
from emptychair.rules.events.choices import Choices, tally
from emptychair.rules.purposes import EVENT_HIT, GIVE_UP, PLACE, REMOVE_ENEMY, REMOVE_OWN, Purpose


class Removing(Choices):
    protected: ClassVar[Kinds] = NO_KINDS
    """Pieces that an Event takes only if it says so, or if their own faction offers them (5.1.1)."""
    offering: ClassVar[Purpose] = REMOVE_OWN.named("protected")
    """The question of how many protected pieces a faction offers."""

    def remove(
        self,
        number: int,
        kinds: Kinds,
        among: Spaces,
        *,
        to: Space | None = None,
        up_to: bool = False,
        name: str = "",
    ) -> Spaces:
        """Take pieces in total from some spaces, and return those that lost any."""
        state, seat, used = self.state, self.seat, NO_SPACES
        forced, kinds = kinds & ~self.protected, self.removable(kinds)
        where = self.purpose_of_removing(kinds)
        left = seat.quota(number, where.named(name)) if up_to else number
        while left > 0 and (spaces := state.having(kinds) & among):
            bound = NO_SPACES if up_to else state.having(forced) & among
            if bound and state.on_map(kinds, spaces) <= left:
                left -= sum(size(self._take(state.pieces[at] & forced, at, to)) for at in each(bound))
                used |= bound
                continue
            count = tally(left, "remove" if to is None else f"send to {state.map.names[to]}", up_to=not bound)
            purpose = where.named(name, f"{count} Which space do pieces leave?")
            space = seat.space(spaces, purpose, optional=not bound, kinds=kinds)
            if space is None:
                break
            which = self._which(kinds).named("one_at_a_time")
            group = seat.pieces(state.pieces[space] & kinds, left, which, least=1, at=space)
            left -= size(self._take(group, space, to))
            used |= 1 << space
        return used

    def remove_from(
        self,
        place: Space,
        number: int,
        kinds: Kinds,
        *,
        to: Space | None = None,
        up_to: bool = False,
        even_protected: bool = False,
        at_least_one: bool = False,
        name: str = "",
    ) -> Group:
        """Take pieces from one space or box, and return them.

        `at_least_one` holds a seat to its offer, if it picked a space that has only protected pieces.
        """
        pieces, offered = self.state.pieces[place] & kinds, NOBODY
        if not even_protected and pieces & self.protected:
            own, pieces = pieces & self.removable(self.protected), pieces & ~self.protected
            least = 1 if at_least_one and not pieces else 0
            offered = self.seat.pieces(own, number, self.offering, least=least, at=place)
        purpose = self._which(kinds).named(name)
        group = self.seat.pieces(
            pieces, number - size(offered), purpose, least=0 if up_to else None, at=place
        )
        return self._take(group + offered, place, to)

    def remove_from_one(self, number: int, kinds: Kinds, among: Spaces, purpose: Purpose) -> Spaces:
        """Take pieces from a single one of some spaces. Returns a set of that space, if there is one."""
        state = self.state
        bound = among & state.having(kinds & ~self.protected)
        space = self.seat.space(among & state.having(self.removable(kinds)), purpose, optional=not bound)
        if space is None:
            return NO_SPACES
        self.remove_from(space, number, kinds, at_least_one=True)
        return 1 << space

    def removable(self, kinds: Kinds) -> Kinds:
        """Those that are not protected, and any that the seat may offer."""
        own = kinds & self.protected & self.state.board.factions[self.faction].pieces
        return kinds & ~self.protected | (own if own and self.seat.quota(1, self.offering) else NO_KINDS)

    def change_box(
        self,
        number: int,
        kinds: Kinds,
        origin: Space,
        destination: Space,
        *,
        up_to: bool = False,
        name: str = "",
    ) -> Group:
        """Move pieces of the seat's choosing between two boxes, and return them."""
        state, names = self.state, self.state.map.names
        which = PLACE if destination == state.map.available else self._which(kinds)
        purpose = which.named(name, f"Which pieces go from {names[origin]} to {names[destination]}?")
        group = self.seat.pieces(state.pieces[origin] & kinds, number, purpose, least=0 if up_to else None)
        return state.move(group, origin, destination)

    def from_box(
        self, box: Space, most: int, kind: Kinds, to: Space, *, least: int = 0, name: str = ""
    ) -> int:
        """Move as many of one kind of piece out of a box as the seat likes, and return how many went."""
        state, names = self.state, self.state.map.names
        most = min(most, state.count(kind, box))
        prompt = f"How many {state.forces.name(kind, face=False)} go from {names[box]} to {names[to]}?"
        number = self.number(min(least, most), most, name or f"from_{state.map.place_ids[box]}", prompt)
        return size(state.move(some(number, kind), box, to))

    def from_boxes_else_map(self, boxes: Sequence[Space], number: int, kind: Kinds, to: Space) -> None:
        """A box must make up whatever the map, and the boxes still to come, could not."""
        state = self.state
        for index, box in enumerate(boxes, 1):
            elsewhere = state.on_map(kind) + sum(state.count(kind, other) for other in boxes[index:])
            number -= self.from_box(box, number, kind, to, least=max(0, number - elsewhere), name="from_box")
        self.remove(number, kind, state.map.everywhere, to=to)

    def enemies(self) -> Kinds:
        return ~self.state.board.factions[self.faction].pieces

    def purpose_of_removing(self, kinds: Kinds) -> Purpose:
        """It decides which column a bot uses."""
        return EVENT_HIT if kinds & self.enemies() else GIVE_UP

    def _which(self, kinds: Kinds) -> Purpose:
        return REMOVE_ENEMY if kinds & self.enemies() else REMOVE_OWN

    def _take(self, group: Group, origin: Space, to: Space | None) -> Group:
        sent = NOBODY if to is None else self.state.move(group, origin, to)
        return sent + self.state.remove(group - sent, origin)
