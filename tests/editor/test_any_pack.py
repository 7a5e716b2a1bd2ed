"""The editor serves every game's pack, Trưng's too."""

import pytest

from emptychair.bot.pack.chart import Outlook
from emptychair.core.chance import Chance, Generator
from emptychair.core.errors import UserError
from emptychair.core.questions import Pending, Recorded
from emptychair.core.records import BotCard, Tested
from emptychair.core.sequence import EVENT, OP_ONLY, OP_SPECIAL, Sequence
from emptychair.core.trace import Trace, of_kind, write_trace
from emptychair.editor.cards import read_card, write_card
from emptychair.editor.cards.lines import read_step_line
from emptychair.editor.draft import Target
from emptychair.editor.events.event import EventBuilder, name_in_pack
from emptychair.editor.grid import Grid, write_grid
from emptychair.editor.lists import LISTINGS, read_listing
from emptychair.editor.overview import entries
from emptychair.editor.reader.forms import normal
from emptychair.games.fitl.game import FireInTheLake
from emptychair.games.gandhi.box.pack import tops
from emptychair.lab.jobs import Bots
from emptychair.table.packs.own_pack import OwnPack
from emptychair.table.starting import start_game

GAME = FireInTheLake()


def meaning(rows):
    def of(row):
        tests = {key: test for key, test in row if hasattr(test, "node")}
        plain = {key: normal(test.node, is_test=key not in ("most", "fewest")) for key, test in tests.items()}
        return dict(row) | plain

    return [of(row) for row in rows]


def test_every_column_and_chart_of_trung_opens_in_words_and_saves_back_the_same(shelf):
    own = OwnPack(shelf, "trung")
    draft, before = own.draft(), own.load()
    for entry in entries(before):
        if entry.kind != "card":
            text = "\n".join(LISTINGS[entry.kind].write(draft, entry.target))
            assert "_" not in text
            read_listing(draft, entry.kind, entry.target, text, is_whole=True)
    after = own.preview(draft.edits)
    assert not after.facts
    for which, rows in before.chart:
        assert meaning(getattr(after.chart, which)) == meaning(rows)
    for faction, columns in before.columns.items():
        assert {name: meaning(rows) for name, rows in after.columns[faction].items()} == {
            name: meaning(rows) for name, rows in columns.items()
        }


def test_every_card_of_trung_opens_in_words(shelf):
    draft = OwnPack(shelf, "trung").draft()
    assert not [name for name in draft.pack.cards if "_" in write_card(draft, name)]


def worked_turn(pack):
    request = GAME.demos["trung"].request
    state, trace = GAME.stepper.read_position(request["position"]), Trace()
    GAME.stepper.step(state, pack, Chance(Generator(1), trace), Recorded())
    return [(card.card, card.side) for card in of_kind(BotCard, trace.records)], trace.records


def test_a_change_to_a_card_of_trung_is_kept_as_an_overlay_and_played(store, shelf):
    own = OwnPack(shelf, "trung")
    assert worked_turn(own.load())[0] == [("P", "front"), ("P", "back")]
    draft = own.draft()
    read_card(draft, write_card(draft, "P").replace("at least 20", "at least 18"))
    own.save(draft.edits)
    table = start_game(store, shelf, "Mine", GAME, {"scenario": "medium", "players": ["us"]}, None, 1)
    assert (table.saved.pack, own.data()["extends"]) == ("my-trung", "trung")
    assert table.pack.looks_ahead
    sides, records = worked_turn(table.pack)
    assert sides == [("P", "front")]
    assert any("at least 18 NVA Troops" in test.text for test in of_kind(Tested, records))


def test_a_card_that_is_saved_as_it_was_plays_just_as_before(shelf):
    own = OwnPack(shelf, "trung")
    draft = own.draft()
    read_card(draft, write_card(draft, "P"))
    saved, printed = (write_trace(worked_turn(pack)[1]) for pack in (own.preview(draft.edits), own.load()))
    assert saved == printed


