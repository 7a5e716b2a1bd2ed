import pytest
from support.tables import event, position


@pytest.mark.parametrize("card", [31, 32, 33, 34])
@pytest.mark.parametrize("side", ["unshaded", "shaded"])
def test_a_capability_comes_into_play(card, side):
    assert event(card, side, "nva", position())["lasting"] == [{"card": card, "side": side}]


def test_33_shaded_is_kept_out_by_unshaded_top_gun():
    after = event(33, "shaded", "nva", position(lasting=[(4, "unshaded")]))
    assert after["lasting"] == [{"card": 4, "side": "unshaded"}]


def test_35_unshaded_lowers_the_trail_by_3():
    assert event(35, "unshaded", "us", position(tracks={"trail": 4}))["tracks"]["trail"] == 1


def test_35_shaded_pays_for_the_improved_trail():
    tracks = event(35, "shaded", "nva", position())["tracks"]
    assert (tracks["trail"], tracks["nva_resources"]) == (3, 29)


def test_36_unshaded_moves_four_troops_and_removes_even_a_tunneled_base():
    start = position({"saigon": {"us_troops": 5}, "binh-dinh": {"vc_tunneled_bases": 1, "nva_troops": 2}})
    after = event(36, "unshaded", "arvn", start, ["binh-dinh", {"us_troops": 4}])
    assert after["spaces"] == {"saigon": {"us_troops": 1}, "binh-dinh": {"us_troops": 4, "nva_troops": 2}}


def test_36_shaded_digs_in_and_costs_three_troops():
    start = position({"binh-dinh": {"nva_bases": 1, "us_troops": 4}, "tay-ninh": {"vc_bases": 1}})
    after = event(36, "shaded", "vc", start)
    assert after["spaces"]["binh-dinh"] == {"nva_tunneled_bases": 1, "us_troops": 1}
    assert after["casualties"] == {"us_troops": 3}


def test_37_unshaded_removes_ten_troops_in_and_around_a_base():
    base = {"us_bases": 1, "us_troops": 1}
    spaces = {"quang-tri-thua-thien": base | {"nva_troops": 4}, "north-vietnam": {"nva_troops": 8}}
    start = position(spaces | {"tay-ninh": {"nva_troops": 1}})
    answers = ["quang-tri-thua-thien", {"nva_troops": 4}, {"nva_troops": 6}]
    assert event(37, "unshaded", "us", start, answers)["spaces"] == {
        "quang-tri-thua-thien": base,
        "north-vietnam": {"nva_troops": 2},
        "tay-ninh": {"nva_troops": 1},
    }


def test_37_unshaded_cannot_be_wasted_on_a_base_with_no_troops_near():
    base = {"us_bases": 1, "us_troops": 1}
    start = position({"saigon": base, "hue": base, "quang-tri-thua-thien": {"nva_troops": 4}})
    assert event(37, "unshaded", "nva", start)["spaces"] == {"saigon": base, "hue": base}


def test_37_shaded_takes_up_to_three_troops_and_bars_the_us():
    start = position({"hue": {"us_troops": 5, "nva_bases": 1}, "saigon": {"us_troops": 5, "vc_bases": 1}})
    after = event(37, "shaded", "nva", start, [{"us_troops": 2}])
    assert (after["casualties"], after["sequence"]["forced_ineligible"]) == ({"us_troops": 2}, ["us"])


def test_38_sends_coin_forces_home_to_controlled_cities():
    police = {"arvn_police": 1}
    start = position({"central-laos": {"us_troops": 2, "rangers_active": 1}, "hue": police, "saigon": police})
    after = event(38, "unshaded", "nva", start, ["hue", {"us_troops": 2}, "saigon"])
    assert after["spaces"] == {"hue": police | {"us_troops": 2}, "saigon": police | {"rangers_active": 1}}
    assert (after["tracks"]["arvn_resources"], after["lasting"]) == (18, [{"card": 38, "side": "unshaded"}])


def test_38_moves_nothing_without_a_controlled_city():
    start = position({"central-laos": {"us_troops": 2}})
    assert event(38, "unshaded", "us", start)["spaces"] == start["spaces"]


def test_39_unshaded_turns_to_laos_once_north_vietnam_has_only_tunnels():
    spaces = {"north-vietnam": {"nva_troops": 3, "nva_tunneled_bases": 1}, "central-laos": {"nva_troops": 3}}
    after = event(39, "unshaded", "us", position(spaces))
    assert after["spaces"] == {"north-vietnam": {"nva_tunneled_bases": 1}, "central-laos": {"nva_troops": 2}}
    assert after["tracks"]["trail"] == 0


def test_39_shaded_costs_a_troop_and_comes_into_play():
    after = event(39, "shaded", "vc", position())
    assert (after["out_of_play"], after["lasting"]) == ({"us_troops": 1}, [{"card": 39, "side": "shaded"}])


def test_40_unshaded_lets_the_executing_faction_direct_the_strike():
    start = position(
        {"hue": {"us_troops": 1, "nva_troops": 3}}, casualties={"us_troops": 3}, players=["arvn"]
    )
    after = event(40, "unshaded", "arvn", start, ["degrade", "hue", 2])
    assert after["spaces"] == {"hue": {"us_troops": 1, "nva_troops": 1, "support": -1}}
    assert (after["tracks"]["trail"], after["casualties"]) == (1, {"us_troops": 1})


def test_40_shaded_costs_three_available_troops():
    assert event(40, "shaded", "vc", position())["casualties"] == {"us_troops": 3}
