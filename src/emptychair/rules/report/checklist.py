"""A whole position as a list of what to put where."""

from collections.abc import Iterable, Iterator

from emptychair.core.groups import NOBODY
from emptychair.core.report import Change
from emptychair.core.spaces import Space
from emptychair.rules.board import SUPPORT_NAMES
from emptychair.rules.report.off_map import cylinder
from emptychair.rules.state import State


def checklist(state: State, cards: Iterable[str]) -> tuple[Change, ...]:
    """`cards` says what to do with the decks and with the cards in play."""
    board, names = state.board, state.map.names
    on_map = (
        Change(names[space], text, "set_up", {"space": state.map.ids[space]})
        for space in state.map.north_to_south
        for text in _contents(state, space)
    )
    beside = [(names[box], state.forces.text(state.pieces[box], NOBODY)) for box in state.map.boxes]
    beside += [("Available", "Every other piece")]
    beside += [
        ("Tracks", f"{track.name}: {state.tracks[id]}")
        for id, track in board.tracks.items()
        if track.has_marker and state.is_tracked(id)
        if track.most > 1 or state.tracks[id]  # One that is only on or off has no marker while it is off.
    ]
    beside += [("Victory markers", f"{one.marker}: {state.score(id)}") for id, one in board.factions.items()]
    beside += [
        ("Cylinders", f"{one.name}: {cylinder(state.sequence, id)}") for id, one in board.factions.items()
    ]
    off_map = (Change(heading, text, "set_up") for heading, text in beside if text)
    return (*(Change("Cards", text, "set_up") for text in cards), *on_map, *off_map)


def _contents(state: State, space: Space) -> Iterator[str]:
    pieces, forces = state.pieces[space], state.forces
    for faction in state.board.factions.values():
        if pieces & faction.pieces:
            yield forces.text(pieces & faction.pieces, pieces | forces.turned(pieces & forces.second_faces))
    if markers := marker_names(state, space):
        yield ", ".join(markers)


def marker_names(state: State, space: Space) -> list[str]:
    names = [state.control_name(space), SUPPORT_NAMES[state.support[space]] if state.support[space] else None]
    names += [
        f"{number} {marker.name_in(space)}"
        for id, marker in state.board.markers.items()
        if (number := state.markers[id][space])
    ]
    return [name for name in names if name]
