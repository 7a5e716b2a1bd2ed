import copy
import gzip
import json
import os
import re
import subprocess
import sys
import time
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from emptychair.cli.step import MAX_LINE
from emptychair.core.errors import UserError
from emptychair.games.fitl.board.position import read_position, write_position
from emptychair.games.fitl.board.spaces import read_data
from emptychair.games.shelf import Shelf
from emptychair.table.step import step

TESTS = Path(__file__).parent
SHELF = Shelf()
WORKED = read_data("worked-turn")
LINE = json.dumps(WORKED)
LEFT_OUT = object()


def changed(changes):
    """The worked turn's request with other values at some dotted paths."""
    request = copy.deepcopy(WORKED)
    for path, value in changes.items():
        *parents, last = path.split(".")
        table = request
        for key in parents:
            table = table.setdefault(key, {})
        table[last] = value
        if value is LEFT_OUT:
            del table[last]
    return request


def refusal(request):
    with pytest.raises(UserError) as error:
        step(request, SHELF)
    return str(error.value)


def examples(page, language):
    text = (TESTS.parent / "docs" / page).read_text(encoding="utf-8")
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


@pytest.fixture
def command(tmp_path):
    """Runs the real command on some bytes. It must end well, with nothing on standard error."""

    def run(data):
        environment = os.environ | {"EMPTYCHAIR_HOME": str(tmp_path)}
        arguments = [sys.executable, "-m", "emptychair", "step"]
        done = subprocess.run(arguments, input=data, capture_output=True, env=environment, timeout=120)
        assert (done.returncode, done.stderr) == (0, b"")
        return [json.loads(line) for line in done.stdout.splitlines()]

    return run


# Requests and positions


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        ("dise", 4, "unknown field 'dise'; did you mean 'dice'?"),
        ("dice", [4, 7], "dice: a die shows 1 to 6, not 7"),
        ("dice", True, "dice: a die shows 1 to 6, not True"),
        ("ties", "middle", 'ties: should be "first", "last" or a list'),
        ("ties", ["hue"], "ties: 'hue' is not among the tied spaces (central-laos, north-vietnam)"),
        ("seed", "1", "seed: should be a whole number, not '1'"),
        ("pack", "trnug", "pack: no such file, and unknown pack 'trnug'; did you mean 'trung'?"),
        ("pack", "a\0b", "pack: no such file"),
        ("pack", "a" * 4000, "pack: no such file"),
        ("answers", [1], "answers[0]: the action was over before this answer"),
        ("position", LEFT_OUT, "position: missing"),
        ("position", [], "position: should be an object"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_request_is_refused_by_its_field(path, value, message):
    assert refusal(changed({path: value})).startswith(message)


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        ("game", "fitll", "game: unknown game 'fitll'; did you mean 'fitl'?"),
        ("format", 2, "format: should be 1, not 2"),
        ("scenario", "Medium", "scenario: unknown scenario 'Medium'; did you mean 'medium'?"),
        ("options", {"play_on": 1}, "options.play_on: should be true or false"),
        ("players", ["us", "us"], "players: 'us' is listed twice"),
        ("players", ["us"] * 9, "players: should list at most 8"),
        ("card", 131, "card: should be at most 130, not 131"),
        ("next_card", WORKED["position"]["leaders"][0], "next_card: this Coup card is in the leader box"),
        ("card", WORKED["position"]["leaders"][0], "card: Coup card"),
        ("leaders", [41], "leaders[0]: should be at least 125"),
        ("coups_played", 3, "coups_played: this scenario has 3 Coups"),
        ("game_over", True, "game_over: the game has ended"),
        ("sequence.eligible", [], "sequence: no faction can act"),
        ("sequence.passed", ["nva"], "sequence: nva is in more than one"),
        ("tracks.trail", 5, "tracks.trail: runs from 0 to 4"),
        ("tracks.aid", -1, "tracks.aid: runs from 0 to 75"),
        ("tracks.arvn_resources", LEFT_OUT, "tracks.arvn_resources: missing"),
        ("tracks.trial", 1, "tracks.trial: unknown track 'trial'; did you mean 'trail'?"),
        ("lasting", [{"card": 1, "side": "shaded"}], "lasting[0]: the shaded side of card 1 has no lasting"),
        ("lasting", [{"card": 4, "side": side} for side in ("shaded", "unshaded")], "lasting[1]: card 4 is"),
        ("casualties", {"vc_bases": 1}, "casualties.vc_bases: these pieces never go to this box"),
        ("bot_deck", ["A", "p"], "bot_deck[1]: unknown bot card 'p'; did you mean 'P'?"),
        ("bot_deck", ["A"], "bot_deck: it has no card for the nva bot"),
        ("spaces.siagon", {}, "spaces.siagon: unknown space 'siagon'; did you mean 'saigon'?"),
        ("spaces.hue.us_troop", 1, "spaces.hue.us_troop: unknown piece or marker 'us_troop'; did you mean"),
        ("spaces.hue.us_troops", 10**30, "spaces.hue.us_troops: too many: the game has only 40 US Troops"),
        ("spaces.hue.us_troops", -1, "spaces.hue.us_troops: cannot be negative"),
        ("spaces.hue.us_troops", 1.5, "spaces.hue.us_troops: should be a whole number"),
        ("spaces.hue.support", 3, "spaces.hue.support: runs from -2 to 2"),
        ("spaces.hue.terror", 16, "spaces.hue.terror: the game has only 15 markers"),
        ("spaces", {"hue": {"vc_bases": 2, "us_bases": 1}}, "spaces.hue: 3 Bases"),
        (
            "spaces",
            {"loc-hue-khe-sanh": {"vc_bases": 1}},
            "spaces.loc-hue-khe-sanh: a LoC cannot hold a Base",
        ),
        ("spaces", {"north-vietnam": {"us_troops": 1}}, "spaces.north-vietnam: US and ARVN pieces cannot"),
        (
            "spaces",
            {"central-laos": {"support": 1}},
            "spaces.central-laos.support: a space without Population",
        ),
        (
            "spaces",
            {"hue": {"vc_guerrillas_active": 20}, "saigon": {"vc_guerrillas_underground": 11}},
            "spaces.saigon.vc_guerrillas_underground: too many",
        ),
        (
            "spaces",
            {id: {"vc_tunneled_bases": 2} for id in ("hue", "saigon", "kontum", "da-nang")},
            "spaces.da-nang: the game has only 6 Tunnels",
        ),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_position_is_refused_by_its_field(path, value, message):
    assert refusal(changed({f"position.{path}": value})).startswith(f"position.{message}")


def test_thousands_of_unknown_names_are_refused_as_quickly_as_one():
    request, start = (
        changed({"position.spaces": {f"loc-saigon-{n}": {} for n in range(9000)}}),
        time.process_time(),
    )
    assert "unknown space" in refusal(request)
    assert time.process_time() - start < 2


@pytest.mark.parametrize("cases", sorted(TESTS.glob("conformance/cases/*.gz")), ids=lambda path: path.name)
def test_every_recorded_position_is_accepted(cases):
    for line in gzip.decompress(cases.read_bytes()).splitlines():
        read_position(json.loads(line)["position"])


def test_a_position_survives_being_written_and_read_with_its_options():
    options = {"players_win_early": True, "play_on": True}
    written = write_position(read_position(WORKED["position"] | {"format": 1, "options": options}))
    assert written["options"] == options
    assert write_position(read_position(written)) == written


def test_a_step_leaves_its_request_unchanged_and_is_repeatable():
    request = changed({"dice": None, "ties": None})
    assert step(request, SHELF) == step(request, SHELF)
    assert request == changed({"dice": None, "ties": None})


def _paths(table, start=""):
    for key, value in table.items():
        yield start + key
        if isinstance(value, dict) and (key in ("position", "sequence", "tracks", "spaces", "saigon")):
            yield from _paths(value, f"{start}{key}.")


_PATHS = [path for path in _paths(WORKED) if "spaces." not in path or "spaces.saigon" in path]
_WORDS = st.sampled_from(
    ["", "us", "nva", "P", "hue", "first", "card", "side", "faction", "us_troops", "\ud800"]
)
_JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 7) | st.integers() | st.floats() | _WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(_WORDS, inner, max_size=2),
    max_leaves=4,
)


