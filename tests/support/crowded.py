"""The most crowded positions of real games, as the board is given them."""

from itertools import count, islice

from emptychair.core.chance import Chance, Generator
from emptychair.core.trace import Trace
from emptychair.games.fitl.board.state import BOARD
from emptychair.games.fitl.rulebook import RULEBOOK
from emptychair.games.fitl.tabletop.viewer import FitlViewer
from emptychair.games.gandhi.rulebook import rulebook_of
from emptychair.games.gandhi.tabletop.viewer import GandhiViewer
from emptychair.rules.sequence.match import OVER, set_up
from emptychair.rules.tabletop.snapshot import Components, Sitting
from support import stand_in, tables
from support.random_player import RandomPlayer

A_GAME = 10
STEPS_APART = 5


def fire_in_the_lake():
    return _crowded(RULEBOOK, FitlViewer(BOARD), tables.pack(), ("short", "medium", "full"))


def gandhi():
    pack = stand_in.pack()
    rulebook = rulebook_of(pack)
    return _crowded(rulebook, GandhiViewer(rulebook), pack, ("short", "main"))


def _crowded(rulebook, viewer, pack, scenarios):
    """From one game of bots after another, the positions with the most stacks and markers."""
    for seed in count():
        chance = Chance(Generator(seed), Trace(on=False))
        match = set_up(rulebook, scenarios[seed % len(scenarios)], frozenset(), pack, chance)
        match.state.play_on = True
        play, seen = rulebook.start_play(match.state, pack, chance, RandomPlayer(seed)), []
        for step in count():
            if match.next_step() == OVER:
                break
            match.advance(play)
            if step % STEPS_APART == 0:
                seen.append(viewer.glance(Sitting(match, Generator(0), Components()), pack))
        yield from islice(sorted(seen, key=_crowding, reverse=True), A_GAME)


def _crowding(position):
    return sum(len(space.pieces) + len(space.counters) for space in position.spaces)
