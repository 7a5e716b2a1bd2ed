"""Correcting the board by touch: any pieces are moved to where the table has them."""

from urllib.parse import urlencode

from emptychair.core.errors import UserError
from emptychair.core.questions import DONE, Choice, Pick, Route
from emptychair.core.reading import Json
from emptychair.core.sequence import ACTIONS, PASS
from emptychair.core.view import Field, PositionView, put
from emptychair.screens.board import Marks
from emptychair.screens.exchange import Response
from emptychair.screens.forms import move_from
from emptychair.screens.offers import Offers
from emptychair.screens.rendering import render_game
from emptychair.screens.router import Router, Visit
from emptychair.screens.site import to_game
from emptychair.table.table import Table

router = Router("/games/{#game}")


@router.get("/shift")
def board(visit: Visit) -> Response:
    """With `by_hand`, the moves are those of a turn that was played on the table."""
    glance, is_by_hand = _on_table(visit.table), visit.query.is_on("by_hand")
    offers = Offers(question := _any_move(glance), glance, visit.query)
    marks = offers.marks if offers.sheet else Marks()
    acted = (field for lot in glance.form.values() for field in lot if field.path == "acted" and is_by_hand)
    actions = [(id, label) for field in acted for id, label in field.options if id in ACTIONS and id != PASS]
    return render_game(
        "shift.html", visit.table, marks, glance, offers=offers, question=question, actions=actions
    )


@router.post("/shift")
def shift(visit: Visit) -> Response:
    table = visit.unchanged_table()
    glance = _on_table(table)
    move, counts = move_from(visit.form).along(_any_move(glance).routes), _counts(glance)
    if move.origin == move.destination:
        raise UserError("those pieces are there already")
    values: dict[str, int] = {}
    for piece, number in (move.pieces or {}).items():
        for place, change in ((move.origin, -number), (move.destination, number)):
            if field := counts.get(place, {}).get(piece):
                values[field.path] = values.get(field.path, field.value) + change
    correction: Json = {}
    for path, value in values.items():
        put(correction, path, value)
    table.correct(correction)
    return to_game(table, f"/shift?{urlencode({**visit.query, 'to': move.destination})}")


def _on_table(table: Table) -> PositionView:
    glance = table.glance_on_table()
    if not glance.map:
        raise UserError("this game has no map to move pieces on")
    return glance


def _counts(glance: PositionView) -> dict[str, dict[str, Field]]:
    """The fields of each place, by id. The first box has none, since it holds whatever is nowhere else."""
    counts = {
        space.id: {field.id: field for lot in space.form.values() for field in lot} for space in glance.spaces
    }
    for box in glance.boxes[1:]:
        fields = {field.id: field for field in glance.form.get(box.name, ())}
        counts[box.id] = {kind: fields[boxed] for kind, boxed in glance.boxed.items() if boxed in fields}
    return counts


def _any_move(glance: PositionView) -> Pick:
    counts, pool = _counts(glance), glance.boxes[0].id
    open_to = {kind: (*(id for id in counts if kind in counts[id]), pool) for kind in glance.looks}
    routes = tuple(
        Route(place.id, open_to[kind.id], {kind.id: kind.number}, {kind.id: kind.name}, kind.number)
        for place in (*glance.spaces, *glance.boxes)
        for kind in place.pieces
    )
    return Pick(faction=None, purpose="", prompt="", choices=(Choice(DONE, "Done"),), routes=routes)
