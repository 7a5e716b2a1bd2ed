import re
from contextlib import closing
from copy import deepcopy
from functools import partial

import pytest
from support.lab import wait_for
from support.tables import pack

from emptychair.core.questions import Recorded
from emptychair.games.fitl.game import FireInTheLake
from emptychair.games.shelf import Shelf
from emptychair.lab.forecaster import BackgroundForecaster
from emptychair.lab.jobs import Bots, RestOfGame
from emptychair.lab.odds import running_odds
from emptychair.table.saves.store import Store
from emptychair.table.table import new_game

GAME = FireInTheLake()
VIRTUAL = {"components": {"events": "virtual"}}


def after(steps, snapshot):
    for _ in range(steps):
        snapshot = GAME.tabletop.play(snapshot, pack(), Recorded()).snapshot
    return snapshot


def opening(**options):
    return GAME.tabletop.new({"scenario": "medium"} | options, pack(), 1).snapshot


def endings(snapshot, games=5):
    return [GAME.simulator.play_out(snapshot, pack(), seed) for seed in range(games)]


@pytest.fixture(scope="module")
def middle():
    return after(45, opening(**VIRTUAL))


@pytest.fixture(scope="module")
def bots():
    return Bots.of(GAME, pack())


def test_odds_do_not_depend_on_the_hidden_order_of_any_deck(middle):
    other = deepcopy(middle)
    other["deck"]["random"], other["random"] = middle["random"], middle["deck"]["random"]
    other["position"]["bot_deck"].reverse()
    assert after(8, other)["deck"]["seen"] != after(8, middle)["deck"]["seen"]
    assert endings(other) == endings(middle)
    assert len({str(ending) for ending in endings(middle)}) > 1


def test_odds_follow_what_is_on_the_table(middle):
    ahead = deepcopy(middle)
    ahead["position"]["tracks"]["patronage"] = 75
    assert {ending.winner for ending in endings(ahead)} == {"arvn"}


def test_the_deal_fits_the_piles():
    """One card is left in the first pile and no Coup has come, so it comes next."""
    snapshot = opening(**VIRTUAL)
    snapshot["position"] |= {"card": 1, "next_card": 2}
    snapshot["position"]["tracks"]["patronage"] = 75
    snapshot["deck"] |= {"seen": list(range(1, 13)), "drawn": 12}
    assert all(ending.rounds == 1 and ending.turns <= 8 for ending in endings(snapshot))


@pytest.mark.parametrize("players", [["us"], ["vc"], ["us", "arvn", "nva", "vc"]])
def test_bots_take_the_players_seats_even_before_a_real_card_is_turned(players):
    snapshot = opening(players=players)
    before = deepcopy(snapshot)
    assert all(ending.turns > 0 and ending.rounds > 0 for ending in endings(snapshot, 2))
    assert snapshot == before


def test_a_lone_player_still_cannot_win_before_the_last_coup():
    def coups_when_arvn_wins(**options):
        snapshot = opening(players=["arvn"], **options)
        snapshot["position"]["tracks"]["patronage"] = 75
        return {ending.rounds for ending in endings(snapshot, 4) if ending.winner == "arvn"}

    assert coups_when_arvn_wins() == {3}
    assert coups_when_arvn_wins(players_win_early=True) == {1}


def odds_after_each(job, games):
    return list(running_odds(job, games, map(job.play, range(games))))


def test_odds_sharpen_as_games_finish(bots, middle):
    steps = odds_after_each(RestOfGame(bots, middle), 12)
    assert [(odds.games, odds.is_final) for odds in steps] == [(games, games == 12) for games in range(1, 13)]
    assert sum(prospect.chance for prospect in steps[-1].prospects) == pytest.approx(1)
    for early, late in zip(steps[0].prospects, steps[-1].prospects, strict=True):
        assert late.low <= late.chance <= late.high
        assert late.high - late.low < early.high - early.low


def test_the_forecaster_answers_at_once_and_follows_the_position(bots, middle):
    forecaster, start = BackgroundForecaster(games=10), opening()
    odds = partial(forecaster.odds, GAME, pack())
    try:
        assert odds(start).games == 0
        wait_for(lambda: odds(start).games)
        assert odds(middle).games == 0
        wait_for(lambda: odds(middle).is_final)
        assert odds(middle) == odds_after_each(RestOfGame(bots, middle), 10)[-1]
    finally:
        forecaster.stop()


def test_the_command_shows_each_chance_and_the_assumption(run, home):
    with closing(Store(home)) as store:
        new_game(store, Shelf(), "Tuesday", GAME, {"scenario": "short", "players": ["us"]})
    ran = run("odds", "Tuesday", "--games", 4)
    assert re.findall(r"(\w+) +\d+% +\(\d+% to \d+%\)", ran.out) == ["US", "ARVN", "NVA", "VC"]
    assert "From 4 games" in ran.out
    assert "a bot plays every seat from here on, yours too" in ran.out
    assert run("odds", "Wednesday").status == 2


def test_odds_can_start_from_any_step_of_a_coup_round():
    snapshot, phases = opening(**VIRTUAL), set()
    while snapshot["position"]["coups_played"] == 0:
        snapshot = after(1, snapshot)
        if snapshot["phase"]:
            phases.add(snapshot["phase"])
            assert endings(snapshot, 1)[0].rounds > 1
    assert len(phases) == 5
