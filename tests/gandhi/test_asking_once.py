"""What the app lacks, it asks the owner for when it first matters, and never again."""

import json

import pytest
from support import stand_in
from support.gandhi_games import bot_game
from support.gandhi_tables import act, lay_out, mend, prompt, start, until_asked
from support.guided import GANDHI
from support.sittings import exported, position_of
from support.table_games import gandhi_game

from emptychair.core.errors import UserError
from emptychair.editor.cards import read_card
from emptychair.editor.draft import Target
from emptychair.editor.lists import read_listing
from emptychair.games.gandhi.box.rulings import RULINGS
from emptychair.games.gandhi.catalogue import ACTIVITIES
from emptychair.games.shelf import Shelf
from emptychair.rules.owner import ASSUMPTIONS
from emptychair.table.packs.own_pack import OwnPack, import_pack
from emptychair.table.saves.store import Store
from emptychair.table.transfer.game_files import import_file


def test_every_unclear_point_has_a_question_with_a_rule_to_look_up():
    points = [ruling for id, ruling in RULINGS.items() if not id.startswith(ASSUMPTIONS)]
    assert len({ruling.topic for ruling in points}) == 21
    assert all(ruling.question.endswith("?") and ruling.rule[0].isdigit() for ruling in points)


def test_whole_games_stay_legal_and_take_in_every_activity():
    done = {deed.activity for seed in (1, 2, 3, 5, 6, 7, 11, 61) for deed in bot_game(seed, traced=True)[1]}
    assert done == {kind.title for kind in ACTIVITIES.values()}


@pytest.mark.parametrize("seed", [0, 22, 250])
def test_a_table_that_obeys_the_ledger_matches_the_app(tmp_path, seed):
    assert gandhi_game(tmp_path, seed, steps=30, restlessness=3)["lines"] > 5


def test_with_everything_entered_an_operation_asks_nothing(store, shelf):
    table, operations = start(store, shelf, stand_in.text(), players=[]), 0
    while operations < 20:
        table.go()
        if question := table.view().question:
            assert question.purpose.startswith("effective")
            table.answer("yes")
        else:
            operations += ": " in store.turn(table.saved, table.saved.head).headline


def test_a_set_up_is_entered_once_and_outlives_an_undo(store, shelf):
    first = lay_out(start(store, shelf))
    second = start(store, shelf, name="second")
    assert position_of(second)["spaces"] == stand_in.SET_UP["spaces"] == position_of(first)["spaces"]
    assert position_of(second)["tracks"]["raj_resources"] == 32
    assert "Main scenario" in prompt(start(store, shelf, name="third", scenario="main"))
    first.undo()
    assert position_of(start(store, shelf, name="fourth"))["spaces"] == stand_in.SET_UP["spaces"]


def test_nothing_is_asked_twice_even_in_another_game(store, shelf):
    asked = []
    for name in ("first", "second"):
        table = start(store, shelf, stand_in.text(is_answered=False) * (name == "first"), name, players=[])
        table = lay_out(table) if name == "first" else table
        for step in range(45):
            if (question := table.view().question) and question.purpose.startswith(
                ("ruling", "map", "order")
            ):
                asked.append(question.prompt)
            act(table, step)
        while table.view().so_far:
            act(table, 0)
    assert len(set(asked)) == len(asked) > 15


def test_no_bot_moves_before_the_spaces_that_it_weighs_are_confirmed(store, shelf):
    table = lay_out(start(store, shelf, stand_in.text(is_answered=False), players=[]))
    until_asked(table, "model's draft")
    assert position_of(table)["spaces"] == stand_in.SET_UP["spaces"]
    name = prompt(table).split("\n")[1].rpartition(" and ")[2]
    table.answer("right")
    while table.view().so_far:
        act(table, 0)
    assert name in [space.name for space in table.pack.map.values() if space.confirmed]


def test_a_ruling_can_be_changed_or_forgotten(store, shelf):
    table = start(store, shelf, stand_in.text(), players=[])
    mend(table, shelf, "ruling:bases.per_space", answer="1")
    assert table.pack.rulings["bases"]["per_space"] == "1"
    mend(table, shelf, "ruling:bots.spaces", "forget")
    assert "This is asked once" in prompt(until_asked(table, RULINGS["bots.spaces"].question))


def test_spaces_are_added_renamed_and_removed_in_mid_game(store, shelf):
    table = start(store, shelf, stand_in.text())
    facts = {"kind": "province", "worth": 2, "muslim": False, "next_to": ["delhi"]}
    mend(table, shelf, "space:", name="Burma", **facts)
    mend(table, shelf, "space:punjab", name="The Punjab", **facts)
    mend(table, shelf, "space:madras", "remove")
    table.correct({"reread": True})
    taken_off, scores = (row.entry.line.text for row in table.ledger.lines()[-2:])
    assert "no place here for 2 Sepoys and the Support marker" in taken_off
    assert "Control + Support: " in scores
    names = {space.name for space in table.glance().spaces}
    assert {"Burma", "The Punjab"} <= names
    assert not {"Punjab", "Madras"} & names
    assert position_of(table)["spaces"]["punjab"] == stand_in.SET_UP["spaces"]["punjab"]
    with pytest.raises(UserError, match="same name"):
        mend(table, shelf, "space:", name="burma", **facts)
    table.undo()
    assert "Madras" in {space.name for space in table.glance().spaces}


