"""Every position that a player can reach, found by giving every legal answer to every question."""

from contextlib import suppress
from itertools import product

from emptychair.core.chance import Chance, Generator, ScriptedChance
from emptychair.core.questions import Amounts, Number
from emptychair.core.trace import Trace
from emptychair.games.fitl.board.position import read_position, write_position
from emptychair.games.fitl.events import play_event
from emptychair.games.fitl.rulebook import RULEBOOK
from emptychair.rules.sequence.action import act
from support.tables import pack

MOST_LINES = 20_000


class TooManyLinesError(Exception):
    """The position is too large to search."""


class _DeadEndError(Exception):
    pass


def legal_answers(question):
    if isinstance(question, Number):
        return list(range(question.least, question.most + 1))
    if isinstance(question, Amounts):
        mixes = product(*(range(min(held, question.most) + 1) for held in question.pool.values()))
        legal = (mix for mix in mixes if question.least <= sum(mix) <= question.most)
        return [dict(zip(question.pool, mix, strict=True)) for mix in legal]
    return [choice.id for choice in question.choices if choice.id != "transfer_resources"]


class _Explorer:
    """Follows a line of answers, then takes the first of each question and notes the others."""

    def __init__(self, line, untried, answers_to):
        self._line, self._untried, self._answers_to = list(line), untried, answers_to
        self.asked = []

    def answer(self, question):
        if len(self.asked) == len(self._line):
            if not (answers := self._answers_to(question)):
                raise _DeadEndError
            self._untried += [[*self._line, other] for other in answers[1:]]
            self._line.append(answers[0])
        self.asked.append((question, self._line[len(self.asked)]))
        return self.asked[-1][1]


def lines(start, play_it, answers=(), *, dice=4, answers_to=legal_answers, most=MOST_LINES):
    """Each way to answer `play_it(play)` after the given first answers, and the position that it ends in.

    A way is a list of questions with their answers. It is dropped if `answers_to` gives a question none.
    """
    opening, untried = read_position(start), [list(answers)]
    for _ in range(most):
        state, explorer = opening.copy(), _Explorer(untried.pop(), untried, answers_to)
        chance = ScriptedChance(dice, "first", Chance(Generator(0), Trace(on=False)))
        with suppress(_DeadEndError):
            play_it(RULEBOOK.start_play(state, pack(), chance, explorer))
            yield explorer.asked, write_position(state)
        if not untried:
            return
    raise TooManyLinesError


def endings(start, play_it, answers=(), *, dice=4, also=()):
    """The position at the end of each way to answer `play_it(play)`, after the given first answers.

    To keep the search small, it picks only the spaces that `start` lists and those in `also`.
    """
    within = {*start["spaces"], *also}

    def nearby(question):
        far = {one.id for one in getattr(question, "choices", ()) if one.is_space} - within
        legal = legal_answers(question)
        return [one for one in legal if not isinstance(one, str) or one not in far] or legal[:1]

    return [end for _, end in lines(start, play_it, answers, dice=dice, answers_to=nearby)]


def playing(card, side, faction):
    """For `endings` and `lines`: one side of a card."""
    return lambda play: play_event(play.seat(faction), card, side)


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
