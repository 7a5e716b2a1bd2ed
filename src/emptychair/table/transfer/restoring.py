"""Bringing games back from a backup. A restore only adds, so it is safe while they are being played."""

import os
import time
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from emptychair.core.errors import UserError
from emptychair.core.files import using
from emptychair.core.writing import scratch_file
from emptychair.games.shelf import Shelf, name_of
from emptychair.table.ledger import Ledger
from emptychair.table.packs.pack_files import Files, by_pack, restore_house_rules, restore_packs
from emptychair.table.saves.backups import backups_in, outside_files, outside_folder
from emptychair.table.saves.database import FILE, DamagedError
from emptychair.table.saves.store import MAX_NAME, Contents, Saved, Store, clean_name, is_a_time
from emptychair.table.table import Table
from emptychair.table.transfer.repair import WholeGame, whole_game

MAX_IMPORT_BYTES = 500_000_000
"""For an export, and for a backup that is sent to the page."""

_SQLITE = b"SQLite format 3\0"
_UNREAD = "could not be read from the backup."
_STEM = MAX_NAME - 20
"""How much of a game's name is kept when "(restored)" is added."""


def is_backup(content: bytes) -> bool:
    return content.startswith(_SQLITE)


def is_backup_file(path: Path) -> bool:
    """A pipe is left unread."""
    with using(path):
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return is_backup(file.read(len(_SQLITE)))


def restore(store: Store, shelf: Shelf, path: Path, *, is_salvage: bool = False) -> list[str]:
    """Returns what became of each game, in sentences. The backup is left as it is."""
    with using(path):
        with path.open("rb") as file:
            if not is_backup(start := file.read(len(_SQLITE))):
                advice = "If it is zipped, unpack it first. To bring in one exported game, use import"
                raise UserError(f"{path} is not a backup. {advice}")
            content, made = start + file.read(), path.stat().st_mtime
        sides = [side for side in ("-wal", "-journal") if os.path.exists(f"{path}{side}")]
        side_files = {FILE + side: Path(f"{path}{side}").read_bytes() for side in sides}
    with scratch_file(FILE, content, side_files) as copy:
        said = _restore(store, shelf, copy.parent, keeps_paths=True)
    for backup in () if is_salvage else backups_in(store.folder):
        with using(backup.path):
            if backup.is_offered and backup.path.stat().st_mtime <= made:
                backup.mark(is_offered=False)
    return said


def restore_upload(store: Store, shelf: Shelf, content: bytes) -> list[str]:
    """Packs go by name alone, so that a file from elsewhere cannot make us open another."""
    with scratch_file(FILE, content) as copy:
        return _restore(store, shelf, copy.parent, keeps_paths=False)


def _restore(store: Store, shelf: Shelf, folder: Path, *, keeps_paths: bool) -> list[str]:
    try:
        with closing(Store(folder)) as backup:
            games, files = backup.games(), backup.packs()
    except DamagedError:
        raise UserError("that backup is damaged, so nothing was restored; try an earlier one") from None
    except UserError as error:
        raise UserError(str(error).replace(str(folder / FILE), "that backup")) from None
    if not (games or files):
        raise UserError("that backup holds no games")
    said = _rescue_if_damaged(store, shelf)
    news, packs = restore_packs(shelf, files) if shelf.own_packs else ([], {})
    said += news
    with closing(Store(folder)) as backup:
        for saved in sorted(games):
            if (pack := str(saved.pack)) not in packs:
                packs[pack], news = _restore_outside_pack(shelf, pack, files, keeps_paths=keeps_paths)
                said += news
            try:
                table = Table(
                    backup, shelf, saved._replace(name=clean_name(str(saved.name)), pack=packs[pack])
                )
                whole = whole_game(table)
            except UserError:
                said.append(f"{saved.name} {_UNREAD}")
            else:
                said.append(_add_game(store, table, whole))
    return said


def _rescue_if_damaged(store: Store, shelf: Shelf) -> list[str]:
    """A damaged store is set aside, and the games that can still be read from it come back first."""
    if not (aside := store.start_afresh_if_damaged()):
        return []
    said = [f"The saved games were damaged. The file is set aside as {aside}."]
    with suppress(UserError):
        said += (line for line in restore(store, shelf, aside, is_salvage=True) if not line.endswith(_UNREAD))
    return said


def _restore_outside_pack(
    shelf: Shelf, pack: str, files: Files, *, keeps_paths: bool
) -> tuple[str, list[str]]:
    """For a game that names its pack by a path. Returns what it is to play by here, and any news of that."""
    name, start = name_of(pack), outside_folder(pack)
    kept = {path.removeprefix(start): content for path, content in files.items() if path.startswith(start)}
    if keeps_paths:
        with suppress(OSError, ValueError):
            if not kept or kept == {
                key: path.read_bytes() for key, path in outside_files(Path(pack)).items()
            }:
                return pack, []
    if shelf.own_packs and name in by_pack(kept):
        return restore_house_rules(shelf, name, by_pack(kept)[name])
    return name, []


def _add_game(store: Store, table: Table, whole: WholeGame) -> str:
    """`table` is the game in the backup."""
    saved, present = table.saved, store.games()
    stem = saved.name[:_STEM]
    for other in sorted(present, key=lambda other: other.name != saved.name):
        is_akin = other.name.startswith(stem) or other.updated == saved.updated
        if is_akin and (other.game, other.head) == (saved.game, whole.head) and _holds(store, other, whole):
            renamed = "" if other.name == saved.name else f", as {other.name}"
            return f"{saved.name} is here already{renamed}."
    name = _free_name(saved.name, {other.name for other in present})
    updated = saved.updated if is_a_time(saved.updated) else time.time()
    with store.transaction():
        added = store.create(name, saved.game, saved.pack, whole.head, whole.turns, updated)
        store.set_moments(added, table.store.moments(saved))
        if ledger := Ledger(table).kept():
            Ledger(Table(store, table.shelf, added)).keep(ledger)
    if name == saved.name:
        return f"{name} is back."
    return f"{saved.name} stays as it is. The backup's version is beside it, as {name}."


def _free_name(name: str, taken: set[str]) -> str:
    if name not in taken:
        return name
    endings = ("(restored)" if number == 1 else f"(restored {number})" for number in count(1))
    return next(free for ending in endings if (free := f"{name[:_STEM]} {ending}") not in taken)


def _holds(store: Store, saved: Saved, whole: WholeGame) -> bool:
    with suppress(UserError):
        return store.turns(saved) == [turn for turn, _ in whole.turns] and all(
            record == tuple(store.part(saved, turn.id, name) for name in Contents._fields)
            for turn, record in whole.turns
        )
    return False
