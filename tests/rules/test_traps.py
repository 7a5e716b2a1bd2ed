"""Kinds of fault that players have met in other programs for this game."""

import pytest
from rules.shorthand import (
    CITIES,
    MEKONG,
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
    second_after,
    take_turn,
    tracks,
)
from support.tables import EVERYONE, position, question_after, run

from emptychair.games.fitl.actions.base import Turn
from emptychair.games.fitl.board.pieces import group_of
from emptychair.games.fitl.board.spaces import INDEX
from emptychair.games.fitl.catalogue import ACTIVITIES
from emptychair.games.fitl.coup.commitment import commitment_phase
from emptychair.games.fitl.coup.resources import resources_phase
from emptychair.games.fitl.rulebook import RULEBOOK

TWO_BASES = {"vc_bases": 1, "nva_tunneled_bases": 1}

# Stacking


@pytest.mark.parametrize(
    ("space", "before", "admitted"),
    [
        ("hue", {"vc_bases": 1}, {"us_troops": 1, "us_bases": 1}),
        ("hue", TWO_BASES, {"us_troops": 1}),
        (ROAD, {}, {"us_troops": 1}),
        ("north-vietnam", {"vc_bases": 1}, {}),
    ],
)
def test_no_placement_breaks_stacking(space, before, admitted):
    group = group_of({"us_troops": 1, "us_bases": 2})
    after = run(position({space: before}), lambda play: play.state.place(group, INDEX[space]))
    assert after["spaces"] == {space: before | admitted}


def test_rally_and_train_offer_no_third_base():
    start = position({"hue": {"vc_bases": 1, "us_bases": 1, VC_ACTIVE: 2, "arvn_police": 3}})
    assert offered(asked("vc", "rally", start, ["hue"])) == {"guerrillas", "hide"}
    assert offered(asked("arvn", "train", start, ["hue"])) == {"rangers", "cubes"}


def test_commitment_puts_no_third_base_in_a_space_and_none_on_a_loc():
    start = position({"saigon": TWO_BASES, "hue": {"us_bases": 1}, "kontum": {"arvn_police": 1}})
    assert offered(question_after(start, commitment_phase, ["hue", "move_base"])) == {"kontum", "done"}
    for space in ("saigon", ROAD):
        after = run(start, commitment_phase, [space, 1, "done"])
        assert after["spaces"][space] == start["spaces"].get(space, {}) | {"us_troops": 1}


@pytest.mark.parametrize("policy", ["jfk", "lbj", "nixon"])
@pytest.mark.parametrize("die", [1, 6])
def test_a_bots_commitment_puts_no_third_base_in_a_space(policy, die):
    start = position({"saigon": TWO_BASES | {"arvn_police": 5}}, players=[], us_policy=policy)
    spaces = run(start, commitment_phase, dice=die)["spaces"]
    assert not any("us_bases" in contents for contents in spaces.values())


# Empty pools


def test_terror_with_no_marker_left_still_shifts():
    after = do("vc", "terror", position({"hue": {VC_HIDDEN: 1}, "saigon": {"terror": 15}}))
    assert after["spaces"]["hue"] == {VC_ACTIVE: 1, "support": -1}


def test_a_coup_with_no_marker_left_sabotages_nothing():
    assert run(position({"saigon": {"terror": 15}}), resources_phase)["tracks"]["econ"] == 15


def test_a_cube_that_cannot_be_replaced_is_removed():
    start = position({"hue": {VC_HIDDEN: 30, "arvn_police": 1}})
    assert do("vc", "subvert", start, ["replace"])["spaces"]["hue"] == {VC_HIDDEN: 30}


def test_migs_take_no_troop_when_none_is_available():
    after = do(
        "us", "air_strike", position({"hue": {"us_troops": 40}}, lasting=[(33, "shaded")]), ["degrade"]
    )
    assert (after["casualties"], after["tracks"]["trail"]) == ({}, 1)


def test_a_player_with_an_empty_pool_is_offered_pieces_from_the_map():
    question = asked("vc", "rally", position({"tay-ninh": {VC_ACTIVE: 30}}), ["hue"])
    assert offered(question) == {"tay-ninh", "done"}


