"""Where packs are found: with the game, or in the user's own folder."""

import os
from pathlib import Path, PureWindowsPath

from emptychair.bot.pack.loading import packs_in
from emptychair.bot.pack.schema import Pack
from emptychair.games.kept_packs import shipped_pack
from emptychair.games.registry import Game

VERSIONS, WAITING = ".versions", ".waiting"
"""Folders among the user's packs: for earlier versions, and for copies that are yet to be compared."""


def name_of(name_or_path: str) -> str:
    """The name that a pack would have on the shelf. The path may be another system's."""
    return PureWindowsPath(name_or_path).name.removesuffix(".toml")


class Shelf:
    """`own_packs` is the user's folder of packs, if there is one."""

    def __init__(self, own_packs: Path | None = None) -> None:
        self.own_packs = own_packs
        self._shipped: dict[tuple[str, str], Pack] = {}
        self._own: dict[tuple[str, str], tuple[Pack, object]] = {}

    def own_paths(self) -> dict[str, Path]:
        return packs_in(self.own_packs) if self.own_packs else {}

    def paths(self, game: Game) -> dict[str, Path]:
        """A user's pack cannot take the name of a shipped one."""
        return self.own_paths() | game.shipped_packs()

    def pack(self, game: Game, name_or_path: str | None = None) -> Pack:
        """A shipped pack is read once, and any other again whenever one of the user's files has changed."""
        name = game.default_pack if name_or_path is None else name_or_path
        key = game.id, name
        if key not in self._shipped and name in game.shipped_packs():
            self._shipped[key] = shipped_pack(game, name)
        if key in self._shipped:
            return self._shipped[key]
        own = self.own_paths()
        stamp = [_stamps(path) for path in (*own.values(), *([] if name in own else [Path(name)]))]
        if key not in self._own or self._own[key][1] != stamp:
            self._own[key] = self.load(game, name, self.paths(game)), stamp
        return self._own[key][0]

    def load(self, game: Game, name_or_path: str, paths: dict[str, Path]) -> Pack:
        """Read a pack of the user's afresh, from among `paths`."""
        return game.load_pack(name_or_path, paths, None if (own := self.pack(game)).needs_the_box else own)

    def located(self, name_or_path: str) -> str:
        """A saved game's pack. If it names a file that is gone, the user's pack of that name stands in."""
        name = name_of(name_or_path)
        is_gone = name != name_or_path and not os.path.exists(name_or_path)
        return name if is_gone and name in self.own_paths() else name_or_path


def _stamps(pack: Path) -> object:
    try:
        files = sorted(pack.glob("*.toml")) + sorted(pack.glob("*/*.toml")) if pack.is_dir() else [pack]
        return [(file, (at := file.stat()).st_mtime_ns, at.st_size, at.st_ino) for file in files]
    except (OSError, ValueError):
        return None
