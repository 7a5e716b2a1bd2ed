"""Whoever does what the lines say ends up with the app's board."""

import statistics

import pytest
from support.model_table import ModelTable, counts_of, obey
from support.sittings import REAL, SHELF, adopt, exported, play, play_until, resume, start, with_us_first
from support.table_games import fitl_game
from support.tables import position

from emptychair.games.fitl.board.spaces import IDS, MAP
from emptychair.table.ledger import cancel_out
from emptychair.table.moves import Move
from emptychair.table.step import step
from emptychair.table.transfer.game_files import import_file


def texts(table, state="open"):
    return [row.entry.line.text for row in table.ledger.lines() if row.state == state]


def training(store):
    table = with_us_first(start(store))
    table.answer("op_special", "train", "saigon", "irregulars", {"irregulars_underground": 2})
    return table


@pytest.mark.parametrize("seed", range(10))
def test_a_table_that_obeys_the_ledger_matches_the_app_and_no_line_changes(tmp_path, seed):
    assert fitl_game(tmp_path, seed, steps=50, restlessness=3)["lines"] > 20


def test_a_bot_with_real_dice_lists_its_moves_once_they_are_all_in(store):
    table = start(store, components=REAL)
    model = ModelTable(table)
    play_until(table, lambda view: view.question.prompt.startswith("Turn up the first"))
    table.answer("55")
    assert "The first card is 55 Trucks" in table.view().question.prompt
    table.answer("68")
    play_until(table, lambda view: view.question and view.question.purpose == "bot_card")
    table.answer("Q")
    while table.view().so_far:
        assert texts(table) == []
        question = table.view().question
        table.answer(question.choices[0].id if question.purpose != "die" else 1 + len(table.view().trace) % 6)
    model.follow(table)
    model.check(table)
    assert any("at the bottom of its deck" in text for text in texts(table))


def test_a_tick_in_your_own_turn_outlasts_its_end(store):
    table = training(store)
    (row,) = table.ledger.lines()
    table.ledger.tick([row.id])
    table.answer("done")
    assert texts(table, "ticked") == ["Saigon: Place 2 Irregulars"]


def test_going_on_closes_every_line_unless_the_player_is_ticking_them(store):
    table = play(start(store, players=[]), 1)
    first, *rest = table.ledger.lines()
    table.ledger.tick([first.id])
    table.go()
    later = table.ledger.lines()[len(rest) :]
    table.go()
    left = {row.id for row in table.ledger.lines()}
    assert ({row.id for row in rest} <= left, left & {row.id for row in (first, *later)}) == (True, set())


def test_three_undos_and_a_restart_list_all_that_must_go_back(store):
    table = play(start(store, players=[]), 4)
    on_table = counts_of(table.tabletop.position(table.view().snapshot))
    table.ledger.move_on()
    for _ in range(3):
        table.undo()
    for row in resume(store).ledger.lines():
        obey(on_table, row.entry.line.changes)
    assert +on_table == +counts_of(table.tabletop.position(table.view().snapshot))


def test_a_turn_and_its_undo_cancel_out(store):
    table = play(start(store, players=[]), 1)
    assert not cancel_out(table.ledger.lines(), table.view())
    table.undo()
    assert cancel_out(table.ledger.lines(), table.view())


def test_a_board_that_comes_back_from_the_screen_is_laid_out_anew(store):
    table = play(start(store, players=[], components={"board": "virtual"}), 6)
    table.correct({"components": {"board": "real"}})
    assert any(text.startswith("Saigon: ") and "US Base" in text for text in texts(table))


@pytest.mark.parametrize(("held", "lines"), [(3, []), (1, ["Saigon: Place 1 Irregular"])])
def test_a_correction_in_mid_train_is_to_what_the_table_holds(store, held, lines):
    table = training(store)
    table.ledger.move_on()
    table.correct({"position": {"spaces": {"saigon": {"irregulars_underground": held}}}})
    assert texts(table) == lines
    assert table.view().snapshot["position"]["spaces"]["saigon"]["irregulars_underground"] == max(held, 2)
    assert table.view().question.purpose == "train"


