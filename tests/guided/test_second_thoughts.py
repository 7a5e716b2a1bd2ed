"""Undoing, correcting and editing while a game is under way."""

import json
from itertools import takewhile
from pathlib import Path

import pytest
from support.guided import EXAMPLE_PACK
from support.sittings import position_of

from emptychair.core.errors import UserError
from emptychair.editor.draft import Target
from emptychair.editor.lists import LISTINGS, read_listing
from emptychair.table.guided import relied_on
from emptychair.table.old_answers import is_for, upgraded
from emptychair.table.packs.own_pack import OwnPack, create_pack, import_pack
from emptychair.table.starting import new_guided_game
from emptychair.table.table import Table
from emptychair.table.transfer.game_files import export_game, import_file

RELEASED = json.loads(Path(__file__).with_name("released_answers.json").read_text(encoding="utf-8"))
"""Random answers given to the first release, each with the purpose that it was stored under."""

NAMING = ["text:Invented", "league", "raj", "congress", {"league": 1}, {}, "!skip"]


def give(table, *answers):
    for answer in answers:
        table.answer(answer)


@pytest.fixture
def india(store, shelf):
    table = new_guided_game(store, shelf, "India", "arjuna", {"players": ["raj"]}, seed=1)
    give(table, *NAMING)
    return table


@pytest.mark.parametrize("game", RELEASED, ids=lambda game: game["pack"])
def test_answers_stored_by_the_first_release_still_fit_their_questions(store, shelf, game):
    import_pack(shelf, EXAMPLE_PACK.read_bytes())
    table = new_guided_game(store, shelf, "Old", game["pack"], game["options"], seed=game["seed"])
    # From the first turn that was taken over, the dice fall differently than they did then.
    steps = list(takewhile(lambda step: not step or step[1] != "!turn", game["steps"]))
    assert len(steps) > 5
    for step in steps:
        if step is None:
            table.go()
        for purpose, answer in upgraded([step] if step else []):
            assert is_for(table.view().question, purpose)
            table.answer(answer)


def test_undo_leaves_an_events_top_in_the_pack_and_asks_again_with_the_answer_filled_in(india):
    learned = india.pack.event_cards["Invented"]
    india.undo()
    assert india.pack.event_cards["Invented"] == learned
    assert (india.view().notice, india.view().question.prompt) == ("", "Which card comes after Invented?")
    india.undo("turn")
    offered = []
    for _ in NAMING:
        offered.append(india.earlier_answer().words)
        india.answer(india.earlier_answer().answer)
    assert offered == [
        "Invented",
        "Muslim League",
        "Raj",
        "Congress",
        "Muslim League",
        "None",
        "Leave it unnamed",
    ]
    assert (india.view().turn, india.pack.event_cards["Invented"]) == (1, learned)
    india.undo("turn")
    give(india, "text:Invented", "raj", "league", NAMING[3])
    assert india.earlier_answer().answer == {"league": 1}
    give(india, *NAMING[4:])
    assert india.pack.event_cards["Invented"].order[0] == "raj"


@pytest.mark.parametrize("space", ["Assam", "Punjab"])
def test_undo_leaves_a_permanent_fact_in_the_pack(india, space):
    india.correct({"facts": {"spaces": {space.lower(): {"population": 7}}}})
    india.undo()
    assert india.pack.spaces[space]["population"] == 7


def test_undo_and_redo_spare_what_the_owner_has_edited_since(india, shelf):
    OwnPack(shelf, "arjuna").save([(("event_cards", "Invented", "critical"), ["raj"])])
    for move in (india.undo, india.redo):
        move()
        assert india.pack.event_cards["Invented"].critical == ["raj"]


ANTS = """
format = 2
name = "ants"
game = "guided"
title = "Ants"
factions.ants = { name = "Ants", side = "shaded" }
spaces.Hill = {}
chart = { first = [{ action = "op_only" }], second = [{ action = "pass" }] }
cards.A = { faction = "ants", activation = 2, front = [{ operation = "dig" }], back = [{ go = "draw" }] }
instructions.ants.dig = { title = "Dig", steps = [{ says = "Dig a hole", legal = "true", limit = 1 }] }
event_cards.Rain.order = ["ants"]
"""


