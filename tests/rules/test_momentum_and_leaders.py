"""Each momentum effect (5.4) and each RVN leader (2.4.1)."""

import pytest
from rules.shorthand import (
    CITIES,
    NVA_HIDDEN,
    ROAD,
    VC_ACTIVE,
    VC_HIDDEN,
    asked,
    asked_in_turn,
    at_coup,
    do,
    offered,
    reasons,
    tracks,
)
from support.tables import position, run

from emptychair.games.fitl.coup.commitment import commitment_phase
from emptychair.games.fitl.coup.support import support_phase
from emptychair.games.fitl.rulebook import RULEBOOK

BATTLE = {"us_troops": 1, "nva_troops": 5}
EVERYTHING_POSSIBLE = {
    "hue": {"us_troops": 3, "arvn_troops": 2, "nva_troops": 3, "nva_bases": 1, NVA_HIDDEN: 1, VC_HIDDEN: 1}
}
PACIFIABLE = {"hue": {"us_troops": 1, "arvn_police": 1, "support": 1}}


@pytest.mark.parametrize(
    ("card", "side", "title", "faction", "answers", "name"),
    [
        (10, "shaded", "Rolling Thunder", "us", [], "air_strike"),
        (15, "shaded", "Medevac", "us", [], "air_lift"),
        (17, "unshaded", "Claymores", "vc", ["attack"], "ambush"),
        (17, "unshaded", "Claymores", "nva", ["attack"], "ambush"),
        (22, "shaded", "Da Nang", "us", [], "air_strike"),
        (38, "unshaded", "McNamara Line", "nva", [], "infiltrate"),
        (41, "unshaded", "Bombing Pause", "us", [], "air_strike"),
        (78, "shaded", "General Lansdale", "us", [], "assault"),
        (115, "unshaded", "Typhoon Kate", "us", [], "air_lift"),
        (115, "unshaded", "Typhoon Kate", "arvn", [], "transport"),
        (115, "unshaded", "Typhoon Kate", "nva", [], "bombard"),
    ],
)
def test_a_ban_takes_an_activity_off_the_menu_and_names_its_card(card, side, title, faction, answers, name):
    spaces = EVERYTHING_POSSIBLE | {"kontum": {"arvn_police": 1, VC_HIDDEN: 1, NVA_HIDDEN: 1}}
    answers = ["op_special", *answers]
    assert name in offered(asked_in_turn(faction, position(spaces), answers))
    assert title in reasons(asked_in_turn(faction, position(spaces, lasting=[(card, side)]), answers))[name]


def test_an_event_overrides_a_ban():
    start = position({"hue": {"us_troops": 1}}, lasting=[(115, "unshaded")])
    assert do("us", "air_lift", start, ["saigon"], by_event=True, spaces=4)["spaces"] == {
        "saigon": {"us_troops": 1}
    }


@pytest.mark.parametrize(("choice", "trail", "troops"), [("degrade", 1, 5), ("hue", 2, 4)])
def test_wild_weasels_leave_an_air_strike_the_trail_or_one_piece(choice, trail, troops):
    after = do("us", "air_strike", position({"hue": BATTLE}, lasting=[(5, "shaded")]), [choice], dice=6)
    assert (after["tracks"]["trail"], after["spaces"]["hue"]["nva_troops"]) == (trail, troops)


def test_wild_weasels_allow_one_piece_whenever_laser_guided_bombs_came():
    weasels, bombs = (5, "shaded"), (20, "shaded")
    start = position({"hue": BATTLE}, lasting=[weasels, bombs])
    assert do("us", "air_strike", start, ["hue"])["spaces"]["hue"]["nva_troops"] == 4
    start = position({"hue": BATTLE}, lasting=[bombs, weasels])
    assert do("us", "air_strike", start, ["hue"])["spaces"]["hue"]["nva_troops"] == 4


def test_adsid_costs_nva_six_whichever_way_the_trail_moves():
    start = position(lasting=[(7, "unshaded")])
    assert do("us", "air_strike", start, ["degrade"])["tracks"]["nva_resources"] == 20 - 6
    assert do("nva", "rally", start, ["improve_trail"])["tracks"]["nva_resources"] == 20 - 2 - 6


def test_adsid_lasts_through_the_resets_change_to_the_trail():
    start = at_coup(tracks={"trail": 0}, lasting=[(7, "unshaded")])
    assert run(start, RULEBOOK.round.play, ["done"])["tracks"]["nva_resources"] == 20 - 6


def test_medevac_unshaded_makes_every_troop_casualty_available_but_no_base():
    start = position(casualties={"us_troops": 6, "us_bases": 1}, lasting=[(15, "unshaded")])
    after = run(start, commitment_phase, ["done"])
    assert (after["casualties"], after["out_of_play"], after["spaces"]) == ({}, {"us_bases": 1}, {})


def test_blowtorch_komer_pacifies_for_one_in_the_support_phase_only():
    start = position(PACIFIABLE, lasting=[(16, "unshaded")])
    assert run(start, support_phase, ["hue"])["tracks"]["arvn_resources"] == 29
    assert do("us", "train", start, ["hue", "pacify"])["tracks"]["arvn_resources"] == 27


@pytest.mark.parametrize(("number", "arrivals"), [(3, {VC_HIDDEN: 3}), (4, {VC_ACTIVE: 3})])
def test_claymores_take_a_guerrilla_from_a_group_that_is_seen(number, arrivals):
    start = position({"hue": {VC_HIDDEN: number}}, lasting=[(17, "unshaded")])
    assert do("vc", "march", start, [ROAD, {VC_HIDDEN: number}])["spaces"] == {ROAD: arrivals}


