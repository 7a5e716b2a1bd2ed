"""Scores, early and final victory, and ties (6.1, 7.0)."""

import pytest
from rules.shorthand import NVA_ACTIVE, QUANG_TRI, at_coup
from support.tables import EVERYONE, position, run

from emptychair.games.fitl.coup.round import play_coup
from emptychair.games.fitl.position import read_position
from emptychair.games.fitl.victory import margin, score

POPULATION_2 = ["binh-dinh", "kien-phong", "tay-ninh", QUANG_TRI]
FINAL = {"coups_played": 5}


def with_margins(us=-4, arvn=-30, nva=-4, vc=-4, **fields):
    """A Coup in which each faction is this far above its line. NVA and VC can be from −4 to 1."""
    # Population 14 under NVA Control and at Active Opposition scores 14 and 28. Bases supply the rest.
    spaces = {id: {"nva_troops": 3, "support": -2} for id in ["saigon", *POPULATION_2]}
    empty = [
        "north-vietnam",
        "central-laos",
        "southern-laos",
        "northeast-cambodia",
        "the-fishhook",
        "sihanoukville",
        "the-parrots-beak",
    ]
    for index, base in enumerate(["nva_bases"] * (4 + nva) + ["vc_bases"] * (7 + vc)):
        contents = spaces.setdefault(empty[index // 2], {})
        contents[base] = contents.get(base, 0) + 1
    # All 46 US pieces and Support worth 6 would be 2 above the line.
    spaces |= {"hue": {"support": 2}, "kontum": {"support": 2}}
    return position(
        spaces, card=125, tracks={"patronage": 50 + arvn}, out_of_play={"us_troops": 2 - us}, **fields
    )


def outcome(start, answers=()):
    """The winner of a Coup card, and the position after it."""
    winners = []
    after = run(start, lambda play: winners.append(play_coup(play)), answers)
    return winners[0], after


def final_winner(**margins):
    """A final Coup straight after another goes to the margins as they stand."""
    return outcome(with_margins(previous_was_coup=True, **FINAL, **margins))[0]


def test_each_faction_scores_its_own_two_things():
    spaces = {
        "saigon": {"us_troops": 5, "us_bases": 1, "support": 2},
        "hue": {"nva_troops": 3, "nva_tunneled_bases": 1, "vc_bases": 1, "support": 1},
        "tay-ninh": {"vc_tunneled_bases": 1, "support": -2},
        "ba-xuyen": {"arvn_police": 1, "support": -1},
    }
    state = read_position(position(spaces, casualties={"us_troops": 2}, out_of_play={"us_bases": 1}))
    assert score(state, "us") == (2 * 6 + 2) + (40 - 5 - 2) + (6 - 1 - 1)
    assert score(state, "arvn") == (6 + 1) + 20
    assert score(state, "nva") == 2 + 1
    assert score(state, "vc") == (2 * 2 + 1) + 2


def test_margins_run_from_50_50_18_and_35():
    state = read_position(position())
    assert [margin(state, faction) for faction in EVERYONE] == [46 - 50, 20 - 50, -18, -35]


@pytest.mark.parametrize("faction", EVERYONE)
def test_a_faction_above_its_line_wins_before_any_other_phase(faction):
    winner, after = outcome(with_margins(**{faction: 1}))
    assert (winner, after["game_over"], after["tracks"]["arvn_resources"]) == (faction, True, 30)


def test_reaching_the_line_is_not_enough():
    # Can Tho makes it 50.
    winner, after = outcome(at_coup(tracks={"patronage": 49}), ["done"])
    assert (winner, after["game_over"]) == (None, False)


def test_of_two_factions_above_their_lines_the_higher_margin_wins():
    assert outcome(with_margins(us=2, vc=1))[0] == "us"


def test_every_player_loses_if_a_bot_is_above_its_line():
    assert outcome(with_margins(us=2, vc=1, players=["us", "arvn"]))[0] == "vc"


@pytest.mark.parametrize(("options", "winner"), [({}, None), ({"players_win_early": True}, "arvn")])
def test_a_lone_player_wins_early_only_by_option(options, winner):
    start = position(card=125, tracks={"patronage": 51}, players=["arvn"], options=options)
    start["out_of_play"] = {"us_troops": 40, "us_bases": 6}
    assert outcome(start)[0] == winner


def test_players_may_opt_to_play_on_after_a_bot_has_won():
    start = position(card=125, tracks={"patronage": 51}, players=["us"], options={"play_on": True})
    winner, after = outcome(start, ["done"])
    assert (winner, after["game_over"]) == (None, False)


@pytest.mark.parametrize(("scenario", "coups"), [("short", 3), ("medium", 3), ("full", 6)])
def test_the_final_round_ends_after_redeploy_with_the_highest_margin(scenario, coups):
    spaces = {"central-laos": {"us_troops": 1}, "phuoc-long": {NVA_ACTIVE: 1}}
    winner, after = outcome(at_coup(spaces, scenario=scenario, coups_played=coups - 1))
    assert (winner, after["game_over"]) == ("us", True)
    assert (after["casualties"], after["spaces"]["phuoc-long"]) == ({"us_troops": 1}, {NVA_ACTIVE: 1})


def test_the_final_rounds_support_phase_counts():
    # The US starts 6 short and ARVN 5 short; two levels in Hue are worth 4.
    spaces = {"hue": {"us_troops": 2, "arvn_police": 1}}
    start = position(spaces, card=125, tracks={"patronage": 43}, **FINAL)
    assert outcome(start, ["done", "done"])[0] == "arvn"
    assert outcome(start, ["hue", 2, "done"])[0] == "us"


@pytest.mark.parametrize(
    ("margins", "winner"),
    [
        ({"us": -1, "arvn": -1, "nva": -1, "vc": -1}, "vc"),
        ({"us": -1, "arvn": -1, "nva": -1, "vc": -2}, "arvn"),
        ({"us": -1, "arvn": -2, "nva": -1, "vc": -2}, "nva"),
        ({"us": -1, "arvn": -2, "nva": -2, "vc": -2}, "us"),
    ],
)
def test_a_tie_goes_to_vc_then_arvn_then_nva(margins, winner):
    assert final_winner(**margins) == winner


def test_a_tie_goes_to_a_bot_before_any_player():
    assert final_winner(us=-1, arvn=-1, nva=-1, vc=-1, players=["arvn", "nva", "vc"]) == "us"
