"""Bringing games back from a backup. A restore only adds, so it is safe while they are being played."""

import os
import re
import shutil
import tempfile
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from emptychair.bot.pack.loading import packs_in
from emptychair.core.errors import UserError
from emptychair.core.files import is_device, using
from emptychair.core.writing import write_whole
from emptychair.games.shelf import Shelf
from emptychair.table.ledger import Kept, Ledger
from emptychair.table.saves.backups import backups_in
from emptychair.table.saves.database import FILE, DamagedError
from emptychair.table.saves.repair import WholeGame, whole_game
from emptychair.table.saves.store import MAX_NAME, Contents, Saved, Store, clean_name
from emptychair.table.table import Table

MAX_UPLOAD_BYTES = 500_000_000

_SQLITE = b"SQLite format 3\0"

_UNREAD = "could not be read from the backup."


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
    with using(path), tempfile.TemporaryDirectory() as folder:
        with path.open("rb") as file:
            if not is_backup(file.read(len(_SQLITE))):
                raise UserError(f"{path} is not a backup. To bring in one exported game, use import")
        for side in ("", "-wal", "-journal"):
            if os.path.exists(f"{path}{side}"):
                shutil.copyfile(f"{path}{side}", Path(folder, FILE + side))
        made = path.stat().st_mtime
        said = _restore(store, shelf, Path(folder), keeps_paths=True)
        for backup in () if is_salvage else backups_in(store.folder):
            if backup.is_offered and backup.path.stat().st_mtime <= made:
                backup.mark(is_offered=False)
    return said


def restore_upload(store: Store, shelf: Shelf, content: bytes) -> list[str]:
    """Packs go by name alone, so that a file from elsewhere cannot make us open another."""
    with using("the backup"), tempfile.TemporaryDirectory() as folder:
        Path(folder, FILE).write_bytes(content)
        return _restore(store, shelf, Path(folder), keeps_paths=False)


def _restore(store: Store, shelf: Shelf, folder: Path, *, keeps_paths: bool) -> list[str]:
    try:
        with closing(Store(folder)) as backup:
            games, packs = backup.games(), backup.packs()
    except DamagedError:
        raise UserError("that backup is damaged, so nothing was restored; try an earlier one") from None
    except UserError as error:
        raise UserError(str(error).replace(str(folder / FILE), "that backup")) from None
    if not (games or packs):
        raise UserError("that backup holds no games")
    said = []
    if aside := store.start_afresh_if_damaged():
        said.append(f"The saved games were damaged. The file is set aside as {aside}.")
        with suppress(UserError):
            salvaged = restore(store, shelf, aside, is_salvage=True)
            said += (line for line in salvaged if not line.endswith(_UNREAD))
    said += _add_packs(shelf, packs)
    with closing(Store(folder)) as backup:
        for saved in sorted(games):
            try:
                name, whole = clean_name(str(saved.name)), whole_game(Table(backup, shelf, saved))
            except UserError:
                said.append(f"{saved.name} {_UNREAD}")
                continue
            pack = saved.pack if keeps_paths else Path(saved.pack).name.removesuffix(".toml")
            said.append(
                _add_game(
                    store,
                    saved._replace(name=name, pack=pack),
                    whole,
                    Ledger(Table(backup, shelf, saved)).kept(),
                )
            )
    return said


def _add_packs(shelf: Shelf, files: dict[str, bytes]) -> list[str]:
    """A pack that is here already stays as it is."""
    if not shelf.own_packs:
        return []
    present, added = packs_in(shelf.own_packs), set()
    for name, content in files.items():
        parts = name.split("/")
        is_plain = name.isprintable() and name.endswith(".toml") and all(map(_is_plain, parts))
        if is_plain and (pack := parts[0].removesuffix(".toml")) not in present:
            with using(path := shelf.own_packs / name):
                if not path.exists():
                    path.parent.mkdir(parents=True, exist_ok=True)
                    write_whole(path, content)
                    added.add(pack)
    return [f"The pack {pack} is back." for pack in sorted(added)]


def _is_plain(part: str) -> bool:
    return bool(re.fullmatch(r"[^\\:.][^\\:]*", part)) and not is_device(part.partition(".")[0])


def _add_game(store: Store, saved: Saved, whole: WholeGame, ledger: Kept | None) -> str:
    present = store.games()
    for other in sorted(present, key=lambda other: other.name != saved.name):
        is_akin = other.name.startswith(saved.name[: MAX_NAME - 20]) or other.updated == saved.updated
        if is_akin and (other.game, other.head) == (saved.game, whole.head) and _holds(store, other, whole):
            return f"{saved.name} is here already" + f", as {other.name}" * (other.name != saved.name) + "."
    stem, taken = saved.name[: MAX_NAME - 20], {other.name for other in present}
    names = (f"{stem} (restored{f' {number}' * (number > 1)})" for number in count(1))
    name = next(name for name in names if name not in taken) if saved.name in taken else saved.name
    with store.transaction():
        added = store.create(name, saved.game, saved.pack, whole.head, whole.turns, saved.updated)
        if ledger:
            Ledger(Table(store, Shelf(), added)).keep(ledger)
    if name == saved.name:
        return f"{name} is back."
    return f"{saved.name} stays as it is. The backup's version is beside it, as {name}."


def _holds(store: Store, saved: Saved, whole: WholeGame) -> bool:
    with suppress(UserError):
        return store.turns(saved) == [turn for turn, _ in whole.turns] and all(
            record == tuple(store.part(saved, turn.id, name) for name in Contents._fields)
            for turn, record in whole.turns
        )
    return False
