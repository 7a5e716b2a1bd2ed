"""The owner's own pack for a game: one file in their folder, with every earlier version kept."""

from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING

from emptychair.bot.pack.loading import parse_toml
from emptychair.bot.pack.schema import FORMAT, Pack
from emptychair.core.errors import UserError, quoted, unknown
from emptychair.core.names import slug
from emptychair.core.reading import decode
from emptychair.games.lookup import every_pack, game_of
from emptychair.games.registry import Game, installed_games
from emptychair.games.shelf import Shelf
from emptychair.table.packs.merging import merge
from emptychair.table.packs.stored_pack import OWN, StoredPack, check_size
from emptychair.table.packs.toml_edits import edited, plainly_edited, written

if TYPE_CHECKING:
    # Play does not wait for the editor, which is imported only where it is used.
    from emptychair.editor.draft import Draft, Edit


def guided_packs(shelf: Shelf, only: str | None = None) -> list[str]:
    """Each pack that needs its owner's box, for a game to start from. An overlay stands for its base."""
    paths, found = every_pack(shelf), []
    shipped = {name: game for game in installed_games().values() for name in game.shipped_packs()}
    for name in paths:
        try:
            game = shipped.get(name) or game_of(shelf, name)
        except UserError:
            # A damaged pack stays on the list, so that an earlier version can be brought back.
            if not OwnPack(shelf, name).versions():
                continue
            game = any_game()
        if game.seated(name, {})[0] != name:
            continue  # It only fills seats, in games that play by another pack.
        if OWN + name not in paths and only in (None, game.id) and shelf.pack(game).needs_the_box:
            found.append((game.id, name))
    return [name for _, name in sorted(found)]


def any_game() -> Game:
    """The one that is no game in particular, and plays whatever a pack describes."""
    return next(game for game in installed_games().values() if not game.title)


class OwnPack(StoredPack):
    """The record of an owner's box, or their changes to a bot. The editor and play add to it."""

    def __init__(self, shelf: Shelf, name: str) -> None:
        """`name` is a pack on the shelf, or the owner's overlay on one, which need not exist yet."""
        super().__init__(shelf, name if name.startswith(OWN) else OWN + name)
        self._base = self.name.removeprefix(OWN)

    @property
    def source(self) -> str:
        """The name to load: this pack's or, before it exists, that of the one it will extend."""
        paths = every_pack(self.shelf)
        if self.name not in paths and self._base not in paths:
            raise UserError(unknown("pack", self._base, paths))
        return self.name if self.name in paths else self._base

    @property
    def game(self) -> Game:
        return game_of(self.shelf, self.source)

    def load(self) -> Pack:
        return self.shelf.pack(self.game, self.source)

    def draft(self) -> "Draft":
        from emptychair.editor.draft import Draft

        return Draft(pack := self.load(), pack.data)

    def preview(self, edits: Iterable["Edit"]) -> Pack:
        """A deck makes too many edits to keep the file's layout while it is being typed."""
        return self.checked(plainly_edited(self.text_to_edit(), list(edits)).encode("utf-8", "replace"))

    def save(self, edits: Iterable["Edit"] = ()) -> None:
        edits = list(edits)
        if edits or not self.exists():
            self.replace(edited(self.text_to_edit(), edits).encode("utf-8", "replace"))

    def require_its_game(self, pack: Pack) -> None:
        game = pack.game
        with suppress(UserError):
            game = self.game.id
        if game != pack.game:
            raise UserError(f"{self.name} is a pack for {game!r}, and this one is not")

    def export(self) -> str:
        return super().export() if self.exists() else self.text_to_edit()

    def text_to_edit(self) -> str:
        if self.source != self.name:
            return written({"format": FORMAT, "name": self.name, "extends": self._base})
        return super().text_to_edit()


def own_pack_named(shelf: Shelf, name: object) -> OwnPack:
    if not isinstance(name, str) or not (stem := slug(name.removeprefix(OWN))[:50]):
        raise UserError("name: a pack needs a name with a letter or digit")
    return OwnPack(shelf, stem)


def create_pack(shelf: Shelf, title: str, factions: str) -> OwnPack:
    """A pack for a game that the app has never heard of."""
    own = own_pack_named(shelf, title)
    if {own.name, own.name.removeprefix(OWN)} & every_pack(shelf).keys():
        raise UserError(f"there is a pack named {quoted(title)} already")
    data = {"format": FORMAT, "name": own.name, "game": any_game().id, "title": title.strip()}
    from emptychair.editor.names import factions_in

    own.replace(written(data | {"factions": factions_in(factions, {})}).encode("utf-8", "replace"))
    return own


def own_pack_for(shelf: Shelf, content: bytes) -> OwnPack:
    """The owner's pack of the name that a file gives itself."""
    check_size(content)
    data = parse_toml(decode(content))
    return own_pack_named(shelf, data.get("name", data.get("extends")))


def import_pack(shelf: Shelf, content: bytes) -> OwnPack:
    """Take a pack in as the owner's own, or merge it into the one that they have."""
    own = own_pack_for(shelf, content)
    own.require_its_game(own.checked(content))
    merge(own, content).make()
    return own
