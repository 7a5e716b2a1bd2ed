import pytest
from hypothesis.internal.conjecture import providers

from emptychair.games.shelf import Shelf
from emptychair.table.saves.store import Store

# Hypothesis mixes in numbers from whichever of our modules happen to be loaded, and has no setting to stop
# that. A seeded test would then draw other examples when it runs after other tests.
providers._get_local_constants = lambda: providers._local_constants


@pytest.fixture
def shelf(tmp_path):
    return Shelf(tmp_path / "packs")


@pytest.fixture
def store(tmp_path):
    opened = Store(tmp_path)
    yield opened
    opened.close()
