"""What a screen draws for each change, so that a line can be followed at arm's length."""

from emptychair.core.groups import NOBODY, Group, some, split
from emptychair.core.ledger import Picture
from emptychair.core.report import Change
from emptychair.rules.board import NEUTRAL, SUPPORT_NAMES
from emptychair.rules.state import State


def pictures_of(before: State, change: Change, *, is_in_hand: bool = False) -> list[Picture]:
    """A move has one for each kind of piece. `is_in_hand` is whether an earlier line took what is placed."""
    if change.kind == "move":
        return _moves(before, change, is_in_hand=is_in_hand)
    if change.kind == "flip":
        return [_flip(before, change)]
    if change.kind == "control":
        return [_control(before, change)]
    if change.kind == "support":
        return [_support(before, change)]
    if change.kind in before.board.markers:
        return [_marker(before, change)]
    if change.kind in ("track", "score"):
        name, _, move = change.text.rpartition(": ")
        factions = (change.data["faction"],) if change.kind == "score" else ()
        return [Picture("track", name, move, factions, change.data["value"])]
    if change.kind == "cylinder":
        who, _, box = change.text.partition(" → ")
        return [Picture("cylinder", who, f"to {box}", tuple(change.data["factions"]))]
    return [Picture("words", change.text)]


def taken_in_hand(before: State, group: Group) -> list[Picture]:
    forces, pictures = before.forces, []
    for single, number in split(group):
        title = f"Take {forces.text(some(number, single), NOBODY)}"
        pictures.append(
            Picture("place", title, "in hand, to place below", (forces.pieces[single].id,), number)
        )
    return pictures


def _moves(before: State, change: Change, *, is_in_hand: bool) -> list[Picture]:
    forces, places, names = before.forces, before.map.places, before.map.names
    origin, destination = places[change.data["origin"]], places[change.data["destination"]]
    available, pictures = before.map.available, []
    for id, number in change.data["pieces"].items():
        pieces = forces.text(forces.group_of({id: number}), before.pieces[origin])
        if min(origin, destination) >= available:
            picture = Picture("place", f"Move {pieces}", f"from {names[origin]} to {names[destination]}")
        elif origin == available:
            picture = Picture(
                "place", f"Place {pieces}", f"from {'your hand' if is_in_hand else names[origin]}"
            )
        elif destination >= available:
            picture = Picture("remove", f"Remove {pieces}", f"to {names[destination]}")
        else:
            picture = Picture("bring", pieces, f"from {names[origin]}", origin=change.data["origin"])
        pictures.append(picture._replace(things=(id,), number=number))
    return pictures


def _flip(before: State, change: Change) -> Picture:
    forces = before.forces
    ((id, number),) = change.data["pieces"].items()
    turned = forces.pieces[forces.turned(forces.by_id[id])]
    title = change.text.removesuffix(f" to {turned.face}")
    return Picture("flip", title, change.text.removeprefix(title).strip(), (id, turned.id), number)


def _control(before: State, change: Change) -> Picture:
    old, new = before.control_name(before.map.index[change.data["space"]]), change.data["value"]
    if not new:
        return Picture("uncontrol", f"Take off {old}", things=(old or "",))
    return Picture("control", f"Place {new}", f"replacing {old}" if old else "", (new,))


def _support(before: State, change: Change) -> Picture:
    old, new = before.support[before.map.index[change.data["space"]]], change.data["value"]
    if new == NEUTRAL:
        return Picture("support", f"Take off {SUPPORT_NAMES[old]}", f"leaving it {SUPPORT_NAMES[new]}")
    detail = "" if old == NEUTRAL else f"replacing {SUPPORT_NAMES[old]}"
    return Picture("support", f"Place {SUPPORT_NAMES[new]}", detail, number=new)


def _marker(before: State, change: Change) -> Picture:
    added = change.data["value"] - before.markers[change.kind][before.map.index[change.data["space"]]]
    return Picture("place" if added > 0 else "remove", change.text, "", (change.kind,), abs(added))
