import json

import pytest

from emptychair.core.questions import Amounts, BadAnswerError, Choice, Number, Pending, Pick, Recorded, ask

ABOUT = {"faction": "red", "purpose": "test", "prompt": "Well?"}
NORTH, SOUTH = Choice("north", "North"), Choice("south", "South")
PICK = Pick(**ABOUT, choices=(NORTH, SOUTH), ruled_out=(Choice("east", "East", "it is flooded"),))
NUMBER = Number(**ABOUT, least=1, most=3)


def amounts(least, most, **pool):
    return Amounts(**ABOUT, pool=pool, labels={name: name.title() for name in pool}, least=least, most=most)


AMOUNTS = amounts(1, 3, sheep=2, dogs=2)


def test_answers_are_used_in_order_and_then_the_turn_stops():
    answers = Recorded(["south", 3, {"sheep": 2, "dogs": 0}])
    assert [ask(answers, question) for question in (PICK, NUMBER, AMOUNTS)] == ["south", 3, {"sheep": 2}]
    with pytest.raises(Pending) as pending:
        ask(answers, PICK)
    assert (pending.value.question, answers.used) == (PICK, 3)


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        (Pick(**ABOUT, choices=(NORTH,)), "north"),
        (Number(**ABOUT, least=2, most=2), 2),
        (amounts(0, 0, sheep=2), {}),
        (amounts(3, 3, sheep=2, dogs=1), {"sheep": 2, "dogs": 1}),
        (amounts(1, 1, sheep=2), {"sheep": 1}),
    ],
)
def test_a_question_with_one_legal_answer_is_never_put(question, answer):
    assert ask(Recorded(), question) == answer


@pytest.mark.parametrize(
    ("question", "answer", "reason"),
    [
        (PICK, "nroth", "did you mean 'north'"),
        (PICK, "east", "East: it is flooded"),
        (PICK, [1], "expected one of: north, south"),
        (NUMBER, 4, "from 1 to 3"),
        (NUMBER, True, "from 1 to 3"),
        (NUMBER, "2", "from 1 to 3"),
        (AMOUNTS, 2, "a number for each kind"),
        (AMOUNTS, {"shep": 1}, "did you mean 'sheep'"),
        (AMOUNTS, {"sheep": 3}, "Sheep: expected 0 to 2"),
        (AMOUNTS, {"sheep": 2, "dogs": -1}, "Dogs: expected 0 to 2"),
        (AMOUNTS, {"sheep": 2, "dogs": 2}, "1 to 3 in all, not 4"),
        (AMOUNTS, {}, "1 to 3 in all, not 0"),
    ],
)
def test_an_illegal_answer_is_refused_with_the_reason(question, answer, reason):
    with pytest.raises(BadAnswerError, match=reason):
        ask(Recorded([answer]), question)


def test_a_question_must_have_a_legal_answer():
    with pytest.raises(ValueError, match="no legal answer"):
        Pick(**ABOUT, choices=())


def test_a_question_is_plain_json_with_its_type():
    sent = [json.loads(json.dumps(question.to_json())) for question in (PICK, NUMBER, AMOUNTS)]
    assert [question["type"] for question in sent] == ["pick", "number", "amounts"]
    assert [choice["id"] for choice in sent[0]["choices"]] == ["north", "south"]
