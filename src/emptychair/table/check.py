"""The quick check that the real table and the app agree, built from a glance.

Almost any slip shows in the Available counts or the scores, so `totals` comes first, and `by_space`
is needed only if those differ.
"""

from itertools import groupby

from emptychair.core.reading import Json
from emptychair.core.report import Change, Report


def totals(glance: Json) -> Report:
    available = glance["boxes"][0]
    lines = [_line(available["name"], text) for text in _pieces(available) or ["Nothing"]]
    lines += [_line("Scores", f"{faction['marker']}: {faction['score']}") for faction in glance["factions"]]
    lines += [_line("Tracks", f"{track['name']}: {track['value']}") for track in glance["tracks"]]
    return Report("Do these match the table?", tuple(lines))


def by_space(glance: Json) -> Report:
    """Empty spaces are listed too, since a stray piece may be in one."""
    lines = [
        _line(space["name"], text, space=space["id"])
        for space in glance["spaces"]
        for text in (*(_pieces(space) or ["No pieces"]), *_markers(space))
    ]
    lines += [_line(box["name"], text) for box in glance["boxes"][1:] for text in _pieces(box) or ["Nothing"]]
    return Report("Compare each space with the table", tuple(lines))


def _line(heading: str, text: str, **data: str) -> Change:
    return Change(heading, text, "check", data)


def _pieces(place: Json) -> list[str]:
    return [
        ", ".join(f"{piece['number']} {piece['name']}" for piece in lot)
        for _, lot in groupby(place["pieces"], lambda piece: piece["faction"])
    ]


def _markers(space: Json) -> list[str]:
    terror = space["terror"] and f"{space['terror']} {space['terror_name']}"
    markers = [marker for marker in (space["control"], space["support"], terror) if marker]
    return [", ".join(markers)] if markers else []
