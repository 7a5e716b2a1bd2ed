"""What owners type, paste and import: read rightly or refused clearly."""

import codecs
import copy
import tomllib
from pathlib import Path

import pytest
import tomlkit
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from support.guided import GANDHI

from emptychair.bot.language.expressions import Expression
from emptychair.bot.language.syntax import parse
from emptychair.bot.pack.outline import chart_line, side_lines
from emptychair.core.chance import Chance, Generator
from emptychair.core.errors import UserError
from emptychair.core.questions import Recorded
from emptychair.core.trace import Trace
from emptychair.editor.cards import read_card, write_card
from emptychair.editor.draft import Target
from emptychair.editor.events.event import EventBuilder
from emptychair.editor.lists import LISTINGS, read_listing
from emptychair.editor.overview import entries
from emptychair.games.guided.game import GuidedGame
from emptychair.games.shelf import Shelf
from emptychair.rules.guided.trial import try_card
from emptychair.table.packs.own_pack import OwnPack, create_pack, import_pack

LANTERNS = GuidedGame().shipped_packs()["lanterns"].read_text(encoding="utf-8")
PACK = Shelf().pack(GuidedGame())
QUICK = settings(derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck))


def entered(shelf, kind, text, at=(), pack="arjuna"):
    own = OwnPack(shelf, pack)
    draft = own.draft()
    read_listing(draft, kind, Target(*at), text, is_whole=True)
    return own.preview(draft.edits)


@pytest.mark.parametrize(
    "text",
    [
        "Upper Vale, 2, yes\nSão Tomé, 0, no",
        "Upper Vale\t2\tY\r\nSão Tomé\t0\tN\r\n\t\t\r\n",
        "\ufeffName;Muslim;Population\nUpper Vale;TRUE;2\nSão Tomé;FALSE;0;;",
        '"Upper Vale","2.0","x"\n\n"São Tomé",0,0',
        "1. Upper  Vale | 2 | ✓\n2. São Tomé | 0 | no",
        "Population,Name,Muslim\n2,Upper Vale,yes\n0,Sa\u0303o Tome\u0301,no",
        ",Name,Population,Muslim\n,Upper Vale,2,yes\n,São Tomé,0,no\n,Total,2,",
        "Province\tpopulation\tMUSLIM\n- Upper Vale\t2\t1\n- São Tomé\u00a0\t0\t0",
    ],
)
def test_a_list_of_spaces_reads_the_same_however_it_is_typed(shelf, text):
    assert entered(shelf, "spaces", text).spaces == {
        "Upper Vale": {"population": 2, "muslim": 1},
        "São Tomé": {"population": 0, "muslim": 0},
    }


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Upper Vale 2\nLower Vale 1", "where the name ends"),
        ("Upper Vale (2)", "where the name ends"),
        ("Upper Vale\t2\nLower Vale, 1", "where the name ends"),
        ("Upper Vale, Lower Vale", "expected a whole number"),
        ("Upper Vale, yes", "expected a number"),
        ("Upper Vale, 1, 2", "should be 0 to 1"),
        ("Upper Vale, 1, no, 4", "more values than facts"),
        ("Upper Vale\nupper-vale", "listed twice"),
        ("Name, Populaton\nUpper Vale, 2", "did you mean 'Population'"),
        ("My map\nName, Population\nUpper Vale, 2", "a heading must be the first line"),
        ('"Upper Vale, 2', "quotes do not match"),
        ("\n".join(f"V{number}x" for number in range(101)), "at most 100"),
    ],
)
def test_a_doubtful_list_of_spaces_is_refused(shelf, text, cause):
    with pytest.raises(UserError, match=cause):
        entered(shelf, "spaces", text)


def test_a_row_with_no_words_is_refused(shelf):
    with pytest.raises(UserError, match="needs some words"):
        entered(shelf, "column", "|", ("raj", "new"))


def test_names_alone_keep_what_was_known(shelf):
    assert entered(shelf, "spaces", "PUNJAB\nUpper Vale").spaces == {
        "Punjab": {"population": 2, "muslim": 1},
        "Upper Vale": {},
    }