def test_a_correction_adds_no_line_and_takes_none_away(store):
    table = play(start(store, players=[]), 1)
    before = texts(table)
    table.correct({"position": {"spaces": {"hue": {"arvn_police": 4}}, "tracks": {"aid": 3}}})
    assert texts(table) == before
    assert table.report(table.saved.head).headline == "Correction: Hue and Aid"


def test_two_moves_through_one_space_stay_two(store):
    spaces = {"saigon": {"us_troops": 2}, "can-tho": {"us_troops": 2}}
    table = adopt(store, position(spaces))
    table.answer("op_special", "sweep")
    table.move(Move("saigon", "binh-tuy-binh-thuan"))
    table.move(Move("can-tho", "saigon"))
    moves = [
        (c.data["origin"], c.data["destination"]) for c in table.view().so_far.changes if c.kind == "move"
    ]
    assert moves == [("saigon", "binh-tuy-binh-thuan"), ("can-tho", "saigon")]


def test_a_line_says_what_it_leaves_behind_and_what_its_space_then_holds(store):
    table = adopt(store, position({"saigon": {"us_troops": 5}, "an-loc": {"us_troops": 1}}))
    moved = {"saigon": {"us_troops": 0}, "hue": {"us_troops": 2}, "tay-ninh": {"us_troops": 3}}
    table.correct({"position": {"spaces": moved}})
    table.go_to(0)
    table.ledger.tick(row.id for row in table.ledger.lines())
    table.ledger.move_on()
    table.redo()
    hue, tay_ninh = (row.entry.line for row in table.ledger.lines() if row.entry.line.moves)
    assert [(line.pictures[0].title, line.pictures[0].left) for line in (hue, tay_ninh)] == [
        ("2 US Troops", 3),
        ("3 US Troops", 0),
    ]
    assert [(held.name, *map(str, held.pieces)) for held in hue.holds] == [("Hue", "2 US Troops")]


def test_pieces_that_are_taken_in_hand_are_not_also_fetched_from_available(store):
    table = adopt(store, position({"hue": {"us_troops": 1}}))
    placed = {"hue": {"arvn_police": 1}, "saigon": {"arvn_police": 2}}
    table.correct({"position": {"spaces": placed}})
    table.undo()
    table.ledger.move_on()
    table.redo()
    pictures = [one for row in table.ledger.lines() for one in row.entry.line.pictures if one.kind == "place"]
    assert [f"{one.title} {one.detail}" for one in pictures] == [
        "Take 3 Police in hand, to place below",
        "Place 1 Police from your hand",
        "Place 2 Police from your hand",
    ]


def test_an_air_lift_takes_a_whole_move_from_a_space_with_more_passengers_than_seats(store):
    held = {"us_troops": 2, "arvn_troops": 7, "rangers_underground": 1}
    table = adopt(store, position({"can-tho": held}))
    table.answer("op_special", "air_lift")
    limits = [(route.pool, route.most) for route in table.view().question.routes]
    assert limits == [({"us_troops": 2}, 2), ({"arvn_troops": 7, "rangers_underground": 1}, 4)]
    table.move(Move("can-tho", "hue", {"us_troops": 1, "arvn_troops": 3, "rangers_underground": 0}))
    assert table.ledger.lines()[0].entry.line.steps[0] == "Bring 1 US Troop and 3 ARVN Troops from Can Tho"


def test_one_undo_takes_back_a_whole_move(store):
    table = adopt(store, position({"saigon": {"us_troops": 2}, "an-loc": {"us_troops": 2}}))
    table.answer("op_special", "sweep")
    before = table.view().question
    table.move(Move("saigon", "tay-ninh", {"us_troops": 1}))
    assert (table.view().question.purpose, texts(table)[0].split(".")[0]) == (
        "sweep",
        "Tay Ninh: Bring 1 US Troop from Saigon",
    )
    table.undo(in_pairs=True)
    assert table.view().question == before


