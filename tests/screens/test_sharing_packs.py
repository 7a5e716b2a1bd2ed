"""A pack leaves as one file, merges into another entry by entry, and can be replaced or deleted."""

import copy
import re
import tomllib
from html import unescape
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from emptychair.table.packs.entries import compare
from emptychair.table.packs.own_pack import OwnPack
from emptychair.table.packs.toml_edits import plainly_edited, written

TYPED = (Path(__file__).parents[1] / "formats" / "0.2.0" / "packs" / "my-arjuna.toml").read_text(
    encoding="utf-8"
)
HEAD = 'format = 1\nname = "my-arjuna"\nextends = "arjuna"\n'
HOUSE = 'format = 1\nextends = "trung"\n# {0} is enough\n[cards.P]\nactivation = {0}\n'


def bring(visitor, text, file="friend.toml"):
    shown = visitor.upload(f"/import?file={file}", text.encode())
    assert shown.status == 200, shown.body
    return shown


def column(name, fact):
    return f'{name} = [{{most = "{fact}"}}]\n'


def columns(*rows):
    return HEAD + "[columns.raj]\n" + "".join(column(*row) for row in rows)


def differences(page):
    """By title, the words of each side, and the form's field that takes the copy's."""
    found = {}
    for title, body in re.findall(
        r'(?s)<fieldset class="difference">\s*<legend>(.*?)</legend>(.*?)</fieldset>', page
    ):
        sides = [
            " ".join(unescape(re.sub(r"<[^>]+>", " ", side)).split()) for side in body.split("</label>")[:2]
        ]
        name, value = re.findall(r'name="(.*?)" value="(.*?)"', body)[1]
        found[unescape(title)] = *sides, {name: unescape(value)}
    return found


def choose(visitor, shown, **form):
    copy = re.search(r'name="copy" value="(\w+)"', shown.body)[1]
    return visitor.post(shown.location, copy=copy, **form)


def exported(visitor, name="my-arjuna"):
    return tomllib.loads(visitor.get(f"/packs/{name}/export").body)


def test_an_import_adds_what_is_missing_and_the_owner_chooses_where_they_differ(visitor):
    bring(visitor, "# Mine\n" + columns(("Own", "unrest"), ("Left", "unrest"), ("Right", "unrest")))
    shown = bring(visitor, columns(("New", "population"), ("Left", "population"), ("Right", "population")))
    assert "gained 1 entry and differs from that copy in 2 entries" in shown.body
    found = differences(shown.body)
    assert list(found) == ["The column “Left” of Raj", "The column “Right” of Raj"]
    mine, theirs, field = found["The column “Right” of Raj"]
    assert (mine, theirs) == ("Yours The highest Unrest", "The copy The highest Population")
    assert "Choose where two copies differ<small>Your own Gandhi pack" in visitor.get("/").body
    assert "You took 1 entry" in choose(visitor, shown, **field).body
    kept = {name: rows[0]["most"] for name, rows in exported(visitor)["columns"]["raj"].items()}
    assert kept == {"Own": "unrest", "Left": "unrest", "Right": "population", "New": "population"}
    assert "# Mine" in visitor.get("/packs/my-arjuna/export").body
    assert "Choose where" not in visitor.get("/").body
    assert "dealt with already" in choose(visitor, shown, take="all").body


def test_every_kind_of_entry_is_shown_in_a_players_words_and_is_taken_whole(visitor):
    bring(visitor, TYPED)
    own = OwnPack(visitor.site.shelf, "arjuna")
    own.save([(("rulings", "bases", "per_space"), "2")])
    steps = own.data()["instructions"]["congress"]["G front 1"]["steps"]
    theirs = plainly_edited(
        own.text(),
        [
            (("instructions", "congress", "G front 1", "steps"), steps[:1]),
            (("rulings", "bases", "per_space"), "1"),
            (("map", "punjab", "worth"), 7),
            (("set_ups", "short", "position", "spaces", "delhi"), {"troops": 1}),
            (("event_cards", "27", "critical"), ["raj", "league"]),
        ],
    )
    found = differences((shown := bring(visitor, theirs)).body)
    assert len(found) == 5
    assert "Delhi: 1 Troop " in found["The Short set-up"][1]
    assert "7" in found["Punjab on the map"][1]
    assert found["Event 27 (Critical marks)"][1] == "The copy Raj, Muslim League"
    assert ["Move to Railways" in side for side in found["Card G"][:2]] == [True, False]
    assert not re.search(
        r"\w_\w|[{}\[\]]", " ".join(f"{title} {a} {b}" for title, (a, b, _) in found.items())
    )
    choose(visitor, shown, take="all")
    assert exported(visitor) == tomllib.loads(theirs)


