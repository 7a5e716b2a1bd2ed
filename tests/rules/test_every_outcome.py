"""All that a player can reach on a small position, against what the rule's own words allow."""

import pytest
from rules.shorthand import (
    MONSOON,
    NVA_ACTIVE,
    NVA_HIDDEN,
    QUANG_TRI,
    ROAD,
    VC_ACTIVE,
    VC_HIDDEN,
    second_after,
)
from support.outcomes import endings, seen, whole_turn
from support.tables import conducting, position

from emptychair.core.questions import BadAnswerError
from emptychair.games.fitl.coup.commitment import commitment_phase
from emptychair.games.fitl.coup.redeploy import redeploy_phase
from emptychair.games.fitl.coup.support import support_phase

U, S = "unshaded", "shaded"
NO_TRAIL = {"trail": 0}
DELTA = "kien-phong"


def case(name, who, pieces, looks_at, right, *, space="hue", cards=(), dice=4, **tracks):
    """An activity with only one space to act in. `looks_at` names what is there, or a track."""
    faction, activity = who.split()
    start = position({space: pieces}, lasting=cards, tracks=tracks)
    paths = [path if "." in path else f"{space}.{path}" for path in looks_at.split()]
    return pytest.param(start, conducting(faction, activity), dice, paths, right, id=name)


