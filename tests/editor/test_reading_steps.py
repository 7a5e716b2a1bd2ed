"""A step is proposed only if every word of its line is accounted for."""

import json
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.command import emptychair

from emptychair.core.errors import UserError
from emptychair.editor.cards import read_card
from emptychair.editor.cards.lines import read_step_line
from emptychair.editor.draft import Draft
from emptychair.games.lookup import game_of
from emptychair.games.shelf import Shelf


@cache
def shipped(name):
    shelf = Shelf()
    pack = shelf.pack(game_of(shelf, name), name)
    return Draft(pack, pack.data)


def reads_as(pack, line):
    try:
        return read_step_line(shipped(pack), line)[0]
    except UserError:
        return None


CARGO = "land: “place cargo”"
READINGS = {
    "lanterns": {
        "Land: Place Cargo where coastal, using land": f"{CARGO} | where coastal | column land",
        "Land: Place Cargo except where coastal, using land": f"{CARGO} | where not coastal | column land",
        "Land: Place Cargo first in coastal spaces, using land": f"{CARGO} | prefer coastal | column land",
        "Land: Place Cargo in up to two spaces at random": f"{CARGO} | spaces 2",
        "Land: Place Cargo at random unless Alarm 4+": f"{CARGO} | when alarm <= 3",
        "Land: * Using land where 2+ Cargo": "land: “land” | where cargo >= 2 | column land | mark star",
        "Land: Using land, most Wealth first": "land: “land” | most wealth | column land",
        "Land: Raise Alarm by 1": "land: “raise alarm by 1” | no space",
    },
    "arjuna": {
        "Deploy: Place one Troop in a City, at random": "deploy: troops | count 1 | spaces 1 | where city",
        "Deploy: Place 1 Sepoy, never Troops, at random": "deploy: sepoys | count 1",
        "Deploy: Place cubes, never Troops, at random": "deploy: place | pieces sepoys",
        "Infiltrate: Replace a Sepoy at random": "infiltrate: replace | pieces sepoys",
        "Unrest: Place Strike using Place Unrest": "unrest: unrest | where railway | column place unrest",
        "Aid: If Crisis: Go Underground using Go, max 1d3 (no AN roll)": (
            "aid: hide | spaces 1d3 | when crisis | column go underground | mark white"
        ),
        "Sweep: Move cubes to Cities without Raj Control": (
            "sweep: move | where city and not raj_control | column sweep destination | moves moves"
        ),
    },
}
GOOD = [(pack, line) for pack, lines in READINGS.items() for line in lines]


@pytest.mark.parametrize(("pack", "line"), GOOD)
def test_a_line_gives_the_parts_that_it_names(pack, line):
    assert reads_as(pack, line) == READINGS[pack][line]


@pytest.mark.parametrize(
    "joint", ["except in", "not in", "never in", "anywhere but in", "but not in", "outside"]
)
def test_a_place_that_is_ruled_out_is_never_the_only_one(joint):
    assert (
        reads_as("arjuna", f"Rally: Place Base {joint} Cities, at random") == "rally: base | where not city"
    )


@pytest.mark.parametrize(
    "line",
    [
        "Land: Place Cargo even in coastal spaces",
        "Land: Never place Cargo where coastal",
        "Land: Stop where lit",
        "Land: Place Cargo twice",
        "Land: Place Cargo until Alarm 4+",
        "Land: Place Cargo where coastal, then remove a lantern",
        "Land: Place Cargo using land backwards",
        "Land: Place Cargo, max 2 Cargo",
        "Land: Place Cargo where the tide is in",
        "Place Cargo",
    ],
)
def test_a_line_with_a_word_left_over_is_not_proposed(line):
    assert reads_as("lanterns", line) is None


@pytest.mark.parametrize(
    "words",
    [
        "Place Unrest on a Railway",
        "Place Unrest on a Railway with Sepoys",
        "Place Unrest in up to 2 spaces, first on Railways",
    ],
)
def test_a_deed_is_not_proposed_for_a_place_that_it_rules_out(words):
    assert reads_as("arjuna", f"Unrest: {words}") is None


def test_a_deed_that_takes_one_piece_by_its_rule_says_so():
    sentence = read_step_line(shipped("arjuna"), "Assassinate: Remove a Troop at random")[1]
    assert sentence == "Assassinate: Remove one of the Troops in each space, at random."


@settings(derandomize=True, deadline=None, database=None, max_examples=400)
@given(
    st.sampled_from(GOOD),
    st.sampled_from(["not", "no", "never", "except", "non-", "2", "7", "three", "zorb", "Zorb", "barely"]),
    st.data(),
)
def test_a_word_put_anywhere_changes_the_reading_or_is_refused(good, word, data):
    pack, line = good
    words = line.split()
    words.insert(data.draw(st.integers(0, len(words))), word)
    assert reads_as(pack, " ".join(words)) != READINGS[pack][line]


