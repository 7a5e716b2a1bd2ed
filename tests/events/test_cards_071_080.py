import pytest
from support.tables import event, position, question_after

from emptychair.games.fitl.events import play_event

ABROAD = (
    "central-laos",
    "southern-laos",
    "northeast-cambodia",
    "the-fishhook",
    "the-parrots-beak",
    "sihanoukville",
)


def test_71_unshaded_swaps_every_nva_troop_for_three_of_arvns():
    start = position({"an-loc": {"arvn_police": 1, "nva_troops": 9, "nva_guerrillas_active": 1}})
    assert event(71, "unshaded", "arvn", start)["spaces"] == {
        "an-loc": {"arvn_police": 1, "arvn_troops": 3, "nva_guerrillas_active": 1}
    }


def test_71_shaded_marches_troops_down_the_trail_and_attacks_twice_for_free():
    start = position(
        {"northeast-cambodia": {"nva_troops": 4, "nva_guerrillas_active": 1}, "an-loc": {"arvn_police": 5}}
    )
    after = event(71, "shaded", "vc", start, [{"nva_troops": 4}, "done"])
    assert after["spaces"]["an-loc"] == {"arvn_police": 1, "nva_troops": 4}
    assert after["tracks"]["nva_resources"] == 20


def test_72_unshaded_comes_into_play():
    assert event(72, "unshaded", "us", position())["lasting"] == [{"card": 72, "side": "unshaded"}]


def test_72_shaded_fills_every_space_without_a_question():
    after = event(72, "shaded", "nva", position({"hue": {"support": -2}, "kontum": {"support": -1}}))
    assert after["spaces"] == {
        "hue": {"support": -2, "vc_guerrillas_underground": 1},
        "kontum": {"support": -1},
        **{id: {"nva_troops": 2} for id in ABROAD},
    }


def test_72_shaded_lets_the_player_pick_when_troops_run_short():
    start = position({"hue": {"nva_troops": 37}})
    after = event(72, "shaded", "vc", start, ["the-fishhook", "central-laos"])
    assert after["spaces"] == {
        "hue": {"nva_troops": 37},
        "the-fishhook": {"nva_troops": 2},
        "central-laos": {"nva_troops": 1},
    }


def test_73_unshaded_holds_a_commitment_phase():
    after = event(73, "unshaded", "arvn", position(casualties={"us_troops": 3}), ["saigon", 2, "done"])
    assert (after["spaces"], after["out_of_play"]) == ({"saigon": {"us_troops": 2}}, {"us_troops": 1})


def test_73_unshaded_uses_medevac_and_leaves_it_in_play():
    start = position(casualties={"us_troops": 3}, lasting=[(15, "unshaded")])
    after = event(73, "unshaded", "us", start, ["done"])
    assert (after["casualties"], after["out_of_play"], len(after["lasting"])) == ({}, {}, 1)


def test_73_shaded_lets_the_us_pick_three_available_pieces():
    pieces = {"us_troops": 2, "us_bases": 1}
    assert event(73, "shaded", "nva", position(players=["us"]), [pieces])["out_of_play"] == pieces


def test_74_unshaded_places_troops_for_a_free_assault_and_degrades_the_trail():
    start = position({"southern-laos": {"nva_troops": 3}}, tracks={"trail": 3})
    answers = ["southern-laos", {"arvn_troops": 4}, "assault"]
    after = event(74, "unshaded", "us", start, answers)
    assert after["spaces"] == {"southern-laos": {"arvn_troops": 4, "nva_troops": 1}}
    assert (after["tracks"]["trail"], after["tracks"]["arvn_resources"]) == (1, 30)


@pytest.mark.parametrize(("next_card", "may_sweep"), [(2, True), (125, False)])
def test_74_unshaded_offers_no_sweep_in_monsoon(next_card, may_sweep):
    question = question_after(
        position({"southern-laos": {"nva_troops": 1}}, card=74, next_card=next_card),
        lambda play: play_event(play.seat("us"), 74, "unshaded"),
        ["southern-laos", {"arvn_troops": 4}],
    )
    assert (question.faction, "sweep" in [choice.id for choice in question.choices]) == ("arvn", may_sweep)


def test_74_shaded_counts_arvn_pieces_in_laos_only():
    start = position({"central-laos": {"arvn_troops": 2, "us_troops": 1}, "the-fishhook": {"arvn_troops": 1}})
    assert event(74, "shaded", "nva", start)["tracks"]["nva_resources"] == 28


def test_75_unshaded_sweeps_into_cambodia_and_assaults_in_one_space():
    hidden = {"vc_guerrillas_underground": 1}
    start = position(
        {"tay-ninh": {"us_troops": 2}, "the-fishhook": hidden, "sihanoukville": {"us_troops": 2} | hidden}
    )
    sweep = ["the-fishhook", {"us_troops": 2}, "sihanoukville", "done"]
    after = event(75, "unshaded", "arvn", start, ["us", *sweep, "the-fishhook"])
    assert after["spaces"] == {
        "the-fishhook": {"us_troops": 2},
        "sihanoukville": {"us_troops": 2, "vc_guerrillas_active": 1},
    }


