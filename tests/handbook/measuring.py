"""Measures a rule by playing it, with a player who always takes as much as is offered."""

import re
from collections import Counter

from emptychair.core.chance import Chance, Generator, ScriptedChance
from emptychair.core.questions import Amounts, Number
from emptychair.core.spaces import each
from emptychair.core.trace import Trace


class Greedy:
    def __init__(self, prefers=()):
        self._prefers = prefers

    def answer(self, question):
        if isinstance(question, Number):
            return question.most
        if isinstance(question, Amounts):
            left, taken = question.most, {}
            for kind, held in question.pool.items():
                taken[kind] = min(left, held)
                left -= taken[kind]
            return taken
        ids = [choice.id for choice in question.choices]
        return next(id for id in (*self._prefers, *ids) if id in ids)


class Trial:
    """`trial["hue.terror"]` is how much that has risen since the start."""

    def __init__(self, rulebook, pack, activities, position, die=1, prefers=()):
        self._rulebook, self._activities = rulebook, activities
        self.state = rulebook.read_position(position)
        chance = ScriptedChance(die, "first", Chance(Generator(0), Trace()))
        self.play = rulebook.start_play(self.state, pack, chance, Greedy(prefers))
        self._before, self.spaces_used = self._numbers(), 0

    def begin(self, faction, name, turn=None):
        turn = turn or self.play.seat(faction).new_turn(special=True)
        return turn.begin(self._activities[name])

    def do(self, activity, deed, spaces=None):
        """In each of the spaces that is legal when its turn comes. By default, that is everywhere."""
        index = self.state.map.index
        for space in [index[id] for id in spaces] if spaces else each(self.state.map.everywhere):
            if activity.legal(deed) >> space & 1:
                activity.do(deed, space)
                self.spaces_used += 1
        return self

    def conduct(self, faction, name, deed, spaces=None):
        activity = self.begin(faction, name)
        self.do(activity, deed, spaces)
        activity.close()
        return self

    def run(self, phase):
        phase(self.play)
        return self

    def __getitem__(self, path):
        return self._numbers()[path] - self._before[path]

    def _numbers(self):
        position = self._rulebook.write_position(self.state)
        boxes = {box: position.get(box, {}) for box in ("casualties", "out_of_play", "jail")}
        numbers = Counter(position["tracks"])
        for place, held in (position["spaces"] | boxes).items():
            for what, number in held.items():
                numbers[f"{place}.{what}"] = number
                numbers[f"map.{what}"] += 0 if place in boxes else number
        return numbers


def in_each(spaces, held):
    return dict.fromkeys(spaces, held)


def least(effect, start=1):
    """The smallest number that has any effect."""
    return next(number for number in range(start, 60) if effect(number))


def rate(effect):
    """The smallest effect, and the number that it takes. Twice that number must do twice as much."""
    number = least(effect)
    assert effect(2 * number) == 2 * effect(number)
    return effect(number), number


def check_numbers(text, claims):
    """Each claim is a phrase of the text and its measured numbers. No other number may be left."""
    for phrase, *numbers in claims:
        said = phrase.format(*numbers)
        assert said in text
        text = text.replace(said, "")
    assert re.findall(r".{0,30}\d+.{0,30}", text) == []


def text_of(aid):
    return " ".join(f"{heading}: {text}" for heading, text in aid.text.items()).replace("\n", " ")
