"""A game's map as a drawing. Lengths are in the map's own units, and points are written "x,y x,y"."""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from math import cos, dist, pi, sin
from pathlib import Path
from typing import Literal, NamedTuple

Point = Sequence[int]
Form = Literal["area", "line", "disc"]

_ADDED_DISC, _ADDED_AREA = 33, 52
"""The radius of a space that has no outline of its own."""


@dataclass(frozen=True)
class Shape:
    """Where a space lies, and what is printed on it."""

    form: Form
    centre: Point
    points: str = ""
    radius: int = 0
    ground: str = ""
    """Any of: abroad, red-earth, green-earth, peaks, palms, reeds, river, rail, and inset for an area that
    lies on top of others."""
    names: Sequence[str] = ()
    """Its name on the map, and then any shorter one for a small screen."""
    worth: str = ""


class Sign(NamedTuple):
    """An entry of the map's key: a piece's look, or "plate" with a style of Control, or "line"."""

    look: str
    meaning: str


@dataclass(frozen=True)
class Map:
    frame: Sequence[int]
    shapes: Mapping[str, Shape]
    stretch: float = 1
    """How much taller than true it may be drawn, to fill a phone."""
    land: Sequence[str] = ()
    """What lies around the spaces and is not sea."""
    captions: Sequence[tuple[str, int, int, str]] = ()
    """Each with its place, and whether that is "land" or "sea"."""
    corners: Mapping[str, str] = field(default_factory=dict)
    """Where the map leaves room for the "card", the "available" pieces and the other "boxes"."""
    walls: Sequence[str] = ()
    """The borders between spaces that touch in the drawing, but are not adjacent."""
    links: Sequence[tuple[str, str]] = ()
    """Spaces that are adjacent, but do not touch in the drawing."""
    key: Sequence[Sign] = ()
    notes: Sequence[str] = ()
    tracks: Sequence[str] = ()
    """Those that bear on every move. They stand on the whole map, where it has room."""


class Wanted(NamedTuple):
    """A space as the owner's board has it."""

    form: Form
    neighbours: Collection[str]
    spot: Point | None = None
    """Where the owner has put it."""


class Outlines:
    """A drawing as it is shipped, in a JSON file with the fields of a `Map`.

    The file may also have `borders`, the line along which each pair of spaces touches, and `served`, the
    spaces that each line runs through. With these it can follow a map that its owner has changed.
    """

    def __init__(self, path: Path) -> None:
        data = json.loads(path.read_text(encoding="utf-8"))
        self._borders = {tuple(pair.split()): line for pair, line in data.pop("borders", {}).items()}
        self._served: dict[str, list[str]] = data.pop("served", {})
        self.map = Map(**data | {"shapes": {id: Shape(**shape) for id, shape in data["shapes"].items()}})

    def following(self, wanted: Mapping[str, Wanted]) -> Map:
        """The drawing of exactly these spaces, which shows two as joined only if they are neighbours."""
        kept = {id: self.map.shapes[id] for id, space in wanted.items() if self._still_fits(id, space)}
        shapes = dict(kept)
        for id in sorted(wanted.keys() - kept.keys(), key=lambda id: (wanted[id].form == "line", id)):
            shapes[id] = self._made(id, wanted[id], shapes)
        touching = {pair for pair in self._borders if kept.keys() >= set(pair)}
        joined = {_pair(id, other) for id, space in wanted.items() for other in space.neighbours}
        on_lines = {
            _pair(id, other)
            for id, shape in shapes.items()
            if shape.form == "line"
            for other in (self._served[id] if id in kept else wanted[id].neighbours)
            if other in kept or (id not in kept and shapes[other].form != "line")
        }
        return replace(
            self.map,
            shapes=shapes,
            walls=[self._borders[pair] for pair in sorted(touching - joined)],
            links=sorted(joined - touching - on_lines),
        )

    def _still_fits(self, id: str, space: Wanted) -> bool:
        shape = self.map.shapes.get(id)
        if not shape or shape.form != space.form or space.spot:
            return False
        return all(other in space.neighbours for other in self._served.get(id, ()))

    def _made(self, id: str, space: Wanted, drawn: Mapping[str, Shape]) -> Shape:
        around = [drawn[other].centre for other in sorted(space.neighbours) if other in drawn]
        if space.form == "line":
            stops = [*around, space.spot] if space.spot else around
            return _line_through(stops or [self._spare_place(drawn)], space.spot)
        if space.spot:
            x, y = space.spot
        elif id in self.map.shapes:
            x, y = self.map.shapes[id].centre
        else:
            x, y = self._spare_place(drawn, _mean(around) if around else None)
        if space.form == "disc":
            return Shape("disc", (x, y), radius=_ADDED_DISC)
        turns = (side * pi / 3 for side in range(6))
        corners = [(x + _ADDED_AREA * cos(turn), y + _ADDED_AREA * sin(turn)) for turn in turns]
        return Shape("area", (x, y), _written(corners), ground="inset")

    def _spare_place(self, drawn: Mapping[str, Shape], near: Point | None = None) -> Point:
        """The nearest place that leaves every other space's centre in sight, or else the clearest."""
        left, top, width, height = self.map.frame
        step, centres = _ADDED_AREA, [shape.centre for shape in drawn.values()]

        def badness(place: Point) -> tuple[float, float]:
            clearance = min((dist(place, centre) for centre in centres), default=0)
            return -min(clearance, 1.6 * step), dist(place, near or (left, top + height))

        across, down = (
            range(left + step, left + width - step, step),
            range(top + step, top + height - step, step),
        )
        return min(((x, y) for x in across for y in down), key=badness)


def _pair(one: str, other: str) -> tuple[str, str]:
    return min(one, other), max(one, other)


def _mean(points: Sequence[Point]) -> Point:
    return [round(sum(point[axis] for point in points) / len(points)) for axis in (0, 1)]


def _line_through(stops: Sequence[Point], label: Point | None) -> Shape:
    """From one end of the stops to the other, always to the nearest that is left."""
    middle, left = _mean(stops), list(stops)
    route = [left.pop(left.index(max(left, key=lambda stop: dist(stop, middle))))]
    while left:
        route.append(left.pop(left.index(min(left, key=lambda stop: dist(stop, route[-1])))))
    if len(route) == 1:
        x, y = route[0]
        route = [(x - _ADDED_AREA, y), (x + _ADDED_AREA, y)]
    longest = max(pairwise(route), key=lambda ends: dist(*ends))
    return Shape("line", label or _mean(longest), _written(route))


def _written(points: Sequence[Sequence[float]]) -> str:
    return " ".join(f"{x:.0f},{y:.0f}" for x, y in points)
