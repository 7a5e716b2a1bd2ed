"""What a rule might ask of a space. The owner ticks those that the rulebook does."""

from collections.abc import Callable
from typing import NamedTuple

from emptychair.core.groups import Kinds
from emptychair.core.spaces import Spaces
from emptychair.games.gandhi.board.pieces import ACTIVISTS, BASES, CUBES, GUERRILLAS, SEPOYS, TROOPS
from emptychair.games.gandhi.board.state import PROTEST, UNREST, State


class Condition(NamedTuple):
    label: str
    need: str
    """The same in words that follow "needs"."""
    spaces: Callable[[State, Kinds], Spaces]
    """Given the acting faction's pieces."""


def _quiet(state: State, own: Kinds) -> Spaces:
    return state.where(lambda space: not state.active(space) & ~own)


CONDITIONS = {
    "control": Condition("Raj Control", "Raj Control", lambda state, _: state.controlled),
    "no_control": Condition(
        "No Raj Control", "a space without Raj Control", lambda state, _: ~state.controlled
    ),
    "no_support": Condition("No Support", "a space without Support", lambda state, _: ~state.at_support),
    "opposition": Condition("Opposition", "Opposition", lambda state, _: state.at_opposition),
    "protest": Condition("A Protest", "a Protest", lambda state, _: state.marked(PROTEST)),
    "no_protest": Condition(
        "No Protest", "a space without a Protest", lambda state, _: ~state.marked(PROTEST)
    ),
    "unrest": Condition("Unrest", "Unrest", lambda state, _: state.marked(UNREST)),
    "no_unrest": Condition("No Unrest", "a space without Unrest", lambda state, _: ~state.marked(UNREST)),
    "own_piece": Condition(
        "A piece of the faction's own", "a piece of the faction's own", lambda state, own: state.having(own)
    ),
    "own_base": Condition(
        "A Base of the faction's own",
        "a Base of the faction's own",
        lambda state, own: state.having(own & BASES),
    ),
    "own_activist": Condition(
        "An Activist of its own",
        "an Activist of the faction's own",
        lambda state, own: state.having(own & ACTIVISTS),
    ),
    "activist": Condition(
        "An Activist of either faction", "an Activist", lambda state, _: state.having(ACTIVISTS)
    ),
    "guerrilla": Condition("A Guerrilla", "a Guerrilla", lambda state, _: state.having(GUERRILLAS)),
    "troop": Condition("A Troop", "a Troop", lambda state, _: state.having(TROOPS)),
    "sepoy": Condition("A Sepoy", "a Sepoy", lambda state, _: state.having(SEPOYS)),
    "no_cube": Condition("No cube", "a space without cubes", lambda state, _: ~state.having(CUBES)),
    "no_adversary": Condition(
        "No Active piece of another faction", "a space without an Active adversary", _quiet
    ),
    "muslim": Condition("It is a Muslim space", "a Muslim space", lambda state, _: state.map.muslim),
    "no_city": Condition(
        "It is not a City", "a space that is not a City", lambda state, _: ~state.map.cities
    ),
    "no_state": Condition("It is not a State", "a space that is not a State", lambda state, _: ~state.states),
    "no_railway": Condition(
        "It is not a Railway", "a space that is not a Railway", lambda state, _: ~state.map.railways
    ),
}
