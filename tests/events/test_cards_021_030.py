from support.tables import event, position, question_after

from emptychair.games.fitl.events import play_event


def test_21_unshaded_gathers_troops_from_the_map_and_out_of_play():
    start = position({"saigon": {"us_troops": 3}}, out_of_play={"us_troops": 5})
    after = event(21, "unshaded", "arvn", start, ["map", "hue", 2, 2, {"us_troops": 2}])
    assert after["spaces"] == {"saigon": {"us_troops": 1}, "hue": {"us_troops": 4}}
    assert after["out_of_play"] == {"us_troops": 3}


def test_21_unshaded_may_send_fewer_and_to_available():
    start = position({"saigon": {"us_troops": 3}}, out_of_play={"us_troops": 5})
    after = event(21, "unshaded", "us", start, ["available", 2, 1])
    assert (after["spaces"], after["casualties"]) == ({"saigon": {"us_troops": 2}}, {})
    assert after["out_of_play"] == {"us_troops": 3}


def test_21_shaded_may_stop_after_one_province():
    held = {"us_troops": 1, "vc_guerrillas_active": 1}
    start = position({"binh-dinh": held, "quang-nam": held, "hue": held})
    after = event(21, "shaded", "vc", start, ["quang-nam", "done"])
    assert after["spaces"] == {"binh-dinh": held, "quang-nam": {"us_troops": 1, "support": -2}, "hue": held}


def test_21_shaded_takes_a_tunnel_only_if_vc_offers_it():
    start = position({"tay-ninh": {"us_troops": 1, "vc_tunneled_bases": 1}})
    assert event(21, "shaded", "us", start)["spaces"] == start["spaces"]
    assert event(21, "shaded", "vc", start, ["done"])["spaces"] == start["spaces"]
    after = event(21, "shaded", "vc", start, ["tay-ninh"])
    assert after["spaces"] == {"tay-ninh": {"us_troops": 1, "support": -2}}


def test_21_shaded_lets_vc_lose_a_guerrilla_for_nothing_rather_than_a_tunnel():
    dug_in, won = {"us_troops": 1, "vc_tunneled_bases": 1}, {"us_troops": 1, "support": -2}
    start = position({"tay-ninh": dug_in, "binh-dinh": won | {"vc_guerrillas_active": 1}})
    after = event(21, "shaded", "vc", start, ["binh-dinh", "done"])
    assert after["spaces"] == {"tay-ninh": dug_in, "binh-dinh": won}


def test_22_unshaded_lands_six_troops_from_two_boxes():
    after = event(22, "unshaded", "us", position(out_of_play={"us_troops": 5}), [3, 3])
    assert (after["spaces"], after["out_of_play"]) == ({"da-nang": {"us_troops": 6}}, {"us_troops": 2})


def test_22_shaded_clears_support_around_da_nang_and_leaves_opposition():
    levels = {"da-nang": 2, "quang-nam": 1, "quang-tin-quang-ngai": -1, "hue": 2}
    after = event(22, "shaded", "vc", position({name: {"support": n} for name, n in levels.items()}))
    assert after["spaces"] == {"quang-tin-quang-ngai": {"support": -1}, "hue": {"support": 2}}
    assert after["lasting"] == [{"card": 22, "side": "shaded"}]


def test_23_unshaded_lifts_sweeps_and_removes_a_tunneled_base_even_in_monsoon():
    spaces = {"tay-ninh": {"vc_guerrillas_underground": 2, "vc_tunneled_bases": 1}, "hue": {"us_troops": 4}}
    answers = [{"us_troops": 4}]
    after = event(23, "unshaded", "us", position(spaces, next_card=125), answers)
    assert after["spaces"] == {"tay-ninh": {"us_troops": 4}}


