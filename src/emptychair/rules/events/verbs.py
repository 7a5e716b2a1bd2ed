"""Everything that an Event can do, for players and bots alike.

A verb takes only plain values: numbers, kinds of piece, sets of spaces and ids. It offers only the spaces
that it would change, does as much as can be done (5.1.3), and returns the spaces that it used. So a
list of clauses can call the verbs one after another, just as an Event written in Python does.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import ClassVar, TypeVar

from emptychair.core.groups import Group, Kinds, some
from emptychair.core.spaces import ANY_SPACE, NO_SPACES, Space, Spaces
from emptychair.rules.activity import Activity, Turn
from emptychair.rules.cards import Lasting
from emptychair.rules.deeds import Grant
from emptychair.rules.events.choices import tally
from emptychair.rules.events.placing import Placing
from emptychair.rules.events.relocation import Relocation
from emptychair.rules.events.removing import Removing
from emptychair.rules.funds import UNLIMITED
from emptychair.rules.purposes import PLACE_FORCES, SHIFT_OPPOSITION, SHIFT_SUPPORT, Purpose

A = TypeVar("A", bound=Activity)


class EventTurn(Placing, Removing):
    """An Event as one faction carries it out. A game's subclass names its own classes."""

    turn_class: ClassVar[type[Turn]] = Turn
    relocation_class: ClassVar[type[Relocation]] = Relocation
    free_terms: ClassVar[Grant] = Grant(free=True, by_event=True)

    # Pieces, besides placing and removing them

    def replace(
        self, number: int, old: Kinds, new: Kinds, among: Spaces, purpose: Purpose, *, name: str = ""
    ) -> Spaces:
        """Replace pieces one for one. One that nothing can replace is still removed (5.1.1)."""
        used = NO_SPACES
        for left in range(number, 0, -1):
            asked = purpose.named(purpose.name, f"{tally(left, 'replace')} {purpose.prompt}")
            space = self.seat.space(among & self.state.having(old), asked, kinds=old)
            if space is None:
                break
            self.remove_from(space, 1, old, even_protected=True)
            self.place_in(space, 1, new, name=name)
            used |= 1 << space
        return used

    def flip(self, number: int, kind: Kinds, among: Spaces, purpose: Purpose = PLACE_FORCES) -> Spaces:
        """Turn pieces of one kind, in total, to their other face."""
        state, used = self.state, NO_SPACES
        if state.on_map(kind, among) <= number:
            used = state.having(kind) & among
            state.flip_all(kind, among)
            return used
        while number > 0:
            asked = purpose.named(purpose.name, f"{tally(number, 'flip')} {purpose.prompt}")
            space = self.seat.space(state.having(kind) & among, asked)
            assert space is not None
            most = min(number, state.count(kind, space))
            flipped = self.number(1, most, "one_at_a_time", "How many are flipped?", at=space)
            state.flip(some(flipped, kind), space)
            number -= flipped
            used |= 1 << space
        return used

    def bring(self, space: Space, number: int, kinds: Kinds, origins: Spaces = ANY_SPACE) -> Group:
        """Move pieces to one space, and return them. Forces that a bot would keep back come anyway."""
        before, kinds = self.state.pieces[space], kinds & ~self.state.board.barred[space]
        grant = replace(self.free_terms, among=1 << space, origins=origins, movers=kinds, required=True)
        relocation = self._begin_relocation(grant, number)
        self.seat.conduct(relocation)
        forces = kinds & ~self.state.board.bases
        self.remove(relocation.pieces_left, forces, origins & ~(1 << space), to=space, name="bring")
        return self.state.pieces[space] - before

    def relocate(self, kinds: Kinds, origins: Spaces, destinations: Spaces, most: int = UNLIMITED) -> Spaces:
        """Move as many pieces as the seat likes. Returns the spaces that got any."""
        grant = replace(self.free_terms, among=destinations, origins=origins, movers=kinds)
        relocation = self._begin_relocation(grant, most)
        self.seat.conduct(relocation)
        return relocation.destinations

    # Support, markers and tracks

    def short_of(self, level: int, among: Spaces = ANY_SPACE) -> Spaces:
        """The spaces that could be set to a level. One without Population is always Neutral (1.6)."""
        support, population = self.state.support, self.state.map.population
        return self.state.where(lambda space: population[space] and support[space] != level, among)

    def shift(
        self,
        number: int,
        among: Spaces,
        toward: int,
        *,
        levels: int = 1,
        up_to: bool = False,
        prompt: str = "",
    ) -> Spaces:
        """Shift so many spaces toward a level of Support or Opposition, never past it."""
        purpose = (SHIFT_SUPPORT if toward > 0 else SHIFT_OPPOSITION).named("", prompt)
        return self._in_spaces(
            self.choose_spaces(number, self.short_of(toward, among), purpose, up_to=up_to),
            lambda space: self.shift_in(space, toward, levels),
        )

    def shift_in(self, space: Space, toward: int, levels: int = 1) -> None:
        self.state.shift(space, max(-levels, min(levels, toward - self.state.support[space])))

    def set_support(
        self, number: int, among: Spaces, level: int, purpose: Purpose, *, up_to: bool = False
    ) -> Spaces:
        return self._in_spaces(
            self.choose_spaces(number, self.short_of(level, among), purpose, up_to=up_to),
            lambda space: self.state.set_support(space, level),
        )

    def could_mark(self, marker: str, among: Spaces = ANY_SPACE) -> Spaces:
        state = self.state
        among = among if state.markers_left(marker) > 0 else NO_SPACES
        return state.where(lambda space: state.room_for(marker, space) > 0, among)

    def mark(self, number: int, marker: str, among: Spaces, purpose: Purpose) -> Spaces:
        """Add a marker to each of so many spaces, while the markers last."""
        number = min(number, self.state.markers_left(marker))
        return self._in_spaces(
            self.choose_spaces(number, self.could_mark(marker, among), purpose),
            lambda space: self.state.add_marker(marker, space),
        )

    def transfer(self, amount: int, origin: str, destination: str) -> None:
        """Move as much of an amount from one track to another as the first holds."""
        amount = min(amount, self.state.tracks[origin])
        self.state.add(origin, -amount)
        self.state.add(destination, amount)

    def halve(self, track: str) -> None:
        """What is left is rounded down."""
        value = self.state.tracks[track]
        self.state.add(track, value // 2 - value)

    # Free actions (5.5)

    def free(self, kind: type[A], grant: Grant | None = None, name: str = "") -> A:
        """Carry out one Operation or Special Activity. The result tells which spaces it used."""
        turn = self._turn_for(kind, grant)
        activity = turn.begin(kind)
        self.seat.conduct(activity, name)
        turn.finish()
        return activity

    def free_one_of(
        self,
        kinds: Iterable[type[Activity]],
        grant: Grant,
        name: str,
        *,
        at: Space | None = None,
        optional: bool = False,
    ) -> None:
        """Carry out one of the activities that can take place. `at` is the space, if it is settled."""
        possible = {kind.name: kind for kind in kinds if self.can_do(kind, grant)}
        labels = {id: kind.title for id, kind in possible.items()}
        if not labels:
            return
        if optional:
            labels["nothing"] = "Nothing"
        prompt = "Which free action?" if at is None else f"Which free action in {self.state.map.names[at]}?"
        if kind := possible.get(self.seat.option(labels, Purpose(name, prompt), at=at)):
            self.free(kind, grant)

    def free_choice(
        self, grant: Grant | None = None, *, operation: bool = True, special: bool = False
    ) -> Turn:
        """Carry out any Operation, any Special Activity, or both, as the seat chooses."""
        turn = self.turn_class(self.seat, grant or self.free_terms, operation=operation, special=special)
        self.seat.operate(turn)
        turn.finish()
        return turn

    def can_do(self, kind: type[Activity], grant: Grant | None = None) -> bool:
        """Whether a free activity could take place, if only with no deed."""
        turn = self._turn_for(kind, grant)
        return not turn.obstacle(kind) and bool(self.open_to(kind, grant) or kind(turn).can_be_idle())

    def open_to(self, kind: type[Activity], grant: Grant | None = None) -> Spaces:
        """The spaces in which a free activity could do one of its deeds."""
        turn, spaces = self._turn_for(kind, grant), NO_SPACES
        if turn.obstacle(kind):
            return spaces
        activity = kind(turn)
        for deed in activity.deeds:
            spaces |= activity.legal(deed)
        return spaces & self.state.map.everywhere

    # Eligibility

    def stay_eligible(self, faction: str | None = None) -> None:
        """For the next card. By default it is the faction that carries out the Event."""
        self.state.sequence = self.state.sequence.keeping_eligible(faction or self.faction)

    def make_eligible(self, faction: str) -> None:
        """At once, from wherever its cylinder is. One that acts on this card is eligible for the next."""
        self.state.sequence = self.state.sequence.made_eligible(faction, self.faction)

    def make_ineligible(self, faction: str) -> None:
        """Through the next card."""
        self.state.sequence = self.state.sequence.barring(faction)

    # Lasting effects

    def start_lasting(self) -> None:
        """Put this side of this card into play, in place of its other side."""
        assert self.play.event
        others = (effect for effect in self.state.lasting if effect[0] != self.play.event[0])
        self.state.set_lasting((*others, self.play.event))

    def end_lasting(self, effect: Lasting) -> bool:
        """Returns whether it was in play."""
        was_in_play = effect in self.state.lasting
        self.state.set_lasting(tuple(other for other in self.state.lasting if other != effect))
        return was_in_play

    def _begin_relocation(self, grant: Grant, most: int) -> Relocation:
        relocation = self.turn_class(self.seat, grant).take_up(self.relocation_class)
        relocation.pieces_left = most
        return relocation

    def _turn_for(self, kind: type[Activity], grant: Grant | None) -> Turn:
        grant = grant or self.free_terms
        return self.turn_class(self.seat, grant, operation=not kind.is_special, special=kind.is_special)

    def _in_spaces(self, spaces: Iterable[Space], act: Callable[[Space], object]) -> Spaces:
        used = NO_SPACES
        for space in spaces:
            act(space)
            used |= 1 << space
        return used
