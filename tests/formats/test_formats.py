"""Every release opens what earlier ones wrote, and refuses what a later one may write.

Each folder here holds one release's samples, from make_fixtures.py. Never change one.
"""

import csv
import gzip
import json
import re
import shutil
import sqlite3
from contextlib import closing
from html import unescape
from pathlib import Path

import pytest
from support.command import emptychair
from support.sittings import GAME, play, play_until
from support.visitor import Visitor

from emptychair.core.errors import UserError
from emptychair.core.questions import Recorded
from emptychair.core.trace import write_trace
from emptychair.editor.cards import write_card
from emptychair.editor.events.event import SIDES, EventBuilder
from emptychair.editor.lists import LISTINGS
from emptychair.editor.overview import entries
from emptychair.games.shelf import Shelf
from emptychair.rules.guided.trial import try_card
from emptychair.table.engine import Engine
from emptychair.table.log import game_log
from emptychair.table.packs.own_pack import OwnPack, import_pack
from emptychair.table.saves.store import Store
from emptychair.table.table import Table
from emptychair.table.transfer.game_files import import_file
from emptychair.web.server import lan_token

RELEASES = sorted(Path(__file__).parent.glob("[0-9]*"))
GAMES = ["Tết", "real", "ended", "india", "evening", "river", "board", "overruled", "practice"]
"""In the order of their exports. An earlier release has only the first few."""
GUIDED_PACKS = ["my-arjuna", "my-lanterns", "my-river-wars"]
NEWER = "newer release, so upgrade Empty Chair"


class Samples:
    def __init__(self, folder):
        self.folder, self.games = folder, GAMES[: len(list(folder.glob("export-*")))]

    def bytes(self, name):
        return gzip.decompress((self.folder / f"{name}.gz").read_bytes())

    def json(self, name):
        return json.loads(self.bytes(name))

    def lines(self, name):
        return [json.loads(line) for line in self.bytes(name).splitlines()]

    def export(self, game):
        return self.json(f"export-{GAMES.index(game) + 1}.json")


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def samples(request):
    return Samples(request.param)


@pytest.fixture
def home(samples, tmp_path, monkeypatch):
    """The data folder as that release left it."""
    shutil.copytree(samples.folder / "packs", tmp_path / "packs")
    (tmp_path / "games.sqlite3").write_bytes(samples.bytes("games.sqlite3"))
    monkeypatch.setenv("EMPTYCHAIR_HOME", str(tmp_path))
    return tmp_path


@pytest.fixture
def shelf(home):
    return Shelf(home / "packs")


@pytest.fixture
def store(home):
    with closing(Store(home)) as opened:
        yield opened


def holds(new, old):
    """Whether the new data says all that the old said. It may have more fields."""
    if isinstance(old, dict):
        return isinstance(new, dict) and all(key in new and holds(new[key], old[key]) for key in old)
    if isinstance(old, list):
        return isinstance(new, list | tuple) and len(new) == len(old) and all(map(holds, new, old))
    return new == old


def shape(record):
    return {key: type(value) for key, value in record.items()}.items()


def without_notes(snapshot):
    """Release 0.2.0 kept two notes in Gandhi's box, which said nothing of the game, at version 1."""
    box = {
        key: value for key, value in snapshot.get("box", {}).items() if key not in ("learned", "tracks_told")
    }
    return snapshot | {"box": box, "format": max(2, snapshot["format"])} if box else snapshot


# Games


each_game = pytest.mark.parametrize(
    ("samples", "game"),
    [pytest.param(one, game, id=f"{one.name}-{game}") for one in RELEASES for game in Samples(one).games],
    indirect=["samples"],
)


@pytest.mark.parametrize("source", ["store", "export"])
@each_game
def test_a_saved_game_opens_whole_and_plays_on(samples, store, shelf, game, source):
    written = samples.export(game)
    if source == "store":
        table = Table(store, shelf, store.find(game))
    else:
        table = import_file(store, shelf, "brought", json.dumps(written).encode())
    turns, view = store.turns(table.saved), table.view()
    assert view.turn == written["head"]
    for turn, old in zip(turns, written["turns"], strict=True):
        assert (turn.parent, turn.kind, turn.answers) == (old["parent"], old["kind"], old["answers"])
        snapshot = table.tabletop.checked(table.snapshot(turn.id), table.pack)
        if "position" in old["snapshot"]:
            assert holds(snapshot, without_notes(old["snapshot"]))
        else:
            # Up to version 2, a guided snapshot was what is now that game's position.
            dice = {"generator": int(snapshot["random"], 16)}
            assert holds(table.tabletop.position(snapshot) | dice, old["snapshot"])
        assert holds(table.report(turn.id).to_json(), old["report"])
        assert write_trace(table.trace(turn.id)) == old["trace"]
        assert table.glance(turn.id).factions
    assert written["turns"][view.turn]["report"]["headline"] in game_log(table)

    # A release may ask an unfinished turn's questions anew, but it must not do so in silence.
    if "starts again" not in view.notice:
        assert holds(table.tabletop.position(view.snapshot), samples.json("positions.json")[game])
        assert bool(view.so_far) == written["turns"][view.turn]["onward"]["is_started"]

    for turn in turns:
        table.go_to(turn.id)
    table.go_to(view.turn)
    play_until(table, lambda later: later.step.kind == "over" or later.turn > turns[-1].id + 1)
    while table.view().can_undo:
        table.undo("turn")
    assert table.view().turn == 0


