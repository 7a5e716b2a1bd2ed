"""What the page's scripts need to draw the board: the map, what each space holds, and what to point out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from emptychair.core.drawing import Map
from emptychair.core.ledger import Line
from emptychair.core.reading import Json
from emptychair.core.view import Place, PositionView
from emptychair.screens.templating import kept

_MOST_ARROWS = 10
"""More, as after a Redeploy, would only hide the map."""


@dataclass(frozen=True)
class Marks:
    """What the map draws attention to."""

    lit: tuple[str, ...] = ()
    moves: tuple[tuple[str, str], ...] = ()
    numbers: tuple[str, ...] = ()
    """For each of the moves, the step of the turn's story that it belongs to."""
    colour: str = ""
    """Of the faction that made the moves."""
    fades: bool = False
    """Whether the spaces that are neither lit nor legal fade."""
    zooms: bool = True
    legal: tuple[str, ...] = ()
    """Spaces in which something can be done."""
    costs: Mapping[str, str] = field(default_factory=dict)
    around: str = ""
    """A space to keep in the middle, without zooming in on it."""
    needs_room: bool = False
    """Whether the outlines and arrows are left off a small map, where they would hide the position."""


def marks_of(lines: Sequence[Line]) -> Marks:
    spaces = (id for line in lines for id in line.spaces)
    moves = (move for line in lines for move in line.moves)
    return Marks(tuple(dict.fromkeys(spaces)), tuple(dict.fromkeys(moves)))


def contents(place: Place, glance: PositionView) -> Json:
    """What a space holds, in the form that the scripts draw."""
    return _contents(place, glance.looks, _colours(glance))


def _colours(glance: PositionView) -> dict[str, str]:
    return {faction.id: faction.colour for faction in glance.factions}


def _contents(place: Place, looks: Mapping[str, str], colours: Mapping[str, str]) -> Json:
    stacks = [
        {
            "id": pieces.id,
            "look": f"{looks[pieces.id]} star" if pieces.id in place.starred else looks[pieces.id],
            "count": pieces.number,
            "side": colours[pieces.faction],
        }
        for pieces in place.pieces
    ]
    stacks += [{"look": look, "count": number} for look, number in place.counters]
    words = ", ".join([place.name, *place.markers, *map(str, place.pieces)])
    return {"stacks": stacks, "support": place.support, "control": place.control, "words": words}


def _entry(place: Place, looks: Mapping[str, str], colours: Mapping[str, str]) -> str:
    return f"{_text(place.id)}:{_text(_contents(place, looks, colours))}"


def board_data(glance: PositionView, map: Map, marks: Marks) -> Json:
    """Each part as JSON text. A tap changes few spaces, so the text of the others is kept."""
    colours = _colours(glance)
    held = (kept(f"space {space.id}", _entry, space, glance.looks, colours) for space in glance.spaces)
    moves = marks.moves if len(marks.moves) <= _MOST_ARROWS else ()
    return {
        "drawing": kept("drawing", drawing_text, map),
        "held": Markup(f"{{{','.join(held)}}}"),
        "marks": marks,
        "marks_text": _text(vars(marks) | {"moves": moves}),
    }


def drawing_text(map: Map) -> Markup:
    return _text(vars(map) | {"shapes": {id: vars(shape) for id, shape in map.shapes.items()}})


def _text(data: object) -> Markup:
    return htmlsafe_json_dumps(data, separators=(",", ":"), ensure_ascii=False)
