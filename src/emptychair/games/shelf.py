"""Where packs are found: with the game, or in the user's own folder."""

from pathlib import Path

from emptychair.bot.loading import load_pack, packs_in
from emptychair.bot.pack import Pack
from emptychair.games.registry import Game


class Shelf:
    """Loads each pack once. `own_packs` is the user's folder of packs, if there is one."""

    def __init__(self, own_packs: Path | None = None) -> None:
        self._own_packs = own_packs
        self._loaded: dict[tuple[str, str], Pack] = {}

    def paths(self, game: Game) -> dict[str, Path]:
        """A user's pack cannot take the name of a shipped one."""
        return {**(packs_in(self._own_packs) if self._own_packs else {}), **game.shipped_packs()}

    def pack(self, game: Game, name_or_path: str | None = None) -> Pack:
        key = game.id, game.default_pack if name_or_path is None else name_or_path
        if key not in self._loaded:
            precedent = None if key[1] in game.shipped_packs() else self.pack(game)
            self._loaded[key] = load_pack(key[1], self.paths(game), game.vocabulary, precedent)
        return self._loaded[key]
