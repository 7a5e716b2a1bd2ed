import pytest
from support.sittings import SHELF

from emptychair.table.store import Store


@pytest.fixture
def store(tmp_path):
    store = Store(tmp_path)
    yield store
    store.close()


@pytest.fixture
def shelf():
    return SHELF
