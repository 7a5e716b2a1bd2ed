"""3.1 and 4.1: an Operation or Special Activity may target both enemies, or leave one alone."""

from collections.abc import Callable

from emptychair.core.groups import ANY_KIND, NOBODY, Group, Kinds
from emptychair.core.spaces import Space
from emptychair.games.fitl.actions.base import Seat
from emptychair.games.fitl.board.pieces import PIECES_OF
from emptychair.rules.purposes import TARGET

Tally = Callable[[Kinds], tuple[int, ...]]
"""How many pieces of each sort an action would affect, if it targeted only these kinds."""


def choose_targets(seat: Seat, space: Space, tally: Tally, struck: Group = NOBODY) -> Kinds:
    """The pieces of the enemies that the seat targets. One that has lost the pieces `struck` is among them.

    An enemy is offered alone only for a result that targeting both could not give.
    """
    if not seat.may_spare:
        return ANY_KIND
    options, both = {"both": "Both"}, tally(ANY_KIND)
    for faction, kinds in PIECES_OF.items():
        alone = tally(kinds)
        if alone != both and (struck or any(alone)) and not struck & ~kinds:
            options[faction] = f"{faction.upper()} only"
    if len(options) == 1:
        return ANY_KIND
    return PIECES_OF.get(seat.option(options, TARGET, at=space), ANY_KIND)
