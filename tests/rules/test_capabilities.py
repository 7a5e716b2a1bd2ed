"""Each side of each capability (5.3), in card order."""

import pytest
from rules.shorthand import (
    CITIES,
    NVA_ACTIVE,
    NVA_HIDDEN,
    ROAD,
    VC_ACTIVE,
    VC_HIDDEN,
    asked,
    at_coup,
    do,
    offered,
    take_turn,
    tracks,
)
from support.tables import position, run

from emptychair.games.fitl.coup.support import support_phase
from emptychair.games.fitl.rulebook import RULEBOOK


def unshaded(card, spaces=None, **fields):
    return position(spaces, lasting=[(card, "unshaded")], **fields)


def shaded(card, spaces=None, **fields):
    return position(spaces, lasting=[(card, "shaded")], **fields)


def in_cities(pieces, number=3):
    return dict.fromkeys(CITIES[:number], pieces)


def counts(position, piece, spaces=CITIES[:3]):
    return [position["spaces"].get(space, {}).get(piece, 0) for space in spaces]


NO_TRAIL = {"trail": 0}
BATTLE = {"us_troops": 1, "nva_troops": 5}


def test_top_gun_unshaded_degrades_two_boxes():
    assert do("us", "air_strike", unshaded(4, tracks={"trail": 3}), ["degrade"])["tracks"]["trail"] == 1


@pytest.mark.parametrize(("die", "trail"), [(3, 2), (4, 1)])
def test_top_gun_shaded_spends_the_hits_and_degrades_only_on_four_or_more(die, trail):
    after = do("us", "air_strike", shaded(4, {"hue": BATTLE}), ["degrade", "hue"], dice=[3, die])
    assert (after["tracks"]["trail"], after["spaces"]["hue"]["nva_troops"]) == (trail, 4)


def test_arc_light_unshaded_strikes_one_province_without_coin_pieces():
    spaces = ["hue", "north-vietnam", "tay-ninh"]
    start = unshaded(8, {space: {"nva_troops": 1} for space in spaces}, tracks=NO_TRAIL)
    assert offered(asked("us", "air_strike", start)) - {"done"} == {"north-vietnam", "tay-ninh"}
    assert counts(do("us", "air_strike", start, ["north-vietnam"]), "nva_troops", spaces) == [1, 0, 1]


@pytest.mark.parametrize(
    ("card", "side", "removed", "support"),
    [(8, "shaded", 1, -1), (8, "shaded", 2, -2), (20, "unshaded", 1, 0), (20, "unshaded", 2, -1)],
)
def test_arc_light_shaded_and_laser_guided_bombs_unshaded_change_a_strikes_shift(
    card, side, removed, support
):
    start = position({"hue": BATTLE}, tracks=NO_TRAIL, lasting=[(card, side)])
    assert counts(do("us", "air_strike", start, ["hue", removed]), "support", ["hue"]) == [support]


def test_abrams_unshaded_takes_a_base_first_in_one_space():
    start = unshaded(11, in_cities(BATTLE | {"nva_bases": 1}, 2))
    after = do("us", "assault", start, ["an-loc", "yes", "cam-ranh"])
    assert (counts(after, "nva_bases"), counts(after, "nva_troops")) == ([0, 1, 0], [5, 4, 0])


def test_abrams_unshaded_reaches_a_base_behind_underground_guerrillas_but_no_tunnel():
    hidden = {"us_troops": 2, VC_HIDDEN: 1, "vc_tunneled_bases": 1}
    assert (
        do("us", "assault", unshaded(11, {"hue": hidden | {"vc_bases": 1}}), ["yes"])["spaces"]["hue"]
        == hidden
    )


def test_abrams_shaded_holds_us_assault_to_two_spaces():
    assert counts(do("us", "assault", shaded(11, in_cities(BATTLE)), CITIES[:2]), "nva_troops") == [4, 4, 5]


def test_abrams_shaded_leaves_arvn_alone():
    start = shaded(11, in_cities({"arvn_troops": 2, "nva_troops": 1}))
    assert counts(do("arvn", "assault", start, CITIES[:3]), "nva_troops") == [0, 0, 0]


