"""A saved game, as far as it can be looked at without changing it."""

from typing import TYPE_CHECKING

from emptychair.bot.pack.schema import Pack
from emptychair.core.errors import UserError
from emptychair.core.reading import Json
from emptychair.core.records import Learned
from emptychair.core.report import Report
from emptychair.core.trace import Record, of_kind, read_trace
from emptychair.core.view import PositionView
from emptychair.games.registry import installed_games
from emptychair.games.shelf import Shelf
from emptychair.table.engine import Engine
from emptychair.table.progress import Progress
from emptychair.table.saves.store import Saved, StaleError, Store
from emptychair.table.view import View, look

if TYPE_CHECKING:
    from emptychair.handbook.book import Handbook


class SavedGame:
    def __init__(self, store: Store, shelf: Shelf, saved: Saved) -> None:
        if saved.game not in installed_games():
            raise UserError(f"{saved.name!r} is a game of {saved.game!r}, which is not installed")
        self.store = store
        self.saved = saved
        self.game = installed_games()[saved.game]
        self.tabletop = self.game.tabletop
        self.shelf = shelf
        self._view: View | None = None

    @property
    def pack(self) -> Pack:
        return self.shelf.pack(self.game, self.shelf.located(self.saved.pack))

    def refresh(self) -> None:
        saved = self.store.get(self.saved.id)
        # Any pack but a shipped one can be edited while the game stands still.
        if saved.revision != self.saved.revision or saved.pack != self.game.default_pack:
            self._view = None
        self.saved = saved

    def expect(self, revision: int) -> None:
        """Refuse a request that was made from an outdated view, such as a second tap."""
        self.refresh()
        if revision != self.saved.revision:
            raise StaleError("the game has moved on since that was shown; nothing was changed")

    def view(self) -> View:
        if self._view is None:
            self._view = look(self.saved, self.progress(), self.engine())
        return self._view

    def glance(self, turn: int | None = None) -> PositionView:
        """The present position, or the one after any finished turn."""
        return self.tabletop.glance(self.view().snapshot if turn is None else self.snapshot(turn), self.pack)

    def handbook(self) -> "Handbook":
        """What a player can look up, as the game stands."""
        return self.game.handbook(self.pack, self.tabletop.read(self.view().snapshot, self.pack))

    def snapshot(self, turn: int) -> Json:
        return dict(self.store.part(self.saved, turn, "snapshot"))

    def report(self, turn: int) -> Report:
        return Report.from_json(self.store.part(self.saved, turn, "report"))

    def trace(self, turn: int) -> list[Record]:
        return read_trace(self.store.part(self.saved, turn, "trace"))

    def engine(self, turn: int | None = None) -> Engine:
        turn = self.saved.head if turn is None else turn
        bug_report = self.store.path.with_name(f"bug-report-{self.saved.id}-{turn}.json")
        pack = self._pack_to_play_after(turn, whole := self.pack)
        return Engine(self.tabletop, pack, self.snapshot(turn), bug_report, asks_again=pack is not whole)

    def progress(self, turn: int | None = None) -> Progress:
        return Progress.from_json(
            self.store.turn(self.saved, self.saved.head if turn is None else turn).onward
        )

    def _pack_to_play_after(self, turn: int, pack: Pack) -> Pack:
        """A turn that is played again asks again what it asked of the box, although the pack keeps that."""
        played = self.store.children(self.saved, turn) if pack.needs_the_box else []
        if learned := [record for one in played for record in of_kind(Learned, self.trace(one.id))]:
            from emptychair.table.packs.learned import before_learning

            return before_learning(self.shelf, self.saved.pack, pack, learned)
        return pack
