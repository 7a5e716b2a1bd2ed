import pytest
from support.tables import event, position


def test_91_unshaded_recovers_a_casualty_for_each_pair():
    start = position({"hue": {"arvn_police": 1}, "tay-ninh": {"us_troops": 6}}, casualties={"us_troops": 4})
    after = event(91, "unshaded", "us", start, [5])
    assert after["spaces"] == {"hue": {"arvn_police": 1, "us_troops": 5}, "tay-ninh": {"us_troops": 1}}
    assert after["casualties"] == {"us_troops": 2}


def test_91_shaded_swaps_troops_for_guerrillas_until_the_player_stops():
    answers = ["vc", "tay-ninh", "hue", "tay-ninh", "kontum", "done"]
    assert event(91, "shaded", "nva", position({"tay-ninh": {"us_troops": 3}}), answers)["spaces"] == {
        "tay-ninh": {"us_troops": 1, "vc_guerrillas_underground": 2},
        "hue": {"us_troops": 1},
        "kontum": {"us_troops": 1},
    }


def test_92_unshaded_lets_the_us_hit_what_arvn_found_at_no_cost():
    delta = {"arvn_troops": 2, "us_troops": 2, "vc_guerrillas_underground": 2}
    river = {"arvn_police": 2, "vc_guerrillas_active": 1, "vc_guerrillas_underground": 1}
    after = event(
        92,
        "unshaded",
        "us",
        position({"kien-phong": delta, "loc-saigon-can-tho": river}),
        ["sweep", "assault"],
    )
    assert after["spaces"] == {
        "kien-phong": {"arvn_troops": 2, "us_troops": 2},
        "loc-saigon-can-tho": {"arvn_police": 2, "vc_guerrillas_underground": 1},
    }
    assert after["tracks"]["arvn_resources"] == 30


def test_92_unshaded_does_not_assault_a_space_that_arvn_has_cleared():
    start = position(
        {"ba-xuyen": {"arvn_troops": 2, "us_troops": 1, "nva_troops": 1}}, lasting=[(13, "shaded")]
    )
    after = event(92, "unshaded", "us", start, ["assault"], dice=1)
    assert after["spaces"] == {"ba-xuyen": {"arvn_troops": 2, "us_troops": 1}}


def test_92_shaded_moves_bases_but_no_tunnel():
    start = position({"tay-ninh": {"vc_bases": 1, "vc_tunneled_bases": 1, "vc_guerrillas_active": 1}})
    answers = ["vc", "ba-xuyen", {"vc_bases": 1, "vc_guerrillas_active": 1}]
    assert event(92, "shaded", "vc", start, answers)["spaces"] == {
        "tay-ninh": {"vc_tunneled_bases": 1},
        "ba-xuyen": {"vc_bases": 1, "vc_guerrillas_active": 1},
    }


def test_92_shaded_offers_no_base_for_a_loc():
    start = position({"tay-ninh": {"vc_bases": 1, "vc_guerrillas_active": 1}})
    after = event(92, "shaded", "vc", start, ["vc", "loc-saigon-can-tho", "done"])
    assert after["spaces"] == {"tay-ninh": {"vc_bases": 1}, "loc-saigon-can-tho": {"vc_guerrillas_active": 1}}


def test_92_shaded_bot_sends_forces_after_the_base_it_has_just_moved():
    fleet = {"nva_bases": 1, "nva_troops": 8, "nva_guerrillas_underground": 2}
    spaces = event(92, "shaded", "nva", position({"the-parrots-beak": fleet}, players=[]))["spaces"]
    assert spaces.pop("the-parrots-beak") == {"nva_troops": 2}
    assert list(spaces.values()) == [fleet | {"nva_troops": 6}]


def test_93_unshaded_withdraws_four_pieces():
    start = position({"hue": {"us_troops": 4, "us_bases": 1}})
    after = event(93, "unshaded", "vc", start, [{"us_troops": 3, "us_bases": 1}])
    assert (after["spaces"], after["casualties"]) == ({"hue": {"us_troops": 1}}, {})


def test_93_shaded_puts_a_base_out_of_play():
    after = event(93, "shaded", "nva", position())
    assert (after["out_of_play"], after["tracks"]["aid"]) == ({"us_bases": 1}, 11)


def test_94_digs_in_two_different_provinces():
    start = position({"tay-ninh": {"vc_bases": 2}, "central-laos": {"nva_bases": 1}, "hue": {"vc_bases": 1}})
    assert event(94, "unshaded", "vc", start)["spaces"] == {
        "tay-ninh": {"vc_bases": 1, "vc_tunneled_bases": 1},
        "central-laos": {"nva_tunneled_bases": 1},
        "hue": {"vc_bases": 1},
    }


def test_94_removes_a_tunneled_base_beside_us_troops():
    start = position({"tay-ninh": {"us_troops": 1, "vc_tunneled_bases": 1, "vc_bases": 1}})
    after = event(94, "unshaded", "us", start, ["destroy"])
    assert after["spaces"] == {"tay-ninh": {"us_troops": 1, "vc_bases": 1}}


def test_95_unshaded_lifts_sweeps_and_strikes():
    start = position(
        {"hue": {"us_troops": 2}, "kontum": {"vc_guerrillas_underground": 2}}, tracks={"trail": 0}
    )
    answers = ["kontum", {"us_troops": 2}, "kontum", "kontum", 2]
    after = event(95, "unshaded", "arvn", start, answers, dice=2)
    assert after["spaces"] == {"kontum": {"us_troops": 2, "support": -1}}


def test_95_shaded_shifts_three_provinces_two_levels():
    start = position({"quang-nam": {"support": 2}, "binh-dinh": {"support": 1}})
    after = event(95, "shaded", "vc", start, ["quang-nam", "binh-dinh", "tay-ninh"])
    assert after["spaces"] == {"binh-dinh": {"support": -1}, "tay-ninh": {"support": -2}}