@settings(derandomize=True, database=None, deadline=None, max_examples=400)
@given(st.sampled_from([*_PATHS, "answers", "position.options"]), _JSON | st.just(LEFT_OUT))
def test_any_value_in_any_field_is_played_or_refused_by_a_fields_name(path, value):
    try:
        reply = step(changed({path: value}), SHELF)
    except UserError as error:
        assert re.match(r"(position|dice|ties|seed|pack|answers|card)\b", str(error))  # noqa: PT017
    else:
        read_position(json.loads(json.dumps(reply))["position"])


# Users' packs


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('cards.P.front = [{ operation = "redeploy_nva" }]', "unknown Operation for nva 'redeploy_nva'"),
        ('questions.all.remove.tactic = "subvert_or_recruit"', "unknown tactic for question remove"),
        (
            'instructions.nva.rally.steps = [{ do = "base", tactic = "govern_for_patronage" }]',
            "unknown tactic",
        ),
        (
            'instructions.nva.march.steps = [{ do = "move", moves = "operations", in_place = "1" }]',
            "in place",
        ),
    ],
)
def test_a_users_pack_cannot_ask_the_game_for_what_would_crash_or_hang_it(tmp_path, text, message):
    (path := tmp_path / "mine.toml").write_text(f'format = 1\nextends = "trung"\n{text}', encoding="utf-8")
    error = refusal(changed({"pack": str(path)}))
    assert error.startswith(str(path))
    assert message in error


def test_a_users_pack_cannot_take_the_name_of_a_shipped_one(tmp_path):
    (tmp_path / "trung-preview.toml").write_text("broken", encoding="utf-8")
    assert step(WORKED, Shelf(tmp_path)) == step(WORKED, SHELF)


# The manual


