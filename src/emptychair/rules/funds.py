"""What a seat pays with."""

from collections.abc import Callable
from typing import Final, NamedTuple

from emptychair.core.grammar import counted
from emptychair.rules.state import State

UNLIMITED: Final = 999
A_STEP: Final = " a step"

OPERATION: Final = "operation"
"""The usual thing to pay for. A game names any others that a seat keeps a fund for."""


class Fund:
    """Pays for anything: the fund of a free action, or of a bot that keeps no Resources."""

    def affords(self, price: int) -> int:
        """How many things of this price it can pay for."""
        return UNLIMITED

    def has_run_out(self, price: int) -> bool:
        """Unlike `affords`, this never rolls a die, so a report may ask it."""
        return not self.affords(price)

    def shortage(self) -> str:
        """Why an activity ended, once this fund has run out."""
        return "it could pay for no more"

    def pay(self, price: int, times: int = 1) -> None:
        pass

    def earn(self, amount: int) -> None:
        pass


FREE = Fund()


class Price(NamedTuple):
    """What a deed will cost, as a player is told."""

    amount: int
    fund: Fund
    terms: str = ""
    """Such as " a step"."""
    most: int = 0
    """The highest amount, if it depends on a later choice."""

    def __str__(self) -> str:
        if self.most > self.amount:
            return f"costs {self.amount} to {self.most}{self.terms}"
        return f"costs {self.amount}{self.terms}" if self.amount else ""

    @property
    def short(self) -> str:
        if self.most > self.amount:
            return f"{self.amount}–{self.most}"
        return f"{self.amount}{self.terms if self.terms == A_STEP else ''}" if self.amount else ""


class TrackFund(Fund):
    def __init__(self, state: State, track: str, *, above: str = "") -> None:
        """`above` is another track, whose value it cannot be spent below."""
        self._state, self._track, self._above = state, track, above

    def __str__(self) -> str:
        tracks, left = self._state.board.tracks, self.affords(1)
        noun = tracks[self._track].name.removesuffix("s") if self._above else "Resource"
        amount = counted(left, noun)
        return f"{amount} above {tracks[self._above].name}" if self._above else amount

    def affords(self, price: int) -> int:
        tracks = self._state.tracks
        return max(0, tracks[self._track] - tracks.get(self._above, 0)) // price if price else UNLIMITED

    def shortage(self) -> str:
        state = self._state
        tracks = filter(None, (self._track, self._above))
        levels = " and ".join(f"{state.board.tracks[id].name} at {state.tracks[id]}" for id in tracks)
        return f"it could pay for no more, with {levels}"

    def pay(self, price: int, times: int = 1) -> None:
        self._state.add(self._track, -price * times)

    def earn(self, amount: int) -> None:
        self._state.add(self._track, amount)


class Budget(Fund):
    """A number of steps, whatever their price. It is settled when first needed."""

    def __init__(self, settle: Callable[[], int]) -> None:
        self._settle = settle
        self._left: int | None = None

    def affords(self, price: int) -> int:
        if self._left is None:
            self._left = self._settle()
        return self._left

    def has_run_out(self, price: int) -> bool:
        return self._left == 0

    def shortage(self) -> str:
        return "the dice allowed no more steps"

    def pay(self, price: int, times: int = 1) -> None:
        self._left = self.affords(price) - times
