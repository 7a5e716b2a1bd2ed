"""The tree of a game's turns, as lines of play."""

from typing import NamedTuple

from emptychair.table.saves.store import Turn


class Branch(NamedTuple):
    fork: Turn
    """The last turn that it shares with the present line."""
    turns: list[Turn]


class History(NamedTuple):
    played: list[Turn]
    """From the set-up to the present."""
    ahead: list[Turn]
    """Turns that were undone, in the order that redo would bring them back."""
    branches: list[Branch]


def history(turns: list[Turn], head: int) -> History:
    by_id = {turn.id: turn for turn in turns}
    played = [by_id[head]]
    while (parent := played[-1].parent) is not None:
        played.append(by_id[parent])
    line = [by_id[head]]
    while (child := line[-1].onward.get("child")) is not None:
        line.append(by_id[child])
    inner = {turn.parent for turn in turns} | {line[-1].id}
    shared, branches = {turn.id for turn in (*played, *line)}, []
    for end in (turn for turn in turns if turn.id not in inner):
        own = [end]
        while own[-1].id not in shared:
            own.append(by_id[own[-1].parent or 0])
        branches.append(Branch(own.pop(), own[::-1]))
    return History(played[::-1], line[1:], branches)
