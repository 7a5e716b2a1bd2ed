"""The corrections that put pieces and markers right."""

import re
from collections.abc import Callable
from typing import Any

from emptychair.cli.terminal.answers import count_pieces
from emptychair.cli.terminal.names import Named, closest, one_of
from emptychair.cli.terminal.positions import places
from emptychair.core.errors import UserError
from emptychair.core.view import Field, Place, PositionView


class PieceEdits:
    """`get` and `put` read and write a path of the correction. A piece is one of a space's fields."""

    def __init__(
        self, glance: PositionView, get: Callable[[str], Any], put: Callable[[str, object], None]
    ) -> None:
        self._glance, self._get, self._put = glance, get, put
        groups = dict(glance.spaces[0].form)
        self._owners = {field.id: seat.id for seat in glance.factions for field in groups.get(seat.name, ())}
        self._pieces = [field for seat in glance.factions for field in groups.pop(seat.name, ())]
        self._markers = [field for fields in groups.values() for field in fields]
        self._pool = glance.boxes[0]
        """It holds whatever is nowhere else, so it is never written."""

    def add(self, text: str) -> None:
        pieces, destination = _parts(text, "add 2 PIECE to SPACE", "to|in")
        self._move(pieces, self._pool, self._place(destination))

    def remove(self, text: str) -> None:
        pieces, origin = _parts(text, "remove 2 PIECE from SPACE", "from|in")
        self._move(pieces, self._place(origin), self._pool)

    def move(self, text: str) -> None:
        pieces, origin, destination = _parts(text, "move 2 PIECE from SPACE to SPACE", "from", "to")
        self._move(pieces, self._place(origin), self._place(destination))

    def flip(self, text: str) -> None:
        pieces, name = _parts(text, "flip 1 PIECE in SPACE", "in")
        place = self._place(name)
        for number, piece in self._taken(pieces, place):
            others = [face for face in self._faces(piece) if face != piece]
            if not others or place in self._glance.boxes:
                raise UserError(f"{piece.label} in {place.name} have no other face")
            self._add(place, others[0], number)

    def set(self, place: Place, text: str) -> None:
        if place is self._pool:
            raise UserError(f"{place.name} is whatever is left; correct the space that the piece is in")
        levels = [((field, value), [label]) for field in self._markers for value, label in field.options]
        counted = [(field, [field.label]) for field in self._markers if field.kind == "number"]
        for part in re.sub(r"(?i)(^|,)\s*([^\d,]+?)\s+([0-9]+)\s*(?=,|$)", r"\1\3 \2", text).split(","):
            is_space = place in self._glance.spaces
            if not re.search(r"[0-9]", part) and is_space:
                field, value = one_of(part, levels, "level")
                self._put(self._path(place, field), value)
                continue
            for number, name in count_pieces(part):
                markers = closest(name, counted) if is_space else []
                field = markers[0][0] if markers else self._piece(name, place, must_be_there=False)
                self._put(self._path(place, field), number)

    def _move(self, text: str, origin: Place, destination: Place) -> None:
        for number, piece in self._taken(text, origin):
            self._add(destination, piece, number)

    def _taken(self, text: str, place: Place) -> list[tuple[int, Field]]:
        """Take some pieces out of a place, and return them."""
        taken = []
        for wanted, name in count_pieces(text):
            piece = self._piece(name, place, must_be_there=place is not self._pool)
            if place is self._pool and wanted is None:
                raise UserError(f"say how many {piece.label}")
            held = self._count(place, piece)
            if place is not self._pool and (wanted or 1) > held:
                raise UserError(f"{place.name} has {held or 'no'} {piece.label}")
            number = held if wanted is None else wanted
            self._add(place, piece, -number)
            taken.append((number, piece))
        return taken

    def _piece(self, name: str, place: Place, *, must_be_there: bool) -> Field:
        """Of several that fit, the one that is there; a new piece shows its first face."""
        named: list[Named[Field]] = [
            (piece, [piece.label, f"{self._owners[piece.id]} {piece.label}"]) for piece in self._pieces
        ]
        there = [(piece, names) for piece, names in named if self._count(place, piece)]
        if place in self._glance.boxes:
            there = [(piece, names) for piece, names in there if piece == self._faces(piece)[0]]
        found = closest(name, there) if must_be_there else []
        found = found or closest(name, named)
        if not must_be_there and len(found) > 1:
            present = [thing for thing in found if thing in there]
            found = (
                present
                or [(piece, names) for piece, names in found if piece == self._faces(piece)[0]]
                or found
            )
        return one_of(name, found or named, "piece")

    def _faces(self, piece: Field) -> list[Field]:
        noun = piece.label.split()[-1]
        return [
            o for o in self._pieces if self._owners[o.id] == self._owners[piece.id] and o.label.endswith(noun)
        ]

    def _place(self, name: str) -> Place:
        return one_of(name, places(self._glance), "space")

    def _path(self, place: Place, field: Field) -> str:
        if place in self._glance.boxes:
            return f"position.{place.id}.{self._faces(field)[0].id}"
        return f"position.spaces.{place.id}.{field.id}"

    def _count(self, place: Place, piece: Field) -> int:
        return self._get(self._path(place, piece)) or 0

    def _add(self, place: Place, piece: Field, number: int) -> None:
        if place is not self._pool:
            self._put(self._path(place, piece), self._count(place, piece) + number)


def _parts(text: str, example: str, *joints: str) -> tuple[str, ...]:
    pattern = "(.+?)" + "".join(rf"\s(?:{joint})\s(.+?)" for joint in joints)
    if not (match := re.fullmatch(pattern, text, re.IGNORECASE)):
        raise UserError(f"type it like this: fix {example}")
    return match.groups()
