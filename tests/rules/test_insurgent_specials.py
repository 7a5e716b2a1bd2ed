"""The Special Activities of the NVA and VC (4.4, 4.5)."""

import pytest
from rules.shorthand import (
    CITIES,
    MEKONG,
    NVA_ACTIVE,
    NVA_HIDDEN,
    QUANG_TRI,
    ROAD,
    VC_ACTIVE,
    VC_HIDDEN,
    asked,
    asked_in_turn,
    do,
    offered,
    reasons,
    take_turn,
)
from support.tables import position

# Infiltrate


def test_infiltrate_places_troops_up_to_the_trail_plus_bases_and_promotes_guerrillas():
    start = position({"central-laos": {"nva_bases": 2, NVA_HIDDEN: 3}})
    assert asked("nva", "infiltrate", start).most == 2 + 2
    after = do("nva", "infiltrate", start, [{"nva_troops": 4}, {NVA_HIDDEN: 2}])
    assert after["spaces"]["central-laos"] == {"nva_bases": 2, NVA_HIDDEN: 1, "nva_troops": 6}


@pytest.mark.parametrize(
    ("vc", "nva"),
    [(VC_ACTIVE, NVA_HIDDEN), ("vc_bases", "nva_bases"), ("vc_tunneled_bases", "nva_tunneled_bases")],
)
def test_infiltrate_erodes_opposition_and_takes_over_one_vc_piece(vc, nva):
    after = do(
        "nva", "infiltrate", position({"tay-ninh": {"nva_troops": 2, vc: 1, "support": -2}}), [{vc: 1}]
    )
    assert after["spaces"]["tay-ninh"] == {"nva_troops": 2, nva: 1, "support": -1}


def test_a_base_can_be_taken_over_in_a_space_that_has_two():
    after = do("nva", "infiltrate", position({"hue": {"nva_troops": 3, "vc_bases": 2}}), [{"vc_bases": 1}])
    assert after["spaces"]["hue"] == {"nva_troops": 3, "nva_bases": 1, "vc_bases": 1}


def test_nva_must_outnumber_vc_to_take_over():
    start = position({"hue": {"nva_troops": 2, VC_HIDDEN: 1, "vc_bases": 1, "support": -1}})
    assert do("nva", "infiltrate", start)["spaces"] == start["spaces"]


def test_a_vc_piece_stays_if_nva_has_no_counterpart_for_it():
    start = position({"hue": {"nva_troops": 2, VC_HIDDEN: 1}, "central-laos": {NVA_HIDDEN: 20}})
    assert do("nva", "infiltrate", start, [{VC_HIDDEN: 1}, "done"])["spaces"] == start["spaces"]


def test_infiltrate_takes_two_spaces():
    start = position({city: {"nva_troops": 1, "support": -1} for city in CITIES})
    after = do("nva", "infiltrate", start, CITIES[:2])
    assert [city for city in CITIES if "support" not in after["spaces"][city]] == CITIES[:2]


# Bombard


@pytest.mark.parametrize(
    ("guns", "target", "casualties"),
    [
        (3, {"us_troops": 3}, {"us_troops": 1}),
        (3, {"us_troops": 1, "arvn_bases": 1}, {"us_troops": 1}),
        (3, {"us_troops": 2, "arvn_police": 2, "rangers_active": 1}, {}),
        (3, {"us_bases": 1}, {}),
        (2, {"us_troops": 3}, {}),
    ],
)
def test_three_nva_troops_bombard_three_troops_or_a_troop_at_a_base(guns, target, casualties):
    start = position({QUANG_TRI: {"nva_troops": guns}, "hue": target, "saigon": {"us_troops": 5}})
    assert do("nva", "bombard", start)["casualties"] == casualties


def test_bombard_counts_both_factions_troops_and_nva_picks_the_loss():
    start = position({"hue": {"nva_troops": 3, "us_troops": 2, "arvn_troops": 1}})
    after = do("nva", "bombard", start, [{"arvn_troops": 1}])
    assert (after["spaces"]["hue"], after["casualties"]) == ({"nva_troops": 3, "us_troops": 2}, {})


def test_bombard_takes_two_spaces():
    start = position({city: {"nva_troops": 3, "us_troops": 3} for city in CITIES})
    assert do("nva", "bombard", start, CITIES[:2])["casualties"] == {"us_troops": 2}


# Ambush


def test_an_ambush_replaces_the_attack_with_one_sure_hit_and_no_attrition():
    start = position({"hue": {VC_HIDDEN: 2, "us_troops": 2, "us_bases": 1}})
    after = take_turn("vc", start, ["op_special", "attack", "ambush"], dice=6)
    assert after["spaces"]["hue"] == {VC_HIDDEN: 1, VC_ACTIVE: 1, "us_troops": 1, "us_bases": 1}
    assert (after["casualties"], after["tracks"]["vc_resources"]) == ({"us_troops": 1}, 19)


