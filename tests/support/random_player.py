"""A player who gives random legal answers."""

from random import Random

from emptychair.core.questions import Amounts, Number, Pick


class RandomPlayer:
    def __init__(self, seed):
        self._random = Random(seed)

    def answer(self, question):
        random = self._random
        if isinstance(question, Number):
            return random.randint(question.least, question.most)
        if isinstance(question, Amounts):
            pieces = [name for name, number in question.pool.items() for _ in range(number)]
            chosen = random.sample(pieces, random.randint(question.least, question.most))
            return {name: chosen.count(name) for name in dict.fromkeys(chosen)}
        assert isinstance(question, Pick)
        ids = [choice.id for choice in question.choices]
        # Among forty spaces, an even choice would hardly ever stop.
        return "done" if "done" in ids and random.random() < 0.25 else random.choice(ids)