def test_a_turn_that_is_played_again_after_an_edit_gives_the_new_orders(store, shelf):
    own = import_pack(shelf, ANTS.encode())
    table = new_guided_game(store, shelf, "Ants", "ants", {"players": []}, seed=1)
    give(table, "text:Rain", {}, "!skip")
    fork, orders = table.saved.head, []
    for says in ["Dig a hole", "Dig a tunnel", "Dig a hole"]:
        own.save([(("instructions", "ants", "dig", "steps"), [{"says": says, "legal": "true", "limit": 1}])])
        table = Table(store, shelf, table.saved)
        table.go_to(fork)
        table.go()
        assert says in str(table.report(table.saved.head))
        orders.append(table.saved.head)
    assert orders[0] == orders[2] != orders[1]


def test_an_imported_trace_cannot_write_elsewhere_in_the_pack_or_break_a_screen(india, store, shelf):
    give(india, "pass")
    export, before = export_game(india), india.pack.version
    export["turns"][-1]["trace"] += [
        {"kind": "learned", "entry": ["factions", "raj", "name"], "before": "Raj", "value": "Other"},
        {"kind": "learned", "entry": ["event_cards", "New", "order"], "value": "nonsense"},
        {"kind": "of a later release", "entry": 3},
    ]
    copy = import_file(store, shelf, "Copy", json.dumps(export).encode())
    assert relied_on(copy)[1] == set()
    copy.undo()
    copy.redo()
    assert copy.pack.version == before
    export["turns"][-1]["trace"].append({"kind": "relied", "facts": [4, [[], {}, 1]]})
    with pytest.raises(UserError, match="damaged at turn 2, in its reasons"):
        import_file(store, shelf, "Other", json.dumps(export).encode())


def test_a_bad_first_answer_does_not_begin_a_bots_turn(india):
    revision = india.saved.revision
    with pytest.raises(UserError, match="not one of the options"):
        give(india, "dance")
    assert india.saved.revision == revision


def test_a_correction_in_mid_turn_keeps_the_answers(india):
    give(india, "op_special", "!count", 4, "flip")
    before = india.view()
    india.correct({"facts": {"tracks": {"restraint": 2}}})
    assert (india.view().question, india.view().so_far.changes) == (before.question, before.so_far.changes)
    assert position_of(india)["tracks"] == {"restraint": 2}


def test_an_edit_in_mid_turn_asks_again_only_from_the_question_that_it_changed(india, store, shelf):
    give(india, "op_special", "!count", 4, "!column:shift to Opposition", "assam")
    own = OwnPack(shelf, "arjuna")
    draft = own.draft()
    read_listing(draft, "column", Target("league", "shift to Opposition"), "most Unrest", is_whole=True)
    own.save(draft.edits)
    table = Table(store, shelf, india.saved)
    table.carry_on()
    assert "Row 1: The highest Unrest" in table.view().question.prompt
    assert [change.heading for change in table.view().so_far.changes] == ["Tie"]


def test_a_skipped_next_card_can_be_named_later(india):
    give(india, "pass")
    before = position_of(india)
    india.correct({"position": {"asks_next": True}})
    give(india, "!round")
    after = position_of(india)
    assert after["next_card"]["is_round"]
    assert after | {"next_card": None} == before


def test_a_missing_part_is_offered_where_the_app_would_follow_it(india):
    give(india, "op_only", "!moves", "!column:", "assam")
    assert india.view().question.entry == ("moves", "moves")


def save_again(own, kind, target, *more_lines):
    """Open a listing in the editor, add lines and save it."""
    draft = own.draft()
    lines = [*LISTINGS[kind].write(draft, target), *more_lines]
    read_listing(draft, kind, target, "\n".join(lines), is_whole=True)
    own.save(draft.edits)


def test_undo_leaves_the_top_of_an_event_whose_options_were_entered_since(india, shelf):
    own = OwnPack(shelf, "arjuna")
    own.save([(("event_cards", "Invented", "unshaded"), [{"clauses": [{"do": "eligible"}]}])])
    entered = own.draft().table("event_cards", "Invented")
    india.undo()
    assert own.draft().table("event_cards", "Invented") == entered


def test_a_fact_named_like_a_kind_of_row_survives_saving_its_column_again(shelf):
    own, column = create_pack(shelf, "Hills", "A\nB"), Target("a", "climb")
    save_again(own, "facts", Target(), "Highest Peak | permanent")
    save_again(own, "column", column, "highest_peak")
    entered = own.draft().table("columns")
    save_again(own, "column", column)
    assert own.draft().table("columns") == entered
