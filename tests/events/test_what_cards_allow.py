"""A player may do all that a card allows, and nothing else. Most tests try every answer to every question."""

import json
from pathlib import Path

import pytest
from support.outcomes import lines, playing, seen
from support.tables import event, position, question_after

from emptychair.games.fitl.board.pieces import FORCE_POOL, counts_of
from emptychair.games.shelf import Shelf
from emptychair.table.step import step

HIDDEN, SEEN = "vc_guerrillas_underground", "vc_guerrillas_active"
TUNNEL, NVA_TUNNEL = "vc_tunneled_bases", "nva_tunneled_bases"
RIVER = "loc-saigon-can-tho"
ALL_TERROR = {"loc-hue-da-nang": {"terror": 15}}


def fault(name):
    return json.loads((Path(__file__).with_name("faults") / f"{name}.json").read_text(encoding="utf-8"))


def alike(spaces, held):
    return dict.fromkeys(spaces, held)


def without(*kinds, spaces, **fields):
    """A position in which none of some kinds of piece are Available."""
    pool = counts_of(FORCE_POOL)
    out = {kind: pool[kind] - sum(held.get(kind, 0) for held in spaces.values()) for kind in kinds}
    return position(spaces, out_of_play=out, **fields)


def outcomes(card, side, faction, start, **options):
    return [end for _, end in lines(start, playing(card, side, faction), **options)]


def reached(card, side, faction, start, *paths, **options):
    """The values that some fields, such as "hue.us_troops", can end with."""
    return seen(outcomes(card, side, faction, start, **options), *paths)


def first_question(card, side, faction, start, answers=()):
    return question_after(start | {"card": card}, playing(card, side, faction), answers)


# Whole turns


def test_47_unshaded_leaves_an_nva_base_that_vc_guerrillas_shield():
    after = step(fault("chu-luc"), Shelf())["position"]
    assert after["spaces"]["kien-phong"] == {"arvn_troops": 4, "nva_bases": 1, HIDDEN: 2}
    assert after["tracks"]["aid"] == 15


def test_36_shaded_costs_three_troops_where_the_base_has_its_tunnel_already():
    after = step({"position": fault("hamburger"), "answers": ["event", "shaded"]}, Shelf())["position"]
    assert (after["spaces"], after["casualties"]) == ({"binh-dinh": {TUNNEL: 1}}, {"us_troops": 3})


def test_105_unshaded_offers_no_province_that_cannot_shift():
    reply = step({"position": fault("no-population"), "answers": ["event", "unshaded"]}, Shelf())
    assert "asks" not in reply
    assert reply["position"]["spaces"]["binh-dinh"]["support"] == 1


def test_105_shaded_counts_down_the_provinces_to_choose():
    held = {id: {"arvn_police": 1} for id in ("binh-dinh", "tay-ninh", "kien-phong", "ba-xuyen")}
    start = position(held, players=["vc"], card=105, sequence={"eligible": ["vc"]}, pivotal=[])
    for chosen, left in (([], "(3 spaces left)"), (["binh-dinh", "tay-ninh"], "(1 space left)")):
        reply = step({"position": start, "answers": ["event", "shaded", *chosen]}, Shelf())
        assert reply["asks"]["prompt"].endswith(left)


def test_59_shaded_names_no_space_in_its_choice_of_attack_or_ambush():
    asks = step({"position": fault("plei-mei"), "answers": ["event", "shaded"]}, Shelf())["asks"]
    assert (asks["prompt"], asks.get("space")) == ("Which free action?", None)


# A space where nothing would happen is no way round a card (5.1.3)

