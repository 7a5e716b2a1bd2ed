import pytest
from support.tables import event, position


@pytest.mark.parametrize("card", [101, 104])
@pytest.mark.parametrize("side", ["unshaded", "shaded"])
def test_capabilities_come_into_play(card, side):
    assert event(card, side, "vc", position())["lasting"] == [{"card": card, "side": side}]


def test_102_unshaded_clears_guerrillas_only_under_coin_control():
    camp = {"vc_tunneled_bases": 1, "vc_guerrillas_underground": 1, "nva_guerrillas_active": 1}
    after = event(102, "unshaded", "us", position({"tay-ninh": camp | {"us_troops": 4}, "binh-dinh": camp}))
    assert after["spaces"] == {"tay-ninh": {"us_troops": 4, "vc_tunneled_bases": 1}, "binh-dinh": camp}


def test_102_shaded_tunnels_both_bases_and_adds_two_guerrillas():
    after = event(102, "shaded", "vc", position({"tay-ninh": {"vc_bases": 1, "nva_bases": 1}}))
    assert after["spaces"]["tay-ninh"] == {
        "vc_tunneled_bases": 1,
        "nva_tunneled_bases": 1,
        "vc_guerrillas_underground": 1,
        "nva_guerrillas_underground": 1,
    }


def test_102_shaded_places_guerrillas_even_with_no_tunnel_marker_left():
    dug_in = {id: {"nva_tunneled_bases": 2} for id in ("central-laos", "southern-laos", "north-vietnam")}
    after = event(102, "shaded", "nva", position(dug_in | {"tay-ninh": {"vc_bases": 1}}, players=[]))
    guerrillas = {"vc_guerrillas_underground": 1, "nva_guerrillas_underground": 1}
    assert after["spaces"]["tay-ninh"] == {"vc_bases": 1} | guerrillas


def test_103_unshaded_recovers_casualties_and_grants_one_space():
    fight = {"us_troops": 2, "nva_troops": 1}
    start = position({"hue": fight, "saigon": fight}, casualties={"us_troops": 2, "us_bases": 1})
    after = event(103, "unshaded", "us", start, [{"us_troops": 1, "us_bases": 1}, "assault", "hue"])
    assert after["spaces"] == {"hue": {"us_troops": 2}, "saigon": fight}
    assert (after["casualties"], after["sequence"]["stay_eligible"]) == ({"us_troops": 1}, ["us"])


def test_103_unshaded_makes_an_ineligible_us_eligible_at_once():
    start = position(sequence={"eligible": ["arvn"]}, players=["arvn"])
    assert set(event(103, "unshaded", "arvn", start)["sequence"]["eligible"]) == {"us", "arvn"}


def test_103_shaded_lets_the_player_take_fewer_than_three():
    after = event(103, "shaded", "nva", position(casualties={"us_troops": 4}), [2])
    assert (after["out_of_play"], after["tracks"]["aid"]) == ({"us_troops": 2}, 14)
    assert after["sequence"]["forced_ineligible"] == ["us"]


def test_105_unshaded_shifts_four_provinces_with_vc():
    chosen = ["tay-ninh", "binh-dinh", "kien-phong", "ba-xuyen"]
    start = position({id: {"vc_bases": 1} for id in [*chosen, "khanh-hoa", "hue"]})
    after = event(105, "unshaded", "us", start, chosen)
    assert {id for id, space in after["spaces"].items() if space.get("support") == 1} == set(chosen)


@pytest.mark.parametrize(("way", "patronage"), [("raise", 26), ("lower", 14)])
def test_105_shaded_shifts_policed_provinces_and_moves_patronage(way, patronage):
    start = position({"tay-ninh": {"arvn_police": 1}, "hue": {"arvn_police": 1}})
    after = event(105, "shaded", "vc", start, [way])
    assert after["spaces"] == {"tay-ninh": {"arvn_police": 1, "support": -1}, "hue": {"arvn_police": 1}}
    assert after["tracks"]["patronage"] == patronage


def test_106_pairs_either_shift_with_either_piece():
    answers = ["kien-phong", "tay-ninh", "opposition", {"arvn_police": 1}]
    answers += ["support", {"vc_guerrillas_underground": 1}]
    assert event(106, "unshaded", "nva", position(), answers)["spaces"] == {
        "kien-phong": {"arvn_police": 1, "support": -1},
        "tay-ninh": {"vc_guerrillas_underground": 1, "support": 1},
    }


@pytest.mark.parametrize(("support", "patronage"), [(1, 23), (2, 26)])
def test_107_unshaded_pays_double_at_active_support(support, patronage):
    after = event(107, "unshaded", "arvn", position({"saigon": {"support": support}}))
    assert after["tracks"]["patronage"] == patronage


def test_107_shaded_shifts_saigon_and_cuts_aid():
    after = event(107, "shaded", "vc", position())
    assert (after["spaces"], after["tracks"]["aid"]) == ({"saigon": {"support": -1}}, 8)


@pytest.mark.parametrize(("fallen", "left"), [(1, 2), (2, 5)])
def test_108_unshaded_needs_fewer_than_three_casualties(fallen, left):
    start = position(casualties={"us_troops": fallen, "us_bases": 1}, out_of_play={"us_troops": 5})
    assert event(108, "unshaded", "us", start)["out_of_play"] == {"us_troops": left}


@pytest.mark.parametrize(("fallen", "lost"), [(1, 2), (5, 3)])
def test_108_shaded_costs_a_troop_for_each_casualty_up_to_three(fallen, lost):
    start = position(casualties={"us_troops": fallen, "us_bases": 1})
    assert event(108, "shaded", "nva", start)["out_of_play"] == {"us_troops": lost}


def test_109_unshaded_shifts_only_cities_with_vc():
    rest = {"saigon": {"nva_troops": 1}, "tay-ninh": {"vc_bases": 1}}
    after = event(109, "unshaded", "us", position(rest | {"hue": {"vc_bases": 1}}))
    assert after["spaces"] == rest | {"hue": {"vc_bases": 1, "support": 1}}


def test_109_shaded_builds_in_saigon_and_stays_eligible():
    after = event(109, "shaded", "nva", position())
    assert after["spaces"] == {"saigon": {"vc_bases": 1, "vc_guerrillas_underground": 1}}
    assert after["sequence"]["stay_eligible"] == ["nva"]


def test_109_shaded_adds_no_third_base():
    after = event(109, "shaded", "vc", position({"saigon": {"us_bases": 2}}))
    assert after["spaces"] == {"saigon": {"us_bases": 2, "vc_guerrillas_underground": 1}}


def test_110_unshaded_returns_casualties_and_hides_special_forces():
    start = position({"hue": {"rangers_active": 1, "irregulars_active": 1}}, casualties={"us_troops": 3})
    after = event(110, "unshaded", "us", start, ["saigon", {"us_troops": 2}])
    assert after["spaces"] == {
        "hue": {"rangers_underground": 1, "irregulars_underground": 1},
        "saigon": {"us_troops": 2},
    }


def test_110_shaded_hides_guerrillas_but_not_rangers():
    start = position({"hue": {"vc_guerrillas_active": 2, "nva_guerrillas_active": 1, "rangers_active": 1}})
    assert event(110, "shaded", "nva", start)["spaces"] == {
        "hue": {"vc_guerrillas_underground": 2, "nva_guerrillas_underground": 1, "rangers_active": 1}
    }
