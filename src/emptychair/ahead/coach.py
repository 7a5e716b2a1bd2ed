"""Advice for a player. It reads a snapshot, and so can change neither the game nor its dice."""

from collections.abc import Callable
from typing import NamedTuple

from emptychair.ahead.chances import chances
from emptychair.ahead.observation import Observation
from emptychair.ahead.planner import record_of
from emptychair.ahead.replies import Reply, replies
from emptychair.ahead.search import weigh
from emptychair.bot.pack.schema import Pack
from emptychair.bot.play.plans import EXPERT
from emptychair.bot.play.weighing import A_PASS, worth
from emptychair.core.errors import UserError
from emptychair.core.reading import Json
from emptychair.core.records import Option
from emptychair.core.report import Report
from emptychair.core.trace import Trace
from emptychair.rules.sequence.action import card_owner, next_faction
from emptychair.rules.sequence.match import ACTION, Match
from emptychair.rules.tabletop.snapshot import Sitting
from emptychair.rules.victory import ranking

FOR_BOTS = "The chances are for a game that printed bots finish, in your seat too."


class Hint(NamedTuple):
    advice: str
    reason: str
    options: list[Option]
    example: Report
    """The advice carried out once, with made-up dice."""


class Standing(NamedTuple):
    chances: dict[str, float]
    done: frozenset[str]
    """The factions that have acted or Passed on this card."""
    people: tuple[frozenset[str], ...]


class Coach:
    def __init__(self, read: Callable[[Json, Pack], Sitting]) -> None:
        self._read = read

    def hint(self, snapshot: Json, pack: Pack) -> Hint:
        """The expert's choice for the player who is due. Raises UserError if none is."""
        match, faction = self._players_turn(snapshot, pack)
        observation = Observation(match.rulebook, match.state, match.deck, pack)
        name, trace = match.state.board.factions[faction].name, Trace()
        weighings = weigh(observation, faction, EXPERT)
        options = record_of(weighings, faction, EXPERT).options
        after = observation.after(faction, weighings[0].plan, 0, trace)
        example = match.rulebook.report(observation.state, after.state, trace.records)
        advice = "pass" if options[0].text == A_PASS else f"take {options[0].text}"
        return Hint(f"As {name}, the expert would {advice}.", worth(options, "is"), options, example)

    def replies(self, snapshot: Json, pack: Pack) -> list[Reply]:
        """What is likely to follow each option of the player who is due. Empty if there is no bot."""
        match, faction = self._players_turn(snapshot, pack)
        if match.state.players == match.state.board.factions.keys():
            return []
        return replies(
            Observation(match.rulebook, match.state, match.deck, pack), faction, match.state.levels
        )

    def standing(self, snapshot: Json, pack: Pack) -> Standing | None:
        """None before the first card and in a Round, which the model does not judge."""
        match = self._read(snapshot, pack).match
        state, factions = match.state, match.state.board.factions
        if state.game_over:
            winner = state.winner or ranking(state)[0]
            return Standing({id: float(id == winner) for id in factions}, frozenset(), state.people)
        if not match.is_at_event:
            return None
        seat = Observation(match.rulebook, state, match.deck, pack).seat(next(iter(factions)))
        done = state.sequence.passed.union(dict(state.sequence.acted))
        return Standing(chances(seat, match.deck), done, state.people)

    def _players_turn(self, snapshot: Json, pack: Pack) -> tuple[Match, str]:
        match = self._read(snapshot, pack).match
        faction = next_faction(match.state) if match.next_step() == ACTION else None
        if faction is None or faction not in match.state.players:
            raise UserError("The coach speaks when it is a player's turn to act on a card.")
        if card_owner(match.state):
            raise UserError(f"There is nothing to choose: the {match.state.board.held_name} is in play.")
        return match, faction
