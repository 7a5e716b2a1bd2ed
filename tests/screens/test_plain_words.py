"""The screens speak as a player would, and a recap keeps its turns apart."""

import re
from html import unescape

import pytest
from support.gandhi_tables import GANDHI, start_game
from support.sittings import play, start

from emptychair.bot.language.sentences import Speaker
from emptychair.bot.language.syntax import parse
from emptychair.bot.pack.cards import nodes_in
from emptychair.bot.play.reasons import explain
from emptychair.core.records import Skipped
from emptychair.games.gandhi.understudy import understudy


def practice(visitor, players, seed=1):
    options = {"scenario": "practice", "players": players, "play_on": True}
    return start_game(visitor.site.store, visitor.site.shelf, "practice", GANDHI, options, "understudy", seed)


def address(table):
    return f"/games/{table.saved.id}"


def test_a_recap_counts_its_turns_and_heads_them_with_the_one_on_the_map(visitor):
    table = practice(visitor, [])
    for _ in range(7):
        page = unescape(visitor.get(address(play(table, 1))).body)
        if in_full := re.search(r'(?s)class="told-in-full.*?<h2[^>]*>(.*?)</h2>', page):
            assert re.search(r'(?s)class="digest.*?<strong>(.*?)</strong>', page)[1] == in_full[1]
    turns = sum(turn.kind == "bot" for turn in table.store.turns(table.saved))
    assert turns > 2
    assert f"Replay {turns} turns" in page


def test_a_gandhi_prompt_says_what_a_tapped_space_is(visitor):
    table = practice(visitor, ["raj", "congress", "league", "revolutionaries"])
    while table.view().question.faction != "congress":
        table.answer("pass")
    table.answer("op_special")
    prompts = {}
    for operation in ("demonstrate", "civil_disobedience", "rally"):
        table.answer(operation)
        prompts[operation] = visitor.words(address(table), "prompt")
        page = visitor.get(f"{address(table)}?space={table.view().question.choices[0].id}").body
        table.undo()
    assert "Demonstrate: move what?" in prompts["demonstrate"]
    assert "Civil Disobedience: where?" in prompts["civil_disobedience"]
    assert re.search(r"\+\d Congress Activist", page)
    assert "or Guerrillas" not in page


@pytest.mark.parametrize(
    ("test", "words"),
    [
        (
            "total(spare_cubes) >= 3",
            "there are at least 3 cubes not needed to outnumber adversaries on the whole map",
        ),
        (
            "total(population if guerrillas else 0) >= 2",
            "the total Population of the spaces that have Guerrillas is at least 2",
        ),
    ],
)
def test_the_understudys_sums_are_said_in_words(test, words):
    vocabulary = understudy().vocabulary
    assert Speaker(vocabulary).statement(parse(test, vocabulary, {})) == words


def test_no_test_on_the_understudys_cards_counts_gandhi_by_a_formula():
    pack = understudy()
    tests = [
        node.test for card in pack.cards.values() for node in nodes_in(card.front + card.back) if node.test
    ]
    tests += [step.where for own in pack.instructions.values() for one in own.values() for step in one.steps]
    said = [Speaker(pack.vocabulary).statement(test.node) for test in tests if test]
    assert [one for one in said if "1 if" in one or "than 9 Revolutionar" in one] == []


def test_an_instruction_that_a_card_lists_twice_is_skipped_once():
    trace = [Skipped(name, "it is Limited") for name in ("martial_law", "govern", "martial_law")]
    assert [reason.text for reason in explain(trace, {}, lambda _: None)] == [
        "Martial law is skipped: it is Limited",
        "Govern is skipped: it is Limited",
    ]


def test_a_pack_that_the_app_named_is_not_shown_by_its_file_name(visitor):
    assert "<h1>Your own Gandhi pack</h1>" in visitor.get("/packs/my-arjuna/file").body


def test_an_undo_before_the_moves_are_made_gives_one_instruction(visitor):
    table = start(visitor.site.store, players=[])
    play(table, 3).ledger.move_on()
    play(table, 1)
    page = visitor.tap(address(table), "undo")
    assert "Put back only what you had already moved" in page
    assert "to do first" not in page
    assert "Change the table to match" not in page
