import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.toy import BASE, VOCABULARY, overlay

from emptychair.bot.pack.loading import MAX_BYTES, MAX_FILES, load_pack, packs_in
from emptychair.core.errors import UserError


def refusal(load, *arguments):
    with pytest.raises(UserError) as error:
        load(*arguments)
    return str(error.value)


def load(path):
    return load_pack(str(path), packs_in(path.parent), VOCABULARY)


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder


def texts(rows):
    return [row.text for row in rows]


def step(fields):
    return f"instructions.red.herd.steps = [{{ {fields} }}]"


def test_an_overlay_merges_tables_and_replaces_lists(tmp_path):
    pack = overlay(tmp_path, 'ratings.1.red = "ignored shaded"\ncards.A.front = [{ go = "flip" }]')
    assert pack.ratings["1"] == {"red": ("ignored", "shaded"), "blue": ("ignored", "unshaded")}
    assert (len(pack.cards["A"].front), pack.cards["A"].back[0].operation) == (1, "shear")


def test_an_overlays_shorthand_changes_the_entries_that_use_it(tmp_path):
    test = overlay(tmp_path, 'shorthands.unguarded = "wolves"').cards["A"].front[0].test
    assert [node.name for node in test.node.walk()] == ["", "wolves"]


def test_a_column_includes_others_and_a_factions_own_comes_before_the_shared_one(tmp_path):
    pack = overlay(tmp_path, 'columns.red.flock = { fewest = "dogs" }')
    assert texts(pack.column("red", "danger")) == ["a space that has wolves", "the fewest dogs"]
    assert texts(pack.column("blue", "flock")) == ["the most sheep"]
    assert texts(pack.column("blue", "danger")) == []


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("colums = {}", "colums: unknown field 'colums'; did you mean 'columns'?"),
        ('game = "chess"', "game: should be 'toy', not 'chess'"),
        ("name = ", "not valid TOML: Invalid value (at end of document)"),
        ('name = "\\u001b[2J"', "name: control characters are not allowed"),
        ("name = 0x" + "f" * 5000, "name: the number is too long"),
        ('cards.A.faction = "rde"', "cards.A.faction: unknown faction 'rde'; did you mean 'red'?"),
        ('cards.B = { faction = "red" }', "cards.B.activation: missing"),
        ('cards.A.activation = "1d6"', "cards.A.activation: dice cannot be rolled here"),
        ("cards.A.activation = 1.5", "cards.A.activation: should be an expression in quotes"),
        ('cards.A.back = [{ test = "sheep" }]', "cards.A.back[0].test: 'sheep' is about one space"),
        (
            'cards.A.back = [{ test = "rian" }]',
            "cards.A.back[0].test: unknown name 'rian'; did you mean 'rain'?",
        ),
        ('cards.A.back = [{ test = "rain", no = "flip" }]', "cards.A: the back of a card cannot flip"),
        ("cards.A.back = [{}]", "cards.A.back[0]: a box needs exactly one of"),
        ('cards.A.back = [{ go = "draw", more = true }]', "cards.A.back[0]: only an operation has more"),
        (
            'cards.A.back = [{ operation = "trade" }]',
            "cards.A.back[0].operation: unknown instruction for red",
        ),
        ('cards.A.back = [{ operation = "bark" }]', "cards.A.back[0].operation: unknown Operation for red"),
        ('cards.A.back = [{ special = "herd" }]', "cards.A.back[0].special[0]: unknown Special Activity"),
        ('ratings.1.red = "critcal shaded"', "ratings.1.red: unknown rating 'critcal shaded'; did you mean"),
        ('ratings.01.red = "critical shaded"', "ratings.01: should be a card's number"),
        ("events.999.shaded = {}", "events.999: unknown Event card '999'"),
        ("values.prize = 3", "values.prize: unknown value 'prize'; did you mean 'price'?"),
        ('shorthands.rain = "1"', "shorthands.rain: the game already has a fact"),
        ('shorthands.loop = "loop"', "shorthands.loop: unknown name 'loop'"),
        ('piece_orders.place = ["dogs"]', "piece_orders.place: should list 'sheep' exactly once"),
        ('piece_orders.place = [[], "dogs"]', "piece_orders.place: an inner list cannot be empty"),
        ('columns.red.danger = "danger"', "columns.red.danger: a column includes itself"),
        ('columns.all.flock = "danger"', "columns.all.flock: a column includes itself"),
        ('columns.red.danger = "view"', "columns.red.danger: unknown column for red 'view'"),
        (
            'columns.red.danger = { most = "1", fewest = "1" }',
            "columns.red.danger[0]: a row needs exactly one",
        ),
        ('questions.red.wool.column = "view"', "questions.red.wool.column: unknown column for red"),
        ('questions.red.wool.instruction = "trade"', "questions.red.wool.instruction: unknown instruction"),
        ('questions.red.wool.tactic = "whistle"', "questions.red.wool.tactic: unknown tactic for question"),
        ('events.1.shaded.tactic = "whistle"', "events.1.shaded.tactic: unknown tactic for shaded card 1"),
        (
            'events.1.shaded.effective = "event.effective"',
            "events.1.shaded.effective: only the chart may ask",
        ),
        ("moves.walk.move.guard.at_most = -1", "moves.walk.move.guard.at_most: should be at least 1"),
        ("moves.walk.move.guard.at_most = 0", "moves.walk.move.guard.at_most: should be at least 1"),
        ('instructions.all.bark.during = "bark"', "instructions.all.bark.during: unknown Operation"),
        (
            'instructions.blue.herd = { activity = "bark", steps = [{ do = "bark" }] }',
            "instructions.blue.herd.activity: should be 'herd'",
        ),
        ("instructions.red.herd.steps = []", "instructions.red.herd: an instruction needs steps or effects"),
        (step('do = "clip"'), "instructions.red.herd: unknown step for herd 'clip'"),
    ],
    ids=lambda value: value[:40],
)
def test_a_bad_pack_gets_its_file_entry_and_cause(tmp_path, text, message):
    assert refusal(overlay, tmp_path, text).startswith(f"{tmp_path / 'mine.toml'}: {message}")


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ('do = "move", moves = "wlak"', "moves: unknown move table 'wlak'; did you mean 'walk'?"),
        ('do = "move", column = "view"', "column: unknown column for red"),
        (
            'do = "move", column = [' + '"danger", ' * 30 + "]",
            "column: a column includes itself, or has more",
        ),
        ('do = "move", tactic = "whistle"', "tactic: unknown tactic for the move step of herd"),
        ('do = "move", moves = "walk", at_most = 0', "at_most: should be at least 1, not 0"),
        ('do = "move"', "unknown activity that can move without a move table"),
        ('do = "move", until = "dogs"', "until needs moves"),
        ('do = "clip", moves = "walk"', 'only a step with do = "move" has moves'),
        (
            'do = "move", moves = "walk", in_place = "true"',
            "in_place: unknown activity that can stay in place",
        ),
        ('do = "move", moves = "walk", in_place = "true", repeat = true', "the step would never end"),
    ],
    ids=lambda value: value[:40],
)
def test_a_step_that_could_not_be_played_is_refused_at_load(tmp_path, fields, message):
    error = refusal(overlay, tmp_path, step(fields))
    assert "mine.toml: instructions.red.herd.steps[0]" in error
    assert message in error


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("#" * MAX_BYTES, "at most 1,000,000 bytes"),
        ("x = " + "[" * 21 + "]" * 21, "nested more than 20"),
        ("x = " + "[" * 100_000, "nested more than 20"),
        ("a." * 200_000 + "a = 1", "nested more than 20"),
        ("'a' . " * 100_000 + "a = 1", "nested more than 20"),
        (
            "".join(f'shorthands.s{n + 1} = "s{n} + s{n}"\n' for n in range(99)).replace("s0", "1"),
            "300 parts",
        ),
        ("instructions.red.herd.steps = [" + '{ do = "move" },' * 41 + "]", "at most 40"),
    ],
    ids=["size", "lists", "brackets", "dots", "quoted dots", "doubling", "steps"],
)
def test_a_pack_beyond_the_limits_is_refused_at_once(tmp_path, text, message):
    start = time.process_time()
    assert message in refusal(overlay, tmp_path, text)
    assert time.process_time() - start < 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "format: missing"),
        ("format = 3", "format: this release reads formats 1 and 2, not 3"),
        ("format = 1", "game: missing"),
        ('format = 1\nextends = "bsae"', "extends: unknown pack 'bsae'; did you mean 'base'?"),
        ('format = 1\nextends = "./base.toml"', "extends: unknown pack"),
        ('format = 1\nextends = "mine"', "in a circle"),
        (BASE.replace("values.price = 2", ""), "values.price: missing"),
        (b"format = 1 # caf\xe9", "save it as UTF-8"),
    ],
    ids=lambda value: value[:30],
)
def test_a_pack_needs_its_format_and_a_base_on_the_shelf(tmp_path, text, message):
    write(tmp_path, {"base.toml": BASE, "mine.toml": text})
    assert message in refusal(load, tmp_path / "mine.toml")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_pack_saved_on_windows_loads(tmp_path, encoding):
    write(tmp_path, {"base.toml": BASE.replace("\n", "\r\n").encode(encoding)})
    assert load(tmp_path / "base.toml").name == "base"


