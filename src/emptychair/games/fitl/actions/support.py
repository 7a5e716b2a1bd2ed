"""Pacifying and Agitating one space, in an Operation or in the Support Phase (6.3)."""

from emptychair.core.spaces import ANY_SPACE, Space, Spaces
from emptychair.games.fitl.actions.base import Seat
from emptychair.games.fitl.board.pieces import VC_GUERRILLAS
from emptychair.games.fitl.board.spaces import POPULATION
from emptychair.games.fitl.board.state import State
from emptychair.rules.board import ACTIVE_OPPOSITION, ACTIVE_SUPPORT, SUPPORT_NAMES
from emptychair.rules.funds import Fund
from emptychair.rules.purposes import REMOVE_OWN, Purpose

LEVELS = 2

PACIFY = Purpose("pacify", "Pacify by how many steps?")
AGITATE = Purpose("agitate", "Agitate by how many steps?")


def pacify_steps(state: State, space: Space, levels: int = LEVELS) -> int:
    return _steps(state, space, min(levels, ACTIVE_SUPPORT - state.support[space]))


def agitate_steps(state: State, space: Space, levels: int = LEVELS) -> int:
    return _steps(state, space, min(levels, state.support[space] - ACTIVE_OPPOSITION))


def pacify(seat: Seat, space: Space, fund: Fund, price: int, purpose: Purpose, levels: int = LEVELS) -> int:
    """Returns the levels shifted."""
    most = min(pacify_steps(seat.state, space, levels), fund.affords(price))
    return _take_steps(seat, space, most, fund, price, purpose, 1)


def agitate(seat: Seat, space: Space, fund: Fund, levels: int = LEVELS) -> None:
    most = min(agitate_steps(seat.state, space, levels), fund.affords(1))
    _take_steps(seat, space, most, fund, 1, AGITATE, -1)
    spend_cadres(seat, space)


def with_cadres(state: State) -> Spaces:
    """The spaces in which VC has the Guerrillas that Terror or Agitation would use up."""
    needed = state.rules.cadre_guerrillas
    return state.having(VC_GUERRILLAS, needed) if needed else ANY_SPACE


def spend_cadres(seat: Seat, space: Space) -> None:
    state = seat.state
    if number := state.rules.cadre_guerrillas:
        state.remove(seat.pieces(state.pieces[space] & VC_GUERRILLAS, number, REMOVE_OWN, at=space), space)


def levels_shifted(state: State, space: Space, steps: int) -> int:
    """Steps remove Terror markers first."""
    return max(0, steps - state.terror[space])


def after_steps(state: State, space: Space, steps: int, sign: int) -> str:
    """Where Pacifying, or with a negative sign Agitating, leaves a space."""
    if levels := levels_shifted(state, space, steps):
        return SUPPORT_NAMES[state.support[space] + sign * levels]
    return f"{state.terror[space] - steps or 'no'} Terror left"


def _steps(state: State, space: Space, levels: int) -> int:
    return state.terror[space] + (max(0, levels) if POPULATION[space] else 0)


def _take_steps(
    seat: Seat, space: Space, most: int, fund: Fund, price: int, purpose: Purpose, sign: int
) -> int:
    state = seat.state
    steps = seat.number(min(1, most), most, purpose, at=space)
    levels = levels_shifted(state, space, steps)
    fund.pay(price, steps)
    state.add_terror(space, -steps)
    state.shift(space, sign * levels)
    return levels
