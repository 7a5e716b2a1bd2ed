from math import log

import pytest
from support.command import emptychair
from support.lab import overlay
from support.sittings import GAME, SHELF
from support.tables import pack

from emptychair.ahead.chances import chances
from emptychair.core.errors import UserError
from emptychair.games.fitl.rulebook import RULEBOOK
from emptychair.lab.self_play import positions


def surprise(model, seeds):
    """The mean log loss on games of printed bots. Guessing evenly scores log 4."""
    losses = []
    for seed in seeds:
        said = [
            (match.state, chances(seat, match.deck))
            for match, seat in positions(RULEBOOK, model, "short", seed)
        ]
        losses += [-log(row[state.winner]) for state, row in said]
    return sum(losses) / len(losses)


def test_the_shipped_model_foresees_the_winner_of_games_that_it_never_saw():
    assert surprise(pack(), range(20)) < 0.8 * log(4)


def test_fit_gives_the_same_file_again_and_a_pack_can_play_by_it(tmp_path):
    folder = tmp_path / "house"
    folder.mkdir()
    overlay(folder, '[foresight]\nfacts = ["patronage", "on_map.vc_bases"]\n')
    with pytest.raises(UserError, match="the weights do not match the facts"):
        GAME.load_pack(str(folder), GAME.shipped_packs())
    weights, again = folder / "weights.toml", tmp_path / "again.toml"
    weights.write_text("[foresight]\noutputs = []\n", encoding="utf-8")
    for out in (again, weights):
        ran = emptychair(
            "fit", "--pack", folder, "--scenario", "short", "--games", 10, "--rounds", 2, "--out", out
        )
        assert ran.status == 0, ran.err
    assert weights.read_bytes() == again.read_bytes()
    fitted = SHELF.pack(GAME, str(folder))
    assert surprise(fitted, range(12)) != surprise(pack(), range(12))
    assert GAME.simulator.play("short", fitted, 0, levels={"vc": "sharp"}).turns > 0
