"""Starting a game with the right pack."""

from emptychair.core.reading import Json
from emptychair.games.registry import Game
from emptychair.games.shelf import Shelf
from emptychair.table.packs.own_pack import OwnPack, guided_packs
from emptychair.table.packs.stored_pack import OWN
from emptychair.table.saves.store import Store
from emptychair.table.table import Table, new_game


def new_guided_game(
    store: Store, shelf: Shelf, name: str, pack: str, options: Json, seed: int | None = None
) -> Table:
    """The game plays by the owner's own overlay on `pack`, which is made now if need be."""
    own = OwnPack(shelf, pack)
    own.game.tabletop.new(options, own.load(), 0)
    own.save()
    return new_game(store, shelf, name, own.game, options, pack=own.name, seed=seed)


def start_game(
    store: Store, shelf: Shelf, name: str, game: Game, options: Json, pack: str | None, seed: int | None
) -> Table:
    """A game with its board. With no pack named, it plays by the owner's own, if there is one."""
    pack, options = game.seated(pack, options)
    if shelf.pack(game).needs_the_box:
        return new_guided_game(store, shelf, name, pack or game.default_pack, options, seed)
    if pack is None and (usual := usual_pack(game, shelf)) != game.default_pack:
        pack = usual
    return new_game(store, shelf, name, game, options, pack=pack, seed=seed)


def usual_pack(game: Game, shelf: Shelf) -> str:
    """The owner's overlay on the game's own pack, once they have made one."""
    own = OWN + game.default_pack
    return own if own in shelf.own_paths() else game.default_pack


def packs_for(game: Game, shelf: Shelf) -> list[str]:
    """Those that a new game of this kind can be offered."""
    if shelf.pack(game).needs_the_box:
        return guided_packs(shelf, game.id)
    for_demos = {demo.request.get("pack") for demo in game.demos.values()} - {game.default_pack}
    hidden = {*guided_packs(shelf), *for_demos}
    return [name for name in shelf.paths(game) if name not in hidden]
