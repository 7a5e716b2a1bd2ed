"""The editor's pages keep what they are given."""

import pytest
from support import stand_in
from support.gandhi_tables import start
from support.visitor import Visitor

from emptychair.editor.cards import write_card
from emptychair.games.gandhi.box.pack import printed
from emptychair.table.packs.own_pack import OwnPack

BOX = "/packs/arjuna/box"


@pytest.fixture
def visitor(store, shelf):
    OwnPack(shelf, "arjuna").save([(("set_ups", "short", "position"), stand_in.SET_UP)])
    return Visitor(store, shelf)


def new_position(store, shelf):
    table = start(store, shelf, name=f"game {len(store.games())}")
    return table.tabletop.position(table.view().snapshot)


def neighbours(shelf, id):
    spaces = printed(OwnPack(shelf, "arjuna").load())
    return {other for other, its in spaces.items() if id in its.next_to} | set(spaces[id].next_to)


@pytest.mark.parametrize("by_name", [False, True])
def test_a_space_goes_only_when_confirmed_and_comes_back_as_it_was(visitor, store, shelf, by_name):
    before = neighbours(shelf, "punjab")
    asked = visitor.post(f"{BOX}/space:punjab", do="ask_to_remove")
    assert "Remove Punjab?" in asked.body
    assert "punjab" in printed(OwnPack(shelf, "arjuna").load())
    visitor.post(f"{BOX}/remove:punjab", do="remove")
    assert "punjab" not in new_position(store, shelf)["spaces"]
    visitor.post(f"{BOX}/space:delhi", do="save")
    if by_name:
        visitor.post(f"{BOX}/space:", do="save", name="punjab ")
    else:
        visitor.post(f"{BOX}/restore:punjab", do="restore")
    assert neighbours(shelf, "punjab") == before
    assert new_position(store, shelf)["spaces"]["punjab"] == stand_in.SET_UP["spaces"]["punjab"]


def test_trungs_pages_open_and_a_card_is_saved_and_tried(store, shelf):
    visitor = Visitor(store, shelf)
    for page in ("", "/card?name=P", "/table?faction=nva", "/list/chart?name=first"):
        assert visitor.get(f"/packs/trung{page}").status == 200
    text = write_card(OwnPack(shelf, "trung").draft(), "P").replace("at least 42", "at least 40")
    tried = visitor.post("/packs/trung/card", text=text, opened="P", do="try")
    assert (tried.status, "at least 40" in tried.body) == (200, True)
    assert '<option value="my-trung" selected>Your own ' in visitor.get("/new").body


def test_a_trial_of_a_card_takes_an_answer_and_goes_on(store, shelf):
    visitor = Visitor(store, shelf)
    assert "Some space has Cargo?" in visitor.get("/packs/lanterns/try?name=B").body
    onward = visitor.post("/packs/lanterns/try?name=B", seed=1, so_far="[]", answer="y")
    assert (onward.status, "Seize: which space?" in onward.body) == (200, True)
