"""A game's own pages of the owner's pack, such as its map and its rulings."""

from emptychair.core.errors import UserError
from emptychair.core.reading import Json
from emptychair.core.view import Place, PositionView
from emptychair.editor.pages import Pages, Sketch
from emptychair.screens.board import Marks, board_data
from emptychair.screens.exchange import Response, redirect
from emptychair.screens.forms import values_from
from emptychair.screens.rendering import render
from emptychair.screens.router import Router, Visit
from emptychair.screens.routes.packs import Editor, editor_of

router = Router("/packs/{pack}/box")


@router.get("/{key}")
def show(visit: Visit) -> Response:
    editor, key = editor_of(visit), visit.path["key"]
    pages = _pages(editor)
    page = pages.page(key)
    sketch = pages.sketch(key, {field.path: field.value for field in page.fields})
    return editor.page("box", page=page, key=key, sketch=sketch and _drawn(sketch))


@router.post("/{key}/sketch")
def sketch(visit: Visit) -> Response:
    """The map as it would be with what is in the page's form. Nothing is saved."""
    pages, key = _pages(editor_of(visit)), visit.path["key"]
    if not (sketch := pages.sketch(key, values_from(visit.form, pages.page(key).fields))):
        raise UserError("this page has no map")
    return render("packs/sketch.html", sketch=_drawn(sketch))


@router.post("/{key}")
def save(visit: Visit) -> Response:
    editor, key, button = editor_of(visit), visit.path["key"], visit.form.get("do", "")
    pages = _pages(editor)
    page = pages.page(key)
    if button not in page.buttons:
        raise UserError("this page has no such button now; open it again")
    edits, following = pages.edits(key, button, values_from(visit.form, page.fields))
    if edits:
        editor.keep_what_was_looked_up()
        editor.own.save(edits)
        editor.resume({"reread": True})
    return redirect(editor.link(f"/box/{following}")) if following else editor.done()


def _pages(editor: Editor) -> Pages:
    if pages := editor.own.game.pages:
        return pages(editor.own.load())
    raise UserError("the pack has no such page")


def _drawn(sketch: Sketch) -> Json:
    empty = PositionView("", (), [Place(id, name) for id, name in sketch.names.items()])
    lit = (sketch.about,) if sketch.about else ()
    marks = Marks(lit=lit, legal=tuple(sketch.neighbours), zooms=False)
    return board_data(empty, sketch.map, marks) | {"about": sketch.about, "names": sketch.names}
