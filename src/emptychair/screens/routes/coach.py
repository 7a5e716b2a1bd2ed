"""The coach: what the bots will do, a hint, and a look back at the game."""

from emptychair.ahead.coach import FOR_BOTS
from emptychair.ahead.replies import ASSUMES
from emptychair.core.ledger import plain_lines
from emptychair.games.registry import coach_of
from emptychair.screens.board import marks_of
from emptychair.screens.chart import chance_chart
from emptychair.screens.exchange import Response
from emptychair.screens.rendering import render_game
from emptychair.screens.router import Router, Visit
from emptychair.table.review import review

router = Router("/games/{#game}")


@router.get("/replies")
def replies(visit: Visit) -> Response:
    table = visit.table
    found = coach_of(table.game).replies(table.snapshot(table.saved.head), table.pack)
    return render_game("coach/replies.html", table, replies=found, assumes=ASSUMES)


@router.get("/hint")
def hint(visit: Visit) -> Response:
    table = visit.table
    found = coach_of(table.game).hint(table.snapshot(table.saved.head), table.pack)
    marks = marks_of(plain_lines(found.example.changes))
    return render_game("coach/hint.html", table, marks, hint=found, assumes=FOR_BOTS)


@router.get("/review")
def look_back(visit: Visit) -> Response:
    found = review(visit.table)
    marked = [swing.turn for swings in list(found.swings.values())[:1] for swing in swings]
    chart = found.turns and chance_chart(visit.table, found.turns, found.chances, marked)
    return render_game("coach/review.html", visit.table, review=found, chart=chart, assumes=FOR_BOTS)
