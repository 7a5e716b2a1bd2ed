"""The manual's examples, run against the product. A kind of example that has no check here fails."""

import json
import re
import shlex
import tomllib
from functools import cache
from importlib import import_module
from pathlib import Path

import pytest
import typer
from support.command import emptychair

from emptychair.cli import app
from emptychair.editor.cards import read_card
from emptychair.games.fitl.tactics.vocabulary import VOCABULARY
from emptychair.games.shelf import Shelf
from emptychair.table.packs.own_pack import OwnPack

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FIGURES = ROOT / "docs" / "figures.md"
FENCE = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)
COMMAND_LINE = typer.main.get_command(app)

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def read(path):
    return path.read_text(encoding="utf-8")


def succeeds(*arguments, typed=""):
    ran = emptychair(*arguments, typed=typed.encode())
    assert ran.status == 0, f"emptychair {' '.join(map(str, arguments))}: {ran.err}"
    return ran.out


def command_in(words):
    """The command that the words name, and the words after it."""
    command = COMMAND_LINE
    while words and words[0] in getattr(command, "commands", ()):
        command, words = command.commands[words[0]], words[1:]
    return command, words


def options_of(command):
    return {name for param in command.params for name in param.opts + param.secondary_opts if name[0] == "-"}


# One check for each language of a fenced example


def check_commands(text, page):
    for line in filter(str.strip, text.splitlines()):
        program, *words = shlex.split(line, comments=True)
        match Path(program).name:
            case "emptychair":
                run_command(words)
                if later := re.search(r"#.*\bemptychair (.*)", line):
                    run_command(shlex.split(later[1]))
            case "make":
                assert re.search(rf"^{words[0]}:", read(ROOT / "Makefile"), re.MULTILINE), line
            case "dask":
                import_module(f"distributed.cli.dask_{words[0]}").main.make_context(words[0], words[1:])
            case _:
                pytest.fail(f"this test cannot check {line!r} yet")


def run_command(words):
    words, target = (words[:-2], words[-1]) if words[-2:-1] == [">"] else (words, None)
    command, rest = command_in(words)
    assert not (rest and hasattr(command, "commands")), f"no such command: {words}"
    command.make_context("emptychair", list(rest))
    if words[:1] in ([], ["serve"]) or "--cluster" in words:
        return
    # Of two values for an option, the last counts.
    out = succeeds(*words, *["--games", 2] * ("--games" in options_of(command)))
    assert out.strip()
    if target:
        Path(target).write_text(out, encoding="utf-8")


def check_pack(text, page):
    """A fragment is tried as an overlay."""
    is_guided = page.stem == "guided-packs"
    if "format" not in tomllib.loads(text):
        text = f'format = 1\nextends = "{"lanterns" if is_guided else "trung"}"\n{text}'
    Path("packs").mkdir(exist_ok=True)
    name = f"example-{len(list(Path('packs').iterdir()))}"
    Path("packs", f"{name}.toml").write_text(text, encoding="utf-8")
    succeeds("pack", "check", name)
    if is_guided:
        succeeds("new", name, "--pack", name)
    else:
        succeeds("simulate", "--scenario", "short", "--games", 1, "--pack", name)


def check_json(text, page):
    match data := json.loads(text):
        case {"position": _}:
            assert step(data).keys() >= {"position", "trace", "ledger"}
        case {"seed": seed, "scenario": scenario}:
            line = succeeds("simulate", "--scenario", scenario, "--seed", seed, "--games", 1, "--jsonl")
            assert json.loads(line) == data
        case _:
            pytest.fail(f"this test cannot check {text} yet")


def step(request):
    return json.loads(succeeds("step", typed=json.dumps(request)))


def check_python(text, page):
    """Code is quoted from the source, where its own tests run it."""
    assert any(text in read(path) for path in (ROOT / "src").rglob("*.py")), f"not in the source:\n{text}"


def check_messages(text, page):
    """Each line is what the product says when the page's first example is given a mistake."""
    language, example = FENCE.search(read(page)).groups()
    if language == "toml":
        Path("bold.toml").write_text(example.replace("available.", "availble."), encoding="utf-8")
        said = [emptychair("pack", "check", "bold.toml").err.removeprefix("emptychair: ").strip()]
    else:
        position = json.loads(example)["position"]
        mistakes = [{"siagon": {}}, {"hue": {"vc_bases": 3}}]
        requests = [{"position": position | {"spaces": spaces}} for spaces in mistakes]
        said = [
            step(request)["error"]
            for request in [*requests, {"position": position, "ties": "first", "answers": [6, 9]}]
        ]
    assert text.splitlines() == said