def test_cobras_unshaded_remove_an_active_enemy_in_two_sweep_spaces():
    start = unshaded(13, in_cities({"arvn_police": 1, VC_HIDDEN: 2}))
    after = do("arvn", "sweep", start, [*CITIES[:3], "yes", "yes"])
    assert (counts(after, VC_HIDDEN), counts(after, VC_ACTIVE)) == ([1, 1, 1], [0, 0, 1])


@pytest.mark.parametrize(("die", "casualties"), [(3, {"us_troops": 1}), (4, {})])
def test_cobras_shaded_cost_an_assault_a_us_troop_on_three_or_less(die, casualties):
    assert do("us", "assault", shaded(13, {"hue": BATTLE}), dice=die)["casualties"] == casualties


def test_patton_unshaded_adds_two_hits_in_two_spaces_outside_the_lowlands():
    spaces = ["ba-xuyen", *CITIES[:3]]
    answers = ["ba-xuyen", "an-loc", "yes", "cam-ranh", "yes", "can-tho"]
    after = do("us", "assault", unshaded(14, dict.fromkeys(spaces, BATTLE)), answers)
    assert counts(after, "nva_troops", spaces) == [4, 2, 2, 4]


def test_patton_shaded_lets_nva_remove_two_cubes_that_patrolled():
    start = shaded(14, {"hue": {"us_troops": 3}, ROAD: {"us_troops": 1}})
    after = do("us", "patrol", start, [ROAD, {"us_troops": 3}, ROAD, {"us_troops": 2}], spaces=1)
    assert (after["spaces"], after["casualties"]) == ({ROAD: {"us_troops": 2}}, {"us_troops": 2})


@pytest.mark.parametrize(("origin", "left"), [("done", 1), ("kontum", 0)])
def test_combined_action_platoons_unshaded_place_or_move_one_free_police(origin, left):
    start = unshaded(18, {"hue": {"us_troops": 1}, "kontum": {"arvn_police": 1}})
    after = do("us", "train", start, ["hue", "police", origin, "done"])
    assert (counts(after, "arvn_police", ["hue", "kontum"]), after["tracks"]["arvn_resources"]) == (
        [1, left],
        30,
    )
    assert "police" not in offered(asked("us", "train", start, ["hue", "police", origin, "hue"]))


def test_combined_action_platoons_shaded_hold_us_sweep_to_two_spaces():
    start = shaded(18, in_cities({"irregulars_active": 1, VC_HIDDEN: 1}))
    assert counts(do("us", "sweep", start, CITIES[:2]), VC_ACTIVE) == [1, 1, 0]


def test_cords_unshaded_lets_us_training_pacify_two_spaces():
    after = do(
        "us", "train", unshaded(19, in_cities({"us_troops": 1})), ["an-loc", "pacify", 2, "cam-ranh", 1]
    )
    assert (counts(after, "support"), after["tracks"]["arvn_resources"]) == ([2, 1, 0], 21)


def test_cords_shaded_stops_us_training_at_passive_support():
    assert (
        do("us", "train", shaded(19, {"hue": {"us_troops": 1}}), ["hue", "pacify"])["spaces"]["hue"][
            "support"
        ]
        == 1
    )


def test_laser_guided_bombs_shaded_hold_an_air_strike_to_two_pieces_in_all():
    after = do(
        "us", "air_strike", shaded(20, in_cities(BATTLE), tracks=NO_TRAIL), ["an-loc", 1, "cam-ranh"], dice=6
    )
    assert counts(after, "nva_troops") == [4, 4, 5]


@pytest.mark.parametrize(
    ("space", "troops", "active_left"),
    [("hue", 2, 2), ("quang-nam", 1, 3)],
    ids=["one of its hits", "even with no hits"],
)
def test_search_and_destroy_unshaded_takes_one_underground_guerrilla(space, troops, active_left):
    start = unshaded(28, {space: {"us_troops": troops, VC_HIDDEN: 2, VC_ACTIVE: 3}})
    after = do("us", "assault", start, ["yes"] if troops > 1 else [])
    assert after["spaces"][space] == {"us_troops": troops, VC_HIDDEN: 1, VC_ACTIVE: active_left}


@pytest.mark.parametrize("faction", ["us", "arvn"])
def test_search_and_destroy_shaded_shifts_an_assaulted_province_but_no_city(faction):
    spaces = ["hue", "ba-xuyen"]
    start = shaded(28, {space: {f"{faction}_troops": 2, "nva_troops": 1} for space in spaces})
    assert counts(do(faction, "assault", start, spaces), "support", spaces) == [0, -1]


