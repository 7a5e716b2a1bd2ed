"""What a game is told about the owner's box goes into their pack, and stays there through undo and delete."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from emptychair.core.errors import UserError
from emptychair.core.questions import Amounts, Answer, Pick, Question
from emptychair.core.records import Learned
from emptychair.core.trace import Record, of_kind
from emptychair.table.old_answers import is_for
from emptychair.table.saved_game import SavedGame


def teach_pack(game: SavedGame, trace: Sequence[Record]) -> None:
    if learned := of_kind(Learned, trace):
        from emptychair.table.packs.learned import keep

        keep(game.shelf, game.saved.pack, learned)


def keep_what_was_looked_up(game: SavedGame) -> None:
    """Before an edit of the pack, after which the unfinished turn's answers may no longer fit."""
    learned = of_kind(Learned, game.view().trace)
    teach_pack(game, [one for one in learned if one.entry[0] in ("rulings", "map")])


def delete(game: SavedGame) -> None:
    """What the unfinished turn was told goes into the pack first. A damaged game can still be deleted."""
    with suppress(UserError):
        teach_pack(game, game.view().trace)
    game.store.delete(game.saved)


class EarlierAnswer(NamedTuple):
    answer: Answer
    words: str


def earlier_answer(game: SavedGame) -> EarlierAnswer | None:
    """What the owner said to the waiting question before an undo, if it is one that they had to look up."""
    question, progress = game.view().question, game.progress()
    if not (question and question.is_read_off):
        return None
    played = sorted(game.store.children(game.saved, game.saved.head), key=lambda turn: -turn.id)
    times_asked = sum(is_for(question, purpose) for purpose, _ in progress.answers)
    for answers in (progress.answers + progress.undone, *(turn.answers for turn in played)):
        given = [answer for purpose, answer in answers if is_for(question, purpose)]
        with suppress(IndexError, UserError):
            answer = question.check(given[times_asked])
            return EarlierAnswer(answer, _in_words(question, answer))
    return None


def _in_words(question: Question, answer: Answer) -> str:
    if isinstance(question, Amounts) and isinstance(answer, dict):
        return ", ".join(question.labels[id] for id in answer) or "None"
    labels = {choice.id: choice.label for choice in question.choices} if isinstance(question, Pick) else {}
    # An answer that is no choice was typed after a prefix, or is a list of spaces that tie.
    ids = [str(answer)] if answer in labels or ":" in str(answer) else str(answer).split(",")
    return ", ".join(labels.get(id, id.partition(":")[2] or id) for id in ids)
