"""Advice for a player. It reads a snapshot, and so can change neither the game nor its dice.

Most sittings never ask for it, so each part is imported when it is wanted.
"""

from collections.abc import Callable, Sequence
from math import inf
from typing import TYPE_CHECKING, Any, NamedTuple

from emptychair.ahead.chances import chances
from emptychair.ahead.observation import Observation
from emptychair.ahead.planner import PlanningRulebook
from emptychair.bot.pack.schema import Pack
from emptychair.core.errors import UserError
from emptychair.core.reading import Json
from emptychair.core.records import TurnBegun
from emptychair.core.trace import of_kind
from emptychair.rules.sequence.action import card_owner, next_faction
from emptychair.rules.sequence.match import ACTION, Match
from emptychair.rules.tabletop.snapshot import Sitting
from emptychair.rules.victory import ranking

if TYPE_CHECKING:
    from emptychair.ahead.grades import Grade
    from emptychair.ahead.hints import Hint
    from emptychair.ahead.replies import Reply
    from emptychair.ahead.threats import Threat
    from emptychair.ahead.under_way import UnderWay

IN_POINTS = (
    "A point is one in a hundred of winning chance, by a quick estimate from six trials."
    " For the chance itself, ask for the odds."
)


class Standing(NamedTuple):
    chances: dict[str, float]
    done: frozenset[str]
    """The factions that have acted or Passed on this card."""
    people: tuple[frozenset[str], ...]
    passed: frozenset[str] = frozenset()
    chooser: str | None = None
    """The player who is to choose an action next, if any."""


class Coach:
    def __init__(self, read: Callable[[Json, Pack], Sitting]) -> None:
        self._read = read

    def hint(self, snapshot: Json, pack: Pack, under_way: "UnderWay | None" = None) -> "Hint":
        """The best move for the player who is asked, or else due. Raises UserError if none is."""
        from emptychair.ahead.hints import hint_for

        if not under_way:
            return hint_for(*self._seen_by_player(snapshot, pack))
        return hint_for(*self._seen_when_asked(snapshot, pack, under_way), under_way)

    def stated(self, snapshot: Json, pack: Pack) -> dict[str, float]:
        """Each faction's chance to win, on the terms of the odds."""
        from emptychair.ahead.stated import stated_chances

        return stated_chances(self._read(snapshot, pack).match, pack)

    def threats(self, snapshot: Json, pack: Pack) -> list["Threat"]:
        """To the player who is due, or else to the first player. The gravest come first."""
        from emptychair.ahead.threats import threats

        match = self._read(snapshot, pack).match
        state = match.state
        if not (match.is_at_event and state.players):
            raise UserError("The coach looks for threats to a player while an Event card is in play.")
        due = next_faction(state)
        faction = due if due and due in state.players else state.board.in_order(state.players)[0]
        return threats(Observation(match.rulebook, state, match.deck, pack), faction)

    def grade(
        self, before: Json, after: Json, pack: Pack, answers: Sequence[Sequence[Any]], **facts: bool
    ) -> "Grade":
        """Of the player's turn between two snapshots. `facts` are the other fields of a `Played`."""
        from emptychair.ahead.grades import Played, grade

        played = Played(self._read(after, pack).match.state, answers, **facts)
        return grade(*self._seen_by_player(before, pack), played)

    def stand_ins(self, snapshot: Json, pack: Pack) -> str:
        """A sentence, if the games that are played ahead differ from the one on the table."""
        match = self._read(snapshot, pack).match
        return match.rulebook.stand_ins(match.state, pack)

    def replies(self, snapshot: Json, pack: Pack, seconds: float = inf) -> list["Reply"]:
        """What is likely to follow each option of the player who is due. Empty if there is no bot.

        After that many seconds it gives what it has, and another call goes on from there.
        """
        from emptychair.ahead.replies import replies

        match, faction = self._players_turn(snapshot, pack)
        if match.state.players == match.state.board.factions.keys():
            return []
        observation = Observation(match.rulebook, match.state, match.deck, pack)
        return replies(observation, faction, match.state.levels, seconds)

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
        due = next_faction(state)
        chooser = due if due in state.players and not card_owner(state) else None
        return Standing(chances(seat, match.deck), done, state.people, state.sequence.passed, chooser)

    def _seen_when_asked(self, snapshot: Json, pack: Pack, under_way: "UnderWay") -> tuple[Observation, str]:
        from emptychair.ahead.under_way import seen_in_round

        match, question = self._read(snapshot, pack).match, under_way.question
        rulebook, asked = match.rulebook, question.faction if question.is_a_choice_of_move else None
        if asked and match.phase:
            return seen_in_round(match, pack, under_way), asked
        observation = Observation(rulebook, match.state, match.deck, pack)
        if asked and isinstance(rulebook, PlanningRulebook) and question.purpose == rulebook.held_question:
            if under_way.is_a_trump(rulebook):
                raise UserError(f"The coach cannot weigh one {match.state.board.held_name} against another.")
            return observation, asked
        if not under_way.has_begun(observation):
            return observation, self._players_turn(snapshot, pack)[1]
        if not asked:
            raise UserError(
                "The coach goes on once you have given the roll, or whatever else the app asks for."
            )
        if asked != of_kind(TurnBegun, under_way.trace)[-1].faction:
            raise UserError("The coach gives no hint for a choice within another faction's turn.")
        return observation, asked

    def _seen_by_player(self, snapshot: Json, pack: Pack) -> tuple[Observation, str]:
        match, faction = self._players_turn(snapshot, pack)
        return Observation(match.rulebook, match.state, match.deck, pack), faction

    def _players_turn(self, snapshot: Json, pack: Pack) -> tuple[Match, str]:
        match = self._read(snapshot, pack).match
        faction = next_faction(match.state) if match.next_step() == ACTION else None
        if faction is None or faction not in match.state.players:
            raise UserError("The coach speaks when it is a player's turn to act on a card.")
        if card_owner(match.state):
            raise UserError(f"There is nothing to choose: the {match.state.board.held_name} is in play.")
        return match, faction