def test_75_unshaded_holds_a_bot_to_one_assault_too():
    contact = {"us_troops": 2, "nva_troops": 1}
    after = event(
        75, "unshaded", "us", position({"the-fishhook": contact, "sihanoukville": contact}, players=[])
    )
    assert sum(space.get("nva_troops", 0) for space in after["spaces"].values()) == 1


def test_75_shaded_marches_only_from_spaces_that_rallied():
    start = position({"the-parrots-beak": {"vc_guerrillas_active": 1}})
    vc = ["the-fishhook", "done", "tay-ninh"]
    nva = ["sihanoukville", "done", "done"]
    after = event(75, "shaded", "vc", start, vc + nva)
    assert after["spaces"] == {
        "the-parrots-beak": {"vc_guerrillas_active": 1},
        "tay-ninh": {"vc_guerrillas_underground": 1},
        "sihanoukville": {"nva_guerrillas_underground": 1},
    }
    assert (after["tracks"]["vc_resources"], after["tracks"]["nva_resources"]) == (20, 20)


def test_76_unshaded_charges_for_each_shared_space():
    both = {"nva_troops": 1, "vc_bases": 1}
    start = position({"hue": both, "tay-ninh": both, "kontum": {"nva_troops": 1}})
    tracks = event(76, "unshaded", "arvn", start)["tracks"]
    assert (tracks["nva_resources"], tracks["vc_resources"], tracks["patronage"]) == (18, 18, 22)


def test_76_shaded_removes_support_but_leaves_opposition():
    levels = {"hue": 2, "da-nang": -1, "quang-nam": 1, "quang-tin-quang-ngai": 2}
    start = position({id: {"support": level} for id, level in levels.items()})
    after = event(76, "shaded", "vc", start, ["quang-tin-quang-ngai"])
    assert after["spaces"] == {"da-nang": {"support": -1}, "quang-nam": {"support": 1}}


def test_77_unshaded_rounds_what_is_left_down():
    after = event(77, "unshaded", "us", position(tracks={"nva_resources": 11}))
    assert (after["tracks"]["nva_resources"], after["tracks"]["vc_resources"]) == (5, 10)
    assert after["out_of_play"] == {"nva_troops": 5}


def test_77_shaded_pays_nva_and_stops_the_rally_at_six_spaces():
    after = event(77, "shaded", "vc", position(), ABROAD)
    assert after["spaces"] == {id: {"vc_guerrillas_underground": 1} for id in ABROAD}
    assert (after["tracks"]["nva_resources"], after["tracks"]["vc_resources"]) == (29, 20)


def test_77_shaded_may_infiltrate_instead():
    start = position({"central-laos": {"nva_bases": 1}})
    after = event(77, "shaded", "nva", start, ["infiltrate", "central-laos", {"nva_troops": 3}, "done"])
    assert after["spaces"] == {"central-laos": {"nva_bases": 1, "nva_troops": 3}}


def test_78_unshaded_adds_a_terror_marker_to_any_already_there():
    start = position({"saigon": {"us_troops": 1}, "hue": {"arvn_police": 1, "support": -2, "terror": 1}})
    after = event(78, "unshaded", "us", start)
    assert after["spaces"]["hue"] == {"arvn_police": 1, "support": 2, "terror": 2}
    assert after["tracks"]["patronage"] == 21


def test_78_shaded_adds_patronage_and_comes_into_play():
    after = event(78, "shaded", "arvn", position())
    assert (after["tracks"]["patronage"], after["lasting"]) == (23, [{"card": 78, "side": "shaded"}])


def test_79_unshaded_adds_aid():
    assert event(79, "unshaded", "us", position())["tracks"]["aid"] == 40


def test_79_shaded_pays_for_the_pieces_actually_removed():
    start = position({"hue": {"arvn_police": 3, "arvn_bases": 1}})
    after = event(79, "shaded", "vc", start, ["hue", {"arvn_police": 1, "arvn_bases": 1}, "done"])
    assert (after["spaces"], after["tracks"]["patronage"]) == ({"hue": {"arvn_police": 2}}, 24)
    assert after["sequence"]["forced_ineligible"] == ["arvn"]


def test_80_scales_with_the_pieces_withdrawn():
    start = position({"hue": {"us_troops": 3, "us_bases": 1}})
    answers = [2, {"us_troops": 1, "us_bases": 1}, "saigon", "kontum", "north-vietnam", {"nva_troops": 8}]
    after = event(80, "unshaded", "nva", start, answers)
    assert after["spaces"] == {
        "hue": {"us_troops": 2},
        "saigon": {"support": -1},
        "kontum": {"support": -1},
        "north-vietnam": {"nva_troops": 8},
    }
    assert (after["tracks"]["patronage"], after["casualties"]) == (24, {})
    assert after["sequence"]["stay_eligible"] == ["nva"]
