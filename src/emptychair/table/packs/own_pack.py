"""The owner's own pack for a guided game: one file in their folder, with every earlier version kept."""

import tempfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

import tomlkit

from emptychair.bot.pack.loading import MAX_BYTES, parse_toml, read_source
from emptychair.bot.pack.schema import FORMAT, Pack
from emptychair.core.errors import UserError, quoted, unknown
from emptychair.core.files import using
from emptychair.core.names import slug
from emptychair.core.reading import Json, decode
from emptychair.core.writing import write_whole
from emptychair.editor.draft import Draft, Edit
from emptychair.editor.names import factions_in
from emptychair.editor.overview import differences
from emptychair.games.guided.game import GuidedGame
from emptychair.games.lookup import every_pack
from emptychair.games.registry import installed_games
from emptychair.games.shelf import Shelf
from emptychair.table.packs.toml_edits import edited, plainly_edited

OWN = "my-"
_UNTOUCHED = ". The pack is as it was."


def _guided_games() -> dict[str, GuidedGame]:
    return {id: game for id, game in installed_games().items() if isinstance(game, GuidedGame)}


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


class OwnPack:
    """Nothing is written until the whole pack has been checked, and then in one step."""

    def __init__(self, shelf: Shelf, name: str) -> None:
        """`name` is a pack on the shelf, or the owner's overlay on one, which need not exist yet."""
        assert shelf.own_packs
        if not name.isprintable() or {*name} & {*"/\\:"}:
            raise UserError(f"{quoted(name)} is not the name of a pack")
        self._shelf = shelf
        self.name = name if name.startswith(OWN) else OWN + name
        self._base = self.name.removeprefix(OWN)
        self.path = shelf.own_packs / f"{self.name}.toml"
        self._versions = shelf.own_packs / ".versions" / self.name

    @property
    def source(self) -> str:
        """The name to load: this pack's or, before it exists, that of the one it will extend."""
        paths = every_pack(self._shelf)
        if self.name not in paths and self._base not in paths:
            raise UserError(unknown("guided pack", self._base, guided_packs(self._shelf)))
        return self.name if self.name in paths else self._base

    @property
    def game(self) -> GuidedGame:
        return _game_of(self.source, every_pack(self._shelf))

    def load(self) -> Pack:
        return self._shelf.pack(self.game, self.source)

    def draft(self) -> Draft:
        return Draft(self.load(), read_source(self.source, every_pack(self._shelf)).data)

    def preview(self, edits: Iterable[Edit]) -> Pack:
        """A deck makes too many edits to keep the file's layout while it is being typed."""
        return self.checked(plainly_edited(self._text(), list(edits)).encode("utf-8", "replace"))

    def save(self, edits: Iterable[Edit] = ()) -> None:
        edits = list(edits)
        if edits or self.source != self.name:
            self.replace(self._edited(edits))

    def replace(self, content: bytes) -> None:
        """Raises UserError, and changes nothing, if the content is not a sound pack of the same game."""
        new = game = self.checked(content).game
        with suppress(UserError):
            game = self.game.id
        if new != game:
            raise UserError(f"{self.name} is a pack for {game!r}, and this one is not")
        with using(self.path, _UNTOUCHED):
            self._versions.mkdir(parents=True, exist_ok=True)
            if self.path.exists():
                if (before := self.path.read_bytes()) == content:
                    return
                write_whole(self._versions / f"{max(self.versions(), default=0) + 1}.toml", before)
            write_whole(self.path, content)

    def versions(self) -> dict[int, Path]:
        """Earlier versions by number, the latest first."""
        found = {int(path.stem): path for path in self._versions.glob("*.toml") if path.stem.isdecimal()}
        return dict(sorted(found.items(), reverse=True))

    def history(self, pack: Pack | None, most: int) -> Iterator[tuple[int, float, str]]:
        """The latest earlier versions: each one's number, when it gave way, and what changed then."""

        def data(path: Path) -> Json | None:
            with suppress(UserError, OSError):
                return parse_toml(decode(path.read_bytes()))
            return None

        newer = data(self.path)
        for number, path in list(self.versions().items())[:most]:
            older = data(path)
            yield (
                number,
                path.stat().st_mtime,
                differences(pack, older, newer) if pack and older and newer else "",
            )
            newer = older

    def delete(self) -> None:
        """It stays among the earlier versions of any later pack of its name."""
        if not self.path.exists():
            raise UserError("you have entered nothing in this pack, so there is nothing to delete")
        with using(self.path, _UNTOUCHED):
            self._versions.mkdir(parents=True, exist_ok=True)
            self.path.replace(self._versions / f"{max(self.versions(), default=0) + 1}.toml")

    def restore(self, version: int) -> None:
        if version not in (versions := self.versions()):
            raise UserError(f"the pack has no version {version}")
        with using(versions[version], _UNTOUCHED):
            self.replace(versions[version].read_bytes())

    def export(self) -> str:
        """One file. It extends only what every copy of the app has."""
        text = self._text()
        if parse_toml(text).get("extends") in (None, *self.game.shipped_packs()):
            return text
        data = read_source(self.source, every_pack(self._shelf)).data | {"name": self.name}
        data.pop("extends", None)
        return tomlkit.dumps(data)

    def _text(self) -> str:
        if self.source != self.name:
            return tomlkit.dumps({"format": FORMAT, "name": self.name, "extends": self._base})
        with using(self.path, _UNTOUCHED):
            return decode(self.path.read_bytes())

    def _edited(self, edits: Iterable[Edit]) -> bytes:
        return edited(self._text(), list(edits)).encode("utf-8", "replace")

    def checked(self, content: bytes) -> Pack:
        with using(self.path, _UNTOUCHED), tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / self.path.name
            path.write_bytes(content)
            paths = every_pack(self._shelf) | {self.name: path}
            try:
                return _game_of(self.name, paths).load_pack(self.name, paths)
            except UserError as error:
                raise UserError(str(error).removeprefix(f"{path}: ")) from None


def _game_of(name: str, paths: dict[str, Path]) -> GuidedGame:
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
    own.replace(tomlkit.dumps(data | {"factions": factions_in(factions, {})}).encode("utf-8", "replace"))
    return own


def import_pack(shelf: Shelf, content: bytes) -> OwnPack:
    """Take a pack in as the owner's own. If it replaces one, that one stays among the earlier versions."""
    if len(content) > MAX_BYTES:
        raise UserError(f"a pack may have at most {MAX_BYTES:,} bytes")
    own = own_pack_named(shelf, parse_toml(decode(content)).get("name"))
    own.replace(content)
    return own
