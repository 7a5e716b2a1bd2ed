"""Exports of earlier releases. In 0.1.0, Redeploy made Casualties of Troops in Laos."""

import gzip
import json
from contextlib import closing
from pathlib import Path

import pytest
from support.sittings import SHELF, adopt
from support.tables import position

from emptychair.core.trace import write_trace
from emptychair.table.saves.store import Store
from emptychair.table.transfer.game_files import import_file


@pytest.fixture
def opened(tmp_path):
    def open_game(name):
        content = gzip.decompress((Path(__file__).with_name("saved") / f"{name}.json.gz").read_bytes())
        return import_file(store, SHELF, name, content), json.loads(content)

    with closing(Store(tmp_path)) as store:
        yield open_game


def shown(table):
    return table.tabletop.position(table.view().snapshot)


def test_a_past_played_by_the_old_rule_stays_as_it_was(opened):
    table, export = opened("after-redeploy")
    for turn in export["turns"]:
        position = table.tabletop.position(table.snapshot(turn["id"]))
        assert all(position[field] == value for field, value in turn["snapshot"]["position"].items())
        assert write_trace(table.trace(turn["id"])) == turn["trace"]
        assert table.report(turn["id"]).headline == turn["report"]["headline"]
    table.undo("turn")
    table.redo("turn")
    assert (shown(table)["casualties"], shown(table)["out_of_play"]) == ({"us_troops": 3}, {})


def test_play_from_an_old_position_follows_the_corrected_rule(opened):
    table, _ = opened("after-redeploy")
    table.undo("turn")
    table.go()
    assert (shown(table)["casualties"], shown(table)["out_of_play"]) == ({}, {"us_troops": 3})


def test_an_unfinished_turn_goes_on_where_it_stood_and_can_now_transfer(opened):
    table, _ = opened("mid-rally")
    assert "starts again" not in table.view().notice
    assert shown(table)["spaces"]["kien-phong"] == {"vc_guerrillas_underground": 1}
    table.answer("transfer_resources", 4)
    assert shown(table)["tracks"]["vc_resources"] == 5


@pytest.mark.parametrize(
    ("spaces", "answers", "waiting"),
    [
        # That release had no choice of enemy, and began with the kind of action.
        (
            {"hue": {"us_troops": 1, "nva_troops": 1, "vc_guerrillas_active": 1}},
            [["action", "op_special"], ["activity", "assault"], ["assault", "hue"], ["assault", "air_lift"]],
            "air_lift",
        ),
        # It offered an ARVN Assault that would add nothing, and so asked for the deed.
        (
            {"hue": {"us_troops": 1, "arvn_troops": 2, "nva_troops": 1}},
            [["action", "op_special"], ["activity", "assault"], ["assault", "hue"], ["deed", "assault"]],
            "assault",
        ),
    ],
)
def test_answers_to_the_questions_of_release_0_2_0_still_fit(tmp_path, spaces, answers, waiting):
    with closing(Store(tmp_path)) as store:
        outcome = adopt(store, position(spaces)).engine().run(tuple(answers))
    assert outcome.question.purpose == waiting
    assert "nva_troops" not in outcome.snapshot["position"]["spaces"]["hue"]


def test_an_event_of_0_2_0_goes_on_past_a_question_that_now_answers_itself(opened):
    table, _ = opened("mid-psychedelic-cookie")
    assert "starts again" not in table.view().notice
    table.answer("hue", {"us_troops": 2})
    assert (shown(table)["spaces"], shown(table)["out_of_play"]) == ({"hue": {"us_troops": 2}}, {})


def test_an_event_of_0_2_0_whose_questions_have_changed_starts_again_and_plays_on(opened):
    table, _ = opened("mid-trucks")
    assert "starts again" in table.view().notice
    assert shown(table)["tracks"]["trail"] == 2
    if not table.view().question:
        table.go()
    table.answer("event", "unshaded", {"nva_troops": 3}, "done")
    assert shown(table)["spaces"] == {"central-laos": {"nva_tunneled_bases": 2}}
