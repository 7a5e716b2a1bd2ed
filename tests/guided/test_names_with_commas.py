"""An owner's name is never mistaken for a list or a command."""

import pytest
from support.command import emptychair

from emptychair.core.errors import UserError
from emptychair.editor.draft import Target
from emptychair.editor.lists import read_listing
from emptychair.editor.naming import split_names
from emptychair.screens.exchange import Fields
from emptychair.screens.forms import answers_from
from emptychair.table.packs.own_pack import OwnPack, import_pack
from emptychair.table.table import Table

NAMES = ["Delhi", "Delhi, Old", "Agra", "Old Town"]
PACK = """
format = 1
name = "my-commas"
extends = "lanterns"
factions.watch.name = "Watch, Night"
spaces."Delhi" = { wealth = 1, coastal = true }
spaces."Delhi, Old" = { wealth = 1, coastal = true }
spaces."Run Creek" = { wealth = 1, coastal = true }
"""


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("Delhi, Old", ["Delhi, Old"]),
        ("delhi,old,", ["delhi, old"]),
        ("Delhi, Delhi, Old", ["Delhi", "Delhi, Old"]),
        ("Delhi, Old, Agra", ["Delhi, Old", "Agra"]),
        ("Delhi, Old Town", ["Delhi", "Old Town"]),
        ("Old, Delhi", ["Old", "Delhi"]),
    ],
)
def test_a_list_is_cut_only_between_names(text, parts):
    assert split_names(text, NAMES, "") == parts


@pytest.mark.parametrize(("text", "names"), [("Delhi, Old", [*NAMES, "Old"]), ("del, o", NAMES)])
def test_words_that_could_be_one_name_or_two_are_refused(text, names):
    with pytest.raises(UserError, match="could be one name or several; use numbers"):
        split_names(text, names, "use numbers")


@pytest.fixture
def play(shelf, tmp_path, monkeypatch):
    monkeypatch.setenv("EMPTYCHAIR_HOME", str(tmp_path))
    import_pack(shelf, PACK.encode())
    assert emptychair("new", "g", "--pack", "my-commas", "--seed", 1).status == 0
    return lambda *typed: " ".join(emptychair("play", "g", typed="\n".join(typed).encode()).out.split())


@pytest.mark.parametrize("name", ["Delhi, Old", "Run Creek"])
def test_a_whole_name_picks_its_space_with_no_roll(play, name):
    shown = play("set alarm 2", "spring tide", "skip", "", "yes", name, "why")
    assert f"Land: {name}, as you said" in shown
    assert "at random" not in shown


def test_a_name_with_a_comma_can_still_tie(play):
    shown = play("set alarm 2", "spring tide", "skip", "", "yes", "Delhi, Delhi, Old", "why")
    assert "at random out of Delhi and Delhi, Old" in shown


def test_a_cards_title_may_begin_with_a_command(play):
    assert "Quit India" in play("Quit India").partition("> Quit India")[2]


def test_the_editor_reads_a_faction_whose_name_has_a_comma(shelf):
    import_pack(shelf, PACK.encode())
    own = OwnPack(shelf, "commas")
    draft = own.draft()
    read_listing(
        draft, "priorities", Target("smugglers"), "Adversaries: Smugglers, Watch, Night", is_whole=True
    )
    assert own.preview(draft.edits).priorities["smugglers"].adversaries == ["smugglers", "watch"]


def test_a_list_of_spaces_says_how_to_give_a_name_with_a_comma(shelf):
    own = OwnPack(shelf, "lanterns")
    with pytest.raises(UserError, match="put the whole name in quotes"):
        read_listing(own.draft(), "spaces", Target(), "Delhi, Old, 2", is_whole=True)
    read_listing(draft := own.draft(), "spaces", Target(), 'Delhi, 1\n"Delhi, Old", 2', is_whole=True)
    assert own.preview(draft.edits).spaces == {"Delhi": {"wealth": 1}, "Delhi, Old": {"wealth": 2}}


@pytest.mark.parametrize(
    ("form", "reason"),
    [
        ("answer=delhi-old", "Land: Delhi, Old, as you said"),
        ("answer=!tie&ticked=delhi&ticked=delhi-old", "at random out of Delhi and Delhi, Old"),
    ],
)
def test_the_page_tells_a_name_with_a_comma_from_a_tie(play, store, shelf, form, reason):
    play("set alarm 2", "spring tide", "skip", "", "yes")
    table = Table(store, shelf, store.games()[0])
    question = table.view().question
    assert {choice.label: choice.id for choice in question.choices}["Delhi, Old"] == "delhi-old"
    table.answer(*answers_from(Fields.parse(form), question))
    assert reason in play("why")