@each_game
def test_a_position_imports_as_it_was_exported(samples, store, shelf, game):
    position = samples.json("positions.json")[game]
    table = import_file(store, shelf, "brought", json.dumps(position).encode())
    found = table.tabletop.position(table.view().snapshot)
    assert set(position.pop("bot_deck")) <= set(found["bot_deck"])
    assert holds(found, position)
    assert game_log(play(table, 5))


def test_a_bots_turn_that_is_played_again_rejoins_the_line_that_was_saved(store, shelf):
    table = Table(store, shelf, store.find("Tết"))
    table.go_to(1)
    table.go()
    assert (table.saved.head, table.view().can_redo) == (2, True)


def test_a_guided_position_finds_the_owners_pack_or_asks_for_it(samples, store, shelf, tmp_path):
    india, river = (json.dumps(samples.json("positions.json")[game]).encode() for game in ("india", "river"))
    assert "coast" in import_file(store, shelf, "brought", india).pack.columns["raj"]
    with pytest.raises(UserError, match="import the game's pack first"):
        import_file(store, Shelf(tmp_path / "elsewhere"), "stranger", river)


def test_a_backup_brings_back_every_game_and_pack(samples, tmp_path, monkeypatch):
    """The first release had no backups but copies of its store, which hold no packs."""
    is_whole = (samples.folder / "backup.sqlite3.gz").exists()
    (backup := tmp_path / "copy.sqlite3").write_bytes(
        samples.bytes("backup.sqlite3" if is_whole else "games.sqlite3")
    )
    monkeypatch.setenv("EMPTYCHAIR_HOME", str(home := tmp_path / "empty"))
    assert emptychair("restore", backup).status == 0
    with closing(Store(home)) as store:
        assert {saved.name for saved in store.games()} == set(samples.games)
    assert (home / "packs" / "my-arjuna.toml").exists() == is_whole


def test_a_bug_report_can_be_played_again(samples, tmp_path):
    report = samples.json("bug-report.json")
    pack = Shelf().pack(GAME, report["pack_version"].partition("@")[0])
    outcome = Engine(GAME.tabletop, pack, report["snapshot"], tmp_path / "new.json").run(report["answers"])
    assert outcome.snapshot["position"]["sequence"]["passed"] == ["us"]


def test_phones_keep_their_token(tmp_path):
    (tmp_path / "lan-token").write_bytes(b"0123456789abcdef" * 2)
    assert lan_token(tmp_path) == "0123456789abcdef" * 2


# Packs


@pytest.mark.parametrize("name", ["house", "stricter", "whole"])
def test_a_bot_pack_loads_without_faults_and_plays(samples, home, shelf, name):
    (home / "packs" / "whole.toml").write_bytes(samples.bytes("whole-pack.toml"))
    assert "no faults" in emptychair("pack", "check", name).out
    pack = shelf.pack(GAME, name)
    assert ("bold_rally" in pack.instructions["nva"]) == (name != "whole")
    assert all(GAME.simulator.play("full", pack, seed).turns for seed in range(3))


def test_packs_may_still_use_every_name(samples):
    assert set(samples.json("vocabulary.json")) <= {*GAME.vocabulary.terms, *GAME.vocabulary.views}


@pytest.mark.parametrize("name", GUIDED_PACKS)
def test_a_guided_pack_loads_and_opens_in_the_editor_with_its_earlier_versions(shelf, tmp_path, name):
    own = OwnPack(shelf, name)
    pack, draft = own.load(), own.draft()
    assert "no faults" in emptychair("pack", "check", name).out
    for entry in entries(pack):
        if entry.kind == "event":
            event = EventBuilder(draft, entry.target.name)
            for side in SIDES:
                shown = [lines[0].whole or lines[0].phrases for lines in event.lines(side)]
                assert all(shown)
                assert len(shown) == len(getattr(pack.event_cards[entry.target.name], side))
        elif entry.kind != "card":
            assert all(LISTINGS[entry.kind].write(draft, entry.target))
    for card in pack.cards:
        assert write_card(draft, card).startswith(f"Card {card}, ")
        assert try_card(pack, card, 1, Recorded()).report.reasons
    assert import_pack(Shelf(tmp_path / "elsewhere"), own.export().encode()).load().data == pack.data
    assert own.versions()
    for number, path in own.versions().items():
        own.restore(number)
        assert own.path.read_bytes() == path.read_bytes()


