import pytest

from emptychair.ahead.advice import advise
from emptychair.ahead.search import weigh


@pytest.fixture
def forget():
    """Call it between two searches, so that the second is no copy of the first."""
    return lambda: (weigh.cache_clear(), advise.cache_clear())