def test_a_pack_with_cr_line_ends_is_the_clean_one(tmp_path):
    write(tmp_path, {"clean.toml": BASE, "mac.toml": BASE.replace("\n", "\r")})
    assert load(tmp_path / "mac.toml").version == load(tmp_path / "clean.toml").version


@pytest.mark.parametrize("base", ["BASE", "Báse", " base\u00a0"])
def test_the_pack_to_extend_is_found_however_its_name_is_typed(tmp_path, base):
    text = 'format = 1\nname = "mine"\nextends = "{}"'
    write(tmp_path, {"base.toml": BASE, "clean.toml": text.format("base"), "typed.toml": text.format(base)})
    assert load(tmp_path / "typed.toml").version == load(tmp_path / "clean.toml").version


def test_a_name_that_fits_two_packs_is_not_guessed(tmp_path):
    write(tmp_path, {"base.toml": BASE, "mine.toml": 'format = 1\nextends = "BASE"'})
    shelf = dict.fromkeys(["base", "Base"], tmp_path / "base.toml")
    message = refusal(load_pack, str(tmp_path / "mine.toml"), shelf, VOCABULARY)
    assert message.endswith("extends: 'BASE' could be 'base' or 'Base'")


@pytest.mark.parametrize(
    "line", ['_about = "x"', 'about_= "x"', 'about =_"x"', 'about = "x"_', "[cards_]", "_"]
)
def test_a_no_break_space_is_named_as_the_cause(tmp_path, line):
    write(tmp_path, {"mine.toml": "format = 1\r\n" + line.replace("_", "\u00a0")})
    cause = (
        f"the no-break space (U+00A0) should be an ordinary space (at line 2, column {line.index('_') + 1})"
    )
    assert refusal(load, tmp_path / "mine.toml").endswith(cause)


