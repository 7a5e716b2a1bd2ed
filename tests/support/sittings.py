"""Saved games for tests, and ways to play them on."""

import json
import re

from emptychair.games.registry import installed_games
from emptychair.games.shelf import Shelf
from emptychair.table.table import Table, new_game, start_from
from emptychair.table.transfer.game_files import export_game
from support.random_player import RandomPlayer

SHELF = Shelf()
GAME = installed_games()["fitl"]
VIRTUAL = {"events": "virtual"}
REAL = {"events": "real", "bot_deck": "real", "dice": "real"}


def start(store, name="game", *, seed=1, **options):
    options = {"scenario": "short", "players": ["us"], "play_on": True, "components": VIRTUAL} | options
    return new_game(store, SHELF, name, GAME, options, seed=seed)


def adopt(store, position, name="game", *, seed=1, **components):
    table = start_from(store, SHELF, name, GAME, GAME.tabletop.adopt(position, SHELF.pack(GAME), seed))
    if components:
        table.correct({"components": components})
    return table


def resume(store, name="game"):
    return Table(store, SHELF, store.find(name))


def act(table, seed=0):
    """Give one random answer, which depends only on the seed and the question, or take the next step."""
    if question := table.view().question:
        # An object's address in memory differs from run to run.
        said = re.sub(r" at 0x\w+", "", str(question))
        table.answer(RandomPlayer(f"{seed} {table.view().turn} {said}").answer(question))
    else:
        table.go()


def play(table, steps, seed=0):
    for step in range(steps):
        if table.view().step.kind != "over":
            act(table, (seed, step))
    return table


def play_until(table, is_there, seed=0):
    for step in range(3000):
        if is_there(table.view()):
            return table
        act(table, (seed, step))
    raise AssertionError("the game never got there")


def place(table):
    """All that a player can see of where the game stands."""
    view = table.view()
    return view.turn, view.snapshot, view.question, view.so_far, view.notice


def position_of(table):
    return table.tabletop.position(table.view().snapshot)


def exported(table):
    return json.dumps(export_game(table)).encode()


def with_us_first(table):
    table.correct({"position": {"card": 1, "next_card": 2}})
    return table


def with_everything(store, name="game"):
    """A game with a branch, a correction, an unfinished turn and an undone answer."""
    table = with_us_first(start(store, name))
    table.answer("pass")
    table.undo()
    table.correct({"position": {"tracks": {"aid": 33}}})
    for answer in ("op_special", "train", "saigon"):
        table.answer(answer)
    table.undo()
    return table


def change(table):
    """The next change depends only on the revision, so that another process can repeat it."""
    view = table.view()
    if view.step.kind == "over":
        table.go_to(0)
    elif view.revision % 7 == 6:
        table.undo()
    else:
        act(table, view.revision)
