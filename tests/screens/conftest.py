from contextlib import closing

import pytest
from support.visitor import Visitor

from emptychair.games.shelf import Shelf
from emptychair.table.saves.store import Store


@pytest.fixture
def visitor(tmp_path):
    with closing(Store(tmp_path)) as store:
        yield Visitor(store, Shelf(tmp_path / "packs"))


@pytest.fixture
def game(visitor):
    """The address of a new game of bots alone."""
    return visitor.post("/new", name="Tracked", scenario="short", seed=1).location


@pytest.fixture
def guided_game(visitor):
    return visitor.post("/guided", pack="lanterns", players="watch", seed=13).location
