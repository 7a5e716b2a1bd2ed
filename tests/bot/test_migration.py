"""Packs of format 1 kept an owner's steps as English."""

import pytest
from support.guided import GANDHI

from emptychair.bot.pack.loading import parse_toml
from emptychair.editor.cards import read_card, write_card
from emptychair.table.packs.own_pack import OwnPack


def old_pack(shelf, step, activity="Deploy", more="", base="arjuna", faction="raj"):
    own = OwnPack(shelf, base)
    own.path.parent.mkdir(exist_ok=True)
    own.path.write_text(
        f"""# From my box
format = 1
extends = "{base}"
cards.Q = {{ faction = "{faction}", activation = 3, front = [{{ operation = "Q front 1" }}], back = [] }}
instructions.{faction}."Q front 1" = {{ activity = "{activity}", roll = true, steps = [{{ {step} }}] }}
{more}""",
        encoding="utf-8",
    )
    return own


def only_step(pack):
    return pack.instruction(pack.cards["Q"].faction, "Q front 1").steps[0]


def level(pack):
    return pack.level("cards.Q.front", True)


def test_words_that_were_played_rightly_become_their_deed(shelf):
    pack = old_pack(shelf, 'do = "Place 2 Troops", roll = false, by_heading = true').load()
    step = only_step(pack)
    assert (step.do, step.says, step.count.text, step.mark) == ("troops", "Place 2 Troops", "2", "star")
    assert ([row.column for row in step.column], pack.columns["raj"]["Place Troops"]) == (
        ["Place Troops"],
        [],
    )
    assert level(pack) == "complete"


def test_a_step_that_moves_gets_a_move_table_and_its_destination_column(shelf):
    step = only_step(old_pack(shelf, 'do = "Sweep", by_heading = true', "Sweep").load())
    assert (step.do, step.moves, step.column[0].column) == ("move", "moves", "Sweep Destination")


def test_an_activity_or_a_step_with_no_rule_is_the_owners(shelf):
    pack = old_pack(shelf, 'do = "Sing"', "Concert").load()
    instruction = pack.instruction("raj", "Q front 1")
    assert (instruction.activity, instruction.title, only_step(pack).do) == ("", "Concert", "")
    by_choice = old_pack(shelf, 'do = "Place Troops"', more='wordings.deploy."Place Troops" = ""')
    assert only_step(by_choice.load()).do == ""


@pytest.mark.parametrize(
    ("step", "activity", "more", "right"),
    [
        ('do = "Place one Troop"', "Deploy", "", {"do": "troops", "count": "1"}),
        ('do = "Replace a Sepoy"', "Infiltrate", "", {"do": "replace", "pieces": ["sepoys"]}),
        ('do = "Place Strike"', "Unrest", "", {"do": "unrest", "where": "railway"}),
        (
            'do = "Place 1 Sepoy, never Troops"',
            "Deploy",
            'wordings.deploy."Place 1 Sepoy, never Troops" = "place"',
            {"do": "sepoys", "count": "1"},
        ),
        ('do = "Place Troops except", where = "city"', "Deploy", "", {"do": "troops", "where": "not (city)"}),
    ],
)
def test_a_misread_step_is_not_played_until_its_new_reading_is_saved(shelf, step, activity, more, right):
    own = old_pack(shelf, step, activity, more)
    assert level(own.load()) == "unconfirmed"
    draft = own.draft()
    read_card(draft, write_card(draft, "Q"))
    own.save(draft.edits)
    (saved,) = own.load().data["instructions"]["raj"]["Q front 1"]["steps"]
    assert ({key: saved.get(key) for key in right}, level(own.load())) == (right, "complete")


@pytest.mark.parametrize(
    ("ruling", "ranks_by"), [("", "total_support"), ("level", "support + active_support")]
)
def test_most_support_is_settled_once(shelf, ruling, ranks_by):
    more = 'columns.raj.Govern = [{ most = "support" }]\n'
    more += f'rulings.bots.most_support = "{ruling}"' if ruling else ""
    assert (
        old_pack(shelf, 'do = "Deploy"', more=more).load().columns["raj"]["Govern"][0].most.text == ranks_by
    )


def test_priorities_name_facts_by_id(shelf):
    pack = old_pack(shelf, 'do = "Deploy"', more='priorities.raj.place = ["sepoy", "Troops"]').load()
    assert pack.priorities["raj"].place == ["sepoys", "troops"]


def test_the_first_edit_writes_format_2_and_keeps_the_comments_and_the_old_file(shelf):
    own = old_pack(shelf, 'do = "Place 2 Troops"', more='wordings.deploy.Sing = "place"')
    before, steps = own.text(), own.load().data["instructions"]
    own.save([(("about",), "Mine")])
    saved = parse_toml(own.text())
    assert (saved["format"], "wordings" in saved, own.text().startswith("# From my box")) == (2, False, True)
    assert own.load().data["instructions"] == steps
    assert own.versions()[1].read_text(encoding="utf-8") == before


def test_a_pack_of_several_files_is_migrated_as_a_whole(tmp_path):
    files = {
        "pack": 'format = 1\nextends = "arjuna"\nwordings.deploy.Reinforce = "sepoys"',
        "steps": 'instructions.raj.x = { activity = "Deploy", steps = [{ do = "Reinforce" }] }',
    }
    for name, text in files.items():
        (tmp_path / f"{name}.toml").write_text(text, encoding="utf-8")
    assert (
        GANDHI.load_pack(str(tmp_path), GANDHI.shipped_packs()).instruction("raj", "x").steps[0].do
        == "sepoys"
    )


def test_a_column_named_by_the_start_of_a_heading_is_that_column_once_it_is_entered(shelf):
    more = 'columns.raj = { Remove = [], "Remove or Replace" = [{ prefer = "city" }] }'
    pack = old_pack(shelf, 'do = "Assault", column = "Remove"', "Assault", more).load()
    assert [row.prefer.text for row in pack.rows("raj", only_step(pack).column)] == ["city"]