RESOURCES = "tracks.arvn_resources"
MIXED = {"nva_troops": 1, VC_ACTIVE: 2}
IN_ONE_SPACE = [
    # 3.2.1
    case(
        "ARVN pays to place up to 2 Rangers, and nothing to place none",
        "arvn train",
        {"support": 2},
        f"rangers_underground {RESOURCES}",
        {(0, 30), (1, 27), (2, 27), (0, 27)},
    ),
    case(
        "the US Pacifies Terror and then 2 levels, down to Econ",
        "us train",
        {"us_troops": 1, "terror": 1, "support": -1},
        f"terror support {RESOURCES}",
        {(1, -1, 22), (0, -1, 19), (0, 0, 16)},
        arvn_resources=22,
    ),
    case(
        "the US transfers Patronage or Pacifies, and never both",
        "us train",
        {"us_troops": 1, "support": 1},
        "support tracks.patronage",
        {(1, 20), (1, 19), (1, 18), (1, 17), (2, 20)},
        space="saigon",
    ),
    case("shaded CORDS", "us train", {"us_troops": 1, "support": -1}, "support", {-1, 0, 1}, cards=[(19, S)]),
    # 3.2.2
    case(
        "a Patrol must Activate, and may Assault",
        "us patrol",
        {"us_troops": 2, VC_HIDDEN: 3},
        f"{VC_HIDDEN} {VC_ACTIVE}",
        {(1, 2), (1, 0)},
        space=ROAD,
    ),
    case(
        "a Patrol with nothing to do still costs ARVN 3",
        "arvn patrol",
        {"arvn_bases": 1},
        RESOURCES,
        {27},
    ),
    # 3.2.3
    case(
        "a Sweep may leave one enemy Underground",
        "us sweep",
        {"us_troops": 2, VC_HIDDEN: 1, NVA_HIDDEN: 2},
        f"{VC_ACTIVE} {NVA_ACTIVE}",
        {(1, 1), (0, 2), (1, 0)},
    ),
    case(
        "unshaded Cobras takes Troops first, unless NVA is spared",
        "us sweep",
        {"us_troops": 1} | MIXED,
        f"nva_troops {VC_ACTIVE}",
        {(0, 2), (1, 1), (1, 2)},
        cards=[(13, U)],
    ),
    # 3.2.4
    case(
        "an Assault takes Troops first, unless NVA is spared",
        "us assault",
        {"us_troops": 2} | MIXED,
        f"nva_troops {VC_ACTIVE}",
        {(0, 1), (0, 2), (1, 0)},
    ),
    case(
        "a spared Guerrilla shields its ally's Base",
        "arvn assault",
        {"arvn_troops": 6, "nva_troops": 1, "nva_bases": 1, VC_ACTIVE: 1},
        f"nva_troops nva_bases {VC_ACTIVE} tracks.aid",
        {(0, 0, 0, 26), (0, 1, 1, 20), (1, 1, 0, 20)},
    ),
    case(
        "sparing a plain Base lets the hit try for the other enemy's Tunnel",
        "us assault",
        {"us_troops": 1, "nva_bases": 1, "vc_tunneled_bases": 1},
        "nva_bases vc_bases",
        {(0, 0), (1, 1)},
    ),
    case(
        "ARVN may join after the US has failed against a Tunnel",
        "us assault",
        {"us_troops": 1, "arvn_troops": 2, "vc_tunneled_bases": 1},
        f"vc_tunneled_bases {RESOURCES}",
        {(1, 30), (1, 27)},
        dice=1,
    ),
    case(
        "unshaded Abrams may take a Base first",
        "us assault",
        {"us_troops": 1, VC_ACTIVE: 1, "vc_bases": 1},
        f"{VC_ACTIVE} vc_bases",
        {(0, 1), (1, 0)},
        cards=[(11, U)],
    ),
    case(
        "unshaded Search and Destroy may spend a hit on an Underground Guerrilla",
        "us assault",
        {"us_troops": 2, "nva_troops": 3, VC_HIDDEN: 2},
        f"nva_troops {VC_HIDDEN}",
        {(1, 2), (2, 1), (3, 1)},
        cards=[(28, U)],
    ),
    case(
        "shaded Search and Destroy shifts once when ARVN joins",
        "us assault",
        {"us_troops": 1, "arvn_troops": 2, "nva_troops": 2},
        "nva_troops support",
        {(1, -1), (0, -1)},
        cards=[(28, S)],
        space=DELTA,
    ),
    case(
        "shaded Search and Destroy shifts even if nothing falls",
        "arvn assault",
        {"arvn_troops": 1, VC_HIDDEN: 1, "support": 1},
        "support",
        {0},
        cards=[(28, S)],
        space=DELTA,
    ),
    # 3.3.1
    case(
        "VC Rallies Population plus Bases, or builds, or hides",
        "vc rally",
        {"vc_bases": 1, VC_ACTIVE: 2},
        f"{VC_HIDDEN} {VC_ACTIVE} vc_bases",
        {(1, 2, 1), (2, 2, 1), (3, 2, 1), (0, 0, 2), (2, 0, 1)},
    ),
    case(
        "NVA Rallies Trail plus Bases, and may then Improve the Trail",
        "nva rally",
        {"nva_bases": 1},
        f"{NVA_HIDDEN} tracks.trail tracks.nva_resources",
        {(0, 2, 18), (1, 1, 19), (2, 1, 19), (1, 2, 17), (2, 2, 17)},
        trail=1,
    ),
    # 3.3.3
    case(
        "Troops Attack one enemy or both, and pay for each US Troop",
        "nva attack",
        {"nva_troops": 6, "us_troops": 2, "arvn_police": 1},
        "nva_troops us_troops arvn_police",
        {(4, 0, 0), (4, 0, 1), (6, 2, 0)},
    ),
    case(
        "a spared Police shields a US Base",
        "nva attack",
        {"nva_troops": 6, "us_troops": 1, "us_bases": 1, "arvn_police": 1},
        "us_troops us_bases arvn_police",
        {(0, 0, 0), (0, 1, 1), (1, 1, 0)},
    ),
    case(
        "Guerrillas remove up to 2, and lose none for an Irregular",
        "vc attack",
        {VC_HIDDEN: 4, "us_troops": 1, "irregulars_underground": 1},
        f"{VC_ACTIVE} us_troops irregulars_underground",
        {(3, 0, 0), (3, 0, 1), (4, 1, 0)},
    ),
    case(
        "shaded PT-76 spares the enemy that the Attack spared",
        "nva attack",
        {"nva_troops": 4, "us_troops": 1, "arvn_police": 1},
        "us_troops arvn_police",
        {(0, 0), (0, 1), (1, 0)},
        cards=[(45, S)],
    ),
    # 3.3.4
    case("NVA Terror", "nva terror", {"nva_troops": 1, "support": -1}, "terror support", {(1, -1)}),
    case(
        "unshaded Cadres costs any 2 Guerrillas",
        "vc terror",
        {VC_HIDDEN: 3},
        f"{VC_HIDDEN} {VC_ACTIVE} support",
        {(1, 0, -1), (0, 1, -1)},
        cards=[(116, U)],
    ),
    # 4.2
    case(
        "Advise strikes one enemy or both, and Aid is optional",
        "us advise",
        {"irregulars_underground": 1, "nva_troops": 1, VC_HIDDEN: 1},
        f"nva_troops {VC_HIDDEN} tracks.aid",
        {(0, 0, 20), (0, 1, 20), (1, 0, 20), (0, 0, 26), (0, 1, 26), (1, 0, 26), (1, 1, 26)},
    ),
    case(
        "an Air Strike need not spend its hits, and takes Troops first unless NVA is spared",
        "us air_strike",
        {"us_troops": 1} | MIXED,
        f"nva_troops {VC_ACTIVE} support tracks.trail",
        {(1, 2, 0, 2), (1, 2, 0, 1), (0, 2, -1, 2), (1, 1, -1, 2), (0, 1, -1, 2), (1, 0, -1, 2)},
        dice=2,
    ),
    case(
        "shaded Wild Weasels is one piece or the Trail",
        "us air_strike",
        {"us_troops": 1, "nva_troops": 3},
        "nva_troops tracks.trail",
        {(3, 2), (2, 2), (3, 1)},
        cards=[(5, S), (20, S)],
    ),
    # 4.3
    case(
        "Govern adds Aid or takes Patronage, which Mandate of Heaven may do quietly",
        "arvn govern",
        {"arvn_police": 1, "support": 1},
        "support tracks.aid tracks.patronage",
        {(1, 26, 20), (0, 18, 22), (1, 18, 22)},
        cards=[(86, U)],
    ),
    case(
        "a Raid reaches a Base only past both enemies' forces",
        "arvn raid",
        {"rangers_underground": 1, "nva_troops": 1, "vc_bases": 1},
        "nva_troops vc_bases",
        {(0, 0), (0, 1)},
    ),
    # 4.4 and 4.5
    case(
        "Infiltrate erodes Opposition, and may take over one piece with its Tunnel",
        "nva infiltrate",
        {"nva_troops": 3, VC_ACTIVE: 1, "vc_tunneled_bases": 1, "support": -2},
        f"support {NVA_HIDDEN} nva_tunneled_bases",
        {(-1, 0, 0), (-1, 1, 0), (-1, 0, 1)},
    ),
    case(
        "Infiltrate places Trail plus Bases, and may promote Guerrillas",
        "nva infiltrate",
        {"nva_bases": 1, NVA_HIDDEN: 1},
        f"nva_troops {NVA_HIDDEN}",
        {(0, 1), (1, 1), (1, 0), (2, 0)},
        trail=0,
    ),
    case(
        "Bombard takes one Troop, and no Police",
        "nva bombard",
        {"nva_troops": 3, "us_troops": 2, "arvn_troops": 1, "arvn_police": 1},
        "us_troops arvn_troops arvn_police",
        {(1, 1, 1), (2, 0, 1)},
    ),
    case(
        "unshaded PT-76 costs a Troop in any Ambush",
        "nva ambush",
        {NVA_HIDDEN: 1, "nva_troops": 2, "us_troops": 1},
        "nva_troops us_troops",
        {(1, 0)},
        cards=[(45, U)],
    ),
    case(
        "Subvert removes 2 cubes or replaces 1",
        "vc subvert",
        {VC_HIDDEN: 1, "arvn_police": 3},
        f"{VC_HIDDEN} arvn_police tracks.patronage",
        {(1, 1, 19), (2, 2, 20)},
    ),
    case("Tax", "vc tax", {VC_HIDDEN: 2}, f"{VC_ACTIVE} support tracks.vc_resources", {(1, 1, 24)}),
]


