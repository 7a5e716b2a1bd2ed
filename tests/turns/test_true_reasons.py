"""Every sentence of Why? is true of the moves listed and of the position."""

import re
import statistics
from html import unescape

import pytest
from support.command import emptychair
from support.sittings import SHELF, adopt, play_until, start
from support.tables import position
from support.visitor import Visitor
from support.whole_games import steps
from support.why.board_words import MAP
from support.why.oracle import Turn
from support.why.survey import Survey

from emptychair.bot.play.short_reasons import about_spaces, short_reasons
from emptychair.games.fitl.rulebook import RULEBOOK
from emptychair.table.saves.store import Store

OPPOSED = {id: {"support": -2} for id in ("saigon", "hue", "binh-dinh", "tay-ninh", "kien-phong")}


@pytest.fixture
def store(tmp_path):
    yield (store := Store(tmp_path))
    store.close()


def first_turn(store, seed):
    table = start(store, components={}, seed=seed)
    table.answer("55", "107")
    table.go()
    return table


def why(table, *spaces):
    trace, names = table.trace(table.saved.head), table.glance().names
    said = about_spaces(spaces, trace, names) if spaces else short_reasons(trace, names, MAP)
    return [because.text for because in said]


def through(table, phase):
    return play_until(table, lambda _: table.report(table.saved.head).headline.startswith(f"Coup: {phase}"))


def page_text(visitor, address):
    return unescape(re.sub(r"<[^>]*>", "", visitor.get(address).body))


def test_every_sentence_holds_for_every_space_in_whole_games():
    survey = Survey()
    for seed in (0, 1, 6):
        survey.play(seed)
    assert survey.claims["upheld"] > 3 * survey.claims["unsettled"] > 0
    assert survey.claims["upheld"] > 8_000
    assert survey.causes.keys() == {"no_space", "no_pieces", "no_funds", "activation", "limit"}
    assert statistics.quantiles(survey.lengths, n=20)[-1] <= 32


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("has the most", "has the fewest"),
        ("the highest Population (2)", "the highest Population (6)"),
        ("VC chose", "NVA chose"),
        ("moved 1 piece", "moved 3 pieces"),
        ("Agitate Total at 0", "Agitate Total at 1"),
        ("the shaded side", "the unshaded side"),
    ],
)
def test_the_oracle_catches_a_sentence_that_is_made_false(true, false):
    for _, before, after, trace in steps("medium", 1, traced=True):
        for because in RULEBOOK.why(trace):
            if true in because.text and not re.search("free to move|unmoved|the Event", because.text):
                with pytest.raises(AssertionError, match="is false"):
                    Turn(before, after, trace).check(because._replace(text=because.text.replace(true, false)))
                return
    pytest.fail("no sentence had these words")


def test_the_origins_named_are_those_in_the_list(store):
    table = first_turn(store, 29)
    changes = table.report(table.saved.head).changes
    names = table.glance().names
    marches = [one.data for one in changes if one.kind == "move" and one.data["destination"] != "available"]
    listed = {names[march["origin"]] for march in marches}
    assert set(re.findall(r"moved \d+ pieces? from (.*?) to ", " ".join(why(table)))) == listed
    assert "Southern Laos" not in listed
    assert why(table, "southern-laos")[0] == (
        "NVA tried Southern Laos as an origin for March. Its move priorities sent nothing from there."
    )


def test_a_space_is_told_the_row_on_which_it_lost_in_a_later_step(store):
    assert why(first_turn(store, 24), "quang-nam")[0] == (
        "NVA did not choose Quang Nam for March. It preferred Saigon, which has a higher Population (6)."
    )


def test_each_faction_in_a_coup_gives_its_own_reason(store):
    held = {"us_troops": 2, "arvn_troops": 2, "arvn_police": 1}
    spaces = {"saigon": held, "kontum": {"arvn_troops": 1, "arvn_police": 1}, "tay-ninh": {"vc_bases": 1}}
    table = through(adopt(store, position(spaces, card=125, players=["nva"]), seed=2), "Support")
    assert sorted(why(table, "an-loc")) == [
        "ARVN did not choose An Loc for Pacification. That needs COIN Control, Police and ARVN Troops.",
        "US did not choose An Loc for Pacification. That needs COIN Control, Police and US Troops.",
        "VC did not choose An Loc for Agitation. That needs a VC piece.",
    ]


def test_agitation_ends_when_the_agitate_total_is_spent(store):
    spaces = {id: {"vc_guerrillas_underground": 1} for id in ("tay-ninh", "kien-phong", "binh-dinh")}
    table = through(adopt(store, position(spaces, card=125, players=[])), "Support")
    assert "VC's Agitation ended because it could pay for no more, with Agitate Total at 0." in why(table)


