import pytest
from support.tables import event, position

GUERRILLA = {"vc_guerrillas_underground": 1}
EVERY_VC_GUERRILLA = {"central-laos": {"vc_guerrillas_underground": 30}}


def test_111_unshaded_exposes_and_strikes_only_jungle():
    start = position({id: {"us_troops": 1, "vc_guerrillas_underground": 3} for id in ("tay-ninh", "hue")})
    after = event(111, "unshaded", "arvn", start, ["tay-ninh", 2], dice=2)
    assert after["spaces"] == {
        "tay-ninh": {"us_troops": 1, "vc_guerrillas_active": 1, "support": -1},
        "hue": {"us_troops": 1, "vc_guerrillas_underground": 3},
    }
    assert after["tracks"]["trail"] == 2


def test_111_unshaded_lets_a_player_strike_two_jungles_without_coin_pieces():
    start = position(dict.fromkeys(("tay-ninh", "the-fishhook", "phuoc-long"), GUERRILLA))
    after = event(111, "unshaded", "us", start, ["tay-ninh", "the-fishhook"], dice=6)
    assert after["spaces"] == {"tay-ninh": {"support": -1}, "phuoc-long": {"vc_guerrillas_active": 1}}


def test_111_unshaded_bot_strikes_only_beside_coin_pieces():
    after = event(111, "unshaded", "us", position({"the-fishhook": GUERRILLA}, players=[]), dice=6)
    assert after["spaces"] == {"the-fishhook": {"vc_guerrillas_active": 1}}


def test_111_shaded_spares_lowland():
    start = position({id: {"nva_troops": 1} for id in ("tay-ninh", "binh-dinh", "kien-phong")})
    levels = {
        id: space.get("support", 0) for id, space in event(111, "shaded", "vc", start)["spaces"].items()
    }
    assert levels == {"tay-ninh": -1, "binh-dinh": -1, "kien-phong": 0}


def test_112_unshaded_puts_one_police_in_each_of_six_provinces():
    provinces = ["tay-ninh", "binh-dinh", "kien-phong", "ba-xuyen", "khanh-hoa", "central-laos"]
    after = event(112, "unshaded", "arvn", position(), provinces)
    assert after["spaces"] == {id: {"arvn_police": 1} for id in provinces}


def test_112_unshaded_lets_arvn_take_police_from_the_map():
    start = position({"saigon": {"arvn_police": 30}})
    after = event(112, "unshaded", "arvn", start, ["tay-ninh", "saigon", "done"])
    assert after["spaces"] == {"saigon": {"arvn_police": 29}, "tay-ninh": {"arvn_police": 1}}


def test_112_shaded_shifts_and_infiltrates_provinces_with_arvn():
    start = position({"tay-ninh": {"arvn_troops": 1}, "hue": {"arvn_troops": 1}})
    assert event(112, "shaded", "vc", start)["spaces"] == {
        "tay-ninh": {"arvn_troops": 1, "support": -1} | GUERRILLA,
        "hue": {"arvn_troops": 1},
    }


def test_112_shaded_bot_keeps_its_last_guerrilla_for_a_space_that_shifts():
    spaces = {"central-laos": {"vc_guerrillas_underground": 29}, "tay-ninh": {"arvn_troops": 1}}
    spaces["binh-dinh"] = {"arvn_troops": 1, "support": -2}
    after = event(112, "shaded", "vc", position(spaces, players=[]))
    assert after["spaces"]["tay-ninh"] == {"arvn_troops": 1, "support": -1} | GUERRILLA


def test_113_unshaded_may_stop_short_of_eight():
    after = event(113, "unshaded", "arvn", position(), ["loc-hue-da-nang", {"arvn_police": 5}, "done"])
    assert after["spaces"] == {"loc-hue-da-nang": {"arvn_police": 5}}


def test_113_shaded_replaces_five_police_with_at_most_one_base():
    start = position({"tay-ninh": {"arvn_police": 6}, "hue": {"arvn_police": 1}})
    assert event(113, "shaded", "vc", start, ["no", "yes"])["spaces"] == {
        "tay-ninh": {"arvn_police": 1, "vc_bases": 1, "vc_guerrillas_underground": 4},
        "hue": {"arvn_police": 1},
    }


def test_114_unshaded_sets_cities_to_passive_support():
    after = event(114, "unshaded", "us", position({"hue": {"support": -2}}), ["hue", "saigon", "done"])
    assert after["spaces"] == {"hue": {"support": 1}, "saigon": {"support": 1}}


def test_114_shaded_shifts_three_cities_and_may_place_a_base():
    assert event(114, "shaded", "vc", position(), [{"vc_bases": 1}])["spaces"] == {
        "hue": {"support": -1},
        "da-nang": {"support": -1},
        "saigon": {"support": -1, "vc_bases": 1},
    }


