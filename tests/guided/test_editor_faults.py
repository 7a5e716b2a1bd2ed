"""Faults that owners met in the editor and on the sheet of facts."""

import json
from urllib.parse import urlencode

import pytest
from support.event_builder import EventScreen
from support.sittings import position_of
from support.visitor import Visitor

from emptychair.core.errors import UserError
from emptychair.editor.cards import read_card
from emptychair.editor.draft import Target
from emptychair.editor.lists import LISTINGS, read_listing
from emptychair.games.shelf import Shelf
from emptychair.table.guided import correct_and_replay, match_facts
from emptychair.table.packs.own_pack import OwnPack, create_pack, guided_packs
from emptychair.table.packs.wording import versions_of
from emptychair.table.saves.store import Store
from emptychair.table.starting import new_guided_game
from emptychair.table.transfer.game_files import export_game, import_file

NAMING = ["text:Invented", "league", "raj", "congress", {}, {}, "!skip"]
SPACES = ("cove", "harbour", "market", "marsh")


def give(table, *answers):
    for answer in answers:
        table.answer(answer)


def save(own, kind, text, *at, **how):
    draft = own.draft()
    said = (
        read_card(draft, text)
        if kind == "card"
        else read_listing(draft, kind, Target(*at), text, is_whole=True, **how)
    )
    own.save(draft.edits)
    return said


def shown(own, kind, *at):
    return "\n".join(LISTINGS[kind].write(own.draft(), Target(*at)))


def event(store, shelf, pack, name=""):
    return EventScreen(Visitor(store, shelf), f"/packs/{pack}/event?{urlencode({'name': name})}")


def deeds(report):
    return [(change.heading, change.text) for change in report.changes]


def offered(table):
    return [choice.id for choice in table.view().question.choices]


@pytest.fixture
def india(store, shelf):
    table = new_guided_game(store, shelf, "India", "arjuna", {"players": ["raj"]}, seed=1)
    give(table, *NAMING)
    return table


@pytest.fixture
def seas(shelf):
    own = create_pack(shelf, "Seas", "Pirtes, 2\nGovernment, 2")
    save(own, "facts", "Gold, changing, 0 to 5\nTide | track | 1-4\nDepht | permanent")
    save(own, "spaces", "Bay, yes\nReef, no")
    return own


def test_a_card_under_another_factions_name_is_reported(shelf):
    assert read_card(OwnPack(shelf, "arjuna").draft(), "Card y, Raj\nDraw").replaced == ["Y"]


def test_a_new_event_under_a_name_in_use_is_refused_and_other_capitals_are_the_same_event(store, shelf):
    new = event(store, shelf, "arjuna").send(step="top", part="critical", value="raj")
    assert "already" in new.save(name="great bengal famine").body
    event(store, shelf, "arjuna", "great bengal famine").send(step="top", part="critical", value="raj").save()
    stored = OwnPack(shelf, "arjuna").load().event_cards
    assert list(stored) == ["Great Bengal Famine"]
    assert stored["Great Bengal Famine"].critical == ["congress", "league", "revolutionaries"]


def test_a_faction_with_no_side_is_asked_for_it_and_then_follows_the_event(store, shelf, seas):
    storm = event(store, shelf, "my-seas", "Storm").send(step="top", part="order", value="pirtes")
    storm.send(step="top", part="critical", value="").send(step="shaded", part="or", value="")
    storm.tap("Track or Resources", "Tide", "+1").save()
    table = new_guided_game(store, shelf, "Seas", "seas", {}, seed=1)
    table.correct({"facts": {"tracks": {"tide": 2}}})
    give(table, "card:Storm", "!skip", "event")
    assert table.view().question.prompt.startswith("Storm: which side does Pirtes play?")
    give(table, "shaded")
    assert deeds(table.report(table.saved.head))[-1] == ("Event", "Tide +1: now 3")
    assert position_of(table)["tracks"]["tide"] == 3


def test_a_bot_does_not_perform_an_event_that_it_ignores(store, shelf):
    event(store, shelf, "lanterns", "Spring Tide").send(step="top", part="ignored", value="smugglers").save()
    table = new_guided_game(store, shelf, "Evening", "lanterns", {}, seed=3)
    give(table, "card:Spring Tide", "!skip")
    assert table.view().question.prompt.startswith("Card A")


