"""A finished turn: what it changed, and why."""

from emptychair.core.ledger import plain_lines
from emptychair.screens.board import marks_of
from emptychair.screens.exchange import Response
from emptychair.screens.reasons import explained
from emptychair.screens.rendering import render_game
from emptychair.screens.router import Router, Visit
from emptychair.table.ledger import with_holdings

router = Router("/games/{#game}/turns/{#turn}")


@router.get("")
def past_turn(visit: Visit) -> Response:
    table, turn = visit.table, int(visit.path["turn"])
    report, glance = table.report(turn), table.glance(turn)
    lines = with_holdings(plain_lines(report.changes), glance)
    return render_game("turn.html", table, marks_of(lines), glance, report=report, lines=lines, turn=turn)


@router.get("/why")
def why(visit: Visit) -> Response:
    """The map shows the board as it stood at the moment of the choice."""
    table, turn = visit.table, int(visit.path["turn"])
    report, parent = table.report(turn), table.store.turn(table.saved, turn).parent
    start = table.snapshot(turn if parent is None else parent)
    marks, glance, values = explained(
        table.tabletop,
        table.pack,
        start,
        report,
        table.trace(turn),
        visit.query.all("space"),
        visit.query.number_if_any("at", "the choice"),
    )
    return render_game(
        "why.html", table, marks, glance, turn=turn, glossary=table.game.vocabulary.glossary, **values
    )