@pytest.mark.parametrize("faction", EVERYONE)
def test_a_bot_with_no_pieces_at_all_finishes_its_turn(faction):
    box = {"us_troops": 40, "us_bases": 6, "irregulars_underground": 6, "arvn_troops": 30, "arvn_police": 30}
    box |= {"rangers_underground": 6, "arvn_bases": 3, "nva_troops": 40, NVA_HIDDEN: 20, "nva_bases": 9}
    box |= {VC_HIDDEN: 30, "vc_bases": 9}
    sequence = second_after("op_only", "us" if faction == "vc" else "vc") | {"eligible": [faction]}
    start = position(players=[], out_of_play=box, sequence=sequence)
    after = take_turn(faction, start, [])
    assert (after["spaces"], after["sequence"]["eligible"]) == ({}, [])


# Endless loops


@pytest.mark.parametrize("die", [1, 6])
@pytest.mark.parametrize("card", ["A", "B", "C", "D", "E", "F"])
def test_a_us_bot_with_troops_to_shuttle_finishes_its_turn(card, die):
    garrison = {"us_troops": 4, "arvn_troops": 1, VC_HIDDEN: 1, "support": 1}
    spaces = dict.fromkeys(CITIES, garrison) | {ROAD: {VC_HIDDEN: 2}, MEKONG: {"us_troops": 1, VC_ACTIVE: 1}}
    start = position(spaces, players=[], sequence=second_after("event"))
    start["bot_deck"].sort(key=lambda name: name != card)
    assert "us" not in take_turn("us", start, [], dice=die)["sequence"]["eligible"]


@pytest.mark.parametrize("die", [1, 6])
@pytest.mark.parametrize("card", ["G", "H", "J", "K", "L", "M"])
def test_an_arvn_bot_that_cannot_reach_the_locs_it_wants_finishes_its_turn(card, die):
    spaces = {"hue": {"arvn_police": 6, "arvn_troops": 6}, ROAD: {"nva_troops": 9}, MEKONG: {VC_HIDDEN: 9}}
    start = position(spaces, players=[], sequence=second_after("event", "vc"))
    start["bot_deck"].sort(key=lambda name: name != card)
    assert "arvn" not in take_turn("arvn", start, [], dice=die)["sequence"]["eligible"]


# Stale candidates


def test_a_space_that_an_air_strike_has_cleared_is_no_longer_offered_for_assault():
    start = position({city: {"us_troops": 1, "nva_troops": 1} for city in CITIES[:3]})
    answers = ["op_special", "assault", "an-loc", "air_strike", "cam-ranh", "done"]
    assert offered(asked_in_turn("us", start, answers)) == {"can-tho", "done"}


def test_a_space_that_tax_has_moved_to_support_is_no_longer_offered_for_rally():
    start = position({"hue": {VC_HIDDEN: 1}})
    assert "hue" not in offered(asked_in_turn("vc", start, ["op_special", "rally", "tax"]))


# Moving twice


@pytest.mark.parametrize(("faction", "guerrillas"), [("vc", VC_HIDDEN), ("nva", NVA_HIDDEN)])
def test_a_piece_that_marched_onto_a_loc_marches_no_further(faction, guerrillas):
    assert do(faction, "march", position({"hue": {guerrillas: 1}}), [ROAD])["spaces"] == {
        ROAD: {guerrillas: 1}
    }


def test_a_piece_that_was_seen_on_its_march_marches_no_further():
    after = do("vc", "march", position({"hue": {VC_HIDDEN: 1}, ROAD: {"us_troops": 3}}), [ROAD])
    assert after["spaces"] == {ROAD: {"us_troops": 3, VC_ACTIVE: 1}}


def test_the_pieces_that_were_in_a_destination_already_may_still_march():
    start = position({"hue": {"nva_troops": 1}, ROAD: {"nva_troops": 2}})
    assert asked("nva", "march", start, [ROAD, "da-nang"]).pool == {"nva_troops": 2}


def test_only_the_trail_lets_a_piece_march_again():
    after = do("nva", "march", position({"north-vietnam": {"nva_troops": 1}}), ["central-laos", "quang-nam"])
    assert (after["spaces"], after["tracks"]["nva_resources"]) == ({"quang-nam": {"nva_troops": 1}}, 18)


@pytest.mark.parametrize("special", ["ambush", "tax"])
def test_a_guerrilla_that_turns_active_after_its_march_marches_no_further(special):
    start = position({"hue": {VC_HIDDEN: 1}, QUANG_TRI: {"arvn_police": 1}})
    after = take_turn("vc", start, ["op_special", "march", QUANG_TRI, special])
    assert after["spaces"][QUANG_TRI][VC_ACTIVE] == 1