@pytest.fixture
def landing(store, shelf):
    """The Smugglers have landed Cargo in the Harbour, and wait for an answer."""
    own = OwnPack(shelf, "lanterns")
    save(own, "column", "fewest Cargo\nmost Wealth", "smugglers", "land")
    steps = (
        "1. Place Cargo, using land, allowed where coastal, max 1, effect: Cargo +2\nIs it dark?\nNo: go on"
    )
    save(
        own,
        "card",
        f"A Smugglers\nLand:\n{steps}\nRest:\n1. “Sleep”, using land, max 1, allowed where no Cargo",
    )
    table = new_guided_game(store, shelf, "Evening", "lanterns", {}, seed=3)
    table.correct({"facts": {"spaces": {space: {"cargo": 0} for space in SPACES}}})
    give(table, "text:Calm", "smugglers", {}, "!skip")
    table.go()
    assert deeds(table.view().so_far) == [("Harbour", "Place Cargo")]
    return table


def test_matching_the_facts_in_mid_turn_leaves_the_move_so_far_and_guides_the_rest(landing):
    revision = landing.saved.revision
    match_facts(landing, {"facts": {"spaces": {"harbour": {"cargo": 2}, "cove": {"cargo": 0}}}})
    assert landing.saved.revision == revision
    match_facts(
        landing,
        {"facts": {"spaces": {"harbour": {"cargo": 3}, "market": {"cargo": 1}, "marsh": {"cargo": 1}}}},
    )
    assert deeds(landing.view().so_far) == [("Harbour", "Place Cargo")]
    give(landing, "y")
    assert deeds(landing.report(landing.saved.head)) == [("Harbour", "Place Cargo"), ("Cove", "Sleep")]
    after = position_of(landing)
    assert (after["spaces"]["harbour"]["cargo"], "amendments" in after) == (3, False)


def test_a_corrected_turn_keeps_its_answers_and_says_what_to_take_back(landing):
    give(landing, "y")
    landing.ledger.move_on()
    correct_and_replay(landing, {"facts": {"spaces": {"harbour": {"cargo": 5}, "marsh": {"cargo": 5}}}})
    assert deeds(landing.report(landing.saved.head)) == [("Cove", "Place Cargo"), ("Market", "Sleep")]
    lines = [row.entry.line for row in landing.ledger.lines() if row.state != "ticked"]
    assert [line.text for line in lines] == ["Harbour: Take back: Place Cargo", "Cove: Place Cargo"]


def test_a_turn_corrected_while_under_way_says_what_to_take_back(landing):
    landing.ledger.move_on()
    correct_and_replay(landing, {"facts": {"spaces": {"harbour": {"cargo": 5}, "marsh": {"cargo": 5}}}})
    lines = [row.entry.line.text for row in landing.ledger.lines()]
    assert lines == ["Harbour: Take back: Place Cargo", "Cove: Place Cargo"]


def test_a_space_picked_with_one_column_is_on_offer_with_another(india):
    give(india, "op_special", "!column:shift to Opposition", "punjab", "!column:")
    assert "punjab" in offered(india)
    give(india, "punjab", "!column:shift to Opposition")
    assert "punjab" not in offered(india)


def test_a_mistyped_faction_or_fact_is_renamed_and_its_entries_stay(seas):
    save(seas, "column", "Depht", "pirtes", "Raid")
    (said,) = save(seas, "factions", shown(seas, "factions").replace("Pirtes", "Pirates"))
    save(seas, "facts", shown(seas, "facts").replace("Depht", "Depth"))
    assert said.says == "Pirtes is renamed Pirates."
    assert [(seat.name, seat.cards) for seat in seas.load().factions.values()] == [
        ("Pirates", 2),
        ("Government", 2),
    ]
    assert shown(seas, "column", "pirtes", "Raid") == "Depth"


