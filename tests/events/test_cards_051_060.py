import pytest
from support.tables import event, position, question_after

from emptychair.games.fitl.events import play_event

QUANG_TRI = "quang-tri-thua-thien"


def offered(card, side, faction, start, answers=()):
    question = question_after(start, lambda play: play_event(play.seat(faction), card, side), answers)
    return question.faction, {choice.id for choice in question.choices}


def in_play(after):
    return [(effect["card"], effect["side"]) for effect in after["lasting"]]


def test_51_unshaded_spares_bases_and_the_south():
    spaces = {
        "north-vietnam": {"nva_troops": 3, "nva_bases": 1},
        "sihanoukville": {"vc_guerrillas_active": 2},
    }
    after = event(51, "unshaded", "us", position(spaces | {"hue": {"nva_troops": 1}}))
    assert after["spaces"] == {"north-vietnam": {"nva_bases": 1}, "hue": {"nva_troops": 1}}


def test_51_shaded_raises_the_trail_and_pays_a_die():
    tracks = event(51, "shaded", "nva", position(), dice=5)["tracks"]
    assert (tracks["trail"], tracks["nva_resources"]) == (4, 25)


def test_52_unshaded_flips_only_a_us_capability():
    start = position(lasting=[(11, "shaded"), (45, "shaded"), (19, "shaded"), (5, "shaded")])
    assert offered(52, "unshaded", "us", start)[1] == {"11", "19"}
    after = event(52, "unshaded", "us", start, ["11"])
    assert in_play(after) == [(11, "unshaded"), (45, "shaded"), (19, "shaded"), (5, "shaded")]


def test_52_shaded_flips_the_other_way():
    after = event(52, "shaded", "arvn", position(lasting=[(8, "unshaded"), (61, "unshaded")]))
    assert in_play(after) == [(8, "shaded"), (61, "unshaded")]


def test_52_a_bot_leaves_the_capability_to_chance():
    start = position(lasting=[(11, "unshaded"), (19, "unshaded")], players=["us"])
    assert in_play(event(52, "shaded", "vc", start, ties="first")) == [(11, "shaded"), (19, "unshaded")]
    assert in_play(event(52, "shaded", "vc", start, ties="last")) == [(11, "unshaded"), (19, "shaded")]


def test_53_unshaded_may_stop_short_of_three_spaces_and_stays_eligible():
    start = position({"hue": {"nva_troops": 3}, "saigon": {"nva_troops": 1}, "kontum": {"nva_troops": 2}})
    after = event(53, "unshaded", "arvn", start, ["hue", "saigon", "done"])
    assert after["spaces"] == {"hue": {"nva_troops": 1}, "kontum": {"nva_troops": 2}}
    assert after["sequence"]["stay_eligible"] == ["arvn"]


def test_53_shaded_takes_bases_from_provinces_only():
    start = position({"tay-ninh": {"us_bases": 2}, "kien-phong": {"arvn_bases": 2}, "hue": {"arvn_bases": 1}})
    after = event(53, "shaded", "vc", start, ["tay-ninh", "kien-phong", "kien-phong"])
    assert after["spaces"] == {"tay-ninh": {"us_bases": 1}, "hue": {"arvn_bases": 1}}
    assert after["casualties"] == {"us_bases": 1}


def test_53_shaded_may_spare_the_us_base_and_stop_at_one_of_arvns():
    start = position({"tay-ninh": {"us_bases": 1}, "kien-phong": {"arvn_bases": 2}})
    after = event(53, "shaded", "nva", start, ["done", "kien-phong", "done"])
    assert after["spaces"] == {"tay-ninh": {"us_bases": 1}, "kien-phong": {"arvn_bases": 1}}


@pytest.mark.parametrize(
    ("card", "side", "route"),
    [
        (54, "shaded", "Casualties to Out of Play"),
        (57, "unshaded", "Casualties to Available"),
        (60, "unshaded", "Out of Play to Available"),
    ],
)
def test_a_move_between_boxes_says_where_the_pieces_go(card, side, route):
    box = {"us_troops": 4, "us_bases": 1}
    start = position(casualties=box, out_of_play=box)
    question = question_after(start, lambda play: play_event(play.seat("nva"), card, side))
    assert question.prompt == f"Which pieces go from {route}?"


