import pytest

from emptychair.games.shelf import Shelf
from emptychair.table.saves.store import Store


@pytest.fixture
def shelf(tmp_path):
    return Shelf(tmp_path / "packs")


@pytest.fixture
def store(tmp_path):
    opened = Store(tmp_path)
    yield opened
    opened.close()
