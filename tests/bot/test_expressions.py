import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.toy import ASH, BIRCH, CEDAR, expression, group, records, scope

from emptychair.bot.language.wording import words
from emptychair.bot.play.findings import check
from emptychair.core.errors import cause_of
from emptychair.core.spaces import set_of

FIELDS = group(sheep=3), group(sheep=1, dogs=2), group(wolves=4), group(sheep=5, wolves=1)
quick = settings(derandomize=True, database=None, deadline=None, max_examples=200)


def refusal(text):
    try:
        expression(text)
    except ValueError as error:
        return cause_of(error)
    return None


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("sheep + dogs * 3 - -1", 8),
        ("sheep and dogs", 1),
        ("wolves or dogs", 1),
        ("not hill", 0),
        ("dogs if hill else 9", 2),
        ("min(dogs, 5) + max(dogs, 5)", 7),
        ("true + false + rain", 7),
        ("any(wolves > sheep)", 1),
        ("count(sheep)", 3),
        ("total(sheep)", 9),
        ("highest(sheep)", 5),
        ("adjacent_any(dogs)", 0),
        ("adjacent_count(not hill)", 2),
        ("adjacent_total(sheep + wolves)", 7),
        ("adjacent_highest(sheep)", 3),
        ("count(sheep and adjacent_any(wolves))", 2),
        ("count(sheep == highest(sheep))", 1),
        ("origin.sheep - sheep", 2),
        ("sheep\n  + dogs", 3),
    ],
)
def test_values(text, value):
    assert expression(text).at(scope(*FIELDS, rain=6), BIRCH) == value


def test_an_expression_can_suppose_other_pieces_in_a_space():
    assert expression("sheep + hill").of(scope(*FIELDS), BIRCH, group(sheep=7)) == 8


def test_an_expression_can_be_put_to_many_spaces_at_once():
    assert expression("min(sheep, 3)").highest_among(scope(*FIELDS), 0b1111) == 0b1001
    assert expression("not hill").passing(scope(*FIELDS), 0b1111) == set_of([ASH, CEDAR])


@pytest.mark.parametrize(
    "text",
    [
        "__import__('os')", "open(sheep)", "eval(sheep)", "sheep.__class__", "().__class__", "c.chance", "c",
        "HILLS", "sheep[0]", "[x for x in sheep]", "any(x for x in sheep)", "lambda: 1", "(x := 1)",
        "f'{sheep}'", "'text'", "9 ** 9", "1 << 9", "sheep / 2", "sheep % 2", "1.5", "None", "...", "-sheep",
        "sheep is dogs", "sheep in dogs", "1 < sheep < 3", "min(*sheep, 1)", "min(1, key=2)", "(yield)",
        "await sheep", "sheep, dogs", "sheep # and dogs", "1if sheep else 2", "0x10", "ｓheep", "\0", "",
        "origin.origin.sheep", "origin", "sheep.sheep",
    ],
)  # fmt: skip
def test_anything_off_the_whitelist_is_refused_without_a_warning(text, recwarn):
    assert refusal(text)
    assert not recwarn


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("wolfes", "did you mean 'wolves'"),
        ("cuont(sheep)", "did you mean 'count'"),
        ("min(1)", "min() takes 2 values"),
        ("1d20", "dice run from 1d3 to 9d6"),
        ("1000", "numbers run from -999 to 999"),
        ("-1000", "numbers run from -999 to 999"),
        ("1" + " " * 600, "at most 600 characters"),
        ("not " * 25 + "sheep", "nested too deeply"),
        ("(" * 290 + "1" + ")" * 290, "cannot read"),
        ("-" * 590 + "sheep", "is not allowed"),
        ("a." * 299 + "a", "unknown name"),
        ("any(any(any(sheep)))", "nested too deeply"),
        ("any(any(" + " or ".join(["sheep"] * 20) + "))", "every pair of spaces"),
        ("any(1d6 > sheep)", "once for each space"),
    ],
    ids=lambda value: value[:20],
)
def test_a_refusal_gives_its_cause(text, cause):
    assert cause in refusal(text)


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        ("sheep >= 2 and not hill", "the space has at least 2 sheep and is flat"),
        ("hill or not (sheep or dogs < 2)", "the space is a hill, or has no sheep and at least 2 dogs"),
        ("hill and (sheep or dogs)", "the space is a hill, and has either sheep or dogs"),
        ("not any(wolves)", "no space has wolves"),
        ("2d6 <= origin.sheep + 1", "a roll of 2 dice is at most the number of sheep in the origin plus 1"),
    ],
)
def test_phrases(text, phrase):
    assert words(expression(text)) == phrase