def test_54_unshaded_recovers_troops_bars_nva_and_keeps_the_us_eligible():
    after = event(54, "unshaded", "us", position(casualties={"us_troops": 3, "us_bases": 1}))
    assert after["casualties"] == {"us_troops": 1, "us_bases": 1}
    assert (after["sequence"]["forced_ineligible"], after["sequence"]["stay_eligible"]) == (["nva"], ["us"])


def test_54_unshaded_lets_an_ineligible_us_act_on_this_card():
    after = event(54, "unshaded", "vc", position(sequence={"eligible": ["vc", "arvn"]}))
    assert set(after["sequence"]["eligible"]) == {"vc", "arvn", "us"}


def test_54_shaded_puts_any_two_casualties_out_of_play_and_bars_the_us():
    start = position(casualties={"us_troops": 3, "us_bases": 1})
    after = event(54, "shaded", "vc", start, [{"us_troops": 1, "us_bases": 1}])
    assert (after["casualties"], after["out_of_play"]) == ({"us_troops": 2}, {"us_troops": 1, "us_bases": 1})
    assert after["sequence"]["forced_ineligible"] == ["us"]


def test_55_unshaded_costs_nva_four_pieces_in_each_country():
    start = position({"central-laos": {"nva_troops": 6}, "sihanoukville": {"nva_troops": 2, "nva_bases": 1}})
    after = event(55, "unshaded", "us", start, [{"nva_troops": 4}])
    assert (after["spaces"], after["tracks"]["trail"]) == ({"central-laos": {"nva_troops": 2}}, 0)


def test_55_unshaded_takes_a_tunnel_only_if_nva_offers_it():
    start = position({"central-laos": {"nva_troops": 2, "nva_tunneled_bases": 1}})
    assert event(55, "unshaded", "us", start, ["done"])["spaces"] == {
        "central-laos": {"nva_tunneled_bases": 1}
    }
    assert event(55, "unshaded", "us", start, ["central-laos"])["spaces"] == {}


def test_55_unshaded_lets_nva_offer_one_tunnel_and_keep_another():
    start = position({"central-laos": {"nva_troops": 1, "nva_tunneled_bases": 2}})
    after = event(55, "unshaded", "us", start, ["central-laos", {"nva_tunneled_bases": 1}, "done"])
    assert after["spaces"] == {"central-laos": {"nva_tunneled_bases": 1}}


def test_55_shaded_pays_by_the_trail_and_moves_bases_without_tunnels():
    start = position({"central-laos": {"nva_bases": 1, "nva_tunneled_bases": 1}})
    after = event(55, "shaded", "vc", start, ["central-laos", "sihanoukville"])
    assert after["spaces"] == {"central-laos": {"nva_tunneled_bases": 1}, "sihanoukville": {"nva_bases": 1}}
    assert (after["tracks"]["nva_resources"], after["tracks"]["vc_resources"]) == (24, 24)


def test_55_shaded_respects_stacking():
    start = position({"central-laos": {"nva_bases": 1}, "sihanoukville": {"vc_bases": 2}})
    assert "sihanoukville" not in offered(55, "shaded", "nva", start, ["central-laos"])[1]


def test_56_unshaded_turns_pairs_of_guerrillas_into_troops():
    start = position({"hue": {"vc_guerrillas_underground": 3}, "saigon": {"nva_guerrillas_active": 2}})
    after = event(56, "unshaded", "us", start)
    assert after["spaces"] == {
        "hue": {"vc_guerrillas_underground": 1, "nva_troops": 1},
        "saigon": {"nva_troops": 1},
    }


def test_56_shaded_marches_in_monsoon_and_acts_once_where_it_arrived():
    start = position({QUANG_TRI: {"nva_troops": 4}, "hue": {"arvn_police": 3}}, next_card=125)
    after = event(56, "shaded", "vc", start, ["hue", {"nva_troops": 4}, "hue", "attack", "hue"])
    assert after["spaces"] == {"hue": {"arvn_police": 1, "nva_troops": 4}}
    assert after["tracks"]["nva_resources"] == 20


def test_57_unshaded_recovers_any_two_casualties():
    start = position(casualties={"us_troops": 2, "us_bases": 1, "irregulars_underground": 1})
    after = event(57, "unshaded", "us", start, [{"us_bases": 1, "irregulars_underground": 1}])
    assert after["casualties"] == {"us_troops": 2}


