"""A game's lesson: notes that are shown over an ordinary saved game, each at the moment that it fits.

Nothing records how far a learner has got. The position tells that, so undo and straying need no care.
"""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any, Literal

from emptychair.core.errors import UserError
from emptychair.core.reading import Json, Model
from emptychair.games.registry import Game
from emptychair.games.shelf import Shelf
from emptychair.table.saves.store import Store
from emptychair.table.table import Table, new_game

Screen = Literal["play", "why"]


class Page(Model):
    title: str
    text: str
    lit: list[str] = []
    """The spaces that it points to."""
    topic: str = ""
    """Where the search box has more."""


class Note(Model):
    """It fits a moment if every condition that it gives holds."""

    card: int
    """The current Event card."""
    screen: Screen = "play"
    due: list[str] = []
    """The kinds of step that may come next."""
    step: str = ""
    """A word in the name of the next step."""
    after: str = ""
    """The kind of the last turn, provided that the next has not begun."""
    asks: str = ""
    """The purpose of the question that waits."""
    given: list[str] = []
    """Answers that the unfinished turn has had, in any order."""

    pages: list[Page]
    """They are read one after another, and the last comes with the game's own buttons."""
    suggests: list[Any] = []
    """The answers that its last page asks for."""
    offers_why: bool = False
    is_last: bool = False


class Lesson(Model):
    seed: int
    options: Json
    notes: list[Note]


@cache
def _read(path: Path) -> Lesson:
    return Lesson.read(tomllib.loads(path.read_text(encoding="utf-8")))


def lesson_of(game: Game) -> Lesson:
    if game.lesson is None:
        raise UserError(f"{game.title or game.id} has no lesson")
    return _read(game.lesson)


def start_lesson(store: Store, shelf: Shelf, name: str, game: Game) -> Table:
    """It is played on the screen alone, by the bot as printed."""
    lesson = lesson_of(game)
    options = lesson.options | {"components": {"board": "virtual", "lesson": True}}
    return new_game(store, shelf, name, game, options, seed=lesson.seed)


def note_for(table: Table, screen: Screen = "play") -> Note | None:
    """The last of the notes that fit."""
    glance, view = table.glance(), table.view()
    if not (glance.is_lesson and table.game.lesson and glance.cards):
        return None
    after = "" if view.so_far else table.store.turn(table.saved, view.turn).kind
    given = [answer for _, answer in table.shown_progress().answers]

    def fits(note: Note) -> bool:
        return (
            (note.card, note.screen) == (glance.cards[0].number, screen)
            and (not note.due or view.step.kind in note.due)
            and note.step in view.step.label
            and note.after in ("", after)
            and note.asks in ("", view.question and view.question.purpose)
            and all(answer in given for answer in note.given)
        )

    return next(filter(fits, reversed(lesson_of(table.game).notes)), None)
