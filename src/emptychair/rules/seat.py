"""A faction's place at the table. Rules put their questions to a seat and never ask who sits there."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import copy
from typing import Any, Self

from emptychair.bot.play.plans import Plan
from emptychair.core.chance import Chance, Generator
from emptychair.core.groups import NO_KINDS, Group, Kinds, common, size, some, split
from emptychair.core.questions import Choice
from emptychair.core.sequence import ACTIONS
from emptychair.core.spaces import Space, Spaces
from emptychair.core.trace import Trace
from emptychair.rules.activity import Activity, Grant
from emptychair.rules.funds import FREE, OPERATION, Fund, TrackFund
from emptychair.rules.owner import ENTER_CHANGES, Owner
from emptychair.rules.purposes import GIVE_UP, REMOVE_OWN, Purpose
from emptychair.rules.sequence.deck import EventDeck
from emptychair.rules.state import State
from emptychair.rules.turn import Turn


class Play:
    """A position in play, with its chance and its seats."""

    def __init__(
        self, state: State, chance: Chance, seating: Callable[[Any, str], "Seat"], owner: Owner
    ) -> None:
        self.state = state
        self.owner = owner
        self.chance = chance
        self.trace = state.trace = chance.trace
        self.event: tuple[int, str] | None = None
        """The card and side being carried out, if any."""
        self.turn_bot_card: Callable[[str, list[str]], str] | None = None
        """With a real bot deck, asks which of a faction's cards came up."""
        self.deck: EventDeck | None = None
        """What is known of the Event deck, if anything."""
        self.planner: Callable[[Any], Sequence[Plan]] | None = None
        """Gives the bot that is about to act its plans, best first. With none, it reads its chart."""
        self._seating = seating
        self._seats: dict[str, Seat] = {}

    def seat(self, faction: str) -> "Seat":
        if faction not in self._seats:
            self._seats[faction] = self._seating(self, faction)
        return self._seats[faction]

    def copy(self) -> Self:
        """To try something out on. It has its own position, seats and trace, and rolls its own dice."""
        twin = copy(self)
        twin.state, twin.chance = self.state.copy(), Chance(Generator(self.chance.generator.state), Trace())
        twin.trace = twin.state.trace = twin.chance.trace
        twin.turn_bot_card, twin._seats = None, {}
        return twin


class Seat(ABC):
    """`at` is the space that a question is about. A question with one legal answer answers itself."""

    recalls = False
    """Whether it may lift its own pieces from the map when none are Available."""
    may_spare = False
    """Whether it ever does less than it may, as by leaving one enemy alone. No printed bot does."""
    operations: tuple[type[Activity], ...] = ()
    specials: tuple[type[Activity], ...] = ()
    """With `operations`, what a player's menus list. A bot's cards name their own."""

    def __init__(self, play: Play, faction: str) -> None:
        self.play = play
        self.state = play.state
        self.faction = faction
        self.name = play.state.board.factions[faction].name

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

    @abstractmethod
    def choose_actions(self, open_actions: tuple[str, ...]) -> Iterator[str]:
        """What to do on the current card: one of `open_actions`, or Pass.

        The next is taken only if an Operation came to nothing. The last resort is Pass.
        """

    @abstractmethod
    def choose_side(self) -> str:
        """Which side of the current Event to carry out."""

    @abstractmethod
    def operate(self, turn: Turn) -> None:
        """Choose and carry out whatever Operation and Special Activity the turn allows."""

    @abstractmethod
    def conduct(self, activity: Activity, name: str = "") -> None:
        """Carry out one given activity. `name` is as for a purpose."""

    def end_action(self) -> None:  # noqa: B027
        """Forget what it held for the action that it chose."""

    def finish_by_hand(self, reason: str) -> str:
        """Have the owner finish the turn on the table. Returns the action that it counts as."""
        actions = self.state.sequence.open_actions(self.state.board.replies)
        choices = [Choice(action, f"Done: {ACTIONS[action]}") for action in actions]
        lead = ". ".join(filter(None, [reason, "Finish the turn on the table."]))
        return self.play.owner.chore("by_hand/turn", self.name, [lead], choices, edits_board=ENTER_CHANGES)

    def new_turn(self, *, limited: bool = False, special: bool = False) -> Turn:
        """A turn on the terms of the sequence of play."""
        return Turn(self, Grant(spaces=1) if limited else None, special=special)

    def quota(self, most: int, purpose: Purpose) -> int:
        """How many of "up to `most`" the seat sets out to take. It may still stop early."""
        return most

    def next_to_place(self, pool: Group, among: Spaces, source: Space) -> Group:
        """The part of a pool that the seat will now find a space for."""
        return pool

    def spread_over(self, among: Spaces, used: Spaces) -> Spaces:
        """The spaces that the seat picks from, where it may pick those that it has used again."""
        return among

    def fund(self, use: str = OPERATION, *, free: bool = False) -> Fund:
        track = self.state.board.factions[self.faction].resources
        return TrackFund(self.state, track) if track and not free and self.state.is_tracked(track) else FREE

    def rule_value(self, name: str, default: int) -> int:
        """A value that this seat plays by in place of the rulebook's."""
        return default

    def begin_phase(self, phase: str) -> None:  # noqa: B027
        """Upkeep that only this kind of seat has at set-up or in a phase between cards."""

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
            purpose = GIVE_UP.named("recall", f"{lack} Take {short} from where on the map?")
            origin = self.space(
                state.having(kinds) & ~(1 << destination), purpose, optional=True, at=destination
            )
            if origin is None:
                return
            pool = state.pieces[origin] & kinds
            state.remove(self.pieces(pool, min(short, size(pool)), REMOVE_OWN, least=1, at=origin), origin)
