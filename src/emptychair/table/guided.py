"""Correcting what a guided game's bot relied on."""

from contextlib import suppress
from functools import reduce
from itertools import chain
from typing import Any

from emptychair.core.questions import BadAnswerError
from emptychair.core.reading import Json
from emptychair.core.records import Relied
from emptychair.core.trace import of_kind
from emptychair.core.view import put
from emptychair.table.old_answers import is_for, upgraded
from emptychair.table.progress import Given
from emptychair.table.table import Table


def relied_on(table: Table) -> tuple[int, set[tuple[str, str]]]:
    """The turn whose sheet the latest bot turn began with, and each fact and space that it read there."""
    turn = table.store.turn(table.saved, table.saved.head)
    if table.view().so_far:
        start, trace = turn.id, table.view().trace
    elif turn.kind == "bot" and turn.parent is not None:
        start, trace = turn.parent, table.trace(turn.id)
    else:
        return turn.id, set()
    return start, {(fact, space) for record in of_kind(Relied, trace) for fact, space, _ in record.facts}


def correct_and_replay(table: Table, correction: Json) -> None:
    """Put right what the latest bot turn relied on, and play that turn again with the same dice."""
    start, _ = relied_on(table)
    table.tabletop.correct(table.snapshot(start), correction, table.pack)
    is_finished = start != table.saved.head
    finished = table.store.turn(table.saved, table.saved.head).answers
    answers = upgraded(finished) if is_finished else _answers(table)
    with table.at_once("To match the corrected turn"):
        if is_finished:
            table.undo("turn")
        table.correct(correction)
        corrected = table.saved.head
        if not table.view().question and table.view().step.kind == "bot":
            table.go()
        # The correction may have made some questions needless, so an answer is found by its question.
        for purpose, answer in answers[len(_answers(table)) :]:
            question = table.view().question
            if table.saved.head == corrected and question and is_for(question, purpose):
                with suppress(BadAnswerError):
                    table.answer(answer)


def match_facts(table: Table, correction: Json) -> None:
    """Say how the facts stand now. What an unfinished turn has done so far stays done."""
    glance, changed = table.glance(), dict[str, Any]()
    for fact in chain(glance.tracks, *(space.facts for space in glance.spaces)):
        *tables, name = fact.path.split(".")
        given = reduce(lambda within, key: within.get(key, {}), tables, correction)
        if given.get(name, fact.value) != fact.value:
            put(changed, fact.path, given[name])
    if changed:
        if table.view().so_far:
            changed["facts"]["after"] = len(_answers(table))
        table.correct(changed)


def _answers(table: Table) -> tuple[Given, ...]:
    return table.progress().answers
