"""“My card says otherwise”: the decisions of a finished turn, and another choice in place of one."""

from urllib.parse import quote, urlencode

from emptychair.core.errors import UserError
from emptychair.core.records import BotCard, Overruled
from emptychair.core.trace import of_kind
from emptychair.screens.board import Marks
from emptychair.screens.exchange import Response, redirect
from emptychair.screens.rendering import render_game
from emptychair.screens.router import Router, Visit
from emptychair.screens.site import to_game
from emptychair.table.history import history
from emptychair.table.overruling import Decided, decisions_of, switch_to_own_pack
from emptychair.table.table import Table

router = Router("/games/{#game}/turns/{#turn}")


@router.get("/overrule")
def choices(visit: Visit) -> Response:
    """`at` numbers a decision. From Why? there comes instead the `record` that it was explaining."""
    table, turn, query = visit.table, int(visit.path["turn"]), visit.query
    decided, trace = decisions_of(table, turn), table.trace(turn)
    at, record = query.number_if_any("at", "the decision"), query.number_if_any("record", "the record")
    if at is None:
        picks = (n for n, one in enumerate(decided) if one.record == record and one.decision.kind == "space")
        at = next(picks, None)
    parent = table.store.turn(table.saved, turn).parent
    start = table.snapshot(turn if parent is None else parent)
    values = {"turn": turn, "decided": decided, "taken_back": _turns_after(table, turn)}
    if at is None or at >= len(decided):
        return render_game(
            "overrule/list.html", table, None, table.tabletop.glance(start, table.pack), **values
        )
    one = decided[at]
    glance = table.tabletop.glance(table.tabletop.moment(start, trace[: one.record]), table.pack)
    others = [choice for choice in one.decision.choices if choice.id != one.taken]
    tapped = next((choice for choice in others if choice.id == query.get("space")), None)
    return render_game(
        "overrule/choose.html",
        table,
        _marks(one, tapped.id if tapped else one.taken),
        glance,
        at=at,
        others=sorted(others, key=lambda choice: choice.label if choice.is_space else ""),
        tapped=tapped,
        **values,
    )


@router.post("/overrule")
def overrule(visit: Visit) -> Response:
    table, form = visit.unchanged_table(), visit.form
    table.overrule(int(visit.path["turn"]), form.number("at", "the decision"), form.get("choice", ""))
    return to_game(table)


@router.post("/lasting")
def open_in_editor(visit: Visit) -> Response:
    """The part of the pack that decided what the owner overruled. The game plays by their copy from now."""
    table, record = visit.unchanged_table(), visit.form.number("record", "the record")
    trace = table.trace(int(visit.path["turn"]))
    if not (record < len(trace) and isinstance(overruled := trace[record], Overruled) and overruled.entry):
        raise UserError("no part of the pack decided that")
    kind, *place = overruled.entry
    if kind == "column":
        screen, query = "/list/column", {"faction": place[0], "name": place[1]}
    elif kind == "chart":
        screen, query = "/list/chart", {"name": place[0]}
    elif drawn := of_kind(BotCard, trace[:record]):
        screen, query = "/card", {"faction": overruled.faction, "name": drawn[-1].card}
    else:
        screen, query = "", {}
    pack = quote(switch_to_own_pack(table), safe="")
    return redirect(f"/packs/{pack}{screen}?{urlencode(query | {'back': str(table.saved.id)})}")


def _marks(decided: Decided, lit: str) -> Marks:
    if decided.decision.kind != "space":
        return Marks()
    return Marks(lit=(lit,), legal=tuple(choice.id for choice in decided.decision.choices), fades=True)


def _turns_after(table: Table, turn: int) -> int:
    played = [one.id for one in history(table.store.turns(table.saved), table.saved.head).played]
    return sum(id > turn for id in played) + bool(table.view().so_far)
