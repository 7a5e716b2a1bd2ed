"""What routes share: the open games, and ways to read a request."""

from collections import defaultdict
from typing import Annotated

from fastapi import Depends, HTTPException, Path, Request
from fastapi.responses import RedirectResponse
from starlette.datastructures import QueryParams

from emptychair.core.errors import UserError, quoted
from emptychair.core.report import Report
from emptychair.games.shelf import Shelf
from emptychair.lab.odds import Forecaster
from emptychair.table.store import Store
from emptychair.table.table import Changes, Table

MAX_FORM_BYTES = 64 * 1024


class Site:
    def __init__(self, store: Store, shelf: Shelf) -> None:
        self.store = store
        self.shelf = shelf
        self.forecasters: dict[int, Forecaster] = defaultdict(Forecaster)
        self._tables: dict[int, Table] = {}
        self._jumps: dict[int, tuple[int, Report]] = {}

    def table(self, id: int) -> Table:
        """Up to date with the store, which a terminal may have changed too."""
        if id in self._tables:
            self._tables[id].refresh()
        else:
            self._tables[id] = Table(self.store, self.shelf, self.store.get(id))
        return self._tables[id]

    def note_jump(self, table: Table, headline: str, changes: Changes) -> None:
        """Keep what to change on the real table after an undo or the like, for every device to show."""
        self._jumps[table.saved.id] = table.saved.revision, Report(headline, changes)

    def jump(self, table: Table) -> Report | None:
        revision, report = self._jumps.get(table.saved.id, (None, None))
        return report if revision == table.saved.revision else None


async def read_body(request: Request, limit: int, what: str) -> bytes:
    too_big = HTTPException(413, f"{what} is over the limit of {limit:,} bytes")
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_big
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise too_big
    return bytes(body)


def whole_number(text: str, what: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) <= 18):
        raise UserError(f"{what} should be a whole number of up to 18 digits, not {quoted(text)}")
    return int(text)


def to_game(table: Table, screen: str = "") -> RedirectResponse:
    return RedirectResponse(f"/games/{table.saved.id}{screen}", 303)


async def _site(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


async def _form(request: Request) -> QueryParams:
    return QueryParams(await read_body(request, MAX_FORM_BYTES, "the form"))


TheSite = Annotated[Site, Depends(_site)]
Form = Annotated[QueryParams, Depends(_form)]
GameId = Annotated[int, Path(ge=0, lt=2**63)]


async def _shown(site: TheSite, game: GameId) -> Table:
    return site.table(game)


async def _unchanged(site: TheSite, form: Form, game: GameId) -> Table:
    table = site.table(game)
    table.expect(whole_number(form.get("revision", ""), "the revision"))
    return table


Shown = Annotated[Table, Depends(_shown)]
Unchanged = Annotated[Table, Depends(_unchanged)]
"""The game, provided that it still stands as the sender's page showed it."""
