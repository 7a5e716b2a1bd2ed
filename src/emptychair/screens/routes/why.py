"""A finished turn: what it changed, and why."""

import json

from emptychair.core.ledger import Passage, orders_in, plain_lines
from emptychair.screens.board import marks_of
from emptychair.screens.exchange import Response
from emptychair.screens.lesson import lesson_page
from emptychair.screens.log import story_marks
from emptychair.screens.reasons import explained
from emptychair.screens.rendering import render_game
from emptychair.screens.replay import replay
from emptychair.screens.router import Router, Visit
from emptychair.table.ledger import with_holdings
from emptychair.table.overruling import overrules_in
from emptychair.table.stories import story_of

router = Router("/games/{#game}/turns/{#turn}")


@router.get("")
def past_turn(visit: Visit) -> Response:
    table = visit.table
    turn = table.store.turn(table.saved, int(visit.path["turn"]))
    report, glance = table.report(turn.id), table.glance(turn.id)
    news = story_of(table, turn.id)
    children = [child.id for child in table.store.children(table.saved, turn.id)]
    following = turn.onward.get("child") or max(children, default=None)
    lines = with_holdings(plain_lines(report.changes), glance)
    if turn.parent is not None and turn.kind != "correction":
        before, after = table.snapshot(turn.parent), table.snapshot(turn.id)
        lines = (
            table.tabletop.lines(Passage(before, after, before, after, (), orders_in(report.changes)))
            or lines
        )
    return render_game(
        "turn.html",
        table,
        story_marks(news, glance) if news.scenes else marks_of(lines),
        glance,
        news=news,
        report=report,
        lines=lines,
        turn=turn,
        following=following,
        overrules=overrules_in(table, turn.id),
    )


@router.get("/replay")
def scenes(visit: Visit) -> Response:
    return Response(json.dumps(replay(visit.table, int(visit.path["turn"]))), media_type="application/json")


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
    values["lesson"] = lesson_page(table, visit.query, "why") if glance.is_lesson else None
    return render_game(
        "why.html", table, marks, glance, turn=turn, glossary=table.game.vocabulary.glossary, **values
    )