VC_GONE = (HIDDEN, "vc_bases")
WASTED = {
    "23 shaded": position({"tay-ninh": {TUNNEL: 1}, "binh-dinh": {TUNNEL: 1, "us_troops": 1}}),
    "27 shaded": position(
        ALL_TERROR
        | alike(["hue", "kontum"], {"us_troops": 2, HIDDEN: 1, "support": -2})
        | {"da-nang": {"us_troops": 2, HIDDEN: 1}}
    ),
    "48 unshaded": position({"phuoc-long": {"us_bases": 1}, "binh-dinh": {"us_bases": 1}}),
    "68 unshaded": without("irregulars_underground", "rangers_underground", spaces={}),
    "71 unshaded": without(
        "arvn_troops", spaces={"hue": {"arvn_police": 1}, "kontum": {"arvn_police": 1, "nva_troops": 1}}
    ),
    "71 shaded": position({"quang-tri-thua-thien": {"nva_troops": 2}}),
    "78 unshaded": position({"phuoc-long": {"us_troops": 1}}),
    "97 shaded": position(ALL_TERROR | {"hue": {HIDDEN: 1, "support": -2}, "kontum": {HIDDEN: 1}}),
    "100 shaded": without(
        *VC_GONE, spaces={"ba-xuyen": {HIDDEN: 1}, "kien-phong": {HIDDEN: 1, "us_troops": 1}}
    ),
    "102 shaded": without(
        HIDDEN, "nva_guerrillas_underground", spaces={"tay-ninh": {TUNNEL: 1}, "binh-dinh": {"vc_bases": 1}}
    ),
    "105 shaded": position(
        alike(["phuoc-long", "central-laos", "southern-laos", "binh-dinh"], {"arvn_police": 1})
    ),
    "112 shaded": without(
        HIDDEN,
        spaces=alike(["phuoc-long", "central-laos", "southern-laos", "binh-dinh"], {"arvn_police": 1}),
    ),
    "119 shaded": without(*VC_GONE, spaces=alike(["phuoc-long", "binh-dinh"], {"us_troops": 1})),
}


@pytest.mark.parametrize("name", WASTED)
def test_a_side_cannot_be_wasted_on_a_space_that_it_would_not_change(name):
    card, side = name.split()
    start = WASTED[name] | {"players": ["us", "arvn", "nva"]}
    ends = outcomes(int(card), side, "us", start)
    assert ends
    assert all(end["spaces"] != start["spaces"] for end in ends)


def test_67_unshaded_offers_only_a_coast_that_can_be_swept_or_assaulted():
    start = position({"hue": {"us_troops": 1}})
    beaches = {choice.id for choice in first_question(67, "unshaded", "us", start, ["us", "done"]).choices}
    assert "hue" in beaches
    assert not beaches & {"ba-xuyen", "loc-hue-da-nang"}


def test_36_shaded_takes_the_highland_where_all_of_it_can_happen():
    dug = {TUNNEL: 1, "us_troops": 3}
    start = position({"binh-dinh": dug, "khanh-hoa": {"vc_bases": 1, "us_troops": 1}})
    assert reached(36, "shaded", "vc", start, "casualties.us_troops") == {1}
    start = position({"binh-dinh": dug, "khanh-hoa": {"vc_bases": 1}})
    assert reached(36, "shaded", "vc", start, "casualties.us_troops") == {0, 3}


def test_56_unshaded_takes_pairs_before_a_lone_guerrilla():
    spaces = alike(["hue", "kontum", "saigon"], {HIDDEN: 2}) | {"da-nang": {HIDDEN: 1}}
    assert reached(56, "unshaded", "us", position(spaces), f"da-nang.{HIDDEN}") == {1}


def test_98_shaded_takes_a_jungle_with_both_a_base_and_a_troop_if_there_is_one():
    both = {HIDDEN: 2, "us_troops": 1, "us_bases": 1}
    start = position({"tay-ninh": both, "phuoc-long": {HIDDEN: 2, "us_troops": 1}})
    assert reached(98, "shaded", "vc", start, "casualties.us_troops", "casualties.us_bases") == {(1, 1)}


def test_112_shaded_offers_a_province_that_cannot_shift_only_while_a_guerrilla_is_left_for_it():
    spaces = alike(["phuoc-long", "central-laos", "binh-dinh", "khanh-hoa"], {"arvn_police": 1})
    start = position(spaces, out_of_play={HIDDEN: 29})
    question = first_question(112, "shaded", "nva", start, ["phuoc-long"])
    assert {choice.id for choice in question.choices} == {"binh-dinh", "khanh-hoa"}


def test_21_shaded_takes_a_piece_in_a_province_without_population_if_there_is_no_other():
    start = position({"phuoc-long": {"us_troops": 1, HIDDEN: 1}})
    assert reached(21, "shaded", "us", start, f"phuoc-long.{HIDDEN}") == {0}


# Nor is an option that cannot be carried out


def test_63_unshaded_transfers_if_no_piece_is_out_of_play():
    assert reached(63, "unshaded", "arvn", position(), "tracks.patronage") == {16}


