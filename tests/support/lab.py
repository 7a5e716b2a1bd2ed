"""Ways to run the lab's commands, in this process or in one of their own."""

import json
import subprocess
import sys
import time
from functools import cache

from emptychair.games.fitl.game import FireInTheLake
from emptychair.games.registry import installed_games
from emptychair.games.shelf import Shelf
from emptychair.table.table import new_game
from support.tables import pack

COMMAND = [sys.executable, "-m", "emptychair"]


@cache
def line(seed, scenario="short"):
    """What `simulate --jsonl` should print for a seed, straight from the engine."""
    result = FireInTheLake().simulator.play(scenario, pack(), seed)
    return json.dumps({"seed": seed, "scenario": scenario, **result.to_json()})


def overlay(folder, text="", name="house"):
    path = folder / "overlay.toml"
    path.write_text(f'format = 1\nname = {json.dumps(name)}\nextends = "trung"\n{text}', encoding="utf-8")
    return path


def start(*arguments, **options):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    return subprocess.Popen([*COMMAND, *map(str, arguments)], **pipes, **options)


def wait_for(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


def late_game(store, name="game"):
    """The last Coup comes next, so that the games are quick to play out."""
    options = {"scenario": "short", "components": {"events": "virtual"}}
    table = new_game(store, Shelf(), name, installed_games()["fitl"], options, seed=1)
    table.correct({"position": {"coups_played": 2, "next_card": 128}})
    return table
