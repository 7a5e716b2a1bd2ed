"""The SQLite file of the saved games: opening it, its versions, its backups and its failures."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path
from typing import Any

from emptychair.core.errors import UserError, quoted
from emptychair.core.files import using
from emptychair.core.versions import UPGRADE
from emptychair.table.saves import backups

FILE = "games.sqlite3"

Migrations = tuple[tuple[str, ...], ...]

MIGRATIONS: Migrations = (
    (
        """CREATE TABLE games (
            id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE, game TEXT NOT NULL,
            pack TEXT NOT NULL, head INTEGER NOT NULL, revision INTEGER NOT NULL, updated REAL NOT NULL)""",
        """CREATE TABLE turns (
            game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE, id INTEGER NOT NULL, parent INTEGER,
            kind TEXT NOT NULL, headline TEXT NOT NULL, margins TEXT NOT NULL, answers TEXT NOT NULL,
            pack_version TEXT NOT NULL, onward TEXT NOT NULL, PRIMARY KEY (game, id)) WITHOUT ROWID""",
        "CREATE INDEX turns_by_parent ON turns (game, parent)",
        """CREATE TABLE records (
            game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE, turn INTEGER NOT NULL,
            snapshot TEXT NOT NULL, report TEXT NOT NULL, trace TEXT NOT NULL, PRIMARY KEY (game, turn))""",
    ),
    (
        """CREATE TABLE asked (
            game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE, standing TEXT NOT NULL)""",
        """CREATE TABLE lines (
            game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE, id INTEGER NOT NULL,
            state TEXT NOT NULL, entry TEXT NOT NULL, PRIMARY KEY (game, id))""",
        """CREATE TABLE moments (
            game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE, turn INTEGER NOT NULL,
            played REAL NOT NULL, PRIMARY KEY (game, turn))""",
    ),
)
"""The statements that take the file from each format version to the next. Never edit a released one."""


_OF_A_GAME = "REFERENCES games ON DELETE CASCADE"

_ADVICE = {
    sqlite3.SQLITE_FULL: "Free some space, then try again. ",
    sqlite3.SQLITE_IOERR: "The disk may be full. ",
    sqlite3.SQLITE_BUSY: "Another program is using the file; try again. ",
    sqlite3.SQLITE_READONLY: "Games here can be listed and exported, but not changed. ",
    sqlite3.SQLITE_READONLY_DBMOVED: "The file was moved or replaced; start Empty Chair again. ",
}
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class DamagedError(UserError):
    """The file itself is damaged."""

    def __init__(self, news: str, advice: str) -> None:
        super().__init__(f"{news} {advice}")
        self.news = news
        """What happened, without the advice, which is for the terminal."""


class Database:
    """Each write is one transaction. A failure raises UserError and leaves the file as it was.

    There is no write-ahead log, so between writes the one file holds everything.
    """

    def __init__(self, folder: Path, migrations: Migrations = MIGRATIONS) -> None:
        """A damaged file is set aside, and DamagedError says so. The next attempt then succeeds."""
        self.folder, self.path = folder, folder / FILE
        self._migrations = migrations
        self._has_changed = False
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise UserError(f"cannot use {folder} for saved games: {error.strerror}") from None
        try:
            self._open()
        except DamagedError:
            aside = self._set_aside()
            self.close()
            advice = self.offer() or "There is no backup here. To restore your own: emptychair restore FILE"
            news = f"The saved games were damaged. The file is set aside as {aside}."
            raise DamagedError(news, advice) from None

    def close(self) -> None:
        """Leaves a backup, if anything was changed."""
        try:
            if self._has_changed:
                self.keep_backup()
        finally:
            self._db.close()

    def back_up(self, target: Path) -> None:
        with using(target), self._guarded():
            backups.write_backup(self._db, self.folder, target)

    def keep_backup(self) -> None:
        """Add a rolling backup unless the latest is up to date. A failure must not stop play."""
        with suppress(OSError, sqlite3.Error, UserError):
            latest = [backup.path.stat().st_mtime for backup in backups.backups_in(self.folder)]
            if (self._has_changed or max(latest, default=0) < self.path.stat().st_mtime) and self._rows(
                "SELECT 1 FROM games"
            ):
                backups.roll(self._db, self.folder)
        self._has_changed = False

    def offer(self) -> str:
        """What to tell the player while a backup of lost games is waiting."""
        if backup := backups.offered(self.folder):
            return f"The last good backup is from {backup.when}. To bring its games back: emptychair restore"
        return ""

    def start_afresh_if_damaged(self) -> Path | None:
        """Reads the whole file. Returns where it was set aside, if it had to be."""
        with self._guarded():
            if backups.is_sound(self._db):
                self._prepare()
                return None
        self._db.close()
        return self._set_aside()

    def packs(self) -> dict[str, bytes]:
        """The files of the owner's packs, which only a backup holds."""
        if not self._rows("SELECT 1 FROM sqlite_master WHERE name = 'packs'"):
            return {}
        return {str(name): data for name, data in self._rows("SELECT * FROM packs") if type(data) is bytes}

    def _rows(self, query: str, *values: object) -> list[Any]:
        with self._guarded():
            try:
                return self._db.execute(query, values).fetchall()
            except UnicodeDecodeError:
                # SQLite's error quotes the garbled schema, and Python fails to decode that message.
                raise backups.failure(sqlite3.SQLITE_CORRUPT, "the schema is garbled") from None

    def _version(self, newest: int) -> int:
        version = int(self._rows("PRAGMA user_version")[0][0])
        if version > newest:
            raise UserError(f"{self.path} has format {version}; {UPGRADE}")
        return version

    def _open(self) -> None:
        address = backups.address_of(self.path)
        if (
            not os.access(self.folder, os.W_OK)
            and self._is_logged()
            and not os.path.exists(f"{self.path}-wal")
        ):
            # SQLite would first have to make the log's side files.
            address += "?immutable=1"
        with self._guarded():
            self._db = sqlite3.connect(address, uri=True, timeout=10, isolation_level=None)
        self._db.text_factory = lambda text: text.decode(errors="replace")
        try:
            self._prepare()
        except UserError:
            self._db.close()
            raise

    def _is_logged(self) -> bool:
        """Whether the file's header asks for a write-ahead log, as that of release 0.1.0 does."""
        with using(self.path), self.path.open("rb") as file:
            return file.read(19)[18:] == b"\2"

    def _set_aside(self) -> Path:
        with using(self.path, ". The file is damaged, and could not be set aside."):
            aside = backups.set_aside(self.path)
        self._open()
        return aside

    def _prepare(self) -> None:
        newest = len(self._migrations)
        self._rows("PRAGMA foreign_keys = ON")
        version = self._version(newest)
        self._rows("SELECT 1 FROM sqlite_master LIMIT 1")
        # A save ends by deleting the journal. Unless that is synced too, a power cut can undo the save.
        self._rows("PRAGMA synchronous = EXTRA")
        # This fails in a read-only folder, and while an older release has the file open.
        with self._guarded(), suppress(sqlite3.OperationalError):
            self._db.execute("PRAGMA journal_mode = DELETE")
        if version == newest:
            return
        # A file that cannot be written gets its new tables in memory, so that it can still be read.
        is_frozen = version and not (os.access(self.folder, os.W_OK) and os.access(self.path, os.W_OK))
        with self._guarded() if is_frozen else self.transaction():
            for statement in chain(*self._migrations[self._version(newest) :]):
                in_memory = statement.replace("TABLE", "TEMP TABLE", 1).replace(_OF_A_GAME, "")
                self._db.execute(in_memory if is_frozen else statement)
            self._db.execute("" if is_frozen else f"PRAGMA user_version = {newest}")
        self._has_changed = False
        if version == 0 and (backup := backups.last_good(self.folder)):
            with suppress(OSError):
                backup.mark(is_offered=True)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """One within another is part of it."""
        if self._db.in_transaction:
            yield
            return
        with self._guarded(), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield
        self._has_changed = True

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except UnicodeEncodeError as error:
            raise UserError(f"{quoted(error.object, 200)} cannot be saved, because it is not UTF-8") from None
        except sqlite3.DatabaseError as error:
            extended = getattr(error, "sqlite_errorcode", 0)
            code = extended if extended in _ADVICE else extended & 0xFF
            if code in _DAMAGE:
                advice = "Restoring a backup sets it aside and brings the games back: emptychair restore"
                raise DamagedError(f"{self.path} is damaged.", advice) from None
            advice = _ADVICE.get(code, "")
            raise UserError(f"{self.path}: {error}. {advice}What was saved before is untouched.") from None
