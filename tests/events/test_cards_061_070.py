import pytest
from support.tables import event, pack, position, question_after

from emptychair.games.fitl.events import play_event


def test_61_puts_either_side_into_play():
    for side in ("unshaded", "shaded"):
        assert event(61, side, "arvn", position())["lasting"] == [{"card": 61, "side": side}]


def test_62_unshaded_lifts_into_cambodia_sweeps_there_and_spares_tunnels():
    start = position(
        {
            "saigon": {"us_troops": 4},
            "the-fishhook": {"vc_guerrillas_underground": 3, "vc_bases": 1, "nva_tunneled_bases": 1},
            "sihanoukville": {"nva_bases": 1},
        }
    )
    lift = ["the-fishhook", {"us_troops": 4}]
    after = event(62, "unshaded", "arvn", start, [*lift, "us", "the-fishhook", "done"])
    assert after["spaces"] == {
        "the-fishhook": {
            "us_troops": 4,
            "vc_guerrillas_underground": 1,
            "vc_guerrillas_active": 2,
            "nva_tunneled_bases": 1,
        }
    }


def test_62_unshaded_has_a_us_bot_fly_rangers_before_irregulars_to_the_most_nva_troops():
    start = position(
        {
            "central-laos": {"irregulars_underground": 3},
            "southern-laos": {"rangers_underground": 2},
            "the-fishhook": {"nva_troops": 5},
            "sihanoukville": {"nva_troops": 1},
        },
        players=[],
    )
    after = event(62, "unshaded", "us", start)
    assert after["spaces"]["the-fishhook"] == {
        "nva_troops": 5,
        "rangers_underground": 2,
        "irregulars_underground": 2,
    }


def test_62_shaded_lets_nva_split_twelve_forces():
    answers = ["the-fishhook", {"nva_troops": 9}, "sihanoukville", {"nva_guerrillas_underground": 3}]
    assert event(62, "shaded", "vc", position(), answers)["spaces"] == {
        "the-fishhook": {"nva_troops": 9},
        "sihanoukville": {"nva_guerrillas_underground": 3},
    }


def test_63_unshaded_brings_two_pieces_into_play():
    start = position(out_of_play={"us_troops": 3})
    after = event(63, "unshaded", "us", start, ["pieces", "hue", {"us_troops": 2}])
    assert (after["spaces"], after["tracks"]["aid"]) == ({"hue": {"us_troops": 2}}, 26)


def test_63_unshaded_transfers_no_more_patronage_than_there_is():
    tracks = event(63, "unshaded", "us", position(tracks={"patronage": 3}), dice=5)["tracks"]
    assert (tracks["patronage"], tracks["arvn_resources"], tracks["aid"]) == (0, 33, 26)


@pytest.mark.parametrize(("choice", "track"), [("patronage", "patronage"), ("resources", "vc_resources")])
def test_63_shaded_needs_coin_control_and_spares_saigon(choice, track):
    held = {"arvn_police": 1, "support": 2}
    start = position({"saigon": held, "hue": held, "kontum": {"support": 1}})
    after = event(63, "shaded", "nva", start, [choice])
    assert after["spaces"] == {"saigon": held, "hue": {"arvn_police": 1}, "kontum": {"support": 1}}
    assert after["tracks"][track] == 24


def test_64_lets_only_the_executing_coin_faction_pacify():
    start = position(
        {"hue": {"arvn_troops": 1, "arvn_police": 1}, "kontum": {"us_troops": 1, "arvn_police": 1}}
    )
    after = event(64, "unshaded", "arvn", start, ["up", "up", "hue", 2])
    tracks = after["tracks"]
    assert (tracks["aid"], tracks["patronage"], tracks["arvn_resources"]) == (30, 23, 24)
    assert (after["spaces"]["hue"]["support"], after["spaces"]["kontum"].get("support")) == (2, None)
    assert not after["sequence"].get("stay_eligible")


def test_64_keeps_an_insurgent_eligible():
    after = event(64, "unshaded", "vc", position(), ["down", "down"])
    assert (after["tracks"]["aid"], after["tracks"]["patronage"]) == (10, 15)
    assert after["sequence"]["stay_eligible"] == ["vc"]


def test_65_unshaded_may_place_outside_the_south():
    start = position(out_of_play={"us_troops": 5, "us_bases": 1})
    after = event(65, "unshaded", "us", start, ["central-laos", {"us_troops": 3, "us_bases": 1}])
    assert after["spaces"] == {"central-laos": {"us_troops": 3, "us_bases": 1}}


def test_65_shaded_lets_the_us_choose_what_leaves():
    start = position({"hue": {"us_troops": 3, "us_bases": 1}}, players=["us"])
    after = event(65, "shaded", "vc", start, [{"us_troops": 1, "us_bases": 1}], dice=2)
    assert after["out_of_play"] == {"us_troops": 1, "us_bases": 1}


def test_65_shaded_says_where_the_pieces_go():
    start = position({"hue": {"us_troops": 3}, "saigon": {"us_troops": 3}})
    question = question_after(start, lambda play: play_event(play.seat("vc"), 65, "shaded"), dice=2)
    assert (question.faction, question.prompt[:25]) == ("us", "2 to send to Out of Play.")


