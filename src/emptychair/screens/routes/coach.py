"""The coach: a hint, the threats, what the bots will do, and a look back at the game."""

from time import monotonic
from typing import Any

from emptychair.ahead.coach import IN_POINTS
from emptychair.ahead.replies import ASSUMES
from emptychair.core.ledger import plain_lines
from emptychair.games.registry import coach_of
from emptychair.screens.board import Marks, marks_of
from emptychair.screens.chart import chance_chart
from emptychair.screens.exchange import Response
from emptychair.screens.rendering import render_game
from emptychair.screens.router import Router, Visit
from emptychair.screens.site import to_game
from emptychair.table.hints import hint_now, play_hint
from emptychair.table.review import graded, own_chances, review, summary, worst_first
from emptychair.table.table import Table

router = Router("/games/{#game}")

_PATIENCE = 4
"""The seconds after which a review shows the grades that it has, and offers to go on."""
_SLICE = 0.4
"""The same for the bots' likely replies, which the page then asks for again by itself."""
_MARKED = 3


def _screen(name: str, table: Table, marks: Marks | None = None, **values: Any) -> Response:
    stand_ins = coach_of(table.game).stand_ins(table.snapshot(table.saved.head), table.pack)
    return render_game(f"coach/{name}.html", table, marks, screen=name, stand_ins=stand_ins, **values)


@router.get("/replies")
def replies(visit: Visit) -> Response:
    table = visit.table
    found = coach_of(table.game).replies(table.snapshot(table.saved.head), table.pack, _SLICE)
    return _screen("replies", table, replies=found, assumes=ASSUMES)


@router.get("/threats")
def threats(visit: Visit) -> Response:
    table = visit.table
    found = coach_of(table.game).threats(table.snapshot(table.saved.head), table.pack)
    spaces = tuple(dict.fromkeys(id for threat in found for id in threat.spaces))
    return _screen("threats", table, Marks(spaces), threats=found, chance=own_chances(table))


@router.get("/hint")
def hint(visit: Visit) -> Response:
    """With `turn`, it is the hint that the player would have had after that turn, beside the one `played`."""
    table, turn = visit.table, visit.query.number_if_any("turn", "the turn")
    afresh = bool(visit.query.get("afresh"))
    found = (
        hint_now(table, afresh=afresh)
        if turn is None
        else coach_of(table.game).hint(table.snapshot(turn), table.pack)
    )
    marks = marks_of(plain_lines(found.example.changes))
    glance = table.glance(table.saved.head) if afresh else None if turn is None else table.glance(turn)
    values: dict[str, Any] = {"hint": found, "back_to": turn, "afresh": afresh, "in_points": IN_POINTS}
    played = visit.query.number_if_any("played", "the turn")
    values["played"] = "" if played is None else table.report(played).headline
    return _screen("hint", table, marks, glance=glance, **values)


@router.post("/hint")
def take_hint(visit: Visit) -> Response:
    table, turn = visit.unchanged_table(), visit.form.number_if_any("turn", "the turn")
    if turn is None:
        play_hint(table, afresh=bool(visit.form.get("afresh")))
        return to_game(table)
    coach_of(table.game).hint(table.snapshot(turn), table.pack)  # It refuses before anything has moved.
    with table.at_once(f"Moved to turn {turn}, and played the hint"):
        table.go_to(turn)
        play_hint(table, afresh=True)
    return to_game(table)


@router.get("/review")
def look_back(visit: Visit) -> Response:
    table, grades, start = visit.table, [], monotonic()
    found = review(table)
    for one in graded(table, found.own_turns):
        grades.append(one)
        if monotonic() > start + _PATIENCE:
            break
    worst = worst_first(grades)
    marked = [one.turn for one in worst[:_MARKED]]
    chart = found.turns and chance_chart(table, found.turns, found.chances, marked)
    return _screen(
        "review",
        table,
        review=found,
        chart=chart,
        chance=own_chances(table),
        grades=grades,
        worst=worst[:_MARKED],
        summary=summary(grades),
        in_points=IN_POINTS,
    )
