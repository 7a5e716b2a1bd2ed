"""A game in progress, with all that can be done to it. The terminal and the page are views of this."""

import secrets
from pathlib import Path

from emptychair.core.reading import Json
from emptychair.core.view import Outcome
from emptychair.games.registry import Game
from emptychair.games.shelf import Shelf
from emptychair.table import correcting, overruling, teaching, undo
from emptychair.table.playing import PlayableGame, stored_turn
from emptychair.table.progress import Progress
from emptychair.table.saves.store import Store


class Table(PlayableGame):
    """Each job beyond plain play has a file of its own."""

    has_special = undo.has_special
    redo = undo.redo
    go_to = undo.go_to
    undo = undo.undo
    correct = correcting.correct
    glance_on_table = correcting.glance_on_table
    overrule = overruling.overrule
    carry_on = correcting.carry_on
    keep_what_was_looked_up = teaching.keep_what_was_looked_up
    earlier_answer = teaching.earlier_answer
    delete = teaching.delete


def new_game(
    store: Store,
    shelf: Shelf,
    name: str,
    game: Game,
    options: Json,
    *,
    pack: str | None = None,
    seed: int | None = None,
) -> Table:
    loaded = shelf.pack(game, pack)
    opening = game.tabletop.new(options, loaded, secrets.randbits(64) if seed is None else seed)
    return start_from(store, shelf, name, game, opening, pack)


def start_from(
    store: Store, shelf: Shelf, name: str, game: Game, opening: Outcome, pack: str | None = None
) -> Table:
    if pack and pack not in shelf.paths(game):
        # The game may be resumed from another folder.
        pack = str(Path(pack).resolve())
    first = stored_turn(game, 0, None, "set_up", opening, Progress())
    return Table(store, shelf, store.create(name, game.id, pack or game.default_pack, 0, [first]))
