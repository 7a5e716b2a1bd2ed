"""The owner's own pack for a guided game: one file in their folder, with every earlier version kept."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from emptychair.bot.pack.loading import MAX_BYTES, parse_toml, read_source
from emptychair.bot.pack.schema import FORMAT, Pack
from emptychair.core.errors import UserError, quoted, unknown
from emptychair.core.names import slug
from emptychair.core.reading import decode
from emptychair.editor.draft import Draft, Edit
from emptychair.editor.names import factions_in
from emptychair.games.guided.game import GuidedGame
from emptychair.games.lookup import every_pack
from emptychair.games.registry import Game, installed_games
from emptychair.games.shelf import Shelf
from emptychair.table.packs.merging import merge
from emptychair.table.packs.stored_pack import OWN, StoredPack
from emptychair.table.packs.toml_edits import edited, plainly_edited, written


def _guided_games() -> dict[str, Game]:
    return {id: game for id, game in installed_games().items() if game.packs_grow}


def guided_packs(shelf: Shelf, only: str | None = None) -> list[str]:
    """Each pack that a guided game can start from. The owner's overlay stands for its base."""
    paths, games, found = every_pack(shelf), _guided_games(), []
    others = (game for id, game in installed_games().items() if id not in games)
    for name in paths.keys() - {name for game in others for name in game.shipped_packs()}:
        try:
            game = str(read_source(name, paths).data.get("game"))
        except UserError:
            # A damaged pack stays on the list, so that an earlier version can be brought back.
            game = GuidedGame.id if OwnPack(shelf, name).versions() else ""
        if game in games and OWN + name not in paths:
            found.append((game, name))
    return [name for game, name in sorted(found) if only in (None, game)]


class OwnPack(StoredPack):
    """The record of an owner's box, which the editor and play add to."""

    def __init__(self, shelf: Shelf, name: str) -> None:
        """`name` is a pack on the shelf, or the owner's overlay on one, which need not exist yet."""
        super().__init__(shelf, name if name.startswith(OWN) else OWN + name)
        self._base = self.name.removeprefix(OWN)

    @property
    def source(self) -> str:
        """The name to load: this pack's or, before it exists, that of the one it will extend."""
        paths = every_pack(self.shelf)
        if self.name not in paths and self._base not in paths:
            raise UserError(unknown("guided pack", self._base, guided_packs(self.shelf)))
        return self.name if self.name in paths else self._base

    @property
    def game(self) -> Game:
        return _game_of(self.source, every_pack(self.shelf))

    def load(self) -> Pack:
        return self.shelf.pack(self.game, self.source)

    def draft(self) -> Draft:
        return Draft(pack := self.load(), pack.data)

    def preview(self, edits: Iterable[Edit]) -> Pack:
        """A deck makes too many edits to keep the file's layout while it is being typed."""
        return self.checked(plainly_edited(self.text_to_edit(), list(edits)).encode("utf-8", "replace"))

    def save(self, edits: Iterable[Edit] = ()) -> None:
        edits = list(edits)
        if edits or not self.exists():
            self.replace(edited(self.text_to_edit(), edits).encode("utf-8", "replace"))

    def require_its_game(self, pack: Pack) -> None:
        game = pack.game
        with suppress(UserError):
            game = self.game.id
        if game != pack.game:
            raise UserError(f"{self.name} is a pack for {game!r}, and this one is not")
        if game not in _guided_games():
            raise UserError(f"game: {unknown('guided game', game, _guided_games())}")

    def export(self) -> str:
        return super().export() if self.exists() else self.text_to_edit()

    def text_to_edit(self) -> str:
        if self.source != self.name:
            return written({"format": FORMAT, "name": self.name, "extends": self._base})
        return super().text_to_edit()


def _game_of(name: str, paths: dict[str, Path]) -> Game:
    games, game = _guided_games(), read_source(name, paths).data.get("game")
    if not isinstance(game, str) or game not in games:
        raise UserError(f"game: {unknown('guided game', game, games)}")
    return games[game]


def own_pack_named(shelf: Shelf, name: object) -> OwnPack:
    if not isinstance(name, str) or not (stem := slug(name.removeprefix(OWN))[:50]):
        raise UserError("name: a pack needs a name with a letter or digit")
    return OwnPack(shelf, stem)


def create_pack(shelf: Shelf, title: str, factions: str) -> OwnPack:
    """A pack for a game that the app has never heard of."""
    own = own_pack_named(shelf, title)
    if {own.name, own.name.removeprefix(OWN)} & every_pack(shelf).keys():
        raise UserError(f"there is a pack named {quoted(title)} already")
    data = {"format": FORMAT, "name": own.name, "game": GuidedGame.id, "title": title.strip()}
    own.replace(written(data | {"factions": factions_in(factions, {})}).encode("utf-8", "replace"))
    return own


def own_pack_for(shelf: Shelf, content: bytes) -> OwnPack:
    """The owner's pack of the name that a file gives itself."""
    if len(content) > MAX_BYTES:
        raise UserError(f"a pack may have at most {MAX_BYTES:,} bytes")
    data = parse_toml(decode(content))
    return own_pack_named(shelf, data.get("name", data.get("extends")))


def import_pack(shelf: Shelf, content: bytes) -> OwnPack:
    """Take a pack in as the owner's own, or merge it into the one that they have."""
    own = own_pack_for(shelf, content)
    own.require_its_game(own.checked(content))
    merge(own, content).make()
    return own
