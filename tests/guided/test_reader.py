"""Printed wording is read rightly, or not at all."""

import json

import pytest
from support.command import emptychair

from emptychair.bot.language.syntax import parse
from emptychair.editor.draft import reader_of
from emptychair.editor.reader import UnsureError
from emptychair.games.gandhi.game import Gandhi
from emptychair.games.shelf import Shelf

PACK = Shelf().pack(Gandhi())
READER = reader_of(PACK)


@pytest.mark.parametrize(
    ("reads_as", "wordings"),
    [
        (
            "population >= 2",
            ["2+ Pop", "Population 2+", "• 2 or more Population", "Pop > 1", "at least 2 Pop"],
        ),
        ("population == 2", ["2-Pop space", "Population 2", "2 Pop"]),
        ("guerrillas and guerrillas <= 2", ["1–2 Guerrillas", "Guerrillas 1-2", "1 to 2 Guerrillas"]),
        ("not raj_control", ["no Raj Control", "without Raj Control", "not Raj Control"]),
        ("unrest", ["Unrest", "1+ Unrest", "any Unrest marker", "Unrest > 0"]),
        ("most active_guerrillas", ["most Active Guerrillas", "Most Ac- tive Guerrillas."]),
        (
            "most support | when player.raj",
            ["Raj is player: most Support", "If Raj is a player: most Support"],
        ),
        ("fewest sepoys + troops", ["fewest Troops + Sepoys", "least Sepoys plus Troops"]),
        ("most population | among muslim", ["highest Pop (Muslim)", "most Population in a Muslim space"]),
        ("2d6 <= available_guerrillas", ["2d6 ≤ Available Guerrillas?", "[ Available Guerrillas ≥ 2d6?"]),
        ("restraint >= 3", ["3+ Restraint", "Restraint 3+?", "Restraint is above 2?"]),
        ("cubes > guerrillas", ["cubes > Guerrillas", "more cubes than Guerrillas", "Guerrillas < cubes"]),
        ("any(city and not active_support)", ["Any City not at Active Support?"]),
        ("any(guerrillas >= 3 and protest)", ["3+ Guerrillas in any space with Protest?"]),
        ("any(not unrest and population >= 2 and province)", ["Any 2+ Pop Province without Unrest?"]),
        ("(city or province) and not raj_control", ["Province or City without Raj Control"]),
        ("any((opposition or support) and troops)", ["Troops at Support or Opposition?"]),
        ("any(city and opposition)", ["any City at Opposition"]),
        ("count(protest) >= 2", ["2+ spaces with Protest?"]),
        ("congress_activists + league_activists >= 2", ["2+ Congress + Muslim League Activists"]),
        ("event if event.critical and event.effective", ["Current Event is Critical and effective? Event"]),
        ("total(guerrillas) >= 6", ["6+ Guerrillas on the map?", "Guerrillas on map > 5?"]),
        (
            "any(troops >= 3)",
            ["3+ Troops in any one space?", "Are there 3 or more Troops in a single space?"],
        ),
        ("count(protest and troops) >= 2", ["Troops in 2 or more spaces with Protest?"]),
        ("active_support or passive_support", ["at Active or Passive Support", "Active/Passive Support"]),
        ("city and not sepoys and not troops", ["a City without Troops or Sepoys"]),
        ("any(city and not protest and troops)", ["Any City without a Protest marker has Troops?"]),
        ("most troops | among province", ["Province with most Troops", "most Troops in a Province"]),
        ("most adjacent_total(guerrillas)", ["most adjacent Guerrillas"]),
        ("league_bases and raj_control", ["League Base and Raj-controlled"]),
        ("most unrest | when acting.congress", ["Congress: most Unrest"]),
        ("2d6 <= available_sepoys + available_troops", ["2d6 ≤ Available Troops + Sepoys?"]),
        (
            "pass if next_card.critical and next_card.first",
            ["Will be 1st Eligible on next Critical Event? Pass"],
        ),
        ("op_special", ["Otherwise: Op + SA"]),
        ("activists >= cubes", ["NV Activists ≥ Raj cubes", "Nonviolent Activists ≥ Raj pieces"]),
        ("most unrest | when player.revolutionaries", ["Revolutionaries are player: most Unrest"]),
        ("not state", ["not in a State", "not a State"]),
        ("adjacent_any(protest)", ["adjacent to a Protest", "next to Protest"]),
        ("jailed_gandhi", ["Is Gandhi in Jail?", "Gandhi is in Jail?"]),
        ("total(guerrillas)", ["Guerrillas on the map?", "1+ Guerrillas on map?"]),
        ("congress_score >= 15", ["Total Opposition 15+?"]),
        ("most total_opposition", ["most Total Opposition"]),
    ],
)
def test_wordings_with_one_meaning_have_one_normal_form(reads_as, wordings):
    assert [READER.line(text).normal_form for text in wordings] == [reads_as] * len(wordings)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("most elephants", "does not know 'elephant'"),
        ("no Support or Opposition", "two ways"),
        ("Protest and Unrest or Strike", "two ways"),
        ("3 Guerrillas", "cannot put these words together"),
        ("1d6 = Available Guerrillas?", "cannot put these words together"),
        ("2+ Protest", "cannot put these words together"),
        ("Available Guerrillas < 146?", "does not know"),
        ("Active Support or Opposition", "cannot put these words together"),
        ("10+ Guerrillas and Crisis?", "cannot put these words together"),
        ("no Troops in any City?", "cannot put these words together"),
        ("Troops in no City?", "cannot put these words together"),
        ("no Support?", "cannot put these words together"),
        ("Bases < 8?", "cannot put these words together"),
        ("", "cannot put these words together"),
    ],
)
def test_a_doubtful_line_is_not_read_and_says_why(text, cause):
    with pytest.raises(UnsureError, match=cause):
        READER.line(text)


def test_two_plus_in_a_pack_is_two_or_more_and_a_sum_stays_a_sum():
    def read(text):
        return parse(text, PACK.vocabulary, {})

    assert read("2+ population and not 1+ unrest") == read("population >= 2 and not unrest >= 1")
    assert read("2 + population").op == read("2+population").op == "+"


def test_the_command_answers_each_line(tmp_path, monkeypatch):
    monkeypatch.setenv("EMPTYCHAIR_HOME", str(tmp_path))
    ran = emptychair("pack", "read", "arjuna", typed="2+ Pop\r\n\nmost tigers\n".encode("utf-8-sig"))
    first, blank, strange = map(json.loads, ran.out.splitlines())
    assert first == {
        "reads_as": "population >= 2",
        "says": "Prefer a space that has Population of at least 2.",
    }
    assert (blank["reads_as"], strange) == (
        None,
        {"reads_as": None, "says": "The app does not know 'tiger'."},
    )


def test_a_spare_fact_stays_off_the_sheet_until_an_entry_uses_it():
    assert ("sepoys" in PACK.facts, "sepoys" in PACK.facts_in_use, "unrest" in PACK.facts_in_use) == (
        True,
        False,
        True,
    )
