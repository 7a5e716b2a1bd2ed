"""Overruling a bot's decisions in a saved game, and practising them."""

from random import Random

import pytest
from support import gandhi_tables, stand_in
from support.model_table import ModelTable
from support.sittings import SHELF, VIRTUAL, exported, place, play_until, position_of, resume, start

from emptychair.core.errors import UserError
from emptychair.core.records import BotCard, Practised, Roll, SpacePicked
from emptychair.core.trace import of_kind
from emptychair.games.shelf import Shelf
from emptychair.table.overruling import decisions_of, overrules_in
from emptychair.table.transfer.game_files import import_file


def faces(table, turn):
    return [face for roll in of_kind(Roll, table.trace(turn)) for face in roll.faces]


def with_a_bots_operation(store, **components):
    """A game of bots that stands after a turn with a card, some spaces and some dice."""
    table = start(store, players=[], components=VIRTUAL | components)

    def is_there(view):
        kinds = {one.decision.kind for one in decisions_of(table, view.turn)}
        return not view.so_far and kinds >= {"space", "test"} and len(faces(table, view.turn)) > 2

    return play_until(table, is_there)


def other_than(decided):
    return [choice.id for choice in decided.decision.choices if choice.id != decided.taken]


def first(table, kind):
    """The number of the last turn's first decision of a kind, and that decision."""
    decided = decisions_of(table, table.saved.head)
    return next((at, one) for at, one in enumerate(decided) if one.decision.kind == kind)


@pytest.mark.parametrize("dice", ["virtual", "real"])
def test_the_bot_goes_on_from_another_space_with_the_same_dice(store, dice):
    table = with_a_bots_operation(store, dice=dice)
    turn, (at, decided) = table.saved.head, first(table, "space")
    table.overrule(turn, at, space := other_than(decided)[0])
    play_until(table, lambda view: not view.so_far)

    new = table.saved.head
    assert table.store.turn(table.saved, new).parent == table.store.turn(table.saved, turn).parent
    assert table.trace(new)[: decided.record] == table.trace(turn)[: decided.record]
    assert table.trace(new)[decided.record].space == space
    shared = min(len(faces(table, turn)), len(faces(table, new)))
    assert shared > 2
    assert faces(table, new)[:shared] == faces(table, turn)[:shared]
    assert [one.about for one in overrules_in(table, new).values()] == ["space"]


def test_another_action_is_taken_and_another_card_goes_to_the_bottom_of_the_deck(store):
    table = with_a_bots_operation(store)
    turn, (at, decided) = table.saved.head, first(table, "card")
    table.overrule(turn, at, card := other_than(decided)[0])
    drawn = [one.card for one in of_kind(BotCard, table.trace(table.saved.head))]
    assert drawn[0] == card
    assert position_of(table)["bot_deck"][-1] == drawn[-1]

    table.overrule(table.saved.head, 0, "pass")
    assert position_of(table)["sequence"]["passed"][-1] == decided.decision.faction
    before = table.tabletop.position(table.snapshot(table.store.turn(table.saved, turn).parent))
    assert position_of(table)["spaces"] == before["spaces"]


def test_going_back_to_the_bots_own_choice_gives_its_own_turn(store):
    table = with_a_bots_operation(store)
    own, (at, decided) = table.view().snapshot, first(table, "space")
    table.overrule(table.saved.head, at, other_than(decided)[0])
    assert table.view().snapshot != own
    table.overrule(table.saved.head, at, decided.own)
    assert table.view().snapshot == own
    assert not overrules_in(table, table.saved.head)


def test_an_overruled_turn_is_undone_and_redone_and_travels_with_its_game(store):
    table = with_a_bots_operation(store)
    own, (at, decided) = table.view().snapshot, first(table, "test")
    table.overrule(table.saved.head, at, other_than(decided)[0])
    overruled = place(table)
    assert place(resume(store)) == overruled
    copy = import_file(store, SHELF, "copy", exported(table))
    assert decisions_of(copy, copy.saved.head)[at].taken != decided.own

    table.undo()
    assert not table.view().notice
    table.redo()
    assert place(table) == overruled
    table.undo()
    table.go()
    assert table.view().snapshot == own


def test_an_overrule_outlasts_a_correction_made_before_its_turn_is_finished(store):
    table = with_a_bots_operation(store)
    table.undo("turn")
    table.correct({"components": {"practice": True}})
    play_until(table, lambda view: view.so_far)
    play_until(table, lambda view: not view.so_far)
    at, decided = first(table, "space")
    table.overrule(table.saved.head, at, space := other_than(decided)[0])
    assert table.view().so_far
    table.correct({"components": {"show_ratings": False}})
    assert table.view().trace[decided.record].space == space


def test_a_choice_that_the_bot_did_not_have_changes_nothing(store):
    table = with_a_bots_operation(store)
    before, (at, decided) = place(table), first(table, "space")
    for number, choice in [(at, "atlantis"), (at, decided.own), (999, "pass"), (-1, "pass")]:
        with pytest.raises(UserError):
            table.overrule(table.saved.head, number, choice)
    assert place(table) == before


@pytest.mark.parametrize(("game", "seed"), [("fitl", 1), ("fitl", 2), ("fitl", 3), ("gandhi", 4)])
def test_random_overrules_keep_the_position_legal_and_the_table_right(store, game, seed):
    assert overrule_at_random(store, game, seed, steps=20) >= 3


def overrule_at_random(store, game, seed, steps):
    """Returns how many overrules there were. The table refuses to store a position that is not legal."""
    random = Random(seed)
    components = VIRTUAL | {"dice": "real" if seed % 3 == 0 else "virtual"}
    if game == "fitl":
        table = start(store, f"game {seed}", seed=seed, players=["us"][: seed % 2], components=components)
    else:
        shelf, pack = Shelf(store.folder / "packs"), stand_in.text(seed)
        table = gandhi_tables.start(store, shelf, pack, seed=seed, players=[], components=components)
    model, overrules = ModelTable(table), 0
    for step in range(steps):
        now = table.saved.head
        turn = max(0, now - (random.random() < 0.1))
        if random.random() < 0.6 and not table.view().so_far and (decided := decisions_of(table, turn)):
            at = random.randrange(len(decided))
            table.overrule(turn, at, random.choice(other_than(decided[at])))
            overrules += 1
        elif table.view().step.kind != "over":
            play_until(
                table, lambda view, now=now: view.turn != now or view.step.kind == "over", (seed, step)
            )
        assert not table.view().notice
        model.follow(table)
        model.check(table)
    model.check_no_line_has_changed(table)
    return overrules


def test_practice_marks_each_guess_and_leaves_the_bots_turn_as_it_was(store):
    table = with_a_bots_operation(store)
    turn, own = table.saved.head, position_of(table)
    decided = [one for one in decisions_of(table, turn) if one.decision.right]
    table.undo("turn")
    table.correct({"components": {"practice": True}})
    table.go()
    expected = []
    for number, (decision, *_) in enumerate(decided):
        assert (table.view().question.purpose, table.view().question.prompt) == ("practice", decision.prompt)
        wrong = [choice.id for choice in decision.choices if choice.id not in decision.right]
        expected.append(not (wrong and number % 2))
        table.answer(decision.right[-1] if expected[-1] else wrong[0])

    trace = table.trace(table.saved.head)
    assert position_of(table) == own
    assert [one.is_right for one in of_kind(Practised, trace)] == expected
    assert {*expected} == {True, False}
    assert of_kind(SpacePicked, trace) == of_kind(SpacePicked, table.trace(turn))
