"""A game looked back on: who was ahead, how good each of a player's choices was, and what else moved it."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import pairwise
from json import dumps, loads
from typing import NamedTuple

from emptychair.ahead.coach import Coach, Standing
from emptychair.ahead.grades import GOOD, MISTAKE, Grade
from emptychair.ahead.stated import ERROR, in_words
from emptychair.bot.pack.schema import Pack, per_pack
from emptychair.core.grammar import counted, listing, whose
from emptychair.core.records import Roll
from emptychair.core.trace import of_kind
from emptychair.games.registry import coach_of
from emptychair.table.history import history
from emptychair.table.saved_game import SavedGame
from emptychair.table.saves.store import Turn

_SWINGS = 3


class Swing(NamedTuple):
    """Another faction's turn that moved a player's chance."""

    turn: Turn
    change: float
    back_to: int
    """The turn after which the player made their last choice before it."""

    @property
    def in_words(self) -> str:
        points = counted(round(100 * abs(self.change)), "point")
        return f"{'Gave' if self.change > 0 else 'Cost'} you about {points}"


class OwnTurn(NamedTuple):
    turn: Turn
    back_to: int
    """The turn after which it began."""
    faction: str
    is_pass: bool


class Graded(NamedTuple):
    turn: Turn
    back_to: int
    grade: Grade


class Review(NamedTuple):
    turns: list[Turn]
    chances: list[dict[str, float]]
    """After each turn. They stand still through a Round."""
    own_turns: list[OwnTurn]
    swings: dict[frozenset[str], list[Swing]]
    """By the factions that a person holds, greatest first."""


def review(game: SavedGame) -> Review:
    """Raises UserError if the game has no coach."""
    coach, turns = coach_of(game.game), history(game.store.turns(game.saved), game.saved.head).played
    standings = {turn.id: coach.standing(game.snapshot(turn.id), game.pack) for turn in turns}
    judged = [(turn, standing) for turn in turns if (standing := standings[turn.id])]
    if not judged:
        return Review([], [], [], {})
    turns, chances = turns[turns.index(judged[0][0]) :], [judged[0][1].chances]
    for turn in turns[1:]:
        chances.append(standing.chances if (standing := standings[turn.id]) else chances[-1])
    own_turns = [
        OwnTurn(turn, earlier.id, before.chooser, before.chooser in after.passed)
        for (earlier, before), (turn, after) in pairwise(judged)
        if before.chooser and before.chooser in after.done - before.done
    ]
    return Review(turns, chances, own_turns, {held: _swings(judged, held) for held in judged[-1][1].people})


def _swings(judged: list[tuple[Turn, Standing]], held: frozenset[str]) -> list[Swing]:
    found, back_to = [], None
    for (earlier, before), (turn, after) in pairwise(judged):
        # Whoever was due may not be who acted, since a card from a hand comes out of turn.
        actors = after.done - before.done
        change = sum(after.chances[id] - before.chances[id] for id in held)
        if actors & held:
            back_to = earlier.id
        elif actors and back_to is not None and round(100 * change):
            found.append(Swing(turn, change, back_to))
    return sorted(found, key=lambda swing: -abs(swing.change))[:_SWINGS]


def own_chances(game: SavedGame) -> str:
    """A sentence on each person's chance to win as things stand. Empty if the coach can give none."""
    coach, snapshot = coach_of(game.game), game.snapshot(game.saved.head)
    state = game.tabletop.read(snapshot, game.pack).match.state
    if state.game_over or not (state.people and game.game.looks_ahead(game.pack)):
        return ""
    chances, said = coach.stated(snapshot, game.pack), []
    for held in state.people:
        owner = "your" if len(state.people) == 1 else whose(listing(state.board.names(held)))
        said.append(f"{owner} chance to win would be {in_words(sum(chances[id] for id in held))}")
    error = f"That is a quick form of the odds, and is usually within {ERROR} points of them."
    return f"If printed bots took every seat from here, {listing(said)}. {error}"


def graded(game: SavedGame, own_turns: list[OwnTurn]) -> Iterator[Graded]:
    """Each takes about as long as a hint, unless it has been graded before."""
    for index, (turn, back_to, faction, _) in enumerate(own_turns):
        following = next((later for later in own_turns[index + 1 :] if later.faction == faction), None)
        facts = {
            "has_dice": bool(of_kind(Roll, game.trace(turn.id))),
            "passes_next": bool(following and following.is_pass),
        }
        key = dumps([game.snapshot(back_to), game.snapshot(turn.id), turn.answers, facts])
        yield Graded(turn, back_to, _grader(game.pack)(coach_of(game.game), key))


@per_pack
def _grader(pack: Pack) -> Callable[[Coach, str], Grade]:
    @lru_cache(maxsize=256)
    def grade(coach: Coach, key: str) -> Grade:
        before, after, answers, facts = loads(key)
        return coach.grade(before, after, pack, answers, **facts)

    return grade


def worst_first(grades: list[Graded]) -> list[Graded]:
    """The turns that were not good."""
    marked = [one for one in grades if one.grade.verdict != GOOD]
    return sorted(marked, key=lambda one: (one.grade.verdict != MISTAKE, -one.grade.loss.size))


def summary(grades: list[Graded]) -> str:
    good, mistakes = (sum(one.grade.verdict == verdict for one in grades) for verdict in (GOOD, MISTAKE))
    tally = f"{good} good, {len(grades) - good - mistakes} doubtful and {counted(mistakes, 'mistake')}"
    luck = round(100 * sum(one.grade.luck for one in grades))
    dice = (
        f"{'gave' if luck > 0 else 'cost'} you about {counted(abs(luck), 'point')}" if luck else "were even"
    )
    return f"In {counted(len(grades), 'turn')}: {tally}. Your own dice {dice}. No grade counts them."
