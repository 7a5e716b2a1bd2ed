"""Saved games in one SQLite file. Turns form a tree, so going back never deletes."""

import json
import sqlite3
import threading
import time
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from emptychair.core._versions import UPGRADE
from emptychair.core.errors import UserError, quoted, unknown
from emptychair.core.reading import Json

MAX_NAME = 100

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
)
"""The statements that take the file from each format version to the next. Never edit a released one."""


_ADVICE = {
    sqlite3.SQLITE_FULL: "Free some space, then try again. ",
    sqlite3.SQLITE_IOERR: "The disk may be full. ",
    sqlite3.SQLITE_BUSY: "Another program is using the file; try again. ",
}


class StaleError(UserError):
    """The game has changed since it was read, in another window or process."""


class Saved(NamedTuple):
    id: int
    name: str
    game: str
    pack: str
    head: int
    """The turn whose snapshot the game stands on."""
    revision: int
    updated: float


class Turn(NamedTuple):
    id: int
    parent: int | None
    kind: str
    headline: str
    margins: dict[str, int]
    answers: list[Any]
    pack_version: str
    onward: Json
    """How far play has gone on from here: the unfinished turn's answers, and the child last visited."""


class Record(NamedTuple):
    snapshot: Json
    report: Json
    trace: list[Json]


_TURN = "id, parent, kind, headline, margins, answers, pack_version, onward"


def _turn(row: Any) -> Turn:
    return Turn(
        row[0], row[1], row[2], row[3], json.loads(row[4]), json.loads(row[5]), row[6], json.loads(row[7])
    )


def clean_name(name: str) -> str:
    """A game's name is only text, but it must be text that can be shown and typed again."""
    name = unicodedata.normalize("NFC", name).strip()
    if not name or len(name) > MAX_NAME:
        raise UserError(f"a game's name needs 1 to {MAX_NAME} characters")
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
        raise UserError(f"a game's name cannot hold control characters: {quoted(name)}")
    return name


