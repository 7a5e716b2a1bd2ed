"""Whoever decides for a faction, as a rule sees it: the questions that it answers, and what it can spend."""

from abc import ABC, abstractmethod
from collections.abc import Mapping

from emptychair.core.chance import Chance
from emptychair.core.groups import NO_KINDS, Group, Kinds, common, size, some, split
from emptychair.core.spaces import Space, Spaces
from emptychair.rules.funds import FREE, OPERATION, Fund, TrackFund
from emptychair.rules.purposes import RECALL, REMOVE_OWN, Purpose
from emptychair.rules.state import State


class Chooser(ABC):
    """`at` is the space that a question is about. A question with one legal answer answers itself."""

    recalls = False
    """Whether it may lift its own pieces from the map when none are Available."""
    may_spare = False
    """Whether it ever does less than it may, as by leaving one enemy alone. No printed bot does."""

    def __init__(self, state: State, chance: Chance, faction: str) -> None:
        self.state = state
        self.chance = chance
        self.faction = faction
        self.name = state.board.factions[faction].name

    @abstractmethod
    def space(
        self,
        among: Spaces,
        purpose: Purpose,
        *,
        optional: bool = False,
        at: Space | None = None,
        kinds: Kinds = NO_KINDS,
    ) -> Space | None:
        """One of some spaces; None if there are none, or if the seat may decline and does.

        `kinds` are the pieces that the choice is about.
        """

    @abstractmethod
    def pieces(
        self, pool: Group, most: int, purpose: Purpose, *, least: int | None = None, at: Space | None = None
    ) -> Group:
        """`most` pieces out of a pool, or all if it has fewer. With `least`, any number in between."""

    @abstractmethod
    def number(self, least: int, most: int, purpose: Purpose, *, at: Space | None = None) -> int: ...

    @abstractmethod
    def option(self, labels: Mapping[str, str], purpose: Purpose, *, at: Space | None = None) -> str:
        """The id of one of some labelled options."""

    @abstractmethod
    def confirm(self, purpose: Purpose, *, at: Space | None = None) -> bool: ...

    def quota(self, most: int, purpose: Purpose) -> int:
        """How many of "up to `most`" the seat sets out to take. It may still stop early."""
        return most

    def counting_down(self, purpose: Purpose, left: int) -> Purpose:
        """A question that is put for several spaces in turn, as it is worded when so many are left."""
        return purpose

    def next_to_place(self, pool: Group, among: Spaces, source: Space) -> Group:
        """The part of a pool that the seat will now find a space for."""
        return pool

    def fund(self, use: str = OPERATION, *, free: bool = False) -> Fund:
        track = self.state.board.factions[self.faction].resources
        return TrackFund(self.state, track) if track and not free and self.state.is_tracked(track) else FREE

    def rule_value(self, name: str, default: int) -> int:
        """A value that this seat plays by in place of the rulebook's."""
        return default

    def recallable(self) -> Kinds:
        return self.state.board.factions[self.faction].pieces

    def supply(self, kinds: Kinds, space: Space | None = None) -> Group:
        """The pieces of these kinds that the seat could place in a space."""
        state = self.state
        supply = state.pieces[state.map.available] & kinds
        if self.recalls:
            for single, _ in split(kinds & self.recallable()):
                faces = state.forces.both_faces(single)
                here = 0 if space is None else state.count(faces, space)
                supply += some(state.on_map(faces) - here, single)
        return supply

    def obtain(self, group: Group, space: Space) -> Group:
        """As much of a group as is Available, once the seat has made up what it will from the map."""
        if self.recalls:
            for single, number in split(group & self.recallable()):
                self._recall(single, number, space)
        return common(group, self.state.pieces[self.state.map.available])

    def place(self, group: Group, space: Space) -> Group:
        return self.state.place(self.obtain(group, space) if self.recalls else group, space)

    def _recall(self, single: Kinds, number: int, destination: Space) -> None:
        state, kinds = self.state, self.state.forces.both_faces(single)
        while (short := number - state.available(single)) > 0:
            lack = f"Too few {state.forces.name(single, face=False)} are Available."
            purpose = RECALL._replace(prompt=f"{lack} Take {short} from where on the map?")
            origin = self.space(
                state.having(kinds) & ~(1 << destination), purpose, optional=True, at=destination
            )
            if origin is None:
                return
            pool = state.pieces[origin] & kinds
            state.remove(self.pieces(pool, min(short, size(pool)), REMOVE_OWN, least=1, at=origin), origin)