def test_a_faction_or_fact_is_removed_unless_an_entry_uses_it(store, shelf, seas):
    save(seas, "column", "most Gold", "government", "Tax")
    event(store, shelf, "my-seas", "Storm").send(step="top", part="order", value="pirtes").save()
    with pytest.raises(
        UserError, match="Gold cannot be removed, because the column “Tax” of Government uses it"
    ):
        save(seas, "facts", "Tide | track | 1 to 4")
    save(seas, "facts", "Gold | changing | 0 to 5")
    save(seas, "factions", "Government | 2")
    pack = seas.load()
    assert (list(pack.facts), list(pack.factions), pack.spaces["Bay"]) == (["gold"], ["government"], {})


def test_a_deleted_pack_is_gone_but_can_be_brought_back(shelf, seas):
    seas.delete()
    assert "my-seas" not in guided_packs(shelf)
    again = create_pack(shelf, "Seas", "Other")
    again.restore(max(again.versions()))
    assert list(again.load().spaces) == ["Bay", "Reef"]


def test_a_track_at_its_limit_and_a_shipped_value_that_is_cleared_report_no_change(store, shelf, india):
    with pytest.raises(UserError, match="stands already"):
        india.correct({"facts": {"spaces": {"punjab": {"population": None}}}})
    save(OwnPack(shelf, "lanterns"), "card", "A Smugglers\nEffect: Alarm −1\nRest:\n1. “Sleep”")
    table = new_guided_game(store, shelf, "Evening", "lanterns", {}, seed=3)
    table.correct({"facts": {"tracks": {"alarm": 1}}})
    give(table, "text:Calm", "smugglers", {}, "!skip")
    table.go()
    assert deeds(table.view().so_far) == [("Tracks", "Alarm stays at 1")]


def test_earlier_versions_say_what_changed(seas):
    save(seas, "card", "Card A, Government\nPatrol:\n1. Look using Watchtower")
    changes = [version.changes for version in versions_of(seas, 0, 1)]
    assert changes == [["Added card A."]]


def test_the_rounds_name_as_a_title_starts_the_round(store, shelf):
    table = new_guided_game(store, shelf, "India", "arjuna", {}, seed=1)
    give(table, "text:campaign", "!skip")
    assert table.view().question.prompt.startswith("Campaign round")


def test_one_space_is_singular(shelf):
    said = save(OwnPack(shelf, "arjuna"), "card", "A Raj\nDeploy:\n1. Place cubes, max 1").meanings[-1]
    assert ("limit", "in 1 space") in said.phrases


def test_a_bots_round_steps_are_followed_with_its_priorities_shown(store, shelf):
    own = OwnPack(shelf, "lanterns")
    steps = "Tidy:\n1. Remove Cargo, using search, max 1, allowed anywhere\nThen Alarm −1"
    save(own, "round", steps, "watch")
    save(own, "priorities", "Remove enemy: cargo\nAdversaries:\n1. Smugglers", "watch")
    assert (shown(own, "round", "watch"), shown(own, "priorities", "watch")) == (
        steps,
        "Remove enemy: Cargo\nAdversaries: Smugglers",
    )
    table = new_guided_game(store, shelf, "Evening", "lanterns", {}, seed=3)
    table.correct({"facts": {"spaces": {space: {"cargo": int(space == "marsh")} for space in SPACES}}})
    give(table, "!round", "!skip", "!steps:watch")
    assert [text for _, text in deeds(table.view().so_far)] == [
        "Remove Cargo",
        "Alarm falls by 1",
        "Remove enemy, in this order: Cargo",
        "Adversaries, in this order: Smugglers",
    ]
    assert "!steps:watch" not in offered(table)


@pytest.mark.parametrize(
    ("entry", "value", "cause"),
    [
        (("priorities", "watch", "place"), ["Cannon"], "unknown piece 'Cannon'"),
        (("round_steps", "watch"), ["dance"], "unknown instruction"),
        (("event_cards", "Spring Tide", "ignored"), ["navy"], "unknown faction"),
        (("event_cards", "Spring Tide", "shaded"), [{"says": "x", "effects": {"cargo": 1}}], "unknown track"),
    ],
)
def test_a_wrong_name_in_the_newer_parts_is_refused(shelf, entry, value, cause):
    with pytest.raises(UserError, match=cause):
        OwnPack(shelf, "lanterns").save([(entry, value)])