@pytest.mark.parametrize(
    ("text", "holds"),
    [
        ("2d6 <= 12", True),
        ("2d6 < 2", False),
        ("1d3 >= 4", False),
        ("4 > 1d3", True),
        ("rain and 1d6 > 3", False),
        ("not rain or 1d6 > 3", True),
        ("1d6 if rain else 0", False),
    ],
)
def test_dice_that_cannot_matter_are_not_rolled(text, holds):
    assert check(expression(text), scope(dice=[]), "test") is holds


@pytest.mark.parametrize("text", ["2d6 <= 7", "7 >= 2d6"])
def test_dice_that_can_matter_are_rolled(text):
    assert [check(expression(text), scope(dice=[3, face]), "test") for face in (4, 5)] == [True, False]


def test_a_rolled_number_is_not_rolled_when_its_bounds_settle_it():
    assert expression("1d3").between(0, 1, scope(dice=[])) == 1
    assert expression("1d3").between(0, 2, scope(dice=[6])) == 2
    assert expression("1d6 - 1d6").between(0, 9, scope(dice=[5, 2])) == 3


def test_a_traced_test_gives_the_numbers_of_each_clause_that_it_reached():
    view = scope(*FIELDS, dice=[2, 3], rain=4)
    check(expression("any(wolves) and 2d6 <= rain and total(sheep) > 0"), view, "test")
    found, rolled = records(view, "test")[0]["findings"]
    assert (found["spaces"], rolled["values"], rolled["holds"]) == (["cedar", "dale"], [5, 4], False)


_FORMS = [
    *(f"({{}} {sign} {{}})" for sign in ("+", "-", "*", "<", "<=", ">", ">=", "==", "!=", "and", "or")),
    *("(not {})", "({} if {} else {})", "min({}, {})", "max({}, {})"),
]
_LEAVES = [
    "0",
    "3",
    "-2",
    "sheep",
    "hill",
    "rain",
    "origin.dogs",
    "1d3",
    "2d6",
    "any(wolves)",
    "adjacent_total(sheep)",
]
TEXTS = st.recursive(
    st.sampled_from(_LEAVES),
    lambda inner: st.builds(str.format, st.sampled_from(_FORMS), inner, inner, inner),
    max_leaves=12,
)


@quick
@given(TEXTS, st.integers(0, 3), st.lists(st.integers(1, 6), min_size=3, max_size=3))
def test_traced_and_untraced_tests_agree_and_use_the_same_dice(text, space, faces):
    def outcome(traced):
        view = scope(*FIELDS, dice=faces * 20, rain=4, traced=traced)
        return check(expression(text), view, "test", space), [view.chance.roll("next") for _ in faces]

    assert outcome(traced=True) == outcome(traced=False)


@quick
@given(TEXTS.filter(lambda text: not re.search(r"\dd\d", text)))
def test_every_compiled_form_gives_the_same_values(text):
    compiled, view = expression(text), scope(*FIELDS, rain=4)
    values = [compiled.at(view, space) for space in range(4)]
    assert compiled.highest_among(view, 0b1111) == set_of(s for s in range(4) if values[s] == max(values))
    assert compiled.passing(view, 0b1111) == set_of(space for space in range(4) if values[space])


_TOKENS = [*_LEAVES, *"()(),.+-*<=_ ", " and ", " if ", " else ", "not ", "any(", "min(", "origin.", "d", "9"]


@quick
@given(st.text(max_size=20) | st.lists(st.sampled_from(_TOKENS), max_size=8).map("".join))
def test_any_text_is_refused_or_can_be_evaluated_and_said(text):
    if not refusal(text):
        check(expression(text), scope(*FIELDS, dice=[3] * 99), "test")
