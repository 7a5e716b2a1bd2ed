"""Train, Patrol, Sweep and Assault (3.2)."""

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
    tracks,
)
from support.tables import position

# Train


def test_arvn_trains_up_to_six_cubes_in_a_city_for_three_resources():
    assert asked("arvn", "train", position(), ["hue", "cubes"]).most == 6
    after = do("arvn", "train", position(), ["hue", "cubes", {"arvn_troops": 4, "arvn_police": 2}, "done"])
    assert after["spaces"] == {"hue": {"arvn_troops": 4, "arvn_police": 2}}
    assert after["tracks"]["arvn_resources"] == 27


def test_arvn_trains_up_to_two_rangers_instead():
    assert asked("arvn", "train", position(), ["hue", "rangers"]).most == 2
    after = do("arvn", "train", position(), ["hue", "rangers", {"rangers_underground": 2}, "done"])
    assert (after["spaces"], after["tracks"]["arvn_resources"]) == ({"hue": {"rangers_underground": 2}}, 27)


def test_arvn_places_in_cities_and_at_coin_bases_but_never_under_nva_control():
    start = position({"hue": {"nva_troops": 1}, "tay-ninh": {"us_bases": 1}, "ba-xuyen": {"arvn_police": 1}})
    assert offered(asked("arvn", "train", start)) == {*CITIES, "saigon", "tay-ninh", "done"}


def test_us_trains_irregulars_for_nothing_where_it_has_a_piece():
    start = position({"quang-nam": {"us_troops": 1, VC_HIDDEN: 3}, "hue": {"arvn_troops": 1}})
    after = do("us", "train", start, ["quang-nam", {"irregulars_underground": 2}])
    assert after["spaces"]["quang-nam"]["irregulars_underground"] == 2
    assert after["tracks"]["arvn_resources"] == 30


def test_us_trains_arvn_pieces_only_at_its_own_bases():
    start = position({"hue": {"us_bases": 1}, "kontum": {"us_troops": 1, "arvn_bases": 1}})
    assert offered(asked("us", "train", start, ["hue"])) == {"irregulars", "rangers", "cubes", "pacify"}
    assert offered(asked("us", "train", start, ["kontum"])) == {"irregulars", "pacify"}


@pytest.mark.parametrize(("resources", "may_spend"), [(18, True), (17, False)])
def test_us_spends_only_the_resources_above_econ(resources, may_spend):
    start = position({"hue": {"us_bases": 1}}, tracks={"arvn_resources": resources, "econ": 15})
    question = asked("us", "train", start, ["hue"])
    assert (question.purpose == "deed") == may_spend


def test_pacifying_clears_terror_before_it_shifts_and_costs_three_a_step():
    start = position({"hue": {"us_troops": 1, "support": -1, "terror": 1}})
    assert asked("us", "train", start, ["hue", "pacify"]).most == 3
    after = do("us", "train", start, ["hue", "pacify", 3])
    assert (after["spaces"], after["tracks"]["arvn_resources"]) == (
        {"hue": {"us_troops": 1, "support": 1}},
        21,
    )


def test_train_pacifies_in_one_space_and_then_ends():
    start = position({"hue": {"us_troops": 1}, "kontum": {"us_troops": 1}})
    after = do("us", "train", start, ["hue", "pacify", 2])
    assert after["spaces"] == {"hue": {"us_troops": 1, "support": 2}, "kontum": {"us_troops": 1}}


@pytest.mark.parametrize(
    ("pieces", "may_pacify"),
    [
        ({"arvn_troops": 1, "arvn_police": 1}, True),
        ({"arvn_troops": 2}, False),
        ({"us_troops": 1, "arvn_police": 1}, False),
        ({"arvn_troops": 1, "arvn_police": 1, VC_HIDDEN: 2}, False),
    ],
)
def test_arvn_pacifies_only_with_its_troops_police_and_control(pieces, may_pacify):
    assert ("pacify" in offered(asked("arvn", "train", position({"hue": pieces}), ["hue"]))) == may_pacify


def test_arvn_turns_three_cubes_into_a_base_for_three_resources():
    after = do("arvn", "train", position({"tay-ninh": {"arvn_troops": 4}}), ["tay-ninh"])
    assert after["spaces"] == {"tay-ninh": {"arvn_troops": 1, "arvn_bases": 1}}
    assert after["tracks"]["arvn_resources"] == 27


