"""Beginning a lesson, having a step of it shown, and ending it."""

from emptychair.core.errors import UserError, unknown
from emptychair.games.registry import installed_games
from emptychair.screens.exchange import Response
from emptychair.screens.router import Router, Visit
from emptychair.screens.routes.home import free_name
from emptychair.screens.site import to_game
from emptychair.table.lesson import note_for, start_lesson

router = Router()


@router.post("/learn")
def begin(visit: Visit) -> Response:
    site, games, id = visit.site, installed_games(), visit.form.get("game", "")
    if id not in games:
        raise UserError(unknown("game", id, games))
    return to_game(start_lesson(site.store, site.shelf, free_name(site.store, "Lesson"), games[id]))


@router.post("/games/{#game}/lesson/show")
def show(visit: Visit) -> Response:
    table = visit.unchanged_table()
    if not ((note := note_for(table)) and note.suggests):
        raise UserError("the lesson suggests nothing here")
    table.answer(*note.suggests, as_a_tap=True)
    return to_game(table)


@router.post("/games/{#game}/lesson/end")
def end(visit: Visit) -> Response:
    table = visit.unchanged_table()
    table.correct({"components": {"lesson": False}})
    return to_game(table)
