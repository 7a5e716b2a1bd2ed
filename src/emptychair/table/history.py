"""The tree of a game's turns, as lines of play."""

from collections.abc import Sequence
from typing import NamedTuple

from emptychair.core.released_names import ROUND
from emptychair.table.saved_game import SavedGame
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


def rounds(game: SavedGame, played: Sequence[Turn]) -> list[list[Turn]]:
    """The phases of each Round on a line of play, whether the app played them or the table did."""
    found: list[list[Turn]] = []
    is_in_round = False
    for turn in played:
        if turn.kind == ROUND or _is_phase_by_hand(game, turn):
            if not is_in_round:
                found.append([])
            found[-1].append(turn)
            is_in_round = True
        elif turn.kind != "correction":
            is_in_round = False
    return found


def has_just_had_round(game: SavedGame) -> bool:
    """Whether a Round has ended, and at most been corrected since."""
    if game.view().step.kind != "card":
        return False
    turn = game.store.turn(game.saved, game.saved.head)
    while turn.kind == "correction" and turn.parent is not None and not _is_phase_by_hand(game, turn):
        turn = game.store.turn(game.saved, turn.parent)
    return turn.kind in (ROUND, "correction")


def _is_phase_by_hand(game: SavedGame, turn: Turn) -> bool:
    if turn.kind != "correction" or turn.parent is None:
        return False
    before, after = (game.tabletop.next_step(game.snapshot(id)) for id in (turn.parent, turn.id))
    return before.kind == ROUND and after != before and after.kind in (ROUND, "card", "over")
