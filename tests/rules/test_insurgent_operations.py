"""Rally, March, Attack and Terror (3.3)."""

import pytest
from rules.shorthand import (
    NVA_ACTIVE,
    NVA_HIDDEN,
    QUANG_TRI,
    ROAD,
    VC_ACTIVE,
    VC_HIDDEN,
    asked,
    do,
    offered,
    tracks,
)
from support.tables import position, run

from emptychair.core.spaces import each, set_of
from emptychair.games.fitl.actions.base import Grant, Turn
from emptychair.games.fitl.board.spaces import EVERYWHERE, IDS, INDEX
from emptychair.games.fitl.operations.march import March

# Rally


@pytest.mark.parametrize(("faction", "guerrillas"), [("vc", VC_HIDDEN), ("nva", NVA_HIDDEN)])
def test_rally_places_one_guerrilla_for_one_resource(faction, guerrillas):
    after = do(faction, "rally", position(), ["hue", "tay-ninh", "done"])
    assert after["spaces"] == {"hue": {guerrillas: 1}, "tay-ninh": {guerrillas: 1}}
    assert after["tracks"][f"{faction}_resources"] == 18


def test_rally_is_barred_by_support_and_from_locs_but_not_by_coin_control():
    choices = offered(asked("vc", "rally", position({"hue": {"support": 1}, "kontum": {"us_troops": 5}})))
    assert choices & {"hue", "kontum", ROAD} == {"kontum"}


def test_vc_rallies_up_to_population_plus_its_bases():
    start = position({"tay-ninh": {"vc_bases": 1, "vc_tunneled_bases": 1}})
    assert asked("vc", "rally", start, ["tay-ninh"]).most == 2 + 2


def test_nva_rallies_up_to_the_trail_plus_its_bases():
    start = position({"tay-ninh": {"nva_bases": 1, "vc_bases": 1}}, tracks={"trail": 3})
    assert asked("nva", "rally", start, ["tay-ninh"]).most == 3 + 1


def test_rally_turns_two_guerrillas_into_a_base():
    after = do("nva", "rally", position({"hue": {NVA_ACTIVE: 3}}), ["hue", "base", "done"])
    assert (after["spaces"], after["tracks"]["nva_resources"]) == (
        {"hue": {NVA_ACTIVE: 1, "nva_bases": 1}},
        19,
    )


def test_only_vc_may_rally_its_guerrillas_underground_at_a_base():
    start = position({"hue": {VC_ACTIVE: 3, "vc_bases": 1}, "kontum": {NVA_ACTIVE: 3, "nva_bases": 1}})
    assert do("vc", "rally", start, ["hue", "hide", "done"])["spaces"]["hue"] == {VC_HIDDEN: 3, "vc_bases": 1}
    assert offered(asked("nva", "rally", start, ["kontum"])) == {"guerrillas", "base"}


def test_nva_may_improve_the_trail_once_for_two_resources_without_selecting_a_space():
    assert tracks(do("nva", "rally", position(), ["improve_trail"]), "trail", "nva_resources") == (3, 18)


@pytest.mark.parametrize(
    ("faction", "changes"), [("vc", {}), ("nva", {"trail": 4}), ("nva", {"nva_resources": 1})]
)
def test_the_trail_is_not_improved_by_vc_past_four_or_on_credit(faction, changes):
    assert "improve_trail" not in offered(asked(faction, "rally", position(tracks=changes)))


def test_rally_ends_when_resources_do():
    after = do("vc", "rally", position(tracks={"vc_resources": 2}), ["hue", "kontum"])
    assert after["tracks"]["vc_resources"] == 0


# March


def test_march_pays_once_for_each_destination_and_nothing_for_a_loc():
    start = position({"hue": {VC_HIDDEN: 2}, "quang-nam": {VC_HIDDEN: 1}})
    after = do("vc", "march", start, [QUANG_TRI, "hue", {VC_HIDDEN: 1}, "quang-nam", ROAD])
    assert after["spaces"] == {QUANG_TRI: {VC_HIDDEN: 2}, ROAD: {VC_HIDDEN: 1}}
    assert after["tracks"]["vc_resources"] == 19


def test_without_resources_a_march_reaches_only_locs():
    start = position({"hue": {VC_HIDDEN: 1}}, tracks={"vc_resources": 0})
    assert offered(asked("vc", "march", start)) == {ROAD, "loc-hue-khe-sanh"}


