"""Why? gives one true sentence first, in a player's words."""

import re

import pytest
from support.sittings import SHELF, adopt, play, resume, start
from support.tables import position
from support.visitor import Visitor
from support.why.board_words import MAP

from emptychair.bot.language.sentences import Speaker
from emptychair.bot.language.syntax import parse
from emptychair.bot.play.short_reasons import about_spaces, short_reasons
from emptychair.games.fitl.tactics.vocabulary import VOCABULARY
from emptychair.table.demo import worked_turn
from emptychair.table.saves.store import Store
from emptychair.table.step import step


@pytest.fixture
def store(tmp_path):
    yield (store := Store(tmp_path))
    store.close()


def after_cards(store, *cards, **options):
    table = start(store, components={}, **options)
    table.answer(*cards)
    return table


def said(table):
    return [
        (one.about, one.text)
        for one in short_reasons(table.trace(table.saved.head), table.glance().names, MAP)
    ]


@pytest.mark.parametrize(
    ("test", "sentence"),
    [
        (
            "any(not south and nva_troops >= 8)",
            "some space is not in South Vietnam and has at least 8 NVA Troops",
        ),
        ("population == 2 and not coin_control", "the space has Population of exactly 2 and no COIN Control"),
        (
            "count(support and guerrillas) >= 2",
            "there are at least 2 spaces that have Support and Guerrillas",
        ),
        ("any(space.hue and not active_support)", "Hue is not at Active Support"),
        ("vc_guerrillas and vc_guerrillas <= 2", "the space has 1 to 2 VC Guerrillas"),
        (
            "total(guerrillas if jungle else 0) >= 3",
            "there are at least 3 Guerrillas in spaces that are Jungle",
        ),
        ("arvn_cubes > us_troops", "the space has more ARVN cubes than US Troops"),
        ("3d6 <= available.vc_pieces", "a roll of 3 dice is at most the number of Available VC pieces"),
        ("any(jungle and (us_bases or rangers))", "some space is Jungle, and has either US Bases or Rangers"),
        ("not any(city and us_troops >= 1)", "no space is a City and has at least 1 US Troop"),
    ],
)
def test_a_house_rule_reads_as_a_sentence_without_its_author_writing_one(test, sentence):
    assert Speaker(VOCABULARY).statement(parse(test, VOCABULARY, {})) == sentence


def test_a_rally_that_runs_out_of_guerrillas_says_so_and_a_count_is_shown_at_its_moment(store):
    table = after_cards(store, "55", "68", seed=7)
    table.go()
    assert ("stop", "NVA's Rally ended because it had no NVA Guerrillas left to place.") in said(table)
    page = (
        Visitor(store, SHELF)
        .get(f"/games/{table.saved.id}/turns/{table.saved.head}/why?space=southern-laos")
        .body
    )
    assert "Southern Laos, then" in page


def test_the_ends_of_transport_air_strike_and_tax_are_limits(store):
    table = play(start(store, players=[], seed=23), 70)
    stops = {
        one.text
        for turn in range(1, table.saved.head)
        for one in short_reasons(table.trace(turn), table.glance().names, MAP)
    }
    assert "ARVN's Transport ended because it had moved as many pieces as it may." in stops
    assert "US's Air Strike ended because its hits were used up." in stops
    assert "VC's Tax ended because the dice allowed no more spaces." in stops


def test_the_reason_beside_a_loss_is_the_loss(store):
    table = start(store, players=[], scenario="medium", seed=11)
    for _ in range(60):
        table.go()
        changes = table.report(table.saved.head).changes
        if table.store.turn(table.saved, table.saved.head).headline.startswith("NVA: ") and (
            lost := next((c for c in changes if c.data.get("destination") == "casualties"), None)
        ):
            assert re.match(
                r".* lost .* to NVA's (Attack|Ambush|Bombard)", dict(said(table))[lost.data["origin"]]
            )
            return
    pytest.fail("NVA caused no Casualty")


def test_a_players_pass_does_not_tell_of_a_bots_roll(store):
    table = after_cards(store, "1", "3", scenario="medium", seed=6)
    table.answer("pass")
    assert resume(store).report(table.saved.head).headline == "US passes"


def test_any_other_space_is_told_its_rule_or_its_row(store):
    turn, names = worked_turn("trung"), start(store).glance().names
    assert about_spaces(["an-loc"], turn.trace, names)[0].text == (
        "NVA did not choose An Loc for March. It preferred Tay Ninh, which has a higher Population (2)."
    )
    rally = after_cards(store, "55", "68", name="rally", seed=7)
    rally.go()
    assert about_spaces(["saigon"], rally.trace(rally.saved.head), names)[0].text.startswith(
        "NVA did not choose Saigon for Rally (Place Guerrillas). That needs"
    )


def test_step_gives_the_same_sentences():
    reply = step({"position": worked_turn("trung").before, "seed": 1}, SHELF)
    assert reply["why"][0]["about"] == "action"
    assert reply["why"][0]["text"].startswith("NVA took Operation Only because the Event is Critical for")
    assert all(record["cause"] for record in reply["trace"] if record["kind"] == "stopped")


def test_a_closed_pacify_and_a_closed_arvn_assault_say_why(store):
    held = {"us_troops": 2, "arvn_troops": 2, "nva_troops": 1}
    table = adopt(store, position({"hue": held, "kontum": held}, tracks={"arvn_resources": 16}))
    for operation, deed in (("assault", "with_arvn"), ("train", "pacify")):
        table.answer("op_special", operation)
        reason = next(choice.note for choice in table.view().question.ruled_out if choice.id == deed)
        assert "1 ARVN Resource above Econ" in reason
        table.undo("turn")


def test_a_tie_names_its_tie_break_and_the_winner_is_listed_first(store):
    spaces = {"saigon": {"support": -2}, "hue": {"support": -2}, "quang-tri-thua-thien": {"support": -2}}
    out = {"us_troops": 40, "us_bases": 6}
    start_of = position(
        spaces | {"central-laos": {"nva_bases": 2}, "southern-laos": {"nva_bases": 1}},
        out_of_play=out,
        players=[],
        game_over=True,
        coups_played=6,
    )
    glance = adopt(store, start_of).glance()
    assert glance.ranking[:2] == ["vc", "nva"]
    assert "VC and NVA tie at −15, and ties go in the order VC, ARVN, NVA, US." in glance.alert
