"""Answers the page from a folder in the worker's memory, which worker.js keeps in the browser's storage."""

import gc
import traceback
from pathlib import Path
from typing import TYPE_CHECKING

from jinja2 import ModuleLoader

from emptychair.core.errors import UserError
from emptychair.games.shelf import Shelf
from emptychair.screens.app import respond
from emptychair.screens.exchange import Request, Response
from emptychair.screens.site import Site
from emptychair.screens.templating import templates
from emptychair.table.progress import Progress
from emptychair.table.saves.database import DamagedError
from emptychair.table.saves.store import Store

if TYPE_CHECKING:
    from emptychair.web.browser.forecaster import PlayInWorker, WorkerForecaster

COMPILED_TEMPLATES = Path(__file__).with_name("compiled")


class _BrowserStore(Store):
    def keep_backup(self) -> None:
        """A browser clears a site's storage all at once, so a copy in it would only take up room."""


class Engine:
    def __init__(self, folder: str, play_in_worker: "PlayInWorker") -> None:
        self._folder = Path(folder)
        self._shelf = Shelf(self._folder / "packs")
        self._play_in_worker = play_in_worker
        self._site: Site | None = None
        templates.loader = ModuleLoader(COMPILED_TEMPLATES)

    def answer(self, method: str, address: str, body: memoryview) -> dict[str, object]:
        try:
            response = respond(self._opened(), Request(method, address, bytes(body), follows=True))
        except UserError as error:
            response = Response(f"The saved games cannot be opened: {error}", 400)
        except Exception as error:
            traceback.print_exc()
            response = Response(f"Empty Chair failed at that ({error!r}). Your games are saved.", 500)
        if not gc.isenabled():
            gc.freeze()
            gc.enable()
        return {
            "status": response.status,
            "bytes": response.body.encode() if isinstance(response.body, str) else response.body,
            "type": response.media_type,
            "location": response.location,
            "fileName": response.file_name,
        }

    def is_mid_turn(self) -> bool:
        """Whether the game last played has an unfinished turn, whose answers might not fit a new release."""
        try:
            store = self._opened().store
            turns = [store.turn(saved, saved.head) for saved in store.games()[:1]]
        except UserError:
            return False
        return any(Progress.from_json(turn.onward).is_started for turn in turns)

    def close(self) -> None:
        """Forget the games, because the folder is about to be replaced."""
        if self._site:
            self._site.store.close()
        self._site = None

    def _opened(self) -> Site:
        if not self._site:
            try:
                store, news = _BrowserStore(self._folder), ""
            except DamagedError as error:
                store, news = _BrowserStore(self._folder), error.news
            self._site = Site(store, self._shelf, self._forecaster, news)
        return self._site

    def _forecaster(self) -> "WorkerForecaster":
        from emptychair.web.browser.forecaster import WorkerForecaster

        return WorkerForecaster(self._play_in_worker)
