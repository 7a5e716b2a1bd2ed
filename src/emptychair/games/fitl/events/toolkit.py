"""The shared verbs of Events (`rules/events/`), with what this game adds to them."""

from collections.abc import Iterable
from functools import partial

from emptychair.core.groups import Group, Kinds, split
from emptychair.core.spaces import NO_SPACES, Space, Spaces, each
from emptychair.games.fitl.actions.base import PLACE_TROOPS, Grant, Play, Seat, Turn
from emptychair.games.fitl.actions.relocation import Relocation
from emptychair.games.fitl.board.pieces import (
    BASES,
    COIN_PIECES,
    ENEMIES_OF,
    INSURGENT_PIECES,
    TROOPS,
    TUNNELS,
)
from emptychair.games.fitl.board.spaces import EVERYWHERE, OPEN_TO_COIN, SOUTH, next_to
from emptychair.games.fitl.board.state import State
from emptychair.rules.events import verbs
from emptychair.rules.purposes import REMOVE_OWN, Purpose

terms = partial(Grant, free=True, by_event=True)
"""The terms of an action that an Event grants: free, with any further limits or licences."""

ABROAD = EVERYWHERE & ~SOUTH


def within_one(spaces: Spaces) -> Spaces:
    return spaces | next_to(spaces)


class EventTurn(verbs.EventTurn):
    seat: Seat
    play: Play
    state: State
    turn_class, relocation_class, free_terms = Turn, Relocation, terms()
    protected = TUNNELS
    offering = REMOVE_OWN.named("tunnels", "Which of your Tunneled Bases do you give up, if any?")

    def enemies(self) -> Kinds:
        return ENEMIES_OF[self.faction]

    def sites(self, pool: Group, among: Spaces) -> Spaces:
        """The same answer as the shared verb's, from sets that the position keeps, which is quicker."""
        sites = NO_SPACES
        for kinds, allowed in ((COIN_PIECES, OPEN_TO_COIN), (INSURGENT_PIECES, EVERYWHERE)):
            if pool & kinds:
                sites |= allowed if pool & kinds & ~BASES else allowed & self.state.with_room_for_base()
        return sites & among

    def purpose_of_placing(self, pool: Group) -> Purpose:
        return super().purpose_of_placing(pool) if pool & ~TROOPS else PLACE_TROOPS


def in_serving_order(turn: EventTurn, spaces: Spaces, kinds: Kinds, purpose: Purpose) -> Iterable[Space]:
    """Spaces that are each due a piece. The seat orders them if some kind could run out."""
    is_short = any(turn.state.available(single) < spaces.bit_count() for single, _ in split(kinds))
    if not (is_short and turn.seat.supply(kinds)):
        return each(spaces)
    purpose = purpose.named("serve", "Pieces may run short. Which space comes next?")
    return turn.choose_spaces(spaces.bit_count(), spaces, purpose, order_matters=True)
