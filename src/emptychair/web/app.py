"""The application: its routes, its static files and its error page."""

import mimetypes

from fastapi import Depends, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import Response
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp

from emptychair.core.errors import UserError
from emptychair.games.shelf import Shelf
from emptychair.table.store import StaleError, Store
from emptychair.web.guard import Access, Guard
from emptychair.web.rendering import render
from emptychair.web.routes import corrections, guided, history, home, odds, packs, play, tour, why
from emptychair.web.shortcut import Shortcut
from emptychair.web.site import Site


def create_app(store: Store, shelf: Shelf, access: Access) -> ASGIApp:
    """Every route is a coroutine that does not wait while it works, so changes happen one at a time."""
    app = FastAPI(openapi_url=None, redirect_slashes=False)
    app.state.site = Site(store, shelf)
    for module in (play, home, tour, why, history, corrections, odds):
        app.include_router(module.router, dependencies=[Depends(guided.divert)])
    for module in (guided, packs):
        app.include_router(module.router)
    app.add_exception_handler(guided.GuidedGameError, guided.show_instead)
    # Windows takes these from the registry, where other programs may have left wrong ones.
    for suffix, media_type in {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}.items():
        mimetypes.add_type(media_type, suffix)
    app.mount("/static", StaticFiles(packages=[("emptychair.web", "static")]))
    for kind in (UserError, HTTPException, RequestValidationError):
        app.add_exception_handler(kind, _explain)
    return Guard(Shortcut(app), access)


async def _explain(request: Request, error: Exception) -> Response:
    status, message = 404, "there is no such page"
    if isinstance(error, UserError):
        status, message = 409 if isinstance(error, StaleError) else 400, str(error)
    elif isinstance(error, HTTPException) and error.status_code != 404:
        status, message = error.status_code, error.detail
    return render("error.html", status=status, message=message)
