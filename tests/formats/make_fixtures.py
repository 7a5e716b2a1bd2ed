"""Writes a sample of every stored format into a new folder, which is then never changed.

At a release that adds or changes a format: PYTHONPATH=tests python tests/formats/make_fixtures.py
"""

import gzip
import json
import os
import re
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing, suppress
from importlib.metadata import version
from itertools import count
from pathlib import Path

from support import gandhi_tables, stand_in
from support.sittings import GAME, REAL, act, play, play_until, start, with_us_first

from emptychair.editor.cards import read_card, write_card
from emptychair.editor.draft import Target
from emptychair.editor.lists import LISTINGS, read_listing
from emptychair.editor.overview import entries
from emptychair.games.shelf import Shelf
from emptychair.table.engine import EngineError
from emptychair.table.overruling import decisions_of
from emptychair.table.packs.own_pack import OwnPack, create_pack
from emptychair.table.packs.toml_edits import plainly_edited
from emptychair.table.saves.store import Store
from emptychair.table.starting import new_guided_game
from emptychair.table.table import new_game

OUT = Path(__file__).with_name(version("emptychair"))

HOUSE_RULES = """
[shorthands]
open_city = "city and not coin_cubes"

[cards.P]
front = [{ test = "available.nva_guerrillas > 0", no = "flip" }, { operation = "bold_rally" }]

[instructions.nva.bold_rally]
activity = "rally"
roll = true
steps = [{ do = "guerrillas", limit = 2, column = [{ prefer = "open_city" }, "place_forces"] }]

[moves.operations.keep.garrison]
says = "Two Troops stay at a Base"
factions = ["nva"]
when = "nva_bases"
pieces = "nva_troops"
until = "nva_troops >= 2"

[ratings]
9.us = "playable unshaded"
"""