# What scripts read. A fix to the rules may change the values, so only the fields are held.


def test_step_takes_the_same_requests_and_replies_with_the_same_fields(samples, home):
    out = emptychair("step", typed=samples.bytes("step-requests.jsonl")).out
    replies, before = [json.loads(line) for line in out.splitlines()], samples.lines("step-replies.jsonl")
    for new, old in zip(replies, before, strict=True):
        assert new.keys() >= old.keys()
        for part in old.keys() & {"position", "asks"}:
            assert shape(old[part]) <= shape(new[part])
    assert holds(replies[0]["position"], before[0]["position"])

    def fields(replies):
        return {(record["kind"], key) for one in replies for record in one.get("trace", ()) for key in record}

    assert fields(before) <= fields(replies)


@pytest.mark.parametrize("command", [["simulate"], ["compare", "trung", "house"]], ids=lambda words: words[0])
def test_the_labs_files_keep_their_fields_and_sections(samples, home, command):
    lines, figures, sheet = (home / name for name in ("lines.jsonl", "report.jsonl", "report.csv"))
    outputs = ["--out", lines, "--report", figures, "--report", sheet]
    assert emptychair(*command, "--scenario", "short", "--games", 3, *outputs).status == 0

    def both(path, read):
        contents = path.read_bytes(), samples.bytes(f"{command[0]}-{path.name}")
        return [list(read(content.decode("utf-8-sig").splitlines())) for content in contents]

    for new, old in zip(*both(lines, lambda text: map(json.loads, text)), strict=True):
        assert shape(old) <= shape(new)
    for new, old in (both(figures, lambda text: map(json.loads, text)), both(sheet, csv.DictReader)):
        assert (new[0], list(new[0])) == (old[0], list(old[0]))
        assert new[0]["name"] == "format"
        kept = [{row["section"] for row in rows} for rows in (new, old)]
        assert kept[1] <= kept[0]


# Newer versions, which may have any field


def newer(data):
    return {"novelty": 1} | data | {"format": 99}


def test_a_newer_store_is_refused_and_left_alone(home):
    with closing(sqlite3.connect(path := home / "games.sqlite3")) as database:
        database.execute("PRAGMA user_version = 99")
    before, ran = path.read_bytes(), emptychair("list")
    assert (ran.status, path.read_bytes()) == (2, before)
    assert NEWER in ran.err


@pytest.mark.parametrize("game", ["Tết", "india"])
def test_a_newer_export_snapshot_or_position_is_refused(samples, store, shelf, game):
    export, position = samples.export(game), samples.json("positions.json")[game]
    first, *rest = export["turns"]
    inside = export | {"turns": [first | {"snapshot": newer(first["snapshot"])}, *rest]}
    for data in (newer(export), inside, newer(position)):
        with pytest.raises(UserError, match=NEWER):
            import_file(store, shelf, "brought", json.dumps(data).encode())
    assert len(store.games()) == len(samples.games)


def test_a_newer_step_request_is_refused(samples, home):
    request = samples.lines("step-requests.jsonl")[0]
    for data in (newer(request), request | {"position": newer(request["position"])}):
        assert NEWER in json.loads(emptychair("step", typed=json.dumps(data).encode()).out)["error"]


@pytest.mark.parametrize(
    ("pack", "command"),
    [
        ("house", "pack check house"),
        ("house", "new game --scenario short --pack stricter"),
        ("house", "simulate --scenario short --pack house"),
        ("my-arjuna", "new game --pack arjuna"),
        ("my-river-wars", "new game --pack river-wars"),
        ("house", "new game --pack house"),
    ],
)
def test_a_newer_pack_is_refused_and_left_alone(home, pack, command):
    path = home / "packs" / f"{pack}.toml"
    path.write_bytes(content := re.sub(rb"format = \d", b"novelty = 1\nformat = 99", path.read_bytes()))
    ran = emptychair(*command.split())
    assert (ran.status, path.read_bytes()) == (2, content)
    assert NEWER in ran.err


def test_the_editor_does_not_import_a_newer_pack(shelf):
    with pytest.raises(UserError, match=NEWER):
        import_pack(shelf, b'format = 99\nname = "arjuna"\nnovelty = 1')


@each_game
def test_the_reasons_of_a_saved_turn_still_show(samples, store, shelf, game):
    table, visitor = Table(store, shelf, store.find(game)), Visitor(store, shelf)
    for turn in [turn for turn in samples.export(game)["turns"] if turn["kind"] == "bot"][:3]:
        address, names = f"/games/{table.saved.id}/turns/{turn['id']}/why", table.glance(turn["id"]).names
        assert re.search(r'class="because">\w', visitor.get(address).body)
        for pick in [record for record in turn["trace"] if record["kind"] == "pick"][:1]:
            shown = unescape(visitor.get(f"{address}?space={pick['space']}").body)
            assert re.search(
                f"(chose|tried|from|for) {names[pick['space']]}|{names[pick['space']]} lost", shown
            )
