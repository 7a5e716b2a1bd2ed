from support.tables import event, position


def test_1_unshaded_strikes_and_brings_us_pieces_to_cities():
    start = position({"hue": {"us_troops": 1, "nva_troops": 3}}, out_of_play={"us_troops": 8, "us_bases": 1})
    answers = ["hue", 3, "saigon", {"us_troops": 5, "us_bases": 1}]
    after = event(1, "unshaded", "arvn", start, answers, dice=3)
    assert after["spaces"] == {
        "hue": {"us_troops": 1, "support": -1},
        "saigon": {"us_troops": 5, "us_bases": 1},
    }
    assert after["out_of_play"] == {"us_troops": 3}


def test_1_shaded_charges_aid_for_casualties_and_puts_them_out_of_play():
    after = event(1, "shaded", "nva", position(casualties={"us_troops": 3, "us_bases": 1}))
    assert (after["tracks"]["aid"], after["casualties"]) == (16, {})
    assert after["out_of_play"] == {"us_troops": 3, "us_bases": 1}


def test_2_unshaded_removes_a_die_of_pieces_but_no_tunnel():
    start = position({"central-laos": {"nva_troops": 2, "nva_tunneled_bases": 1}, "hue": {"nva_troops": 1}})
    after = event(2, "unshaded", "us", start, dice=5)
    assert after["spaces"] == {"central-laos": {"nva_tunneled_bases": 1}, "hue": {"nva_troops": 1}}


def test_2_shaded_lets_the_us_take_its_troops_from_any_box():
    start = position({"hue": {"us_troops": 3}}, casualties={"us_troops": 1})
    after = event(2, "shaded", "vc", start, ["sihanoukville", {"nva_troops": 1, "nva_bases": 1}, 1, 0])
    assert after["spaces"] == {"hue": {"us_troops": 2}, "sihanoukville": {"nva_troops": 1, "nva_bases": 1}}
    assert (after["out_of_play"], after["casualties"], after["tracks"]["aid"]) == ({"us_troops": 2}, {}, 14)


def test_3_unshaded_marks_peace_talks():
    after = event(3, "unshaded", "us", position(pivotal=["us"]))
    assert (after["peace_talks"], after["tracks"]["nva_resources"]) == (True, 11)


def test_3_shaded_raises_the_trail_to_3():
    tracks = event(3, "shaded", "nva", position(tracks={"trail": 0}))["tracks"]
    assert (tracks["trail"], tracks["nva_resources"]) == (3, 29)


def test_4_unshaded_replaces_shaded_migs():
    after = event(4, "unshaded", "us", position(lasting=[(33, "shaded")]))
    assert after["lasting"] == [{"card": 4, "side": "unshaded"}]


def test_4_shaded_comes_into_play():
    assert event(4, "shaded", "nva", position())["lasting"] == [{"card": 4, "side": "shaded"}]


def test_5_unshaded_ends_sa_2s_or_else_hits_the_trail():
    after = event(5, "unshaded", "us", position(lasting=[(34, "shaded")]))
    assert (after["lasting"], after["tracks"]["trail"]) == ([], 2)
    tracks = event(5, "unshaded", "us", position())["tracks"]
    assert (tracks["trail"], tracks["nva_resources"]) == (0, 11)


def test_5_shaded_comes_into_play():
    assert event(5, "shaded", "nva", position())["lasting"] == [{"card": 5, "side": "shaded"}]


def test_6_unshaded_strikes_abroad_without_coin_pieces():
    after = event(6, "unshaded", "us", position({"north-vietnam": {"nva_troops": 8}}), [6])
    assert (after["spaces"], after["tracks"]["trail"]) == ({"north-vietnam": {"nva_troops": 2}}, 0)


def test_6_shaded_costs_two_available_troops():
    after = event(6, "shaded", "nva", position())
    assert (after["casualties"], after["tracks"]["trail"]) == ({"us_troops": 2}, 4)


def test_7_unshaded_comes_into_play():
    assert event(7, "unshaded", "us", position())["lasting"] == [{"card": 7, "side": "unshaded"}]


def test_7_shaded_raises_the_trail_at_least_to_2():
    tracks = event(7, "shaded", "nva", position(tracks={"trail": 0}))["tracks"]
    assert (tracks["trail"], tracks["arvn_resources"]) == (2, 21)
    assert event(7, "shaded", "nva", position())["tracks"]["trail"] == 3


def test_8_either_side_comes_into_play():
    for side in ("unshaded", "shaded"):
        assert event(8, side, "us", position())["lasting"] == [{"card": 8, "side": side}]


def test_9_unshaded_splits_returning_troops_between_available_and_the_south():
    start = position(out_of_play={"us_troops": 5})
    after = event(9, "unshaded", "us", start, [1, "hue", {"us_troops": 2}])
    assert (after["spaces"], after["out_of_play"]) == ({"hue": {"us_troops": 2}}, {"us_troops": 2})


def test_9_unshaded_may_withdraw_instead():
    after = event(9, "unshaded", "us", position({"hue": {"us_troops": 4}}), ["hue", {"us_troops": 3}])
    assert (after["spaces"], after["casualties"]) == ({"hue": {"us_troops": 1}}, {})


def test_9_shaded_leaves_the_choice_of_troops_to_the_us():
    start = position({"hue": {"us_troops": 2}, "saigon": {"us_troops": 2}})
    after = event(9, "shaded", "vc", start, ["hue", {"us_troops": 2}])
    assert (after["spaces"], after["out_of_play"]) == ({"saigon": {"us_troops": 1}}, {"us_troops": 3})


def test_10_unshaded_bars_nva():
    after = event(10, "unshaded", "us", position())
    assert (after["tracks"]["trail"], after["tracks"]["nva_resources"]) == (0, 11)
    assert after["sequence"]["forced_ineligible"] == ["nva"]
    assert "nva" not in after["sequence"]["eligible"]


def test_10_shaded_costs_arvn_and_comes_into_play():
    after = event(10, "shaded", "nva", position())
    assert (after["tracks"]["arvn_resources"], after["lasting"]) == (25, [{"card": 10, "side": "shaded"}])