def test_43_shaded_pays_nva_if_the_trail_can_rise_no_further():
    assert reached(
        43, "shaded", "vc", position(tracks={"trail": 3}), "tracks.trail", "tracks.nva_resources"
    ) == {(4, 30)}


def test_43_shaded_changes_the_trail_twice_under_adsid():
    start = position(tracks={"trail": 1}, lasting=[(7, "unshaded")])
    assert reached(43, "shaded", "nva", start, "tracks.trail", "tracks.nva_resources") == {(3, 8), (2, 24)}


def test_77_shaded_pays_nva_if_it_cannot_infiltrate():
    start = without(*VC_GONE, spaces={})
    assert reached(77, "shaded", "nva", start, "tracks.nva_resources") == {29}


def test_106_cannot_shift_past_the_end_of_the_scale():
    start = position({"tay-ninh": {"support": 2}, "kien-phong": {"support": -2}})
    after = event(106, "unshaded", "us", start, ["tay-ninh", "kien-phong", {"arvn_police": 1}, {HIDDEN: 1}])
    assert [after["spaces"][name]["support"] for name in start["spaces"]] == [1, -1]


# Nor is asking for a piece from the map and then leaving it there (1.4.1)


def test_68_unshaded_places_the_kind_that_is_available():
    start = without("irregulars_underground", spaces={"hue": {"irregulars_underground": 1}})
    after = event(68, "unshaded", "us", start, ["binh-dinh", "irregulars", "done"])
    assert after["spaces"]["binh-dinh"] == {"rangers_underground": 3, "support": 2}


def test_87_unshaded_still_owes_the_piece():
    start = without("arvn_bases", spaces={"saigon": {"arvn_bases": 1}})
    answers = [{"arvn_bases": 1}, "hue", "done", *[{"arvn_police": 1}, "hue"] * 3]
    assert event(87, "unshaded", "arvn", start, answers)["spaces"]["hue"]["arvn_police"] == 3


def test_90_shaded_places_the_other_insurgents_guerrilla():
    spaces = {"hue": {"nva_guerrillas_underground": 1}, "binh-dinh": {"arvn_police": 1}}
    start = without("nva_guerrillas_underground", spaces=spaces)
    placed = reached(
        90, "shaded", "nva", start, "binh-dinh.nva_guerrillas_underground", f"binh-dinh.{HIDDEN}"
    )
    assert placed == {(1, 0), (0, 1)}


def test_117_unshaded_may_lift_troops_from_the_map_and_else_takes_them_from_out_of_play():
    start = without("arvn_troops", spaces={"saigon": {"arvn_troops": 1}})
    assert first_question(117, "unshaded", "arvn", start).least == 2
    after = event(117, "unshaded", "arvn", start, [2, "hue", "hue", "done", "hue"])
    assert after["spaces"] == {"saigon": {"arvn_troops": 1}, "hue": {"arvn_troops": 3}}


# A faction may offer its own Tunneled Base, and nobody else may take one (5.1.1)


@pytest.mark.parametrize(
    ("card", "owner", "space", "others"),
    [
        (2, "vc", "central-laos", {}),
        (12, "nva", "central-laos", {}),
        (24, "vc", "binh-dinh", {"us_troops": 1}),
        (27, "vc", "binh-dinh", {"us_troops": 3}),
        (29, "nva", "binh-dinh", {"irregulars_underground": 1}),
        (39, "nva", "north-vietnam", {}),
        (59, "nva", "saigon", {}),
        (62, "vc", "sihanoukville", {}),
        (100, "vc", "kien-phong", {"us_troops": 1}),
    ],
)
def test_only_its_owner_can_give_a_tunnel_to_an_event_one_at_a_time(card, owner, space, others):
    tunnel = f"{owner}_tunneled_bases"
    start = position({space: {tunnel: 2} | others, "tay-ninh": {"arvn_bases": 1}})
    assert reached(card, "unshaded", owner, start, f"{space}.{tunnel}") == (
        {2, 1} if card == 12 else {2, 1, 0}
    )
    assert reached(card, "unshaded", "arvn", start, f"{space}.{tunnel}") == {2}


@pytest.mark.parametrize("card", [55, 58])
def test_nva_decides_on_each_tunnel_whoever_plays_the_card(card):
    start = position({"central-laos": {"nva_troops": 1, NVA_TUNNEL: 2}})
    ends = reached(card, "unshaded", "us", start, "central-laos.nva_troops", f"central-laos.{NVA_TUNNEL}")
    assert ends == {(0, 2), (0, 1), (0, 0)}


