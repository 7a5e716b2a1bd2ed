"""What the real table must do when the map is mended under a game."""

from collections.abc import Iterator

from emptychair.core.grammar import listing
from emptychair.core.groups import NOBODY
from emptychair.core.report import Change
from emptychair.core.spaces import each
from emptychair.rules.report.off_map import score_changes
from emptychair.rules.state import State


def taken_off(before: State, mended: State) -> Iterator[Change]:
    """A line for each space that held something for which the mended map has no place."""
    for space in each(before.map.everywhere):
        kept = mended.map.index.get(before.map.ids[space])
        pieces = before.pieces[space] - (NOBODY if kept is None else mended.pieces[kept])
        names = [before.forces.text(pieces, NOBODY)] if pieces else []
        names += [
            f"the {marker.name} marker"
            for id, marker in before.board.markers.items()
            if before.markers[id][space] and (kept is None or not mended.markers[id][kept])
        ]
        if before.support[space] and (kept is None or not mended.support[kept]):
            names.append(f"the {'Support' if before.support[space] > 0 else 'Opposition'} marker")
        if names:
            text = f"The mended map has no place here for {listing(names, 9)}. Take that off."
            yield Change(before.map.names[space], text, "set_up")


def rescored(before: State, mended: State) -> Iterator[Change]:
    return (Change("Tracks", change.text, "set_up") for change in score_changes(before, mended))
