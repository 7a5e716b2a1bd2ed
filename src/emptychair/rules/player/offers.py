"""What a player can choose from, and the same with costs and reasons for when it is shown."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager

from emptychair.core.grammar import with_article
from emptychair.core.questions import Choice
from emptychair.core.spaces import ANY_SPACE, NO_SPACES, Space, Spaces, each, holds
from emptychair.rules.activity import Activity, Turn
from emptychair.rules.deeds import NOWHERE
from emptychair.rules.menu import menu_class, menu_of
from emptychair.rules.player.obstacles import (
    TOO_DEAR,
    deeds_of,
    why_not_activity,
    why_not_deed,
    why_not_space,
)
from emptychair.rules.player.prompts import companions
from emptychair.rules.seat import Seat
from emptychair.rules.state import State

Offers = Mapping[str, Spaces]
Activities = Iterable[type[Activity]]


def space_choice(state: State, space: Space, note: str = "", then: Iterable[Choice] = ()) -> Choice:
    return Choice(state.map.ids[space], state.map.names[space], note, is_space=True, then=tuple(then))


def offers_of(activity: Activity, *, has_special: bool = False) -> Offers:
    """The deeds that would do something now, with their spaces. `has_special` is whether one can follow."""
    offers = {}
    for name, deed in activity.deeds.items():
        if deed.is_pause and not has_special:
            continue
        spaces = activity.legal(name)
        # An Event that requires an activity requires its first deed, even where that achieves nothing.
        is_owed = activity.grant.required and name == next(iter(activity.deeds))
        if deed.worthwhile and not is_owed:
            spaces = activity.state.where(deed.worthwhile, spaces)
        if spaces:
            offers[name] = spaces
    return offers


def offered_spaces(offers: Offers) -> Spaces:
    spaces = NO_SPACES
    for legal in offers.values():
        spaces |= legal
    return spaces & ~(1 << NOWHERE)


def deed_choices(activity: Activity, offers: Offers, space: Space) -> list[Choice]:
    menu = menu_of(activity)
    return [
        Choice(name, menu.label(name), str(activity.quote(name, space)), is_minor=menu.is_minor(name))
        for name, spaces in offers.items()
        if holds(spaces, space)
    ]


def missing_deeds(activity: Activity, offers: Offers, space: Space) -> list[Choice]:
    menu = menu_of(activity)
    return [
        Choice(name, menu.label(name), why_not_deed(activity, name, space), is_minor=menu.deeds[name].is_rare)
        for name in deeds_of(activity, in_a_space=space != NOWHERE)
        if not holds(offers.get(name, NO_SPACES), space)
    ]


def missing_endings(activity: Activity, offers: Offers) -> list[Choice]:
    """The closing steps and extras that no space is open to, which would otherwise just not be there."""
    menu, missing = menu_of(activity), []
    for name in deeds_of(activity, in_a_space=True):
        deed, text = activity.deeds[name], menu.deeds[name]
        is_looked_for = (deed.stage or text.is_extra or not deed.selects) and not text.is_rare
        if is_looked_for and name not in offers and name != "move":
            nearest = deed.where() & activity.selected or deed.where() or activity.selected or ANY_SPACE
            reason = why_not_deed(activity, name, each(nearest & activity.state.map.everywhere)[0])
            missing.append(Choice(name, menu.label(name), reason, is_minor=not activity.is_done))
    return missing


def priced_space(activity: Activity, offers: Offers, space: Space) -> Choice:
    """A space's only deed is done without a further question, so the note must say which it is."""
    deeds = deed_choices(activity, offers, space)
    if len(deeds) > 1:
        costs = {deed.note for deed in deeds}
        note = costs.pop() if len(costs) == 1 else "cost depends on the choice"
        return space_choice(activity.state, space, note, deeds)
    is_obvious = len(deeds_of(activity, in_a_space=True)) == 1 or deeds[0].id in (activity.name, "move")
    note = ", ".join(filter(None, ["" if is_obvious else deeds[0].label, deeds[0].note]))
    return space_choice(activity.state, space, note)


def missing_spaces(activity: Activity, offers: Offers) -> list[Choice]:
    spaces = each(activity.state.map.everywhere & ~offered_spaces(offers))
    return [space_choice(activity.state, space, why_not_space(activity, space)) for space in spaces]


def activity_choices(turn: Turn, kinds: Activities) -> list[Choice]:
    """The faction's activities that can be begun now."""
    return [Choice(kind.name, kind.title) for kind in kinds if _is_possible(turn, kind)]


