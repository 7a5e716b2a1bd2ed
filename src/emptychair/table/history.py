"""The tree of a game's turns, as lines of play."""

from typing import NamedTuple

from emptychair.table.store import Turn


class History(NamedTuple):
    played: list[Turn]
    """From the set-up to the present."""
    ahead: list[Turn]
    """Turns that were undone, in the order that redo would bring them back."""
    other_ends: list[Turn]
    """The last turn of every other branch."""


def history(turns: list[Turn], head: int) -> History:
    by_id = {turn.id: turn for turn in turns}
    played = [by_id[head]]
    while (parent := played[-1].parent) is not None:
        played.append(by_id[parent])
    line = [by_id[head]]
    while (child := line[-1].onward.get("child")) is not None:
        line.append(by_id[child])
    inner = {turn.parent for turn in turns} | {line[-1].id}
    return History(played[::-1], line[1:], [turn for turn in turns if turn.id not in inner])
