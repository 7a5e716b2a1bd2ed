"""Runs a turn from its snapshot and answers, and contains a failure of the rules or the bot."""

import json
import traceback
from contextlib import suppress
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

from emptychair.bot.pack.schema import Pack
from emptychair.core.errors import UserError
from emptychair.core.questions import BadAnswerError, Pick, Question
from emptychair.core.reading import Json
from emptychair.core.view import Outcome
from emptychair.games.protocol import Tabletop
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


class _Eavesdropper(Replay):
    def __init__(self, answers: tuple[Given, ...]) -> None:
        super().__init__(answers)
        self.heard: list[Question] = []

    def overhear(self, question: Question) -> None:
        super().overhear(question)
        if self.is_spent:
            self.heard.append(question)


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
        replay = Replay(answers)
        try:
            outcome = self.tabletop.play(self.snapshot, self.pack, replay)
        except BadAnswerError:
            return None
        except UserError:
            raise
        except Exception as error:
            raise self._failure(answers) from error
        try:
            self.tabletop.checked(outcome.snapshot, self.pack)
        except UserError as error:
            # Once stored, an impossible position could be neither shown nor corrected.
            raise self._failure(answers) from error
        return outcome if replay.is_spent else None

    def question_after(self, answers: tuple[Given, ...]) -> Question | None:
        """The bare question that comes next, without the cost of its notes or a report."""
        try:
            self.tabletop.play(self.snapshot, self.pack, _Probe(answers))
        except _Reached as reached:
            return reached.question
        except Exception:  # `run` meets the same fault, and reports it.
            return None
        return None

    def opening(self) -> Outcome | None:
        """The turn at its first question, if it gets there with nothing to move and so needs no tap."""
        step = self.tabletop.next_step(self.snapshot)
        if step.kind not in ("player", "card") and not step.may_ask_first:
            return None
        outcome = self.run(())
        return outcome if outcome and outcome.question and not outcome.report.changes else None

    def ends_in_a_pair(self, answers: tuple[Given, ...]) -> bool:
        """Whether a view offers the last two answers in one tap."""
        (_, first), (_, second) = answers[-2:]
        outcome = self.run(answers[:-2])
        choices = outcome.question.choices if outcome and isinstance(outcome.question, Pick) else ()
        return any(choice.id == first and then.id == second for choice in choices for then in choice.then)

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
