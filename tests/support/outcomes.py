"""Every position that a player can reach, found by giving every legal answer to every question."""

from itertools import product

from emptychair.core.chance import Chance, Generator, ScriptedChance
from emptychair.core.questions import Amounts, Number
from emptychair.core.trace import Trace
from emptychair.games.fitl.board.position import read_position, write_position
from emptychair.games.fitl.rulebook import RULEBOOK
from emptychair.rules.sequence.action import act
from support.tables import pack

MOST_LINES = 20_000


class _Explorer:
    """Follows a line of answers, then takes the first of each question and notes the others."""

    def __init__(self, line, untried, within):
        self._line, self._untried, self._within = list(line), untried, within
        self._used = 0

    def answer(self, question):
        if self._used == len(self._line):
            first, *others = self._answers_to(question)
            self._untried += [[*self._line, other] for other in others]
            self._line.append(first)
        self._used += 1
        return self._line[self._used - 1]

    def _answers_to(self, question):
        if isinstance(question, Number):
            return range(question.least, question.most + 1)
        if isinstance(question, Amounts):
            mixes = product(*(range(min(held, question.most) + 1) for held in question.pool.values()))
            legal = (mix for mix in mixes if question.least <= sum(mix) <= question.most)
            return [dict(zip(question.pool, mix, strict=True)) for mix in legal]
        choices = [choice for choice in question.choices if choice.id != "transfer_resources"]
        near = [choice.id for choice in choices if not choice.is_space or choice.id in self._within]
        return near or [choices[0].id]


def endings(start, play_it, answers=(), *, dice=4, also=()):
    """The position at the end of each way to answer `play_it(play)`, after the given first answers.

    To keep the search small, it picks only the spaces that `start` lists and those in `also`.
    """
    opening, untried, found = read_position(start), [list(answers)], []
    while untried:
        state, explorer = opening.copy(), _Explorer(untried.pop(), untried, {*start["spaces"], *also})
        chance = ScriptedChance(dice, "first", Chance(Generator(0), Trace(on=False)))
        play_it(RULEBOOK.start_play(state, pack(), chance, explorer))
        found.append(write_position(state))
        assert len(found) < MOST_LINES, "the position is too large to search"
    return found


def whole_turn(faction):
    """For `endings`: a faction's whole action on the current card."""
    return lambda play: act(play.seat(faction), RULEBOOK.play_event)


def seen(positions, *paths):
    """The distinct values at some paths such as "hue.us_troops" or "tracks.aid". One left out is 0."""

    def value(position, path):
        where, what = path.split(".")
        return (position.get(where) or position["spaces"].get(where, {})).get(what, 0)

    found = {tuple(value(position, path) for path in paths) for position in positions}
    return found if len(paths) > 1 else {values[0] for values in found}