def priced_activities(turn: Turn, kinds: Activities) -> list[Choice]:
    return [Choice(kind.name, kind.title, _terms(turn, kind)) for kind in kinds if _is_possible(turn, kind)]


@contextmanager
def only_deed(turn: Turn, kind: type[Activity]) -> Iterator[tuple[Activity, str, Space] | None]:
    """The deed that beginning an activity would carry out unasked, as it has no other."""
    with _trying(turn, kind) as activity:
        offers = offers_of(activity)
        spaces = each(offered_spaces(offers))
        yield (activity, next(iter(offers)), spaces[0]) if len(spaces) == len(offers) == 1 else None


def missing_activities(turn: Turn, kinds: Activities) -> list[Choice]:
    """Each leads on to any Special Activity that could open it by coming first."""
    missing = []
    for kind in kinds:
        if turn.seat.faction in kind.factions and not _is_possible(turn, kind):
            reason, openers = turn.obstacle(kind), []
            if not reason:
                reason = _why_not_begun(turn, kind)
                openers = _openers(turn, kind, is_unpaid=reason.startswith(TOO_DEAR))
                reason += "".join(f"; {with_article(one.label)} first could allow it" for one in openers)
            is_spent = kind.is_special and turn.has_used_special
            missing.append(Choice(kind.name, kind.title, reason, then=tuple(openers), is_minor=is_spent))
    return missing


def _why_not_begun(turn: Turn, kind: type[Activity]) -> str:
    with _trying(turn, kind) as activity:
        if not offers_of(activity):
            return why_not_activity(activity)
    return f"it goes {companions(kind, _seat(turn).operations)}, and none of those is possible"


def _openers(turn: Turn, operation: type[Activity], *, is_unpaid: bool) -> list[Choice]:
    specials = [] if operation.is_special else _seat(turn).specials
    return activity_choices(
        turn, [one for one in specials if (one.earns if is_unpaid else operation.name in one.opens)]
    )


def _terms(turn: Turn, kind: type[Activity]) -> str:
    if kind.is_special:
        return _terms_of_special(turn, kind)
    with _trying(turn, kind) as activity:
        prices = [
            activity.quote(name, space)
            for name, spaces in offers_of(activity).items()
            for space in each(spaces & ~(1 << NOWHERE))
            if not activity.deeds[name].stage
        ]
    amounts = {amount for price in prices for amount in (price.amount, max(price.amount, price.most))}
    if not any(amounts):
        return "free" if prices else ""
    if menu_class(kind).has_one_fee:
        return str(prices[0])
    return f"costs up to {max(amounts)} a space" if len(amounts) > 1 else f"costs {max(amounts)} a space"


def _terms_of_special(turn: Turn, kind: type[Activity]) -> str:
    if (
        turn.operation
        and not turn.operation.is_closed
        and (warning := menu_of(turn.operation).before_closing)
    ):
        return warning
    if turn.allows_operation and turn.operation is None:
        return f"Special Activity, {companions(kind, _seat(turn).operations)}"
    return "Special Activity"


def _is_possible(turn: Turn, kind: type[Activity]) -> bool:
    if turn.obstacle(kind):
        return False
    if kind.is_special:
        with _trying(turn, kind) as activity:
            has_offers = bool(offers_of(activity))
        return has_offers and _has_an_operation(turn, kind)
    joining = [one for one in _seat(turn).specials if one.joins_operation]
    with _trying(turn, kind) as activity:
        return bool(offers_of(activity) or activity.can_be_idle() or activity_choices(turn, joining))


def _has_an_operation(turn: Turn, special: type[Activity]) -> bool:
    """A Special Activity needs an Operation to go with, unless an Event grants it alone."""
    if not turn.allows_operation or turn.operation or special.earns:
        return True
    return any(_is_possible(turn, kind) for kind in _seat(turn).operations if special.goes_with(kind.name))


def _seat(turn: Turn) -> Seat:
    assert isinstance(turn.seat, Seat)
    return turn.seat


@contextmanager
def _trying(turn: Turn, kind: type[Activity]) -> Iterator[Activity]:
    """The turn as it would stand with an activity just begun."""
    under_way = turn.operation, turn.special
    activity = kind(turn)
    turn.operation, turn.special = (turn.operation, activity) if kind.is_special else (activity, turn.special)
    try:
        yield activity
    finally:
        turn.operation, turn.special = under_way