@pytest.mark.parametrize(
    ("line", "read"),
    [
        ("1. Most Population", "The highest Population"),
        ("3\tfewest active guerrillas\r", "The fewest Active Guerrillas"),
        ("• No Unrest", "A space that has no Unrest"),
        ("Population 2", "A space that has Population of exactly 2"),
        ("Population 2+", "A space that has Population of at least 2"),
        (
            "Active Guerrilla and Population ≥ 1",
            "A space that has Active Guerrillas and Population of at least 1",
        ),
        ("Population 1-2", "A space that has Population of at least 1 and Population of at most 2"),
        ("no Support or Opposition", "A space that fits “no Support or Opposition” (judged)"),
        ("most Guerrillas and Unrest", "The most Guerrillas and Unrest (judged)"),
        ("2", "A space that fits “2” (judged)"),
        ("<b>next to</b> a port", "A space that fits “<b>next to</b> a port” (judged)"),
    ],
)
def test_a_row_is_understood_or_left_in_the_owners_words(shelf, line, read):
    (said,) = read_listing(
        OwnPack(shelf, "arjuna").draft(), "column", Target("raj", "new"), line, is_whole=True
    )
    assert (f"{said.says} ({said.mark})" if said.mark else said.says) == read


@pytest.mark.parametrize("name", ["arjuna", "lanterns"])
def test_an_entry_saved_as_the_editor_shows_it_says_the_same(shelf, name):
    own = OwnPack(shelf, name)
    before, draft = own.load(), own.draft()
    for entry in entries(before):
        if entry.kind == "card" and entry.target.name:
            read_card(draft, write_card(draft, entry.target.name))
        elif entry.kind == "event" and entry.target.name:
            EventBuilder(draft, entry.target.name).keep(entry.target.name)
        elif entry.kind in LISTINGS and entry.level != "missing":
            text = "\n".join(LISTINGS[entry.kind].write(draft, entry.target))
            read_listing(draft, entry.kind, entry.target, text, is_whole=True)

    def said(pack):
        sides = [
            list(side_lines(pack, c.faction, side)) for c in pack.cards.values() for side in (c.front, c.back)
        ]
        lists = [row.text for own in pack.columns.values() for rows in own.values() for row in rows]
        lists += [chart_line(row) for row in pack.chart.first + pack.chart.second] + [pack.spaces, pack.facts]
        options = [
            (o.says, o.count, o.exactly, o.where.node) for e in pack.event_cards.values() for o in e.shaded
        ]
        return sides, lists, options, pack.sequence, pack.factions

    assert said(own.preview(draft.edits)) == said(before)


def test_a_pack_for_another_game_is_made_exported_and_imported(shelf, tmp_path):
    own = create_pack(shelf, "River Wars", "North | 2\nSouth Bank | 3")
    draft = own.draft()
    read_listing(draft, "facts", Target(), "Tide | track | 1 to 4\nFlooded", is_whole=True)
    own.save(draft.edits)
    copied = import_pack(Shelf(tmp_path / "elsewhere"), own.export().encode()).load()
    assert (copied.title, list(copied.factions), list(copied.facts)) == (
        "River Wars",
        ["north", "south_bank"],
        ["tide", "flooded"],
    )


@pytest.mark.parametrize(
    "saved",
    [
        codecs.BOM_UTF8 + LANTERNS.replace("\n", "\r\n").encode(),
        LANTERNS.replace("\n", "\r\n").encode("utf-16"),
        codecs.BOM_UTF16_BE + LANTERNS.encode("utf-16-be"),
    ],
    ids=["bom", "utf-16", "utf-16-be"],
)
def test_a_pack_saved_by_a_windows_editor_loads_the_same(shelf, saved):
    assert import_pack(shelf, saved).load().version == PACK.version


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"2d6 > total(cargo)"', "\"__import__('os')\"", r"cards.A.front\[0\].test: .* is not allowed"),
        ("{ lit = false }", "{ wealth = 1 }", r"douse.steps\[0\].effects.wealth: unknown changing fact"),
        ('land = [{ prefer = "not lit" }', 'land = ["land"', "includes itself"),
        (
            'back = [{ operation = "light" }',
            "back = [" + '{ test = "fog" },' * 27 + "{ go = 'draw' }",
            "at most 26 boxes",
        ),
        ("Cove = { wealth = 1", "Cove = { wealth = 7", "spaces.Cove.wealth: should be 0 to 3"),
        ('order = ["smugglers", "watch"]', 'order = ["watch"]', "order: should list each faction once"),
        ('game = "guided"', 'game = "guided"\nextends = "../../secret"', "extends: unknown pack"),
    ],
)
def test_a_bad_pack_is_refused_by_its_entry_and_nothing_is_written(shelf, old, new, cause):
    assert old in LANTERNS
    with pytest.raises(UserError, match=cause):
        import_pack(shelf, LANTERNS.replace(old, new).encode())
    assert not shelf.own_packs.exists()


def test_a_pack_cannot_take_over_that_of_another_game(shelf):
    with pytest.raises(UserError, match="is a pack for 'gandhi'"):
        import_pack(shelf, LANTERNS.replace('name = "lanterns"', 'name = "arjuna"').encode())
    assert OwnPack(shelf, "arjuna").load().game == GANDHI.id


