import copy
import json
import re
import shutil
from pathlib import Path
from random import Random

import pytest
from support.sittings import (
    SHELF,
    exported,
    place,
    play,
    play_until,
    position_of,
    resume,
    start,
    with_everything,
)
from support.tables import position

from emptychair.core.errors import UserError
from emptychair.table.check import by_space, totals
from emptychair.table.log import game_log
from emptychair.table.saves.store import Store
from emptychair.table.transfer.game_files import MAX_IMPORT_BYTES, export_game, import_file, import_path

SAVES = Path(__file__).parents[1] / "conformance" / "saves"
FIXTURES = Path(__file__).with_name("fixtures")


def read(path):
    return json.loads(path.read_text(encoding="utf-8"))


def bring(store, data, name="brought"):
    return import_file(store, SHELF, name, json.dumps(data).encode())


def save(name="game-01", **fields):
    data = read(SAVES / name / "save-000")
    data["game-state"] |= fields
    return data


def test_export_then_import_is_lossless(store):
    table = with_everything(store)
    twin = import_file(store, SHELF, "twin", exported(table))
    assert store.turns(twin.saved)[-1] == store.turns(table.saved)[-1]
    assert exported(twin) == exported(table)
    twin.redo()
    table.redo()
    assert place(play(twin, 30)) == place(play(table, 30))


@pytest.mark.parametrize("folder", sorted(SAVES.glob("game-??")), ids=lambda folder: folder.name)
def test_a_save_of_the_reference_imports_to_its_position_and_plays_on(store, folder):
    table, given = import_path(store, SHELF, "game", folder), save(folder.name)["game-state"]
    found = position_of(table)
    options = (
        table.view().snapshot["position"].get("options", {"players_win_early": len(found["players"]) != 1})
    )
    assert found == read(folder.with_suffix(".json"))
    assert options["players_win_early"] == given["humanWinInVictoryPhase"] or not found["players"]
    assert table.view().snapshot["deck"]["seen"] == given["cardsSeen"]
    assert table.glance().outlook
    assert play(table, 60).view().turn > 2


def test_a_whole_game_of_bots_survives_export_and_import(store):
    content = exported(play_until(start(store, players=[]), lambda view: view.step.kind == "over"))
    assert exported(import_file(store, SHELF, "twin", content)) == content


def test_the_highest_numbered_save_in_a_folder_is_current(store, tmp_path):
    folder = tmp_path / "their game"
    folder.mkdir()
    with pytest.raises(UserError, match="holds no save file"):
        import_path(store, SHELF, "game", folder)
    for name, aid in (("save-999", 1), ("save-1000", 2), ("log-1001", 3), ("save-1002.bak", 4)):
        (folder / name).write_text(json.dumps(save(usAid=aid)), encoding="utf-8")
    assert position_of(import_path(store, SHELF, "game", folder))["tracks"]["aid"] == 2


def test_a_save_from_before_the_first_card_asks_for_it(store):
    table = bring(store, save(cardsSeen=[], currentCard=0, onDeckCard=0))
    assert "first card" in table.view().question.prompt


def test_a_bare_position_without_a_bot_deck_is_dealt_one(store):
    table = bring(store, position({"hue": {"us_troops": 2}}, players=["vc"], bot_deck=[]))
    assert len(position_of(table)["bot_deck"]) == 18
    table.go()
    assert table.view().turn == 1


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_by_a_windows_editor_imports_like_the_original(store, encoding):
    for name, data in (("save", save()), ("export", export_game(with_everything(store)))):
        content = json.dumps(data, indent=1, ensure_ascii=False).replace("\n", "\r\n").encode(encoding)
        assert position_of(import_file(store, SHELF, name, content)) == position_of(
            bring(store, data, name * 2)
        )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"\x89PNG\xff", "not UTF-8"),
        (b'{"game": "fitl", "turns": [', "not valid JSON"),
        (b"[]", "JSON object"),
        (b"{}", "which game"),
        (b'{"game": []}', "unknown game"),
        (b'{"game": ' + b"[" * 100_000, "nested"),
        (b"[" + b"[]," * 1000 + b"never read", "JSON object"),
        (b'{"format": 4, "game": "fitl", "turns": [], "new": 1}', "newer release"),
        (b'{"file-version": 2, "game-state": {}}', "reads version 1"),
        (b'{"file-version": 1, "log": []}', "not a log"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(store, content, cause):
    with pytest.raises(UserError, match=cause):
        import_file(store, SHELF, "game", content)
    assert store.games() == []


def test_an_oversized_or_missing_file_is_refused(store, tmp_path):
    path = tmp_path / "big"
    with pytest.raises(UserError, match="big"):
        import_path(store, SHELF, "game", path)
    with path.open("wb") as file:
        file.truncate(MAX_IMPORT_BYTES + 1)
    with pytest.raises(UserError, match="at most 500,000,000 bytes"):
        import_path(store, SHELF, "game", path)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"spaces": []}, "an-loc is missing"),
        ({"casualties": ["US Trooper"]}, "did you mean 'US Troop'"),
        ({"trail": 9}, "trail"),
        ({"momentum": ["#1 Gulf of Tonkin"]}, "no momentum"),
        ({"trungDeck": ["?"]}, "unknown bot card"),
        ({"usAid": "24"}, "usAid"),
    ],
)
def test_a_damaged_save_is_refused(store, fields, cause):
    with pytest.raises(UserError, match=cause):
        bring(store, save(**fields))


