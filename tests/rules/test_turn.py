"""A faction's action on a card: its options, Passing, Limited Operations, Monsoon and timing (2.3, 4.1)."""

import pytest
from rules.shorthand import (
    CITIES,
    MONSOON,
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
from support.tables import EVERYONE, position

from emptychair.games.fitl.board.position import read_position
from emptychair.games.fitl.catalogue import SPECIALS
from emptychair.rules.sequence.action import next_faction

MIXED = {"hue": {"us_troops": 2, "arvn_troops": 2, "nva_troops": 3, VC_HIDDEN: 3}}


def action(position):
    return position["sequence"]["acted"][-1]["action"]


def test_the_first_faction_has_the_event_an_operation_or_a_pass():
    assert offered(asked_in_turn("vc", position())) == {"event", "rally", "pass"}


@pytest.mark.parametrize(
    ("first", "options"),
    [("op_only", set()), ("op_special", {"event"}), ("event", {"tax"})],
)
def test_the_first_action_sets_the_second_factions_options(first, options):
    start = position({"hue": {VC_HIDDEN: 1}}, sequence=second_after(first))
    assert offered(asked_in_turn("vc", start)) == options | {"rally", "march", "terror", "pass"}


def test_factions_act_in_the_cards_order_and_a_pass_hands_on_the_place():
    # Card 1 runs US, NVA, ARVN, VC.
    start = position(sequence={"eligible": ["us", "arvn", "vc"]})
    assert next_faction(read_position(start)) == "us"
    after = take_turn("us", start, ["pass"])
    assert next_faction(read_position(after)) == "arvn"
    assert "event" in offered(asked_in_turn("arvn", after))


def test_a_card_is_done_after_two_actions():
    after = take_turn("vc", position(sequence=second_after("op_only")), ["limited_op", "hue"])
    assert next_faction(read_position(after)) is None


def test_those_who_acted_sit_out_the_next_card_and_all_others_are_eligible():
    after = take_turn("vc", position(sequence=second_after("op_only") | {"eligible": ["vc"]}), ["pass"])
    assert read_position(after).sequence.for_next_card(EVERYONE).eligible == {"us", "nva", "vc"}


@pytest.mark.parametrize(
    ("faction", "resources"),
    [("us", (33, 20, 20)), ("arvn", (33, 20, 20)), ("nva", (30, 21, 20)), ("vc", (30, 20, 21))],
)
def test_passing_earns_an_insurgent_one_resource_and_arvn_three_for_either_coin_faction(faction, resources):
    after = take_turn(faction, position(MIXED), ["pass"])
    assert tracks(after, "arvn_resources", "nva_resources", "vc_resources") == resources
    assert (after["sequence"]["passed"], after["sequence"]["acted"]) == ([faction], [])


def test_resources_stop_at_75():
    assert (
        take_turn("us", position(tracks={"arvn_resources": 74}), ["pass"])["tracks"]["arvn_resources"] == 75
    )


def test_a_faction_with_no_possible_operation_is_told_so():
    assert "Resources" in reasons(asked_in_turn("vc", position(tracks={"vc_resources": 0})))["rally"]


# Limited Operations


def test_a_limited_operation_takes_one_space_and_no_special_activity():
    start = position({"hue": {VC_HIDDEN: 2}, "kontum": {VC_HIDDEN: 2}}, sequence=second_after("op_only"))
    after = take_turn("vc", start, ["limited_op", "terror", "hue"])
    assert (after["spaces"]["kontum"], action(after)) == ({VC_HIDDEN: 2}, "limited_op")


@pytest.mark.parametrize(
    ("faction", "name", "piece"), [("nva", "march", "nva_troops"), ("us", "sweep", "us_troops")]
)
def test_a_limited_move_has_one_destination_and_any_number_of_origins(faction, name, piece):
    start = position(
        {space: {piece: 1} for space in ("hue", "quang-nam", "saigon")}, sequence=second_after("op_only")
    )
    after = take_turn(faction, start, ["limited_op", name, QUANG_TRI, "hue", "quang-nam"])
    assert after["spaces"] == {QUANG_TRI: {piece: 2}, "saigon": {piece: 1}}


def test_a_limited_rally_may_still_improve_the_trail():
    after = do("nva", "rally", position(), ["hue", "improve_trail"], spaces=1)
    assert tracks(after, "trail", "nva_resources") == (3, 17)


def test_a_limited_train_may_still_pacify_but_only_in_its_space():
    start = position({"hue": {"us_troops": 1}, "kontum": {"us_troops": 1}})
    answers = ["hue", "irregulars", {"irregulars_underground": 1}]
    assert offered(asked("us", "train", start, answers, spaces=1)) == {"hue", "done"}


# Monsoon


@pytest.mark.parametrize(
    ("faction", "name"), [("us", "sweep"), ("arvn", "sweep"), ("nva", "march"), ("vc", "march")]
)
def test_monsoon_bars_sweep_and_march(faction, name):
    assert name in offered(asked_in_turn(faction, position(MIXED), ["op_special"]))
    assert "Monsoon" in reasons(asked_in_turn(faction, position(MIXED, **MONSOON), ["op_special"]))[name]


def test_monsoon_bars_advise_from_sweeping():
    start = position({"hue": {"arvn_police": 2, VC_HIDDEN: 2}}, **MONSOON)
    assert do("us", "advise", start)["spaces"] == start["spaces"]


def test_monsoon_holds_air_lift_to_two_spaces():
    start = position({city: {"us_troops": 1} for city in CITIES}, **MONSOON)
    assert do("us", "air_lift", start, ["saigon", "kontum"])["spaces"]["saigon"] == {"us_troops": 1}


def test_monsoon_holds_air_strike_to_two_spaces_which_leaves_it_the_trail():
    start = position({city: {"us_troops": 1, "nva_troops": 1} for city in CITIES}, **MONSOON)
    assert offered(asked("us", "air_strike", start, CITIES[:2], dice=6)) == {"degrade", "done"}


def test_an_events_march_ignores_monsoon():
    after = do("vc", "march", position({"hue": {VC_HIDDEN: 1}}, **MONSOON), [ROAD], by_event=True)
    assert after["spaces"] == {ROAD: {VC_HIDDEN: 1}}


# When the Special Activity comes


def test_an_operation_that_took_no_special_activity_is_recorded_as_operation_only():
    assert action(take_turn("vc", position(), ["op_special", "hue", "done"])) == "op_only"


def test_a_special_activity_may_come_before_the_operation():
    start = position({"kontum": {VC_HIDDEN: 1}}, tracks={"vc_resources": 0})
    after = take_turn("vc", start, ["op_special", "tax", "rally", "hue", "an-loc"])
    assert (after["spaces"]["hue"], after["spaces"]["an-loc"]) == ({VC_HIDDEN: 1}, {VC_HIDDEN: 1})
    assert action(after) == "op_special"


def test_a_special_activity_may_come_in_the_middle_of_the_operation():
    start = position({"kontum": {VC_HIDDEN: 1, VC_ACTIVE: 1}}, tracks={"vc_resources": 1})
    after = take_turn(
        "vc", start, ["op_special", "rally", "tay-ninh", "tax", "kontum", "done", "hue", "an-loc"]
    )
    assert set(after["spaces"]) == {"kontum", "tay-ninh", "hue", "an-loc"}
    assert (after["tracks"]["vc_resources"], action(after)) == (0, "op_special")


def test_a_special_activity_may_come_after_the_operation():
    start = position({"hue": {"us_troops": 1, VC_HIDDEN: 1}}, tracks={"trail": 0})
    after = take_turn("us", start, ["op_special", "sweep", "hue", "done", "air_strike", "hue"])
    assert (after["spaces"], action(after)) == ({"hue": {"us_troops": 1, "support": -1}}, "op_special")


@pytest.mark.parametrize(
    ("faction", "operation", "specials"),
    [
        ("us", "train", {"advise", "air_lift", "air_strike"}),
        ("us", "patrol", {"advise", "air_lift", "air_strike"}),
        ("us", "sweep", {"air_lift", "air_strike"}),
        ("us", "assault", {"air_lift", "air_strike"}),
        ("arvn", "train", {"govern", "transport"}),
        ("arvn", "patrol", {"govern", "transport", "raid"}),
        ("arvn", "sweep", {"transport", "raid"}),
        ("arvn", "assault", {"transport", "raid"}),
        ("nva", "rally", {"infiltrate", "bombard"}),
        ("nva", "march", {"infiltrate", "bombard"}),  # Ambush waits for a Guerrilla to arrive.
        ("nva", "attack", {"bombard", "ambush"}),
        ("nva", "terror", {"bombard"}),
        ("vc", "rally", {"tax", "subvert"}),
        ("vc", "march", {"tax", "subvert"}),
        ("vc", "attack", {"tax", "ambush"}),
        ("vc", "terror", {"tax", "subvert"}),
    ],
)
def test_each_operation_goes_with_its_own_special_activities(faction, operation, specials):
    start = position(
        {
            "hue": MIXED["hue"] | {NVA_HIDDEN: 1, "nva_bases": 1},
            "kontum": {"arvn_police": 1, "rangers_underground": 1, "support": 1},
        }
    )
    choices = offered(asked_in_turn(faction, start, ["op_special", operation]))
    assert choices & {special.name for special in SPECIALS} == specials


def test_a_special_activity_done_first_narrows_the_operations():
    start = position({"hue": {"us_troops": 1, "nva_troops": 1}})
    assert offered(asked_in_turn("us", start, ["op_special", "advise"])) == {"train", "patrol"}


def test_govern_and_train_never_share_a_space_whichever_comes_first():
    start = position({"hue": {"us_troops": 1, "support": 1}})
    assert "hue" not in offered(asked_in_turn("arvn", start, ["op_special", "govern"]))
    trained = ["op_special", "train", "hue", "cubes", {"arvn_police": 1}]
    assert "govern" in reasons(asked_in_turn("arvn", start, trained))


def test_advise_keeps_out_of_a_training_space():
    start = position({"hue": {"us_troops": 1, VC_HIDDEN: 5}})
    after = take_turn("us", start, ["op_special", "train", "hue", {"irregulars_underground": 1}, "advise"])
    assert (after["spaces"]["hue"][VC_HIDDEN], after["tracks"]["aid"]) == (5, 26)
