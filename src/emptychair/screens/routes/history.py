"""The list of turns, and going back and forward."""

from datetime import datetime
from functools import partial

from emptychair.core.errors import UserError, unknown
from emptychair.screens.chart import margin_chart
from emptychair.screens.exchange import Response
from emptychair.screens.rendering import render_game
from emptychair.screens.router import Router, Visit
from emptychair.screens.site import to_game
from emptychair.table.history import history
from emptychair.table.progress import Reach
from emptychair.table.stories import log_entries

router = Router("/games/{#game}")

_LATEST = 15
"""So many turns are listed at once. The earlier ones are folded away above them."""
_REACHES: dict[str, Reach] = {"answer": "answer", "special": "special", "turn": "turn"}


@router.get("/history")
def turns(visit: Visit) -> Response:
    table = visit.table
    every = table.store.turns(table.saved)
    lines = history(every, table.saved.head)
    end = visit.query.number_if_any("branch", "the branch")
    return render_game(
        "history.html",
        table,
        lines=lines,
        entries=partial(
            log_entries, by_id={turn.id: turn for turn in every}, factions=table.glance().factions
        ),
        latest=_LATEST,
        branch=next((branch for branch in lines.branches if branch.turns[-1].id == end), None),
        times={id: datetime.fromtimestamp(moment) for id, moment in table.store.moments(table.saved).items()},
        chart=margin_chart(table),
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
