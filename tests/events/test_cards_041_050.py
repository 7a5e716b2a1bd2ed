from support.tables import event, position, question_after

from emptychair.games.fitl.events import play_event

QUANG_TRI = "quang-tri-thua-thien"


def offered(card, side, faction, start, answers=()):
    question = question_after(start, lambda play: play_event(play.seat(faction), card, side), answers)
    return question.faction, {choice.id for choice in question.choices}


def test_41_sets_two_spaces_to_passive_support_from_either_direction():
    start = position({"hue": {"support": -2}, "saigon": {"support": 2}})
    after = event(41, "unshaded", "arvn", start, ["hue", "saigon"])
    assert after["spaces"] == {"hue": {"support": 1}, "saigon": {"support": 1}}
    assert (after["tracks"]["patronage"], after["lasting"]) == (22, [{"card": 41, "side": "unshaded"}])


def test_41_offers_no_space_that_is_at_passive_support_already():
    start = position({"hue": {"support": 1}, "saigon": {"support": 2}})
    assert offered(41, "unshaded", "vc", start)[1] & {"hue", "saigon"} == {"saigon"}


def test_41_a_bot_passes_over_a_space_at_passive_support():
    after = event(41, "unshaded", "arvn", position({"saigon": {"support": 1}}, players=["nva"]))
    assert len(after["spaces"]) == 3


def test_42_unshaded_leaves_the_choice_of_troops_to_nva():
    start = position({"hue": {"nva_troops": 3}, "north-vietnam": {"nva_troops": 5}})
    assert offered(42, "unshaded", "us", start)[0] == "nva"
    after = event(42, "unshaded", "us", start, ["north-vietnam", {"nva_troops": 4}], dice=4)
    assert after["spaces"] == {"hue": {"nva_troops": 3}, "north-vietnam": {"nva_troops": 1}}
    assert after["tracks"]["nva_resources"] == 10


def test_42_shaded_pays_both_insurgents():
    tracks = event(42, "shaded", "vc", position(tracks={"trail": 3}))["tracks"]
    assert (tracks["nva_resources"], tracks["vc_resources"]) == (30, 23)


def test_43_unshaded_returns_the_bases_of_one_faction_only():
    start = position(out_of_play={"us_bases": 3, "arvn_bases": 1})
    after = event(43, "unshaded", "us", start, ["us", "aid"])
    assert (after["out_of_play"], after["tracks"]["aid"]) == ({"us_bases": 1, "arvn_bases": 1}, 32)
    after = event(43, "unshaded", "us", start, ["arvn", "resources"])
    assert (after["out_of_play"], after["tracks"]["arvn_resources"]) == ({"us_bases": 3}, 36)


def test_43_shaded_trades_the_second_trail_box_for_resources():
    tracks = event(43, "shaded", "nva", position(), ["trail"])["tracks"]
    assert (tracks["trail"], tracks["nva_resources"]) == (4, 20)
    tracks = event(43, "shaded", "nva", position(), ["resources"])["tracks"]
    assert (tracks["trail"], tracks["nva_resources"]) == (3, 30)


def test_44_unshaded_lifts_sweeps_and_assaults_despite_monsoon_and_typhoon_kate():
    spaces = {"saigon": {"us_troops": 3}, "hue": {"nva_troops": 1, "nva_guerrillas_underground": 2}}
    start = position(spaces, next_card=125, lasting=[(115, "unshaded")])
    after = event(44, "unshaded", "arvn", start, [{"us_troops": 3}])
    assert after["spaces"] == {"hue": {"us_troops": 3}}


def test_44_unshaded_adds_arvn_at_no_cost():
    start = position({"hue": {"us_troops": 1, "arvn_troops": 4, "nva_troops": 4}})
    after = event(44, "unshaded", "us", start, ["with_arvn"])
    assert (after["spaces"]["hue"]["nva_troops"], after["tracks"]["arvn_resources"]) == (1, 30)


def test_44_unshaded_lets_arvn_follow_only_a_us_assault():
    start = position({"hue": {"arvn_police": 2, "nva_troops": 2}})
    assert event(44, "unshaded", "us", start)["spaces"] == start["spaces"]


def test_44_shaded_reaches_one_space_from_the_province():
    spaces = {QUANG_TRI: {"nva_troops": 1, "us_troops": 1}, "hue": {"us_troops": 2}}
    after = event(44, "shaded", "nva", position(spaces | {"saigon": {"us_troops": 2}}), dice=5)
    assert after["spaces"] == {QUANG_TRI: {"nva_troops": 1}, "saigon": {"us_troops": 2}}
    assert after["casualties"] == {"us_troops": 3}


def test_45_either_side_comes_into_play():
    for side in ("unshaded", "shaded"):
        assert event(45, side, "nva", position())["lasting"] == [{"card": 45, "side": side}]


def test_46_unshaded_lowers_the_trail_and_comes_into_play():
    after = event(46, "unshaded", "us", position(tracks={"trail": 3}))
    assert (after["tracks"]["trail"], after["lasting"]) == (1, [{"card": 46, "side": "unshaded"}])


