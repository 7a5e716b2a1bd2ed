"""Dice, ties and shuffles, from a seed, from a script or from the player's own dice."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal, TypeVar

from emptychair.core.errors import UserError, quoted
from emptychair.core.questions import DIE, TIE, Answer, Answers, Choice, Number, Pick, Question, ask
from emptychair.core.records import Roll
from emptychair.core.trace import Trace

T = TypeVar("T")

Tied = TypeVar("Tied", bound=int)
Dice = int | list[int] | None
Ties = Literal["first", "last"] | list[str] | None
_Throw = tuple[str, str, int, int, Sequence[int]]
"""A roll's reason, what hangs on it, its dice, their sides and the totals that pass."""

_WORD = 2**64 - 1
_LEAVE_TIES = Choice("app", "Let the app pick", "for the rest of this turn")


class Generator:
    """SplitMix64. Unlike `random`, its whole state is one number that a snapshot can hold."""

    __slots__ = ("state",)

    def __init__(self, state: int) -> None:
        self.state = state & _WORD

    def below(self, limit: int) -> int:
        self.state = mixed = (self.state + 0x9E3779B97F4A7C15) & _WORD
        mixed = ((mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9) & _WORD
        mixed = ((mixed ^ mixed >> 27) * 0x94D049BB133111EB) & _WORD
        return (mixed ^ mixed >> 31) * limit >> 64

    def shuffled(self, items: Sequence[T]) -> list[T]:
        order, self.state = _shuffle(len(items), self.state)
        return [items[index] for index in order]


@lru_cache(maxsize=256)
def _shuffle(length: int, state: int) -> tuple[tuple[int, ...], int]:
    """An order, and the generator's state after it. A look ahead asks for the same few again and again."""
    generator, left = Generator(state), list(range(length))
    order = tuple(left.pop(generator.below(len(left))) for _ in range(length))
    return order, generator.state


class Chance:
    """Seeded chance, and the base of the other sources. Every roll goes into the trace."""

    has_real_dice = False

    def __init__(self, generator: Generator, trace: Trace) -> None:
        self.generator = generator
        self.trace = trace
        self.own_ties: Generator | None = None
        """While a bot carries out a plan, its ties and its trials come from here, and not from the dice."""

    def roll(
        self, reason: str, dice: int = 1, sides: int = 6, about: str = "", needs: Sequence[int] = ()
    ) -> int:
        """The total of some dice. A three-sided die is a six-sided one halved and rounded up.

        `about` tells whoever rolls real dice what hangs on them, and `needs` is the run of totals that pass.
        """
        throw, faces, total = (reason, about, dice, sides, needs), [], 0
        for index in range(dice):
            faces.append(face := self._face(throw, index))
            total += face if sides == 6 else (face + 1) // 2
        if self.trace.on:
            self.trace.add(Roll(reason, f"{dice}d{sides}", faces, total))
        return total

    def tie(
        self, tied: Sequence[Tied], ids: Sequence[str], about: str = "", *, of_spaces: bool = True
    ) -> Tied:
        """One of `tied`, each equally likely. They are indexes into `ids`, in id order."""
        if len(tied) == 1:
            return tied[0]
        if self.own_ties:
            return tied[self.own_ties.below(len(tied))]
        return tied[self._pick(tied, ids, about, of_spaces)]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return self.generator.shuffled(items)

    def fork(self) -> "Chance":
        """Silent chance for trying something out. It asks nobody and uses up nothing."""
        return Chance(Generator((self.own_ties or self.generator).state), Trace(on=False))

    def _face(self, throw: _Throw, index: int) -> int:
        return self.generator.below(6) + 1

    def _pick(self, indexes: Sequence[int], ids: Sequence[str], about: str, of_spaces: bool) -> int:
        return self.generator.below(len(indexes))


def _in_faces(dice: int, sides: int, needs: Sequence[int]) -> str:
    """What a roll means to the player who makes it, who gives the face and never does a sum on it."""
    if sides == 3 and (dice > 1 or not needs):
        return "give the face rolled: 1–2 counts as 1, 3–4 as 2, 5–6 as 3"
    if not needs:
        return ""
    low, high = (2 * needs[0] - 1, 2 * needs[-1]) if sides == 3 else (needs[0], needs[-1])
    passing = f"{low}–{high}" if high > low else str(low)
    return f"yes on a total of {passing}" if dice > 1 else f"yes on {passing}"


def _asking(throw: _Throw, index: int) -> str:
    """What to roll and what for, and then in one pair of brackets how it is read."""
    reason, about, dice, sides, needs = throw
    which = f"die {index + 1} of {dice}" if index else f"{dice} dice" if dice > 1 else "a die"
    test = f"the test: {reason}".replace(" (", ", ").replace(")", "") if about and about != reason else ""
    remarks = "; ".join(filter(None, [_in_faces(dice, sides, needs), test]))
    prompt = ": ".join(filter(None, [f"Roll {which}", about or reason]))
    return f"{prompt} ({remarks})" if remarks else prompt


@dataclass(frozen=True, kw_only=True)
class Die(Number):
    """The face of one real die."""

    totals: tuple[int, ...] = ()
    """At the first die of a roll, a sum of its faces for each different thing that the roll can lead to."""

    def to_json(self) -> dict[str, Any]:
        return {name: value for name, value in super().to_json().items() if name != "totals"} | {
            "type": "number"
        }


def _telling_totals(dice: int, sides: int, needs: Sequence[int]) -> tuple[int, ...]:
    if sides == 3:
        return tuple(range(dice, 6 * dice + 1, 2 if dice == 1 else 1))
    totals = range(dice, 6 * dice + 1)
    if not needs:
        return tuple(totals)
    return (*[total for total in totals if total not in needs][:1], needs[0])


def results_of(question: Question) -> list[tuple[Answer, ...]]:
    """The answers to a whole roll, once for each different thing that it can lead to."""
    if not isinstance(question, Die):
        return [(answer,) for answer in dict.fromkeys(answers_by_face(question).values())]
    dice = question.in_a_row
    return [tuple((total + index) // dice for index in range(dice)) for total in question.totals]


def answers_by_face(question: Question) -> dict[int, Answer]:
    """What each face of one die answers. It is empty unless that is enough for the question."""
    if isinstance(question, Die):
        return {face: face for face in range(1, 7)}
    if not (isinstance(question, Pick) and question.purpose == TIE):
        return {}
    tied = [choice.id for choice in question.choices if choice != _LEAVE_TIES]
    share = 6 // len(tied)
    return {face + 1: tied[face // share] for face in range(share * len(tied))}


class AskedChance(Chance):
    """The player's own dice. Shuffles stay with the generator.

    With `offers_ties`, the player may leave a tie, and those after it, to the generator too.
    """

    has_real_dice = True

    def __init__(
        self, generator: Generator, trace: Trace, answers: Answers, *, offers_ties: bool = False
    ) -> None:
        super().__init__(generator, trace)
        self._answers = answers
        self._offer = (_LEAVE_TIES,) if offers_ties else ()
        self._breaks_ties = False

    def _face(self, throw: _Throw, index: int) -> int:
        dice, sides, needs = throw[2:]
        question = Die(
            faction=None,
            purpose=DIE,
            prompt=_asking(throw, index),
            least=1,
            most=6,
            in_a_row=dice - index,
            totals=() if index else _telling_totals(dice, sides, needs),
        )
        return int(ask(self._answers, question))

    def _pick(self, indexes: Sequence[int], ids: Sequence[str], about: str, of_spaces: bool) -> int:
        tied = [ids[index] for index in indexes]
        if not self._breaks_ties:
            rolls = _rolls_for(len(tied))
            choices = tuple(Choice(id, id, roll, of_spaces) for id, roll in zip(tied, rolls, strict=True))
            prompt = "Roll to break the tie"
            if 6 % len(tied):
                prompt += ", and roll again on any result not listed"
            if about:
                prompt += f" ({about.partition(' (')[0].rstrip('?')})"
            question = Pick(faction=None, purpose=TIE, prompt=prompt, choices=choices + self._offer)
            if (answer := ask(self._answers, question)) in tied:
                return tied.index(answer)
            self._breaks_ties = True
        return super()._pick(indexes, ids, about, of_spaces)


def _rolls_for(candidates: int) -> list[str]:
    """An equal share of die results for each candidate; past six, dice are read in order."""
    if candidates <= 6:
        share = 6 // candidates
        return [f"{i * share + 1}–{(i + 1) * share}" if share > 1 else f"{i + 1}" for i in range(candidates)]
    rows = _rolls_for(-(-candidates // 6))
    return [f"{rows[i // 6]} then {i % 6 + 1}" for i in range(candidates)]


class RepeatedDice(Chance):
    """Rolls the `faces` that it is handed in mid-turn. Everything else comes from `rest`."""

    def __init__(self, rest: Chance) -> None:
        super().__init__(rest.generator, rest.trace)
        self._rest, self.has_real_dice = rest, rest.has_real_dice
        self.faces: list[int] = []

    def _face(self, throw: _Throw, index: int) -> int:
        if not self.faces:
            return self._rest._face(throw, index)
        if not self.has_real_dice:
            self._rest._face(throw, index)  # Or else the next turn would get these faces too.
        return self.faces.pop(0)

    def _pick(self, indexes: Sequence[int], ids: Sequence[str], about: str, of_spaces: bool) -> int:
        return self._rest._pick(indexes, ids, about, of_spaces)


class RetoldChance(Chance):
    """Gives dice and ties as they have fallen once, and then goes on from its generator."""

    def __init__(self, generator: Generator, trace: Trace, faces: Sequence[int], ties: Sequence[str]) -> None:
        super().__init__(generator, trace)
        self._faces, self._ties = list(faces), list(ties)

    def _face(self, throw: _Throw, index: int) -> int:
        return self._faces.pop(0) if self._faces else super()._face(throw, index)

    def _pick(self, indexes: Sequence[int], ids: Sequence[str], about: str, of_spaces: bool) -> int:
        tied = [ids[index] for index in indexes]
        if self._ties and self._ties[0] in tied:
            return tied.index(self._ties.pop(0))
        return super()._pick(indexes, ids, about, of_spaces)


class ScriptedChance(Chance):
    """Given dice and ties. What the script leaves open comes from `rest`."""

    def __init__(self, dice: Dice, ties: Ties, rest: Chance) -> None:
        super().__init__(rest.generator, rest.trace)
        self._dice = list(dice) if isinstance(dice, list) else dice
        self._ties = list(ties) if isinstance(ties, list) else ties
        self._rest = rest

    def fork(self) -> Chance:
        if self.own_ties:
            return super().fork()
        dice = None if isinstance(self._dice, list) else self._dice
        ties = None if isinstance(self._ties, list) else self._ties
        return ScriptedChance(dice, ties, super().fork())

    def _face(self, throw: _Throw, index: int) -> int:
        if isinstance(self._dice, int):
            return self._dice
        return self._dice.pop(0) if self._dice else self._rest._face(throw, index)

    def _pick(self, indexes: Sequence[int], ids: Sequence[str], about: str, of_spaces: bool) -> int:
        tied = [ids[index] for index in indexes]
        if isinstance(self._ties, str):
            return 0 if self._ties == "first" else len(tied) - 1
        if not self._ties:
            return self._rest._pick(indexes, ids, about, of_spaces)
        pick = self._ties.pop(0)
        if pick not in tied:
            raise UserError(f"ties: {quoted(pick)} is not among the tied spaces ({', '.join(tied)})")
        return tied.index(pick)
