"""A bot carries out an Event that the owner has entered."""

import re
from html import unescape

import pytest
from support import stand_in
from support.gandhi_tables import prompt, start
from support.sittings import position_of
from support.visitor import Visitor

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
    top = "Order | Raj, Congress, Muslim League, Revolutionaries\nCritical | Muslim League\nOther side |"
    text = f"{top}\nShaded | Do it | up to 1 | {option}"
    read_listing(draft, "event", Target("", f"Stand-in {PLAIN}"), text, is_whole=True)
    own.save([*draft.edits, *edits])
    table = start(store, shelf, players=[])
    position = {"card": PLAIN, "next_card": 101, "sequence": {"eligible": ["league"]}, "spaces": spaces}
    table.correct({"position": position})
    table.go()
    return table


@pytest.mark.parametrize(
    ("effect", "before", "after"),
    [
        ("Support +1", -2, -1),
        ("Support −1", 0, -1),
        ("Opposition +1", -1, -2),
        ("Opposition = yes", 2, -1),
    ],
)
def test_an_event_shifts_support_by_levels_or_sets_it(store, shelf, effect, before, after):
    spaces = {"bombay-presidency": {"support": before}}
    table = event_played(store, shelf, f"Gandhi | Anywhere | {effect}", spaces)
    assert position_of(table)["spaces"]["bombay-presidency"]["support"] == after


def test_an_event_passes_over_a_space_that_cannot_take_its_effect(store, shelf):
    table = event_played(store, shelf, "Strike or Gandhi | Railways first | Unrest +1", {})
    assert position_of(table)["spaces"]["bombay-presidency"]["unrest"] == 1


UNLISTED = "Muslim | Place Activists | Opposition +1"


def test_a_whole_check_that_refuses_an_event_names_the_column_that_it_lacks(store, shelf):
    table = event_played(store, shelf, UNLISTED, {})
    reasons = [reason.text for reason in table.report(table.saved.head).reasons]
    assert "Do it? No: its effectiveness check does not list “Place Activists”" in reasons


def test_a_check_that_is_only_assumed_leaves_an_unlisted_column_to_the_owner(store, shelf):
    table = event_played(store, shelf, UNLISTED, {}, [(("status", "effective.league"), {"level": "assumed"})])
    assert "would it help?" in prompt(table)


def test_a_tap_on_the_current_card_edits_that_event_and_the_game_follows(store, shelf):
    import_pack(shelf, stand_in.text().encode())
    table, visitor = start(store, shelf), Visitor(store, shelf)
    table.correct({"position": {"card": PLAIN, "next_card": PLAIN + 1}})
    link = unescape(
        re.search(r'href="([^"]+/list/event[^"]+)"', visitor.get(f"/games/{table.saved.id}").body)[1]
    )
    name = re.search(r'name="name" value="([^"]+)"', visitor.get(link).body)[1]
    order = list(reversed(table.glance().cards[0].order))
    names = ", ".join(table.pack.factions[faction].name for faction in order)
    visitor.post(link, name=name, text=f"Order | {names}\nCritical |\nOther side |", whole="on")
    table.refresh()
    assert list(table.glance().cards[0].order) == order
