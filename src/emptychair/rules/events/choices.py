"""The choices that an Event gives a faction: of options, numbers, factions and spaces.

Each question has a `name`, which tells it from the card's others so that a pack can guide a bot.
"""

from collections.abc import Collection, Iterator, Mapping
from typing import Self

from emptychair.core.spaces import Space, Spaces, each
from emptychair.rules.purposes import Purpose
from emptychair.rules.seat import Seat

_WHICH_EFFECT = "The Event offers a choice. Which do you take?"


class Choices:
    """The faction that carries out an Event makes every choice, unless `by` hands a part to another (5.1)."""

    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self.play = seat.play
        self.state = seat.state
        self.faction = seat.faction

    def by(self, faction: str) -> Self:
        return type(self)(self.play.seat(faction))

    def roll(self, reason: str) -> int:
        return self.play.chance.roll(reason)

    def option(self, labels: Mapping[str, str], name: str = "option", prompt: str = _WHICH_EFFECT) -> str:
        """One of some options by id. Unless its pack says otherwise, a bot takes the first."""
        return self.seat.option(labels, Purpose(name, prompt))

    def confirm(self, name: str, prompt: str, at: Space | None = None) -> bool:
        return self.seat.confirm(Purpose(name, prompt), at=at)

    def number(self, least: int, most: int, name: str, prompt: str, at: Space | None = None) -> int:
        return self.seat.number(least, most, Purpose(name, prompt), at=at)

    def choose_faction(self, factions: Collection[str], prompt: str = "Which faction acts?") -> Self:
        """Unless its pack says otherwise, a bot picks itself."""
        names = {faction: self.state.board.factions[faction].name for faction in factions}
        return self.by(self.option(names, "faction", prompt))

    def choose_spaces(
        self,
        number: int,
        among: Spaces,
        purpose: Purpose,
        *,
        up_to: bool = False,
        order_matters: bool = False,
    ) -> Iterator[Space]:
        """Different spaces, one at a time. `up_to` lets the seat stop early.

        If every space must be taken, nothing is asked unless `order_matters`, as when pieces may run out.
        """
        if 1 < among.bit_count() <= number and not (up_to or order_matters):
            yield from each(among)
            return
        is_counted = 1 < number < among.bit_count()
        for left in range(self.seat.quota(number, purpose) if up_to else number, 0, -1):
            asking = self.seat.counting_down(purpose, left) if is_counted else purpose
            space = self.seat.space(among, asking, optional=up_to)
            if space is None:
                return
            among &= ~(1 << space)
            yield space


def tally(left: int, verb: str, *, up_to: bool = False) -> str:
    """Opens a prompt that is put several times, such as "Up to 3 to place."."""
    return f"Up to {left} to {verb}." if up_to else f"{left} to {verb}."
