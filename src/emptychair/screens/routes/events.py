"""Entering an Event by tapping what it says."""

from typing import Any

from emptychair.bot.pack.outline import event_name
from emptychair.bot.pack.status import MISSING, USABLE
from emptychair.core.errors import UserError, quoted
from emptychair.editor.events.event import SIDES, EventBuilder, name_in_pack
from emptychair.screens.exchange import Fields, Response
from emptychair.screens.router import Router, Visit
from emptychair.screens.routes.packs import editor_of

router = Router("/packs")

_WHOLE = "whole"
"""In place of a part, and then as a field: show the whole Event, though play waits for one side."""


def _side(given: Fields) -> str:
    """The one that play is waiting for, if any."""
    return given["side"] if given.get("side") in SIDES else ""


def _drawn(event: EventBuilder, side: str, opened: tuple[str, str] | None) -> dict[str, Any]:
    return {
        "text": event.text(),
        "side": side,
        "top": event.top_phrases(),
        "sides": {one: event.lines(one) for one in ([side] if side else SIDES)},
        "opened": opened[0] if opened else "",
        "panel": event.panel(*opened) if opened else None,
    }


@router.get("/{pack}/event")
def edit_event(visit: Visit) -> Response:
    editor, name, side = editor_of(visit), visit.query.get("name", "").strip(), _side(visit.query)
    draft = editor.own.draft()
    name = name_in_pack(draft, name) if name else ""
    event, stored = EventBuilder(draft, name), draft.table("event_cards", name)
    if side:
        event.begin(side)
    levels = {one: draft.pack.level(f"event_cards.{name}.{one}", stored.get(one)) for one in SIDES}
    partial = [one for one, level in levels.items() if level not in (*USABLE, MISSING)]
    drawn = _drawn(event, side, event.unfinished())
    return editor.page(
        "event", name=name, title=event_name(name), is_stored=bool(stored), partial=partial, **drawn
    )


@router.post("/{pack}/event")
def save_event(visit: Visit) -> Response:
    """A preview is a tap on a part, or on a choice for it. It saves nothing."""
    editor, form = editor_of(visit), visit.form
    draft, side, name = editor.own.draft(), _side(form), form.get("name", "").strip()
    event = EventBuilder.from_text(draft, "" if "new" in form else name, form.get("text", ""))
    if "preview" in form:
        place, part = form.get("step", ""), form.get("part", "")
        opened = (place, part) if place else event.unfinished()
        if part == _WHOLE:
            opened = event.unfinished()
        elif "value" in form:
            opened = event.choose(place, part, form["value"])
        is_whole = part == _WHOLE or _WHOLE in form
        return editor.page("clauses", **_drawn(event, "" if is_whole else side, opened))
    name = name_in_pack(draft, name)
    if "new" in form and name in draft.pack.event_cards:
        raise UserError(f"the pack has {quoted(event_name(name))} already; open it from the pack's list")
    event.keep(name, confirmed=side)
    editor.own.save(draft.edits)
    editor.resume({"reread": True} if event.has_new_top else None)
    return editor.done()
