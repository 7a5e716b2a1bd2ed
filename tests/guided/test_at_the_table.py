"""Guided games as saved games: Lanterns, which is only a pack file, and Gandhi with the shipped pack."""

import json
import random

import pytest
from support.sittings import position_of

from emptychair.core.errors import UserError
from emptychair.core.questions import Amounts, Number
from emptychair.editor.cards import read_card
from emptychair.editor.draft import Target
from emptychair.editor.lists import read_listing
from emptychair.table.guided import correct_and_replay, relied_on
from emptychair.table.log import game_log
from emptychair.table.packs.own_pack import OwnPack, guided_packs
from emptychair.table.starting import new_guided_game
from emptychair.table.transfer.game_files import export_game, import_file

QUIET = {space: {"lit": 0, "cargo": 0} for space in ("cove", "harbour", "market", "marsh")}


def give(table, *answers):
    for answer in answers:
        table.answer(answer)


def deeds(table):
    return [(change.heading, change.text) for change in table.report(table.saved.head).changes]


def any_move(table, chance):
    question = table.view().question
    if question is None:
        table.go()
    elif isinstance(question, Number):
        table.answer(chance.randint(question.least, question.most))
    elif isinstance(question, Amounts):
        ticked = chance.sample(list(question.pool), chance.randint(question.least, question.most))
        table.answer(dict.fromkeys(ticked, 1))
    else:
        table.answer(chance.choice(question.choices).id)


@pytest.fixture
def lanterns(store, shelf):
    table = new_guided_game(store, shelf, "Evening", "lanterns", {}, seed=3)
    table.correct({"facts": {"spaces": QUIET, "tracks": {"alarm": 2}}})
    give(table, "card:Spring Tide", "!skip")
    return table


def test_a_game_that_is_only_a_pack_plays_from_a_full_sheet(lanterns):
    lanterns.go()
    assert deeds(lanterns)[0] == ("Harbour", "Place 2 Cargo")
    assert deeds(lanterns)[1][0] in ("Cove", "Marsh")
    lanterns.go()
    assert deeds(lanterns)[0] == ("Harbour", "Remove all Cargo")
    assert lanterns.view().step.kind == "card"


def test_a_fact_that_was_relied_on_is_corrected_on_the_spot(lanterns):
    lanterns.go()
    assert ("lit", "harbour") in relied_on(lanterns)[1]
    correct_and_replay(lanterns, {"facts": {"spaces": {"harbour": {"lit": 1}}}})
    assert sorted(space for space, _ in deeds(lanterns)) == ["Cove", "Marsh"]


def test_a_number_that_reads_a_track_asks_for_it_once(store, shelf):
    table = new_guided_game(store, shelf, "Evening", "lanterns", {"players": ["smugglers"]}, seed=3)
    table.correct({"facts": {"spaces": QUIET}})
    give(table, "card:Spring Tide", "!skip", "pass")
    table.go()
    assert table.view().question.prompt == "Alarm?"
    table.answer(3)
    assert [text for _, text in deeds(table)] == ["Place a lantern"] * 3
    assert table.glance().tracks[0].value == 3


def test_a_column_runs_outside_a_turn(lanterns):
    step = lanterns.view().step
    lanterns.correct({"position": {"aside": "smugglers"}})
    give(lanterns, "!column:land", "harbour,market", "!moves", "!column:", "cove", "marsh", "!none", "done")
    assert deeds(lanterns)[0][0] in ("Harbour", "Market")
    assert deeds(lanterns)[-1] == ("Marsh", "Move pieces to Cove, as the move priorities say")
    assert lanterns.view().step == step


