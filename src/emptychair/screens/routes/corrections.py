"""Comparing the app with the real table, and putting the app right."""

from typing import Any

from emptychair.core.errors import UserError
from emptychair.core.ledger import plain_lines
from emptychair.core.owner_questions import Chore
from emptychair.core.sequence import ACTIONS, PASS
from emptychair.core.view import Form, Place, PositionView
from emptychair.screens.board import Marks
from emptychair.screens.exchange import Response
from emptychair.screens.forms import correction_from, facts_from, filled_in
from emptychair.screens.rendering import render_game
from emptychair.screens.router import Router, Visit
from emptychair.screens.site import to_game
from emptychair.table.check import north_to_south, spots, totals
from emptychair.table.guided import correct_and_replay, match_facts, relied_on
from emptychair.table.table import Table

router = Router("/games/{#game}")

_CHECKS = {"spots": "/check", "totals": "/check?totals=1", "spaces": "/check?spaces=1"}


@router.get("/check")
def check(visit: Visit) -> Response:
    """A few spots first, then the totals, and every space only if those differ."""
    table, depth = visit.table, next((name for name in ("spaces", "totals") if name in visit.query), "")
    glance, found = table.glance_on_table(), spots(table)
    if not glance.has_table:
        raise UserError("this game is played on the screen alone, so it has no table to check")
    depth = depth or ("" if found else "totals")
    shown = [*glance.boxes[1:], *north_to_south(glance)] if depth == "spaces" else [] if depth else found
    marks = Marks(lit=tuple(place.id for place in found if not depth))
    lines = plain_lines(totals(glance).changes) if depth == "totals" else []
    return render_game(
        "check.html", table, marks, glance, places=shown, lines=lines, depth=depth, **_ahead_of_table(table)
    )


@router.get("/spaces/{id}")
def space(visit: Visit) -> Response:
    table = visit.table
    id, glance = visit.path["id"], table.glance()
    return render_game("space.html", table, Marks(lit=(id,)), glance, space=_space(glance, id))


@router.get("/correct")
@router.get("/spaces/{id}/correct")
def correction_form(visit: Visit) -> Response:
    table = visit.table
    id, glance = visit.path.get("id"), table.glance_on_table()
    space = _space(glance, id) if id else None
    marks = Marks(lit=(id,) if id else ())
    values = {
        "groups": space.form if space else glance.corrections,
        "back": visit.query.get("back", ""),
        **_ahead_of_table(table),
    }
    return render_game("correct.html", table, marks, glance, space=space, **values)


@router.post("/correct")
@router.post("/spaces/{id}/correct")
def correct(visit: Visit) -> Response:
    table = visit.unchanged_table()
    id, glance = visit.path.get("id"), table.glance_on_table()
    groups = _space(glance, id).form if id else glance.corrections
    table.correct(correction_from(visit.form, groups))
    return to_game(table, _CHECKS.get(visit.form.get("back", ""), ""))


@router.get("/edit")
def editor(visit: Visit) -> Response:
    """For a move that was made on the table. The draft is the query, so it outlasts a reload."""
    table, query = visit.table, visit.query
    glance = table.glance_on_table()
    opened = [space for id in dict.fromkeys(reversed(query.all("open"))) if (space := glance.space(id))]
    acted = next((field for lot in glance.form.values() for field in lot if field.path == "acted"), None)
    return render_game(
        "edit.html",
        table,
        Marks(lit=tuple(space.id for space in opened)),
        glance,
        opened=[(space, filled_in(query, space.form)) for space in opened],
        others=[space for space in sorted(glance.spaces, key=lambda one: one.name) if space not in opened],
        is_filled_in="revision" in query,
        beside=filled_in(query, _beside_the_map(glance)),
        actions=[option for option in (acted.options if acted else ()) if option[0] in _endings(table)],
        **_ahead_of_table(table),
    )


@router.post("/edit")
def edit(visit: Visit) -> Response:
    table = visit.unchanged_table()
    glance = table.glance_on_table()
    forms = [_beside_the_map(glance), *(_space(glance, id).form for id in visit.form.all("open"))]
    fields = [field for form in forms for lot in form.values() for field in lot]
    table.correct(correction_from(visit.form, {"": fields}))
    return to_game(table)


@router.get("/facts")
def facts(visit: Visit) -> Response:
    return render_game("facts.html", visit.table)


@router.post("/facts")
def keep_facts(visit: Visit) -> Response:
    table = visit.unchanged_table()
    if "replay" in visit.form:
        correct_and_replay(table, facts_from(visit.form, table.glance(relied_on(table)[0])))
    else:
        match_facts(table, facts_from(visit.form, table.glance()))
    return to_game(table)


def _endings(table: Table) -> set[str]:
    """Only those that a waiting chore offers, less its Pass, whose own button also pays for it."""
    question = table.view().question
    offered = {choice.id for choice in question.choices} if isinstance(question, Chore) else set()
    return offered & ACTIONS.keys() - {PASS} or set(ACTIONS)


def _ahead_of_table(table: Table) -> dict[str, Any]:
    """The values for `ahead_of_table.html`."""
    is_behind = any(row.state != "ticked" and row.entry.line.changes for row in table.ledger.lines())
    return {"is_behind": is_behind, "counted": table.ledger.counted_already()}


def _beside_the_map(glance: PositionView) -> Form:
    titles = ("Tracks", *(box.name for box in glance.boxes))
    return {title: fields for title, fields in glance.form.items() if title in titles}


def _space(glance: PositionView, id: str) -> Place:
    if not (space := glance.space(id)):
        raise UserError("unknown space; tap one on the map, or choose it under Spaces")
    return space
