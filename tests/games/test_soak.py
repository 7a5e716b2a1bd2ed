"""The command for the long runs, on a few fixed seeds."""

import re

import pytest
from support import soak


@pytest.mark.parametrize(("part", "seed"), [("fitl-table", 1), ("gandhi-table", 25)])
def test_a_saved_game_is_played_to_its_end_beside_the_model_table(part, seed, capsys):
    assert soak.soak(part, seed, 1) == []
    assert re.search(r"1 games, 0 failed.*\n.*\d\d+ steps", capsys.readouterr().out)


def test_games_of_bots_are_counted_by_their_winners(capsys):
    assert soak.soak("short", 0, 4) == []
    assert sum(map(int, re.findall(r"(\d+) \(\d+\.\d%\)", capsys.readouterr().out))) == 4


def test_a_failure_is_printed_with_its_seed_and_the_run_goes_on(capsys, monkeypatch):
    monkeypatch.setitem(soak.PARTS, "faulty", ("", lambda _, seed: {"games": 1 // (seed != 8)}))
    assert soak.soak("faulty", 7, 3) == [8]
    assert re.search(r"(?s)seed 8 failed.*ZeroDivisionError.*\n2 games\n", capsys.readouterr().out)
