"""A faction's place at the table. Rules put their questions to a seat and never ask who sits there."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from copy import copy
from typing import Any, Self

from emptychair.bot.play.plans import Plan, Planner
from emptychair.core.chance import Chance, Generator
from emptychair.core.questions import Choice
from emptychair.core.sequence import ACTIONS
from emptychair.core.spaces import Spaces
from emptychair.core.trace import Trace
from emptychair.rules.activity import Activity, Turn
from emptychair.rules.chooser import Chooser
from emptychair.rules.deeds import Grant
from emptychair.rules.owner import ENTER_CHANGES, Owner
from emptychair.rules.sequence.deck import EventDeck
from emptychair.rules.state import State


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
        self.planner: Planner | None = None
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
        twin.turn_bot_card, twin._seats, twin.owner = None, {}, self.owner.absent(twin.trace)
        return twin

    def reward_pass(self, seat: "Seat") -> None:
        self.state.add_resources(seat.faction, self.state.board.factions[seat.faction].pass_gain)


class Seat(Chooser):
    """A chooser that also takes whole turns, and that can reach the other seats through its play."""

    operations: tuple[type[Activity], ...] = ()
    specials: tuple[type[Activity], ...] = ()
    """With `operations`, what a player's menus list. A bot's cards name their own."""

    def __init__(self, play: Play, faction: str) -> None:
        super().__init__(play.state, play.chance, faction)
        self.play = play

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

    def column_names(self) -> Sequence[str]:
        """The headings of a bot's table, from the left."""
        return ()

    def begin_held_card(self) -> None:
        """It is about to carry out the card that it has played from its hand."""

    def take_up_phase(self, plan: Plan | None) -> None:
        """A bot keeps to this plan for a phase of a Round, until it is given None."""

    def end_action(self) -> None:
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

    def spread_over(self, among: Spaces, used: Spaces) -> Spaces:
        """The spaces that the seat picks from, where it may pick those that it has used again."""
        return among

    def begin_phase(self, phase: str) -> None:
        """Upkeep that only this kind of seat has at set-up or in a phase between cards."""