def test_trung_with_a_line_for_the_owner_asks_it_and_never_plays_alone(shelf):
    own = OwnPack(shelf, "trung")
    draft = own.draft()
    read_card(draft, write_card(draft, "P").replace("ARVN's score at least 42", "The moon is full"))
    pack = own.preview(draft.edits)
    with pytest.raises(Pending, match="The moon is full"):
        worked_turn(pack)
    with pytest.raises(UserError, match="cannot play alone"):
        Bots.of(GAME, pack)
    assert not pack.looks_ahead


def test_a_step_typed_for_trung_names_a_deed_by_its_label(shelf):
    draft = OwnPack(shelf, "trung").draft()
    form, _ = read_step_line(draft, "Rally: Place Guerrillas in Provinces, using place forces, max 2")
    assert form == "rally: guerrillas | spaces 2 | where province | column place force"


def test_a_number_can_be_changed_in_a_line_that_only_the_app_could_write(shelf):
    draft = OwnPack(shelf, "trung").draft()
    stored = "vc_guerrillas_underground > (1 if vc_bases else 0)"
    line = draft.wording("can_tax", in_space=False)
    changed = draft.parse(draft.test(line.replace("more than 1", "more than 2"), in_space=False))
    assert draft.parse(stored.replace("(1", "(2")) in changed.walk()


@pytest.mark.parametrize(
    ("row", "holds_after"),
    [
        ("1st Eligible chose Event? Op + SA", {EVENT}),
        ("Did the first faction choose Op Only? Limited Op", {OP_ONLY}),
        ("1st Eligible chose Op Only or Op+SA? Limited Op", {OP_ONLY, OP_SPECIAL}),
        ("1st Eligible did not choose Event? Pass", {OP_ONLY, OP_SPECIAL}),
    ],
)
def test_the_app_answers_a_chart_row_about_the_sequence_of_play(shelf, row, holds_after):
    own = OwnPack(shelf, "trung")
    draft = own.draft()
    read_listing(draft, "chart", Target("", "second"), row, is_whole=True)
    test = own.preview(draft.edits).chart.second[0].test

    class Scope:
        def __init__(self, action):
            self.outlook = Outlook("vc", Sequence(frozenset({"vc"})).after("us", action))

    assert {action for action in (EVENT, OP_ONLY, OP_SPECIAL) if test.at(Scope(action))} == holds_after


@pytest.mark.parametrize(
    ("pasted", "columns"),
    [
        ("Remove\nPlace Cubes\nPlace Bases", [2]),
        ("Place Cubes\nRemove", []),
        ("Place Base\nRemove", [0]),
        ("Place Basis\nRemove", [0]),
    ],
)
def test_bullets_stay_with_their_column_when_headings_are_pasted_over(pasted, columns):
    grid = Grid.typed("City", pasted)
    grid.keep_bullets(["City"], ["Place Bases", "Remove"], ["0.0"])
    assert [column for _, column in grid.bullets] == columns


def test_a_heading_that_is_typed_again_has_its_saved_bullets(shelf):
    stored = write_grid(OwnPack(shelf, "lanterns").draft(), "watch")
    grid = Grid.typed("\n".join(stored.rows), "other\nsearch")
    grid.keep_bullets(stored.rows, ["other"], [])
    grid.recall_bullets(stored)
    assert grid.bullets == {(0, 1), (1, 1)}


@pytest.mark.parametrize("name", ["Event 18", "card 18", "#18"])
def test_an_event_entered_by_its_number_is_the_one_that_play_knows(shelf, name):
    own = OwnPack(shelf, "arjuna")
    draft = own.draft()
    event = EventBuilder(draft, "")
    for part, faction in (
        *(("order", id) for id in ("raj", "congress", "league")),
        ("critical", ""),
        ("other_side", ""),
    ):
        event.choose("top", part, faction)
    event.keep(name_in_pack(draft, name))
    assert tops(own.preview(draft.edits))[18].order[:2] == ["raj", "congress"]
