"""How a player who runs the bots for practice is doing, in the turn under way or the one just played."""

from typing import NamedTuple

from emptychair.core.decisions import PRACTICE
from emptychair.core.records import Abandoned, BotCard, Practised
from emptychair.core.trace import of_kind
from emptychair.table.table import Table


class Marked(NamedTuple):
    guesses: list[Practised]
    card: str
    """The bot card in hand and its side, while a question waits."""


def marked(table: Table) -> Marked | None:
    view = table.view()
    is_asked = view.question is not None and view.question.purpose == PRACTICE
    trace = view.trace if view.so_far else table.trace(view.turn)
    guesses = of_kind(Practised, trace)
    if not (guesses or is_asked):
        return None
    cards = [record for record in view.trace if isinstance(record, BotCard | Abandoned)]
    drawn = cards[-1] if cards and isinstance(cards[-1], BotCard) else None
    return Marked(guesses, f"{drawn.side} of card {drawn.card}" if drawn else "")
