"""A game's seats and options, and the saved game as a whole."""

from emptychair.screens.exchange import Response, redirect
from emptychair.screens.forms import correction_from
from emptychair.screens.rendering import render_game
from emptychair.screens.router import Router, Visit
from emptychair.screens.site import to_game
from emptychair.table.log import game_log
from emptychair.table.saves.store import MAX_NAME
from emptychair.table.table import Table
from emptychair.table.transfer.game_files import export_text

router = Router("/games/{#game}")


@router.get("/settings")
def settings(visit: Visit) -> Response:
    table = visit.table
    return render_game("settings.html", table, groups=table.glance().settings, most_letters=MAX_NAME)


@router.post("/settings")
def change_settings(visit: Visit) -> Response:
    table = visit.unchanged_table()
    table.correct(correction_from(visit.form, table.glance().settings))
    return to_game(table)


@router.get("/export")
def export(visit: Visit) -> Response:
    table = visit.table
    return _download(table, export_text(table), "json", "application/json")


@router.get("/log")
def log(visit: Visit) -> Response:
    table = visit.table
    return _download(table, game_log(table), "txt", "text/plain")


@router.post("/rename")
def rename(visit: Visit) -> Response:
    table = visit.table
    table.store.rename(table.saved, visit.form.get("name", ""))
    return to_game(table, "/settings")


@router.post("/delete")
def delete(visit: Visit) -> Response:
    visit.unchanged_table().delete()
    return redirect("/")


def _download(table: Table, text: str, extension: str, media_type: str) -> Response:
    return Response(text, media_type=media_type, file_name=f"{table.saved.name}.{extension}")
