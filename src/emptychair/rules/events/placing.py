"""The verbs that put pieces on the map. Each does as much as can be done (5.1.3).

A player may make up a shortage of its own pieces from the map (1.4.1), but never has to.
"""

from emptychair.core.groups import Group, Kinds, joined, kinds_in, size, some, split
from emptychair.core.spaces import NO_SPACES, Space, Spaces, each
from emptychair.rules.events.choices import Choices, tally
from emptychair.rules.funds import UNLIMITED
from emptychair.rules.purposes import PLACE, PLACE_BASES, PLACE_FORCES, Purpose


class Placing(Choices):
    def place(
        self,
        number: int,
        kinds: Kinds,
        among: Spaces,
        *,
        source: Space | None = None,
        up_to: bool = False,
        name: str = "",
        prompt: str = "",
    ) -> Spaces:
        """Spread pieces over some spaces, and return those that got any.

        They come from Available, unless `source` is another box or a space.
        """
        state, seat, available, used = self.state, self.seat, self.state.map.available, NO_SPACES
        source = available if source is None else source
        is_move = source < available
        kinds = kinds if is_move else self._first_faces(kinds)
        among &= ~(1 << source)
        left = seat.quota(number, PLACE_FORCES.named(name)) if up_to else number
        if source == available:
            left = min(left, size(seat.supply(kinds)))
        while left > 0:
            pool = seat.supply(kinds) if source == available else state.pieces[source] & kinds
            if not (pool := self.fitting(pool, among)):
                break
            pool = seat.next_to_place(pool, among, source)
            purpose = self.purpose_of_placing(pool)
            count = tally(left, "move" if is_move else "place", up_to=up_to)
            purpose = purpose.named(name, prompt or f"{count} {purpose.prompt}")
            is_from_the_map = not state.pieces[source] & kinds_in(pool)
            space = seat.space(
                self.sites(pool, among), purpose, optional=up_to or is_from_the_map, kinds=kinds_in(pool)
            )
            if space is None:
                break
            group = seat.pieces(state.each_admitted(pool, space), left, PLACE, least=1, at=space)
            placed = seat.place(group, space) if source == available else state.move(group, source, space)
            if placed:
                left -= size(placed)
                used |= 1 << space
            else:
                kinds &= ~kinds_in(group)
        return used

    def place_in(
        self, space: Space, number: int, kinds: Kinds, *, up_to: bool = False, name: str = ""
    ) -> Group:
        """Place Available pieces in one space, and return them."""
        state, seat, kinds = self.state, self.seat, self._first_faces(kinds)
        purpose = PLACE.named(name, f"Which pieces are placed in {state.map.names[space]}?")
        pool = state.admitted(seat.supply(kinds, space), space)
        group = seat.pieces(pool, number, purpose, least=0 if up_to else None, at=space)
        placed = seat.place(group, space)
        if placed != group and not up_to:
            # Asking for pieces from the map and then leaving them there does not get round 5.1.3.
            pool = state.admitted(state.pieces[state.map.available] & kinds, space)
            placed += state.place(seat.pieces(pool, number - size(placed), purpose, at=space), space)
        return placed

    def place_each(
        self,
        number: int,
        kinds: Kinds,
        among: Spaces,
        purpose: Purpose,
        *,
        spaces: int = UNLIMITED,
        up_to: bool = False,
    ) -> Spaces:
        """Place pieces in each of some spaces, or in so many `spaces` of them. Returns those that got any.

        The seat picks among the spaces only while some may have to go without.
        """
        state, seat, used = self.state, self.seat, NO_SPACES
        supply = size(seat.supply(self._first_faces(kinds)))
        while among and supply > 0 and (left := spaces - used.bit_count()) > 0:
            stock = min((n for _, n in split(state.pieces[state.map.available] & kinds)), default=0)
            space: Space | None = each(among)[0]
            if up_to or among.bit_count() > min(left, stock // number):
                space = seat.space(among, purpose, optional=up_to or not stock, kinds=kinds)
            if space is None:
                break
            among &= ~(1 << space)
            if placed := self.place_in(space, min(number, supply), kinds, name="one_each"):
                supply -= size(placed)
                used |= 1 << space
        return used

    def could_place(self, kinds: Kinds, among: Spaces) -> Spaces:
        """The spaces in which the seat could place a piece of these kinds."""
        kinds, state, seat = self._first_faces(kinds), self.state, self.seat
        sites = self.sites(state.pieces[state.map.available] & kinds, among)
        if not seat.recalls:
            return sites
        return sites | state.where(lambda at: state.admitted(seat.supply(kinds, at), at), among & ~sites)

    def sites(self, pool: Group, among: Spaces) -> Spaces:
        """The spaces that could take some piece of a pool."""
        return self.state.where(lambda space: self.state.admitted(pool, space), among)

    def fitting(self, pool: Group, among: Spaces) -> Group:
        """The part of a pool that one of the spaces could take."""
        admitted, spaces = self.state.admitted, each(among & self.state.map.everywhere)
        parts = (some(number, single) for single, number in split(pool))
        return joined(part for part in parts if any(admitted(part, space) for space in spaces))

    def purpose_of_placing(self, pool: Group) -> Purpose:
        """It decides which column a bot uses."""
        return PLACE_FORCES if pool & ~self.state.board.bases else PLACE_BASES

    def _first_faces(self, kinds: Kinds) -> Kinds:
        """A new piece shows the face that it has in a box."""
        return kinds & ~self.state.forces.second_faces
