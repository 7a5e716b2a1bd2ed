"""A whole board as the owner enters it, one place at a time. Nothing is checked before the totals."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from emptychair.core.reading import Json
from emptychair.core.view import Field, Form, Pieces, Place, PositionView
from emptychair.screens.exchange import Fields
from emptychair.screens.forms import differences, filled_in
from emptychair.table.check import north_to_south

TOTALS = "!totals"
_SUPPORT = "support"


class Stop(NamedTuple):
    """One screen of the walk: a space, or a part of what lies beside the map."""

    name: str
    is_space: bool = False


class Total(NamedTuple):
    piece: str
    name: str
    in_box: int
    places: dict[str, int]
    """How many have been entered at each stop."""

    @property
    def left(self) -> int:
        return self.in_box - sum(self.places.values())


class Layout:
    def __init__(self, start: PositionView, beside: Form, draft: Fields) -> None:
        """`beside` has the fields that belong to no space. `draft` is the editor's form, as last sent."""
        self._start, boxes = start, {box.name: box.id for box in start.boxes[1:]}
        shapes = start.map.shapes if start.map else {}
        self._lines = {id for id, shape in shapes.items() if shape.form == "line"}
        spaces = sorted(north_to_south(start), key=lambda space: space.id in self._lines)
        titles = sorted(beside, key=lambda title: title not in boxes)
        self.stops = {space.id: Stop(space.name, is_space=True) for space in spaces}
        self.stops |= {boxes.get(title, title): Stop(title) for title in titles} | {TOTALS: Stop("Totals")}
        self._blank: Form = {space.id: self._tray(space) for space in spaces} | {
            boxes.get(title, title): beside[title] for title in titles
        }
        self._draft, self.is_begun = draft, "at" in draft
        self.fields = filled_in(draft, self._blank) if self.is_begun else self._blank
        self.at = draft["at"] if draft.get("at") in self.stops else next(iter(self.stops))
        self._factions = {faction.name: faction.id for faction in start.factions}
        self._in_box: Counter[str] = Counter()
        self._kinds: dict[str, Pieces] = {}
        for pieces in (pieces for place in (*start.spaces, *start.boxes) for pieces in place.pieces):
            self._in_box[start.boxed[pieces.id]] += pieces.number
        for title, lot in (part for space in spaces for part in space.form.items()):
            for field in lot if title in self._factions else ():
                self._kinds[field.id] = Pieces(field.id, field.label, self._factions[title], 0)

    def _tray(self, space: Place) -> list[Field]:
        """Support, the pieces as they come from the box, their other faces, and then the markers."""
        boxed = self._start.boxed
        has_population = bool(space.support or space.unmarked)
        fields = [field for lot in space.form.values() for field in lot]
        return sorted(
            (field for field in fields if field.id != _SUPPORT or has_population),
            key=lambda field: (field.id != _SUPPORT, field.id not in boxed, boxed.get(field.id) != field.id),
        )

    def neighbour(self, step: int) -> str | None:
        """The stop before or after the present one. The lines on the map are mostly empty, and passed by."""
        ids = [id for id in self.stops if id == self.at or id not in self._lines or self._pieces(id)]
        index = ids.index(self.at) + step
        return ids[index] if 0 <= index < len(ids) else None

    def most(self, field: Field) -> int:
        return self._in_box[self._start.boxed[field.id]] if field.id in self._kinds else field.most

    def colour(self, field: Field) -> str:
        """Of the faction whose pieces the field counts, if it counts any."""
        kind = self._kinds.get(field.id)
        return self._start.faction(kind.faction).colour if kind else ""

    def carried(self) -> list[tuple[str, object]]:
        """What was entered at the other stops, for the form to send again."""
        pairs: list[tuple[str, object]] = []
        for stop in self.fields.keys() - {self.at}:
            for field, blank in zip(self.fields[stop], self._blank[stop], strict=True):
                if field.kind == "some":
                    pairs += [(field.path, value) for value in field.value]
                elif field.value != blank.value:
                    pairs.append((field.path, field.value))
        return sorted(pairs, key=lambda pair: pair[0])

    def changes(self) -> Json:
        """All that was entered, in the form of a correction."""
        return differences(self._draft, self._blank) if self.is_begun else {}

    def totals(self) -> list[Total]:
        boxed, totals = self._start.boxed, {}
        for id in boxed:
            if boxed[id] == id and (kind := self._kinds.get(id)):
                available = (
                    one.name for one in self._start.boxes[0].pieces if one.id == id and one.number > 1
                )
                totals[id] = Total(id, next(available, kind.name), self._in_box[id], {})
        for stop in self.fields:
            for pieces in self._pieces(stop):
                places = totals[boxed[pieces.id]].places
                places[stop] = places.get(stop, 0) + pieces.number
        return list(totals.values())

    def sketch(self) -> PositionView:
        """The board so far. It may be impossible, so it has no Control and no scores."""
        start, (pool, *boxes) = self._start, self._start.boxes
        available = [
            replace(self._kinds[total.piece], name=total.name, number=total.left)
            for total in self.totals()
            if total.left > 0
        ]
        return replace(
            start,
            factions=[replace(faction, score=None) for faction in start.factions],
            spaces=[self._space(space) for space in start.spaces],
            boxes=[
                replace(pool, pieces=available),
                *(replace(box, pieces=self._pieces(box.id)) for box in boxes),
            ],
            cards=(),
        )

    def _pieces(self, stop: str) -> list[Pieces]:
        counted = (field for field in self.fields.get(stop, ()) if field.id in self._kinds and field.value)
        return [replace(self._kinds[field.id], number=field.value) for field in counted]

    def _space(self, space: Place) -> Place:
        marked = [field for field in self.fields[space.id] if field.value and field.id not in self._kinds]
        looks = self._start.looks
        return replace(
            space,
            pieces=self._pieces(space.id),
            support=next((field.value for field in marked if field.id == _SUPPORT), 0),
            control="",
            markers=[one.text if one.id == _SUPPORT else f"{one.value} {one.label}" for one in marked],
            counters=[(looks.get(one.id, "counter ink"), one.value) for one in marked if one.id != _SUPPORT],
        )