def test_aaa_unshaded_lets_only_a_rally_in_one_space_improve_the_trail():
    assert "improve_trail" in offered(asked("nva", "rally", unshaded(31), ["hue"]))
    assert "improve_trail" not in offered(asked("nva", "rally", unshaded(31), ["hue", "kontum"]))


@pytest.mark.parametrize(("trail", "others"), [(2, []), (3, []), (3, [(4, "unshaded")])])
def test_aaa_shaded_keeps_air_strikes_from_taking_the_trail_below_two(trail, others):
    start = position(tracks={"trail": trail}, lasting=[(31, "shaded"), *others])
    assert do("us", "air_strike", start, ["degrade"] if trail > 2 else [])["tracks"]["trail"] == 2


@pytest.mark.parametrize(("side", "spaces"), [("unshaded", 1), ("shaded", 3)])
def test_long_range_guns_set_the_spaces_of_a_bombard(side, spaces):
    start = position(in_cities({"nva_troops": 3, "us_troops": 3}, 4), lasting=[(32, side)])
    assert do("nva", "bombard", start, CITIES[:spaces])["casualties"] == {"us_troops": spaces}


def test_migs_unshaded_cost_nva_six_at_reset():
    assert (
        run(at_coup(lasting=[(33, "unshaded")]), RULEBOOK.round.play, ["done"])["tracks"]["nva_resources"]
        == 20 + 2 * 2 - 6
    )


@pytest.mark.parametrize(("others", "casualties"), [([], {"us_troops": 1}), ([(4, "unshaded")], {})])
def test_migs_shaded_cost_a_troop_for_degrading_the_trail_unless_top_gun_is_unshaded(others, casualties):
    assert (
        do("us", "air_strike", position(lasting=[*others, (33, "shaded")]), ["degrade"])["casualties"]
        == casualties
    )


def test_sa_2s_unshaded_remove_an_nva_piece_outside_the_south_with_each_degrade():
    safe = {"hue": {"nva_troops": 1}, "central-laos": {"nva_tunneled_bases": 1, VC_ACTIVE: 1}}
    assert (
        do("us", "air_strike", unshaded(34, safe | {"north-vietnam": {"nva_bases": 1}}), ["degrade"])[
            "spaces"
        ]
        == safe
    )


def test_sa_2s_shaded_improve_the_trail_two_boxes_for_the_same_price():
    assert tracks(do("nva", "rally", shaded(34), ["improve_trail"]), "trail", "nva_resources") == (4, 18)


def test_pt_76_unshaded_costs_a_troop_before_the_attack_is_counted():
    after = do("nva", "attack", unshaded(45, {"hue": {"nva_troops": 4, "arvn_police": 3}}))
    assert after["spaces"]["hue"] == {"nva_troops": 3, "arvn_police": 2}


def test_pt_76_unshaded_costs_a_troop_in_an_attacks_ambush_too():
    start = unshaded(45, {"hue": {"nva_troops": 1, NVA_HIDDEN: 1, "arvn_police": 1}})
    assert take_turn("nva", start, ["op_special", "attack", "ambush"])["spaces"]["hue"] == {NVA_ACTIVE: 1}


def test_pt_76_shaded_scores_a_hit_for_each_troop_in_one_space():
    start = shaded(45, in_cities({"nva_troops": 3, "arvn_police": 5}, 2))
    assert counts(do("nva", "attack", start, [*CITIES[:2], "an-loc"]), "arvn_police") == [2, 4, 0]


def test_armored_cavalry_unshaded_assaults_a_transport_destination_for_nothing():
    start = unshaded(61, {"hue": {"arvn_troops": 4}, "da-nang": {"nva_troops": 3}})
    after = do("arvn", "transport", start, ["da-nang", {"arvn_troops": 4}, "da-nang"])
    assert after["spaces"] == {"da-nang": {"arvn_troops": 4, "nva_troops": 1}}
    assert after["tracks"]["arvn_resources"] == 30


def test_armored_cavalry_shaded_transports_only_rangers():
    after = do(
        "arvn", "transport", shaded(61, {"hue": {"arvn_troops": 2, "rangers_underground": 1}}), ["saigon"]
    )
    assert after["spaces"] == {"hue": {"arvn_troops": 2}, "saigon": {"rangers_underground": 1}}


