"""The inputs in faults/, each with the result that its rule gives."""

import json
from pathlib import Path

from emptychair.games.shelf import Shelf
from emptychair.table.step import step

FAULTS = Path(__file__).with_name("faults")


def reply(name, *answers):
    data = json.loads((FAULTS / f"{name}.json").read_text(encoding="utf-8"))
    return step(data if "position" in data else {"position": data, "answers": list(answers)}, Shelf())


def ended(name, *answers):
    found = reply(name, *answers)
    assert "asks" not in found
    return found["position"]


def test_an_attack_may_leave_the_us_alone():
    assert ended("one-enemy", "attack", "arvn")["spaces"] == {"kien-phong": {"us_troops": 2, "nva_troops": 6}}


def test_a_raid_is_closed_if_none_of_its_operations_can_be_paid_for():
    reasons = {choice["id"]: choice["note"] for choice in reply("special-alone")["asks"]["ruled_out"]}
    assert reasons["raid"] == "it goes with Patrol, Sweep or Assault, and none of those is possible"


def test_a_train_that_places_nothing_is_free_and_earns_minhs_aid():
    after = ended("empty-train", "train", "done", "done")
    assert (after["tracks"]["aid"], after["tracks"]["arvn_resources"]) == (20, 0)
    assert after["sequence"]["acted"] == [{"faction": "arvn", "action": "op_only"}]


def test_an_air_lift_may_come_between_a_sweeps_activations():
    quang_tin = "quang-tin-quang-ngai"
    lift = ["air_lift", quang_tin, {"us_troops": 3}, "done"]
    after = ended("sweep-lift", "sweep", "kien-phong", quang_tin, "activate", "kien-phong", *lift)
    assert [space["vc_guerrillas_active"] for space in after["spaces"].values()] == [3, 3]


def test_komers_price_is_not_for_an_events_pacification():
    after = ended("komer")
    assert (after["spaces"]["hue"]["support"], after["tracks"]["arvn_resources"]) == (2, 24)


def test_booby_traps_catch_arvn_troops_that_sweep_as_the_us():
    assert ended("traps")["spaces"] == {"phu-bon-phu-yen": {"arvn_troops": 2, "vc_guerrillas_active": 1}}


def test_an_events_advise_cannot_sweep_in_monsoon():
    assert ended("macv-monsoon")["spaces"]["hue"]["vc_guerrillas_underground"] == 2
