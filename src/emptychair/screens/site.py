"""What routes share: the store, the packs and the open games."""

import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from emptychair.core.errors import UserError
from emptychair.games.shelf import Shelf
from emptychair.screens.exchange import Response, redirect
from emptychair.table.saves.store import Store
from emptychair.table.table import Table
from emptychair.table.transfer.repair import repair, repair_if_damaged

if TYPE_CHECKING:
    from emptychair.lab.odds import Forecaster

BACKUP_SECONDS = 3600


class Site:
    def __init__(
        self, store: Store, shelf: Shelf, forecaster: Callable[[], "Forecaster"], news: str = ""
    ) -> None:
        """`forecaster` makes what works out a game's odds. It is not called until they are asked for."""
        self.store = store
        self.shelf = shelf
        self.news = [news] if news else []
        """What the next list of games or packs has to say."""
        self._backed_up = time.monotonic()
        self.forecasters: dict[int, Forecaster] = defaultdict(forecaster)
        self._tables: dict[int, Table] = {}
        self._repaired: dict[int, tuple[int, str]] = {}

    def back_up_if_due(self) -> None:
        if time.monotonic() - self._backed_up > BACKUP_SECONDS:
            self._backed_up = time.monotonic()
            self.store.keep_backup()

    def table(self, id: int) -> Table:
        """Up to date with the store, which a terminal may have changed too."""
        saved, table = self.store.get(id), self._tables.get(id)
        # What changed elsewhere is opened anew: after a restore, the same number may be another game's.
        if table and table.saved == saved:
            table.refresh()
            return table
        table = Table(self.store, self.shelf, saved)
        # A game that cannot be repaired can still be deleted. Showing it meets the fault again.
        with suppress(UserError):
            self._note_repair(table, repair_if_damaged(table))
        self._tables[id] = table
        return table

    def repair(self, id: int) -> bool:
        """Whether there was anything to repair."""
        table = Table(self.store, self.shelf, self.store.get(id))
        self._note_repair(table, news := repair(table))
        return bool(news)

    def _note_repair(self, table: Table, news: str) -> None:
        if news:
            self._repaired[table.saved.id] = table.saved.revision, news

    def take_news(self) -> list[str]:
        news, self.news = self.news, []
        return news

    def note_restore(self, said: list[str]) -> None:
        self.news = said
        self._tables.clear()

    def repair_news(self, table: Table) -> str:
        """What was repaired, until the game moves on."""
        revision, news = self._repaired.get(table.saved.id, (None, ""))
        return news if revision == table.saved.revision else ""


def to_game(table: Table, screen: str = "") -> Response:
    return redirect(f"/games/{table.saved.id}{screen}")
