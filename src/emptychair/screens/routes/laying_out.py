"""The editor that lays out a whole board: a first set-up, a stored one, or a game that is under way."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any
from urllib.parse import quote, urlencode

from emptychair.core.errors import UserError
from emptychair.core.owner_questions import SET_UP, Chore
from emptychair.core.reading import Json
from emptychair.core.view import Form, PositionView
from emptychair.screens.board import Marks
from emptychair.screens.exchange import Fields, Response, redirect
from emptychair.screens.laying_out import TOTALS, Layout
from emptychair.screens.rendering import board_values, render
from emptychair.screens.router import Router, Visit
from emptychair.screens.routes.home import chosen_game
from emptychair.screens.site import to_game
from emptychair.table.joining import Joining
from emptychair.table.packs.own_pack import OwnPack
from emptychair.table.table import Table

router = Router()


def _show(
    layout: Layout, checked: Callable[[Json], PositionView], choices: str = "", **values: Any
) -> Response:
    """`checked` gives the board with some changes, or raises UserError. Only the totals call it."""
    glance, fault, totals = layout.sketch(), "", layout.totals()
    if layout.at == TOTALS:
        try:
            _require_enough(layout)
            glance = checked(layout.changes())
        except UserError as error:
            fault = str(error)
    spaces = tuple(space.id for space in glance.spaces)
    marks = Marks(legal=spaces, fades=True, zooms=False)
    if layout.at in spaces:
        marks = replace(marks, lit=(layout.at,), around=layout.at)
    values |= board_values(glance, marks)
    return render(
        "lay_out.html",
        layout=layout,
        totals=totals,
        fault=fault,
        is_totals=layout.at == TOTALS,
        choices=choices,
        **values,
    )


def _require_enough(layout: Layout) -> None:
    for total in layout.totals():
        if total.left < 0:
            entered = total.in_box - total.left
            raise UserError(f"You have entered {entered} {total.name}, and the game has only {total.in_box}.")


def _set_up_fields(glance: PositionView) -> Form:
    return {title: glance.form[title] for title in (*(box.name for box in glance.boxes[1:]), "Tracks")}


# A scenario's first set-up, for which its game waits


@router.get("/games/{#game}/lay-out")
def first_set_up(visit: Visit) -> Response:
    table = visit.table
    if not (chore := _waiting_set_up(table)):
        return to_game(table)
    start, snapshot, here = table.glance(), table.view().snapshot, f"/games/{table.saved.id}"

    def checked(changes: Json) -> PositionView:
        after = table.tabletop.correct(snapshot, changes, table.pack).snapshot if changes else snapshot
        return _with_pieces(table.tabletop.glance(after, table.pack))

    return _show(
        Layout(start, _set_up_fields(start), visit.query),
        checked,
        title=chore.prompt.partition("\n")[0],
        action=f"{here}/lay-out",
        draft=start.title,
        leave=here,
        map_page=f"/packs/{quote(table.saved.pack, safe='')}/box/map?back={table.saved.id}",
        endings=[(choice.id, choice.label, choice.note) for choice in reversed(chore.choices)],
    )


@router.post("/games/{#game}/lay-out")
def keep_first_set_up(visit: Visit) -> Response:
    table = visit.table
    if not (chore := _waiting_set_up(table)):
        raise UserError("this game has its set-up already")
    layout = Layout(start := table.glance(), _set_up_fields(start), visit.form)
    _require_enough(layout)
    _with_pieces(layout.sketch())
    answer = chore.check(visit.form.get("ending", ""))
    if changes := layout.changes():
        table.correct(changes)
    table.answer(answer)
    return to_game(table)


def _waiting_set_up(table: Table) -> Chore | None:
    question = table.view().question
    return question if isinstance(question, Chore) and question.purpose.startswith(SET_UP) else None


def _with_pieces(glance: PositionView) -> PositionView:
    if not any(space.pieces for space in glance.spaces):
        raise UserError("The map is still empty. Tap a space on it, and enter its pieces.")
    return glance


# A set-up that the pack has


class _StoredSetUp:
    def __init__(self, visit: Visit) -> None:
        self.own, self.scenario = OwnPack(visit.site.shelf, visit.path["pack"]), visit.path["scenario"]
        self._pack, self._tabletop = self.own.load(), self.own.game.tabletop
        if "position" not in self._pack.set_ups.get(self.scenario, {}):
            raise UserError("the pack has no such set-up")
        # With a person in every seat, the game keeps every track.
        options = {"scenario": self.scenario, "players": list(self._tabletop.set_up_choices().factions)}
        self._snapshot = self._tabletop.new(options, self._pack, 0).snapshot
        self._start = self._tabletop.glance(self._snapshot, self._pack)
        self.address = f"/packs/{quote(self.own.name, safe='')}"

    def layout(self, draft: Fields) -> Layout:
        return Layout(self._start, _set_up_fields(self._start), draft)

    def checked(self, changes: Json) -> PositionView:
        return _with_pieces(self._tabletop.glance(self._after(changes), self._pack))

    def save(self, changes: Json) -> None:
        self.checked(changes)
        position = self._tabletop.position(self._after(changes))
        kept = {
            key: position[key] for key in ("spaces", "tracks", *(box.id for box in self._start.boxes[1:]))
        }
        # A space that was taken off the map can be brought back, with its pieces.
        stored = self._pack.set_ups[self.scenario]["position"].get("spaces", {})
        kept["spaces"] |= {id: held for id, held in stored.items() if not self._start.space(id)}
        self.own.save([(("set_ups", self.scenario, "position"), kept)])

    def _after(self, changes: Json) -> Json:
        if not changes:
            return self._snapshot
        return self._tabletop.correct(self._snapshot, changes, self._pack).snapshot


@router.get("/packs/{pack}/set-ups/{scenario}")
def stored_set_up(visit: Visit) -> Response:
    stored = _StoredSetUp(visit)
    return _show(
        stored.layout(visit.query),
        stored.checked,
        title=f"The {stored.scenario.title()} scenario",
        action=f"{stored.address}/set-ups/{quote(stored.scenario, safe='')}",
        draft="",
        leave=stored.address,
        map_page=f"{stored.address}/box/map",
        endings=[("save", "Save the set-up", "Games that have begun stay as they are")],
    )


@router.post("/packs/{pack}/set-ups/{scenario}")
def keep_stored_set_up(visit: Visit) -> Response:
    stored = _StoredSetUp(visit)
    _require_enough(layout := stored.layout(visit.form))
    stored.save(layout.changes())
    return redirect(stored.address)


# A game that is under way


@router.post("/new/from-my-table")
def begin_joining(visit: Visit) -> Response:
    """The choices of the New game page ride along in the draft, as one field."""
    return redirect(f"/join?{urlencode({'choices': visit.body.decode(errors='replace')})}")


@router.get("/join")
def joining_editor(visit: Visit) -> Response:
    joining, layout, choices = _joining(visit, visit.query)
    game = joining.game
    return _show(
        layout,
        lambda changes: game.tabletop.glance(joining.opening(changes).snapshot, joining.pack),
        title="Start from my table",
        action="/join",
        draft=f"{game.id} {choices.get('scenario')}",
        choices=visit.query.get("choices", ""),
        leave=f"/new?game={game.id}",
        map_page=f"/packs/{quote(joining.own.name, safe='')}/box/map" if joining.own else "",
        endings=[("start", "Start from here", "")],
    )


@router.post("/join")
def join(visit: Visit) -> Response:
    joining, layout, choices = _joining(visit, visit.form)
    _require_enough(layout)
    return to_game(joining.start(visit.site.store, choices.get("name", ""), layout.changes()))


def _joining(visit: Visit, draft: Fields) -> tuple[Joining, Layout, Fields]:
    choices = Fields.parse(draft.get("choices", ""))
    game, options, pack, seed = chosen_game(visit.site, choices)
    if options["scenario"] in game.tabletop.set_up_choices().on_screen:
        raise UserError("that scenario is played on the screen alone, so it has no table to start from")
    joining = Joining(visit.site.shelf, game, options, pack, seed)
    empty, beside = game.tabletop.empty_board(joining.options, joining.pack)
    return joining, Layout(empty, beside, draft), choices
