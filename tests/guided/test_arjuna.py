"""Arjuna's worked turns, and how they change with the facts."""

import os
import re
import subprocess
import sys

import pytest
from support.guided import GANDHI, deeds, example_position, play

from emptychair.core.records import Chose
from emptychair.core.trace import of_kind
from emptychair.games.shelf import Shelf

OPPOSE, HIDE = "Set to Passive Opposition", "Go Underground"
UNREST = "Place Unrest, and turn a Guerrilla Active"
LEAGUE = [("Punjab", OPPOSE), ("Northwest Frontier", OPPOSE)]
REVOLUTIONARIES = [("Bombay Presidency", HIDE), ("United Provinces", HIDE), ("Bombay Presidency", UNREST)]


def second(first_action="event", **fields):
    acted = [{"faction": "league", "action": first_action}]
    return example_position(acted=acted, eligible=["raj", "congress", "revolutionaries"], **fields)


def test_both_turns_need_no_answer_with_a_full_sheet():
    league = play(example_position(), ties=["northwest-frontier"])
    assert (deeds(league), league.question) == (LEAGUE, None)
    assert [id for id, facts in league.snapshot["spaces"].items() if facts["opposition"]] == [
        "northwest-frontier",
        "punjab",
    ]
    after = play(league.snapshot, dice=[1], ties=["bombay-presidency"] * 2)
    assert deeds(after) == [*REVOLUTIONARIES, ("Tracks", "Restraint falls by 1: now 2")]
    assert after.snapshot["spaces"]["bombay-presidency"]["active_guerrillas"] == 1
    assert after.snapshot["spaces"]["bombay-presidency"]["unrest"] == 1
    assert [acted["action"] for acted in after.snapshot["acted"]] == ["event", "op_special"]


def test_both_turns_come_out_of_an_empty_sheet_by_answering():
    empty = example_position(spaces={}, tracks={})
    league = play(empty, "yes", "punjab", "assam,baluchistan,northwest-frontier", ties=["northwest-frontier"])
    assert (deeds(league), league.question) == (LEAGUE, None)
    answers = "y", "bombay-presidency", "united-provinces", "bihar,bombay-presidency,united-provinces"
    after = play(league.snapshot, *answers, dice=[1], ties=["bombay-presidency"])
    assert (deeds(after), after.question) == ([*REVOLUTIONARIES, ("Tracks", "Restraint falls by 1")], None)
    assert after.snapshot["spaces"] == {}, "a fact that nobody keeps must not be relied on later"


def test_a_column_is_narrowed_by_what_is_known():
    question = play(example_position(spaces={}), "yes").question
    spaces = [choice.label for choice in question.choices if choice.is_space]
    assert spaces == ["Punjab", "Assam", "Baluchistan", "Northwest Frontier"]
    assert "Row 1: A space that has Population of exactly 2" in question.prompt


@pytest.mark.parametrize("qualifying", [[], ["punjab"]])
def test_the_event_is_not_played_without_two_qualifying_muslim_spaces(qualifying):
    position = example_position()
    for id, facts in position["spaces"].items():
        facts["raj_control"] = int(id in [*qualifying, "bihar", "united-provinces"])
    outcome = play(position)
    assert [record.action for record in of_kind(Chose, outcome.trace)] == ["op_special"]
    assert not deeds(outcome)


def test_a_roll_of_4_carries_unrest_into_a_second_space():
    outcome = play(second(), dice=[4, 3], ties="last")
    assert [space for space, text in deeds(outcome) if text == UNREST] == [
        "United Provinces",
        "Bombay Presidency",
    ]


def test_aid_is_skipped_when_no_special_activity_is_allowed():
    outcome = play(second("op_only"), dice=6)
    assert deeds(outcome)[:-1] == [("Bihar", UNREST)]
    assert any("no Special Activity is allowed" in reason.text for reason in outcome.report.reasons)


def test_only_one_lettered_instruction_runs():
    def aid(outcome):
        return {text for space, text in deeds(outcome) if text != UNREST and space != "Tracks"}

    assert aid(play(second(), dice=1)) == {HIDE}
    assert aid(play(second(spaces={}), "y", "!none", "bihar", "bihar", dice=1)) == {
        "Carry out the second, made-up instruction"
    }


def test_walking_through_asks_row_by_row():
    start = second(spaces={})
    qualify = ["assam", "bihar", "bombay-presidency", "united-provinces"]
    outcome = play(start, "y", "!walk", qualify, qualify)
    assert outcome.question.prompt.startswith("A space that has no Unrest")
    assert "assam" not in outcome.question.pool, "the app knows its Population"
    assert deeds(play(start, "y", "!walk", qualify, qualify, ["bihar"])) == [("Bihar", HIDE)]


def test_a_step_or_a_whole_turn_can_be_done_by_hand():
    start = second(spaces={})
    assert play(start, "y", "!step").question.prompt.startswith("Unrest: which space?")
    closed = play(start, "y", "!turn")
    assert closed.snapshot["acted"][-1] == {"faction": "revolutionaries", "action": "op_special"}


def test_a_real_game_reads_partly_known_entries_from_the_box():
    pack = Shelf().pack(GANDHI)
    start = second(spaces={}, bot_deck=["Y"])
    assert "Read the eligibility chart from the box" in play(start, pack=pack).question.prompt
    side = play(start, "op_special", pack=pack, dice=4).question
    assert "Read this side from the box" in side.prompt
    assert re.search(r"3d6 = \d+.*\nActivation rolls, in order: \d, \d", side.prompt)
    helped = "op_special", "flip", "!column:place Unrest", "!count", 3
    assert "Spaces so far (1): 1 unlisted" in play(start, *helped, pack=pack).question.prompt
    assert play(start, *helped, "op_special", pack=pack).report.headline.startswith(
        "Revolutionaries: Operation with"
    )


def test_nothing_made_up_is_in_the_shipped_pack():
    pack = Shelf().pack(GANDHI)
    assert list(Shelf().paths(GANDHI)) == ["arjuna", "understudy"]
    assert "made up" not in {status.level for status in pack.status.values()}
    entries = [f"cards.{name}.{side}" for name in pack.cards for side in ("front", "back")]
    entries += [f"columns.{owner}.{name}" for owner, columns in pack.columns.items() for name in columns]
    assert {*entries, "chart.first", "chart.second", "spaces", "effective.league"} <= set(pack.status)


def test_the_demo_shows_both_turns_and_what_is_made_up(tmp_path):
    command = [sys.executable, "-m", "emptychair", "demo", "arjuna"]
    environment = os.environ | {"EMPTYCHAIR_HOME": str(tmp_path)}
    shown = subprocess.run(command, capture_output=True, encoding="utf-8", env=environment, check=True).stdout
    for words in ("Made up for this example", "at random → Northwest Frontier", "1 is not above 3"):
        assert words in shown
    assert not list(tmp_path.iterdir())