def with_one_column(store, shelf, row):
    table, own = lay_out(start(store, shelf, players=[])), OwnPack(shelf, "arjuna")
    draft = own.draft()
    read_listing(draft, "column", Target("all", "Attack"), row, is_whole=True)
    own.save(draft.edits)
    table.refresh()
    return table


def test_with_one_column_entered_a_tap_on_it_lights_a_space(store, shelf):
    table = with_one_column(store, shelf, "most Guerrillas")
    assert "Activation rolls" in prompt(until_asked(table, "Read this side from the box"))
    table.answer("!column:Attack")
    assert "model's draft" in prompt(table)
    table.answer("right")
    assert table.view().question.space == "west-bengal"


def with_columns(store, shelf, *columns):
    """Every bot has a card that names the column Crowd before any column is entered."""
    table, own = lay_out(start(store, shelf, players=[])), OwnPack(shelf, "arjuna")
    for letter, faction in zip("WXYZ", ["Raj", "Congress", "Muslim League", "Revolutionaries"], strict=True):
        draft = own.draft()
        read_card(draft, f"Card {letter}, {faction}\nGather:\n1. Using Crowd")
        own.save(draft.edits)
    for name, rows in columns:
        draft = own.draft()
        read_listing(draft, "column", Target("all", name), rows, is_whole=True)
        own.save(draft.edits)
    table.refresh()
    return table


def test_a_column_for_every_faction_serves_the_cards_that_named_it_earlier(store, shelf):
    pack = with_columns(store, shelf, ("Crowd", "most Population")).pack
    for faction in pack.factions:
        assert [row.text for row in pack.column(faction, "Crowd")] == ["the highest Population"]


def test_a_missing_column_is_never_said_to_be_one_that_includes_it(store, shelf):
    table = with_columns(store, shelf, ("Wide", "most Population"))
    OwnPack(shelf, "arjuna").save([(("columns", "all", "Wider"), ["Crowd", "Wide"])])
    table.refresh()
    until_asked(table, "Read this side from the box").answer("!column:Crowd", "right")
    assert [one.id for one in table.view().question.choices if one.id.startswith("!same")] == ["!same:Wide"]


def test_a_step_with_no_column_is_never_left_to_chance(store, shelf):
    table = start(store, shelf, stand_in.text(), players=[])
    own = OwnPack(shelf, "arjuna")
    columns = own.load().columns["revolutionaries"]
    own.save([(("columns", "revolutionaries", name), []) for name in columns if "Unrest" in name])
    table.refresh()
    assert until_asked(table, "Read the column").view().question.entry[0] == "column"


def test_one_file_moves_a_game_with_its_pack(store, shelf, tmp_path):
    table = lay_out(start(store, shelf))
    for step in range(25):
        act(table, step)
    other = Store(tmp_path / "other")
    moved = import_file(other, Shelf(tmp_path / "other" / "packs"), "moved", exported(table))
    assert (moved.view().snapshot, moved.view().question) == (table.view().snapshot, table.view().question)
    assert json.loads(exported(moved))["turns"] == json.loads(exported(table))["turns"]
    other.close()


def test_the_shipped_map_is_unconfirmed_and_has_the_published_counts():
    spaces = GANDHI.load_pack("arjuna", GANDHI.shipped_packs()).map.values()
    kinds = [space.kind for space in spaces]
    assert [kinds.count(kind) for kind in ("city", "province", "state")] == [5, 13, 7]
    assert sum(space.muslim for space in spaces) == 10
    assert not any(space.confirmed or space.neighbours_confirmed for space in spaces)


def test_a_ruling_that_only_a_reason_needs_leaves_the_pieces_alone(store, shelf):
    """With no Activist Available, the app supposes one to learn why Infiltrate stopped."""
    import_pack(shelf, stand_in.text().encode())
    own = OwnPack(shelf, "arjuna")
    draft = own.draft()
    for letter in "NPQRST":
        read_card(
            draft,
            f"Card {letter}, Muslim League\nSpecial Activity:\na. Infiltrate: Replace\n"
            "Demonstrate:\n1. Using Move Priorities",
        )
    own.save([*draft.edits, (("rulings", "satyagraha", "infiltrate"), None)])
    table = start(store, shelf, players=[])
    card = next(number for number in range(1, 73) if not stand_in.top_of(number)["critical"])
    position = {"out_of_play": {"league_activists": 12}, "sequence": {"eligible": ["league"]}}
    table.correct({"position": position | {"card": card, "next_card": 101}})
    table.go()
    assert "for the League to Infiltrate" in prompt(table)
    assert position_of(table)["spaces"] == stand_in.SET_UP["spaces"]


def test_a_mend_that_comes_back_after_an_undo_is_listed_again(store, shelf):
    table = start(store, shelf, stand_in.text())
    mend(table, shelf, "space:madras", "remove")
    table.correct({"reread": True})
    first = [row.entry.line.text for row in table.ledger.lines()[-2:]]
    table.undo()
    table.go()
    assert [row.entry.line.text for row in table.ledger.lines()] == first


def test_a_ruling_that_the_app_cannot_follow_sends_a_column_back_to_the_box(store, shelf):
    table = with_one_column(store, shelf, "room for a Base")
    until_asked(table, "Read this side from the box").answer("!column:Attack", "right", "other")
    assert "as your rulebook has it. Read it from the box" in prompt(table)