def test_57_shaded_puts_available_troops_out_of_play_and_pays_a_die():
    after = event(57, "shaded", "vc", position(), dice=3)
    assert (after["out_of_play"], after["tracks"]["nva_resources"]) == ({"us_troops": 2}, 23)


def test_58_unshaded_costs_nva_six_pieces_in_laos_and_the_north():
    spaces = {"north-vietnam": {"nva_troops": 5}, "central-laos": {"nva_troops": 3}}
    start = position(spaces | {"sihanoukville": {"nva_troops": 1}})
    assert offered(58, "unshaded", "us", start) == ("nva", set(spaces))
    after = event(58, "unshaded", "us", start, ["north-vietnam", {"nva_troops": 5}])
    assert after["spaces"] == {"central-laos": {"nva_troops": 2}, "sihanoukville": {"nva_troops": 1}}


def test_58_shaded_raises_the_trail_unless_cubes_are_in_laos():
    start = position({"central-laos": {"irregulars_underground": 1}})
    assert event(58, "shaded", "nva", start)["tracks"]["trail"] == 4


def test_58_shaded_redeploys_each_kind_of_cube_by_its_own_rule():
    spaces = {"central-laos": {"us_troops": 1, "arvn_troops": 1, "arvn_police": 1}, "hue": {"nva_troops": 1}}
    start = position(spaces | {"tay-ninh": {"arvn_bases": 1}})
    faction, for_troops = offered(58, "shaded", "nva", start, ["kien-phong"])
    assert (faction, for_troops & {"hue", "kontum", "tay-ninh", "kien-phong"}) == (
        "arvn",
        {"kontum", "tay-ninh"},
    )
    for_police = offered(58, "shaded", "nva", start, ["kien-phong", "kontum"])[1]
    assert {space for space in for_police if not space.startswith("loc-")} == {"tay-ninh"}
    after = event(58, "shaded", "nva", start, ["kien-phong", "kontum", "tay-ninh"])
    assert ("central-laos" in after["spaces"], after["tracks"]["trail"]) == (False, 2)


def test_59_unshaded_hits_one_space_beside_a_coin_base_but_no_tunnel():
    spaces = {"hue": {"us_bases": 1}, "sihanoukville": {"nva_troops": 5}}
    start = position(spaces | {QUANG_TRI: {"nva_troops": 1, "nva_bases": 1, "nva_tunneled_bases": 1}})
    assert event(59, "unshaded", "us", start)["spaces"] == spaces | {QUANG_TRI: {"nva_tunneled_bases": 1}}


def test_59_shaded_marches_from_abroad_only_and_attacks():
    spaces = {"north-vietnam": {"nva_troops": 4}, "hue": {"nva_troops": 1}, QUANG_TRI: {"arvn_police": 3}}
    after = event(59, "shaded", "nva", position(spaces), [QUANG_TRI, {"nva_troops": 4}])
    assert after["spaces"] == {"hue": {"nva_troops": 1}, QUANG_TRI: {"arvn_police": 1, "nva_troops": 4}}
    assert after["tracks"]["nva_resources"] == 20


def test_59_shaded_may_ambush_with_an_active_guerrilla():
    start = position({"hue": {"nva_guerrillas_active": 1, "us_troops": 2}})
    after = event(59, "shaded", "nva", start, ["ambush"])
    assert after["spaces"] == {"hue": {"nva_guerrillas_active": 1, "us_troops": 1}}


def test_60_unshaded_makes_three_us_pieces_available():
    start = position(out_of_play={"us_troops": 4, "us_bases": 1, "arvn_troops": 2})
    after = event(60, "unshaded", "us", start, [{"us_troops": 2, "us_bases": 1}])
    assert after["out_of_play"] == {"us_troops": 2, "arvn_troops": 2}


def test_60_shaded_keeps_nva_eligible_only_if_it_plays_the_card():
    answers = ["north-vietnam", {"nva_troops": 6}]
    after = event(60, "shaded", "nva", position(), answers)
    assert (after["spaces"], after["tracks"]["nva_resources"]) == ({"north-vietnam": {"nva_troops": 6}}, 26)
    assert after["sequence"]["stay_eligible"] == ["nva"]
    assert not event(60, "shaded", "vc", position(), answers)["sequence"].get("stay_eligible")
