"""A pack that its owner wrote by hand stays as they wrote it."""

import re
import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.guided import GANDHI

from emptychair.editor.cards import read_card, write_card
from emptychair.editor.draft import Target
from emptychair.editor.lists import read_listing
from emptychair.games.guided.game import GuidedGame
from emptychair.table.packs.own_pack import import_pack
from emptychair.table.packs.toml_edits import edited

BY_HAND = """\
# Checked against the box.
format = 1
name = "my-arjuna"  # Mine
extends = "arjuna"

[spaces]
"Upper Vale" = { population = 1 }  # Misprinted?

# The columns
[columns.raj]
gather = [
  { most = "population" },  # First row
]

[spaces."Lower Vale"]
population = 2  # Out of order
"""


@pytest.mark.parametrize(("ending", "encoding"), [("\n", "utf-8"), ("\r\n", "utf-16"), ("\r", "utf-8")])
def test_edits_and_an_export_keep_every_comment(shelf, ending, encoding):
    own = import_pack(shelf, BY_HAND.replace("\n", ending).encode(encoding))
    draft = own.draft()
    read_listing(draft, "spaces", Target(), "Upper Vale, 3, no\nLower Vale\nNew Vale, 1", is_whole=True)
    read_listing(draft, "column", Target("raj", "rest"), "no Unrest", is_whole=True)
    read_card(draft, write_card(draft, "Y"))
    own.save([*draft.edits, (("event_cards", "7", "critical"), ["raj"])])
    own.save([(("event_cards", "7"), None)])
    text = own.export()
    assert re.findall(r"#[^\r\n]*", text) == re.findall(r"#.*", BY_HAND)
    assert set(re.findall(r"\r?\n", text)) == {"\r\n" if ending == "\r\n" else "\n"}
    assert own.load().spaces == {
        "Upper Vale": {"population": 3, "muslim": 0},
        "Lower Vale": {"population": 2},
        "New Vale": {"population": 1},
    }


def test_a_comment_outlives_the_entry_above_it():
    text = edited("[cards.A]\nfront = []\n\n# About B\n[cards.B]\nfront = []\n", [(("cards", "A"), False)])
    assert "# About B" in text
    assert tomllib.loads(text) == {"cards": {"A": False, "B": {"front": []}}}


def test_a_comment_at_the_end_of_a_line_outlives_its_entry():
    before = 'a = [\n  \'Route #1\',  # Misprinted?\n  "\\"#2",\n]\nb = 1  # Mine\n'
    text = edited(before, [(("a",), [3]), (("b",), None)])
    assert re.findall(r"#.*", text) == ["# Misprinted?", "# Mine"]
    assert tomllib.loads(text) == {"a": [3]}


FILES = [
    BY_HAND,
    "spaces.a.b = 1  # Dotted\ncards = { a = { b = [] } }\n[[chart.a]]\nb = 1\n[spaces.b]\n# Last",
    GuidedGame().shipped_packs()["lanterns"].read_text(encoding="utf-8"),
    (GANDHI.folder / "packs" / "arjuna" / "pack.toml").read_text(encoding="utf-8"),
]
KEYS = st.sampled_from(["a", "b", "A", "Cove", "Upper Vale", "raj", "first"])
PATHS = st.tuples(st.sampled_from(["spaces", "cards", "chart", "columns", "new"]), KEYS) | st.tuples(
    st.sampled_from(["spaces", "cards", "columns"]), KEYS, KEYS
)
VALUES = st.sampled_from([False, 3, "x", [], {}, [{"a": 1}, {"b": [{"c": 2}]}], {"a": {"b": 1}, "c": 2}])


@settings(derandomize=True, deadline=None, database=None, max_examples=60)
@given(st.sampled_from(FILES), st.lists(st.tuples(PATHS, VALUES), min_size=1, max_size=3))
def test_an_edit_changes_its_entry_and_no_other_whatever_the_layout(text, edits):
    for (*outer, last), value in edits:
        table = wanted = tomllib.loads(text)
        for key in outer:
            table[key] = table[key] if isinstance(table.get(key), dict) else {}
            table = table[key]
        table[last] = value
        text = edited(text, [((*outer, last), value)])
        assert tomllib.loads(text) == wanted


def test_an_edit_that_only_reorders_a_table_is_saved():
    text = edited("[rows]\na = 1\nb = 2\n", [(("rows",), {"b": 2, "a": 1})])
    assert text.index("b = 2") < text.index("a = 1")
