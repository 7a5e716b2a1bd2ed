"""The parts of what a deed needs, so that a closed space can be told which of them it lacks."""

from functools import partial

from emptychair.core.spaces import Space, holds
from emptychair.games.gandhi.actions.base import Activity
from emptychair.games.gandhi.board.pieces import ACTIVISTS, CONGRESS, CUBES, GUERRILLAS, SEPOYS, UNDERGROUND
from emptychair.games.gandhi.board.state import PROTEST, RESTRAINT
from emptychair.games.gandhi.box.conditions import CONDITIONS, Condition
from emptychair.rules.board import ACTIVE_OPPOSITION, ACTIVE_SUPPORT
from emptychair.rules.needs import Need, own_pieces, pieces, so_far


def _meets(condition: Condition, activity: Activity, space: Space) -> bool:
    return holds(condition.spaces(activity.state, activity.own), space)


def condition(id: str) -> Need:
    return Need(CONDITIONS[id].need, partial(_meets, CONDITIONS[id]))


def by_ruling(activity: Activity, ruling: str) -> list[Need]:
    """What the owner's rulebook asks of a space, or what the app assumes."""
    return [condition(id) for id in activity.owner.ruling_so_far(ruling) if id in CONDITIONS]


def protests_to_place(activity: Activity) -> int | None:
    """None if the owner's rulebook has a supply that the app cannot follow."""
    state = activity.state
    supply = str(activity.owner.ruling_so_far(f"protests.at_{state.tracks[RESTRAINT]}"))
    return max(0, int(supply) - sum(state.markers[PROTEST])) if supply.isdecimal() else None


def _is_free_of_control(activity: Activity, space: Space) -> bool:
    return not activity.state.has_control(space) or (
        activity.state.is_crisis and activity.faction == CONGRESS
    )


A_CUBE = pieces("a cube", CUBES)
A_SEPOY = pieces("a Sepoy", SEPOYS)
A_GUERRILLA = pieces("a Guerrilla", GUERRILLAS)
A_HIDDEN_GUERRILLA = pieces("an Underground Guerrilla", UNDERGROUND)
AN_OWN_ACTIVIST = own_pieces(CONDITIONS["own_activist"].need, ACTIVISTS)
A_CITY = Need("a City", lambda activity, space: holds(activity.atlas.cities, space))
A_STATE = Need("a State", lambda activity, space: holds(activity.state.states, space))
A_PROVINCE = Need(
    "a Province", lambda activity, space: holds(activity.atlas.provinces & ~activity.state.states, space)
)
POPULATION = Need("Population", lambda activity, space: activity.atlas.population[space])
BELOW_ACTIVE_SUPPORT = Need(
    "a space that is not at Active Support",
    lambda activity, space: activity.state.support[space] < ACTIVE_SUPPORT,
)
BELOW_ACTIVE_OPPOSITION = Need(
    "a space that is not at Active Opposition",
    lambda activity, space: activity.state.support[space] > ACTIVE_OPPOSITION,
)
FREE_OF_CONTROL = Need(CONDITIONS["no_control"].need, _is_free_of_control)
A_CRISIS = so_far("a Crisis", lambda activity: activity.state.is_crisis)
A_PROTEST_MARKER = so_far("a Protest marker to place", lambda activity: protests_to_place(activity) != 0)
A_RECRUIT = so_far(
    "a piece in Available",
    lambda activity: activity.state.available(activity.own & (ACTIVISTS | UNDERGROUND)),
)