def put(data, path, value):
    for key in path[:-1]:
        data = data[key]
    data[path[-1]] = value


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        (["head"], 77, "no turn 77"),
        (["pack"], "../../elsewhere", "needs the pack"),
        (["turns", 2, "parent"], 2, "turn 2 does not follow|earlier turn"),
        (["turns", 1, "id"], 0, "numbered in order"),
        (["turns", 1, "onward", "child"], 0, "does not follow"),
        (["turns", 1, "answers"], [["action", [1]]], "not a purpose and an answer"),
        (["turns", 1, "report", "headline"], "\x1b[2J", "control characters"),
        (["turns", 1, "report", "headline"], "\ud800", "control characters"),
        (["turns", 1, "trace"], [{"kind": "note", "text": float("nan")}], "finite"),
        (["turns", 0, "report", "changes", 0, "data", "space"], "hanoi", "unknown space"),
        (["turns", 0, "snapshot", "position", "tracks", "aid"], 99, "at turn 0, in its position: .*75"),
        (
            ["turns", 1, "trace"],
            [{"kind": "roll", "reason": "", "dice": "1d6", "faces": 3}],
            "at turn 1, in its reasons: a value should be a .*list, not 3",
        ),
        (["turns", 1, "trace"], [{"kind": "pick"}], "in its reasons: something is missing"),
        (
            ["turns", 0, "report", "changes", 0, "data"],
            {"origin": "hue"},
            "in its report: something is missing",
        ),
        (["turns", 0, "snapshot", "phase"], "Reset", "needs a Coup card"),
    ],
)
def test_a_damaged_export_is_refused(store, path, value, cause):
    data = read(FIXTURES / "export-1.json")
    put(data, path, value)
    with pytest.raises(UserError, match=cause) as caught:
        bring(store, data)
    assert not re.search(r"\w\[\d|\w[._]\w", str(caught.value))
    assert store.games() == []


def paths_in(value, path=()):
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value[:4]):
            yield (*path, key)
            if key not in ("spaces", "trace"):
                yield from paths_in(item, (*path, key))


@pytest.mark.parametrize("source", [FIXTURES / "export-1.json", SAVES / "game-02" / "save-000"])
def test_a_file_with_any_one_value_changed_is_refused_or_can_be_shown_and_played(store, source):
    original, random, accepted = read(source), Random(0), 0
    paths = list(paths_in(original))
    for number in range(120):
        data = copy.deepcopy(original)
        put(
            data, random.choice(paths), random.choice([None, True, False, 0, 1, 125, 2**70, "", "us", [], {}])
        )
        try:
            table = bring(store, data, str(number))
        except UserError:
            continue
        accepted += 1
        assert game_log(table)
        assert totals(table.glance()).changes
        assert by_space(table.glance()).changes
        if table.view().can_redo:
            table.redo()
        play(table, 1)
        while table.view().can_undo:
            table.undo("turn")
    assert 0 < accepted < 120


def test_an_import_never_overwrites_a_game(store):
    before = exported(with_everything(store))
    with pytest.raises(UserError, match="exists already"):
        bring(store, save(), "game")
    assert exported(resume(store)) == before


def check_the_kept_game(table):
    """Only finished turns are pinned, since a later release may ask an unfinished one's questions anew."""
    turns = table.store.turns(table.saved)
    assert [turn.kind for turn in turns[-2:]] == ["player", "correction"]
    assert turns[-2].parent == turns[-1].parent
    assert table.view().turn == turns[-1].id
    assert table.tabletop.position(table.snapshot(turns[-1].id))["tracks"]["aid"] == 33
    assert "Set up the Short scenario" in game_log(table)
    assert play(table, 40).view().turn > turns[-1].id


def test_an_export_of_format_1_opens(store):
    """Never regenerate the fixtures: a new format gets new ones beside them."""
    check_the_kept_game(import_path(store, SHELF, "game", FIXTURES / "export-1.json"))


def test_a_store_of_format_1_opens(tmp_path):
    shutil.copyfile(FIXTURES / "games-1.sqlite3", tmp_path / "games.sqlite3")
    store = Store(tmp_path)
    check_the_kept_game(resume(store))
    store.close()
