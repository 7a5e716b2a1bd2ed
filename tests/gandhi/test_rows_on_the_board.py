import pytest
from support import stand_in
from support.gandhi_tables import start

from emptychair.editor.draft import Target
from emptychair.editor.lists import read_listing
from emptychair.table.packs.own_pack import OwnPack

SPACES = {
    "kashmir": {"support": 2},
    "bihar": {"support": 1, "congress_activists": 5},
    "delhi": {"support": 0},
    "madras": {"support": 0},
    "orissa": {"support": 1, "league_bases": 1},
}


@pytest.mark.parametrize(
    ("rows", "ruling", "picked"),
    [
        ("most Support\nmost Population", "level", "kashmir"),
        ("most Support\nmost Population", "total", "bihar"),
        ("most NV pieces", "level", "bihar"),
        ("Support\nno room for a Base", "level", "orissa"),
        ("Support\nadversary Base", "level", "orissa"),
    ],
)
def test_a_row_picks_what_its_words_say(store, shelf, rows, ruling, picked):
    table, own = start(store, shelf, players=[]), OwnPack(shelf, "arjuna")
    own.save([(("rulings",), {"bots": {"most_support": ruling}, "bases": {"per_space": "1"}})])
    draft = own.draft()
    read_listing(draft, "column", Target("all", "Trial"), rows, is_whole=True)
    top = {"order": ["raj", "congress", "league", "revolutionaries"], "critical": [], "other_side": []}
    edits = [(("event_cards", number), top) for number in "12"]
    edits += [(("map", id, "confirmed"), True) for id in table.pack.map]
    own.save([*draft.edits, *edits])
    table.refresh()
    table.correct({"position": stand_in.SET_UP})
    table.answer("done")
    table.correct({"position": {"spaces": SPACES, "card": 1, "next_card": 2}})
    if not table.view().question:
        table.go()
    table.answer("!column:Trial")
    assert table.view().question.space == picked
