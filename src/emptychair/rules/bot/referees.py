"""Those who have a say in a bot's decisions: a program that confirms them, and the owner at the table."""

from collections.abc import Callable

from emptychair.core.chance import RepeatedDice
from emptychair.core.decisions import CONFIRM, PRACTICE, Decision, Overruler, Verdict
from emptychair.core.questions import Answers, BadAnswerError, ask


class ConfirmsSpaces:
    """Puts each space that a bot picks as a question, and has it go on from the answer."""

    def __init__(self, answers: Answers) -> None:
        self._answers = answers

    def settle(self, decision: Decision, decide: Callable[[], str]) -> Verdict:
        own = decide()
        if decision.kind != "space":
            return Verdict(own, own)
        return Verdict(own, ask(self._answers, decision.asked(CONFIRM, first=own)))


class OwnersSay:
    """In practice the owner guesses each decision first. Only an overrule changes what the bot does."""

    def __init__(self, answers: Answers, dice: RepeatedDice, *, is_practice: bool) -> None:
        self._answers, self._dice, self._is_practice = answers, dice, is_practice

    def settle(self, decision: Decision, decide: Callable[[], str]) -> Verdict:
        answers, guess = self._answers, None
        if self._is_practice and decision.right:
            # This comes first, since a real die that breaks a tie would show which spaces are best.
            guess = ask(answers, decision.asked(PRACTICE))
        own, record = decide(), len(self._dice.trace.records)
        overrule = answers.overrule(decision, own, record) if isinstance(answers, Overruler) else None
        if overrule is None:
            return Verdict(own, own, guess)
        if all(choice.id != overrule.choice for choice in decision.choices):
            raise BadAnswerError("the bot no longer has that choice")
        self._dice.faces = list(overrule.dice)
        return Verdict(own, overrule.choice, guess)