def test_a_folder_is_one_pack_and_hidden_files_are_no_part_of_it(tmp_path):
    files = {"pack.toml": BASE, "more/wool.toml": "questions.blue.wool.count = 2", "._pack.toml": b"\0\xff"}
    assert set(load(write(tmp_path / "v1.2", files)).questions) == {"red", "blue"}
    assert list(packs_in(tmp_path)) == ["v1.2"]


def test_a_fault_is_laid_to_the_file_that_holds_it(tmp_path):
    write(tmp_path, {"a.toml": "cards.B.faction = 7", "pack.toml": BASE})
    assert refusal(load, tmp_path).startswith(f"{tmp_path / 'a.toml'}: cards.B.faction")


def test_two_files_of_one_pack_cannot_give_the_same_entry(tmp_path):
    write(tmp_path, {"a.toml": BASE, "b.toml": "values.price = 3"})
    assert (
        refusal(load, tmp_path)
        == f"{tmp_path / 'b.toml'}: values.price: already given in {tmp_path / 'a.toml'}"
    )


def test_a_pack_cannot_link_to_a_file_outside_it(tmp_path):
    write(tmp_path, {"private.toml": 'about = "private"', "pack/pack.toml": BASE})
    (tmp_path / "pack/link.toml").symlink_to(tmp_path / "private.toml")
    assert "link.toml: a link may not lead out" in refusal(load, tmp_path / "pack")