def run(*arguments, typed=""):
    command = [sys.executable, "-m", "emptychair", *map(str, arguments)]
    return subprocess.run(command, input=typed, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout


def keep(name, content):
    content = content.encode() if isinstance(content, str) else content
    (path := OUT / name).parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(gzip.compress(content, mtime=0) if name.endswith(".gz") else content)


def bot_packs(home):
    run("pack", "copy", "trung", "house")
    with (home / "packs" / "house.toml").open("a", encoding="utf-8") as file:
        file.write(HOUSE_RULES)
    run("pack", "copy", "house", "stricter")
    run("pack", "copy", GAME.shipped_packs()["trung"], home / "whole.toml")
    # The fitted model is half of the file, and each refit would change it.
    whole = plainly_edited((home / "whole.toml").read_text(encoding="utf-8"), [(("foresight",), None)])
    keep("whole-pack.toml.gz", whole)
    keep("vocabulary.json.gz", json.dumps(sorted([*GAME.vocabulary.terms, *GAME.vocabulary.views])))


def guided_packs(shelf):
    def enter(own, kind, text, *at):
        draft = own.draft()
        read_listing(draft, kind, Target(*at), text, is_whole=True)
        own.save(draft.edits)

    arjuna = OwnPack(shelf, "arjuna")
    enter(arjuna, "column", "most Population\nno Unrest\nnext to a port", "raj", "coast")
    enter(arjuna, "moves", "origin: most Population\nkeep: one piece\nmove: the rest", "", "moves")
    draft = arjuna.draft()
    read_card(draft, stand_in.cards_of("Congress"))
    arjuna.save(draft.edits)
    enter(arjuna, "priorities", stand_in.PRIORITIES, "congress")
    enter(arjuna, "round", stand_in.ROUNDS["congress"], "congress")
    river = create_pack(shelf, "River Wars", "North | 2\nSouth Bank | 3")
    enter(river, "facts", "Tide | track | 1 to 4\nFlooded\nDepth | permanent | 0 to 3")
    enter(river, "spaces", "Upper Vale, 2\nSão Tomé, 0")
    # Saving each entry as the editor shows it gives a pack with every kind of entry that the editor writes.
    lanterns = OwnPack(shelf, "lanterns")
    draft = lanterns.draft()
    for entry in entries(lanterns.load()):
        if entry.kind == "card" and entry.target.name:
            read_card(draft, write_card(draft, entry.target.name))
        elif entry.kind in LISTINGS and entry.level != "missing":
            text = "\n".join(LISTINGS[entry.kind].write(draft, entry.target))
            read_listing(draft, entry.kind, entry.target, text, is_whole=True)
    lanterns.save(draft.edits)


def games(store, shelf):
    """Between them: each kind of turn, a branch, an undo, an overrule, an ending and unfinished turns."""
    table = start(store, "Tết")
    table.correct({"position": {"next_card": 128}})
    play_until(table, lambda view: view.step.kind == "coup")
    play_until(table, lambda view: view.step.kind == "bot")
    table.correct({"position": {"sequence": {"eligible": ["us", "arvn", "nva", "vc"], "acted": []}}})
    with_us_first(table).answer("pass")
    table.undo()
    table.correct({"position": {"tracks": {"aid": 33}}})
    for answer in ("op_special", "train", "saigon"):
        table.answer(answer)
    for _ in range(2):
        act(table)
    table.undo()

    options = {"scenario": "medium", "players": ["vc"], "components": REAL}
    table = new_game(store, shelf, "real", GAME, options, pack="stricter", seed=2)
    play_until(table, lambda view: view.turn > 2 and view.step.kind == "bot" and view.so_far)

    table = start(store, "ended", players=[])
    table.correct({"position": {"coups_played": 2, "next_card": 128}})
    play_until(table, lambda view: view.step.kind == "over")

    run("new", "india", "--pack", "arjuna", "--play", "raj", "--seed", "1")
    naming = ["Great Bengal Famine", "muslim", "rev", "raj", "none", "skip"]
    turns = [
        "",
        "event",
        "punjab",
        "assam, baluchistan, northwest",
        "set punjab unrest 1",
        "",
        "operation with",
    ]
    run("play", "india", typed="\n".join([*naming, *turns, ""]))
    play(new_guided_game(store, shelf, "evening", "lanterns", {"dice": "real"}, 1), 14)
    new_guided_game(store, shelf, "river", "river-wars", {"players": ["north"]}, 1)

    table = gandhi_tables.lay_out(gandhi_tables.start(store, shelf, name="board"))
    for step in count():
        if table.pack.rulings and table.view().so_far:
            break
        gandhi_tables.act(table, step)

    table = start(store, "overruled", players=[])
    play_until(table, lambda view: decisions_of(table, view.turn))
    decided = decisions_of(table, table.saved.head)[0]
    other = next(choice.id for choice in decided.decision.choices if choice.id != decided.taken)
    table.overrule(table.saved.head, 0, other)

    # It stops between turns, so that it holds whatever the Understudy would do next.
    table = gandhi_tables.start(store, shelf, name="practice", scenario="practice", players=[])
    play_until(table, lambda view: view.turn > 2)


def bug_report(folder):
    class Failing(type(GAME.tabletop)):
        def play(self, snapshot, pack, answers):
            if not (outcome := super().play(snapshot, pack, answers)).question:
                raise ZeroDivisionError("a made-up fault")
            return outcome

    with closing(Store(folder)) as store, suppress(EngineError):
        table = with_us_first(start(store))
        table.tabletop = Failing(*GAME.tabletop._editions)
        table.answer("pass")
    report = json.loads(next(folder.glob("bug-report-*.json")).read_bytes())
    report["error"] = re.sub(r'File ".*[/\\]', 'File "', report["error"])
    keep("bug-report.json.gz", json.dumps(report))


def steps():
    request = GAME.demos["trung"].request
    coup = request["position"] | {"card": 128}
    requests = [request, {"position": request["position"]}, {"position": coup, "seed": 1, "ties": "first"}]
    requests.append({"position": request["position"], "answers": ["southern-laos"], "pack": "house"})
    lines = "".join(json.dumps(request) + "\n" for request in [*requests, {"position": {}}])
    keep("step-requests.jsonl.gz", lines)
    keep("step-replies.jsonl.gz", run("step", typed=lines))


def lab(folder):
    for name, command in (("simulate", ["simulate"]), ("compare", ["compare", "trung", "house"])):
        files = [folder / f"{name}-{part}" for part in ("lines.jsonl", "report.jsonl", "report.csv")]
        outputs = ["--out", files[0], "--report", files[1], "--report", files[2]]
        run(*command, "--scenario", "short", "--games", 3, *outputs)
        for path in files:
            keep(f"{path.name}.gz", path.read_bytes())


def main(home):
    OUT.mkdir()
    os.environ["EMPTYCHAIR_HOME"] = str(home)
    shelf, standing = Shelf(home / "packs"), {}
    bot_packs(home)
    guided_packs(shelf)
    with closing(Store(home)) as store:
        games(store, shelf)
        for saved in store.games():
            standing[saved.name] = json.loads(run("export", saved.name, "--position"))
            keep(f"export-{saved.id}.json.gz", run("export", saved.name))
    keep("positions.json.gz", json.dumps(standing))
    run("backup", home / "backup.sqlite3")
    keep("backup.sqlite3.gz", (home / "backup.sqlite3").read_bytes())
    with closing(sqlite3.connect(store.path)) as database:
        database.execute("VACUUM")
    keep("games.sqlite3.gz", store.path.read_bytes())
    for path in (home / "packs").rglob("*.toml"):
        keep(path.relative_to(home).as_posix(), path.read_bytes())
    bug_report(home / "failing")
    steps()
    lab(home)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