@pytest.mark.parametrize(("start", "activity", "dice", "paths", "right"), IN_ONE_SPACE)
def test_in_one_space(start, activity, dice, paths, right):
    assert seen(endings(start, activity, dice=dice), *paths) == right


# 3.3.2


def test_a_march_is_seen_only_if_its_group_and_the_coin_forces_number_over_three():
    start = position({"hue": {"arvn_police": 2, "support": 1}, QUANG_TRI: {VC_HIDDEN: 3}})
    found = endings(start, conducting("vc", "march"))
    assert seen(found, f"hue.{VC_HIDDEN}", f"hue.{VC_ACTIVE}") == {(1, 0), (0, 2), (0, 3)}


@pytest.mark.parametrize(
    ("trail", "reach"), [(0, {(0, 19)}), (1, {(0, 19), (0, 18), (1, 18)}), (4, {(0, 20), (1, 20)})]
)
def test_nva_marches_on_through_laos_unless_the_trail_is_0_and_pays_unless_it_is_4(trail, reach):
    start = position({"north-vietnam": {"nva_troops": 1}}, tracks={"trail": trail})
    found = endings(start, conducting("nva", "march"), ["central-laos"], also=["quang-nam"])
    assert seen(found, "quang-nam.nva_troops", "tracks.nva_resources") == reach