def test_a_folder_needs_some_files_but_not_too_many(tmp_path):
    assert "no .toml file" in refusal(load, tmp_path)
    write(tmp_path, {f"{number}.toml": "" for number in range(MAX_FILES + 1)})
    assert "at most 100 files" in refusal(load, tmp_path)


_ENTRIES = [
    "name", "about", "shorthands", "shorthands.x", "chart", "chart.first", "ratings.1", "ratings.1.red",
    "cards.A", "cards.A.activation", "cards.A.front", "columns",
    "columns.red", "columns.all.flock", "instructions.red",
    "instructions.red.herd.steps", "instructions.red.herd.activity", "moves.walk.origin_column",
    "moves.walk.keep.x", "moves.walk.move.guard.pieces", "piece_orders.place", "questions.red.wool",
    "questions.red.wool.option", "values.price", "events.1", "events.1.shaded.questions.x",
]  # fmt: skip
_KEYS = [
    "test",
    "yes",
    "operation",
    "special",
    "do",
    "go",
    "column",
    "most",
    "moves",
    "at_most",
    "says",
    "tactic",
]
_WORDS = ["", "rain", "sheep", "flock", "danger", "herd", "bark", "move", "walk", "flip", "1d6", "whistle"]
_VALUES = st.recursive(
    st.sampled_from([*(f'"{word}"' for word in _WORDS), "0", "-1", "99999", "true", "nan", "1979-05-27"]),
    lambda inner: (
        st.lists(inner, max_size=3).map(lambda items: f"[{', '.join(items)}]")
        | st.dictionaries(st.sampled_from(_KEYS), inner, max_size=3).map(
            lambda table: "{" + ", ".join(f"{key} = {value}" for key, value in table.items()) + "}"
        )
    ),
    max_leaves=5,
)


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(st.builds("{} = {}".format, st.sampled_from(_ENTRIES), _VALUES))
def test_any_value_in_any_entry_loads_or_is_refused_with_its_file(tmp_path_factory, text):
    folder = write(tmp_path_factory.getbasetemp() / "any-value", {"base.toml": BASE})
    try:
        overlay(folder, text)
    except UserError as error:
        assert str(error).startswith(str(folder))  # noqa: PT017


@settings(derandomize=True, database=None, deadline=None, max_examples=100)
@given(st.integers(0, len(BASE)), st.integers(0, 30), st.binary(max_size=4))
def test_a_damaged_file_loads_or_is_refused_with_its_name(tmp_path_factory, start, length, noise):
    damaged = BASE[:start].encode() + noise + BASE[start + length :].encode()
    folder = write(tmp_path_factory.getbasetemp() / "damaged", {"base.toml": damaged})
    try:
        load(folder / "base.toml")
    except UserError as error:
        assert str(error).startswith(str(folder / "base.toml"))  # noqa: PT017
