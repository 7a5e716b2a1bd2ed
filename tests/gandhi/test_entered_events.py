"""A bot carries out an Event that was stored with `effects`."""

import pytest
from support import stand_in
from support.gandhi_tables import prompt, start
from support.sittings import position_of

from emptychair.editor.draft import Target
from emptychair.editor.lists import read_listing
from emptychair.table.packs.own_pack import OwnPack, import_pack

PLAIN = next(number for number in range(1, 73) if not stand_in.top_of(number)["critical"])


def event_played(store, shelf, option, spaces, edits=()):
    import_pack(shelf, stand_in.text().encode())
    own = OwnPack(shelf, "arjuna")
    draft = own.draft()
    read_listing(draft, "column", Target("all", "Railways first"), "Railway", is_whole=True)
    read_listing(
        draft, "effective", Target("league", ""), "It must help.\nAnywhere\nRailways first", is_whole=True
    )
    top = {
        "order": ["raj", "congress", "league", "revolutionaries"],
        "critical": ["league"],
        "other_side": [],
    }
    draft.set("event_cards", f"Stand-in {PLAIN}", to=top | {"shaded": [{"says": "Do it"} | option]})
    own.save([*draft.edits, *edits])
    table = start(store, shelf, players=[])
    position = {"card": PLAIN, "next_card": 101, "sequence": {"eligible": ["league"]}, "spaces": spaces}
    table.correct({"position": position})
    table.go()
    return table


@pytest.mark.parametrize(
    ("effect", "before", "after"),
    [
        ({"support": "support + 1"}, -2, -1),
        ({"support": "support - 1"}, 0, -1),
        ({"opposition": "opposition + 1"}, -1, -2),
        ({"opposition": "1"}, 2, -1),
    ],
)
def test_an_event_shifts_support_by_levels_or_sets_it(store, shelf, effect, before, after):
    spaces = {"bombay-presidency": {"support": before}}
    table = event_played(store, shelf, {"where": "gandhi", "column": "Anywhere", "effects": effect}, spaces)
    assert position_of(table)["spaces"]["bombay-presidency"]["support"] == after


def test_an_event_passes_over_a_space_that_cannot_take_its_effect(store, shelf):
    option = {"where": "strike or gandhi", "column": "Railways first", "effects": {"unrest": "unrest + 1"}}
    table = event_played(store, shelf, option, {})
    assert position_of(table)["spaces"]["bombay-presidency"]["unrest"] == 1


UNLISTED = {"where": "muslim", "column": "Place Activists", "effects": {"opposition": "opposition + 1"}}


def test_a_whole_check_that_refuses_an_event_names_the_column_that_it_lacks(store, shelf):
    table = event_played(store, shelf, UNLISTED, {})
    reasons = [reason.text for reason in table.report(table.saved.head).reasons]
    assert "Do it? No: its effectiveness check does not list “Place Activists”" in reasons


def test_a_check_that_is_only_assumed_leaves_an_unlisted_column_to_the_owner(store, shelf):
    table = event_played(store, shelf, UNLISTED, {}, [(("status", "effective.league"), {"level": "assumed"})])
    assert "would it help?" in prompt(table)
