"""The list of turns, going back and forward, and the saved game as a whole."""

from datetime import datetime

from emptychair.core.errors import UserError, unknown
from emptychair.screens.chart import margin_chart
from emptychair.screens.exchange import Response, redirect
from emptychair.screens.rendering import render_game
from emptychair.screens.router import Router, Visit
from emptychair.screens.site import to_game
from emptychair.table.history import history
from emptychair.table.log import game_log
from emptychair.table.progress import Reach
from emptychair.table.saves.store import MAX_NAME
from emptychair.table.saves.transfer import export_text
from emptychair.table.table import Table

router = Router("/games/{#game}")

_REACHES: dict[str, Reach] = {"answer": "answer", "special": "special", "turn": "turn"}


@router.get("/history")
def turns(visit: Visit) -> Response:
    table = visit.table
    lines = history(table.store.turns(table.saved), table.saved.head)
    end = visit.query.number_if_any("branch", "the branch")
    return render_game(
        "history.html",
        table,
        lines=lines,
        branch=next((branch for branch in lines.branches if branch.turns[-1].id == end), None),
        times={id: datetime.fromtimestamp(moment) for id, moment in table.store.moments(table.saved).items()},
        chart=margin_chart(table),
        most_letters=MAX_NAME,
        has_special=table.has_special(),
    )


@router.post("/undo")
def undo(visit: Visit) -> Response:
    table = visit.unchanged_table()
    reach = visit.form.get("reach", "answer")
    if reach not in _REACHES:
        raise UserError(unknown("reach", reach, _REACHES))
    table.undo(_REACHES[reach], in_pairs=True)
    return to_game(table)


@router.post("/redo")
def redo(visit: Visit) -> Response:
    table = visit.unchanged_table()
    table.redo()
    return to_game(table)


@router.post("/go-to")
def go_to(visit: Visit) -> Response:
    table = visit.unchanged_table()
    table.go_to(visit.form.number("turn", "the turn"))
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
    return to_game(table, "/history")


@router.post("/delete")
def delete(visit: Visit) -> Response:
    visit.unchanged_table().delete()
    return redirect("/")


def _download(table: Table, text: str, extension: str, media_type: str) -> Response:
    return Response(text, media_type=media_type, file_name=f"{table.saved.name}.{extension}")
