"""Each rule that a source gives, on the draft map. Rulings are the stand-in's, which allow the most."""

from functools import cache

import pytest
from support import stand_in
from support.gandhi_games import Judge

from emptychair.core.chance import Chance, Generator, ScriptedChance
from emptychair.core.groups import some
from emptychair.core.spaces import each
from emptychair.core.trace import Trace
from emptychair.games.gandhi.board.pieces import TROOPS
from emptychair.games.gandhi.campaign.round import CAMPAIGN
from emptychair.games.gandhi.catalogue import ACTIVITIES
from emptychair.games.gandhi.rulebook import rulebook_of

CRISIS = {"restraint": 1, "unity": 1, "crisis": 1}


@cache
def rulebook():
    return rulebook_of(stand_in.pack())


class Board:
    def __init__(self, tracks=(), dice=(), players=(), more=(), **spaces):
        usual = {"restraint": 3, "unity": 3, "crisis": 0, "programme": 0}
        usual |= {"raj_resources": 10, "revolutionary_resources": 10}
        position = {"game": "gandhi", "scenario": "main", "card": 1, "sequence": {}, "players": list(players)}
        position |= {"spaces": {id.replace("_", "-"): held for id, held in spaces.items()}}
        self.state = rulebook().read_position(position | {"tracks": usual | dict(tracks)} | dict(more))
        chance = ScriptedChance(list(dice), "first", Chance(Generator(0), Trace()))
        self.play = rulebook().start_play(self.state, stand_in.pack(), chance, Judge(0))

    def begin(self, faction, name):
        return ACTIVITIES[name](self.play.seat(faction).new_turn())

    def do(self, faction, name, deed, *spaces):
        activity = self.begin(faction, name)
        for space in spaces:
            assert space in self.ids(activity.legal(deed))
            activity.do(deed, self.state.map.index[space])
        activity.close()
        return self

    def legal(self, faction, name, deed):
        return self.ids(self.begin(faction, name).legal(deed))

    def ids(self, spaces):
        return {self.state.map.ids[space] for space in each(spaces)}

    def __getitem__(self, name):
        position = rulebook().write_position(self.state)
        return (position | position["tracks"]).get(name, position["spaces"].get(name, {}))


@pytest.mark.parametrize(
    ("space", "held", "has_control"),
    [
        ("delhi", {"sepoys": 1, "congress_activists": 3, "underground_guerrillas": 3}, True),
        ("delhi", {"sepoys": 1, "congress_activists": 1, "protest": 1}, False),
        ("delhi", {"sepoys": 1, "gandhi": 1}, False),
        ("delhi", {"sepoys": 2, "league_bases": 1, "active_guerrillas": 1}, False),
        ("delhi", {"sepoys": 2, "troops": 1, "league_bases": 1, "active_guerrillas": 1}, True),
        ("mysore", {"sepoys": 3}, False),
        ("delhi-bombay", {"sepoys": 3}, False),
        ("punjab", {"sepoys": 3, "muslim_state": 1}, False),
    ],
)
def test_control_counts_only_active_pieces_and_never_a_state_or_railway(space, held, has_control):
    board = Board(**{space: held})
    assert board.ids(board.state.controlled) == ({space} if has_control else set())


def test_each_score_and_margin():
    board = Board(
        punjab={"support": -2, "muslim_state": 1},
        bihar={"support": -1, "unrest": 2, "revolutionary_bases": 1},
        delhi={"support": 2, "troops": 1},
    )
    assert board.state.margins() == {
        "raj": 3 - 38,
        "congress": 6 - 20,
        "league": 8 - 14,
        "revolutionaries": 3 - 14,
    }


def test_deploy_fills_cities_and_brings_two_cubes_from_out_of_play():
    board = Board(more={"out_of_play": {"sepoys": 5}})
    assert board.legal("raj", "deploy", "troops") == {"delhi", "bombay", "calcutta", "madras", "karachi"}
    board.do("raj", "deploy", "troops", "delhi")
    assert (board["delhi"], board["out_of_play"]) == ({"troops": 6}, {"sepoys": 3})


@pytest.mark.parametrize(("cubes", "left"), [({"sepoys": 4}, 3), ({"sepoys": 3, "troops": 1}, 1)])
def test_sepoys_alone_assault_at_half_strength(cubes, left):
    board = Board(bihar=cubes | {"active_guerrillas": 5}).do("raj", "assault", "assault", "bihar")
    assert board["bihar"]["active_guerrillas"] == left


def test_an_assault_arrests_activists_and_gandhi_whose_arrest_brings_two_protests():
    held = {"troops": 3, "gandhi": 1, "congress_activists": 1, "protest": 1, "underground_guerrillas": 1}
    board = Board(bihar=held).do("raj", "assault", "assault", "bihar")
    assert board["jail"] == {"gandhi": 1, "congress_activists": 1}
    assert (board["bihar"]["underground_guerrillas"], board["restraint"]) == (1, 2)
    assert sum(board.state.markers["protest"]) == 3


