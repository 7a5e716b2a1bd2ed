"""Makes a move one step for a player, also where the rules ask for its origin and its pieces in turn."""

from collections.abc import Sequence

from emptychair.core.questions import DONE, ORIGIN, Pick, Question
from emptychair.core.questions import Move as Move
from emptychair.table.engine import Engine
from emptychair.table.progress import Given, Progress


def closed(progress: Progress, engine: Engine) -> Progress:
    """After a move, decline further origins if the destination can be chosen again to bring more."""
    moved = bool(progress.answers) and (
        isinstance(progress.answers[-1][1], dict) or progress.answers[-1][0] == ORIGIN
    )
    question = engine.question_after(progress.answers) if moved else None
    if question and question.purpose == ORIGIN and _offers(question, DONE):
        declined = progress.answered([ORIGIN, DONE])
        if _offers(engine.question_after(declined.answers), question.space):
            return declined
    return progress


def start_of_move(answers: Sequence[Given], keep: int) -> int:
    """How many answers came before the move that the answer after `keep` of them ends, if it ends one."""
    if answers[keep] == [ORIGIN, DONE]:
        while keep and answers[keep][0] in (ORIGIN, "deed", "place"):
            keep -= 1
    return keep


def _offers(question: Question | None, id: str | None) -> bool:
    return isinstance(question, Pick) and any(choice.id == id for choice in question.choices)
