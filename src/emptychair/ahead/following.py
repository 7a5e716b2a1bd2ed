"""Answers a player's questions: from a script, or as the player once did. The dice may fall otherwise."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any, TypeVar

from emptychair.ahead.scripts import MOVING, Order, Script
from emptychair.core.questions import (
    DONE,
    ORIGIN,
    Amounts,
    BadAnswerError,
    Listener,
    Move,
    Number,
    Pending,
    Pick,
    Question,
)
from emptychair.core.trace import Trace

T = TypeVar("T")

ACTION = "action"
_MOST_GUESSES = 60


class _Answerer(Listener):
    def __init__(self, faction: str) -> None:
        self.faction = faction
        self.guesses = 0
        """How many questions it had no answer ready for."""

    def is_mine(self, question: Question) -> bool:
        return question.faction == self.faction and question.is_a_choice_of_move

    def _fitted(self, question: Question, wanted: object) -> object:
        """The nearest legal answer. With none wanted, it declines if it may."""
        if isinstance(question, Number):
            return max(question.least, min(question.most, wanted if type(wanted) is int else question.most))
        if isinstance(question, Amounts):
            return _pieces(question, wanted if isinstance(wanted, Mapping) else None)
        assert isinstance(question, Pick)
        ids = _ids(question)
        if wanted in ids:
            return wanted
        if ending := next((id for id in (DONE, "no") if id in ids), None):
            return ending
        self.guesses += 1
        if self.guesses > _MOST_GUESSES:
            raise Pending(question)
        return question.usual or ids[0]


class Follower(_Answerer):
    """It leaves out an order that the rules no longer allow."""

    def __init__(self, faction: str, script: Script, *, is_trial: bool = False) -> None:
        """In a trial, any other player does as little as they may."""
        super().__init__(faction)
        self._is_trial, self._earlier = is_trial, list(script.begun)
        self._trace: Trace | None = None
        self.first_record = 0
        self._script, self._decisions = script, list(script.decisions)
        self.left = list(script.orders)
        self.last: Order | None = None
        """The order that it gave last."""
        self._begun: set[tuple[str, int]] = set()
        self._deed = ""
        """What is to be done in the space just picked."""

    def watch(self, trace: Trace) -> None:
        """Note in `first_record` how long the trace is when the player is first asked."""
        self._trace = trace

    def is_replaying(self, question: Question) -> bool:
        """Whether an answer that was given earlier comes next. Those to other questions are passed over."""
        while self._earlier and not question.has_purpose(self._earlier[0][0]):
            self._earlier.pop(0)
        return bool(self._earlier)

    def answer(self, question: Question) -> object:
        self._attend(question)
        if self.is_replaying(question):
            return self._replayed(question, self._earlier.pop(0)[1])
        if not self.is_mine(question):
            if self._is_trial and question.is_a_choice_of_move:
                return self._fitted(question, None)
            raise Pending(question)
        wanted = self._wanted(question)
        is_move = isinstance(question, Pick) and question.takes_moves and isinstance(wanted, dict)
        return wanted if is_move else self._fitted(question, wanted)

    def overhear(self, question: Question) -> None:
        self._attend(question)
        if self._earlier or not self.is_mine(question):
            return
        only = question.only_answer()
        if is_a_step(question):
            for order in self.left:
                if order.activity == question.purpose and (order.space or order.deed) == only:
                    self._deed = order.deed
                    if not order.move:
                        self._give(order)
                    break
        elif question.purpose == "deed":
            deed, self._deed = self._deed, ""
            if deed and deed != only:
                raise BadAnswerError("that cannot be done there now")
        elif not (isinstance(question, Amounts) and self._movers(question)):
            self._decided(question)

    def _attend(self, question: Question) -> None:
        if self._trace and self.is_mine(question):
            self.first_record, self._trace = len(self._trace.records), None

    def _replayed(self, question: Question, answer: Any) -> object:
        """An order that the player has given already is not given again."""
        for order in self.left if self.is_mine(question) and is_a_step(question) else ():
            is_same_move = (
                order.move and isinstance(answer, dict) and order.move[:2] == Move.from_answer(answer)[:2]
            )
            if order.activity == question.purpose and (is_same_move or (order.space or order.deed) == answer):
                self.left.remove(order)
                break
        return answer

    def _wanted(self, question: Question) -> object:
        if isinstance(question, Pick):
            ids = _ids(question)
            if question.purpose == ACTION and self._script.action:
                return self._script.action
            if question.purpose in (ACTION, "activity"):
                return next((one.activity for one in self.left if self._begins(one.activity, ids)), None)
            if question.purpose == "side" and self._script.side in ids:
                return self._script.side
            for choice in question.choices if question.purpose == "option" else ():
                if choice.label.removesuffix(".") == self._script.option:
                    return choice.id
            if question.purpose == "deed":
                deed, self._deed = self._deed, ""
                return deed
            if is_a_step(question):
                return self._step(question.purpose, ids)
            for order in self.left if question.takes_moves else ():
                if order.move and order.space == question.space and order.move.origin in ids:
                    self._give(order)
                    return order.move.to_answer()
        return (isinstance(question, Amounts) and self._movers(question)) or self._decided(question)

    def _step(self, activity: str, ids: Collection[str]) -> object:
        for index, order in enumerate(self.left):
            if order.activity != activity:
                is_last = all(later.activity != activity for later in self.left[index:])
                waits = is_last and self._script.closes_first and DONE in ids
                if not waits and self._begins(order.activity, ids):
                    return order.activity
            elif order.move:
                self._give(order)
                return order.move.to_answer()
            elif (answer := order.space or order.deed) in ids:
                self._give(order)
                self._deed = order.deed if order.space else ""
                return answer
        return None

    def _begins(self, activity: str, ids: Collection[str]) -> bool:
        """One that came to nothing is not begun again until some other order has been given."""
        attempt = activity, len(self.left)
        if activity not in ids or attempt in self._begun:
            return False
        self._begun.add(attempt)
        return True

    def _movers(self, question: Question) -> dict[str, int] | None:
        """The pieces of a move whose spaces answered themselves."""
        for order in self.left if question.purpose == MOVING else ():
            if order.move and order.move.origin == question.space:
                self._give(order)
                return order.move.pieces
        return None

    def _give(self, order: Order) -> None:
        self.left.remove(order)
        self.last = order

    def _decided(self, question: Question) -> object:
        for decision in self._decisions:
            is_same = decision[:3] == (type(question), question.purpose, question.space)
            if is_same and not (isinstance(question, Pick) and decision.answer not in _ids(question)):
                self._decisions.remove(decision)
                return decision.answer
        return None


def perform(
    faction: str, script: Script, run: Callable[[Follower], T], *, is_trial: bool = False
) -> tuple[T, Script]:
    """Run a turn by a script, again and again without any order that is refused. Gives what is left of it."""
    while True:
        follower = Follower(faction, script, is_trial=is_trial)
        try:
            return run(follower), script
        except BadAnswerError:
            if follower.last is None:
                raise
            script = script.without([follower.last])


class Echo(_Answerer):
    """Gives the answers of a finished turn again, each with the purpose of its question."""

    def __init__(self, faction: str, answers: Iterable[Sequence[Any]]) -> None:
        super().__init__(faction)
        self._left = list(answers)

    def answer(self, question: Question) -> object:
        if not self.is_mine(question):
            raise Pending(question)
        given = next((one for one in self._left if question.has_purpose(one[0])), None)
        if given is None:
            return self._fitted(question, None)
        self._left.remove(given)
        try:
            return question.check(given[1])
        except BadAnswerError:
            if question.purpose == ACTION:
                raise
            return self._fitted(question, given[1])


def _ids(question: Pick) -> list[str]:
    return [choice.id for choice in question.choices]


def is_a_step(question: Question) -> bool:
    return isinstance(question, Pick) and question.takes_moves and question.purpose != ORIGIN


def _pieces(question: Amounts, wanted: Mapping[str, int] | None) -> dict[str, int]:
    """Those wanted come first, and others make up the least that the question allows."""
    chosen = dict.fromkeys(question.pool, 0)
    for source, total in ((wanted or {}, question.most), (question.pool, question.least)):
        for id, held in question.pool.items():
            room = max(0, total - sum(chosen.values()))
            chosen[id] += min(source.get(id, 0), held - chosen[id], room)
    return {id: number for id, number in chosen.items() if number}
