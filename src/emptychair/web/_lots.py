"""Sorts a question's spaces into lots, so that what several share is said once."""

from collections import Counter
from typing import NamedTuple

from emptychair.core.questions import Choice, Pick, Question

_MANY = 4


class Lot(NamedTuple):
    heading: str
    choices: list[Choice]
    has_details: bool


def lots_of(question: Question | None) -> list[Lot]:
    """A space that leads to a further choice is in no lot: it gets a button for each."""
    choices = question.choices if isinstance(question, Pick) else ()
    spaces = [choice for choice in choices if choice.is_space and not choice.then]
    sharing = Counter((space.note, space.detail) for space in spaces)
    lots: dict[tuple[str, str | None], list[Choice]] = {}
    for space in spaces:
        is_shared = not space.detail or sharing[space.note, space.detail] >= _MANY
        lots.setdefault((space.note, space.detail if is_shared else None), []).append(space)
    is_alone = len(lots) == 1 and not any(choice.then for choice in choices)
    return [
        Lot(_heading(note, detail, is_alone or (index == 0 and detail is None)), lot, detail is None)
        for index, ((note, detail), lot) in enumerate(lots.items())
    ]


def _heading(note: str, detail: str | None, may_be_bare: bool) -> str:
    """Without any, a lot would seem to belong to the heading above it."""
    return ": ".join(filter(None, [note, detail])) or ("" if may_be_bare else "Other spaces")
