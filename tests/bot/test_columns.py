from support.toy import ASH, BIRCH, CEDAR, DALE, entry, group, records, scope

from emptychair.bot.pack.columns import Row
from emptychair.bot.play.columns import choose, ranked
from emptychair.core.spaces import set_of

FIELDS = group(sheep=3), group(sheep=1, dogs=2), group(sheep=3, wolves=4), group(sheep=2, wolves=1)


def column(*rows):
    return [entry(Row, row) for row in rows]


def best(*rows, **conditions):
    return choose(column(*rows), scope(*FIELDS, **conditions), set_of(range(4)), "test")


def test_each_row_narrows_what_the_rows_above_left():
    assert best({"prefer": "hill"}, {"most": "sheep"}) == DALE
    assert best({"most": "sheep"}, {"prefer": "hill"}) == ASH


def test_prefer_asks_whether_and_not_how_many():
    assert best({"prefer": "wolves"}, {"fewest": "sheep"}) == DALE


def test_a_row_that_would_leave_none_is_skipped():
    assert best({"prefer": "sheep > 9"}, {"fewest": "sheep"}) == BIRCH


def test_a_row_applies_only_when_its_condition_holds():
    assert [best({"most": "wolves", "when": "rain"}, rain=rain) for rain in (0, 1)] == [ASH, CEDAR]


def test_spaces_outside_among_come_last():
    assert best({"fewest": "wolves", "among": "wolves"}) == DALE


def test_chance_breaks_only_the_last_tie():
    assert [best({"most": "sheep"}, ties=ties) for ties in ("first", "last", ["cedar"])] == [
        ASH,
        CEDAR,
        CEDAR,
    ]
    assert best({"most": "wolves"}, ties=None) == CEDAR


def test_the_trace_shows_what_each_row_left_down_to_the_one_that_decided():
    view = scope(*FIELDS)
    choose(
        column({"prefer": "dogs > 2"}, {"most": "sheep"}, {"prefer": "wolves"}, {"prefer": "hill"}),
        view,
        set_of(range(4)),
        "Pasture",
    )
    (pick,) = records(view, "pick")
    assert (pick["about"], pick["space"], len(pick["candidates"])) == ("Pasture", "cedar", 4)
    assert [(row["text"], row["matched"], row["value"], len(row["left"])) for row in pick["rows"]] == [
        ("a space that has more than 2 dogs", False, None, 4),
        ("the most sheep", True, 3, 2),
        ("a space that has wolves", True, None, 1),
    ]


def test_ranking_gives_tied_lots_best_first():
    assert list(ranked(column({"most": "sheep"}), scope(*FIELDS), set_of(range(4)))) == [
        set_of([ASH, CEDAR]),
        1 << DALE,
        1 << BIRCH,
    ]
    assert list(ranked([], scope(), 0)) == []
