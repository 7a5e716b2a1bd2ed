import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.sittings import (
    REAL,
    SHELF,
    VIRTUAL,
    act,
    adopt,
    exported,
    place,
    play,
    play_until,
    position_of,
    resume,
    start,
    with_us_first,
)
from support.tables import position

from emptychair.core.errors import UserError
from emptychair.core.questions import BadAnswerError
from emptychair.table.history import history
from emptychair.table.saves.store import Store
from emptychair.table.transfer.game_files import import_file

MOVES = ["act"] * 6 + ["answer", "answer", "special", "turn", "redo", "redo", "restart", "correct"]
SEATS = [["us"], ["vc"], ["arvn", "nva"], ["us", "arvn", "nva", "vc"], []]


@settings(max_examples=30, deadline=None, derandomize=True, database=None)
@given(
    st.sampled_from(SEATS),
    st.sampled_from([VIRTUAL, REAL]),
    st.integers(0, 99),
    st.lists(st.sampled_from(MOVES), min_size=25, max_size=50),
)
def test_any_run_of_answers_undos_redos_and_restarts_gives_the_state_it_should(players, parts, seed, moves):
    """The model is a stack of the places played through, and another of the places that undo left."""
    with tempfile.TemporaryDirectory() as folder:
        store = Store(Path(folder))
        table = start(store, players=players, components=parts, seed=seed)
        line, undone = [place(table)], []
        for index, move in enumerate(moves):
            view = table.view()
            if move == "act" and view.step.kind != "over":
                act(table, (seed, index))
                line, undone = [*line, place(table)], []
            elif move == "correct" and not (view.so_far and view.step.kind == "card"):
                # An unfinished turn is ended on the table, since its replay would add places to the stack.
                acted = {"acted": "phase" if view.step.kind == "coup" else "pass"} if view.so_far else {}
                tracks = {"aid": (position_of(table)["tracks"]["aid"] + 37) % 76}
                table.correct({"position": {"tracks": tracks}} | acted)
                line, undone = [*line, place(table)], []
            elif move == "restart":
                store.close()
                store = Store(Path(folder))
                table = resume(store)
            elif move == "redo" and undone:
                table.redo()
                line = undone.pop()
            elif move in ("answer", "special", "turn"):
                assert view.can_undo == (len(line) > 1)
                try:
                    table.undo(move)
                except UserError:
                    assert move == "special" or len(line) == 1
                else:
                    undone.append(line)
                    kept = len(line) - 1
                    if move != "answer":
                        kept = max(i for i, past in enumerate(line[:-1], 1) if past == place(table))
                    line = line[:kept]
                    if move == "turn" and line[-1][3]:
                        assert store.turn(table.saved, view.turn).kind == "correction"
            assert place(table) == line[-1]
            assert table.view().can_redo or not undone
        twin = import_file(store, SHELF, "twin", exported(table))
        assert exported(twin) == exported(table)
        for line in reversed(undone):
            twin.redo()
            assert place(twin) == line[-1]
        store.close()


@pytest.fixture
def training(store):
    """The US has Trained in Saigon and begun an Air Lift."""
    spaces = {"saigon": {"us_troops": 4, "us_bases": 1}, "hue": {"us_troops": 1}}
    table = adopt(store, position(spaces))
    for answer in ("op_special", "train", "saigon"):
        table.answer(answer)
    play_until(table, lambda view: view.question.purpose == "train")
    before = place(table)
    table.answer("air_lift")
    act(table)
    return table, before


def test_undoing_a_special_activity_keeps_the_operation(training):
    table, before = training
    table.undo("special")
    assert place(table) == before
    with pytest.raises(UserError, match="no Special Activity"):
        table.undo("special")


@pytest.mark.parametrize("reach", ["answer", "special", "turn"])
@pytest.mark.parametrize("same_reach", [False, True])
def test_redo_comes_back_to_the_same_place_even_after_an_earlier_undo(training, reach, same_reach):
    table, _ = training
    table.undo()
    here = place(table)
    table.undo(reach)
    assert place(table) != here
    table.redo(reach if same_reach else "answer")
    assert place(table) == here


def test_redoing_a_turn_reverses_a_run_of_single_undos(training):
    table, _ = training
    here = place(table)
    for _ in range(3):
        table.undo()
    table.redo("turn")
    assert place(table) == here
    assert not table.view().can_redo


def test_undoing_a_correction_brings_back_the_turn_that_it_broke_into(training):
    table, _ = training
    here = place(table)
    table.correct({"position": {"tracks": {"aid": 1}}})
    table.undo()
    assert table.ledger.lines()[-1].entry.line.text == "Tracks: Aid: 1 → 20"
    assert place(table) == here


def test_a_wrong_answer_changes_nothing(training):
    table, _ = training
    before = exported(table)
    with pytest.raises(BadAnswerError):
        table.answer("the moon")
    assert exported(table) == before


def test_undoing_does_not_reroll_virtual_dice_or_cards(store):
    table = play(start(store, players=[]), 12)
    here = place(table)
    for _ in range(12):
        table.undo("turn")
    assert place(play(table, 12)) == here
    assert len(store.turns(table.saved)) == 13


def test_undoing_a_new_card_says_which_cards_to_put_back(store):
    table = play_until(start(store, players=[]), lambda view: view.step.kind == "card")
    table.correct({"components": {"events": "real"}})
    card = position_of(table)["card"]
    table.answer("99")
    table.undo()
    assert any(row.entry.line.text.startswith(f"Cards: Face up: {card} ") for row in table.ledger.lines())


def test_playing_differently_starts_a_branch_and_the_old_line_stays_reachable(store):
    table = with_us_first(start(store))
    fork = table.view().turn
    table.answer("pass")
    table.go()
    old_end = place(table)
    table.go_to(fork)
    table.answer("op_special")
    assert not table.view().can_redo
    play_until(table, lambda view: view.turn != fork)
    new_end = place(table)
    assert [(b.fork.id, b.turns[-1].id) for b in history(store.turns(table.saved), new_end[0]).branches] == [
        (fork, old_end[0])
    ]
    table.go_to(old_end[0])
    assert place(table) == old_end
    table.go_to(0)
    while table.view().can_redo:
        table.redo()
    assert place(table) == old_end


def test_going_to_a_turn_stands_at_its_end_and_redo_returns_to_what_was_begun(training):
    table, _ = training
    here = place(table)
    table.go_to(0)
    assert table.view().so_far is None
    table.redo()
    assert place(table) == here


def test_an_earlier_position_can_be_looked_at_without_going_back(store):
    table = start(store, players=[])
    first = table.glance()
    here = place(play(table, 6))
    assert table.glance(0) == first != table.glance()
    assert place(resume(store)) == here
