"""A second game with rules needs nothing but its own file and a pack."""

import re
from contextlib import closing
from html import unescape

import pytest
from support.command import emptychair
from support.ridges import Ridges
from support.visitor import Visitor

from emptychair.games.registry import installed_games
from emptychair.games.shelf import Shelf
from emptychair.table.saves.store import Store


@pytest.fixture(autouse=True)
def installed(tmp_path, monkeypatch):
    monkeypatch.setenv("EMPTYCHAIR_HOME", str(tmp_path))
    monkeypatch.setitem(installed_games(), "ridges", Ridges())


def test_it_plays_on_the_page_in_its_own_words(tmp_path):
    with closing(Store(tmp_path)) as store:
        visitor = Visitor(store, Shelf())
        game = visitor.post("/new", game="ridges", name="R", scenario="year", players="hill", seed=3).location
        seen = [visitor.get(game).body]
        while "Game over" not in seen[-1]:
            seen.append(visitor.get(f"{game}?on=1").body)
            offered = re.findall(r'name="answer" value="([^"]+)"', seen[-1])
            answer = next((id for id in ("event", "done") if id in offered), offered and offered[0])
            in_a_space = re.search(r'name="answers" value="([^"]+)"', seen[-1])
            if in_a_space and answer != "done":
                seen.append(visitor.tap(game, "answer", answers=unescape(in_a_space[1])))
            else:
                seen.append(visitor.tap(game, "answer", answer=answer) if answer else visitor.tap(game, "go"))
        screens = " ".join([*seen, *(visitor.get(f"{game}/{tab}").body for tab in ("standing", "history"))])
    assert all(word in screens for word in ("Winter: Harvest Phase", "Vale: Muster", "Herder"))
    assert not re.search("Coup|Monsoon|Pivotal|Econ", screens)


def test_it_plays_in_the_terminal():
    assert (
        emptychair(
            "new", "r", "--scenario", "year", "--play", "hill", "--events", "virtual", "--seed", 3
        ).status
        == 0
    )
    ran = emptychair("play", "r", typed=b"\npass\n" * 30)
    assert "Vale: Muster" in ran.out
    assert "The game is over: Vale wins" in ran.out


def test_it_is_simulated():
    ran = emptychair("simulate", "--scenario", "year", "--games", 20, "--workers", 1)
    assert (ran.status, "Hill" in ran.out, "Winter" in ran.out, "Coup" in ran.out) == (0, True, True, False)