@pytest.mark.parametrize(
    ("line", "read"),
    [
        ("move: all", {"says": "all", "until": "false"}),
        (
            "keep: 1 Underground Guerrilla",
            {"says": "1 Underground Guerrilla", "until": "underground_guerrillas >= 1"},
        ),
        (
            "Raj, Congress: if destination is a City: get 3 cubes",
            {"says": "get 3 cubes", "factions": ["raj", "congress"], "when": "city", "until": "cubes >= 3"},
        ),
        (
            "Keep Guerrillas > cubes if origin is a Railway",
            {
                "says": "Guerrillas > cubes",
                "when": "railway",
                "until": "guerrillas > cubes",
                "if_possible": True,
            },
        ),
        (
            "move:\u00a0enough\u00a0for Raj Control",
            {"says": "enough for Raj Control", "until": "raj_control"},
        ),
        ("move: 3 Guerrillas", {"says": "3 Guerrillas"}),
        ("move: Guerrillas", {"says": "Guerrillas"}),
        ("keep: Raj: if by the sea: 2 cubes", {"says": "Raj: if by the sea: 2 cubes"}),
        ("move: if origin is a City: get 2 cubes", {"says": "if origin is a City: get 2 cubes"}),
    ],
)
def test_a_move_row_is_read_only_if_it_is_sure_and_reopens_the_same(shelf, line, read):
    own = OwnPack(shelf, "arjuna")
    for _ in range(2):
        (said,) = save(own, "moves", line, "", "moves")
        table = own.draft().table("moves", "moves")
        (row,) = [*table["keep"].values(), *table["move"].values()]
        assert {key: value for key, value in row.items() if key != "pieces"} == read
        assert row.get("pieces", "") in read.get("until", "")
        assert (said.mark == "judged") == (len(read) == 1)
        line = shown(own, "moves", "", "moves")


@pytest.fixture
def elsewhere(tmp_path):
    (tmp_path / "other").mkdir()
    store = Store(tmp_path / "other")
    yield store, Shelf(tmp_path / "other" / "packs")
    store.close()


def test_an_export_carries_its_pack(store, shelf, seas, elsewhere):
    export = export_game(new_guided_game(store, shelf, "Seas", "seas", {}, seed=1))
    copy = import_file(*elsewhere, "Copy", json.dumps(export).encode())
    assert (export["format"], copy.saved.pack, copy.pack.version) == (3, "my-seas", seas.load().version)


def test_an_import_never_overwrites_a_pack_that_differs(india, elsewhere):
    mine = OwnPack(elsewhere[1], "arjuna")
    save(mine, "column", "most Pop", "raj", "Deploy")
    save(OwnPack(india.shelf, "arjuna"), "column", "most Unrest", "raj", "Deploy")
    before, content = mine.path.read_bytes(), json.dumps(export_game(india)).encode()
    copies = [import_file(*elsewhere, name, content) for name in ("One", "Two")]
    assert [copy.saved.pack for copy in copies] == ["my-arjuna-2"] * 2
    assert ("Invented" in copies[0].pack.event_cards, mine.path.read_bytes()) == (True, before)
    assert "came with an imported game" in copies[0].pack.about


def test_a_damaged_export_leaves_no_pack_behind_and_an_old_one_asks_for_the_pack(india, elsewhere):
    export = export_game(india)
    with pytest.raises(UserError, match="damaged"):
        import_file(*elsewhere, "Copy", json.dumps(export | {"head": 99}).encode())
    with pytest.raises(UserError, match="the pack in this export is damaged"):
        import_file(*elsewhere, "Copy", json.dumps(export | {"pack_file": "cards = 3"}).encode())
    for version, cause in (("3", "damaged"), (4, "newer release")):
        with pytest.raises(UserError, match=cause):
            import_file(*elsewhere, "Copy", json.dumps(export | {"format": version}).encode())
    del export["pack_file"]
    with pytest.raises(UserError, match="import the pack's file first"):
        import_file(*elsewhere, "Copy", json.dumps(export | {"format": 1}).encode())
    assert not elsewhere[1].own_packs.exists()


def test_a_pack_given_as_a_game_names_the_right_button(store, shelf, seas):
    with pytest.raises(UserError, match="this is a pack; bring it in with Import a file"):
        import_file(store, shelf, "Copy", seas.export().encode())