def paths_in(value, path=()):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield (*path, key)
            yield from paths_in(value[key], (*path, key))


DATA = tomllib.loads(LANTERNS)
WORDS = st.sampled_from(["lit", "cargo", "alarm", "fog", "land", "flip", "watch", "1d6", "any(lit)", ""])
VALUES = st.recursive(
    st.one_of(WORDS, st.integers(-2, 1000), st.booleans(), st.text(max_size=8)),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(WORDS, inner, max_size=2),
    max_leaves=4,
)


@settings(QUICK, max_examples=120)
@given(st.sampled_from(list(paths_in(DATA))), VALUES)
def test_any_change_to_a_pack_is_refused_clearly_or_plays(tmp_path, path, value):
    data = table = copy.deepcopy(DATA)
    for key in path[:-1]:
        table = table[key]
    table[path[-1]] = value
    try:
        (tmp_path / "pack.toml").write_text(tomlkit.dumps(data), encoding="utf-8")
        pack = GuidedGame().load_pack(str(tmp_path / "pack.toml"), {})
    except UserError as error:
        assert "pack.toml: " in str(error)  # noqa: PT017
        return
    for name in pack.cards:
        assert try_card(pack, name, 1, Recorded()).report.reasons


TYPED = st.lists(
    st.sampled_from(
        [*'|\t,;\n"()=+-2 ', "Shaded", "Event", "most ", "no ", "Cargo", "keep:", " to ", "column "]
    )
    | st.text(max_size=3),
    max_size=12,
).map("".join)


@settings(QUICK, max_examples=150)
@given(st.sampled_from(list(LISTINGS)), TYPED)
def test_any_pasted_text_is_read_or_refused_clearly(shelf, kind, text):
    try:
        pack = entered(shelf, kind, text, ("watch", "first"), "lanterns")
    except UserError as error:
        assert str(error)  # noqa: PT017
    else:
        assert list(entries(pack))


def combined(inner):
    two = st.sampled_from(["({} and {})", "({} or {})", "({} - {})", "({} * {})", "({} == {})", "({} < {})"])
    one = st.sampled_from(["(not {})", "any({})", "count({})", "total({})", "highest({})", "min(2, {})"])
    return st.builds(str.format, two, inner, inner) | st.builds(str.format, one, inner)


CELLS = st.lists(st.tuples(st.integers(0, 6), st.booleans()), min_size=4, max_size=4)


@settings(QUICK, max_examples=200)
@given(st.recursive(st.sampled_from(["cargo", "wealth", "0", "3"]), combined, max_leaves=5), CELLS)
def test_what_a_part_of_the_sheet_settles_is_true_of_the_whole(text, cells):
    try:
        node = parse(text, PACK.vocabulary, {})
    except ValueError:
        return

    def sheet(everything):
        spaces = {
            id: {"cargo": n}
            for id, (n, told) in zip(PACK.space_names, cells, strict=True)
            if told or everything
        }
        position = {"game": "guided", "factions": {"watch": "Watch"}, "spaces": spaces}
        match = GuidedGame().tabletop.read(position, PACK).match
        play = match.rulebook.start_play(match.state, PACK, Chance(Generator(0), Trace()), Recorded())
        return play.seat("watch").facts.sheet

    truth = Expression(node, PACK.vocabulary).at(sheet(True)._scope, 1)
    low, high = sheet(False).span(node, 1)
    assert low <= truth <= high
    assert sheet(True).exactly(node, 1) == truth


def test_the_manuals_example_is_a_pack_and_agrees_with_lanterns(shelf):
    manual = (Path(__file__).parents[2] / "docs" / "guided-packs.md").read_text(encoding="utf-8")
    example = manual.partition("```toml")[2].partition("```")[0]
    assert list(import_pack(shelf, example.encode()).load().cards) == ["A"]
    assert set(example.splitlines()) <= set(LANTERNS.splitlines())


def test_a_new_column_under_a_name_in_use_is_refused_and_other_capitals_are_the_same_name(shelf):
    own = OwnPack(shelf, "arjuna")
    with pytest.raises(UserError, match="already"):
        read_listing(
            own.draft(),
            "column",
            Target("league", "Shift to Opposition"),
            "Unrest",
            is_whole=True,
            is_new=True,
        )
    pack = entered(shelf, "column", "Unrest", Target("league", "Shift to Opposition"))
    assert [name for name in pack.columns["league"] if "pposition" in name] == ["shift to Opposition"]