def test_a_reset_folds_its_repeats_and_has_the_real_bot_deck_shuffled(store):
    held = {"vc_guerrillas_active": 1, "rangers_active": 1, "terror": 1}
    start = position(dict.fromkeys(["hue", "kontum", "saigon"], held), players=["us"], card=125, leaders=[])
    table = adopt(store, start, bot_deck="real")
    play_until(table, lambda view: "Reset" in view.step.label).go()
    assert texts(table)[:2] == [
        "Every space: Flip every Ranger and VC Guerrilla Underground",
        "Every space: Remove every Terror and Sabotage marker",
    ]
    assert "Cards: Shuffle the bot deck" in texts(table)


def test_lists_are_short_and_go_from_north_to_south(store):
    lengths = []
    for seed in range(3):
        table = start(store, str(seed), players=[], seed=seed)
        places = [IDS[space] for space in MAP.north_to_south]
        while (kind := table.view().step.kind) != "over":
            table.go()
            lines = [row.entry.line for row in table.ledger.lines()]
            lengths += [len(lines)] * (kind == "bot")
            down = [places.index(line.spaces[0]) for line in lines if line.moves and line.place != "Boxes"]
            assert down == sorted(down)
            assert all(
                len(set(line.steps)) == len(line.steps) and line.text not in line.steps for line in lines
            )
    assert statistics.median(lengths) <= 6


def test_the_open_lines_go_with_an_export(store):
    table = play(start(store, players=[]), 2)
    table.undo()
    assert texts(import_file(store, SHELF, "copy", exported(table))) == texts(table) != []


def test_lines_that_were_done_in_mid_turn_are_not_listed_again_after_an_export(store):
    table = training(store)
    table.ledger.move_on()
    copy = import_file(store, SHELF, "copy", exported(table))
    assert (texts(copy), exported(copy)) == ([], exported(table))


def test_without_a_table_there_are_no_lines_and_the_bots_play_until_my_turn(store):
    table = start(store, components={"board": "virtual"}, seed=4)
    table.go_until_asked()
    assert (table.view().question.faction, table.view().turn > 0, texts(table)) == ("us", True, [])


def test_the_ledger_of_a_step_only_grows_and_adds_up():
    before = start_of = position({"hue": {"us_troops": 3}}, players=["us", "arvn"], card=125, leaders=[])
    request, earlier = {"position": start_of, "answers": []}, []
    while "asks" in (reply := step(request, SHELF)):
        assert reply["ledger"][: len(earlier)] == earlier
        asks, earlier = reply["asks"], reply["ledger"]
        given = asks["choices"][0]["id"] if asks["type"] == "pick" else asks["most"]
        request["answers"].append({next(iter(asks["pool"])): 1} if asks["type"] == "amounts" else given)
    counts = counts_of(before | {"casualties": {}, "out_of_play": {}})
    for line in reply["ledger"]:
        obey(counts, [change.values() for change in line["changes"]])
    after = counts_of(reply["position"])
    assert {key: counts[key] for key in after} == dict(after)
    assert earlier == reply["ledger"][: len(earlier)] != []


def test_pieces_that_were_taken_off_to_be_placed_again_do_not_move_twice(store):
    police = {"hue": {"arvn_police": 14}, "ba-xuyen": {"arvn_police": 14}}
    table = adopt(store, position(police | {"kontum": {"us_bases": 1}}))
    table.answer("op_special", "train", "kontum", "cubes", {"arvn_police": 4}, "ba-xuyen", {"arvn_police": 1})
    assert texts(table) == ["Ba Xuyen: Remove 1 Police to Available"]
    table.answer("hue")
    assert texts(table)[1:] == ["Kontum: Place 3 Police. Bring 1 Police from Hue"]


def test_the_set_up_says_where_the_rest_goes_and_a_move_between_boxes_is_an_order(store):
    assert "Available: Every other piece" in texts(start(store, "new"))
    cards = {"card": 127, "next_card": 1}
    table = adopt(store, position({"hue": {"us_troops": 1}}, casualties={"us_bases": 1}, **cards))
    play_until(table, lambda view: view.question and view.question.purpose == "commitment")
    assert "Boxes: Move 1 US Base from Casualties to Out of Play" in texts(table)
