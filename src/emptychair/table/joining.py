"""Starts a saved game from a position that the owner has copied from their table."""

import secrets

from emptychair.core.reading import Json
from emptychair.core.view import Outcome
from emptychair.games.registry import Game
from emptychair.games.shelf import Shelf
from emptychair.table.packs.own_pack import OwnPack
from emptychair.table.saves.store import Store
from emptychair.table.starting import usual_pack
from emptychair.table.table import Table, start_from


class Joining:
    """The choices of a new game, waiting for its position. Nothing is stored before `start`."""

    def __init__(self, shelf: Shelf, game: Game, options: Json, pack: str | None, seed: int | None) -> None:
        pack, self.options = game.seated(pack, options)
        self._shelf, self.game = shelf, game
        self._seed = secrets.randbits(64) if seed is None else seed
        self.own = OwnPack(shelf, pack or game.default_pack) if shelf.pack(game).needs_the_box else None
        self._pack_name = self.own.name if self.own else pack or usual_pack(game, shelf)
        self.pack = self.own.load() if self.own else shelf.pack(game, self._pack_name)

    def opening(self, entered: Json) -> Outcome:
        """Raises UserError if no game could stand like that."""
        return self.game.tabletop.join(self.options, entered, self.pack, self._seed)

    def start(self, store: Store, name: str, entered: Json) -> Table:
        opening = self.opening(entered)
        if self.own:
            self.own.save()
        table = start_from(store, self._shelf, name, self.game, opening, self._pack_name)
        # The table is laid out already. The scores were not entered, so they are left as a check.
        copied = [row.id for row in table.ledger.lines() if row.entry.line.place != "Victory markers"]
        store.mark_lines(table.saved, copied, "closed")
        return table