def test_an_empty_column_and_a_confirmed_space_are_nothing_to_choose_between(visitor):
    bring(visitor, HEAD + "[columns.raj]\nGather = []\n[map.punjab]\nconfirmed = true\n")
    theirs = columns(("Gather", "unrest")) + '[map.punjab]\nname = "Punjab"\nneighbours_confirmed = true\n'
    assert "gained 1 entry." in bring(visitor, theirs).body
    assert exported(visitor)["map"]["punjab"] == {"confirmed": True, "neighbours_confirmed": True}
    assert exported(visitor)["columns"]["raj"]["Gather"] == [{"most": "unrest"}]


NAMES = st.sampled_from("ABC")
PACKS = st.fixed_dictionaries(
    {
        "cards": st.dictionaries(NAMES, st.integers(1, 2)),
        "rulings": st.dictionaries(NAMES, st.dictionaries(NAMES, st.sampled_from(["yes", "no", []]))),
    }
)


def with_steps(data):
    """Card A of kind 2 has two lots of steps, and a status."""
    kinds = data["cards"]
    steps = {f"{name} front {n}": {"kind": kind} for name, kind in kinds.items() for n in range(kind)}
    status = {f"cards.{name}.front": {"level": "partial"} for name, kind in kinds.items() if kind == 2}
    cards = {name: {"front": [kind]} for name, kind in kinds.items()}
    return {"cards": cards, "instructions": {"raj": steps}, "status": status, "rulings": data["rulings"]}


@settings(derandomize=True, deadline=None, database=None, max_examples=60)
@given(PACKS, PACKS)
def test_a_merge_keeps_mine_adds_theirs_and_never_mixes_two_cards(mine, theirs):
    wanted = copy.deepcopy(mine) | {"cards": theirs["cards"] | mine["cards"]}
    for topic, answers in theirs["rulings"].items():
        wanted["rulings"][topic] = answers | mine["rulings"].get(topic, {})
    edits = [edit for entry in compare(with_steps(mine), with_steps(theirs)) for edit in entry.added()]
    assert tomllib.loads(plainly_edited(written(with_steps(mine)), edits)) == with_steps(wanted)


def test_house_rules_are_compared_replaced_deleted_and_brought_back(visitor, tmp_path):
    path = tmp_path / "packs" / "bold.toml"
    bring(visitor, HOUSE.format(1), "bold.toml")
    shown = bring(visitor, HOUSE.format(2), "bold.toml")
    assert "Activation Number 2" in differences(shown.body)["Card P"][1]
    assert path.read_text(encoding="utf-8") == HOUSE.format(1)
    choose(visitor, shown, take="all")
    assert path.read_text(encoding="utf-8") == HOUSE.format(2)
    assert visitor.upload("/packs/bold/replace", HEAD.encode()).status == 400
    visitor.upload("/packs/bold/replace", HOUSE.format(3).encode())
    game = visitor.post("/new", name="Tet", scenario="short", pack="bold").location
    assert "first delete Tet" in visitor.post("/packs/bold/delete").body
    visitor.tap(game, "delete")
    assert "Deleted" in visitor.post("/packs/bold/delete").body
    assert not path.exists()
    visitor.post("/packs/bold/restore", version=3)
    assert visitor.get("/packs/bold/export").body == HOUSE.format(3)


def test_a_folder_of_house_rules_leaves_as_one_file_and_can_be_deleted(visitor, tmp_path):
    (folder := tmp_path / "packs" / "bold").mkdir(parents=True)
    (folder / "pack.toml").write_text(HOUSE.format(1), encoding="utf-8")
    (folder / "more.toml").write_text("[cards.Q]\nactivation = 2\n", encoding="utf-8")
    whole = exported(visitor, "bold")
    assert (whole["extends"], whole["cards"]) == ("trung", {"P": {"activation": 1}, "Q": {"activation": 2}})
    visitor.post("/packs/bold/delete")
    assert not folder.exists()
    visitor.post("/packs/bold/restore", version=1)
    assert exported(visitor, "bold") == whole


def test_each_version_says_what_changed_in_it(visitor):
    for text in ("most Population", "most Unrest", "most Unrest\nfewest Guerrillas"):
        visitor.post("/packs/arjuna/list/column", faction="raj", name="Mine", text=text, whole="on")
    OwnPack(visitor.site.shelf, "arjuna").save([(("event_cards", "18", "critical"), ["raj"])])
    assert re.findall(r"<p>(.*?)</p>", unescape(visitor.get("/packs/my-arjuna/file").body)) == [
        "Added Event 18 (Critical marks).",
        "Changed the column “Mine” of Raj: added “The fewest Guerrillas”.",
        "Changed the column “Mine” of Raj: “The highest Unrest” in place of “The highest Population”.",
        "Added the column “Mine” of Raj.",
    ]


@pytest.mark.parametrize("address", ["/packs/nothing/file", "/packs/..%5Cup/export", "/packs/.versions/file"])
def test_a_pack_that_is_not_there_is_refused(visitor, address):
    assert visitor.get(address).status == 400
