"""A pack in the data folder, of any game. Whatever it held before a change is kept as an earlier version."""

import re
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from emptychair.bot.language.vocabulary import Vocabulary
from emptychair.bot.pack.loading import MAX_BYTES, data_above, parse_toml, read_source, upgraded
from emptychair.bot.pack.raw import changes
from emptychair.bot.pack.schema import FORMAT, Pack
from emptychair.core.errors import UserError, quoted
from emptychair.core.files import is_device, using
from emptychair.core.names import slug
from emptychair.core.reading import Json, decode
from emptychair.core.writing import scratch_file, write_whole
from emptychair.games.lookup import every_pack, game_named
from emptychair.games.registry import installed_games
from emptychair.games.shelf import VERSIONS, WAITING, Shelf, name_of
from emptychair.table.packs.toml_edits import edited, written

OWN = "my-"
"""Begins the name of a pack that records an owner's box, and that play adds to."""

UNTOUCHED = ". The pack is as it was."


def shipped_names() -> set[str]:
    return {name for game in installed_games().values() for name in game.shipped_packs()}


def is_plain_name(name: str) -> bool:
    """Whether every system can have a file of that name."""
    return bool(re.fullmatch(r"\w[\w ().-]{0,59}", name)) and not is_device(name.partition(".")[0])


def check_size(content: bytes) -> None:
    if len(content) > MAX_BYTES:
        raise UserError(f"a pack may have at most {MAX_BYTES:,} bytes")


def as_one_file(shelf: Shelf, name_or_path: str) -> str:
    """A pack's text, made to extend only what every copy of the app has."""
    paths = every_pack(shelf)
    path = paths.get(name_or_path, Path(name_or_path))
    with using(path):
        if path.is_file():
            text = decode(path.read_bytes())
            if parse_toml(text).get("extends") in (None, *shipped_names()):
                return text
    data = data_above(
        shipped_names(), name_or_path, paths, _vocabulary(read_source(name_or_path, paths).data)
    )
    return written(data | {"name": name_of(name_or_path)})


def in_newest_format(shelf: Shelf, text: str) -> str:
    """A pack's one file, with its comments. Raises UserError if it is no TOML."""
    old, paths = parse_toml(text), every_pack(shelf)
    if old.get("format") == FORMAT:
        return text
    # If its base or its game is unknown, loading it will say so.
    with suppress(UserError):
        below = read_source(base, paths).data if isinstance(base := old.get("extends"), str) else {}
        if vocabulary := _vocabulary(below | old):
            return edited(text, list(changes(old, upgraded(old, paths, vocabulary))))
    return text


def _vocabulary(data: Json) -> Vocabulary | None:
    game = installed_games().get(str(data.get("game")))
    return game.vocabulary if game else None


