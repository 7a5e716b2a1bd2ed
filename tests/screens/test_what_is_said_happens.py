"""What a screen says about the table is what the game then does."""

import re
from html import unescape

import pytest
from support.model_table import ModelTable
from support.sittings import VIRTUAL, adopt, play, play_until, position_of, start, with_us_first
from support.tables import position

from emptychair.core.errors import UserError
from emptychair.screens.chart import margin_chart


@pytest.fixture
def store(visitor):
    return visitor.site.store


def address(table):
    return f"/games/{table.saved.id}"


def said(visitor, table, screen=""):
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", visitor.get(address(table) + screen).body)).split())


def open_lines(table):
    table.refresh()
    return [row.entry.line.text for row in table.ledger.lines()]


def at_a_coup(store, card=125):
    hue = {"us_troops": 2, "arvn_police": 2}
    cards = {"card": card, "next_card": 1, "players": ["us", "arvn"]}
    return adopt(store, position({"hue": hue, "kontum": hue}, **cards), events="virtual")


def pacifying(store):
    """Two steps have been paid for, from 74 Resources, and the phase waits for another space."""
    table = play_until(at_a_coup(store), lambda view: "Support" in view.step.label)
    table.correct({"position": {"tracks": {"arvn_resources": 74}}})
    table.go()
    table.answer("hue", 2)
    assert position_of(table)["tracks"]["arvn_resources"] == 68
    return table


def test_the_table_check_counts_what_the_unfinished_phase_has_paid(visitor, store):
    text = said(visitor, pacifying(store), "/check?totals=1")
    assert "ARVN Resources: 68" in text
    assert "do it now: ARVN Resources: 74 → 68" in text


@pytest.mark.parametrize("on_the_table", [68, 66, 69])
def test_a_track_corrected_in_mid_phase_is_not_charged_again(visitor, store, on_the_table):
    table = pacifying(store)
    form = {"position.tracks.arvn_resources": on_the_table, "position.tracks.aid": 1}
    visitor.tap(address(table), "edit", **form)
    table.refresh()
    assert position_of(table)["tracks"]["arvn_resources"] == on_the_table
    assert position_of(table)["spaces"]["hue"]["support"] == 2


def test_a_marker_corrected_in_mid_phase_is_next_moved_from_where_it_stands(store):
    table = pacifying(store)
    table.correct({"position": {"tracks": {"arvn_resources": 60}}})
    table.correct({"position": {"tracks": {"aid": 1}}})
    table.answer("kontum", 1)
    while table.view().so_far:
        table.answer("done")
    assert any("ARVN Resources: 60 → 57" in line for line in open_lines(table))


def test_a_track_that_could_not_have_paid_its_way_there_is_refused(store):
    with pytest.raises(UserError, match="moved ARVN Resources from 74 to 68, so it cannot stand at 72"):
        pacifying(store).correct({"position": {"tracks": {"arvn_resources": 72}}})


@pytest.mark.parametrize(
    "fields",
    [{"next_card": 9}, {"card": 126}, {"us_policy": "nixon"}, {"pivotal": ["us"]}, {"peace_talks": True}],
)
def test_a_phase_goes_on_through_a_correction_beside_the_map(store, fields):
    table = pacifying(store)
    lines, question = open_lines(table), table.view().question
    table.correct({"position": fields})
    assert position_of(table)["spaces"]["hue"]["support"] == 2
    assert (open_lines(table), table.view().question.purpose) == (lines, question.purpose)


def test_an_operation_goes_on_when_another_seat_changes_hands(store):
    table = with_us_first(start(store, players=["us", "vc"]))
    table.answer("op_special", "train", "saigon", "irregulars", {"irregulars_underground": 2})
    table.correct({"position": {"players": ["us"]}})
    assert position_of(table)["spaces"]["saigon"]["irregulars_underground"] == 2


