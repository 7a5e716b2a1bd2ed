"""Finds the real dice that are sure to be rolled next, so that one screen can ask for them all."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from emptychair.core.chance import answers_by_face, results_of
from emptychair.core.errors import UserError
from emptychair.core.grammar import listing
from emptychair.core.questions import Number, Pick, Question
from emptychair.table.engine import Engine
from emptychair.table.playing import PlayableGame
from emptychair.table.progress import Given

_MOST_TRIALS = 24
"""Each plays the turn again, and the screen must not be slow."""


class Throw(NamedTuple):
    """One roll, of one die or several."""

    title: str
    remark: str
    dice: int
    faces: tuple[int, ...]
    """Those that count. Any other is rolled again."""
    is_tie: bool


def sure_throws(game: PlayableGame) -> list[Throw]:
    """The roll that is asked for, and each that follows whatever the earlier ones show."""
    question = game.view().question
    if not (question and answers_by_face(question)):
        return []
    engine, trials = game.engine(), _MOST_TRIALS
    branches = [(game.shown_progress().answers, question)]
    names = game.glance().names
    throws = [_throw([question], names)]
    while True:
        ways = [
            (*answers, *([asked.purpose, answer] for answer in result))
            for answers, asked in branches
            for result in results_of(asked)
        ]
        trials -= len(ways)
        if trials < 0 or not (branches := _alike_rolls(engine, ways)):
            return throws
        throws.append(_throw([asked for _, asked in branches], names))


def answer_with_faces(game: PlayableGame, faces: Sequence[int]) -> None:
    """Give each face to the next die or tie. Raises UserError, and saves nothing, if one does not fit."""
    engine, given, question = game.engine(), game.shown_progress().answers, game.view().question
    answers = []
    for face in faces:
        if not question or face not in (meanings := answers_by_face(question)):
            raise UserError("those dice do not fit the rolls that are due")
        answers.append(meanings[face])
        given = (*given, [question.purpose, meanings[face]])
        question = engine.question_after(given) if len(answers) < len(faces) else None
    if not answers:
        raise UserError("tap the face of each die")
    game.answer(*answers)


def _alike_rolls(
    engine: Engine, ways: Sequence[tuple[Given, ...]]
) -> list[tuple[tuple[Given, ...], Question]]:
    """Each way with the question that it leads to, if all lead to a roll of the same dice."""
    branches: list[tuple[tuple[Given, ...], Question]] = []
    for answers in ways:
        question = engine.question_after(answers)
        if not (question and answers_by_face(question)):
            return []
        if branches and _shape(question) != _shape(branches[0][1]):
            return []
        branches.append((answers, question))
    return branches


def _shape(question: Question) -> tuple[int, tuple[int, ...]]:
    return question.in_a_row if isinstance(question, Number) else 1, tuple(answers_by_face(question))


def _throw(questions: Sequence[Question], names: Mapping[str, str]) -> Throw:
    """What a roll is for can hang on the dice before it, and is then said only as far as it is known."""
    titles, remarks = zip(*(_words(question, names) for question in questions), strict=True)
    title = listing(list(dict.fromkeys(titles)), joiner="or")
    remark = remarks[0] if len(set(remarks)) == 1 else "the dice above decide how it is read"
    return Throw(title, remark, *_shape(questions[0]), any(isinstance(one, Pick) for one in questions))


def _words(question: Question, names: Mapping[str, str]) -> tuple[str, str]:
    asks, _, remark = question.prompt.removesuffix(")").partition(" (")
    if isinstance(question, Pick):
        tied = [choice for choice in question.choices if choice.id in answers_by_face(question).values()]
        shares = ", ".join(f"{choice.note} {names.get(choice.id, choice.label)}" for choice in tied)
        return f"Tie: {remark}" if remark else "Tie", shares
    return asks.partition(": ")[2] or asks, remark