def test_23_unshaded_lets_troops_next_door_sweep_in():
    spaces = {
        "tay-ninh": {"vc_guerrillas_underground": 1, "vc_tunneled_bases": 1},
        "saigon": {"us_troops": 3},
    }
    after = event(
        23, "unshaded", "us", position(spaces), [{"us_troops": 1}, "done", "saigon", {"us_troops": 1}, "done"]
    )
    assert after["spaces"] == {"tay-ninh": {"us_troops": 2}, "saigon": {"us_troops": 1}}


def test_23_shaded_takes_a_die_of_troops_near_a_tunnel():
    spaces = {"tay-ninh": {"vc_tunneled_bases": 1}, "saigon": {"us_troops": 5}, "hue": {"us_troops": 1}}
    after = event(23, "shaded", "vc", position(spaces), [{"us_troops": 3}], dice=3)
    assert (after["spaces"]["saigon"], after["casualties"]) == ({"us_troops": 2}, {"us_troops": 3})


def test_24_unshaded_clears_vc_from_a_coastal_province_but_for_a_tunnel():
    target = {"vc_guerrillas_underground": 3, "vc_bases": 1, "vc_tunneled_bases": 1, "nva_troops": 1}
    start = position({"quang-nam": target, "da-nang": {"us_troops": 1}, "ba-xuyen": {"vc_bases": 1}})
    assert event(24, "unshaded", "us", start)["spaces"]["quang-nam"] == {
        "vc_tunneled_bases": 1,
        "nva_troops": 1,
    }


def test_24_shaded_hides_vc_in_provinces_and_keeps_the_faction_eligible():
    seen = {"vc_guerrillas_active": 2}
    start = position({"tay-ninh": seen, "ba-xuyen": seen, "hue": seen})
    after = event(24, "shaded", "nva", start, ["tay-ninh", "done"])
    assert after["spaces"] == {"tay-ninh": {"vc_guerrillas_underground": 2}, "ba-xuyen": seen, "hue": seen}
    assert after["sequence"]["stay_eligible"] == ["nva"]


def test_25_unshaded_clears_the_river_then_sweeps_and_assaults_for_free():
    start = position(
        {
            "loc-can-tho-chau-doc": {"vc_guerrillas_underground": 2},
            "kien-phong": {"vc_guerrillas_underground": 2},
            "can-tho": {"arvn_troops": 4},
        }
    )
    answers = ["arvn", "kien-phong", "kien-phong", {"arvn_troops": 4}, "done"]
    after = event(25, "unshaded", "us", start, answers)
    assert (after["spaces"], after["tracks"]["arvn_resources"]) == ({"kien-phong": {"arvn_troops": 4}}, 30)


def test_25_shaded_sabotages_only_where_vc_outnumbers_coin():
    after = event(25, "shaded", "vc", position({"loc-saigon-can-tho": {"arvn_police": 2}}))
    assert after["spaces"] == {
        "loc-saigon-can-tho": {"arvn_police": 2, "vc_guerrillas_underground": 2},
        "loc-can-tho-chau-doc": {"vc_guerrillas_underground": 2, "terror": 1},
        "loc-can-tho-long-phu": {"vc_guerrillas_underground": 2, "terror": 1},
    }


def test_26_unshaded_places_irregulars_who_then_spot_for_an_air_strike():
    start = position({"central-laos": {"nva_troops": 4}}, tracks={"trail": 0})
    answers = ["central-laos", {"irregulars_underground": 3}, "central-laos", 3]
    after = event(26, "unshaded", "arvn", start, answers, dice=3)
    assert after["spaces"] == {"central-laos": {"nva_troops": 1, "irregulars_underground": 3}}


def test_26_shaded_shifts_each_space_once():
    start = position({"binh-dinh": {"irregulars_underground": 2}, "quang-nam": {"irregulars_active": 1}})
    after = event(26, "shaded", "vc", start)
    assert after["spaces"] == {"binh-dinh": {"support": -1}, "quang-nam": {"support": -1}}
    assert after["casualties"] == {"irregulars_underground": 3}