def test_an_ambush_from_a_loc_reaches_an_adjacent_space():
    start = position({ROAD: {NVA_HIDDEN: 1}, "hue": {"arvn_police": 1}, "kontum": {"arvn_police": 1}})
    after = take_turn("nva", start, ["op_special", "attack", "ambush"])
    assert after["spaces"] == {ROAD: {NVA_ACTIVE: 1}, "kontum": {"arvn_police": 1}}


def test_a_guerrilla_that_marched_in_unseen_may_ambush_at_no_added_cost():
    start = position({"hue": {VC_HIDDEN: 2}, QUANG_TRI: {"arvn_police": 2}})
    after = take_turn("vc", start, ["op_special", "march", QUANG_TRI, {VC_HIDDEN: 1}, "ambush", "done"])
    assert after["spaces"][QUANG_TRI] == {VC_ACTIVE: 1, "arvn_police": 1}
    assert after["tracks"]["vc_resources"] == 19


def test_a_guerrilla_that_did_not_march_cannot_ambush_with_a_march():
    start = position({"hue": {VC_ACTIVE: 1}, QUANG_TRI: {VC_HIDDEN: 1, "arvn_police": 1}})
    assert "ambush" in reasons(asked_in_turn("vc", start, ["op_special", "march", QUANG_TRI]))


def test_a_guerrilla_may_ambush_after_another_has_marched_out_of_its_destination():
    start = position({"hue": {VC_HIDDEN: 1}, QUANG_TRI: {VC_HIDDEN: 1, "arvn_police": 1}})
    assert "ambush" in offered(asked_in_turn("vc", start, ["op_special", "march", QUANG_TRI, "quang-nam"]))


def test_ambush_takes_two_spaces():
    start = position({city: {VC_HIDDEN: 1, "us_troops": 1} for city in CITIES})
    after = take_turn("vc", start, ["op_special", "attack", "ambush", *CITIES[:2], "done"])
    assert (after["casualties"], after["tracks"]["vc_resources"]) == ({"us_troops": 2}, 18)


def test_a_space_that_has_been_attacked_cannot_be_ambushed_too():
    start = position(
        {
            "hue": {"nva_troops": 2, NVA_HIDDEN: 1, "arvn_police": 3},
            "kontum": {"nva_troops": 2, "arvn_police": 1},
        }
    )
    assert "ambush" in reasons(asked_in_turn("nva", start, ["op_special", "attack", "hue", "troops"]))


# Tax


def test_tax_earns_twice_the_population_and_shifts_toward_support():
    after = do("vc", "tax", position({"tay-ninh": {VC_HIDDEN: 2, "support": -2}}))
    assert after["spaces"]["tay-ninh"] == {VC_HIDDEN: 1, VC_ACTIVE: 1, "support": -1}
    assert after["tracks"]["vc_resources"] == 24


def test_tax_earns_a_locs_econ_even_if_it_is_sabotaged_and_guarded():
    after = do("vc", "tax", position({MEKONG: {VC_HIDDEN: 1, "us_troops": 3, "terror": 1}}))
    assert after["tracks"]["vc_resources"] == 22


def test_tax_needs_an_underground_guerrilla_and_no_coin_control():
    start = position({"hue": {VC_HIDDEN: 1, "us_troops": 2}, "kontum": {VC_ACTIVE: 1}})
    assert do("vc", "tax", start)["tracks"]["vc_resources"] == 20


def test_tax_takes_four_spaces():
    start = position({city: {VC_HIDDEN: 1} for city in CITIES})
    assert do("vc", "tax", start, CITIES[:4])["tracks"]["vc_resources"] == 28


# Subvert


@pytest.mark.parametrize(
    ("first", "second", "patronage"),
    [("remove", "remove", 18), ("remove", "replace", 19), ("replace", "replace", 19)],
)
def test_subvert_takes_two_spaces_and_one_patronage_for_every_two_cubes(first, second, patronage):
    start = position({city: {VC_HIDDEN: 1, "arvn_police": 3} for city in CITIES})
    after = do("vc", "subvert", start, ["an-loc", first, "kontum", second])
    outcomes = {"remove": {VC_HIDDEN: 1, "arvn_police": 1}, "replace": {VC_HIDDEN: 2, "arvn_police": 2}}
    assert (after["spaces"]["an-loc"], after["spaces"]["kontum"]) == (outcomes[first], outcomes[second])
    assert after["tracks"]["patronage"] == patronage


def test_subvert_needs_an_underground_guerrilla_and_an_arvn_cube():
    start = position(
        {
            "hue": {VC_ACTIVE: 1, "arvn_police": 2},
            "kontum": {VC_HIDDEN: 1, "rangers_active": 1, "us_troops": 1},
        }
    )
    assert do("vc", "subvert", start)["spaces"] == start["spaces"]
