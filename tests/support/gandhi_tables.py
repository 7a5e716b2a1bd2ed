"""Saved games of Gandhi with its board, played by an owner who answers at random."""

from random import Random

from emptychair.core.questions import Amounts, Pick
from emptychair.games.gandhi.box.pages import BoxPages
from emptychair.rules.owner import ASSUME
from emptychair.table.packs.own_pack import OwnPack, import_pack
from emptychair.table.starting import start_game
from support import stand_in
from support.guided import GANDHI
from support.random_player import RandomPlayer
from support.sittings import VIRTUAL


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


def owners_answer(question, random):
    """Of an owner who mostly finds the rulebook's answer among those on offer."""
    answer = RandomPlayer(random.random()).answer(question)
    if question.purpose.startswith("ruling") and isinstance(question, Amounts):
        return dict.fromkeys(random.sample(list(question.pool), random.randrange(3)), 1)
    if isinstance(question, Pick) and random.random() < 0.7:
        usual = [one.id for one in question.choices if not one.id.startswith("!") and one.id != "other"]
        return random.choice(usual or [answer])
    return answer


def act(table, seed, *, may_assume=True):
    question = table.view().question
    if not question:
        return table.go()
    answer = owners_answer(question, Random(f"{seed} {table.view().turn}"))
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
