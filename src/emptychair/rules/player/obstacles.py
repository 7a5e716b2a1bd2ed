"""Why a space, a deed or an activity is not on offer. None of this decides what is legal."""

from emptychair.core.grammar import counted, listing
from emptychair.core.spaces import Space, each, holds
from emptychair.rules.activity import Activity
from emptychair.rules.deeds import NOWHERE
from emptychair.rules.menu import menu_of, movement_menu
from emptychair.rules.movement import Movement
from emptychair.rules.needs import Need

TOO_DEAR = "too few Resources"
OUTSIDE = "it is outside what the Event allows"


def _parts(activity: Activity, deed: str) -> tuple[Need | str, ...]:
    needs = menu_of(activity).needs(deed)
    parts = needs.get(activity.faction, ()) if isinstance(needs, dict) else needs
    return (parts,) if isinstance(parts, str) else parts


def requirement(activity: Activity, deed: str = "") -> str:
    """All that a deed needs, or else any of them. It is empty if the faction has no such deed."""
    return _all_of([part if isinstance(part, str) else part.words for part in _parts(activity, deed)])


def lacking(activity: Activity, deed: str, space: Space) -> list[str]:
    """The parts of its requirement that keep a deed out of a space."""
    parts = _parts(activity, deed)
    unmet = [part.words for part in parts if isinstance(part, Need) and not part.is_met(activity, space)]
    return unmet or [part for part in parts if isinstance(part, str)]


def _all_of(words: list[str]) -> str:
    """A comma keeps an "or" to its own part."""
    if len(words) == 2 and any(" or " in part for part in words):
        return ", and ".join(words)
    return listing(words, len(words))


def _lack(activity: Activity, deed: str, space: Space) -> str:
    return _all_of(lacking(activity, deed, space)) or requirement(activity)


def deeds_of(activity: Activity, *, in_a_space: bool) -> list[str]:
    """The deeds that this faction has at all."""
    return [
        name
        for name, deed in activity.deeds.items()
        if deed.is_spaceless != in_a_space and _parts(activity, name)
    ]


def why_not_deed(activity: Activity, name: str, space: Space) -> str:
    if activity.deeds[name].stage < activity.stage:
        return _too_late(activity)
    return _circumstance(activity, name, space) or f"it needs {_lack(activity, name, space)}"


def why_not_space(activity: Activity, space: Space) -> str:
    deeds, menu = deeds_of(activity, in_a_space=True), menu_of(activity)
    still_open = [name for name in deeds if activity.deeds[name].stage >= activity.stage]
    if not still_open:
        return _too_late(activity)
    for name in still_open:
        if reason := _circumstance(activity, name, space):
            return reason
    if still_open != deeds:
        name = still_open[0]
        return f"{_too_late(activity)}, and {menu.label(name)} needs {_lack(activity, name, space)}"
    lacks = [lacking(activity, name, space) for name in deeds if not menu.deeds[name].is_rare]
    shared = [words for words in next(iter(lacks), []) if all(words in others for others in lacks)]
    return f"{activity.title} needs {_all_of(shared) or requirement(activity)}"


def why_not_activity(activity: Activity) -> str:
    """For an activity that the sequence of play allows, and that has nothing to offer."""
    menu = menu_of(activity)
    for name in deeds_of(activity, in_a_space=True):
        spaces = activity.unselected() & (menu.paid_along_the_way or activity.deeds[name].where())
        if spaces and (reason := _circumstance(activity, name, each(spaces)[0])):
            is_barren = activity.earns and reason == menu.deeds[name].idle
            return "no space would yield" if is_barren else reason.replace(" there", " anywhere")
    where = "no space that the Event allows qualifies" if activity.grant.by_event else "no space qualifies"
    return f"{where}; {activity.title} needs {requirement(activity)}"


def why_not_origin(movement: Movement, origin: Space, destination: Space) -> str:
    name = movement.state.map.names[destination]
    if origin == destination:
        return "it is the destination"
    if not holds(movement.grant.origins, origin):
        return OUTSIDE
    if not movement.state.count(movement.kinds, origin):
        return "it has no piece that this move can take"
    if not movement.unmoved(origin):
        return "its pieces have moved already"
    if not holds(movement.routes()[destination], origin):
        return f"{movement.title} has no open route from there to {name}"
    if holds(movement.sources(destination), origin):
        return f"pieces have just come from there; choose {name} again to bring more"
    return movement_menu(movement).out_of_reach or _limit(movement)


def _circumstance(activity: Activity, name: str, space: Space) -> str | None:
    """Whatever stands in the way apart from the deed's own requirement."""
    deed, menu, price = activity.deeds[name], menu_of(activity), activity.quote(name, space)
    if ban := menu.ban(name):
        return f"{ban.card} forbids it" if holds(ban.spaces, space) else None
    if space != NOWHERE and (reason := _selection(activity, name, space)):
        return reason
    is_paid_along_the_way = menu.paid_along_the_way or space == NOWHERE
    if not price.fund.affords(price.amount) and (is_paid_along_the_way or holds(deed.where(), space)):
        return f"{TOO_DEAR}: it {price}, and you have {price.fund}"
    return menu.deeds[name].idle if deed.worthwhile and holds(activity.legal(name), space) else None


def _selection(activity: Activity, name: str, space: Space) -> str | None:
    deed, grant, turn = activity.deeds[name], activity.grant, activity.turn
    if menu_of(activity).deeds[name].is_aimed:
        return _limit(activity) if activity.selected.bit_count() >= activity.limit else None
    if not (deed.selects or name == "move"):
        return None
    if grant.by_event and not holds(grant.among & grant.destinations, space):
        return OUTSIDE
    if holds(activity.selected, space):
        selected = f"it is already selected for this {activity.title}"
        if name == "move":
            return f"{selected}, and no more pieces can reach it"
        return None if deed.revisits else selected
    if turn.operation and turn.special and holds(turn.taken_from(activity), space):
        return f"{turn.operation.title} and {turn.special.title} cannot share a space"
    if activity.selected.bit_count() >= activity.limit:
        return _limit(activity)
    return menu_of(activity).shut_out(name, space) or None


def _limit(activity: Activity) -> str:
    if activity.is_limited and not activity.is_special:
        return "a Limited Operation has only 1 space"
    return f"this {activity.title} has reached its limit of {counted(activity.limit, 'space')}"


def _too_late(activity: Activity) -> str:
    return f"this {activity.title} has gone on to its closing step"
