import pytest
from support.tables import event, position

ALL_VC_IN_TAY_NINH = {"tay-ninh": {"vc_guerrillas_underground": 30}}


def test_81_unshaded_turns_guerrillas_in_the_south_only():
    start = position({"hue": {"vc_guerrillas_active": 2}, "central-laos": {"vc_guerrillas_underground": 1}})
    after = event(81, "unshaded", "us", start, [{"irregulars_underground": 1}, {"arvn_police": 1}], dice=3)
    assert after["spaces"] == {
        "hue": {"irregulars_underground": 1, "arvn_police": 1},
        "central-laos": {"vc_guerrillas_underground": 1},
    }


def test_81_shaded_takes_active_special_forces_too_and_makes_no_casualties():
    held = {"arvn_police": 2, "rangers_underground": 1, "irregulars_active": 1, "arvn_troops": 1}
    after = event(81, "shaded", "nva", position({"binh-dinh": held, "hue": {"arvn_police": 1}}))
    assert after["spaces"]["binh-dinh"] == {"arvn_troops": 1, "vc_guerrillas_underground": 2}
    assert after["casualties"] == {}


def test_82_unshaded_returns_pieces_or_pays():
    start = position(out_of_play={"us_troops": 5, "arvn_troops": 7})
    assert event(82, "unshaded", "us", start, ["us", {"us_troops": 3}])["out_of_play"]["us_troops"] == 2
    assert event(82, "unshaded", "us", start, ["arvn", {"arvn_troops": 6}])["out_of_play"]["arvn_troops"] == 1
    tracks = event(82, "unshaded", "us", start, ["funds"])["tracks"]
    assert (tracks["aid"], tracks["arvn_resources"]) == (29, 39)


def test_82_shaded_takes_what_troops_are_available():
    after = event(82, "shaded", "vc", position({"hue": {"us_troops": 38}}))
    assert (after["out_of_play"], after["tracks"]["aid"]) == ({"us_troops": 2}, 11)


def test_83_unshaded_firms_up_three_spaces_and_adds_10_aid():
    start = position({space: {"support": 1} for space in ("hue", "saigon", "kontum", "quang-nam")})
    after = event(83, "unshaded", "us", start, ["hue", "saigon", "quang-nam"])
    levels = {space: held["support"] for space, held in after["spaces"].items()}
    assert (levels, after["tracks"]["aid"]) == ({"hue": 2, "saigon": 2, "quang-nam": 2, "kontum": 1}, 30)


def test_83_shaded_shifts_two_cities():
    after = event(83, "shaded", "vc", position({"saigon": {"support": 2}}), ["saigon", "hue"])
    assert after["spaces"] == {"saigon": {"support": 1}, "hue": {"support": -1}}
    assert after["tracks"]["aid"] == 5


def test_84_unshaded_adds_cubes_beside_nva_in_the_south():
    start = position({space: {"nva_troops": 1} for space in ("hue", "loc-hue-da-nang", "central-laos")})
    spaces = event(84, "unshaded", "arvn", start)["spaces"]
    assert spaces["hue"] == spaces["loc-hue-da-nang"] == {"nva_troops": 1, "arvn_troops": 1, "arvn_police": 1}
    assert spaces["central-laos"] == {"nva_troops": 1}


def test_84_unshaded_lets_the_player_place_the_last_cube():
    start = position({"hue": {"nva_troops": 1}, "kontum": {"nva_troops": 1}}, out_of_play={"arvn_troops": 29})
    spaces = event(84, "unshaded", "nva", start, ["kontum"])["spaces"]
    assert (spaces["kontum"]["arvn_troops"], spaces["hue"]) == (1, {"nva_troops": 1, "arvn_police": 1})


def test_84_shaded_takes_a_third_everywhere_and_places_in_three_spaces():
    cities = {"an-loc": 3, "hue": 5, "kontum": 3, "saigon": 6, "da-nang": 2}
    start = position({city: {"arvn_police": number} for city, number in cities.items()})
    spaces = event(84, "shaded", "nva", start, ["hue", "saigon", "kontum"])["spaces"]
    assert [spaces[city]["arvn_police"] for city in cities] == [2, 4, 2, 4, 2]
    assert [spaces[city].get("vc_guerrillas_underground") for city in cities] == [None, 1, 1, 1, None]


@pytest.mark.parametrize("bot", ["nva", "vc"])
def test_84_shaded_survives_an_empty_guerrilla_pool(bot):
    start = position(ALL_VC_IN_TAY_NINH | {"hue": {"arvn_troops": 3}}, players=[])
    assert event(84, "shaded", bot, start)["spaces"]["hue"] == {"arvn_troops": 2}


def test_85_unshaded_shifts_populated_spaces_under_coin_control():
    start = position({"hue": {"arvn_police": 1, "support": -1}, "phuoc-long": {"arvn_police": 1}})
    after = event(85, "unshaded", "us", start)
    assert after["spaces"] == {"hue": {"arvn_police": 1}, "phuoc-long": {"arvn_police": 1}}