@pytest.mark.parametrize(
    ("answers", "patronage", "spaces"),
    [
        (["pieces", "hue", {"us_troops": 1}, "done"], 20, {"hue": {"us_troops": 1}}),
        (["patronage"], 17, {}),
        (["neither"], 20, {}),
    ],
)
def test_66_unshaded_pays_arvn_whichever_extra_is_chosen(answers, patronage, spaces):
    after = event(66, "unshaded", "us", position(out_of_play={"us_troops": 3}), answers)
    tracks = after["tracks"]
    assert (tracks["aid"], tracks["arvn_resources"], tracks["patronage"]) == (29, 39, patronage)
    assert after["spaces"] == spaces


def test_66_shaded_removes_support_from_three_spaces():
    start = position({id: {"support": 2} for id in ("saigon", "hue", "kontum", "an-loc", "ba-xuyen")})
    after = event(66, "shaded", "vc", start, ["hue", "ba-xuyen", "kontum"])
    assert (set(after["spaces"]), after["tracks"]["patronage"]) == ({"saigon", "an-loc"}, 17)


def test_67_unshaded_moves_along_the_coast_then_sweeps_and_assaults_even_in_monsoon():
    start = position({"hue": {"arvn_troops": 4}, "ba-xuyen": {"vc_guerrillas_underground": 3}}, next_card=125)
    answers = ["arvn", "ba-xuyen", {"arvn_troops": 4}, "ba-xuyen"]
    after = event(67, "unshaded", "us", start, answers)
    assert after["spaces"] == {"ba-xuyen": {"arvn_troops": 4, "vc_guerrillas_active": 1}}
    assert after["tracks"]["arvn_resources"] == 30


def test_67_unshaded_lets_arvn_join_a_us_assault_that_would_do_nothing_alone():
    start = position({"binh-dinh": {"us_troops": 1, "arvn_troops": 6, "nva_troops": 3}})
    after = event(67, "unshaded", "us", start, ["us", "done", "binh-dinh", "with_arvn"])
    assert after["spaces"] == {"binh-dinh": {"us_troops": 1, "arvn_troops": 6, "nva_troops": 1}}
    assert after["tracks"]["arvn_resources"] == 30


def test_67_shaded_scatters_vc_pieces_and_bars_both_coin_factions():
    start = position({"ba-xuyen": {"vc_guerrillas_active": 3, "vc_bases": 1}})
    answers = ["ba-xuyen", "tay-ninh", {"vc_bases": 1}, "hue", {"vc_guerrillas_active": 2}]
    after = event(67, "shaded", "nva", start, answers)
    assert after["spaces"] == {
        "ba-xuyen": {"vc_guerrillas_active": 1},
        "tay-ninh": {"vc_bases": 1},
        "hue": {"vc_guerrillas_active": 2},
    }
    assert set(after["sequence"]["forced_ineligible"]) == {"us", "arvn"}


def test_68_unshaded_places_one_kind_and_sets_active_support():
    after = event(68, "unshaded", "us", position({"tay-ninh": {"support": -2}}), ["tay-ninh", "rangers"])
    assert after["spaces"] == {"tay-ninh": {"rangers_underground": 3, "support": 2}}


def test_68_shaded_makes_no_casualties_and_turns_only_a_province():
    start = position({"hue": {"irregulars_active": 1}, "binh-dinh": {"irregulars_active": 2, "support": 1}})
    after = event(68, "shaded", "vc", start)
    assert (after["spaces"], after["casualties"]) == ({"binh-dinh": {"support": -2}}, {})


def test_69_gives_each_insurgent_a_special_activity():
    start = position(
        {
            "hue": {"nva_guerrillas_underground": 1, "us_troops": 1},
            "tay-ninh": {"vc_guerrillas_underground": 1},
        }
    )
    after = event(69, "unshaded", "us", start, ["insurgents", "ambush", "hue", "tax", "tay-ninh"])
    assert (after["casualties"], after["tracks"]["vc_resources"]) == ({"us_troops": 1}, 24)
    assert after["sequence"]["stay_eligible"] == ["us"]


def test_69_has_a_bot_take_its_special_activity_from_a_card_and_skip_the_operation():
    spaces = {"hue": {"vc_guerrillas_underground": 3, "us_troops": 1, "arvn_police": 1}}
    spaces["tay-ninh"] = {"vc_guerrillas_active": 22}  # So few are Available that card V flips.
    deck = ["V", *(name for name in pack().cards if name != "V")]
    start = position(spaces, players=["nva"], bot_deck=deck)
    after = event(69, "unshaded", "nva", start, ["insurgents"], dice=6)
    assert (after["spaces"]["hue"].get("arvn_police"), after["casualties"]) == (None, {})


def test_70_unshaded_has_police_move_and_fight_as_us_troops():
    start = position(
        {
            "qui-nhon": {"arvn_police": 2},
            "phu-bon-phu-yen": {"us_bases": 1, "vc_guerrillas_underground": 2, "nva_troops": 2},
        }
    )
    answers = ["arvn", "phu-bon-phu-yen", {"arvn_police": 2}, "both"]
    after = event(70, "unshaded", "us", start, answers)
    assert after["spaces"] == {"phu-bon-phu-yen": {"us_bases": 1, "arvn_police": 2}}


def test_70_shaded_shifts_three_spaces():
    after = event(70, "shaded", "vc", position({"qui-nhon": {"support": 2}, "khanh-hoa": {"support": -2}}))
    levels = {id: space["support"] for id, space in after["spaces"].items()}
    assert levels == {"qui-nhon": 1, "khanh-hoa": -2, "phu-bon-phu-yen": -1}
