"""A turn's report, derived from its trace and the positions before and after it."""

from collections.abc import Sequence

from emptychair.bot.reasons import explain
from emptychair.core.report import Report
from emptychair.core.trace import Record
from emptychair.games.fitl.report.changes import changes_between
from emptychair.games.fitl.report.headline import DISPLAY_NAMES, headline, own_words
from emptychair.games.fitl.state import State


def report(before: State, after: State, trace: Sequence[Record]) -> Report:
    reasons = tuple(explain(trace, DISPLAY_NAMES, own_words))
    return Report(headline(trace), changes_between(before, after, trace), reasons)
