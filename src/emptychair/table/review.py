"""A game looked back on: everyone's chance to win along the way, and the turns that moved a player's most."""

from itertools import pairwise
from typing import NamedTuple

from emptychair.games.registry import coach_of
from emptychair.table.history import history
from emptychair.table.saved_game import SavedGame
from emptychair.table.saves.store import Turn

_SWINGS = 3


class Swing(NamedTuple):
    turn: Turn
    before: float
    after: float
    back_to: int
    """The turn after which the player made the last choice that led to it."""
    is_own: bool


class Review(NamedTuple):
    turns: list[Turn]
    chances: list[dict[str, float]]
    """After each turn. They stand still through a Round."""
    swings: dict[frozenset[str], list[Swing]]
    """By the factions that a person holds, greatest first."""


def review(game: SavedGame) -> Review:
    """Raises UserError if the game has no coach."""
    coach, turns = coach_of(game.game), history(game.store.turns(game.saved), game.saved.head).played
    standings = {turn.id: coach.standing(game.snapshot(turn.id), game.pack) for turn in turns}
    judged = [(turn, standing) for turn in turns if (standing := standings[turn.id])]
    if not judged:
        return Review([], [], {})
    turns, chances = turns[turns.index(judged[0][0]) :], [judged[0][1].chances]
    for turn in turns[1:]:
        chances.append(standing.chances if (standing := standings[turn.id]) else chances[-1])
    swings = {}
    for held in judged[-1][1].people:
        found, back_to = [], None
        for (earlier, before), (turn, after) in pairwise(judged):
            # Whoever was due may not be who acted, since a card from a hand comes out of turn.
            actors = after.done - before.done
            back_to = earlier.id if actors & held else back_to
            if actors and back_to is not None:
                old, new = (sum(one.chances[id] for id in held) for one in (before, after))
                found.append(Swing(turn, old, new, back_to, bool(actors & held)))
        swings[held] = sorted(found, key=lambda swing: -abs(swing.after - swing.before))[:_SWINGS]
    return Review(turns, chances, swings)
