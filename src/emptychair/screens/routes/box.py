"""A game's own pages of the owner's pack, such as its map and its rulings."""

from emptychair.core.errors import UserError
from emptychair.editor.pages import Pages
from emptychair.screens.exchange import Response, redirect
from emptychair.screens.forms import values_from
from emptychair.screens.router import Router, Visit
from emptychair.screens.routes.packs import Editor, editor_of

router = Router("/packs/{pack}/box")


@router.get("/{key}")
def show(visit: Visit) -> Response:
    editor, key = editor_of(visit), visit.path["key"]
    return editor.page("box", page=_pages(editor).page(key), key=key)


@router.post("/{key}")
def save(visit: Visit) -> Response:
    editor, key, button = editor_of(visit), visit.path["key"], visit.form.get("do", "")
    pages = _pages(editor)
    page = pages.page(key)
    if button not in page.buttons:
        raise UserError("this page has no such button now; open it again")
    edits, following = pages.edits(key, button, values_from(visit.form, page.fields))
    editor.keep_what_was_looked_up()
    editor.own.save(edits)
    editor.resume({"reread": True})
    return redirect(editor.link(f"/box/{following}")) if following else editor.done()


def _pages(editor: Editor) -> Pages:
    if pages := editor.own.game.pages:
        return pages(editor.own.load())
    raise UserError("the pack has no such page")