def test_the_guerrilla_that_marched_in_is_the_one_that_ambushes():
    start = position({QUANG_TRI: {VC_HIDDEN: 1}, "hue": {VC_HIDDEN: 1, "arvn_police": 1}})
    found = endings(start, whole_turn("vc"), ["march", "hue", "ambush"])
    assert seen(found, f"{QUANG_TRI}.{VC_HIDDEN}", f"{QUANG_TRI}.{VC_ACTIVE}") == {(0, 0), (1, 0)}


# Capabilities, momentum and leaders

STRIKE = {"us_troops": 1, "nva_troops": 3}
TRAIL, STRUCK = "tracks.trail", "nva_troops support"
FIGHT = {"us_troops": 1, "nva_troops": 4}
SEEN = {"us_troops": 1, VC_HIDDEN: 1}
CARDS_IN_ONE_SPACE = [
    case("4 unshaded", "us air_strike", {}, TRAIL, {3, 1}, cards=[(4, U)], trail=3),
    case("4 shaded, hit", "us air_strike", {}, TRAIL, {2, 1}, cards=[(4, S)]),
    case("4 shaded, missed", "us air_strike", {}, TRAIL, {2}, cards=[(4, S)], dice=3),
    case("7", "us air_strike", {}, f"{TRAIL} tracks.nva_resources", {(2, 20), (1, 14)}, cards=[(7, U)]),
    case(
        "8 unshaded",
        "us air_strike",
        {"nva_troops": 1},
        STRUCK,
        {(1, 0), (0, -1)},
        cards=[(8, U)],
        space=DELTA,
    ),
    case("8 unshaded, no City", "us air_strike", {"nva_troops": 1}, STRUCK, {(1, 0)}, cards=[(8, U)]),
    case("8 shaded", "us air_strike", STRIKE, STRUCK, {(3, 0), (2, -1), (1, -2), (0, -2)}, cards=[(8, S)]),
    case(
        "13 shaded", "us assault", FIGHT, "nva_troops casualties.us_troops", {(3, 1)}, cards=[(13, S)], dice=3
    ),
    case("14 unshaded", "us assault", FIGHT, "nva_troops", {3, 1}, cards=[(14, U)]),
    case("14 unshaded, no Lowland", "us assault", FIGHT, "nva_troops", {3}, cards=[(14, U)], space=DELTA),
    case(
        "18 unshaded", "us train", {"us_troops": 1}, "arvn_police", {0, 1}, cards=[(18, U)], arvn_resources=0
    ),
    case("20 unshaded", "us air_strike", STRIKE, STRUCK, {(3, 0), (2, 0), (1, -1), (0, -1)}, cards=[(20, U)]),
    case("20 shaded", "us air_strike", STRIKE, "nva_troops", {3, 2, 1}, cards=[(20, S)]),
    case("31 shaded", "us air_strike", {}, TRAIL, {3, 2}, cards=[(31, S), (4, U)], trail=3),
    case(
        "33 shaded", "us air_strike", {}, f"{TRAIL} casualties.us_troops", {(2, 0), (1, 1)}, cards=[(33, S)]
    ),
    case(
        "34 unshaded",
        "us air_strike",
        {"nva_troops": 1, "nva_bases": 1},
        f"{TRAIL} nva_troops nva_bases",
        {(2, 1, 1), (1, 0, 1), (1, 1, 0)},
        cards=[(34, U)],
        space="north-vietnam",
    ),
    case("34 shaded", "nva rally", {}, TRAIL, {1, 3}, cards=[(34, S)], trail=1),
    case("38", "nva rally", {}, TRAIL, {2}, cards=[(38, U)]),
    case("39", "us air_strike", STRIKE, TRAIL, {2}, cards=[(39, S)]),
    case(
        "72",
        "arvn assault",
        {"arvn_troops": 4, VC_ACTIVE: 2},
        f"tracks.aid {RESOURCES}",
        {(26, 30)},
        cards=[(72, U)],
    ),
    case("78 in a Patrol", "us patrol", SEEN, VC_ACTIVE, {1}, cards=[(78, S)], space=ROAD),
    case(
        "101 shaded",
        "us sweep",
        SEEN,
        f"{VC_ACTIVE} casualties.us_troops",
        {(1, 1)},
        cards=[(101, S)],
        dice=3,
    ),
    case("116 shaded", "vc rally", {"vc_bases": 1, "us_troops": 9}, "support", {0, -1, -2}, cards=[(116, S)]),
    case("116 shaded, no Base", "vc rally", {VC_HIDDEN: 2}, "support", {0}, cards=[(116, S)]),
]


