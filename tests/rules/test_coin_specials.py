"""The Special Activities of the US and ARVN (4.2, 4.3)."""

import pytest
from rules.shorthand import (
    CITIES,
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

# Advise


def test_advise_sweeps_with_arvn_forces_in_place_and_may_add_six_aid():
    after = do("us", "advise", position({"hue": {"arvn_police": 2, VC_HIDDEN: 3}}), ["hue", "aid"])
    assert after["spaces"]["hue"] == {"arvn_police": 2, VC_HIDDEN: 1, VC_ACTIVE: 2}
    assert tracks(after, "aid", "arvn_resources") == (26, 30)


def test_advise_assaults_as_arvn_for_nothing():
    after = do("us", "advise", position({"hue": {"arvn_troops": 2, "vc_bases": 1}}), ["hue", "done"])
    assert (after["spaces"], tracks(after, "aid", "arvn_resources")) == (
        {"hue": {"arvn_troops": 2}},
        (26, 30),
    )


@pytest.mark.parametrize(
    ("enemies", "left"),
    [
        ({VC_HIDDEN: 2, "vc_bases": 1}, {"vc_bases": 1}),
        ({VC_HIDDEN: 1, "vc_bases": 1}, {}),
        ({VC_HIDDEN: 1, "vc_tunneled_bases": 1}, {"vc_tunneled_bases": 1}),
    ],
)
def test_an_irregular_turns_active_to_remove_two_pieces_bases_last_and_no_tunnel(enemies, left):
    after = do("us", "advise", position({"hue": enemies | {"irregulars_underground": 1}}), ["hue", "done"])
    assert after["spaces"]["hue"] == left | {"irregulars_active": 1}


def test_advise_takes_two_spaces():
    start = position({city: {"arvn_police": 1, VC_HIDDEN: 1} for city in CITIES})
    assert offered(asked("us", "advise", start, CITIES[:2])) == {"aid", "done"}


# Air Lift


def test_air_lift_moves_any_number_of_us_troops_anywhere_but_north_vietnam():
    start = position({"hue": {"us_troops": 12}})
    assert "north-vietnam" not in offered(asked("us", "air_lift", start))
    after = do("us", "air_lift", start, ["sihanoukville", {"us_troops": 12}])
    assert after["spaces"] == {"sihanoukville": {"us_troops": 12}}


def test_air_lift_carries_no_police_or_bases():
    passengers = {"us_troops": 1, "irregulars_active": 1, "arvn_troops": 1, "rangers_underground": 1}
    start = position({"hue": passengers | {"arvn_police": 1, "us_bases": 1}})
    assert asked("us", "air_lift", start, ["saigon"]).pool == passengers


def test_air_lift_carries_four_other_pieces_in_all():
    start = position({"hue": {"arvn_troops": 3}, "kontum": {"arvn_troops": 3}})
    after = do("us", "air_lift", start, ["saigon", "hue", {"arvn_troops": 3}, "kontum"])
    assert after["spaces"] == {"saigon": {"arvn_troops": 4}, "kontum": {"arvn_troops": 2}}


def test_origins_and_destinations_together_make_air_lifts_four_spaces():
    start = position({city: {"us_troops": 1} for city in CITIES})
    after = do("us", "air_lift", start, ["saigon", *CITIES[:3]])
    assert after["spaces"] == {"saigon": {"us_troops": 3}} | {city: {"us_troops": 1} for city in CITIES[3:]}


# Air Strike


def test_air_strike_removes_up_to_a_die_of_pieces_and_shifts_the_space():
    start = position({"hue": {"arvn_police": 1, "nva_troops": 6}}, tracks={"trail": 0})
    assert asked("us", "air_strike", start, ["hue"], dice=5).most == 5
    after = do("us", "air_strike", start, ["hue", 5], dice=5)
    assert after["spaces"]["hue"] == {"arvn_police": 1, "nva_troops": 1, "support": -1}


def test_degrading_the_trail_uses_two_hits():
    after = do(
        "us", "air_strike", position({"hue": {"us_troops": 1, "nva_troops": 6}}), ["degrade", "hue"], dice=3
    )
    assert (after["tracks"]["trail"], after["spaces"]["hue"]["nva_troops"]) == (1, 5)


def test_air_strike_degrades_the_trail_once_at_most():
    assert do("us", "air_strike", position(), ["degrade"], dice=6)["tracks"]["trail"] == 1


def test_one_hit_cannot_degrade_the_trail():
    assert do("us", "air_strike", position(), dice=1)["tracks"]["trail"] == 2


def test_air_strike_needs_a_coin_piece_and_an_exposed_enemy():
    start = position(
        {
            "hue": {"us_bases": 1, "vc_bases": 1},
            "kontum": {"nva_troops": 1},
            "an-loc": {"us_troops": 1, VC_HIDDEN: 1, "vc_bases": 1},
            "tay-ninh": {"us_troops": 1, "vc_tunneled_bases": 1},
        }
    )
    assert offered(asked("us", "air_strike", start)) - {"done"} == {"hue", "degrade"}


def test_the_air_strike_die_is_rolled_once_a_turn():
    start = position({"hue": {"us_troops": 1}})
    assert "air_strike" not in offered(asked_in_turn("us", start, ["op_special", "air_strike"], dice=1))


# Govern


def test_govern_adds_three_aid_for_each_population():
    after = do("arvn", "govern", position({"hue": {"us_troops": 1, "support": 1}}))
    assert (after["tracks"]["aid"], after["spaces"]["hue"]["support"]) == (26, 1)


@pytest.mark.parametrize(("aid", "moved"), [(20, 2), (1, 1)])
def test_govern_turns_aid_into_patronage_and_costs_a_level_of_support(aid, moved):
    start = position({"hue": {"arvn_police": 1, "support": 2}}, tracks={"aid": aid})
    after = do("arvn", "govern", start, ["patronage"])
    assert (tracks(after, "aid", "patronage"), after["spaces"]["hue"]["support"]) == (
        (aid - moved, 20 + moved),
        1,
    )


def test_patronage_needs_more_arvn_cubes_than_us_troops():
    start = position({"hue": {"arvn_police": 1, "rangers_underground": 1, "us_troops": 1, "support": 1}})
    assert tracks(do("arvn", "govern", start), "aid", "patronage") == (26, 20)


def test_govern_needs_support_and_coin_control_outside_saigon():
    held = {"us_troops": 1, "support": 1}
    start = position(
        {"hue": held, "kontum": held, "saigon": held, "an-loc": {"us_troops": 1}, "da-nang": {"support": 2}}
    )
    assert offered(asked("arvn", "govern", start)) == {"hue", "kontum"}


def test_govern_takes_two_spaces():
    start = position({city: {"us_troops": 1, "support": 1} for city in CITIES})
    assert do("arvn", "govern", start, CITIES[:2])["tracks"]["aid"] == 26


# Transport


def test_transport_takes_six_troops_along_the_roads_to_several_destinations():
    start = position({"hue": {"arvn_troops": 8, "arvn_police": 1}})
    after = do("arvn", "transport", start, ["tay-ninh", {"arvn_troops": 4}, "ba-xuyen", {"arvn_troops": 2}])
    assert after["spaces"] == {
        "hue": {"arvn_troops": 2, "arvn_police": 1},
        "tay-ninh": {"arvn_troops": 4},
        "ba-xuyen": {"arvn_troops": 2},
    }


def test_transport_has_one_origin():
    start = position({"hue": {"arvn_troops": 1}, "kontum": {"arvn_troops": 1}})
    after = do("arvn", "transport", start, ["saigon", "hue"])
    assert after["spaces"] == {"saigon": {"arvn_troops": 1}, "kontum": {"arvn_troops": 1}}


def test_transport_stops_at_enemies_and_keeps_out_of_north_vietnam():
    start = position({"hue": {"arvn_troops": 1}, ROAD: {VC_HIDDEN: 1}})
    assert offered(asked("arvn", "transport", start)) == {ROAD, QUANG_TRI, "loc-hue-khe-sanh", "central-laos"}


def test_transport_turns_every_ranger_underground():
    start = position(
        {"hue": {"arvn_troops": 1}, "sihanoukville": {"rangers_active": 2, "irregulars_active": 1}}
    )
    after = do("arvn", "transport", start, ["saigon", "done"])
    assert after["spaces"]["sihanoukville"] == {"rangers_underground": 2, "irregulars_active": 1}


# Raid


def test_raiding_rangers_move_in_and_one_turns_active_to_remove_two():
    start = position({"hue": {"rangers_underground": 2}, QUANG_TRI: {VC_HIDDEN: 3}})
    after = do("arvn", "raid", start, [QUANG_TRI, "hue", {"rangers_underground": 2}, "yes"])
    assert after["spaces"] == {QUANG_TRI: {"rangers_underground": 1, "rangers_active": 1, VC_HIDDEN: 1}}


def test_an_active_ranger_moves_but_cannot_strike():
    start = position({"hue": {"rangers_active": 1}, QUANG_TRI: {VC_HIDDEN: 1}})
    after = do("arvn", "raid", start, [QUANG_TRI, "hue"])
    assert after["spaces"] == {QUANG_TRI: {"rangers_active": 1, VC_HIDDEN: 1}}


def test_raid_takes_two_spaces():
    start = position({city: {"rangers_underground": 1, VC_HIDDEN: 1} for city in CITIES})
    after = do("arvn", "raid", start, CITIES[:2])
    assert [city for city in CITIES if after["spaces"][city] == {"rangers_active": 1}] == CITIES[:2]