class StoredPack:
    """It need not exist yet. Nothing is written until it has been checked, and then in one step."""

    def __init__(self, shelf: Shelf, name: str) -> None:
        assert shelf.own_packs
        if not name.isprintable() or {*name} & {*"/\\:"} or name[:1] in ("", "."):
            raise UserError(f"{quoted(name)} is not the name of a pack")
        self.shelf, self.name = shelf, name
        self.path = shelf.own_packs / f"{name}.toml"
        self._folder = shelf.own_packs / name
        self._versions = shelf.own_packs / VERSIONS / name
        self._waiting = shelf.own_packs / WAITING / name

    @property
    def title(self) -> str:
        """The app makes up the name of an owner's record, so that name means nothing to them."""
        for game in installed_games().values():
            for name in game.shipped_packs():
                if self.name == OWN + name:
                    return f"Your own {self.shelf.pack(game, name).title} pack"
        title = str((self.data() or {}).get("title", "")) if self.name.startswith(OWN) else ""
        return f"Your own {title} pack" if self.name == OWN + slug(title) else self.name

    @property
    def subject(self) -> str:
        """To begin a sentence about it."""
        return f"The pack {self.name}" if (title := self.title) == self.name else title

    def exists(self) -> bool:
        return self.name in self.shelf.own_paths()

    def text(self) -> str:
        """A pack that is a folder of files is given as one."""
        with using(self.path, UNTOUCHED):
            if self._folder.is_dir() and not self.path.exists():
                return as_one_file(self.shelf, self.name)
            return decode(self.path.read_bytes())

    def text_to_edit(self) -> str:
        return in_newest_format(self.shelf, self.text())

    def data(self) -> Json | None:
        """What its own file says, in the newest format, or None if that is missing or is no TOML."""
        with suppress(UserError):
            return parse_toml(in_newest_format(self.shelf, self.text()))
        return None

    def export(self) -> str:
        return as_one_file(self.shelf, self.name)

    def checked(self, content: bytes) -> Pack:
        """The pack that this would be with that content. Raises UserError naming the entry at fault."""
        check_size(content)
        with scratch_file(self.path.name, content) as path:
            paths = every_pack(self.shelf) | {self.name: path}
            try:
                game = game_named(read_source(self.name, paths).data.get("game"), "game")
                return self.shelf.load(game, self.name, paths)
            except UserError as error:
                raise UserError(str(error).removeprefix(f"{path}: ")) from None

    def require_its_game(self, pack: Pack) -> None:
        """Saved games may play by this pack, so it stays a pack for their game."""
        game = pack.game
        with suppress(UserError):
            game = str(read_source(self.name, every_pack(self.shelf)).data.get("game", game))
        if game != pack.game:
            raise UserError(f"{self.name} is a pack for {game!r}, and this one is not")

    def replace(self, content: bytes) -> None:
        """Raises UserError, and changes nothing, if the content is not a sound pack of the same game."""
        self.require_its_game(self.checked(content))
        self.write(content)

    def write(self, content: bytes) -> None:
        """Unchecked, for what a backup holds."""
        with using(self.path, UNTOUCHED):
            if self.path.is_file() and self.path.read_bytes() == content:
                return
            self.path.parent.mkdir(parents=True, exist_ok=True)
            version = self._keep_version()
            try:
                write_whole(self.path, content)
            except OSError:
                version.unlink(missing_ok=True)
                raise
            self._put_folder_aside(version)

    def delete(self) -> None:
        """It stays as an earlier version, which can be brought back."""
        if not self.exists():
            raise UserError("you have entered nothing in this pack, so there is nothing to delete")
        with using(self.path, UNTOUCHED):
            self._put_folder_aside(self._keep_version())
            self.path.unlink(missing_ok=True)

    def versions(self) -> dict[int, Path]:
        """Earlier versions by number, the latest first."""
        found = {int(path.stem): path for path in self._versions.glob("*.toml") if path.stem.isdecimal()}
        return dict(sorted(found.items(), reverse=True))

    def restore(self, version: int) -> None:
        if version not in (versions := self.versions()):
            raise UserError(f"the pack has no version {version}")
        with using(versions[version], UNTOUCHED):
            content = versions[version].read_bytes()
        self.replace(content)

    def waiting(self) -> list[Path]:
        """The copies that differ from it, and of which the owner has yet to choose."""
        return sorted(self._waiting.glob("*.toml"))

    def keep_waiting(self, content: bytes) -> None:
        with using(path := self._waiting / f"{sha256(content).hexdigest()[:16]}.toml", UNTOUCHED):
            self._waiting.mkdir(parents=True, exist_ok=True)
            write_whole(path, content)

    def _keep_version(self) -> Path:
        """Returns the file of the next version, which holds the present pack if there is one."""
        version = self._versions / f"{max(self.versions(), default=0) + 1}.toml"
        if self.exists():
            self._versions.mkdir(parents=True, exist_ok=True)
            write_whole(version, self.path.read_bytes() if self.path.exists() else self._folder_as_file())
        return version

    def _folder_as_file(self) -> bytes:
        with suppress(UserError):
            return self.text().encode()
        return b""

    def _put_folder_aside(self, version: Path) -> None:
        """A pack of several files is also kept as it was, since one file cannot hold its comments."""
        if self._folder.is_dir():
            self._folder.rename(version.with_suffix(""))


def title_of(shelf: Shelf, name: str) -> str:
    """What a menu calls any pack on the shelf."""
    for game in installed_games().values():
        if name in game.shipped_packs():
            return f"{shelf.pack(game, name).title}, as it comes"
    return StoredPack(shelf, name).title


def stored_packs(shelf: Shelf) -> list[StoredPack]:
    """Every pack of the owner's, and then those that are deleted and can be brought back."""
    if not shelf.own_packs:
        return []
    deleted = sorted({path.parent.name for path in (shelf.own_packs / VERSIONS).glob("*/*.toml")})
    packs = []
    for name in dict.fromkeys([*shelf.own_paths(), *deleted]):
        with suppress(UserError):
            packs += [] if name in shipped_names() else [StoredPack(shelf, name)]
    return packs
