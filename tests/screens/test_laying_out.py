"""One editor lays out a board, and the taps from there to a bot's first move are few."""

import re
from html import unescape

import pytest
from support import stand_in
from support.gandhi_tables import start
from support.laying_out import (
    at_its_first_coup,
    enter_board,
    enter_top,
    first_cards,
    go_to_stop,
    join,
    turn_a_card,
)
from support.sittings import position_of
from support.thumb import Thumb
from support.visitor import Visitor

from emptychair.table.packs.own_pack import OwnPack


@pytest.fixture
def visitor(store, shelf):
    return Visitor(store, shelf)


def new_game(visitor, game, scenario, players=None):
    thumb = Thumb(visitor, f"/new?game={game}")
    thumb.tap(name="scenario", value=scenario)
    thumb.find(name="seed")["value"] = "1"
    for faction in players or ():
        thumb.tap(name="players", value=faction)
    return thumb


def first_set_up(visitor):
    """Four Understudies, with the owner's own Event deck."""
    thumb = new_game(visitor, "gandhi", "short", ["raj"])
    thumb.tap(**{"class": "primary afloat"})
    thumb.taps = 0
    thumb.tap(id="by-hand")
    return thumb


def laid_out(visitor, ending="!assume"):
    enter_board(thumb := first_set_up(visitor), stand_in.SET_UP)
    go_to_stop(thumb, "!totals")
    thumb.tap(name="ending", value=ending)
    return thumb


def test_eleven_spaces_take_at_most_50_taps_and_are_kept_for_later_games(visitor, shelf):
    thumb = laid_out(visitor)
    assert len(stand_in.SET_UP["spaces"]) == 11
    assert thumb.taps <= 50
    kept = OwnPack(shelf, "arjuna").load().set_ups["short"]["position"]
    assert (kept["spaces"], kept["out_of_play"]) == (
        stand_in.SET_UP["spaces"],
        stand_in.SET_UP["out_of_play"],
    )
    assert stand_in.SET_UP["tracks"].items() <= kept["tracks"].items()


def test_from_the_set_up_a_bot_moves_within_9_taps_and_a_new_card_takes_5(visitor, shelf):
    thumb = laid_out(visitor)
    thumb.taps, table = 0, visitor.site.table(1)
    first_cards(thumb)
    thumb.tap(id="go")
    assert table.report(table.view().turn).headline.startswith("Raj")
    assert thumb.taps <= 9
    thumb.tap(id="go")
    # The second bot could take the Event, but it is not entered, and not Critical for it.
    assert table.report(table.view().turn).headline.startswith("Congress")
    thumb.tap(id="go")
    thumb.taps = 0
    turn_a_card(thumb, 63, "congress raj revolutionaries league", ["congress", "league"])
    assert thumb.taps <= 5
    assert not table.view().so_far
    top = OwnPack(shelf, "arjuna").load().event_cards["63"]
    assert (top.order, top.critical) == (
        ["congress", "raj", "revolutionaries", "league"],
        ["congress", "league"],
    )


def test_an_understudy_asks_about_an_event_that_is_not_entered_if_it_is_critical(visitor):
    thumb = laid_out(visitor)
    thumb.tap(name="answer", value="12")
    thumb.tap(name="answer", value="40")
    for _ in range(2):
        enter_top(thumb, "congress raj league revolutionaries", ["congress"])
    thumb.tap(id="go")
    assert visitor.site.table(1).view().question.purpose == "effective/12/shaded"


def test_a_turn_names_its_assumptions_and_each_can_be_changed(visitor, shelf):
    first_cards(thumb := laid_out(visitor))
    thumb.tap(id="go")
    listed = thumb.page
    thumb.tap(id="why")
    for page in (listed, thumb.page):
        assert re.search(r"(?s)unconfirmed assumptions.*\(rule \d", page)
    address, id = re.search(r'href="(\S+/box/ruling%3A(\S+)\?back=1)"', thumb.page).groups()
    unconfirmed = visitor.get("/packs/arjuna/box/rulings").body.count(">unconfirmed<")
    thumb.tap(href=address)
    assert "the app's own, and unconfirmed" in unescape(thumb.page)
    thumb.tap(id="save")
    topic, part = id.split(".")
    assert part in OwnPack(shelf, "arjuna").load().rulings[topic]
    assert visitor.get("/packs/arjuna/box/rulings").body.count(">unconfirmed<") == unconfirmed - 1


def test_the_map_and_the_rulings_can_be_accepted_later_in_one_tap_each(visitor, shelf):
    first_cards(thumb := laid_out(visitor, "done"))
    thumb.tap(id="go")
    asked = []
    for _ in range(2):
        asked.append(unescape(thumb.page))
        thumb.tap(**{"value": "!assume"} if thumb.find(value="!assume") else {"name": "amount.!assume"})
    assert any("The app's own assumption: " in page for page in asked)
    assert OwnPack(shelf, "arjuna").load().rulings == {"assumptions": {"map": "yes", "ruling": "yes"}}


def test_the_walk_goes_from_north_to_south_and_ends_at_the_totals(visitor):
    thumb, stops = first_set_up(visitor), []
    while thumb.find(id="next"):
        stops.append(thumb.find(type="hidden", name="at")["value"])
        thumb.tap(id="next")
    assert stops.index("punjab") < stops.index("bombay") < stops.index("madras") < stops.index("jail")
    assert len(set(stops)) == len(stops)
    assert "The map is still empty" in thumb.page
    assert not thumb.find(name="ending")


