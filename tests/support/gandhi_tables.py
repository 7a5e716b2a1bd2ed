"""Saved games of Gandhi with its board, played by an owner who answers at random. As a script, it plays many.

python -m support.gandhi_tables FIRST_SEED GAMES STEPS   (from tests/)
"""

import sys
import tempfile
import traceback
from contextlib import closing
from pathlib import Path
from random import Random

from emptychair.core.questions import Amounts, Pick
from emptychair.games.gandhi.board.pieces import FACTIONS
from emptychair.games.gandhi.box.pages import BoxPages
from emptychair.games.shelf import Shelf
from emptychair.rules.owner import ASSUME
from emptychair.table.guided import start_game
from emptychair.table.packs.own_pack import OwnPack, import_pack
from emptychair.table.saves.store import Store
from support import stand_in
from support.guided import GANDHI
from support.model_table import follow_at_random
from support.random_player import RandomPlayer
from support.sittings import REAL, VIRTUAL


def start(store, shelf, pack=None, name="game", *, seed=1, **options):
    """`pack` is the text of the owner's pack, if they have entered anything."""
    if pack:
        import_pack(shelf, pack.encode())
    options = {"scenario": "short", "players": ["raj"], "play_on": True, "components": VIRTUAL} | options
    return start_game(store, shelf, name, GANDHI, options, None, seed)


def lay_out(table):
    table.correct({"position": stand_in.SET_UP})
    table.answer("done")
    return table


def act(table, seed, *, may_assume=True):
    """An owner who mostly finds the rulebook's answer among those on offer."""
    question, random = table.view().question, Random(f"{seed} {table.view().turn}")
    if not question:
        return table.go()
    answer = RandomPlayer(random.random()).answer(question)
    if question.purpose.startswith("ruling") and isinstance(question, Amounts):
        answer = dict.fromkeys(random.sample(list(question.pool), random.randrange(3)), 1)
    elif isinstance(question, Pick) and random.random() < 0.7:
        usual = [one.id for one in question.choices if not one.id.startswith("!") and one.id != "other"]
        answer = random.choice(usual or [answer])
    if not may_assume and ASSUME.id in str(answer):
        return act(table, f"{seed} again", may_assume=False)
    return table.answer(answer)


def prompt(table):
    return table.view().question.prompt


def until_asked(table, words):
    for step in range(400):
        if table.view().question and words in prompt(table):
            return table
        act(table, step)
    raise AssertionError(f"never asked: {words}")


def mend(table, shelf, page, button="save", **values):
    own = OwnPack(shelf, "arjuna")
    own.save(BoxPages(own.load()).edits(page, button, values)[0])
    table.refresh()


def play_by_the_ledger(folder, seed, steps):
    """The owner has entered nothing, the bot alone, or everything. Returns how many lines the game had."""
    random = Random(seed)
    pack = [None, stand_in.text(is_answered=False), stand_in.text(seed % 50)][seed % 3]
    options = {
        "scenario": random.choice(["short", "main"]),
        "players": random.sample(list(FACTIONS), random.randint(0, 2)),
        "components": random.choice([VIRTUAL, REAL, VIRTUAL | {"dice": "real"}]),
    }
    with closing(Store(folder)) as store:
        table = start(store, shelf := Shelf(folder / "packs"), pack, seed=seed, **options)
        return follow_at_random(lay_out(table) if seed % 3 < 2 else table, shelf, seed, steps, act)


def main(first, games, steps):
    lines = failed = 0
    for seed in range(first, first + games):
        with tempfile.TemporaryDirectory() as folder:
            try:
                lines += play_by_the_ledger(Path(folder), seed, steps)
            except Exception:
                failed += 1
                print(f"seed {seed}: {traceback.format_exc(-4)}", flush=True)
    print(f"{lines} lines; {failed} of {games} games failed")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
