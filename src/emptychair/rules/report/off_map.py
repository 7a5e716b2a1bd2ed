"""Changes to the tracks, the victory markers and the cylinders."""

from collections.abc import Iterator

from emptychair.core.grammar import listing
from emptychair.core.report import Change
from emptychair.core.sequence import ACTIONS, PASS, Sequence
from emptychair.rules.state import State


def track_changes(before: State, after: State) -> Iterator[Change]:
    for id, track in after.board.tracks.items():
        old, new = before.tracks[id], after.tracks[id]
        if track.has_marker and after.is_tracked(id) and (old != new or not before.is_tracked(id)):
            where = f"{old} → {new}" if before.is_tracked(id) else f"put its marker on {new}"
            yield Change("Tracks", f"{track.name}: {where}", "track", {"track": id, "value": new})
    yield from victory_marker_changes(before, after)


def victory_marker_changes(before: State, after: State) -> Iterator[Change]:
    for id, faction in after.board.factions.items():
        if (old := before.score(id)) != (new := after.score(id)):
            text = f"{faction.marker}: {old} → {new}"
            yield Change("Victory markers", text, "score", {"faction": id, "value": new})


def cylinder(sequence: Sequence, faction: str) -> str:
    """The box that a faction's cylinder is in, and what an Event has fixed for it."""
    action = PASS if faction in sequence.passed else dict(sequence.acted).get(faction)
    box = ACTIONS[action] if action else "Eligible" if faction in sequence.eligible else "Ineligible"
    if faction in sequence.stay_eligible:
        return f"{box} (Eligible on the next card)"
    if faction not in sequence.forced_ineligible:
        return box
    return f"{box} ({'also' if box == 'Ineligible' else 'Ineligible'} on the next card)"


def cylinder_changes(before: State, after: State) -> Iterator[Change]:
    moved: dict[str, list[str]] = {}
    for faction in after.board.factions:
        if (box := cylinder(after.sequence, faction)) != cylinder(before.sequence, faction):
            moved.setdefault(box, []).append(faction)
    for box, factions in moved.items():
        text = f"{listing(after.board.names(factions))} → {box}"
        yield Change("Cylinders", text, "cylinder", {"factions": factions, "value": box})