def test_mandate_of_heaven_unshaded_spares_the_support_of_one_govern_space():
    start = unshaded(86, in_cities({"arvn_police": 1, "support": 2}))
    after = do("arvn", "govern", start, ["an-loc", "patronage", "yes", "cam-ranh", "patronage"])
    assert (counts(after, "support"), after["tracks"]["patronage"]) == ([2, 1, 2], 22)


def test_mandate_of_heaven_shaded_holds_govern_and_arvn_pacification_to_one_space():
    start = shaded(86, in_cities({"arvn_police": 1, "arvn_troops": 1, "support": 1}))
    assert do("arvn", "govern", start, ["an-loc", "aid"])["tracks"]["aid"] == 23
    assert counts(run(start, support_phase, ["an-loc"]), "support") == [2, 1, 1]


@pytest.mark.parametrize(("faction", "guerrillas"), [("vc", VC_HIDDEN), ("nva", NVA_HIDDEN)])
def test_booby_traps_unshaded_hold_ambush_to_one_space(faction, guerrillas):
    start = unshaded(101, in_cities({guerrillas: 1, "us_troops": 1}))
    assert do(faction, "ambush", start, ["an-loc"])["casualties"] == {"us_troops": 1}


@pytest.mark.parametrize(
    ("faction", "die", "left", "casualties"),
    [("us", 3, 1, {"us_troops": 1}), ("us", 4, 2, {}), ("arvn", 3, 1, {})],
)
def test_booby_traps_shaded_take_a_sweeping_troop_afterward_on_three_or_less(faction, die, left, casualties):
    troops = f"{faction}_troops"
    after = do(faction, "sweep", shaded(101, {"hue": {troops: 2, VC_HIDDEN: 2}}), ["hue", "done"], dice=die)
    assert (after["spaces"]["hue"], after["casualties"]) == ({troops: left, VC_ACTIVE: 2}, casualties)


@pytest.mark.parametrize(("guards", "face"), [({}, VC_HIDDEN), ({"arvn_police": 1}, VC_ACTIVE)])
def test_main_force_bns_unshaded_reveal_a_march_of_more_than_one(guards, face):
    after = do("vc", "march", unshaded(104, {"hue": {VC_HIDDEN: 1}, ROAD: guards}), [ROAD])
    assert after["spaces"] == {ROAD: guards | {face: 1}}


def test_main_force_bns_shaded_remove_two_in_one_vc_ambush_space():
    start = shaded(104, in_cities({VC_HIDDEN: 1, NVA_HIDDEN: 1, "us_troops": 3}))
    assert counts(do("vc", "ambush", start, ["an-loc", "yes", "cam-ranh"]), "us_troops") == [1, 2, 3]
    assert counts(do("nva", "ambush", start, CITIES[:2]), "us_troops") == [2, 2, 3]


def test_cadres_unshaded_use_up_two_guerrillas_for_terror_or_agitation():
    start = unshaded(116, {"hue": {VC_HIDDEN: 2}, "kontum": {VC_HIDDEN: 1}})
    assert do("vc", "terror", start)["spaces"] == {
        "hue": {"support": -1, "terror": 1},
        "kontum": {VC_HIDDEN: 1},
    }
    assert run(start, support_phase, ["hue", 2])["spaces"] == {
        "hue": {"support": -2},
        "kontum": {VC_HIDDEN: 1},
    }


def test_cadres_shaded_agitate_in_one_rally_space_with_a_base_even_under_coin_control():
    start = shaded(116, in_cities({"vc_bases": 1, "us_troops": 5}))
    after = do("vc", "rally", start, ["an-loc", {VC_HIDDEN: 1}, "yes", 2, "cam-ranh", {VC_HIDDEN: 1}, "done"])
    assert (counts(after, "support"), after["tracks"]["vc_resources"]) == ([-2, 0, 0], 20 - 2 - 2)


def test_cadres_shaded_need_a_base_that_was_there_before():
    after = do("vc", "rally", shaded(116, {"hue": {VC_HIDDEN: 2}}), ["hue", "base", "done"])
    assert after["spaces"] == {"hue": {"vc_bases": 1}}