def test_a_base_costs_nothing_more_where_the_train_has_placed_cubes():
    start = position(tracks={"arvn_resources": 3})
    after = do("arvn", "train", start, ["hue", "cubes", {"arvn_troops": 3}, "hue"])
    assert (after["spaces"], after["tracks"]["arvn_resources"]) == ({"hue": {"arvn_bases": 1}}, 0)


def test_us_training_in_saigon_turns_up_to_three_patronage_into_resources():
    start = position({"saigon": {"us_troops": 1}})
    assert asked("us", "train", start, ["saigon", "transfer"]).most == 3
    assert tracks(do("us", "train", start, ["saigon", "transfer", 3]), "patronage", "arvn_resources") == (
        17,
        33,
    )


def test_a_train_need_not_place_anything_to_go_with_govern():
    start = position({"hue": {"arvn_police": 1, "support": 1}})
    assert "done" in offered(asked_in_turn("arvn", start, ["op_special", "govern", "aid", "train"]))


# Patrol


def test_arvn_patrol_costs_three_resources_however_many_spaces_it_enters():
    start = position({"hue": {"arvn_police": 2}})
    after = do("arvn", "patrol", start, [ROAD, {"arvn_police": 1}, "saigon"])
    assert after["spaces"] == {ROAD: {"arvn_police": 1}, "saigon": {"arvn_police": 1}}
    assert after["tracks"]["arvn_resources"] == 27


def test_patrolling_cubes_keep_to_locs_and_cities_and_stop_at_the_first_enemy():
    start = position({"hue": {"us_troops": 1}, "da-nang": {VC_HIDDEN: 1}})
    assert offered(asked("us", "patrol", start)) == {ROAD, "loc-hue-khe-sanh", "da-nang", "done"}


def test_patrol_activates_a_guerrilla_for_each_cube_on_every_loc():
    start = position(
        {ROAD: {"us_troops": 2, VC_HIDDEN: 3}, MEKONG: {"us_troops": 1, "arvn_police": 2, NVA_HIDDEN: 2}}
    )
    after = do("us", "patrol", start, ["search", "done"])
    assert after["spaces"] == {
        ROAD: {"us_troops": 2, VC_HIDDEN: 1, VC_ACTIVE: 2},
        MEKONG: {"us_troops": 1, "arvn_police": 2, NVA_HIDDEN: 1, NVA_ACTIVE: 1},
    }
    assert after["tracks"]["arvn_resources"] == 30


def test_patrol_assaults_on_one_loc_at_no_added_cost():
    start = position({loc: {"arvn_police": 2, VC_HIDDEN: 1} for loc in (ROAD, MEKONG)})
    after = do("arvn", "patrol", start, [ROAD, "assault"])
    assert after["spaces"] == {ROAD: {"arvn_police": 2}, MEKONG: {"arvn_police": 2, VC_ACTIVE: 1}}
    assert after["tracks"]["arvn_resources"] == 27


def test_arvn_cannot_patrol_on_two_resources():
    start = position({"hue": {"arvn_police": 1}}, tracks={"arvn_resources": 2})
    assert do("arvn", "patrol", start)["spaces"] == start["spaces"]


# Sweep


def test_arvn_sweep_costs_three_a_space_and_moves_troops_but_not_police():
    start = position({"hue": {"arvn_troops": 2, "arvn_police": 1}, QUANG_TRI: {VC_HIDDEN: 3}})
    after = do("arvn", "sweep", start, [QUANG_TRI, {"arvn_troops": 2}, "hue"])
    assert after["spaces"] == {
        "hue": {"arvn_police": 1},
        QUANG_TRI: {"arvn_troops": 2, VC_HIDDEN: 1, VC_ACTIVE: 2},
    }
    assert after["tracks"]["arvn_resources"] == 24


def test_sweeping_troops_may_cross_one_clear_loc_but_never_enter_north_vietnam():
    start = position({"hue": {"us_troops": 1}})
    assert offered(asked("us", "sweep", start)) == {"hue", QUANG_TRI, "da-nang", "quang-nam", "central-laos"}


def test_a_guerrilla_on_the_loc_stops_a_sweep_from_crossing_it():
    start = position({"hue": {"us_troops": 1}, ROAD: {VC_HIDDEN: 1}})
    assert offered(asked("us", "sweep", start)) == {"hue", QUANG_TRI, "central-laos"}


