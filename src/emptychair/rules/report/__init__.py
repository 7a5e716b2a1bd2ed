"""A turn's report, derived from its trace and the positions before and after it."""

from collections.abc import Iterable, Sequence
from operator import itemgetter
from typing import Any

from emptychair.bot.play.reasons import explain
from emptychair.core.ledger import Line, Passage, plain_lines
from emptychair.core.records import ActivityBegun, DeedDone, Moved, Roll, Told, TurnBegun
from emptychair.core.report import Change, Report
from emptychair.core.story import News, Story
from emptychair.core.trace import Record, of_kind
from emptychair.rules.report.changes import piece_changes, step_of
from emptychair.rules.report.headline import Wording
from emptychair.rules.report.lines import map_lines, rest_lines
from emptychair.rules.report.off_map import cylinder_changes, track_changes
from emptychair.rules.report.story import story
from emptychair.rules.state import State

_MOST_ROLLS = 3


class Reporter:
    wording = Wording

    def report(self, before: State, after: State, trace: Sequence[Record]) -> Report:
        words = self.wording(after.board, trace)
        reasons = tuple(explain(trace, words.names, words.own_words))
        return Report(
            words.headline() + _own_rolls(before, trace), self.changes(before, after, trace), reasons
        )

    def story(self, before: State, after: State, trace: Sequence[Record]) -> Story:
        return story(before, after, trace, self.own_news(before, after))

    def changes(self, before: State, after: State, trace: Sequence[Record] = ()) -> tuple[Change, ...]:
        steps = [step_of(before, one.origin, one.destination, one.pieces) for one in of_kind(Moved, trace)]
        return (*piece_changes(before, after, steps), *self._off_map(before, after), *told_changes(trace))

    def lines(self, passage: Passage[State], orders: Sequence[Change] = ()) -> list[Line]:
        """`orders` say what else to do, with the decks or as a bot's card says."""
        old, new = passage.old_map, passage.new_map
        told, steps = (
            [
                step_of(old, *itemgetter("origin", "destination", "pieces")(order.data))
                for order in given
                if order.kind == "move"
            ]
            for given in (passage.undone, passage.done)
        )
        on_map = map_lines(old, new, piece_changes(old, new, steps, told))
        deeds = plain_lines(order for order in orders if order.kind == "deed")
        off_map = (
            *self._off_map(passage.old_rest, passage.new_rest),
            *(order for order in orders if order.kind != "deed"),
        )
        return on_map + deeds + rest_lines(passage.old_rest, off_map)

    def _off_map(self, before: State, after: State) -> Iterable[Change]:
        return (
            *track_changes(before, after),
            *self.own_changes(before, after),
            *cylinder_changes(before, after),
        )

    def own_changes(self, before: Any, after: Any) -> Iterable[Change]:
        """To whatever the game adds to a position."""
        return ()

    def own_news(self, before: Any, after: Any) -> Iterable[News]:
        """What mattered among those changes."""
        return ()

    def own_set_up(self, state: Any) -> Iterable[str]:
        """How to lay out whatever the game adds to a position."""
        return ()


def told_changes(trace: Sequence[Record]) -> tuple[Change, ...]:
    """What a bot has left to the owner to do."""
    return tuple(Change(told.heading, told.text, "deed") for told in of_kind(Told, trace))


def _own_rolls(state: State, trace: Sequence[Record]) -> str:
    """A player wants to see the die. Many rolls, and a bot's, are left to the reasons."""
    trace = trace[next((n for n, record in enumerate(trace) if isinstance(record, TurnBegun)), 0) :]
    actors = {record.faction for record in trace if isinstance(record, TurnBegun | DeedDone | ActivityBegun)}
    rolls = [f". Rolled {roll.total} ({roll.reason})" for roll in of_kind(Roll, trace)]
    return "".join(rolls) if actors and actors <= state.asked and len(rolls) <= _MOST_ROLLS else ""
