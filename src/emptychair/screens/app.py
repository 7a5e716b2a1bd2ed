"""The way in: a request gets its response, which is an error page if need be."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from importlib import import_module
from urllib.parse import unquote

from emptychair.core.errors import UserError
from emptychair.screens.exchange import Fields, Request, Response, redirect
from emptychair.screens.rendering import render
from emptychair.screens.router import MAX_FORM_BYTES, Endpoint, Visit
from emptychair.screens.site import Site
from emptychair.table.saves.database import DamagedError
from emptychair.table.saves.store import DamagedTurnError, Saved, StaleError
from emptychair.table.transfer.repair import pack_fault

_PARTS = (
    "play",
    "history",
    "settings",
    "home",
    "why",
    "overrule",
    "lookup",
    "corrections",
    "shifting",
    "odds",
    "coach",
    "backups",
    "lesson",
    "dice",
    "pack_files",
    "packs",
    "events",
    "office",
    "box",
    "laying_out",
)
"""The modules of routes/. One is loaded only once none before it knows an address."""


def routes() -> Iterator[Endpoint]:
    for part in _PARTS:
        yield from import_module(f"emptychair.screens.routes.{part}").router.routes


def respond(site: Site, request: Request) -> Response:
    """Give it one request at a time. Whatever a request changes is saved before it returns."""
    response = refusal(request, len(request.body)) or _answer(site, request)
    site.back_up_if_due()
    if request.follows and response.is_redirect:
        shown = respond(site, Request("GET", response.location, follows=True))
        return replace(shown, location=shown.location or response.location)
    return response


def refusal(request: Request, size: int) -> Response | None:
    """The response to a body of this size, if that is too big. A transport need then read no further."""
    if size <= MAX_FORM_BYTES:
        return None
    path, query = _split(request)
    route = next((route for route in _routes_at(path) if route.method == request.method), None)
    upload = route.most_bytes if route else None
    what, limit = ("the file", upload(query)) if upload else ("the form", MAX_FORM_BYTES)
    return _error(413, f"{what} is over the limit of {limit:,} bytes") if size > limit else None


def _split(request: Request) -> tuple[str, Fields]:
    path, _, query = request.address.partition("?")
    return unquote(path), Fields.parse(query)


def _routes_at(path: str) -> Iterator[Endpoint]:
    return (route for route in routes() if route.pattern.fullmatch(path))


def _answer(site: Site, request: Request) -> Response:
    path, query = _split(request)
    for route in routes():
        if route.method == request.method and (found := route.pattern.fullmatch(path)):
            visit = Visit(site, found.groupdict(), query, request.body)
            try:
                return route.handler(visit)
            except UserError as error:
                return _explain(visit, path, error)
    if any(_routes_at(path)):
        return _error(405, "that address does not take this kind of request")
    return _error(404, "there is no such page")


def _explain(visit: Visit, path: str, error: UserError) -> Response:
    if isinstance(error, DamagedError):
        advice = "Restoring a backup sets it aside and brings the games back."
        return _error(400, f"{error.news} {advice}", is_damage=True)
    if isinstance(error, StaleError):
        return _error(409, str(error))
    if saved := _game_asked_for(visit):
        try:
            if isinstance(error, DamagedTurnError) and visit.site.repair(saved.id):
                return redirect(f"/games/{saved.id}")
            fault = pack_fault(visit.site.table(saved.id))
        except UserError as cause:
            fault = str(cause)
        if fault:
            # The page's script shows a failure as one line, which would leave out the ways forward.
            return _error(200 if path.endswith(f"/{saved.id}") else 400, fault, stuck=saved)
    return _error(400, str(error))


def _game_asked_for(visit: Visit) -> Saved | None:
    with suppress(UserError, KeyError):
        return visit.site.store.get(int(visit.path["game"]))
    return None


def _error(status: int, message: str, stuck: Saved | None = None, is_damage: bool = False) -> Response:
    return render("error.html", status=status, message=message, stuck=stuck, is_damage=is_damage)