def test_a_sweep_turns_a_guerrilla_active_for_each_cube():
    board = Board(bihar={"sepoys": 2, "underground_guerrillas": 3}).do("raj", "sweep", "search", "bihar")
    assert board["bihar"] == {"sepoys": 2, "underground_guerrillas": 1, "active_guerrillas": 2}


@pytest.mark.parametrize(("hidden", "payments"), [(1, 0), (2, 1)])
def test_a_sweep_pays_for_sepoys_that_search_where_only_troops_arrive(hidden, payments):
    board = Board(bihar={"sepoys": 2, "underground_guerrillas": hidden}, delhi={"troops": 1})
    sweep, index = board.begin("raj", "sweep"), board.state.map.index
    board.play.owner.learn(("rulings", "sepoys", "used"), "acting")
    sweep.carry(index["delhi"], index["bihar"], some(1, TROOPS))
    sweep.settle_space()
    assert sweep.payments == payments


@pytest.mark.parametrize(("answer", "strikes"), [("nothing", 0), ("strike", 1)])
def test_only_a_ruling_makes_an_attack_on_a_railway_a_strike(answer, strikes):
    board = Board(dice=[1], delhi_bombay={"underground_guerrillas": 1, "troops": 1})
    board.play.owner.learn(("rulings", "unrest", "on_railway"), answer)
    board.do("revolutionaries", "attack", "attack", "delhi-bombay")
    assert board["delhi-bombay"].get("strike", 0) == strikes


def test_cubes_cannot_leave_a_protest_and_troops_cannot_enter_a_state():
    assert not Board(bihar={"sepoys": 2, "protest": 1}).legal("raj", "sweep", "move")
    reached = Board(bihar={"troops": 2}).legal("raj", "sweep", "move")
    assert "delhi" in reached
    assert "mysore" not in reached


def test_a_garrison_goes_by_rail_to_control_and_finds_guerrillas_on_railways():
    board = Board(
        delhi={"troops": 3}, madras={"sepoys": 1}, delhi_bombay={"sepoys": 1, "underground_guerrillas": 2}
    )
    garrison, index = board.begin("raj", "garrison"), board.state.map.index
    assert "madras" in board.ids(garrison.legal("move"))
    assert "bihar" not in board.ids(garrison.legal("move"))
    garrison.carry(index["delhi"], index["madras"], some(2, TROOPS))
    garrison.close()
    assert (board["madras"]["troops"], board["delhi-bombay"]["active_guerrillas"]) == (2, 1)


@pytest.mark.parametrize(
    ("face", "goes_far"), [("underground_guerrillas", True), ("active_guerrillas", False)]
)
def test_only_underground_guerrillas_march_by_rail(face, goes_far):
    reached = Board(punjab={face: 1}).legal("revolutionaries", "march", "move")
    assert ("sind" in reached, "madras" in reached) == (True, goes_far)


def test_martial_law():
    held = {"sepoys": 2, "congress_activists": 3, "protest": 1, "support": -2}
    board = Board(bihar=held).do("raj", "martial_law", "impose", "bihar")
    assert board["bihar"] == {"sepoys": 2, "congress_activists": 1, "unrest": 1, "support": -1}
    assert [Board(tracks).begin("raj", "martial_law").limit for tracks in ({}, CRISIS)] == [1, 2]


def test_govern_needs_no_activist_to_end_a_protest_and_no_adversary_for_imperialism():
    board = Board(
        dice=[6, 6],
        bihar={"sepoys": 1, "protest": 1},
        punjab={"sepoys": 1, "protest": 1, "league_activists": 1},
    )
    assert board.legal("raj", "govern", "calm") == {"bihar"}
    assert board.do("raj", "govern", "shift", "bihar")["bihar"]["support"] == 2


def test_a_treaty_removes_an_active_piece_for_each_sepoy_in_a_state():
    held = {"sepoys": 2, "active_guerrillas": 3}
    board = Board(mysore=held, bihar=held)
    assert board.legal("raj", "treaty", "remove") == {"mysore"}
    assert board.do("raj", "treaty", "remove", "mysore")["mysore"]["active_guerrillas"] == 1


@pytest.mark.parametrize(
    ("faction", "held", "placed"),
    [
        ("congress", {}, {"congress_activists": 2}),
        ("league", {}, {"league_activists": 1}),
        ("league", {"league_bases": 2}, {"league_activists": 3}),
        ("revolutionaries", {"revolutionary_bases": 1}, {"underground_guerrillas": 2}),
    ],
)
def test_rally_places_by_population_or_by_bases(faction, held, placed):
    assert Board(bihar=held).do(faction, "rally", "place", "bihar")["bihar"] == held | placed


def test_a_base_costs_as_many_pieces_as_unity():
    board = Board(bihar={"league_activists": 4}, punjab={"league_activists": 2})
    assert board.legal("league", "rally", "base") == {"bihar"}
    assert board.do("league", "rally", "base", "bihar")["bihar"] == {"league_activists": 1, "league_bases": 1}


