"""Runs a turn from its snapshot and answers, and contains a failure of the rules or the bot."""

import json
import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

from emptychair.bot.pack.schema import Pack
from emptychair.core.errors import UserError
from emptychair.core.questions import Answer, BadAnswerError, Choice, Pending, Pick, Question
from emptychair.core.reading import Json
from emptychair.core.view import Outcome
from emptychair.rules.tabletop.tabletop import Tabletop
from emptychair.table.progress import Given, Replay


class EngineError(UserError):
    """The engine itself failed. The game stands as it did before."""


class _Reached(Exception):
    def __init__(self, question: Question) -> None:
        self.question = question


class _Probe(Replay):
    def answer(self, question: Question) -> object:
        if self.is_spent:
            raise _Reached(question)
        return super().answer(question)


class _Stopped(Exception):
    def __init__(self, refusal: BadAnswerError | None = None) -> None:
        self.refusal = refusal


class _Continuation(Replay):
    """Once the stored answers are spent, it takes more from a function."""

    def __init__(self, answers: tuple[Given, ...], respond: Callable[[Question], Answer | None]) -> None:
        super().__init__(answers)
        self._respond = respond
        self.added: list[Given] = []

    def answer(self, question: Question) -> object:
        with suppress(Pending):
            return super().answer(question)
        try:
            answer = self._respond(question)
        except BadAnswerError as refusal:
            raise _Stopped(refusal) from None
        if answer is None:
            raise _Stopped
        self.added.append([question.purpose, answer])
        return answer


class _Eavesdropper(Replay):
    def __init__(self, answers: tuple[Given, ...]) -> None:
        super().__init__(answers)
        self.heard: list[Question] = []

    def overhear(self, question: Question) -> None:
        super().overhear(question)
        if self.is_spent:
            self.heard.append(question)


def _is_one_tap(choices: Sequence[Choice], answers: Sequence[Given]) -> bool:
    (_, first), *rest = answers
    choice = next((choice for choice in choices if choice.id == first), None)
    if choice is None or not rest:
        return choice is not None
    is_amount = choice.asks is not None and [purpose for purpose, _ in rest] == [choice.asks.purpose]
    return is_amount or _is_one_tap(choice.then, rest)


@dataclass(frozen=True)
class Engine:
    """The turn that follows one snapshot."""

    tabletop: Tabletop
    pack: Pack
    snapshot: Json
    bug_report: Path
    asks_again: bool = False
    """Whether the pack is without what an undone turn had added to it."""

    def run(self, answers: tuple[Given, ...]) -> Outcome | None:
        """The turn as far as the answers go, or None if they do not fit it."""
        return self.replay(Replay(answers))

    def replay(self, replay: Replay) -> Outcome | None:
        answers = replay.answers
        try:
            outcome = self.tabletop.play(self.snapshot, self.pack, replay)
        except BadAnswerError:
            return None
        except UserError:
            raise
        except Exception as error:
            raise self._failure(answers) from error
        try:
            self.tabletop.read(outcome.snapshot, self.pack)
        except UserError as error:
            # Once stored, an impossible position could be neither shown nor corrected.
            raise self._failure(answers) from error
        return outcome if replay.has_fitted else None

    def question_after(self, answers: tuple[Given, ...]) -> Question | None:
        """The bare question that comes next, without the cost of its notes or a report."""
        try:
            self.tabletop.play(self.snapshot, self.pack, _Probe(answers))
        except _Reached as reached:
            return reached.question
        except Exception:  # `run` meets the same fault, and reports it.
            return None
        return None

    def continued(
        self, answers: tuple[Given, ...], respond: Callable[[Question], Answer | None]
    ) -> list[Given]:
        """What `respond` answers to the next bare questions, until it has none or the turn ends."""
        continuation = _Continuation(answers, respond)
        try:
            self.tabletop.play(self.snapshot, self.pack, continuation)
        except _Stopped as stopped:
            if stopped.refusal:
                raise stopped.refusal from None
        except Exception:  # `run` meets the same fault, and reports it.
            pass
        return continuation.added

    def opening(self) -> Outcome | None:
        """The turn at its first question, if it gets there with nothing to move and so needs no tap."""
        step = self.tabletop.next_step(self.snapshot)
        if step.kind not in ("player", "card") and not step.may_ask_first:
            return None
        outcome = self.run(())
        return outcome if outcome and outcome.question and not outcome.report.changes else None

    def answers_in_last_tap(self, answers: tuple[Given, ...]) -> int:
        """How many of the last answers a view offers in one tap: a choice, its `then`, and what it `asks`."""
        for length in range(min(3, len(answers)), 1, -1):
            if isinstance(answers[-length][1], str):
                outcome = self.run(answers[:-length])
                question = outcome.question if outcome else None
                if isinstance(question, Pick) and _is_one_tap(question.choices, answers[-length:]):
                    return length
        return 1

    def filled_in(self, answers: tuple[Given, ...]) -> list[Question]:
        """The questions since the last answer that had only one answer, and so were never put."""
        listener = _Eavesdropper(answers)
        with suppress(UserError):
            self.tabletop.play(self.snapshot, self.pack, listener)
        return listener.heard

    def _failure(self, answers: tuple[Given, ...]) -> EngineError:
        report = {
            "format": 1,
            "release": version("emptychair"),
            "pack_version": self.pack.version,
            "error": traceback.format_exc(),
            "answers": answers,
            "snapshot": self.snapshot,
        }
        try:
            self.bug_report.write_text(json.dumps(report, indent=1), encoding="utf-8")
            where = f"A file for a bug report is at {self.bug_report}"
        except OSError as error:
            where = f"A bug report could not be written: {error.strerror}."
        advice = "The game stands as it did before this turn. To go on, enter its result as a correction."
        return EngineError(f"The engine failed. {advice} {where}")