@pytest.mark.parametrize(("start", "activity", "dice", "paths", "right"), CARDS_IN_ONE_SPACE)
def test_a_card_in_one_space(start, activity, dice, paths, right):
    assert seen(endings(start, activity, dice=dice), *paths) == right


GUNS = {"nva_troops": 3, "us_troops": 3}
GOVERNED = {"arvn_police": 1, "support": 1}
HIDDEN = {VC_HIDDEN: 1, "arvn_police": 1}


@pytest.mark.parametrize(
    ("card", "who", "pieces", "changed", "most"),
    [
        ((11, S), "us assault", {"us_troops": 1, "nva_troops": 1}, "nva_troops", 2),
        ((18, S), "us sweep", SEEN, VC_HIDDEN, 2),
        ((32, U), "nva bombard", GUNS, "us_troops", 1),
        ((32, S), "nva bombard", GUNS, "us_troops", 3),
        ((46, U), "nva infiltrate", {"nva_troops": 1, "support": -1}, "support", 1),
        ((86, S), "arvn govern", GOVERNED, "support", 1),
        ((101, U), "vc ambush", HIDDEN, "arvn_police", 1),
        ((115, U), "vc subvert", HIDDEN, "arvn_police", 1),
        ((115, U), "us air_strike", {"us_troops": 1, "nva_troops": 1}, "nva_troops", 1),
    ],
)
def test_a_card_sets_how_many_spaces_an_activity_reaches(card, who, pieces, changed, most):
    cities = ["hue", "kontum", "can-tho"]
    start = position(dict.fromkeys(cities, pieces), lasting=[card], tracks=NO_TRAIL)
    found = seen(endings(start, conducting(*who.split())), *(f"{city}.{changed}" for city in cities))
    assert max(sum(value != pieces[changed] for value in values) for values in found) == most


@pytest.mark.parametrize(("lasting", "most"), [([], 1), ([(19, U)], 2)])
def test_unshaded_cords_pacifies_a_second_space(lasting, most):
    held = {"us_troops": 1, "support": 1}
    start = position(
        {"hue": held, "kontum": held}, lasting=lasting, out_of_play={"irregulars_underground": 6}
    )
    found = seen(endings(start, conducting("us", "train")), "hue.support", "kontum.support")
    assert max(supports.count(2) for supports in found) == most


def test_unshaded_aaa_lets_a_rally_have_two_spaces_or_the_trail():
    found = endings(position({"hue": {}, "kontum": {}}, lasting=[(31, U)]), conducting("nva", "rally"))
    reached = seen(found, f"hue.{NVA_HIDDEN}", f"kontum.{NVA_HIDDEN}", TRAIL)
    assert reached == {(1, 0, 2), (0, 1, 2), (1, 1, 2), (0, 0, 3), (1, 0, 3), (0, 1, 3)}


@pytest.mark.parametrize(("card", "arrivals"), [((104, U), {(1, 0), (0, 2)}), ((17, U), {(1, 0), (2, 0)})])
def test_cards_on_marching_into_support(card, arrivals):
    start = position({"hue": {"support": 1}, QUANG_TRI: {VC_HIDDEN: 2}}, lasting=[card])
    assert seen(endings(start, conducting("vc", "march")), f"hue.{VC_HIDDEN}", f"hue.{VC_ACTIVE}") == arrivals


def test_claymores_cost_a_group_that_is_seen_one_guerrilla():
    start = position({"hue": {"support": 1, "arvn_police": 2}, QUANG_TRI: {VC_HIDDEN: 3}}, lasting=[(17, U)])
    found = endings(start, conducting("vc", "march"))
    assert seen(found, f"hue.{VC_HIDDEN}", f"hue.{VC_ACTIVE}") == {(1, 0), (0, 1), (0, 2)}