def test_a_rally_frees_a_die_of_activists():
    board = Board(dice=[2], more={"jail": {"congress_activists": 5}}).do(
        "congress", "rally", "place", "delhi"
    )
    assert board["jail"] == {"congress_activists": 3}


def test_non_cooperation_shifts_each_space_and_lowers_restraint_once():
    held = {"congress_activists": 1, "protest": 1}
    spaces = {"bihar": held, "punjab": held, "delhi": held | {"troops": 2}}
    board = Board(**spaces)
    assert board.legal("congress", "non_cooperation", "shift") == {"bihar", "punjab"}
    board.do("congress", "non_cooperation", "shift", "bihar", "punjab")
    assert (board["bihar"]["support"], board["punjab"]["support"], board["restraint"]) == (-1, -1, 2)
    assert "delhi" in Board(CRISIS, **spaces).legal("congress", "non_cooperation", "shift")


def test_a_muslim_state_loses_its_troops_and_raises_restraint():
    board = Board(punjab={"troops": 2, "sepoys": 1}).do("league", "negotiate", "state", "punjab")
    assert (board["punjab"], board["restraint"]) == ({"sepoys": 1, "muslim_state": 1}, 4)


@pytest.mark.parametrize(("die", "left"), [(3, 1), (4, 3)])
def test_an_attack_hits_on_a_die_up_to_its_guerrillas(die, left):
    board = Board(dice=[die], bihar={"underground_guerrillas": 3, "sepoys": 3})
    board.do("revolutionaries", "attack", "attack", "bihar")
    assert board["bihar"] == {"active_guerrillas": 3, "sepoys": left}


def test_unrest_is_a_strike_on_a_railway_and_can_bring_a_crisis():
    held = {"underground_guerrillas": 1}
    board = Board({"restraint": 2, "unity": 1}, bihar=held | {"support": 2}, delhi_bombay=held)
    board.do("revolutionaries", "unrest", "unrest", "bihar", "delhi-bombay")
    assert board["bihar"] == {"active_guerrillas": 1, "unrest": 1, "support": 1}
    assert board["delhi-bombay"] == {"active_guerrillas": 1, "strike": 1}
    assert (board["restraint"], board["crisis"]) == (1, 1)


def test_in_a_crisis_activists_of_both_factions_allow_unrest():
    held = {"congress_activists": 1, "league_activists": 1}
    legal = [
        Board(tracks, bihar=held).legal("revolutionaries", "unrest", "unrest") for tracks in ({}, CRISIS)
    ]
    assert legal == [set(), {"bihar"}]


def test_assassinate_takes_an_unrest_space_of_this_turn_and_never_gandhi():
    held = {"underground_guerrillas": 1, "league_bases": 1}
    board = Board(bihar=held | {"gandhi": 1}, punjab=held)
    unrest = board.begin("revolutionaries", "unrest")
    unrest.turn.operation = unrest
    unrest.do("unrest", bihar := board.state.map.index["bihar"])
    assassinate = ACTIVITIES["assassinate"](unrest.turn)
    assert board.ids(assassinate.legal("remove")) == {"bihar"}
    assassinate.do("remove", bihar)
    assert (board["bihar"], board["unity"]) == ({"active_guerrillas": 1, "gandhi": 1, "unrest": 1}, 2)


def test_the_resources_phase_strikes_railways_and_then_pays():
    cities = {city: {"sepoys": 1} for city in ("delhi", "bombay", "calcutta", "karachi")}
    board = Board(
        players=["raj", "revolutionaries"],
        more={"card": 101, "jail": {"gandhi": 1, "league_activists": 1}},
        delhi_frontier={"congress_activists": 1},
        bihar={"revolutionary_bases": 2},
        **cities,
    )
    CAMPAIGN.play_phase(board.play, "Resources")
    assert board.ids(board.state.marked("strike")) == {"delhi-frontier", "bombay-madras", "madras-calcutta"}
    assert (board["raj_resources"], board["revolutionary_resources"]) == (10 + 10 - 4, 10 + 4)


@pytest.mark.parametrize(("played", "level", "crisis"), [(0, 3, 0), (2, 1, 1)])
def test_the_reset_clears_markers_and_sets_the_tracks_by_the_campaigns_left(played, level, crisis):
    board = Board(
        {"restraint": 5, "unity": 2},
        players=["congress"],
        more={"card": 101, "coups_played": played},
        bihar={"protest": 1, "unrest": 2},
        punjab={"unrest": 1, "active_guerrillas": 1},
        delhi_bombay={"strike": 1},
    )
    CAMPAIGN.play_phase(board.play, "Reset")
    assert board["spaces"] == {"bihar": {"unrest": 1}, "punjab": {"unrest": 1, "underground_guerrillas": 1}}
    assert (board["restraint"], board["unity"], board["crisis"]) == (level, level, crisis)
