import json
import os
import subprocess
import sys

import pytest
from support.playthroughs import assert_as_stored, told
from support.whole_games import bot_game, game_with_players, steps

from emptychair.core.records import Acted, DeedDone
from emptychair.core.trace import of_kind
from emptychair.games.fitl.board.cards import CARDS
from emptychair.games.fitl.board.pieces import FACTIONS
from emptychair.games.fitl.board.scenarios import SCENARIOS
from emptychair.games.fitl.events import EVENTS
from emptychair.games.fitl.rulebook import RULEBOOK


def test_every_side_of_every_event_is_written():
    sides = {(number, side) for number, card in CARDS.items() if not card.is_round for side in card.sides}
    assert set(EVENTS) == sides


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_all_bot_games_end_with_a_winner(scenario):
    assert {bot_game(scenario, seed)[0] for seed in range(30)} <= set(FACTIONS)


def test_games_with_random_players_end_and_play_many_events():
    assert len(set().union(*map(game_with_players, range(25)))) > 100


@pytest.mark.parametrize(("scenario", "seed"), [("short", 1), ("medium", 2), ("full", 3)])
def test_a_stored_playthrough_is_played_the_same(scenario, seed):
    lines = []
    for _, before, after, trace in steps(scenario, seed, traced=True):
        lines += told(RULEBOOK.reporter.report(before, after, trace))
    assert_as_stored(scenario, lines)


def test_one_seed_gives_one_game_whatever_the_hash_seed_and_the_workers():
    def lines(hash_seed, workers):
        options = ["--scenario", "medium", "--games", "12", "--seed", "7", "--jsonl", "--workers", workers]
        command = [sys.executable, "-m", "emptychair", "simulate", *options]
        output = subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": hash_seed})
        return [json.loads(line) for line in output.splitlines()]

    games = lines("1", "1")
    assert games == lines("2", "2")
    assert [(game["winner"], game["turns"]) for game in games] == [
        bot_game("medium", seed) for seed in range(7, 19)
    ]
    assert list(games[0]) == ["seed", "scenario", "winner", "turns", "coups", "margins"]


def test_in_monsoon_no_insurgent_bot_has_a_special_activity_alone():
    operations, turns = {"Rally", "March", "Attack", "Terror"}, 0
    for seed in range(12):
        for _, before, _, trace in steps("medium", seed, traced=True):
            acted = [r for r in of_kind(Acted, trace) if r.action == "op_special"]
            if before.is_monsoon and acted and acted[0].faction in ("nva", "vc"):
                turns += 1
                assert operations & {r.activity for r in of_kind(DeedDone, trace)}
    assert turns > 10