def test_27_unshaded_removes_vc_only_under_coin_control():
    hue = {"arvn_police": 5, "vc_guerrillas_underground": 1, "vc_bases": 1, "vc_tunneled_bases": 1}
    after = event(27, "unshaded", "arvn", position({"hue": hue, "tay-ninh": {"vc_bases": 1}}))
    assert after["spaces"] == {"hue": {"arvn_police": 5, "vc_tunneled_bases": 1}, "tay-ninh": {"vc_bases": 1}}


def test_27_shaded_spares_saigon():
    held = {"arvn_police": 2, "vc_guerrillas_underground": 1, "support": 2}
    after = event(27, "shaded", "vc", position({"hue": held, "saigon": held}))
    assert after["spaces"] == {"hue": held | {"support": -2, "terror": 1}, "saigon": held}


def test_28_either_side_comes_into_play():
    for side in ("unshaded", "shaded"):
        assert event(28, side, "us", position())["lasting"] == [{"card": 28, "side": side}]


def test_29_unshaded_removes_four_pieces_beside_irregulars():
    start = position({"binh-dinh": {"irregulars_active": 1, "nva_troops": 4, "vc_bases": 1}})
    after = event(29, "unshaded", "us", start, [{"nva_troops": 3, "vc_bases": 1}])
    assert after["spaces"] == {"binh-dinh": {"irregulars_active": 1, "nva_troops": 1}}


def test_29_shaded_replaces_irregulars_who_are_not_casualties():
    start = position({"hue": {"irregulars_active": 1, "irregulars_underground": 1}})
    after = event(29, "shaded", "vc", start, ["binh-dinh"])
    assert after["spaces"] == {"hue": {"vc_guerrillas_underground": 2}, "binh-dinh": {"support": -2}}
    assert (after["casualties"], after["tracks"]["patronage"]) == ({}, 17)


def test_29_shaded_lets_vc_make_up_a_shortage_from_the_map():
    start = position({"hue": {"irregulars_active": 2}, "tay-ninh": {"vc_guerrillas_active": 29}})
    after = event(29, "shaded", "vc", start, ["hue", "tay-ninh", "binh-dinh"])
    assert after["spaces"]["hue"] == {"vc_guerrillas_underground": 2}
    assert after["spaces"]["tay-ninh"] == {"vc_guerrillas_active": 28}


def test_30_unshaded_takes_two_pieces_in_each_of_three_coastal_spaces_even_in_monsoon():
    names = ["hue", "north-vietnam", "ba-xuyen", "quang-nam", "tay-ninh"]
    start = position({name: {"nva_troops": 3} for name in names}, next_card=125)
    after = event(30, "unshaded", "us", start, ["arvn", "hue", 2, "north-vietnam", 2, "ba-xuyen", 2])
    assert [after["spaces"][name]["nva_troops"] for name in names] == [1, 1, 1, 3, 3]
    assert (after["spaces"]["hue"]["support"], after["tracks"]["trail"]) == (-1, 2)


def test_30_unshaded_must_strike_somewhere():
    start = position({"hue": {"nva_troops": 3}, "ba-xuyen": {"nva_troops": 1}, "tay-ninh": {"nva_troops": 1}})
    question = question_after(start, lambda play: play_event(play.seat("us"), 30, "unshaded"), ["us"])
    assert [choice.id for choice in question.choices] == ["hue", "ba-xuyen"]


def test_30_unshaded_holds_a_bot_to_two_pieces_a_space():
    after = event(30, "unshaded", "arvn", position({"north-vietnam": {"nva_troops": 6}}, players=["nva"]))
    assert after["spaces"] == {"north-vietnam": {"nva_troops": 4}}


def test_30_shaded_shifts_coastal_provinces_two_levels():
    held = {"us_troops": 1, "support": 1}
    start = position({"binh-dinh": held, "quang-nam": held, "hue": held, "tay-ninh": held})
    after = event(30, "shaded", "vc", start)
    assert [after["spaces"][name]["support"] for name in start["spaces"]] == [-1, -1, 1, 1]
