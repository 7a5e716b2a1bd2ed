"""Correcting the board by touch: any pieces are moved to where the table has them."""

from urllib.parse import urlencode

from emptychair.core.errors import UserError
from emptychair.core.questions import DONE, Choice, Pick, Route
from emptychair.core.reading import Json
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
    glance = _on_table(visit.table)
    offers = Offers(question := _any_move(glance), glance, visit.query)
    marks = offers.marks if offers.sheet else Marks()
    return render_game("shift.html", visit.table, marks, glance, offers=offers, question=question)


@router.post("/shift")
def shift(visit: Visit) -> Response:
    table = visit.unchanged_table()
    glance = _on_table(table)
    move, counts = move_from(visit.form).along(_any_move(glance).routes), _counts(glance)
    if move.origin == move.destination:
        raise UserError("those pieces are there already")
    correction: Json = {}
    for piece, number in (move.pieces or {}).items():
        for place, change in ((move.origin, -number), (move.destination, number)):
            if field := counts.get(place, {}).get(piece):
                put(correction, field.path, field.value + change)
    table.correct(correction)
    return to_game(table, f"/shift?{urlencode({'to': move.destination})}")


def _on_table(table: Table) -> PositionView:
    glance = table.tabletop.glance(table.ledger.on_table(), table.pack)
    if not glance.map:
        raise UserError("this game has no map to move pieces on")
    return glance


def _counts(glance: PositionView) -> dict[str, dict[str, Field]]:
    """The fields of each place, by id. The first box has none, since it holds whatever is nowhere else."""
    lots = {space.id: list(space.form.values()) for space in glance.spaces}
    lots |= {box.id: [glance.form.get(box.name, ())] for box in glance.boxes[1:]}
    return {id: {field.id: field for lot in each for field in lot} for id, each in lots.items()}


def _any_move(glance: PositionView) -> Pick:
    counts, pool = _counts(glance), glance.boxes[0].id
    open_to = {kind: (*(id for id in counts if kind in counts[id]), pool) for kind in glance.looks}
    routes = tuple(
        Route(place.id, open_to[kind.id], {kind.id: kind.number}, {kind.id: kind.name}, kind.number)
        for place in (*glance.spaces, *glance.boxes)
        for kind in place.pieces
    )
    return Pick(faction=None, purpose="", prompt="", choices=(Choice(DONE, "Done"),), routes=routes)