def test_46_shaded_infiltrates_despite_mcnamara_line_and_pays_by_the_trail():
    start = position({"central-laos": {"nva_bases": 1}}, lasting=[(38, "unshaded")])
    after = event(46, "shaded", "vc", start, ["central-laos", {"nva_troops": 3}])
    assert after["spaces"] == {"central-laos": {"nva_troops": 3, "nva_bases": 1}}
    assert (after["tracks"]["nva_resources"], after["tracks"]["vc_resources"]) == (26, 24)


def test_47_unshaded_doubles_arvn_and_assaults_nva_alone_everywhere():
    start = position(
        {
            "hue": {"arvn_police": 1, "arvn_bases": 1, "nva_troops": 3},
            "saigon": {"arvn_troops": 6, "nva_guerrillas_active": 1, "vc_guerrillas_active": 2},
        }
    )
    after = event(47, "unshaded", "us", start, ["hue", "hue"])
    assert after["spaces"] == {
        "hue": {"arvn_troops": 2, "arvn_police": 1, "arvn_bases": 1, "nva_troops": 2},
        "saigon": {"arvn_troops": 6, "vc_guerrillas_active": 2},
    }
    assert after["tracks"]["arvn_resources"] == 30


def test_47_shaded_places_in_and_beside_north_vietnam():
    near = {"north-vietnam", "central-laos", QUANG_TRI, "loc-hue-khe-sanh"}
    assert offered(47, "shaded", "nva", position())[1] == near | {"done"}
    after = event(47, "shaded", "nva", position(), [QUANG_TRI, {"nva_troops": 7}, "done"])
    assert after["spaces"] == {QUANG_TRI: {"nva_troops": 7}}


def test_48_unshaded_clears_guerrillas_from_a_province_with_a_coin_base():
    spaces = {"tay-ninh": {"arvn_bases": 1, "vc_guerrillas_underground": 4, "support": -2}}
    start = position(spaces | {"hue": {"us_bases": 1}})
    after = event(48, "unshaded", "us", start, [{"vc_guerrillas_underground": 3}])
    assert after["spaces"]["tay-ninh"] == {"arvn_bases": 1, "vc_guerrillas_underground": 1, "support": 2}


def test_48_unshaded_passes_over_a_province_where_nothing_would_change():
    won = {"arvn_bases": 1, "support": 2}
    after = event(48, "unshaded", "us", position({"tay-ninh": won, "kien-phong": {"arvn_bases": 1}}))
    assert after["spaces"] == {"tay-ninh": won, "kien-phong": won}


def test_48_shaded_takes_only_a_base_with_two_cubes_or_fewer():
    guarded = {"arvn_bases": 1, "arvn_police": 3}
    start = position({"tay-ninh": {"us_bases": 1, "us_troops": 2}, "kien-phong": guarded})
    after = event(48, "shaded", "vc", start)
    assert after["spaces"] == {"tay-ninh": {"us_troops": 2, "support": -2}, "kien-phong": guarded}
    assert after["casualties"] == {"us_bases": 1}


def test_49_unshaded_places_six_arvn_pieces_of_any_kind():
    answers = ["hue", {"arvn_bases": 1, "arvn_police": 2}, "tay-ninh", {"rangers_underground": 3}]
    after = event(49, "unshaded", "us", position(), answers)
    assert after["spaces"] == {
        "hue": {"arvn_bases": 1, "arvn_police": 2},
        "tay-ninh": {"rangers_underground": 3},
    }


def test_49_shaded_doubles_troops_that_then_bombard():
    start = position({QUANG_TRI: {"nva_troops": 2}, "hue": {"us_troops": 3}})
    after = event(49, "shaded", "vc", start, ["hue"])
    assert after["spaces"] == {QUANG_TRI: {"nva_troops": 4}, "hue": {"us_troops": 2}}


def test_50_unshaded_brings_troops_and_gives_arvn_two_free_limited_operations():
    start = position({"hue": {"arvn_troops": 4, "nva_troops": 5}}, out_of_play={"us_troops": 5})
    after = event(50, "unshaded", "us", start, ["troops", "saigon", {"us_troops": 4}, "assault", "assault"])
    assert after["spaces"] == {"hue": {"arvn_troops": 4, "nva_troops": 1}, "saigon": {"us_troops": 4}}
    assert after["tracks"]["arvn_resources"] == 30


def test_50_unshaded_adds_resources_when_no_troop_is_out_of_play():
    start = position({"hue": {"arvn_troops": 4, "nva_troops": 5}})
    assert event(50, "unshaded", "us", start, ["assault", "assault"])["tracks"]["arvn_resources"] == 39


def test_50_shaded_gives_vc_and_then_nva_three_free_limited_operations():
    vc = ["hue", "rally", "hue", "rally", "hue", "guerrillas"]
    nva = ["saigon", "done", "rally", "saigon", "done", "rally", "saigon", "guerrillas", "done"]
    after = event(50, "shaded", "nva", position(), vc + nva)
    assert after["spaces"] == {
        "hue": {"vc_guerrillas_underground": 3},
        "saigon": {"nva_guerrillas_underground": 3},
    }
    assert (after["tracks"]["nva_resources"], after["tracks"]["vc_resources"]) == (20, 20)
