"""The eligibility chart: Event, Operation or Pass."""

from collections.abc import Iterator, Sequence

from emptychair.bot.language.scope import Scope
from emptychair.bot.pack.chart import ChartRow, Outlook
from emptychair.bot.play.findings import check
from emptychair.core.records import ChartRead
from emptychair.core.sequence import ACTIONS, LIMITED_OP, OP_ONLY, OP_SPECIAL, PASS


def chart_actions(rows: Sequence[ChartRow], scope: Scope, outlook: Outlook) -> Iterator[str]:
    """The action of each row that holds, and then Pass. A row whose action is not open is skipped.

    A bot takes the first, and reads on only if none of its cards gives it an Operation.
    """
    is_first, allowed = outlook.is_first, (PASS, *outlook.open_actions)
    if OP_SPECIAL in allowed and not is_first:
        allowed += (OP_ONLY, LIMITED_OP)
    if scope.trace.on:
        scope.trace.add(ChartRead(scope.faction, first=is_first))
    for row in rows:
        action = row.action
        if action in allowed and (not (test := row.test) or check(test, scope, ACTIONS[action])):
            yield action
    yield PASS
