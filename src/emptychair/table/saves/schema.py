"""The tables of the SQLite file at each of its versions, and whether a file is sound."""

import sqlite3
from contextlib import closing
from functools import cache
from itertools import chain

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

_HIGHEST_VERSION = 100
"""No release will come near it, so a higher number is a garbled one."""

_GARBLED = (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
"""What reading the list of tables gives if the file is at fault, and is not just busy or out of reach."""


def version_of(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def has_its_tables(database: sqlite3.Connection, migrations: Migrations = MIGRATIONS) -> bool:
    """Whether the tables are those of the version that the file states. A newer release's may be any."""
    try:
        # Another window may be upgrading the file, so both are read at one moment.
        database.execute("SAVEPOINT reading")
        try:
            version, found = version_of(database), _tables(database)
        finally:
            if database.in_transaction:
                database.execute("RELEASE reading")
    except sqlite3.DatabaseError as error:
        if getattr(error, "sqlite_errorcode", 0) & 0xFF in _GARBLED:
            return False
        raise
    except UnicodeDecodeError:
        # SQLite's error quotes the garbled statement, and Python fails to decode that message.
        return False
    if not 0 <= version <= len(migrations):
        return 0 < version <= _HIGHEST_VERSION
    ours = {name: statement for name, statement in found.items() if name in _made_by(migrations)}
    return ours == _made_by(migrations[:version])


def is_sound(database: sqlite3.Connection, migrations: Migrations = MIGRATIONS) -> bool:
    """Reads the whole file. SQLite's own check passes a column whose name is garbled."""
    if not has_its_tables(database, migrations):
        return False
    try:
        # The quick check would pass an index that disagrees with its table.
        return database.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
    except sqlite3.OperationalError:
        # A file that is busy or out of reach is not thereby damaged.
        raise
    except (sqlite3.DatabaseError, UnicodeDecodeError):
        return False


def _tables(database: sqlite3.Connection) -> dict[str, list[bytes]]:
    """The words of the statement that made each table and index."""
    rows = database.execute("SELECT CAST(name AS BLOB), CAST(sql AS BLOB) FROM sqlite_master")
    return {
        name.decode(errors="replace"): statement.split() for name, statement in rows if name and statement
    }


@cache
def _made_by(migrations: Migrations) -> dict[str, list[bytes]]:
    with closing(sqlite3.connect(":memory:")) as database:
        for statement in chain(*migrations):
            database.execute(statement)
        return _tables(database)