def test_a_troop_that_has_swept_cannot_sweep_again_after_an_air_lift():
    answers = ["op_special", "sweep", QUANG_TRI, "air_lift", "saigon"]
    assert offered(asked_in_turn("us", position({"hue": {"us_troops": 1}}), answers)) == {"saigon", "done"}


# Limits of an action


def test_a_turn_offers_one_special_activity():
    start = position({"hue": {VC_HIDDEN: 3, "arvn_police": 2}})
    assert "tax" in reasons(asked_in_turn("vc", start, ["op_special", "rally", "subvert", "remove"]))


def test_the_turn_itself_refuses_a_second_special_activity():
    def act(play):
        turn = Turn(play.seat("vc"), special=True)
        turn.seat.conduct(turn.begin(ACTIVITIES["tax"]))
        turn.begin(ACTIVITIES["subvert"])

    with pytest.raises(ValueError, match="has had its Special Activity"):
        run(position({"hue": {VC_HIDDEN: 3, "arvn_police": 2}}), act)


def test_a_limited_patrol_has_one_destination_and_assaults_nowhere_else():
    start = position({"hue": {"us_troops": 2}, ROAD: {VC_ACTIVE: 1}, MEKONG: {"us_troops": 1, VC_ACTIVE: 1}})
    question = asked("us", "patrol", start, [ROAD, "hue", {"us_troops": 1}, "done"], spaces=1)
    assert offered(question) == {ROAD, "done"}


# Free actions


@pytest.mark.parametrize(
    ("faction", "name", "answers"),
    [
        ("arvn", "train", ["hue", "base"]),
        ("arvn", "train", ["kontum", "cubes", {"arvn_police": 1}]),
        ("arvn", "patrol", [ROAD, {"arvn_troops": 4}]),
        ("arvn", "sweep", [QUANG_TRI, {"arvn_troops": 4}]),
        ("arvn", "assault", []),
        ("us", "assault", ["with_arvn"]),
        ("vc", "rally", ["kontum"]),
        ("vc", "march", [QUANG_TRI]),
        ("vc", "attack", []),
        ("vc", "terror", []),
    ],
)
@pytest.mark.parametrize("resources", [0, 20])
def test_a_free_operation_neither_needs_nor_costs_resources(faction, name, answers, resources):
    spaces = {"hue": {"us_troops": 1, "arvn_troops": 4, "nva_troops": 3, VC_HIDDEN: 1}}
    start = position(spaces, tracks={"arvn_resources": resources, "vc_resources": resources})
    after = do(faction, name, start, answers, free=True, spaces=1)
    assert after["spaces"] != spaces
    assert tracks(after, "arvn_resources", "vc_resources") == (resources, resources)


def test_a_free_operation_still_pays_to_pacify_agitate_and_improve_the_trail():
    start = position({"hue": {"us_troops": 2, "vc_bases": 1}}, lasting=[(116, "shaded")])
    pacified = do("us", "train", start, ["hue", "pacify", 1], free=True)
    agitated = do("vc", "rally", start, ["hue", {VC_HIDDEN: 1}, "yes", 1, "done"], free=True)
    improved = do("nva", "rally", start, ["improve_trail"], free=True)
    assert pacified["tracks"]["arvn_resources"] == 27
    assert agitated["tracks"]["vc_resources"] == 19
    assert improved["tracks"]["nva_resources"] == 18


# Victory

POPULATION_20 = ["saigon", "hue", "tay-ninh", "binh-dinh", "kien-phong", QUANG_TRI, *CITIES[:4]]


@pytest.mark.parametrize(
    ("faction", "contents"),
    [
        ("us", {"support": 1}),
        ("arvn", {"arvn_police": 1}),
        ("nva", {"nva_troops": 1}),
        ("vc", {"support": -2}),
    ],
)
def test_every_bots_win_is_found_in_the_victory_phase(faction, contents):
    players = ["us" if faction == "vc" else "vc"]
    start = position(
        dict.fromkeys(POPULATION_20, contents), card=125, players=players, tracks={"patronage": 31}
    )
    winners = []
    assert run(start, lambda play: winners.append(RULEBOOK.round.play(play)))["game_over"]
    assert winners == [faction]
