"""An activity's legal moves as a view is given them, and the making of one that a player has chosen."""

from emptychair.core.groups import Group, Order, kinds_in, split, take, without
from emptychair.core.questions import BadAnswerError, Move, Route
from emptychair.core.spaces import ANY_SPACE, Space, Spaces, each, holds
from emptychair.rules.activity import Activity
from emptychair.rules.deeds import Lane
from emptychair.rules.funds import Price
from emptychair.rules.menu import menu_of
from emptychair.rules.state import State


def routes(
    activity: Activity, origins: Spaces = ANY_SPACE, destinations: Spaces = ANY_SPACE
) -> tuple[Route, ...]:
    return tuple(_route(activity, lane) for lane in activity.lanes(origins, destinations))


def short_cost(activity: Activity, price: Price, space: Space) -> str:
    """Says "paid" where the price was paid with an earlier deed."""
    menu = menu_of(activity)
    is_covered = menu.has_one_fee or holds(activity.selected & menu.paid_along_the_way, space)
    return price.short or ("paid" if activity.payments and is_covered else "")


def chosen_pieces(
    activity: Activity, move: Move, origins: Spaces = ANY_SPACE, destinations: Spaces = ANY_SPACE
) -> list[tuple[Lane, Group]]:
    """The pieces of a move, by the lanes that take them. Raises BadAnswerError if it is not legal."""
    places = activity.state.map.places
    if move.origin not in places or move.destination not in places:
        raise BadAnswerError("no pieces can move that way now")
    lanes = activity.lanes(origins & 1 << places[move.origin], destinations & 1 << places[move.destination])
    pieces = move.along(_route(activity, lane) for lane in lanes).pieces or {}
    group = activity.state.forces.group_of(pieces)
    return [(lane, part) for lane in lanes if (part := group & kinds_in(lane.pool))]


def make(activity: Activity, move: Move) -> None:
    """Raises BadAnswerError if the move is not legal."""
    for lane, group in chosen_pieces(activity, move):
        activity.send(lane, activity.state.map.places[move.destination], group)


def _route(activity: Activity, lane: Lane) -> Route:
    forces, ids = activity.state.forces, activity.state.map.place_ids
    group = take(lane.most, lane.pool, Order((single,) for single, _ in split(lane.pool)))
    costs, details = {}, {}
    for destination in each(lane.destinations):
        costs[ids[destination]] = short_cost(activity, activity.fare(lane, destination), destination)
        if detail := _preview(activity, lane, destination, group):
            details[ids[destination]] = detail
    labels = {forces.pieces[single].id: forces.name(single) for single, _ in split(lane.pool)}
    pool, is_exclusive = forces.counts_of(lane.pool), activity.deeds[lane.deed].selects
    leaves = _new_control(activity.state, lane.origin, without(activity.state.pieces[lane.origin], group))
    return Route(
        ids[lane.origin], tuple(costs), pool, labels, lane.most, costs, details, is_exclusive, leaves
    )


def _preview(activity: Activity, lane: Lane, destination: Space, group: Group) -> str:
    control = _new_control(activity.state, destination, activity.state.pieces[destination] + group)
    return ", ".join(filter(None, [menu_of(activity).on_arrival(lane, destination, group), control]))


def _new_control(state: State, place: Space, pieces: Group) -> str:
    """Empty unless Control there would change with these pieces."""
    if place >= state.map.available:
        return ""
    control = state.control_with(place, pieces)
    return "" if control == state.control_name(place) else control or "No Control"