@pytest.mark.parametrize(
    ("space", "contents", "face"),
    [
        (QUANG_TRI, {"support": 1, "arvn_police": 1}, VC_HIDDEN),
        (QUANG_TRI, {"support": 1, "arvn_police": 1, "irregulars_underground": 1}, VC_ACTIVE),
        (QUANG_TRI, {"support": 2, "arvn_police": 1, "us_bases": 2}, VC_HIDDEN),
        (QUANG_TRI, {"us_troops": 9}, VC_HIDDEN),
        (ROAD, {"us_troops": 2}, VC_ACTIVE),
    ],
)
def test_a_group_is_seen_at_support_or_on_a_loc_if_it_and_coin_forces_exceed_three(space, contents, face):
    after = do("vc", "march", position({"hue": {VC_HIDDEN: 2}, space: contents}), [space, {VC_HIDDEN: 2}])
    assert after["spaces"] == {space: contents | {face: 2}}


def test_marching_troops_count_toward_the_size_of_their_group():
    group = {"nva_troops": 3, NVA_HIDDEN: 1}
    assert do("nva", "march", position({"hue": group}), [ROAD, group])["spaces"] == {
        ROAD: {"nva_troops": 3, NVA_ACTIVE: 1}
    }


def test_groups_from_different_spaces_are_counted_apart():
    start = position({"hue": {VC_HIDDEN: 3}, "da-nang": {VC_HIDDEN: 3}})
    after = do("vc", "march", start, [ROAD, "hue", {VC_HIDDEN: 3}, "da-nang", {VC_HIDDEN: 3}])
    assert after["spaces"] == {ROAD: {VC_HIDDEN: 6}}


def test_a_group_cannot_slip_in_unseen_a_few_at_a_time():
    after = do("vc", "march", position({"hue": {VC_HIDDEN: 4}}), [ROAD, {VC_HIDDEN: 2}] * 2)
    assert after["spaces"] == {ROAD: {VC_ACTIVE: 4}}


@pytest.mark.parametrize(("trail", "cost"), [(1, 5), (3, 5), (4, 0)])
def test_nva_marches_the_length_of_the_trail_in_one_step(trail, cost):
    # By Central Laos, Southern Laos, Northeast Cambodia and The Fishhook.
    start = position({"north-vietnam": {"nva_troops": 5}}, tracks={"trail": trail})
    after = do("nva", "march", start, ["tay-ninh", {"nva_troops": 5}])
    assert (after["spaces"], after["tracks"]["nva_resources"]) == ({"tay-ninh": {"nva_troops": 5}}, 20 - cost)


def test_a_second_group_does_not_pay_again_for_the_trail_spaces():
    start = position({"north-vietnam": {"nva_troops": 2}})
    after = do("nva", "march", start, ["binh-dinh", {"nva_troops": 1}, "pleiku-darlac"])
    assert after["tracks"]["nva_resources"] == 20 - 3 - 1


def test_a_trail_march_goes_only_as_far_as_resources_reach():
    start = position({"north-vietnam": {"nva_troops": 1}}, tracks={"nva_resources": 2})
    choices = offered(asked("nva", "march", start))
    assert choices & {"southern-laos", "quang-nam", "loc-kontum-dak-to", "binh-dinh"} == {
        "southern-laos",
        "quang-nam",
        "loc-kontum-dak-to",
    }


@pytest.mark.parametrize(
    ("faction", "pieces", "trail", "grant"),
    [("vc", VC_HIDDEN, 4, {}), ("nva", NVA_HIDDEN, 0, {}), ("nva", NVA_HIDDEN, 4, {"spaces": 1})],
)
def test_the_trail_is_closed_to_vc_at_zero_and_in_a_limited_march(faction, pieces, trail, grant):
    start = position({"north-vietnam": {pieces: 1}}, tracks={"trail": trail})
    assert offered(asked(faction, "march", start, **grant)) == {"central-laos", QUANG_TRI, "loc-hue-khe-sanh"}


