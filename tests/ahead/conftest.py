import pytest

from emptychair.ahead.advice import advise
from emptychair.ahead.replies import _tallies
from emptychair.ahead.search import plan_for_phase, weigh, weigh_held_card


@pytest.fixture
def forget():
    """Call it between two searches, so that the second is no copy of the first."""
    return lambda: [kept.cache_clear() for kept in (weigh, plan_for_phase, weigh_held_card, advise, _tallies)]