def test_too_many_pieces_are_refused_only_at_the_totals_which_say_where_they_are(visitor):
    thumb = first_set_up(visitor)
    enter_board(thumb, {"spaces": {"delhi": {"troops": 9}, "madras": {"troops": 8}}, "tracks": {}})
    go_to_stop(thumb, "!totals")
    assert "You have entered 17 Troops, and the game has only 15." in thumb.page
    assert "9 in Delhi" in thumb.page
    enter_board(thumb, {"spaces": {"delhi": {"troops": 7}}, "tracks": {}})
    go_to_stop(thumb, "!totals")
    assert thumb.find(name="ending")


def test_a_slip_in_a_stored_set_up_is_corrected_in_its_place(visitor, store, shelf):
    before = position_of(start(store, shelf, stand_in.text()))
    thumb = Thumb(visitor, "/packs/arjuna")
    thumb.tap(id="box--set-ups-short")
    slips = {"spaces": {"delhi": {"troops": 3}}, "out_of_play": {"sepoys": 9}, "tracks": {"restraint": 5}}
    enter_board(thumb, slips)
    go_to_stop(thumb, "!totals")
    thumb.tap(name="ending")
    after = position_of(start(store, shelf, name="after"))
    assert after["spaces"] == before["spaces"] | {"delhi": before["spaces"]["delhi"] | {"troops": 3}}
    assert after["tracks"] == before["tracks"] | {"restraint": 5}
    assert after["out_of_play"] == before["out_of_play"] | {"sepoys": 9}


def test_a_stored_set_up_with_more_pieces_than_the_box_has_is_refused(visitor, store, shelf):
    start(store, shelf, stand_in.text())
    refused = visitor.post("/packs/arjuna/set-ups/short", at="delhi", **{"position.spaces.delhi.troops": 15})
    assert (refused.status, "only 15" in refused.body) == (400, True)
    assert OwnPack(shelf, "arjuna").load().set_ups["short"]["position"] == stand_in.SET_UP


@pytest.mark.parametrize("seed", [1, 2])
def test_a_medium_game_is_joined_at_its_first_coup_in_200_taps(visitor, shelf, seed):
    wanted = at_its_first_coup(shelf, seed)
    thumb = new_game(visitor, "fitl", "medium", ["us"])
    thumb.tap(name="real", value="dice")
    thumb.taps = 0
    join(thumb, wanted)
    assert thumb.taps <= 200
    table = visitor.site.table(1)
    joined, unordered = position_of(table), {"bot_deck": None, "lasting": None}
    assert joined | unordered == wanted | unordered
    assert sorted(joined["lasting"], key=str) == sorted(wanted["lasting"], key=str)
    assert (table.view().step.kind, table.glance().components["dice"]) == ("coup", "real")
    assert [row.entry.line.place for row in table.ledger.lines()] == ["Victory markers"]


def test_a_game_is_joined_in_the_middle_of_a_card_after_two_coups(visitor):
    thumb = new_game(visitor, "fitl", "full")
    thumb.tap(id="join")
    go_to_stop(thumb, "!totals")
    assert "give the current card and the next" in thumb.page
    go_to_stop(thumb, "Cards")
    for name, value in (
        ("card", 41),
        ("next_card", 7),
        ("coups_played", 2),
        ("leaders", 125),
        ("leaders", 127),
    ):
        thumb.enter(f"position.{name}", value)
    thumb.enter("top", 127)
    go_to_stop(thumb, "Eligibility")
    thumb.enter("first", {"faction": "nva", "action": "op_only"})
    thumb.enter("position.sequence.passed", "us")
    go_to_stop(thumb, "!totals")
    thumb.tap(name="ending")
    joined = position_of(visitor.site.table(1))
    assert (joined["leaders"], joined["coups_played"], joined["players"]) == ([127, 125], 2, ["us"])
    assert joined["sequence"]["eligible"] == ["arvn", "vc"]
    assert joined["sequence"]["acted"] == [{"faction": "nva", "action": "op_only"}]


def test_gandhi_is_joined_without_its_set_up_and_asks_for_the_tops(visitor, shelf):
    thumb = new_game(visitor, "gandhi", "main")
    thumb.tap(id="join")
    enter_board(thumb, stand_in.SET_UP | {"jail": {"congress_activists": 2}})
    go_to_stop(thumb, "Cards")
    for name, value in (("card", 9), ("next_card", 30), ("coups_played", 1)):
        thumb.enter(f"position.{name}", value)
    go_to_stop(thumb, "!totals")
    thumb.tap(name="ending")
    joined = position_of(visitor.site.table(1))
    assert (joined["spaces"], joined["jail"]) == (stand_in.SET_UP["spaces"], {"congress_activists": 2})
    assert joined["understudies"] == ["raj", "congress", "league", "revolutionaries"]
    assert not OwnPack(shelf, "arjuna").load().set_ups
    enter_top(thumb, "congress raj league revolutionaries")
    enter_top(thumb, "raj congress league revolutionaries")
    assert visitor.site.table(1).view().step.faction == "congress"