@pytest.mark.parametrize("players", [[], ["nva"]])
def test_114_shaded_still_shifts_with_no_vc_piece_available(players):
    camps = {id: {"vc_bases": 2} for id in ("tay-ninh", "binh-dinh", "kien-phong", "ba-xuyen")}
    start = position(EVERY_VC_GUERRILLA | camps | {"khanh-hoa": {"vc_bases": 1}}, players=players)
    after = event(114, "shaded", "nva" if players else "vc", start)
    assert after["spaces"]["saigon"] == {"support": -1}


def test_115_comes_into_play_and_keeps_its_player_eligible():
    after = event(115, "unshaded", "nva", position())
    assert after["lasting"] == [{"card": 115, "side": "unshaded"}]
    assert after["sequence"]["stay_eligible"] == ["nva"]


@pytest.mark.parametrize("side", ["unshaded", "shaded"])
def test_116_comes_into_play(side):
    assert event(116, side, "vc", position())["lasting"] == [{"card": 116, "side": side}]


def test_117_unshaded_places_three_troops_and_sweeps_for_nothing():
    start = position({"hue": {"vc_guerrillas_underground": 4}}, out_of_play={"arvn_troops": 5})
    after = event(117, "unshaded", "us", start, [2, "hue", "hue", "hue"])
    assert after["spaces"] == {"hue": {"arvn_troops": 3, "vc_guerrillas_active": 3} | GUERRILLA}
    assert (after["out_of_play"], after["tracks"]["arvn_resources"]) == ({"arvn_troops": 3}, 30)


def test_117_shaded_reaches_only_an_adjacent_pair():
    start = position({id: {"arvn_troops": 2} for id in ("saigon", "tay-ninh", "hue")})
    after = event(117, "shaded", "nva", start, ["saigon", "saigon", "tay-ninh"], dice=6)
    assert after["spaces"] == {"hue": {"arvn_troops": 2}}
    assert after["sequence"]["forced_ineligible"] == ["arvn"]


def test_117_shaded_may_keep_to_one_space():
    start = position({id: {"arvn_troops": 1} for id in ("saigon", "tay-ninh")})
    after = event(117, "shaded", "arvn", start, ["saigon", "done"], dice=6)
    assert after["spaces"] == {"tay-ninh": {"arvn_troops": 1}}


def test_118_unshaded_spares_lone_guerrillas_and_nva_bases():
    spared = {"saigon": GUERRILLA, "tay-ninh": {"vc_guerrillas_underground": 2, "nva_bases": 1}}
    start = position(spared | {"hue": GUERRILLA | {"vc_guerrillas_active": 1}})
    after = event(118, "unshaded", "us", start, [{"vc_guerrillas_active": 1}])
    assert after["spaces"] == spared | {"hue": GUERRILLA}


def test_118_shaded_places_one_piece_in_each_of_three_spaces():
    after = event(118, "shaded", "vc", position(), ["hue", "done", "saigon", "loc-hue-da-nang"])
    assert after["spaces"] == {"hue": {"vc_bases": 1}, "saigon": GUERRILLA, "loc-hue-da-nang": GUERRILLA}


def test_118_shaded_must_place_bases_once_guerrillas_run_out():
    after = event(118, "shaded", "vc", position(EVERY_VC_GUERRILLA, players=[]))
    assert [space.get("vc_bases") for space in after["spaces"].values()] == [1, 1, 1]


def test_119_unshaded_costs_two_troops_and_adds_patronage():
    after = event(119, "unshaded", "arvn", position())
    assert (after["out_of_play"], after["tracks"]["patronage"]) == ({"us_troops": 2}, 22)


def test_119_shaded_turns_a_province_with_us_troops():
    after = event(119, "shaded", "nva", position({"tay-ninh": {"us_troops": 1, "support": 2}}))
    assert after["spaces"] == {"tay-ninh": {"us_troops": 1, "support": -2, "vc_bases": 1} | GUERRILLA}
    assert after["tracks"]["aid"] == 14


@pytest.mark.parametrize(("leaders", "number"), [([128, 127], 4), ([128, 127, 126], 2)])
def test_120_unshaded_brings_fewer_pieces_later_in_the_war(leaders, number):
    start = position(out_of_play={"us_troops": 6}, leaders=leaders)
    after = event(120, "unshaded", "us", start, ["hue", {"us_troops": number}])
    assert after["spaces"] == {"hue": {"us_troops": number}}


def test_120_shaded_takes_every_base_and_a_troop_for_each_leader_card():
    start = position(casualties={"us_troops": 3, "us_bases": 2, "irregulars_underground": 1})
    assert event(120, "shaded", "nva", start, [1])["out_of_play"] == {"us_troops": 1, "us_bases": 2}