def test_67_shaded_lets_vc_pick_which_base_takes_the_last_room():
    start = position({"hue": {"vc_bases": 1, TUNNEL: 1}, "kontum": {"us_bases": 1}})
    assert set(first_question(67, "shaded", "vc", start, ["hue", "kontum"]).pool) == {"vc_bases", TUNNEL}


# The plain words


def test_29_shaded_removes_irregulars_that_nothing_can_replace():
    start = without(HIDDEN, spaces={"hue": {"irregulars_active": 2}})
    assert reached(29, "shaded", "nva", start, "hue.irregulars_active") == {0}


def test_38_moves_bases_too_as_far_as_there_is_room():
    start = position({"central-laos": {"us_bases": 1, "arvn_bases": 1}, "hue": {"us_bases": 1}})
    assert reached(38, "unshaded", "nva", start, "hue.us_bases", "hue.arvn_bases") == {(2, 0), (1, 1)}


def test_39_unshaded_sends_us_pieces_to_available():
    after = event(39, "unshaded", "nva", position({"central-laos": {"us_troops": 2}}))
    assert (after["spaces"], after["casualties"]) == ({}, {})


def test_52_unshaded_cancels_shaded_migs_by_flipping_top_gun():
    after = event(52, "unshaded", "us", position(lasting=[(4, "shaded"), (33, "shaded")]))
    assert after["lasting"] == [{"card": 4, "side": "unshaded"}]


def test_54_unshaded_makes_a_us_that_has_passed_eligible_again():
    start = position(sequence={"eligible": ["arvn"], "passed": ["us"]})
    assert "us" in event(54, "unshaded", "arvn", start)["sequence"]["eligible"]


def test_80_may_shift_one_space_again():
    start = position({"hue": {"us_troops": 2, "support": 2}})
    answers = [2, "hue", "hue", "north-vietnam", {"nva_troops": 8}]
    assert event(80, "unshaded", "vc", start, answers)["spaces"].get("hue") is None


def test_120_shaded_takes_up_to_a_troop_for_each_card():
    start = position(casualties={"us_troops": 3, "us_bases": 1}, leaders=[128, 126])
    assert reached(120, "shaded", "arvn", start, "out_of_play.us_troops", "out_of_play.us_bases") == {
        (0, 1),
        (1, 1),
        (2, 1),
    }


# Who chooses


def test_6_unshaded_is_directed_by_whoever_plays_it():
    start = position({"north-vietnam": {"nva_troops": 2}, "central-laos": {"nva_troops": 2}})
    assert first_question(6, "unshaded", "arvn", start).faction == "arvn"


def test_118_unshaded_lets_vc_pick_the_guerrilla_and_needs_one_answer_for_the_usual_pick():
    start = position(alike(["hue", "kontum", "saigon"], {HIDDEN: 1, SEEN: 1}))
    assert reached(118, "unshaded", "us", start, f"hue.{HIDDEN}", f"hue.{SEEN}") == {(1, 0), (0, 1)}
    assert first_question(118, "unshaded", "us", start).faction == "vc"
    assert event(118, "unshaded", "us", start, ["yes"])["spaces"]["hue"] == {HIDDEN: 1}


# Free actions that must happen, and what they may include


def test_6_unshaded_must_strike():
    start = position({"north-vietnam": {"nva_troops": 2}})
    assert reached(6, "unshaded", "us", start, "north-vietnam.nva_troops") == {0, 1}


def test_23_unshaded_must_lift_something():
    start = position({"tay-ninh": {TUNNEL: 1}, "hue": {"us_troops": 1}})
    assert reached(23, "unshaded", "us", start, f"tay-ninh.{TUNNEL}") == {0}


def test_25_unshaded_must_sweep_where_the_faction_stands():
    start = position({"ba-xuyen": {"irregulars_underground": 1, "rangers_underground": 1, HIDDEN: 1}})
    assert reached(25, "unshaded", "us", start, f"ba-xuyen.{SEEN}") == {1}


def test_59_shaded_must_attack():
    start = position({"hue": {"nva_troops": 2, "arvn_police": 1}})
    assert reached(59, "shaded", "nva", start, "hue.arvn_police") == {0}