@pytest.mark.parametrize(
    ("players", "cause"),
    [
        (["us"], "it could pay for no more, with ARVN Resources at 2"),
        ([], "the dice allowed no more steps"),
    ],
)
def test_pacification_ends_when_it_can_pay_for_no_more(store, players, cause):
    held = {"arvn_troops": 1, "arvn_police": 1, "support": -2, "terror": 3}
    spaces = dict.fromkeys(("hue", "kontum", "an-loc", "can-tho"), held)
    table = through(adopt(store, position(spaces, card=125, players=players)), "Resources")
    if players:
        table.correct({"position": {"tracks": {"arvn_resources": 8}}})
    assert f"ARVN's Pacification ended because {cause}." in why(through(table, "Support"))


def test_a_space_with_too_few_arvn_cubes_for_govern_is_told_so(store):
    spaces = {
        "an-loc": {"arvn_troops": 2, "support": 1},
        "kontum": {"arvn_troops": 2, "support": 1},
        "can-tho": {"arvn_troops": 1, "us_troops": 2, "support": 1},
    }
    table = adopt(store, position(spaces, players=[], sequence={"eligible": ["arvn"]}, bot_deck=["G"]))
    table.go()
    assert [text for text in why(table, "can-tho") if "Govern" in text] == [
        "ARVN did not choose Can Tho for Govern. It preferred Kontum, since spaces that have more ARVN cubes"
        " than US Troops come first."
    ]


def test_passing_a_threshold_after_the_last_victory_phase_wins_by_the_highest_margin(store):
    spaces = OPPOSED | {"kien-giang-an-xuyen": {"support": -2, "vc_bases": 2}}
    spaces |= {"kien-hoa-vinh-binh": {"vc_guerrillas_underground": 1}}
    table = adopt(store, position(spaces, card=125, players=[], coups_played=5))
    assert table.glance().factions[3].score.margin <= 0
    play_until(table, lambda view: view.step.kind == "over")
    assert (table.view().step.label, table.glance().factions[3].score.margin > 0) == ("VC wins", True)
    assert table.glance().alert == "After the last Coup the highest margin wins, above a threshold or not."


def test_a_pivotal_event_and_a_side_have_their_reasons(store):
    spaces = {"tay-ninh": {"vc_guerrillas_underground": 21}}
    leaders = [125, 126, 127, 128, 129, 130]
    table = adopt(
        store, position(spaces, players=[], pivotal=["vc"], leaders=leaders, coups_played=5), seed=3
    )
    table.go()
    assert re.fullmatch(
        "VC played its Pivotal Event because its condition is met, and a die roll is below the number of"
        r" cards in the leader box \([1-5] against 6\)\.",
        why(table)[0],
    )
    table = adopt(store, position(card=8, players=[], sequence={"eligible": ["vc"]}), name="side")
    table.go()
    assert (
        why(table)[1]
        == "VC took the shaded side because that is the side that it rates Critical on this card."
    )


def test_why_beside_a_shared_line_gives_the_reason_for_each_of_its_spaces(store):
    table, visitor = start(store, players=[], seed=3), Visitor(store, SHELF)
    address = f"/games/{table.saved.id}"
    for _ in range(40):
        table.go()
        for link, place in re.findall(
            r'href="([^"]*)" aria-label="Why\? Each of ([^"]*)"', visitor.get(address).body
        ):
            if "Rally" in table.report(table.saved.head).headline:
                shown = page_text(visitor, unescape(link))
                assert all(f"chose {name} for" in shown for name in re.split(", | and ", unescape(place)))
                return
    pytest.fail("no Rally shared a line")


def test_a_bot_that_borrows_anothers_priorities_is_still_the_one_that_chose(store):
    spaces = {"quang-nam": {"vc_bases": 1, "vc_guerrillas_active": 4}, "loc-hue-da-nang": {"us_troops": 6}}
    sequence = {"eligible": ["arvn"], "acted": [{"faction": "vc", "action": "op_special"}]}
    table = adopt(store, position(spaces, card=36, players=["us"], sequence=sequence))
    table.go()
    said = " ".join(why(table, "quang-nam", "loc-hue-da-nang"))
    assert "ARVN moved 4 pieces from LoC Hue–Da Nang to Quang Nam" in said
    assert "US chose" not in said


def test_the_terminal_explains_a_pivotal_event_that_took_the_place_of_a_players_turn(
    store, tmp_path, monkeypatch
):
    spaces, leaders = {"tay-ninh": {"vc_guerrillas_underground": 21}}, [125, 126, 127, 128, 129, 130]
    adopt(store, position(spaces, players=["us"], pivotal=["vc"], leaders=leaders, coups_played=5))
    monkeypatch.setenv("EMPTYCHAIR_HOME", str(tmp_path))
    shown = " ".join(emptychair("play", "game", typed=b"\nwhy\nquit\n").out.split())
    assert "VC played its Pivotal Event because" in shown
    assert re.search(r"its Pivotal Event VC \+\d+\. \w", shown)