def stored(text, pack="arjuna"):
    draft = shipped(pack).trial()
    read_card(draft, text)
    return [entry for path, entry in draft.edits if path[0] == "instructions" and entry]


def test_a_line_that_is_not_proposed_is_stored_whole_for_the_owner_to_do():
    (deploy,) = stored("A Raj\nDeploy:\n1. Place Troops even in Cities, max 2")
    assert deploy["steps"] == [{"says": "Place Troops even in Cities, max 2", "by_hand": True}]


def test_steps_under_a_heading_share_its_parts():
    steps = "1. Place Troops, at random:\na. In Cities with Protest\nb. In one City\n2. Place Sepoys"
    (deploy,) = stored(f"A Raj\nDeploy:\n{steps}")
    assert [(step["do"], step.get("where"), step.get("limit")) for step in deploy["steps"]] == [
        ("troops", "city and protest", None),
        ("troops", "city", "1"),
        ("sepoys", None, None),
    ]
    assert ["heading" in step for step in deploy["steps"]] == [False, False, True]


def test_a_reminder_may_speak_of_the_activation_number():
    (unrest,) = stored("U Revolutionaries, AN 3\nUnrest:\n1. Place Unrest\n> No AN roll after a Railway")
    assert (unrest["notes"], unrest.get("activation", "3")) == (["No AN roll after a Railway"], "3")


def test_the_command_answers_each_line():
    lines = "Deploy: Place 1 Troop in a City\nDeploy: Place 1 Troop near a City\n"
    read, unread = map(
        json.loads, emptychair("pack", "read", "--steps", "arjuna", typed=lines.encode()).out.splitlines()
    )
    assert read["reads_as"].startswith("deploy: troops | count 1 | spaces 1 | where city")
    assert read["says"].startswith("Deploy: Place 1 Troop in 1 space that ")
    assert (unread["reads_as"], "near" in unread["says"]) == (None, True)


@pytest.mark.parametrize(
    ("loose", "usual"),
    [
        ("Crisis?\nNO: SWEEP (AN 4) using Remove.", "Crisis?\nNo:\nSWEEP (AN 4):\n1. Using Remove"),
        ("Sweep (AN 4, max 2), using Remove", "Sweep (AN 4, max 2):\n1. Using Remove"),
        ("Sweep (Act. 2):\n1. Using Remove", "Sweep (AN 2):\n1. Using Remove"),
        ("Assault:\n1. Select spaces using Remove.", "Assault:\n1. Using Remove"),
        ("Assault:\n1. Select 2 spaces with Protest", "Assault:\n1. In 2 spaces with Protest"),
        ("Assault:\n1. Select up to 2 spaces", "Assault:\n1. In up to 2 spaces"),
        ("Assault:\nSpecial: Treaty.", "Assault:\nSpecial Activity:\na. Treaty"),
        ("Special Activity: Treaty\nDraw", "Special Activity:\na. Treaty\nDraw"),
        (
            "Special Activity: (1) Govern: in 2 spaces\n(2) Martial Law\n(3) otherwise Treaty.",
            "Special Activity:\na. Govern: in 2 spaces\nb. Martial Law\nc. Treaty",
        ),
    ],
)
def test_ordinary_wording_gives_the_same_card_as_the_manuals(loose, usual):
    one, other = shipped("arjuna").trial(), shipped("arjuna").trial()
    read_card(one, f"A Raj\n{loose}")
    read_card(other, f"A Raj\n{usual}")
    assert one.edits == other.edits


@pytest.mark.parametrize(
    "line", ["Sweep (zorb) using Remove", "Sweep twice using Remove", "Sweep using Remove (AN 4)"]
)
def test_an_operation_on_one_line_takes_no_stray_words_into_its_name(line):
    assert [(one["title"], one["steps"]) for one in stored(f"A Raj\n{line}")] == [
        ("Sweep", [{"says": line, "by_hand": True}])
    ]


def test_brackets_that_are_not_understood_are_refused_with_an_example():
    with pytest.raises(UserError, match="AN 2, max 3"):
        stored("A Raj\nSweep (Zorb 2):")


def test_a_count_of_a_marker_that_a_space_has_or_lacks_is_said_as_spaces():
    draft = shipped("arjuna").trial()
    said = draft.said(draft.test("2+ Protests on map", in_space=False))
    assert said == "there are at least 2 spaces that have Protest"
