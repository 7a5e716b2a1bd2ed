import pytest

from emptychair.ahead.search import weigh


@pytest.fixture
def forget():
    """Call it between two searches, so that the second is no copy of the first."""
    return weigh.cache_clear
