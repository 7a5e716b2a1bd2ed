"""Takes another copy of a pack into the owner's. Only the owner's choice ever changes an entry of theirs."""

from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from emptychair.bot.pack.loading import parse_toml, read_source
from emptychair.core.errors import UserError
from emptychair.core.files import using
from emptychair.core.reading import Json, decode
from emptychair.games.lookup import every_pack
from emptychair.table.packs.entries import Entry, compare
from emptychair.table.packs.stored_pack import OWN, StoredPack, in_newest_format
from emptychair.table.packs.toml_edits import Place, edited


class Merge(NamedTuple):
    """What a copy would bring to a pack. Nothing is written until `make`."""

    pack: StoredPack
    copy: bytes
    content: bytes | None
    """The pack with all that it lacked, or None if it stays as it is."""
    added: list[Entry]
    differing: list[Entry]
    """Those that are left for the owner to choose."""

    def make(self) -> None:
        if self.differing:
            self.pack.keep_waiting(self.copy)
        if self.content is not None:
            self.pack.write(self.content)


def merge(pack: StoredPack, copy: bytes) -> Merge:
    """Raises UserError if the copy is no TOML.

    The record of a box gains every entry that it lacks. House rules gain none unasked, since to leave a
    rule out is a choice too.
    """
    mine, theirs = pack.data(), _data_of(pack, decode(copy))
    entries = _compared(pack, mine or {}, theirs)
    news = [entry for entry in entries if entry.is_news]
    if mine and not pack.name.startswith(OWN):
        return Merge(pack, copy, None, [], entries)
    if not mine or (news and not compare(mine, {}) and "#" not in pack.text()):
        return Merge(pack, copy, copy, news, [])
    if not (edits := [edit for entry in entries for edit in entry.added()]):
        return Merge(pack, copy, None, [], news)
    content = edited(pack.text_to_edit(), edits).encode()
    try:
        pack.checked(content)
    except UserError:
        # What they add may rest on an entry in which they differ.
        return Merge(pack, copy, None, [], news)
    added = [entry for entry in news if entry.is_worth_naming and not entry.is_in_mine]
    return Merge(pack, copy, content, added, [entry for entry in news if entry.is_in_mine])


class WaitingCopy(NamedTuple):
    pack: StoredPack
    path: Path
    content: bytes
    differing: list[Entry]

    def with_theirs(self, chosen: Collection[Place]) -> bytes:
        """The owner's pack with these entries taken from the copy."""
        edits = [edit for entry in self.differing if entry.place in chosen for edit in entry.taken()]
        return edited(self.pack.text_to_edit(), edits).encode()

    def settle(self, chosen: Collection[Place]) -> None:
        """Take these entries, keep the owner's in all others, and let the copy go."""
        if len(chosen) == len(self.differing) and not self.pack.name.startswith(OWN):
            # The copy's comments explain its rules.
            self.pack.replace(self.content)
        elif chosen:
            content = self.with_theirs(chosen)
            try:
                self.pack.require_its_game(self.pack.checked(content))
            except UserError as error:
                cause = "those entries do not fit the rest of your pack, so nothing was changed"
                raise UserError(
                    f"{cause}; take more of the copy, or replace your pack with its file"
                ) from error
            self.pack.write(content)
        with using(self.path):
            self.path.unlink(missing_ok=True)


def waiting_copy(pack: StoredPack) -> WaitingCopy | None:
    """The first that still differs from the pack as it is now."""
    mine = pack.data() if pack.waiting() else None
    for path in pack.waiting() if mine else ():
        with suppress(UserError, OSError):
            entries = _compared(pack, mine or {}, _data_of(pack, decode(content := path.read_bytes())))
            if differing := [entry for entry in entries if entry.is_news or not pack.name.startswith(OWN)]:
                return WaitingCopy(pack, path, content, differing)
            # An edit of the pack must not bring back a question that had gone.
            path.unlink()
    return None


def _data_of(pack: StoredPack, text: str) -> Json:
    return parse_toml(in_newest_format(pack.shelf, text))


def _compared(pack: StoredPack, mine: Json, theirs: Json) -> list[Entry]:
    below, paths = {}, every_pack(pack.shelf)
    if isinstance(base := mine.get("extends"), str) and base in paths:
        with suppress(UserError):
            below = read_source(base, paths).data
    if base != theirs.get("extends"):
        # A copy that left as one file holds what this pack extends, too.
        with suppress(UserError):
            mine = _data_of(pack, pack.export())
    return compare(mine, theirs, below)
