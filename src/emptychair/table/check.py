"""Checks that the real table and the app agree."""

from collections import Counter
from itertools import groupby

from emptychair.core.report import Change, Report
from emptychair.core.view import Place, PositionView
from emptychair.table.history import history
from emptychair.table.table import Table

_SPOTS = 4
_RECENT_TURNS = 30


def spots(table: Table) -> list[Place]:
    """A few spaces that changed lately, and of those the ones whose slips no victory marker would show.

    Corrections count for nothing, so that the list stays as it is while it is worked through.
    """
    played = history(table.store.turns(table.saved), table.saved.head).played
    weights: Counter[str] = Counter()
    for age, turn in enumerate(
        [turn for turn in reversed(played) if turn.kind != "correction"][:_RECENT_TURNS]
    ):
        for change in table.report(turn.id).changes:
            for id in filter(None, map(change.data.get, ("space", "origin", "destination"))):
                weights[id] += (_RECENT_TURNS - age) * (1 if change.kind in ("move", "control") else 3)
    spaces = {space.id: space for space in table.glance_on_table().spaces}
    return [spaces[id] for id, _ in weights.most_common() if id in spaces][:_SPOTS]


def totals(glance: PositionView) -> Report:
    scores = [faction.score for faction in glance.factions if faction.score]
    lines = [_line(box.name, text) for box in glance.boxes[:1] for text in _pieces(box) or ["Nothing"]]
    lines += [_line("Scores", f"{score.marker}: {score.value}") for score in scores]
    lines += [_line("Tracks", f"{track.label}: {track.text}") for track in glance.tracks]
    return Report("Do these match the table?", tuple(lines))


def north_to_south(glance: PositionView) -> list[Place]:
    shapes = glance.map.shapes if glance.map else {}
    return sorted(glance.spaces, key=lambda space: shapes[space.id].centre[1] if shapes else 0)


def by_space(glance: PositionView) -> Report:
    """Empty spaces are listed too, since a stray piece may be in one."""
    lines = [
        _line(space.name, text, space=space.id)
        for space in north_to_south(glance)
        for text in (*(_pieces(space) or ["No pieces"]), ", ".join([*space.markers, *space.unmarked]))
        if text
    ]
    lines += [_line(box.name, text) for box in glance.boxes[1:] for text in _pieces(box) or ["Nothing"]]
    return Report("Compare each space with the table", tuple(lines))


def _line(heading: str, text: str, **data: str) -> Change:
    return Change(heading, text, "check", data)


def _pieces(place: Place) -> list[str]:
    return [", ".join(map(str, lot)) for _, lot in groupby(place.pieces, lambda piece: piece.faction)]
