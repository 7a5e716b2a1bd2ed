"""Packs that come from outside: as a file, which is the only way onto the site, or in a backup."""

import re
from itertools import count
from pathlib import Path

from emptychair.bot.pack.loading import MAX_BYTES
from emptychair.core.errors import UserError, quoted
from emptychair.core.files import is_device, using
from emptychair.core.grammar import counted, listing
from emptychair.core.reading import decode
from emptychair.core.writing import scratch_file, write_whole
from emptychair.games.lookup import every_pack, game_of
from emptychair.games.shelf import WAITING, Shelf
from emptychair.table.packs.merging import Merge, merge
from emptychair.table.packs.own_pack import own_pack_for
from emptychair.table.packs.stored_pack import OWN, StoredPack, check_size, is_plain_name, shipped_names

SUFFIX = ".toml"

Files = dict[str, bytes]
"""By their paths within a folder of packs."""


def is_pack(file: str, content: bytes) -> bool:
    """A mail program or an editor may have given it another ending."""
    if file.lower().endswith(SUFFIX):
        return True
    return len(content) <= MAX_BYTES and bool(re.search(r"(?m)^format\s*=", decode(content)))


def add_pack(shelf: Shelf, file: str, content: bytes) -> Merge:
    """The record of a box goes by the name inside it, and house rules by their file's name."""
    check_size(content)
    with scratch_file(f"pack{SUFFIX}", content) as trial:
        try:
            is_a_record = shelf.pack(game_of(shelf, str(trial))).needs_the_box
        except UserError as error:
            raise UserError(str(error).replace(str(trial), file or "the pack")) from None
    pack = own_pack_for(shelf, content) if is_a_record else _house_rules_named(shelf, file)
    try:
        pack.require_its_game(pack.checked(content))
    except UserError as error:
        raise UserError(f"{file or 'the pack'}: {error}") from None
    merged = merge(pack, content)
    merged.make()
    return merged


def _house_rules_named(shelf: Shelf, file: str) -> StoredPack:
    name = re.sub(r"(?i)(\.toml)?(\.txt)?$", "", file)
    if not is_plain_name(name):
        raise UserError(f"a pack cannot be called {quoted(name)}; give the file a short, plain name")
    if name.casefold() in shipped_names():
        raise UserError(f"a pack that comes with the app is called {quoted(name)}; rename the file")
    alike = (known for known in shelf.own_paths() if known.casefold() == name.casefold())
    return StoredPack(shelf, next(alike, name))


def news_of(merged: Merge, arrives: str = "is here") -> str:
    """What became of a copy of a pack, in sentences."""
    pack, added, differing = merged.pack.subject, len(merged.added), len(merged.differing)
    if merged.content == merged.copy:
        return f"{pack} {arrives}."
    if not (added or differing):
        return f"{pack} is here already."
    said = [f"gained {counted(added, 'entry', 'entries')}"] if added else []
    if differing:
        said.append(f"differs from that copy in {counted(differing, 'entry', 'entries')}")
    advice = " Yours is played until you choose." if differing else ""
    return f"{pack} {listing(said)}.{advice}"


def restore_packs(shelf: Shelf, files: Files) -> tuple[list[str], dict[str, str]]:
    """Returns what to tell the owner, and the new names of any house rules that differ from theirs."""
    said, names = [], {}
    # An owner's record may extend their house rules.
    for name, own_files in sorted(by_pack(files).items(), key=lambda pack: pack[0].startswith(OWN)):
        if name.startswith(OWN) and name + SUFFIX in own_files:
            said += _restore_record(StoredPack(shelf, name), own_files[name + SUFFIX])
        else:
            names[name], news = restore_house_rules(shelf, name, own_files)
            said += news
    for path, content in files.items():
        folder, name, *_ = *path.split("/"), ""
        if folder == WAITING and _is_plain(name):
            StoredPack(shelf, name).keep_waiting(content)
    return said, names


def by_pack(files: Files) -> dict[str, Files]:
    """Leaves out any file whose path could lead elsewhere."""
    packs: dict[str, Files] = {}
    for path, content in files.items():
        if path.endswith(SUFFIX) and all(map(_is_plain, parts := path.split("/"))):
            packs.setdefault(parts[0].removesuffix(SUFFIX), {})[path] = content
    return packs


def restore_house_rules(shelf: Shelf, name: str, files: Files) -> tuple[str, list[str]]:
    """Returns the name that they have here, and what to tell the owner. They never take another's place."""
    assert shelf.own_packs
    taken = {known.casefold(): path for known, path in every_pack(shelf).items()}
    for number in count(1):
        here = name if number == 1 else f"{name}-{number}"
        wanted = {shelf.own_packs / (here + path.removeprefix(name)): data for path, data in files.items()}
        present = taken.get(here.casefold())
        if present and _files_of(present) == wanted:
            return here, []
        if not present or _files_of(present) == dict.fromkeys(wanted, b""):
            break
    for path, content in wanted.items():
        with using(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(path, content)
    if here == name:
        return here, [f"The pack {name} is back."]
    return here, [f"The pack {name} stays as it is. The backup's version is beside it, as {here}."]


def _files_of(pack: Path) -> dict[Path, bytes]:
    with using(pack):
        paths = pack.rglob(f"[!.]*{SUFFIX}") if pack.is_dir() else [pack]
        return {path: path.read_bytes() for path in paths}


def _restore_record(pack: StoredPack, content: bytes) -> list[str]:
    if not pack.exists():
        pack.write(content)
        return [f"{pack.subject} is back."]
    try:
        merged = merge(pack, content)
    except UserError:
        return [f"{pack.subject} could not be read from the backup, so it stays as it is."]
    merged.make()
    return [news_of(merged, "is back")] if merged.content or merged.differing else []


def _is_plain(part: str) -> bool:
    is_a_name = part.isprintable() and bool(re.fullmatch(r"[^\\:.][^\\:]*", part))
    return is_a_name and not is_device(part.partition(".")[0])