def test_70_unshaded_must_sweep_where_it_would_find_guerrillas():
    start = position({"kontum": {"irregulars_active": 1, "rangers_active": 1, HIDDEN: 1}})
    assert reached(70, "unshaded", "us", start, f"kontum.{HIDDEN}") == {0}


def test_71_shaded_lets_guerrillas_go_with_the_troops_but_not_alone():
    start = position(
        {"quang-tri-thua-thien": {"nva_troops": 1, "nva_guerrillas_active": 1}}, tracks={"trail": 0}
    )
    ends = reached(71, "shaded", "nva", start, "hue.nva_troops", "hue.nva_guerrillas_active")
    assert ends == {(1, 0), (1, 1)}


def test_74_unshaded_counts_a_train_that_places_nothing():
    answers = ["southern-laos", {"arvn_troops": 2}, "train"]
    assert event(74, "unshaded", "us", position(leaders=[]), answers)["tracks"]["aid"] == 25


def test_75_unshaded_must_assault():
    start = position({"sihanoukville": {"us_troops": 2, "arvn_troops": 2, "nva_troops": 1}})
    ends = outcomes(75, "unshaded", "us", start, answers_to=_staying_put)
    assert seen(ends, "sihanoukville.nva_troops") == {0}


def _staying_put(question):
    ids = [choice.id for choice in question.choices]
    return ["done"] if question.purpose == "sweep" else ids


def test_92_unshaded_lets_a_faction_sweep_for_nothing_instead_of_assaulting():
    start = position({"kien-phong": {"us_troops": 1, "nva_troops": 1}})
    assert reached(92, "unshaded", "us", start, "kien-phong.nva_troops") == {0, 1}


def test_92_unshaded_lets_arvn_join_one_us_assault():
    start = position({"kien-phong": {"us_troops": 1, "arvn_troops": 2, "nva_troops": 3}})
    assert reached(92, "unshaded", "us", start, "kien-phong.nva_troops") == {0, 1, 2, 3}


@pytest.mark.parametrize("card", [92, 95])
def test_a_standing_sweep_may_be_for_the_sake_of_cobras_alone(card):
    spaces = {"kien-phong": {"irregulars_active": 1, "nva_troops": 1}}
    start = position(spaces, lasting=[(13, "unshaded")])
    asked = {
        question.purpose
        for path, _ in lines(start, playing(card, "unshaded", "us"), answers_to=_without_aircraft)
        for question, _ in path
    }
    assert "sweep_strike" in asked


def _without_aircraft(question):
    return ["done"] if question.purpose.startswith("air_") else [choice.id for choice in question.choices]


def test_92_unshaded_sweeps_into_booby_traps_even_with_nothing_to_find():
    start = position({"kien-phong": {"us_troops": 1}}, lasting=[(101, "shaded")])
    assert reached(92, "unshaded", "us", start, "casualties.us_troops", dice=1) == {1}


def test_74_unshaded_offers_only_operations_that_can_take_place():
    answers = ["southern-laos", {"arvn_troops": 2}]
    question = first_question(74, "unshaded", "us", position(), answers)
    assert {choice.id for choice in question.choices} == {"train", "sweep"}


def test_99_unshaded_assaults_with_troops_only_and_earns_no_aid():
    start = position({"hue": {"arvn_troops": 1, "arvn_police": 2, "vc_bases": 2}})
    after = event(99, "unshaded", "arvn", start, ["arvn", "hue"])
    assert (after["spaces"]["hue"]["vc_bases"], after["tracks"]["aid"]) == (1, 20)


def test_99_shaded_must_ambush_from_a_loc_into_a_space_that_was_ambushed_already():
    start = position({"kien-phong": {"us_troops": 2}, "kien-hoa-vinh-binh": {HIDDEN: 2}})
    answers = ["vc", "kien-phong", {HIDDEN: 1}, RIVER, "kien-phong"]
    assert event(99, "shaded", "vc", start, answers)["casualties"] == {"us_troops": 2}


def test_a_required_assault_asks_nothing_about_an_arvn_that_would_add_nothing():
    start = position({"hue": {"nva_troops": 1, "arvn_police": 2}, "saigon": {"us_troops": 1}})
    assert event(44, "unshaded", "us", start)["spaces"] == {"hue": {"arvn_police": 2, "us_troops": 1}}
