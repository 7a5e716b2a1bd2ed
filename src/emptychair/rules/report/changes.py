"""The report's second layer: the net changes to make on the table, grouped by space."""

from collections.abc import Iterator, Mapping, Sequence

from emptychair.core.grammar import counted
from emptychair.core.groups import Group, count, split
from emptychair.core.report import Change
from emptychair.core.spaces import Space
from emptychair.rules.board import SUPPORT_NAMES
from emptychair.rules.report.flows import Leg, Step, net_moves
from emptychair.rules.state import State


def piece_changes(
    before: State, after: State, steps: Sequence[Step], told: Sequence[Step] | None = None
) -> list[Change]:
    """From north to south. A move stands under the space that it reaches, or leaves for a box."""
    moves = net_moves(before, after, steps, told)
    available, moved = before.map.available, before.pieces[:]
    by_heading: dict[Space, list[Leg]] = {}
    for leg in sorted(moves, key=lambda leg: (leg[1] < available, leg[0] < available, leg)):
        moved[leg[0]] -= moves[leg]
        moved[leg[1]] += moves[leg]
        by_heading.setdefault(leg[1] if leg[1] < available else min(leg[0], available), []).append(leg)
    changes: list[Change] = []
    for space in before.map.north_to_south:
        changes += (
            _move(after.map.names[space], leg, moves[leg], before) for leg in by_heading.get(space, ())
        )
        changes += _flips(space, moved[space], after)
        changes += _markers(space, before, after)
    return changes + [_move("Boxes", leg, moves[leg], before) for leg in by_heading.get(available, ())]


def step_of(state: State, origin: str, destination: str, pieces: Mapping[str, int]) -> Step:
    return state.map.places[origin], state.map.places[destination], state.forces.group_of(pieces)


def _move(heading: str, leg: Leg, group: Group, before: State) -> Change:
    (origin, destination), names, ids = leg, before.map.names, before.map.place_ids
    text = f"{before.forces.text(group, before.pieces[origin])}: {names[origin]} → {names[destination]}"
    data = {"origin": ids[origin], "destination": ids[destination], "pieces": before.forces.counts_of(group)}
    return Change(heading, text, "move", data)


def _flips(space: Space, moved: Group, after: State) -> Iterator[Change]:
    forces, final = after.forces, after.pieces[space]
    for face, number in split(moved) if moved != final else ():
        if (number := number - count(final, face)) > 0:
            old, new = forces.pieces[face], forces.pieces[forces.turned(face)]
            pieces = f"{number} {forces.name(face, number, face=False)}"
            text = f"Put a {new.token} on {pieces}" if new.token else f"Flip {pieces} to {new.face}"
            text = f"Take the {old.token} off {pieces}" if old.token else text
            data = {"space": after.map.ids[space], "pieces": {old.id: number}}
            yield Change(after.map.names[space], text, "flip", data)


def _markers(space: Space, before: State, after: State) -> Iterator[Change]:
    def change(kind: str, text: str, value: object) -> Change:
        return Change(after.map.names[space], text, kind, {"space": after.map.ids[space], "value": value})

    if (level := after.support[space]) != before.support[space]:
        yield change("support", f"{SUPPORT_NAMES[before.support[space]]} → {SUPPORT_NAMES[level]}", level)
    if (control := after.control_name(space)) != (earlier := before.control_name(space)):
        yield change("control", f"{earlier or 'No Control'} → {control or 'No Control'}", control)
    for id, marker in after.board.markers.items():
        if added := after.markers[id][space] - before.markers[id][space]:
            markers = counted(abs(added), f"{marker.name_in(space)} marker")
            yield change(id, f"{'Add' if added > 0 else 'Remove'} {markers}", after.markers[id][space])