@pytest.mark.parametrize(
    ("pack", "dice"), [("lanterns", "virtual"), ("lanterns", "real"), ("arjuna", "virtual")]
)
def test_any_answers_undos_and_an_export_keep_the_game_whole(store, shelf, pack, dice):
    table, chance = new_guided_game(store, shelf, "Any", pack, {"dice": dice}, seed=1), random.Random(5)
    for _ in range(150):
        any_move(table, chance)
        if chance.random() < 0.1:
            before = table.view().snapshot
            table.undo("turn")
            table.redo()
            assert table.view().snapshot == before
    assert table.saved.head > 5
    copy = import_file(store, shelf, "Copy", json.dumps(export_game(table)).encode())
    assert (copy.view().snapshot, copy.view().question) == (table.view().snapshot, table.view().question)
    assert table.report(table.saved.head).headline in game_log(table)


def test_an_event_and_a_permanent_fact_are_asked_in_one_game_only(store, shelf):
    first = new_guided_game(store, shelf, "First", "arjuna", {}, seed=1)
    give(first, "text:Invented Event", "league", "raj", "congress", {"league": 1}, {"congress": 1}, "!skip")
    first.correct({"facts": {"spaces": {"assam": {"population": 1, "unrest": 2}}}})
    second = new_guided_game(store, shelf, "Second", "arjuna", {}, seed=2)
    give(second, "text:invented event", "!skip")
    assert position_of(second)["card"] == position_of(first)["card"]
    assam = {fact.id: fact.value for fact in second.glance().spaces[0].facts}
    assert (assam["population"], assam["unrest"]) == (1, None)


def test_an_edit_in_mid_turn_breaks_no_saved_game_and_loses_no_version(store, shelf, lanterns):
    lanterns.correct({"facts": {"spaces": {space: {"lit": None} for space in QUIET}}})
    lanterns.go()
    give(lanterns, "yes", "harbour")
    own = OwnPack(shelf, "lanterns")
    before, draft = own.path.read_bytes(), own.draft()
    read_listing(draft, "spaces", Target(), "Reef, 2, yes\nPoint, 1, yes", is_whole=True)
    read_card(draft, "Card C, Watch, AN 2\nPatrol:\n1. Patrol, at random")
    own.save(draft.edits)
    lanterns.correct({"facts": {"tracks": {"alarm": 1}}})
    chance = random.Random(1)
    for _ in range(60):
        any_move(lanterns, chance)
    assert "C" in position_of(lanterns)["bot_deck"]
    own.restore(min(own.versions()))
    assert own.path.read_bytes() == before


def test_a_bad_correction_changes_nothing(lanterns):
    revision = lanterns.saved.revision
    for correction, cause in [
        ({"facts": {"tracks": {"alarm": 6}}}, "Alarm runs from 1 to 5"),
        ({"facts": {"spaces": {"harbor": {"lit": 1}}}}, "that space is not in the pack"),
        ({"position": {"players": ["pirates"]}}, "unknown faction 'pirates'"),
    ]:
        with pytest.raises(UserError, match=cause):
            lanterns.correct(correction)
    assert lanterns.saved.revision == revision


def test_walking_through_a_column_asks_a_permanent_fact_once(store, shelf):
    own = OwnPack(shelf, "lanterns")
    own.save([(("spaces", "Reef"), {"coastal": True})])
    for name, answers in (("First", [3]), ("Second", [])):
        table = new_guided_game(store, shelf, name, "lanterns", {}, seed=3)
        table.correct({"position": {"aside": "smugglers"}})
        give(table, "!column:land", "!walk", {"cove": 1, "reef": 1}, {}, *answers, "done")
        assert deeds(table) == [("Reef", "Selected for land")]


def test_a_damaged_pack_gives_way_to_its_earlier_version(shelf):
    own = OwnPack(shelf, "lanterns")
    for wealth in (1, 2):
        own.save([(("spaces", "Reef"), {"wealth": wealth})])
    own.path.write_text("[spaces", encoding="utf-8")
    assert "my-lanterns" in guided_packs(shelf)
    with pytest.raises(UserError, match="not valid TOML"):
        own.load()
    own.restore(1)
    assert own.load().spaces["Reef"] == {"wealth": 1}