@pytest.mark.parametrize(
    ("fields", "arrivals"),
    [
        ({}, {(0, 0), (1, 0), (0, 1), (1, 1)}),
        ({"lasting": [(61, S)]}, {(0, 0), (0, 1)}),
        ({"leaders": [125]}, {(0, 0)}),
    ],
    ids=["no card", "shaded Armored Cavalry", "Khanh"],
)
def test_who_a_transport_takes_two_locs_away(fields, arrivals):
    start = position({"hue": {"arvn_troops": 1, "rangers_underground": 1}}, **fields)
    found = endings(start, conducting("arvn", "transport"), also=["da-nang", "qui-nhon"])
    assert seen(found, "qui-nhon.arvn_troops", "qui-nhon.rangers_underground") == arrivals


@pytest.mark.parametrize(
    ("fields", "spent"),
    [({}, {0, 3, 6}), ({"lasting": [(16, U)]}, {0, 1, 2}), ({"leaders": [127]}, {0, 4, 8})],
    ids=["no card", "Komer", "Ky"],
)
def test_the_price_of_pacifying_in_a_coup(fields, spent):
    start = position({"hue": {"arvn_troops": 1, "arvn_police": 1}}, **fields)
    assert {30 - left for left in seen(endings(start, support_phase), RESOURCES)} == spent


def test_young_turks_add_2_patronage_to_any_govern():
    found = endings(position({"hue": GOVERNED}, leaders=[126]), conducting("arvn", "govern"))
    assert seen(found, "tracks.aid", "tracks.patronage") == {(26, 22), (18, 24)}


# Cards that act across spaces


def test_shaded_patton_lets_nva_take_up_to_two_moved_cubes_from_any_spaces():
    start = position({"hue": {"arvn_police": 3}}, lasting=[(14, S)])
    moves = [ROAD, {"arvn_police": 2}, "da-nang"]
    found = endings(start, conducting("arvn", "patrol"), moves, also=[ROAD, "da-nang"])
    assert seen(found, f"{ROAD}.arvn_police", "da-nang.arvn_police") == {
        (2, 1),
        (1, 1),
        (0, 1),
        (2, 0),
        (1, 0),
    }


def test_shaded_main_force_bns_from_a_loc_may_hit_two_spaces():
    police = {"arvn_police": 2}
    start = position({ROAD: {VC_HIDDEN: 1}, "hue": police, "da-nang": police}, lasting=[(104, S)])
    found = endings(start, conducting("vc", "ambush"))
    assert seen(found, "hue.arvn_police", "da-nang.arvn_police") == {(1, 2), (2, 1), (0, 2), (2, 0), (1, 1)}


def test_general_lansdale_does_not_stop_arvns_armored_cavalry():
    spaces = {"hue": {"arvn_troops": 2}, "da-nang": {"nva_troops": 1}}
    found = endings(position(spaces, lasting=[(61, U), (78, S)]), conducting("arvn", "transport"))
    assert seen(found, "da-nang.arvn_troops", "da-nang.nva_troops") == {(1, 1), (2, 1), (2, 0)}


def test_an_air_lift_takes_any_us_troops_and_four_others():
    start = position({"hue": {"us_troops": 1, "arvn_troops": 5, "arvn_police": 1}})
    found = endings(start, conducting("us", "air_lift"), also=["saigon"])
    lifted = seen(found, "saigon.us_troops", "saigon.arvn_troops", "saigon.arvn_police")
    assert lifted == {(troops, others, 0) for troops in (0, 1) for others in range(5)} - {(0, 0, 0)}


# Whole turns


def test_an_air_lift_between_two_assaults_lets_the_same_troops_fight_twice():
    start = position({"hue": {"us_troops": 1, "nva_troops": 1}, "kontum": {"nva_troops": 1}}, tracks=NO_TRAIL)
    found = endings(start, whole_turn("us"), ["assault"])
    assert seen(found, "hue.nva_troops", "kontum.nva_troops") == {(0, 1), (1, 0), (0, 0)}


@pytest.mark.parametrize(
    ("operation", "one", "other"), [("sweep", "hue", "kontum"), ("patrol", ROAD, "loc-saigon-can-tho")]
)
def test_an_air_lift_between_two_activations_lets_the_same_troop_search_twice(operation, one, other):
    start = position({one: {"us_troops": 1, VC_HIDDEN: 1}, other: {VC_HIDDEN: 1}}, tracks=NO_TRAIL)
    found = endings(start, whole_turn("us"), [operation])
    assert (0, 0) in seen(found, f"{one}.{VC_HIDDEN}", f"{other}.{VC_HIDDEN}")


