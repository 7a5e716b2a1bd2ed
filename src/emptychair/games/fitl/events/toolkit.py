"""The shared verbs of Events (`rules/events/`), with what this game adds to them."""

from functools import partial

from emptychair.core.groups import Group, Kinds
from emptychair.core.spaces import Spaces
from emptychair.games.fitl.actions.base import PLACE_TROOPS, Grant, Play, Seat, Turn
from emptychair.games.fitl.actions.relocation import Relocation
from emptychair.games.fitl.board.pieces import ENEMIES_OF, TROOPS, TUNNELS
from emptychair.games.fitl.board.spaces import EVERYWHERE, SOUTH, next_to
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

    def purpose_of_placing(self, pool: Group) -> Purpose:
        return super().purpose_of_placing(pool) if pool & ~TROOPS else PLACE_TROOPS