@pytest.mark.parametrize(
    ("faction", "space", "pieces", "found"),
    [
        ("us", "quang-nam", {"us_troops": 2, "irregulars_underground": 1, "arvn_troops": 2}, 3),
        ("us", "tay-ninh", {"us_troops": 2, "irregulars_active": 1}, 1),
        (
            "arvn",
            "ba-xuyen",
            {"arvn_troops": 1, "arvn_police": 2, "rangers_underground": 1, "us_troops": 1},
            4,
        ),
        ("arvn", "tay-ninh", {"arvn_troops": 3, "arvn_police": 1}, 2),
    ],
)
def test_each_own_cube_or_special_force_finds_a_guerrilla_and_in_jungle_each_two(
    faction, space, pieces, found
):
    after = do(faction, "sweep", position({space: pieces | {VC_HIDDEN: 6}}), [space, "done"])
    assert after["spaces"][space] == pieces | {VC_HIDDEN: 6 - found, VC_ACTIVE: found}


# Assault


@pytest.mark.parametrize(
    ("faction", "space", "pieces", "removed"),
    [
        ("us", "ba-xuyen", {"us_troops": 3}, 3),
        ("us", "ba-xuyen", {"us_troops": 3, "us_bases": 1}, 6),
        ("us", "quang-nam", {"us_troops": 3}, 1),
        ("us", "quang-nam", {"us_troops": 3, "us_bases": 1}, 6),
        ("arvn", "ba-xuyen", {"arvn_troops": 5, "arvn_police": 3}, 2),
        ("arvn", "quang-nam", {"arvn_troops": 5, "us_troops": 4}, 1),
        ("arvn", "hue", {"arvn_troops": 3, "arvn_police": 3}, 3),
        ("arvn", ROAD, {"arvn_police": 4}, 2),
    ],
)
def test_assault_removes_pieces_by_cubes_terrain_and_base(faction, space, pieces, removed):
    after = do(faction, "assault", position({space: pieces | {"nva_troops": 10}}))
    assert after["spaces"][space] == pieces | {"nva_troops": 10 - removed}
    assert after["tracks"]["arvn_resources"] == (27 if faction == "arvn" else 30)


@pytest.mark.parametrize(
    ("troops", "left"),
    [(1, {VC_ACTIVE: 1, "vc_bases": 1}), (2, {"vc_bases": 1}), (3, {})],
)
def test_assault_takes_troops_then_active_guerrillas_then_bases(troops, left):
    start = position({"hue": {"us_troops": troops, "nva_troops": 1, VC_ACTIVE: 1, "vc_bases": 1}})
    assert do("us", "assault", start, ["both"])["spaces"]["hue"] == {"us_troops": troops} | left


def test_an_underground_guerrilla_of_either_faction_shields_the_bases():
    start = position({"hue": {"us_troops": 5, VC_ACTIVE: 1, NVA_HIDDEN: 1, "vc_bases": 1}})
    assert do("us", "assault", start)["spaces"]["hue"] == {"us_troops": 5, NVA_HIDDEN: 1, "vc_bases": 1}


@pytest.mark.parametrize(
    ("die", "left"), [(3, {"vc_tunneled_bases": 2}), (4, {"vc_bases": 1, "vc_tunneled_bases": 1})]
)
def test_assault_on_tunnels_at_best_removes_one_marker_on_four_or_more(die, left):
    start = position({"tay-ninh": {"us_troops": 3, "vc_tunneled_bases": 2}})
    assert do("us", "assault", start, dice=die)["spaces"]["tay-ninh"] == {"us_troops": 3} | left


@pytest.mark.parametrize(("faction", "aid"), [("arvn", 32), ("us", 20)])
def test_only_an_arvn_assault_adds_six_aid_for_each_base(faction, aid):
    start = position({"hue": {f"{faction}_troops": 4, "vc_bases": 2}})
    assert do(faction, "assault", start)["tracks"]["aid"] == aid


def test_us_may_pay_three_for_arvn_to_assault_too_in_one_space():
    pieces = {"us_troops": 1, "arvn_troops": 2, "nva_troops": 3}
    after = do("us", "assault", position({"hue": pieces, "kontum": pieces}), ["hue", "with_arvn", "kontum"])
    assert after["spaces"] == {"hue": pieces | {"nva_troops": 1}, "kontum": pieces | {"nva_troops": 2}}
    assert after["tracks"]["arvn_resources"] == 27


def test_arvn_assaults_only_as_many_spaces_as_it_can_pay_for():
    start = position(
        {city: {"arvn_troops": 2, "nva_troops": 1} for city in CITIES}, tracks={"arvn_resources": 8}
    )
    assert do("arvn", "assault", start, CITIES[:2])["tracks"]["arvn_resources"] == 2