class Store:
    """Each write is one transaction. A failure raises UserError and leaves the file as it was."""

    def __init__(self, folder: Path, migrations: Migrations = MIGRATIONS) -> None:
        self.path = folder / "games.sqlite3"
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise UserError(f"cannot use {folder} for saved games: {error.strerror}") from None
        self._lock = threading.RLock()
        with self._guarded():
            self._db = sqlite3.connect(self.path, timeout=10, isolation_level=None, check_same_thread=False)
        try:
            self._prepare(migrations)
        except UserError:
            self.close()
            raise

    def close(self) -> None:
        self._db.close()

    def games(self) -> list[Saved]:
        """Most recently played first."""
        return [Saved(*row) for row in self._rows("SELECT * FROM games ORDER BY updated DESC, id DESC")]

    def find(self, name: str) -> Saved:
        for row in self._rows("SELECT * FROM games WHERE name = ?", clean_name(name)):
            return Saved(*row)
        raise UserError(unknown("saved game", name, [saved.name for saved in self.games()]))

    def free_name(self, name: str) -> str:
        """The name as it would be stored. Raises UserError if it is taken or cannot be one."""
        name = clean_name(name)
        self._require_free(name)
        return name

    def get(self, id: int) -> Saved:
        for row in self._rows("SELECT * FROM games WHERE id = ?", id) if 0 <= id < 2**63 else ():
            return Saved(*row)
        raise UserError("that game has been deleted")

    def turn(self, saved: Saved, id: int) -> Turn:
        with self._guarded():
            return _turn(self._one(f"SELECT {_TURN} FROM turns WHERE game = ? AND id = ?", saved, id))

    def turns(self, saved: Saved) -> list[Turn]:
        return self._turns(f"SELECT {_TURN} FROM turns WHERE game = ? ORDER BY id", saved.id)

    def children(self, saved: Saved, id: int) -> list[Turn]:
        # Without statistics, SQLite would rather go through all of a game's turns.
        query = f"SELECT {_TURN} FROM turns INDEXED BY turns_by_parent WHERE game = ? AND parent = ?"
        return self._turns(query, saved.id, id)

    def next_turn_id(self, saved: Saved) -> int:
        return int(self._rows("SELECT coalesce(max(id), 0) + 1 FROM turns WHERE game = ?", saved.id)[0][0])

    def part(self, saved: Saved, id: int, name: str) -> Any:
        """One field of a turn's `Record`."""
        assert name in Record._fields
        query = f"SELECT {name} FROM records WHERE game = ? AND turn = ?"
        with self._guarded():
            return json.loads(self._one(query, saved, id)[0])

    def create(
        self, name: str, game: str, pack: str, head: int, turns: Iterable[tuple[Turn, Record]]
    ) -> Saved:
        """Raises UserError if the name is taken."""
        name = clean_name(name)
        with self._transaction():
            self._require_free(name)
            values = (name, game, pack, head, time.time())
            id = self._db.execute("INSERT INTO games VALUES (NULL, ?, ?, ?, ?, 0, ?)", values).lastrowid
            assert id is not None
            for turn, record in turns:
                self._insert(id, turn, record)
        return self.get(id)

    def save(
        self, saved: Saved, head: int, onward: dict[int, Json], new: tuple[Turn, Record] | None = None
    ) -> Saved:
        """Move the head, note how far play has gone from some turns, and perhaps add a turn."""
        with self._transaction():
            query = "UPDATE games SET head = ?, revision = revision + 1, updated = ? "
            query += "WHERE id = ? AND revision = ?"
            if not self._db.execute(query, (head, time.time(), saved.id, saved.revision)).rowcount:
                self.get(saved.id)
                raise StaleError("the game has moved on in another window; nothing was changed here")
            if new:
                self._insert(saved.id, *new)
            for id, progress in onward.items():
                values = (json.dumps(progress), saved.id, id)
                self._db.execute("UPDATE turns SET onward = ? WHERE game = ? AND id = ?", values)
            return self.get(saved.id)

    def rename(self, saved: Saved, name: str) -> None:
        name = clean_name(name)
        with self._transaction():
            if name != self.get(saved.id).name:
                self._require_free(name)
            self._db.execute("UPDATE games SET name = ? WHERE id = ?", (name, saved.id))

    def delete(self, saved: Saved) -> None:
        with self._transaction():
            self._db.execute("DELETE FROM games WHERE id = ?", (saved.id,))

    def _require_free(self, name: str) -> None:
        if self._rows("SELECT 1 FROM games WHERE name = ?", name):
            raise UserError(f"a game named {quoted(name)} exists already; choose another name")

    def _insert(self, game: int, turn: Turn, record: Record) -> None:
        margins, answers, onward = map(json.dumps, (turn.margins, turn.answers, turn.onward))
        values = (
            game,
            turn.id,
            turn.parent,
            turn.kind,
            turn.headline,
            margins,
            answers,
            turn.pack_version,
            onward,
        )
        self._db.execute("INSERT INTO turns VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", values)
        self._db.execute(
            "INSERT INTO records VALUES (?, ?, ?, ?, ?)", (game, turn.id, *map(json.dumps, record))
        )

    def _one(self, query: str, saved: Saved, id: int) -> Any:
        for row in self._rows(query, saved.id, id) if 0 <= id < 2**63 else ():
            return row
        self.get(saved.id)
        raise UserError(f"this game has no turn {id}")

    def _turns(self, query: str, *values: object) -> list[Turn]:
        with self._guarded():
            return [_turn(row) for row in self._rows(query, *values)]

    def _rows(self, query: str, *values: object) -> list[Any]:
        with self._guarded():
            return self._db.execute(query, values).fetchall()

    def _version(self, newest: int) -> int:
        version = int(self._rows("PRAGMA user_version")[0][0])
        if version > newest:
            raise UserError(f"{self.path} has format {version}; {UPGRADE}")
        return version

    def _prepare(self, migrations: Migrations) -> None:
        self._rows("PRAGMA foreign_keys = ON")
        if self._version(len(migrations)) == len(migrations):
            return
        # SQLite does not wait for this switch, so it fails if another process is making it too.
        with suppress(sqlite3.OperationalError):
            self._db.execute("PRAGMA journal_mode = WAL")
        with self._transaction():
            for statements in migrations[self._version(len(migrations)) :]:
                for statement in statements:
                    self._db.execute(statement)
            self._db.execute(f"PRAGMA user_version = {len(migrations)}")

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        with self._guarded(), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            with self._lock:
                yield
        except sqlite3.DatabaseError as error:
            advice = _ADVICE.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, "")
            raise UserError(f"{self.path}: {error}. {advice}What was saved before is untouched.") from None
        except json.JSONDecodeError:
            raise UserError(f"{self.path}: a saved turn is damaged. Nothing was changed.") from None