def test_an_event_starts_again_when_its_card_is_corrected(store):
    table = adopt(store, position({"hue": {"us_troops": 2}}, out_of_play={"us_troops": 6}))
    table.answer("event", "unshaded")
    assert table.view().so_far
    table.correct({"position": {"card": 3}})
    assert (table.view().so_far, table.view().question.purpose) == (None, "action")


def deck_orders(table):
    return [step for row in table.ledger.lines() for step in row.entry.line.steps if "bot card" in step]


def test_a_rewind_takes_back_the_same_bot_cards_as_undoing_each_turn(store):
    table = start(store, scenario="full", players=[], components=VIRTUAL | {"bot_deck": "real"})
    for _ in range(3):
        table.ledger.move_on()
        play_until(table, lambda _: deck_orders(table))
    table.ledger.move_on()
    last = table.saved.head
    for _ in range(last):
        table.undo("turn")
    one_by_one = deck_orders(table)
    table.ledger.move_on()
    table.go_to(last)
    assert [f"Take back: {order}" for order in reversed(deck_orders(table))] == one_by_one
    table.ledger.move_on()
    table.go_to(0)
    assert deck_orders(table) == one_by_one
    assert len(one_by_one) == 3


def played_and_moved(store):
    table = play(start(store, players=[]), 4)
    table.ledger.move_on()
    return table


@pytest.mark.parametrize("steps", [["undo", "redo"], ["undo", "undo", "redo", "redo"]])
def test_an_undo_and_its_redo_leave_nothing_to_do(visitor, store, steps):
    table = start(store, players=[])
    model = ModelTable(table)
    play(table, 4).ledger.move_on()
    for step in steps:
        shown = visitor.tap(address(table), step)
    assert open_lines(table) == []
    assert "only if you had changed the table" in shown
    model.follow(table)
    model.check(table)
    model.check_no_line_has_changed(table)


def test_a_rewind_and_the_way_back_leave_nothing_to_do(store):
    table = played_and_moved(store)
    table.go_to(1)
    table.go_to(4)
    assert open_lines(table) == []


def test_a_redo_lists_its_moves_once_a_line_of_the_undo_is_ticked(store):
    table = played_and_moved(store)
    table.undo()
    undone = table.ledger.lines()
    table.ledger.tick([undone[0].id])
    table.redo()
    assert len(open_lines(table)) > len(undone)


@pytest.mark.parametrize("correction", [{"position": {"tracks": {"aid": 3}}}, {"acted": "phase"}])
def test_a_corrected_round_is_one_round_on_the_chart(store, correction):
    table = at_a_coup(store)
    table.go()
    table.correct(correction)
    play_until(table, lambda view: view.step.kind == "card")
    assert len(margin_chart(table)["rounds"]) == 1


def test_a_round_played_on_the_table_is_on_the_chart_and_offers_the_check(visitor, store):
    table = at_a_coup(store)
    while table.view().step.kind == "coup":
        table.correct({"acted": "phase"})
    table.correct({"position": {"tracks": {"aid": 3}}})
    assert len(margin_chart(table)["rounds"]) == 1
    assert "Check four spaces" in said(visitor, table)


def test_handing_a_seat_to_the_bot_says_each_thing_once(visitor, store):
    table = start(store, players=["us", "vc"], components=VIRTUAL | {"bot_deck": "real"})
    table.ledger.lines()
    table.ledger.move_on()
    table.correct({"position": {"players": ["us"]}})
    assert table.report(table.saved.head).headline == "Correction: the bot plays VC"
    text = said(visitor, table)
    assert [text.count(part) for part in ("the bot plays VC", "are shuffled", "Agitate Total: ")] == [1, 1, 1]


def test_a_corrected_coup_card_says_each_thing_once(visitor, store):
    table = at_a_coup(store)
    table.go()
    table.correct({"position": {"card": 129}})
    assert table.report(table.saved.head).headline == "Correction: the card is 129 Failed Attempt"
    text = said(visitor, table)
    assert [text.count(part) for part in ("Correction:", "Take off the ARVN cubes")] == [1, 1]