def check_card(text, page):
    own = OwnPack(Shelf(Path("packs")), "lanterns")
    draft = own.draft()
    (name,) = read_card(draft, text).names
    own.save(draft.edits)
    assert own.load().cards[name].back


CHECKS = {
    "card": check_card,
    "sh": check_commands,
    "toml": check_pack,
    "json": check_json,
    "python": check_python,
    "text": check_messages,
}


@each_page
def test_the_examples_of_a_page_work_in_order(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("EMPTYCHAIR_HOME", str(tmp_path))
    examples = FENCE.findall(read(page))
    assert 2 * len(examples) == read(page).count("```")
    for language, text in examples:
        assert language in CHECKS, f"mark this example as one of {', '.join(CHECKS)}:\n{text}"
        CHECKS[language](text, page)


# What the text around the examples names


@each_page
def test_commands_named_in_the_text_exist_with_their_options(page):
    for span in re.findall(r"`emptychair ([^`]+)`", FENCE.sub("", read(page))):
        command, rest = command_in(span.split())
        assert not (rest and rest[0][0] != "-" and hasattr(command, "commands")), span
        assert set(re.findall(r"--[a-z-]+", span)) <= options_of(command) | {"--help"}, span


def test_the_manual_names_every_command_and_option():
    manual = "\n".join(map(read, PAGES))

    def names(group):
        for name, command in group.commands.items():
            yield name
            yield from names(command) if hasattr(command, "commands") else options_of(command)

    assert [name for name in names(COMMAND_LINE) if not re.search(rf"[ `\[]{name}\b", manual)] == []


def table_under(heading):
    """For each row of a table in packs.md, the names in each cell."""
    rows = read(ROOT / "docs" / "packs.md").partition(f"| {heading} |")[2].partition("\n\n")[0].splitlines()
    return [[re.findall(r"`([^`]+)`", cell) for cell in row.split("|")[1:3]] for row in rows[2:]]


def test_the_manual_lists_each_activity_with_its_steps():
    listed = {name: set(steps or [name]) for names, steps in table_under("Activity") for name in names}
    assert listed == {name: set(steps) for name, steps in VOCABULARY.activities.items()}


def test_the_facts_that_the_manual_lists_are_in_the_vocabulary():
    rows = table_under("Facts of a space") + table_under("Facts of the board")
    assert rows
    for name in (name for _, names in rows for name in names):
        is_prefix = name[-1] in "._" and any(term.startswith(name) for term in VOCABULARY.terms)
        assert is_prefix or name in VOCABULARY.terms or f"own_{name}" in VOCABULARY.terms, name


@cache
def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", FENCE.sub("", read(page)), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@each_page
def test_links_and_the_files_named_exist(page):
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", read(page)):
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        assert target.exists(), link
        assert not anchor or anchor in anchors_of(target), link
    tops = ("src", "tests", "bench", "docs", "site")
    sources = [path.as_posix() for top in tops for path in (ROOT / top).rglob("*.py")]
    for name in re.findall(r"[` ]([\w/]+\.py)\b", read(page)):
        assert any(source.endswith(f"/{name}") for source in sources), name


def test_the_readme_lists_every_page():
    listed = re.findall(r"\]\(docs/([\w-]+\.md)", read(ROOT / "README.md"))
    assert set(listed) == {page.name for page in PAGES[1:]}


def test_every_picture_is_shown():
    shown = re.findall(r"images/([\w-]+\.png)", "\n".join(map(read, PAGES)))
    assert set(shown) == {path.name for path in (ROOT / "docs" / "images").glob("*.png")}


def test_the_agreement_adds_up_and_the_readme_repeats_it():
    rows = re.findall(r"^\| [\w ]+ \| ([\d,]+) \| ([\d,]+).*\| (\d+) \|$", read(FIGURES), re.MULTILINE)
    *kinds, total = [[int(number.replace(",", "")) for number in row] for row in rows]
    assert [sum(column) for column in zip(*kinds, strict=True)] == total
    cases, agreeing, differing = total
    assert agreeing + differing == cases
    causes = tomllib.loads(read(ROOT / "tests" / "conformance" / "divergences.toml"))["divergence"]
    assert differing == len({case for cause in causes for case in cause["cases"]})
    assert f"{agreeing / cases:.1%} of {cases:,} recorded turns" in read(ROOT / "README.md")
