"""Hints in mid-turn, in a Coup Round and for a Pivotal Event, each played at a table."""

import pytest
from support.sittings import GAME, SHELF, act, adopt, start, with_us_first
from support.tables import pack, position
from support.visitor import Visitor

from emptychair.ahead.observation import Observation
from emptychair.ahead.search import weigh_held_card
from emptychair.core.errors import UserError
from emptychair.core.records import DeedDone, HeldCardPlayed
from emptychair.core.trace import of_kind
from emptychair.games.fitl.board.cards import CARDS
from emptychair.games.fitl.rulebook import RULEBOOK
from emptychair.table.hints import hint_now, play_hint

GREAT_SOCIETY = next(number for number, card in CARDS.items() if card.title == "Great Society")
PACIFIABLE = {"us_troops": 2, "arvn_police": 2}


def state_of(table):
    return GAME.tabletop.read(table.view().snapshot).match.state


def last_deeds(table):
    return [(deed.activity, deed.space) for deed in of_kind(DeedDone, table.trace(table.saved.head))]


@pytest.mark.parametrize("begun", [("train",), ("train", "saigon"), ("sweep", "binh-dinh"), ("air_lift",)])
def test_a_hint_in_mid_turn_keeps_what_was_done_and_finishes_the_turn(store, begun):
    table = with_us_first(start(store))
    head = table.saved.head
    table.answer(*begun)
    given, hint = table.shown_progress().answers, hint_now(table)
    assert hint.is_for_the_rest
    assert 'id="coach-on"' in Visitor(store, SHELF).get(f"/games/{table.saved.id}").body or begun[1:]
    play_hint(table)
    assert table.saved.head == head + 1
    assert [list(one) for one in table.store.turn(table.saved, head + 1).answers[: len(given)]] == list(given)
    if not hint.has_dice:
        assert table.report(head + 1).changes == hint.example.changes


def test_a_hint_that_stops_at_a_real_die_goes_on_after_the_roll(store):
    spaces = {"quang-tri-thua-thien": {"vc_guerrillas_active": 5, "us_troops": 1}}
    sequence = {"eligible": ["vc"]}
    before = position(spaces, players=["vc"], sequence=sequence, tracks={"vc_resources": 3})
    table = adopt(store, before, dice="real")
    table.answer("attack")
    while table.view().question.purpose != "die":
        act(table)
    with pytest.raises(UserError, match="once you have given the roll"):
        hint_now(table)
    table.answer(1)
    while table.view().so_far:
        play_hint(table)
    assert ("Attack", "quang-tri-thua-thien") in last_deeds(table)


def at_the_last_support_phase(store):
    spaces = {"hue": PACIFIABLE, "saigon": PACIFIABLE | {"support": 1}}
    before = position(
        spaces,
        players=["us"],
        card=125,
        tracks={"arvn_resources": 40, "aid": 20},
        scenario="short",
        coups_played=2,
    )
    table = adopt(store, before)
    while not table.view().question:
        table.go()
    assert table.view().question.purpose == "pacification"
    return table


def test_a_hint_in_a_coup_pacifies_and_says_only_what_the_player_does(store):
    table = at_the_last_support_phase(store)
    before, hint = state_of(table).score("us"), hint_now(table)
    assert 'id="coach-on"' in Visitor(store, SHELF).get(f"/games/{table.saved.id}").body
    play_hint(table)
    assert {"hue", "saigon"} == {space for _, space in last_deeds(table)}
    assert f"your score from {before} to {state_of(table).score('us')}" in hint.reason


def test_a_hint_finishes_a_phase_that_was_begun(store):
    table = at_the_last_support_phase(store)
    table.answer("saigon")
    play_hint(table)
    assert [space for _, space in last_deeds(table)] == ["saigon", "hue"]


def test_a_player_who_follows_the_hints_is_told_when_to_keep_a_pivotal_event_and_when_to_play_it(store):
    table, advice = start(store, scenario="medium", players=["vc"], seed=1), []
    while "Take your Pivotal Event" not in advice:
        if table.view().is_a_players_choice:
            advice.append(hint_now(table).advice)
            play_hint(table)
        else:
            act(table)
    assert [record.faction for record in of_kind(HeldCardPlayed, table.trace(table.saved.head))] == ["vc"]
    assert "Keep it" in advice


@pytest.mark.parametrize("level", ["printed", "expert"])
def test_a_hint_in_a_round_starts_from_what_the_bots_have_just_done(store, level):
    spaces = {id: {"us_troops": 5, "arvn_police": 1, "support": 1} for id in ("hue", "kontum", "binh-dinh")}
    fields = {"scenario": "short", "coups_played": 1, "card": 125, "out_of_play": {"us_troops": 22}}
    table = adopt(store, position(spaces, players=["vc"], **fields))
    if level != "printed":
        table.correct({"position": {"options": {"levels": {"us": level}}}})
    while not table.view().question:
        table.go()
    assert table.view().question.purpose == "withdrawal"
    before, hint = state_of(table), hint_now(table)
    play_hint(table)
    shifted = {id for id, at in before.map.index.items() if state_of(table).support[at] != before.support[at]}
    assert shifted == {one.data["space"] for one in hint.example.changes if one.kind == "support"} != set()


def test_a_hint_never_answers_for_the_other_person(store):
    spaces, sequence = {"saigon": {"us_troops": 3, "us_bases": 1}}, {"eligible": ["vc"]}
    table = adopt(store, position(spaces, players=["us", "vc"], card=GREAT_SOCIETY, sequence=sequence))
    table.answer("event", "shaded")
    assert table.view().question.faction == "us"
    assert not table.view().is_a_players_choice
    with pytest.raises(UserError, match="within another faction's turn"):
        play_hint(table)


def test_a_pivotal_event_is_still_weighed_after_another_faction_has_passed(store):
    spaces = {id: {"vc_guerrillas_underground": 7, "support": 1} for id in ("hue", "binh-dinh", "tay-ninh")}
    fields = {"leaders": [125, 126], "coups_played": 2, "pivotal": ["vc"], "card": 11}
    before = position(spaces, players=["vc"], sequence={"eligible": ["vc"], "passed": ["us"]}, **fields)
    held = weigh_held_card(Observation(RULEBOOK, RULEBOOK.read_position(before), None, pack()), "vc")
    assert held.played != held.kept
