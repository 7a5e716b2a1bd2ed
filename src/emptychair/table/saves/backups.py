"""Copies of the saved games: the rolling backups, and a damaged file that is set aside."""

import os
import re
import shutil
import sqlite3
from contextlib import closing, suppress
from datetime import datetime
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from emptychair.core.writing import staged
from emptychair.games.shelf import WAITING, name_of
from emptychair.table.saves.schema import is_sound

SUFFIX = ".sqlite3"
LATEST_KEPT = 3
DAYS_KEPT = 3
OUTSIDE = ".outside"

_STAMP = "%Y-%m-%d-%H%M%S-%f"
_OFFERED = "-offered"
_NAME = re.compile(rf"games-([0-9-]{{24}})({_OFFERED})?\{SUFFIX}")


class Backup(NamedTuple):
    made: datetime
    path: Path
    is_offered: bool
    """It was the last good one when the saved games were lost, so it stays until the player has decided."""

    @property
    def when(self) -> str:
        return f"{self.made.day} {self.made:%b %Y at %H:%M}"

    def mark(self, *, is_offered: bool) -> None:
        ending = _OFFERED if is_offered else ""
        self.path.rename(self.path.with_stem(f"games-{self.made:{_STAMP}}{ending}"))


def name_for_today() -> str:
    return f"emptychair-{datetime.now():%Y-%m-%d-%H%M%S}{SUFFIX}"


def address_of(path: Path) -> str:
    """SQLite refuses a URI that names a host, so the server of a Windows share becomes part of the path."""
    # From Python 3.14, `Path.as_uri` loads a whole web client.
    return f"file:///{quote(os.fsencode(path.absolute().as_posix().removeprefix('/')), safe='/:')}"


def failure(code: int, message: str) -> sqlite3.DatabaseError:
    error = sqlite3.DatabaseError(message)
    error.sqlite_errorcode = code
    return error


def _stop_if_busy(status: int, _remaining: int, _total: int) -> None:
    """SQLite has waited out the connection's timeout by now, and Python would try again for ever."""
    if status == sqlite3.SQLITE_BUSY:
        raise failure(status, "database is locked")


def write_backup(database: sqlite3.Connection, folder: Path, target: Path) -> None:
    """One moment of the games, whoever is playing them, with the owner's packs."""
    with staged(target) as draft:
        draft.write_bytes(b"")
        with closing(sqlite3.connect(draft, isolation_level=None)) as copy:
            database.backup(copy, progress=_stop_if_busy)
            if not is_sound(copy):
                raise failure(sqlite3.SQLITE_CORRUPT, "the file is damaged")
            copy.execute("PRAGMA journal_mode = DELETE")
            with copy:
                copy.execute("BEGIN")
                _add_packs(copy, folder)
            if copy.execute("PRAGMA freelist_count").fetchone()[0]:
                copy.execute("VACUUM")


def _add_packs(copy: sqlite3.Connection, folder: Path) -> None:
    copy.execute("DROP TABLE IF EXISTS packs")
    copy.execute("CREATE TABLE packs (name TEXT NOT NULL, content BLOB NOT NULL)")
    files = pack_files_in(folder)
    for (pack,) in copy.execute("SELECT DISTINCT pack FROM games").fetchall():
        if isinstance(pack, str) and Path(pack).is_absolute():
            files |= {outside_folder(pack) + name: path for name, path in outside_files(Path(pack)).items()}
    for name, path in files.items():
        with suppress(OSError, UnicodeError):
            copy.execute("INSERT INTO packs VALUES (?, ?)", (name, path.read_bytes()))


def pack_files_in(folder: Path) -> dict[str, Path]:
    """The files of a data folder's packs, and of the copies that wait to be compared with them."""
    packs = folder / "packs"
    return _visible_files(packs, "") | _visible_files(packs / WAITING, f"{WAITING}/")


def outside_folder(pack: str) -> str:
    """Where a backup has the pack that a game names by its path."""
    return f"{OUTSIDE}/{sha256(pack.encode(errors='replace')).hexdigest()[:16]}/"


def outside_files(pack: Path) -> dict[str, Path]:
    """By the paths that they would have among the data folder's packs."""
    name = name_of(str(pack))
    return _visible_files(pack, f"{name}/") if os.path.isdir(pack) else {f"{name}.toml": pack}


def _visible_files(folder: Path, start: str) -> dict[str, Path]:
    found = {path.relative_to(folder): path for path in folder.rglob("*.toml")}
    return {
        start + name.as_posix(): path
        for name, path in found.items()
        if not any(part.startswith(".") for part in name.parts)
    }


def packs_changed_at(folder: Path) -> float:
    """0 if the data folder has no pack."""
    times = [0.0]
    with suppress(OSError):
        for path in pack_files_in(folder).values():
            with suppress(OSError):
                times.append(path.stat().st_mtime)
    return max(times)


def backups_in(folder: Path) -> list[Backup]:
    """The latest first."""
    found = []
    for path in (folder / "backups").glob("games-*"):
        with suppress(ValueError):
            if name := _NAME.fullmatch(path.name):
                found.append(Backup(datetime.strptime(name[1], _STAMP), path, bool(name[2])))
    return sorted(found, reverse=True)


def roll(database: sqlite3.Connection, folder: Path) -> None:
    """Add a backup. Keep the latest few, and the last of a few earlier days."""
    (folder / "backups").mkdir(exist_ok=True)
    newest = folder / "backups" / f"games-{datetime.now():{_STAMP}}{SUFFIX}"
    write_backup(database, folder, newest)
    # A clock that was put back must not make the new one the first to go.
    others = [backup for backup in backups_in(folder) if backup.path != newest and not backup.is_offered]
    days = {datetime.now().date()}
    for backup in others[LATEST_KEPT - 1 :]:
        if backup.made.date() in days or len(days) > DAYS_KEPT:
            backup.path.unlink(missing_ok=True)
        else:
            days.add(backup.made.date())


def last_good(folder: Path, *, needs_games: bool = True) -> Backup | None:
    for backup in backups_in(folder):
        address = f"{address_of(backup.path)}?mode=ro"
        with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(address, uri=True)) as database:
            if is_sound(database) and (not needs_games or database.execute("SELECT 1 FROM games").fetchone()):
                return backup
    return None


def offered(folder: Path) -> Backup | None:
    return next((backup for backup in backups_in(folder) if backup.is_offered), None)


def keep_damaged(path: Path) -> Path:
    """A copy of the file as it is, with any side files that SQLite left."""
    aside = path.with_stem(f"damaged-{datetime.now():{_STAMP}}")
    for side in ("", "-wal", "-journal"):
        if os.path.exists(f"{path}{side}"):
            with staged(Path(f"{aside}{side}")) as draft:
                shutil.copyfile(f"{path}{side}", draft)
    return aside


def set_aside(path: Path) -> Path:
    """The file is copied and emptied, not moved, so that another window that has it open sees the change."""
    aside = keep_damaged(path)
    os.truncate(path, 0)
    for side in ("-wal", "-shm", "-journal"):
        Path(f"{path}{side}").unlink(missing_ok=True)
    return aside