def test_96_unshaded_pacifies_one_level_without_resources():
    start = position({"hue": {"us_troops": 1, "arvn_police": 1, "terror": 1}}, tracks={"arvn_resources": 0})
    after = event(96, "unshaded", "us", start, ["hue", 2])
    assert after["spaces"] == {"hue": {"us_troops": 1, "arvn_police": 1, "support": 1}}


def test_96_shaded_returns_a_spent_tet_offensive():
    after = event(96, "shaded", "nva", position({"hue": {"vc_guerrillas_underground": 1}}))
    assert (after["pivotal"], after["spaces"]) == (["vc"], {"hue": {"vc_guerrillas_underground": 1}})


@pytest.mark.parametrize(("scenario", "pivotal"), [("full", ["vc"]), ("short", [])])
def test_96_shaded_starts_the_uprising_if_tet_was_never_played(scenario, pivotal):
    spaces = {"tay-ninh": {"vc_guerrillas_underground": 1}}
    after = event(96, "shaded", "nva", position(spaces, scenario=scenario, pivotal=pivotal, players=["nva"]))
    assert after["spaces"]["tay-ninh"] == {"vc_guerrillas_active": 1, "terror": 1, "support": -1}
    assert after["pivotal"] == pivotal


def test_97_unshaded_transfers_what_patronage_there_is_and_flips_the_leader():
    after = event(97, "unshaded", "us", position(tracks={"patronage": 3}, leaders=[127]), ["transfer"])
    assert (after["tracks"]["patronage"], after["tracks"]["arvn_resources"]) == (0, 33)
    assert after["leader_flipped"]


@pytest.mark.parametrize("leaders", [[], [129]])
def test_97_unshaded_flips_neither_minh_nor_a_failed_attempt(leaders):
    after = event(97, "unshaded", "arvn", position(leaders=leaders), ["aid"])
    assert (after["tracks"]["aid"], after["leader_flipped"]) == (30, False)


def test_97_shaded_adds_a_second_terror_marker():
    after = event(97, "shaded", "vc", position({"hue": {"vc_bases": 1, "support": 1, "terror": 1}}))
    assert after["spaces"] == {"hue": {"vc_bases": 1, "support": -1, "terror": 2}}


def test_98_unshaded_brings_troops_or_clears_every_jungle():
    held = {"us_troops": 1, "vc_guerrillas_underground": 2, "nva_guerrillas_active": 1}
    start = position({"tay-ninh": held, "phuoc-long": held, "hue": held}, out_of_play={"us_troops": 3})
    cleared = event(98, "unshaded", "us", start, ["guerrillas"])["spaces"]
    assert cleared == {"tay-ninh": {"us_troops": 1}, "phuoc-long": {"us_troops": 1}, "hue": held}
    assert event(98, "unshaded", "us", start, ["troops", "ba-xuyen"])["spaces"]["ba-xuyen"] == {
        "us_troops": 2
    }


def test_98_shaded_costs_a_base_and_a_troop():
    start = position({"tay-ninh": {"us_troops": 2, "us_bases": 1, "vc_guerrillas_active": 2}})
    assert event(98, "shaded", "vc", start)["casualties"] == {"us_troops": 1, "us_bases": 1}


def test_99_unshaded_has_arvn_troops_fight_as_us_for_free():
    start = position(
        {"can-tho": {"us_troops": 1, "arvn_troops": 2}, "ba-xuyen": {"vc_guerrillas_underground": 3}}
    )
    answers = ["arvn", "ba-xuyen", {"us_troops": 1, "arvn_troops": 2}]
    after = event(99, "unshaded", "us", start, answers)
    assert after["spaces"] == {"ba-xuyen": {"us_troops": 1, "arvn_troops": 2}}
    assert after["tracks"]["arvn_resources"] == 30


def test_99_shaded_marches_only_guerrillas_and_ambushes_with_active_ones():
    start = position({"ba-xuyen": {"nva_guerrillas_active": 1, "nva_troops": 2}, "can-tho": {"us_troops": 2}})
    after = event(99, "shaded", "vc", start, ["nva", "can-tho"])
    assert after["spaces"] == {
        "ba-xuyen": {"nva_troops": 2},
        "can-tho": {"us_troops": 1, "nva_guerrillas_active": 1},
    }
    assert (after["casualties"], after["tracks"]["nva_resources"]) == ({"us_troops": 1}, 20)


def test_100_unshaded_removes_one_faction_but_no_troops_or_tunnels():
    spared = {"us_troops": 1, "nva_troops": 1, "nva_tunneled_bases": 1, "vc_guerrillas_active": 1}
    start = position({"ba-xuyen": spared | {"nva_bases": 1, "nva_guerrillas_underground": 2}})
    assert event(100, "unshaded", "us", start, ["nva"])["spaces"] == {"ba-xuyen": spared}


def test_100_shaded_removes_a_die_of_cubes_and_places_a_piece():
    start = position({"ba-xuyen": {"vc_bases": 1, "us_troops": 2, "arvn_police": 2}})
    after = event(100, "shaded", "vc", start, [{"us_troops": 2, "arvn_police": 1}, {"vc_bases": 1}], dice=3)
    assert after["spaces"] == {"ba-xuyen": {"vc_bases": 2, "arvn_police": 1}}
    assert after["casualties"] == {"us_troops": 2}


def test_100_shaded_adds_no_third_base():
    spaces = {"ba-xuyen": {"vc_bases": 2}, "tay-ninh": {"vc_guerrillas_underground": 30}}
    assert event(100, "shaded", "vc", position(spaces, players=[]))["spaces"] == spaces
