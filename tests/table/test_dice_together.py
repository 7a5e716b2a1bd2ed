"""Real dice are asked for together, as far as they are sure to be rolled."""

from random import Random

import pytest
from support.sittings import VIRTUAL, place, play_until, start

from emptychair.cli.terminal.console import Console
from emptychair.cli.terminal.session import Session
from emptychair.core.chance import answers_by_face
from emptychair.core.errors import UserError
from emptychair.table.dice import answer_with_faces, sure_throws


def with_real_dice(store, seed=2):
    return start(store, players=[], seed=seed, components=VIRTUAL | {"dice": "real"})


def roll(random, throws):
    return [random.choice(throw.faces) for throw in throws for _ in range(throw.dice)]


def test_every_die_that_is_asked_for_is_used_whatever_the_others_show(store):
    table, random, together = with_real_dice(store), Random(1), 0
    while table.view().turn < 22:
        throws, question = sure_throws(table), table.view().question
        if not throws:
            table.answer(question.choices[0].id) if question else table.go()
            continue
        together += len(throws) > 1
        for _ in range(4 if len(throws) > 1 else 0):
            given, asked = table.shown_progress().answers, question
            for face in roll(random, throws):
                given = (*given, [asked.purpose, answers_by_face(asked)[face]])
                asked = table.engine().question_after(given)
        answer_with_faces(table, roll(random, throws))
    assert together >= 5


def test_a_roll_that_hangs_on_passing_the_last_is_not_asked_for_early(store):
    table = play_until(
        with_real_dice(store), lambda view: view.question and "Activation" in view.question.prompt
    )
    before = table.view().turn
    assert [throw.title for throw in sure_throws(table)] == ["Activation, to go on"]
    table.answer(1)
    assert table.view().turn == before + 1


def test_the_terminal_says_which_dice_are_sure_to_follow(store, capsys):
    table = with_real_dice(store)
    play_until(table, lambda _: [throw.is_tie for throw in sure_throws(table)] == [False, False])
    Session(table, Console()).show_next()
    assert "Sure to follow, so type them on the same line" in capsys.readouterr().out


def test_more_dice_than_are_due_change_nothing(store):
    table = with_real_dice(store)
    before = place(table)
    with pytest.raises(UserError, match="do not fit"):
        answer_with_faces(table, [3, 3])
    assert place(table) == before