def test_85_shaded_moves_each_track_its_own_way():
    tracks = event(85, "shaded", "vc", position(), ["lower", "leave", "raise"])["tracks"]
    assert (tracks["arvn_resources"], tracks["aid"], tracks["patronage"]) == (28, 20, 22)


@pytest.mark.parametrize("side", ["unshaded", "shaded"])
def test_86_comes_into_play(side):
    assert event(86, side, "arvn", position())["lasting"] == [{"card": 86, "side": side}]


def test_86_never_has_both_sides_in_play():
    after = event(86, "shaded", "vc", position(lasting=[(86, "unshaded")]))
    assert after["lasting"] == [{"card": 86, "side": "shaded"}]


def test_87_unshaded_shifts_each_receiving_space_once():
    police = {"arvn_police": 1}
    after = event(
        87, "unshaded", "us", position(), [police, "hue", {"arvn_bases": 1}, "hue", police, "da-nang"]
    )
    assert after["spaces"] == {
        "hue": {"arvn_police": 1, "arvn_bases": 1, "support": 1},
        "da-nang": {"arvn_police": 1, "support": 1},
    }


def test_87_unshaded_bot_sees_the_bases_it_has_just_placed():
    spaces = event(87, "unshaded", "us", position(players=[]))["spaces"]
    assert sorted(held["arvn_bases"] for held in spaces.values()) == [1, 2]


def test_87_shaded_replaces_two_pieces_near_hue():
    start = position({"da-nang": {"arvn_police": 3}, "saigon": {"arvn_police": 1}})
    after = event(87, "shaded", "vc", start, [{"vc_bases": 1}, {"vc_guerrillas_underground": 1}, "lower"])
    assert after["spaces"]["da-nang"] == {"arvn_police": 1, "vc_bases": 1, "vc_guerrillas_underground": 1}
    assert after["tracks"]["patronage"] == 16


def test_87_shaded_bot_neither_replaces_a_piece_twice_nor_adds_a_third_base():
    start = position({"hue": {"arvn_police": 1, "us_bases": 2}}, players=[])
    assert event(87, "shaded", "vc", start)["spaces"] == {
        "hue": {"us_bases": 2, "vc_guerrillas_underground": 1}
    }


def test_88_unshaded_shifts_saigon():
    after = event(88, "unshaded", "arvn", position())
    assert (after["spaces"], after["tracks"]["patronage"]) == ({"saigon": {"support": 1}}, 25)


@pytest.mark.parametrize(("before", "level"), [(2, 1), (0, 0), (-2, -1)])
def test_88_shaded_shifts_toward_neutral_and_bars_arvn(before, level):
    after = event(88, "shaded", "vc", position({"saigon": {"support": before, "us_troops": 1}}))
    assert (after["spaces"]["saigon"].get("support", 0), after["tracks"]["patronage"]) == (level, 15)
    assert "arvn" not in after["sequence"]["eligible"]


@pytest.mark.parametrize("before", [0, 1, 2])
def test_89_unshaded_shifts_toward_passive_support(before):
    after = event(89, "unshaded", "arvn", position({"saigon": {"support": before}}))
    assert (after["spaces"], after["tracks"]["patronage"]) == ({"saigon": {"support": 1}}, 26)


def test_89_shaded_places_a_piece_and_shifts_toward_passive_opposition():
    after = event(89, "shaded", "vc", position({"saigon": {"support": -2}}), [{"vc_bases": 1}])
    assert (after["spaces"], after["tracks"]["patronage"]) == ({"saigon": {"vc_bases": 1, "support": -1}}, 14)


def test_89_shaded_places_an_available_base_if_the_player_leaves_the_guerrillas_where_they_are():
    after = event(
        89, "shaded", "vc", position(ALL_VC_IN_TAY_NINH), [{"vc_guerrillas_underground": 1}, "done"]
    )
    assert after["spaces"] == ALL_VC_IN_TAY_NINH | {"saigon": {"vc_bases": 1, "support": -1}}


def test_89_shaded_adds_no_third_base():
    after = event(89, "shaded", "vc", position({"saigon": {"us_bases": 2}}, players=[]))
    assert after["spaces"]["saigon"] == {"us_bases": 2, "vc_guerrillas_underground": 1, "support": -1}


def test_90_unshaded_draws_on_out_of_play_and_the_map():
    spaces = {"hue": {"us_troops": 1}, "tay-ninh": {"rangers_active": 1, "nva_troops": 1}}
    start = position(spaces, out_of_play={"arvn_bases": 1})
    after = event(90, "unshaded", "arvn", start, ["out_of_play", "map"])
    assert after["spaces"] == {
        "hue": {"us_troops": 1, "arvn_bases": 1, "rangers_underground": 1},
        "tay-ninh": {"nva_troops": 1},
    }


def test_90_shaded_places_guerrillas_and_empties_even_provinces_with_bases():
    start = position({"quang-nam": {"arvn_troops": 2, "arvn_bases": 1}})
    answers = [{"nva_guerrillas_underground": 1}, "hue", {"arvn_troops": 2}]
    assert event(90, "shaded", "vc", start, answers)["spaces"] == {
        "quang-nam": {"arvn_bases": 1, "nva_guerrillas_underground": 1},
        "hue": {"arvn_troops": 2},
    }