def test_arvn_may_join_a_us_assault_after_an_air_lift_has_brought_it():
    spaces = {"hue": {"us_troops": 1, "nva_troops": 2}, "saigon": {"arvn_troops": 2}}
    found = endings(position(spaces, tracks=NO_TRAIL), whole_turn("us"), ["assault", "air_lift"])
    assert (0, 27) in seen(found, "hue.nva_troops", RESOURCES)
    found = endings(position(spaces, tracks=NO_TRAIL), whole_turn("us"), ["assault", "hue", "air_lift"])
    assert (0, 27) in seen(found, "hue.nva_troops", RESOURCES)


def test_a_limited_operation_reaches_one_space_and_no_special_activity():
    start = position({"hue": {VC_HIDDEN: 1}, "kontum": {VC_HIDDEN: 1}}, sequence=second_after("op_only"))
    found = endings(start, whole_turn("vc"), ["terror"])
    assert seen(found, "hue.terror", "kontum.terror", "tracks.vc_resources") == {(1, 0, 19), (0, 1, 19)}


def test_monsoon_leaves_the_us_no_way_to_activate_a_guerrilla_in_a_city():
    start = position({"hue": {"arvn_police": 1, VC_HIDDEN: 1}}, tracks=NO_TRAIL, **MONSOON)
    assert seen(endings(start, whole_turn("us"), ["advise"]), f"hue.{VC_HIDDEN}") == {1}


@pytest.mark.parametrize(
    ("faction", "pieces", "special"),
    [
        ("arvn", {"rangers_underground": 1, VC_HIDDEN: 2}, "raid"),
        ("nva", {"nva_troops": 3, "us_troops": 3}, "bombard"),
        ("nva", {"nva_bases": 1}, "infiltrate"),
        ("vc", {VC_HIDDEN: 1, "arvn_police": 2}, "subvert"),
    ],
)
def test_a_special_activity_always_has_an_operation_paid_for(faction, pieces, special):
    track = f"{faction}_resources"
    start = position({DELTA: pieces}, tracks={track: 3}, **MONSOON)
    assert 3 not in seen(endings(start, whole_turn(faction), [special]), f"tracks.{track}")
    with pytest.raises(BadAnswerError, match=f"unknown choice '{special}'"):
        endings(position({DELTA: pieces}, tracks={track: 0}, **MONSOON), whole_turn(faction), [special])


# 6.0


def test_the_us_and_arvn_together_shift_a_space_two_levels_at_most():
    start = position({"hue": {"us_troops": 1, "arvn_troops": 1, "arvn_police": 1, "support": -2}})
    assert seen(endings(start, support_phase), "hue.support", RESOURCES) == {(-2, 30), (-1, 27), (0, 24)}


def test_shaded_cords_does_not_hold_back_the_support_phase():
    start = position({"hue": {"us_troops": 1, "arvn_police": 1}}, lasting=[(19, S)])
    assert seen(endings(start, support_phase), "hue.support") == {0, 1, 2}


def test_agitation_clears_terror_and_then_shifts_two_levels_at_most():
    start = position({"hue": {"vc_bases": 1, "terror": 1, "support": 2}})
    found = seen(endings(start, support_phase), "hue.terror", "hue.support", "tracks.vc_resources")
    assert found == {(1, 2, 20), (0, 2, 19), (0, 1, 18), (0, 0, 17)}


def test_arvn_troops_must_redeploy_and_police_may_by_the_control_that_the_phase_began_with():
    start = position({DELTA: {"arvn_troops": 1}, "hue": {"nva_troops": 2, "arvn_police": 1}})
    found = endings(start, redeploy_phase, also=["saigon"])
    assert seen(found, "saigon.arvn_troops", "saigon.arvn_police", f"{DELTA}.arvn_police") == {
        (1, 0, 0),
        (1, 0, 1),
    }


def test_commitment_returns_two_in_three_troop_casualties_to_the_map():
    start = position({"saigon": {}}, casualties={"us_troops": 15}, out_of_play={"us_bases": 6})
    found = endings(start, commitment_phase, ["saigon", 9])
    assert seen(found, "saigon.us_troops", "out_of_play.us_troops") == {(10, 5)}
