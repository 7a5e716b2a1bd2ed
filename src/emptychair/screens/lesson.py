"""The page of a lesson that a game's screen shows."""

from dataclasses import replace
from typing import NamedTuple

from emptychair.core.questions import BadAnswerError, Question
from emptychair.screens.board import Marks
from emptychair.screens.exchange import Fields
from emptychair.table.lesson import Note, Page, Screen, note_for
from emptychair.table.table import Table


class Shown(NamedTuple):
    note: Note
    number: int
    can_show: bool
    """Whether the question that waits is the one that the note's suggestion begins with."""

    @property
    def page(self) -> Page:
        return self.note.pages[self.number]

    @property
    def has_more(self) -> bool:
        return self.number + 1 < len(self.note.pages)

    def pointing(self, marks: Marks) -> Marks:
        lit = tuple(self.page.lit)
        return replace(marks, lit=lit, moves=(), zooms=True, needs_room=False) if lit else marks


def lesson_page(table: Table, query: Fields, screen: Screen = "play") -> Shown | None:
    """A learner who has tapped the map has left the earlier pages behind."""
    if not (note := note_for(table, screen)):
        return None
    last = len(note.pages) - 1
    number = query.number_if_any("page", "the page")
    if number is None:
        number = last if "on" in query else 0
    return Shown(note, min(number, last), _takes(table.view().question, note.suggests))


def _takes(question: Question | None, answers: list[object]) -> bool:
    try:
        return bool(question and answers and question.check(answers[0]) is not None)
    except BadAnswerError:
        return False
