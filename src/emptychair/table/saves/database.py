"""The SQLite file of the saved games: opening it, upgrading it, backing it up, and its failures."""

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
from emptychair.table.saves.schema import MIGRATIONS, Migrations, has_its_tables, is_sound, version_of

FILE = "games.sqlite3"

_OF_A_GAME = "REFERENCES games ON DELETE CASCADE"

_ADVICE = {
    sqlite3.SQLITE_FULL: "Free some space, then try again. ",
    sqlite3.SQLITE_IOERR: "The disk may be full. ",
    sqlite3.SQLITE_BUSY: "Another program is using the file; try again. ",
    sqlite3.SQLITE_READONLY: "Games here can be listed and exported, but not changed. ",
    sqlite3.SQLITE_READONLY_DBMOVED: "The file was moved or replaced; start Empty Chair again. ",
}
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_CANNOT_WRITE = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY)
_JOURNAL_AT = 18
"""The byte of the file's header that is 1 for a rollback journal, and 2 for a write-ahead log."""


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
        self._is_only_read = False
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
        """Leaves a backup, if a game or a pack has changed since the last."""
        try:
            if self._has_changed or self._is_newer_than_backups(backups.packs_changed_at(self.folder)):
                self.keep_backup()
        finally:
            self._db.close()

    def back_up(self, target: Path) -> None:
        with using(target), self._guarded(target):
            backups.write_backup(self._db, self.folder, target)

    def keep_backup(self) -> None:
        """Add a rolling backup unless the latest is up to date. A failure must not stop play."""
        with suppress(OSError, sqlite3.Error, UserError):
            packs_changed = backups.packs_changed_at(self.folder)
            changed = max(packs_changed, self.path.stat().st_mtime)
            has_anything = packs_changed or self._rows("SELECT 1 FROM games")
            if has_anything and (self._has_changed or self._is_newer_than_backups(changed)):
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
            if is_sound(self._db, self._migrations):
                if not self._is_only_read:
                    self._upgrade()
                return None
        self._db.close()
        return self._set_aside()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """One within another is part of it."""
        if self._db.in_transaction:
            yield
            return
        if self._is_only_read:
            self._open_to_write()
        with self._guarded(), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield
        self._has_changed = True

    def _shrink(self) -> None:
        """Give the space of deleted rows back to the disk. That needs room for a copy, so it may not be."""
        with suppress(sqlite3.OperationalError):
            self._db.execute("VACUUM")

    def _rows(self, query: str, *values: object) -> list[Any]:
        with self._guarded():
            return self._db.execute(query, values).fetchall()

    def _is_newer_than_backups(self, changed: float) -> bool:
        with suppress(OSError):
            made = (backup.path.stat().st_mtime for backup in backups.backups_in(self.folder))
            return changed > max(made, default=0)
        return False

    def _open(self) -> None:
        """A file that cannot be upgraded, on a full or read-only disk, is opened for reading."""
        with self._guarded():
            try:
                self._connect()
            except sqlite3.DatabaseError as error:
                if error.sqlite_errorcode & 0xFF not in _CANNOT_WRITE or not self.path.is_file():
                    raise
                self._connect(only_to_read=True)

    def _open_to_write(self) -> None:
        """The disk may have room by now. If not, the file stays open for reading."""
        self._db.close()
        try:
            with self._guarded():
                self._connect()
        except UserError:
            self._open()
            raise

    def _connect(self, *, only_to_read: bool = False) -> None:
        address, journal = backups.address_of(self.path), self._journal_kind()
        if only_to_read:
            # Release 0.1.0 used a write-ahead log, whose side files SQLite would first have to make.
            log = Path(f"{self.path}-wal")
            is_log_empty = journal == 2 and not (log.exists() and log.stat().st_size)
            address += "?immutable=1" if is_log_empty else "?mode=ro"
        self._db = sqlite3.connect(address, uri=True, timeout=10, isolation_level=None)
        self._db.text_factory = lambda text: text.decode(errors="replace")
        self._is_only_read = only_to_read
        try:
            if journal > 2 or not has_its_tables(self._db, self._migrations):
                raise backups.failure(sqlite3.SQLITE_CORRUPT, "the file is garbled")
            if (version := version_of(self._db)) > len(self._migrations):
                raise UserError(f"{self.path} has format {version}; {UPGRADE}")
            if only_to_read:
                self._upgrade_in_memory()
            else:
                self._make_durable()
                self._upgrade()
        except BaseException:
            self._db.close()
            raise

    def _journal_kind(self) -> int:
        """SQLite takes a file with an unknown kind for a read-only one. A new file has 0."""
        if not self.path.is_file():
            return 0
        with using(self.path), self.path.open("rb") as file:
            return int.from_bytes(file.read(_JOURNAL_AT + 1)[_JOURNAL_AT:])

    def _make_durable(self) -> None:
        self._db.execute("PRAGMA foreign_keys = ON")
        # A save ends by deleting the journal. Unless that is synced too, a power cut can undo the save.
        self._db.execute("PRAGMA synchronous = EXTRA")
        # On macOS, an ordinary sync leaves the data in the drive's own cache.
        self._db.execute("PRAGMA fullfsync = ON")
        # This fails in a read-only folder, and while an older release has the file open.
        with suppress(sqlite3.OperationalError):
            self._db.execute("PRAGMA journal_mode = DELETE")

    def _upgrade(self) -> None:
        if (version := version_of(self._db)) == len(self._migrations):
            return
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
            # Another window may have upgraded it while this one waited.
            for statement in chain(*self._migrations[version_of(self._db) :]):
                self._db.execute(statement)
            self._db.execute(f"PRAGMA user_version = {len(self._migrations)}")
        if version == 0 and (backup := backups.last_good(self.folder)):
            with suppress(OSError):
                backup.mark(is_offered=True)

    def _upgrade_in_memory(self) -> None:
        self._db.execute("PRAGMA temp_store = MEMORY")
        for statement in chain(*self._migrations[version_of(self._db) :]):
            self._db.execute(statement.replace("TABLE", "TEMP TABLE", 1).replace(_OF_A_GAME, ""))

    def _set_aside(self) -> Path:
        with using(self.path, ". The file is damaged, and could not be set aside."):
            aside = backups.set_aside(self.path)
        self._open()
        return aside

    @contextmanager
    def _guarded(self, written: Path | None = None) -> Iterator[None]:
        """`written` is the file that a full disk is blamed on, if that is not the store."""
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
            path = written if written and code in _CANNOT_WRITE else self.path
            advice = _ADVICE.get(code, "")
            raise UserError(f"{path}: {error}. {advice}What was saved before is untouched.") from None
