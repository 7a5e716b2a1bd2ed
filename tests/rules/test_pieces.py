"""Control, and taking one's own pieces from the map when none are Available (1.4.1, 1.7)."""

import pytest
from rules.shorthand import ROAD, VC_ACTIVE, VC_HIDDEN, asked, do
from support.tables import position, run

from emptychair.core.spaces import holds
from emptychair.games.fitl.board.pieces import group_of
from emptychair.games.fitl.board.position import read_position
from emptychair.games.fitl.board.spaces import INDEX


@pytest.mark.parametrize(
    ("space", "pieces", "coin", "nva"),
    [
        ("hue", {"us_bases": 1, "arvn_police": 1, VC_HIDDEN: 1}, True, False),
        ("hue", {"us_troops": 2, "nva_troops": 1, "vc_bases": 1}, False, False),
        ("hue", {"nva_troops": 2, "nva_bases": 1, "us_troops": 1, VC_HIDDEN: 1}, False, True),
        ("hue", {"nva_troops": 2, VC_HIDDEN: 2}, False, False),
        (ROAD, {"us_troops": 1}, False, False),
        (ROAD, {"nva_troops": 1}, False, False),
    ],
)
def test_coin_controls_by_outnumbering_insurgents_and_nva_by_outnumbering_everyone(space, pieces, coin, nva):
    state = read_position(position({space: pieces}))
    assert (holds(state.coin_control, INDEX[space]), holds(state.nva_control, INDEX[space])) == (coin, nva)


def test_a_guerrilla_taken_from_the_map_is_placed_underground():
    after = do("vc", "rally", position({"tay-ninh": {VC_ACTIVE: 30}}), ["hue", "tay-ninh"], spaces=1)
    assert after["spaces"] == {"tay-ninh": {VC_ACTIVE: 29}, "hue": {VC_HIDDEN: 1}}


def test_only_the_shortfall_comes_from_the_map():
    start = position({"tay-ninh": {VC_ACTIVE: 28}, "hue": {"vc_bases": 1}})
    after = do("vc", "rally", start, ["hue", {VC_HIDDEN: 3}, "tay-ninh"], spaces=1)
    assert after["spaces"] == {"tay-ninh": {VC_ACTIVE: 27}, "hue": {"vc_bases": 1, VC_HIDDEN: 3}}


def test_a_player_may_decline_to_take_from_the_map():
    start = position({"tay-ninh": {VC_ACTIVE: 28}, "hue": {"vc_bases": 1}})
    after = do("vc", "rally", start, ["hue", {VC_HIDDEN: 3}, "done"], spaces=1)
    assert after["spaces"] == {"tay-ninh": {VC_ACTIVE: 28}, "hue": {"vc_bases": 1, VC_HIDDEN: 2}}


def test_a_tunneled_base_taken_from_the_map_loses_its_tunnel():
    start = position(
        {"tay-ninh": {"vc_tunneled_bases": 1}, "hue": {VC_HIDDEN: 2}}, out_of_play={"vc_bases": 8}
    )
    after = do("vc", "rally", start, ["hue", "base", "tay-ninh"], spaces=1)
    assert after["spaces"] == {"hue": {"vc_bases": 1}}


def test_the_us_may_take_arvn_pieces_from_the_map():
    start = position({"hue": {"us_bases": 1}, "saigon": {"arvn_police": 30}})
    after = do("us", "train", start, ["hue", "cubes", {"arvn_police": 1}, "saigon", "done"])
    assert after["spaces"] == {"hue": {"us_bases": 1, "arvn_police": 1}, "saigon": {"arvn_police": 29}}


def test_the_us_never_takes_its_own_troops_from_the_map():
    start = position({"saigon": {"us_troops": 40}})
    after = run(start, lambda play: play.seat("us").place(group_of({"us_troops": 1}), INDEX["hue"]))
    assert after["spaces"] == start["spaces"]


def test_pieces_out_of_play_cannot_be_placed():
    start = position(out_of_play={"arvn_troops": 30})
    assert set(asked("arvn", "train", start, ["hue", "cubes"]).pool) == {"arvn_police"}
