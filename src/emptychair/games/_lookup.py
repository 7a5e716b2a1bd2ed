"""Finds a game or a pack by name, among all the games that are installed."""

from pathlib import Path

from emptychair.core.errors import UserError, unknown
from emptychair.games.registry import Game, installed_games
from emptychair.games.shelf import Shelf


def game_named(name: object, field: str) -> Game:
    """Raises UserError naming the field."""
    games = installed_games()
    if not isinstance(name, str) or name not in games:
        raise UserError(f"{field}: {unknown('game', name, games)}")
    return games[name]


def every_pack(shelf: Shelf) -> dict[str, Path]:
    """A user's pack cannot take the name of one that ships with any game."""
    games = installed_games().values()
    own = {name: path for game in games for name, path in shelf.paths(game).items()}
    return own | {name: path for game in games for name, path in game.shipped_packs().items()}