@pytest.mark.parametrize("trail", [0, 2, 4])
@pytest.mark.parametrize("resources", [0, 1, 3])
@pytest.mark.parametrize(
    "grant", [{}, {"spaces": 2}, {"origins": ~(1 << INDEX["the-fishhook"])}, {"among": 0x5EDB_7BEF_DDF7}]
)
def test_a_march_is_open_from_just_the_origins_that_have_a_path(trail, resources, grant):
    def compare(play):
        march = Turn(play.seat("nva"), Grant(**grant)).begin(March)
        for destination in each(EVERYWHERE):
            origins = each(march.origins() & march.routes()[destination])
            with_path = set_of(origin for origin in origins if march.path(origin, destination))
            assert march.sources(destination) == with_path
            assert march.reachable() >> destination & 1 == bool(with_path)

    spaces = {id: {"nva_troops": 1} for id in ("north-vietnam", "southern-laos", "the-fishhook", *IDS[::7])}
    run(position(spaces, tracks={"trail": trail, "nva_resources": resources}), compare)


def test_at_trail_four_a_march_that_keeps_out_of_laos_and_cambodia_still_pays():
    start = position({"hue": {"nva_troops": 1}}, tracks={"trail": 4})
    assert do("nva", "march", start, [QUANG_TRI])["tracks"]["nva_resources"] == 19


# Attack


@pytest.mark.parametrize(("die", "answers", "police"), [(3, [2], 1), (4, [], 3)])
def test_guerrillas_turn_active_and_remove_two_on_a_roll_up_to_their_number(die, answers, police):
    start = position({"hue": {VC_HIDDEN: 2, VC_ACTIVE: 1, NVA_HIDDEN: 3, "arvn_police": 3}})
    after = do("vc", "attack", start, answers, dice=die)
    assert after["spaces"]["hue"] == {VC_ACTIVE: 3, NVA_HIDDEN: 3, "arvn_police": police}
    assert after["tracks"]["vc_resources"] == 19


def test_nva_troops_remove_one_piece_for_every_two_and_leave_guerrillas_hidden():
    start = position({"hue": {"nva_troops": 5, NVA_HIDDEN: 1, "arvn_police": 3}})
    after = do("nva", "attack", start, ["troops"])
    assert after["spaces"]["hue"] == {"nva_troops": 5, NVA_HIDDEN: 1, "arvn_police": 1}


def test_attack_takes_bases_last():
    start = position({"hue": {"nva_troops": 4, "rangers_underground": 1, "arvn_police": 1, "us_bases": 1}})
    assert do("nva", "attack", start)["spaces"]["hue"] == {"nva_troops": 4, "us_bases": 1}


def test_us_losses_are_casualties_and_each_troop_or_base_costs_an_attacker():
    us = {"us_troops": 1, "irregulars_underground": 1, "us_bases": 1}
    after = do("nva", "attack", position({"hue": us | {"nva_troops": 6}}))
    assert (after["spaces"], after["casualties"]) == ({"hue": {"nva_troops": 4}}, us)


def test_attrition_falls_on_the_guerrillas_that_attacked():
    start = position({"hue": {"nva_troops": 2, NVA_HIDDEN: 4, "us_troops": 2}})
    assert do("nva", "attack", start, ["guerrillas", 2])["spaces"] == {
        "hue": {"nva_troops": 2, NVA_ACTIVE: 2}
    }


# Terror


def test_vc_terror_activates_one_guerrilla_marks_the_space_and_shifts_it():
    after = do("vc", "terror", position({"hue": {VC_HIDDEN: 2}, "kontum": {VC_ACTIVE: 2}}))
    assert after["spaces"]["hue"] == {VC_HIDDEN: 1, VC_ACTIVE: 1, "support": -1, "terror": 1}
    assert after["tracks"]["vc_resources"] == 19


@pytest.mark.parametrize(("before", "after"), [(2, 1), (1, 0), (0, 0), (-1, -1)])
def test_nva_terror_needs_only_a_troop_and_shifts_only_support(before, after):
    hue = do("nva", "terror", position({"hue": {"nva_troops": 1, "support": before}}))["spaces"]["hue"]
    assert (hue.get("support", 0), hue["terror"]) == (after, 1)


def test_terror_adds_no_second_marker():
    after = do("vc", "terror", position({"hue": {VC_HIDDEN: 1, "terror": 1}}))
    assert after["spaces"]["hue"] == {VC_ACTIVE: 1, "support": -1, "terror": 1}


def test_sabotage_costs_nothing():
    start = position({ROAD: {VC_HIDDEN: 1}, "hue": {VC_HIDDEN: 1}}, tracks={"vc_resources": 0})
    assert do("vc", "terror", start)["spaces"] == {ROAD: {VC_ACTIVE: 1, "terror": 1}, "hue": {VC_HIDDEN: 1}}