def test_mcnamara_line_keeps_rally_from_improving_the_trail():
    assert "improve_trail" not in offered(asked("nva", "rally", position(lasting=[(38, "unshaded")])))


def test_oriskany_keeps_air_strikes_and_the_coup_round_from_degrading_the_trail():
    start = at_coup({"central-laos": {"arvn_police": 1}}, tracks={"trail": 4}, lasting=[(39, "shaded")])
    assert do("us", "air_strike", start)["tracks"]["trail"] == 4
    assert run(start, RULEBOOK.round.play, ["done"])["tracks"]["trail"] == 4


def test_559th_transport_group_holds_infiltrate_to_one_space():
    start = position({city: {"nva_troops": 1, "support": -2} for city in CITIES}, lasting=[(46, "unshaded")])
    assert do("nva", "infiltrate", start, ["kontum"])["spaces"]["kontum"]["support"] == -1


@pytest.mark.parametrize(("name", "answers"), [("assault", ["both"]), ("patrol", [ROAD, "both"])])
def test_body_count_makes_assault_and_patrol_free_and_adds_three_aid_a_guerrilla(name, answers):
    start = position({ROAD: {"arvn_police": 6, "nva_troops": 1, VC_ACTIVE: 2}}, lasting=[(72, "unshaded")])
    assert tracks(do("arvn", name, start, answers), "arvn_resources", "aid") == (30, 26)


def test_body_count_lets_the_us_add_an_arvn_assault_without_resources():
    start = position(
        {"hue": BATTLE | {"arvn_troops": 2}}, tracks={"arvn_resources": 0}, lasting=[(72, "unshaded")]
    )
    assert do("us", "assault", start, ["with_arvn"])["spaces"]["hue"]["nva_troops"] == 3


def test_general_lansdale_stops_a_us_patrols_assault_and_leaves_arvn_alone():
    start = position({ROAD: BATTLE | {"arvn_troops": 2}}, lasting=[(78, "shaded")])
    assert ROAD not in offered(asked("us", "patrol", start))
    assert do("arvn", "assault", start)["spaces"][ROAD]["nva_troops"] == 4


@pytest.mark.parametrize(
    ("faction", "name", "pieces", "more"),
    [
        ("us", "advise", {"arvn_police": 1, VC_HIDDEN: 1}, ["done"]),
        ("us", "air_strike", {"us_troops": 1, "nva_troops": 1}, ["degrade"]),
        ("arvn", "govern", {"arvn_police": 1, "support": 1}, ["patronage"]),
        ("arvn", "raid", {"rangers_underground": 1, VC_HIDDEN: 1}, []),
        ("nva", "infiltrate", {"nva_troops": 1, "support": -1}, []),
        ("nva", "ambush", {NVA_HIDDEN: 1, "us_troops": 1}, []),
        ("vc", "tax", {VC_HIDDEN: 1}, []),
        ("vc", "subvert", {VC_HIDDEN: 1, "arvn_police": 1}, ["remove"]),
    ],
)
def test_typhoon_kate_holds_other_special_activities_to_one_space(faction, name, pieces, more):
    start = position({"hue": pieces, "kontum": pieces}, lasting=[(115, "unshaded")])
    spaces = do(faction, name, start, ["hue", *more])["spaces"]
    assert spaces["kontum"] == pieces != spaces["hue"]


# Leaders


@pytest.mark.parametrize(("leaders", "aid"), [([], 25), ([128], 20), ([129], 20)])
def test_minh_adds_five_aid_to_each_arvn_train_until_any_coup_card_is_in_the_box(leaders, aid):
    answers = ["hue", "cubes", {"arvn_police": 1}, "kontum", "cubes", {"arvn_police": 1}, "done"]
    assert do("arvn", "train", position(leaders=leaders), answers)["tracks"]["aid"] == aid


def test_minh_adds_nothing_to_a_us_train():
    assert do("us", "train", position(PACIFIABLE, leaders=[]), ["hue", "pacify"])["tracks"]["aid"] == 20


def test_khanh_holds_transport_to_one_loc():
    choices = offered(asked("arvn", "transport", position({"hue": {"arvn_troops": 1}}, leaders=[125])))
    # Quang Tin lies beyond one LoC and Da Nang; Qui Nhon needs a second LoC.
    assert choices & {"quang-tin-quang-ngai", "qui-nhon", "loc-da-nang-qui-nhon"} == {"quang-tin-quang-ngai"}


def test_young_turks_add_two_patronage_to_each_govern():
    start = position({city: {"us_troops": 1, "support": 1} for city in CITIES}, leaders=[126])
    assert do("arvn", "govern", start, CITIES[:2])["tracks"]["patronage"] == 22


def test_ky_makes_pacification_cost_four_even_after_blowtorch_komer():
    start = position(PACIFIABLE, leaders=[127], lasting=[(16, "unshaded")])
    assert do("us", "train", start, ["hue", "pacify"])["tracks"]["arvn_resources"] == 26
    assert run(start, support_phase, ["hue"])["tracks"]["arvn_resources"] == 26


@pytest.mark.parametrize("box", [{"leaders": [128, 127]}, {"leaders": [127], "leader_flipped": True}])
def test_a_leader_who_is_covered_or_flipped_has_no_effect(box):
    assert do("us", "train", position(PACIFIABLE, **box), ["hue", "pacify"])["tracks"]["arvn_resources"] == 27
