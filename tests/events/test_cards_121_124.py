import pytest
from support.tables import event, position


def test_121_takes_two_bases_and_rounds_the_resources_left_down():
    spaces = {"central-laos": {"nva_bases": 1}, "north-vietnam": {"nva_bases": 1}}
    start = position(spaces, tracks={"nva_resources": 9}, casualties={"us_troops": 3, "us_bases": 1})
    after = event(121, "unshaded", "us", start, [{"us_troops": 2, "us_bases": 1}])
    assert (after["spaces"], after["casualties"]) == ({}, {"us_troops": 1})
    assert (after["tracks"]["nva_resources"], after["sequence"]["forced_ineligible"]) == (4, ["nva"])


def test_121_does_not_force_nva_to_give_up_a_tunnel():
    start = position({"central-laos": {"nva_bases": 1}, "tay-ninh": {"nva_tunneled_bases": 1}})
    after = event(121, "unshaded", "us", start, ["done"])
    assert after["spaces"] == {"tay-ninh": {"nva_tunneled_bases": 1}}


def test_122_marches_then_leaves_the_loc_then_attacks_with_troops():
    start = position({"da-nang": {"nva_troops": 4}, "hue": {"us_troops": 1, "arvn_police": 1}})
    answers = ["loc-hue-da-nang", {"nva_troops": 4}, "hue", {"nva_troops": 4}, "both"]
    after = event(122, "unshaded", "nva", start, answers)
    assert after["spaces"] == {"hue": {"nva_troops": 3}}
    assert (after["casualties"], after["tracks"]["nva_resources"]) == ({"us_troops": 1}, 20)


def test_122_guerrillas_do_not_attack():
    spaces = {"hue": {"nva_guerrillas_underground": 6, "arvn_police": 1}}
    assert event(122, "unshaded", "nva", position(spaces), ["done"])["spaces"] == spaces


def test_123_pays_returns_arvn_pieces_and_places_four_cubes():
    start = position(out_of_play={"arvn_troops": 10, "arvn_bases": 2, "us_troops": 1})
    after = event(123, "unshaded", "arvn", start, ["central-laos", {"arvn_troops": 3, "arvn_police": 1}])
    assert after["spaces"] == {"central-laos": {"arvn_troops": 3, "arvn_police": 1}}
    assert after["out_of_play"] == {"us_troops": 1}
    assert (after["tracks"]["aid"], after["tracks"]["arvn_resources"]) == (32, 42)


def test_124_terrorizes_places_and_attacks_with_vc_falling_first():
    fight = {"vc_guerrillas_underground": 1, "nva_guerrillas_underground": 3, "us_troops": 3}
    answers = ["hue", {"vc_guerrillas_underground": 2}, "done", "saigon", {"vc_guerrillas_underground": 3}, 2]
    assert event(124, "unshaded", "vc", position({"tay-ninh": fight}), answers, dice=4)["spaces"] == {
        "tay-ninh": {"nva_guerrillas_active": 2, "us_troops": 1, "support": -1, "terror": 1},
        "hue": {"vc_bases": 1, "vc_guerrillas_underground": 2},
        "saigon": {"vc_guerrillas_underground": 3},
    }


@pytest.mark.parametrize(("used", "choice"), [(14, ["tay-ninh"]), (15, [])])
def test_124_shifts_every_space_though_terror_markers_run_out(used, choice):
    spaces = {id: {"vc_guerrillas_underground": 1} for id in ("tay-ninh", "binh-dinh")}
    answers = [*choice, "done", "saigon", {"vc_guerrillas_underground": 6}]
    after = event(124, "unshaded", "vc", position(spaces | {"hue": {"terror": used}}), answers)["spaces"]
    assert after["binh-dinh"] == {"vc_guerrillas_active": 1, "support": -1}
    assert (after["tay-ninh"]["support"], after["tay-ninh"].get("terror", 0)) == (-1, 15 - used)