def test_the_manuals_request_does_what_the_manual_says():
    reply = step(json.loads(examples("step.md", "json")[0]), SHELF)
    assert reply["position"]["sequence"]["acted"][0]["faction"] == "nva"
    assert reply["position"]["spaces"]["north-vietnam"]["nva_guerrillas_underground"] > 0


def test_the_manuals_example_pack_is_found_by_name_and_changes_the_turn(command, tmp_path):
    (tmp_path / "packs").mkdir()
    (tmp_path / "packs/bold.toml").write_text(examples("packs.md", "toml")[0], encoding="utf-8")
    (reply,) = command(json.dumps(changed({"pack": "bold", "dice": 6, "ties": "first"})).encode())
    deeds = [record for record in reply["trace"] if record["kind"] == "deed"]
    assert [(deed["activity"], deed["deed"]) for deed in deeds] == [("Rally", "guerrillas")] * 2


def test_the_manuals_other_fragments_load_as_overlays(tmp_path):
    for index, text in enumerate(examples("packs.md", "toml")[1:]):
        (path := tmp_path / f"{index}.toml").write_text(
            f'format = 1\nextends = "trung"\n{text}', encoding="utf-8"
        )
        assert "position" in step(changed({"pack": str(path), "ties": "first"}), SHELF)


# The command


def test_bad_lines_get_errors_and_later_lines_are_served(command):
    bad = {
        b"hello": "request: not valid JSON",
        b"\xff\x00\x80": "request: not valid JSON",
        b"null": "request: should be an object",
        b"{": "request: should be all on one line",
        b"{}": "position: missing",
        b'{"seed": 1, "seed": 2}': "request: 'seed' is given twice",
        b"[" * 100_000: "request: nested more than 20",
        b"x" * (3 * MAX_LINE): "request: longer than 200,000",
        b" " * (2 * MAX_LINE) + b"{}": "request: longer than 200,000",
    }
    *errors, last = command(b"\n".join([*bad, b"", b"  ", LINE.ljust(MAX_LINE).encode()]))
    assert [reply["error"][: len(start)] for reply, start in zip(errors, bad.values(), strict=True)] == [
        *bad.values()
    ]
    assert last == step(WORKED, SHELF)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_windows_files_are_read_even_when_joined(command, encoding):
    assert command(f"\ufeff{LINE}\r\n".encode(encoding) * 2) == [step(WORKED, SHELF)] * 2


def test_no_input_gets_no_reply(command):
    assert command(b"") == []


def test_a_script_can_answer_each_question_as_it_comes(tmp_path):
    arguments, pipe = [sys.executable, "-m", "emptychair", "step"], subprocess.PIPE
    environment = os.environ | {"EMPTYCHAIR_HOME": str(tmp_path)}
    with subprocess.Popen(arguments, stdin=pipe, stdout=pipe, encoding="utf-8", env=environment) as process:

        def reply_to(*answers):
            request = changed({"dice": None, "ties": None, "seed": None, "answers": answers})
            print(json.dumps(request), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        die = reply_to()["asks"]
        assert (die["type"], die["purpose"], die["faction"]) == ("number", "die", None)
        assert reply_to(4, 9)["error"] == "answers[1]: expected a number from 1 to 6, not 9"
        tie = reply_to(4, 4, 2)["asks"]
        assert [choice["id"] for choice in tie["choices"]] == ["central-laos", "north-vietnam"]
        so_far = reply_to(4, 4, 2, "north-vietnam", 2, 3)
        assert "Activation" in so_far["asks"]["prompt"]
        assert so_far["position"]["spaces"]["quang-tri-thua-thien"]["nva_troops"] == 9
        assert "asks" not in reply_to(4, 4, 2, "north-vietnam", 2, 3, 1)
    assert process.returncode == 0


def test_a_players_part_in_a_coup_round_is_asked_for():
    request = changed(
        {"position.card": 125, "position.leaders": [], "dice": 4, "ties": "first", "answers": []}
    )
    asked = []
    while asks := (reply := step(request, SHELF)).get("asks"):
        asked.append(asks["faction"])
        ids = [choice["id"] for choice in asks.get("choices", ())]
        request["answers"].append("done" if "done" in ids else ids[0] if ids else asks["least"])
    assert set(asked) == {"us"}
    assert reply["position"]["coups_played"] == 1


def test_a_mistake_on_the_command_line_gives_status_2():
    done = subprocess.run(
        [sys.executable, "-m", "emptychair", "step", "--dice"], capture_output=True, timeout=120
    )
    assert (done.returncode, done.stdout) == (2, b"")
    assert b"dice" in done.stderr
    assert b"Traceback" not in done.stderr


def test_a_players_turn_is_asked_with_each_action_under_its_own_id():
    request = changed({"position.sequence.eligible": ["us"]})
    asks = step(request, SHELF)["asks"]
    assert (asks["faction"], asks["purpose"]) == ("us", "action")
    assert {"event", "pass", "sweep", "air_lift"} <= {choice["id"] for choice in asks["choices"]}
    assert step(request | {"answers": ["pass"]}, SHELF)["position"]["sequence"]["passed"] == ["us"]
