"""Comparing the app with the real table, and putting the app right."""

from fastapi import APIRouter
from fastapi.responses import Response

from emptychair.core.errors import UserError, unknown
from emptychair.core.reading import Json
from emptychair.table.check import by_space, totals
from emptychair.table.table import Table
from emptychair.web.drawing import Marks
from emptychair.web.forms import correction_from, fields_of_space
from emptychair.web.rendering import render_game
from emptychair.web.site import Form, Shown, Site, TheSite, Unchanged, to_game

router = APIRouter(prefix="/games/{game}")


@router.get("/check")
async def check(table: Shown, spaces: bool = False) -> Response:
    glance = table.glance()
    report = by_space(glance) if spaces else totals(glance)
    return render_game("check.html", table, glance=glance, report=report, is_by_space=spaces)


@router.get("/spaces/{id}")
async def space(table: Shown, id: str, correct: bool = False) -> Response:
    """The form shows the last finished position, since that is what a correction changes."""
    glance = table.glance()
    settled = table.glance(table.saved.head) if table.view().so_far else glance
    fields = fields_of_space(settled, _space(settled, id))
    return render_game(
        "space.html",
        table,
        Marks(lit=(id,)),
        glance,
        space=_space(glance, id),
        fields=fields,
        is_open=correct,
    )


@router.post("/spaces/{id}")
async def correct_space(site: TheSite, table: Unchanged, form: Form, id: str) -> Response:
    glance = table.glance(table.saved.head)
    return _correct(site, table, correction_from(form, fields_of_space(glance, _space(glance, id))))


@router.get("/correct")
async def everything_else(table: Shown) -> Response:
    return render_game("correct.html", table, glance=table.glance(table.saved.head))


@router.post("/correct")
async def correct_game(site: TheSite, table: Unchanged, form: Form) -> Response:
    groups = table.glance(table.saved.head)["game_fields"]
    return _correct(
        site, table, correction_from(form, [field for group in groups for field in group["fields"]])
    )


def _correct(site: Site, table: Table, correction: Json) -> Response:
    if changes := table.correct(correction):
        site.note_jump(table, "Corrected, and the unfinished turn starts again", changes)
    return to_game(table)


def _space(glance: Json, id: str) -> Json:
    spaces: dict[str, Json] = {space["id"]: space for space in glance["spaces"]}
    if id not in spaces:
        raise UserError(unknown("space", id, spaces))
    return spaces[id]
