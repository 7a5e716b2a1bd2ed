"""Copies of a game that hold only what a player can see. Whatever is hidden is drawn afresh."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import NamedTuple, cast

from emptychair.bot.pack.schema import Pack
from emptychair.bot.play.plans import Plan, Planner
from emptychair.core.chance import Chance, Generator, RetoldChance
from emptychair.core.questions import Answers, Recorded
from emptychair.core.sequence import PASS
from emptychair.core.trace import Trace
from emptychair.rules.bot.deck import pack_for_seat
from emptychair.rules.bot.seat import BotSeat
from emptychair.rules.rulebook import Rulebook, cards_in_hand
from emptychair.rules.seat import Play, Seat
from emptychair.rules.sequence.action import act, next_faction
from emptychair.rules.sequence.deck import EventDeck
from emptychair.rules.sequence.match import Match
from emptychair.rules.state import State


class Fallen(NamedTuple):
    """What has happened in a turn or a phase, as far as it takes to have it happen again."""

    faces: tuple[int, ...] = ()
    ties: tuple[str, ...] = ()
    plans: tuple[tuple[str, Plan], ...] = ()
    """Of the experts, in a phase."""


NOTHING_YET = Fallen()


@dataclass
class Given(Planner):
    """Has one faction follow one plan, in its action or in the given phase. The others play as printed."""

    faction: str
    plan: Plan | None = None
    phase: str | None = None
    plays_held: bool | None = None
    others: tuple[tuple[str, Plan], ...] = ()
    """The plans of any other factions for that phase."""

    def for_action(self, seat: Seat) -> Sequence[Plan]:
        return (self.plan, Plan(PASS)) if self.plan and seat.faction == self.faction else ()

    def for_phase(self, seat: Seat, phase: str) -> Plan | None:
        return (
            dict([*self.others, (self.faction, self.plan)]).get(seat.faction) if phase == self.phase else None
        )

    def plays_held_card(self, seat: Seat) -> bool | None:
        """The others have had their chance, if the faction is being asked."""
        return self.plays_held if seat.faction == self.faction or self.plays_held is None else False


class Observation:
    """A game as it is seen. Printed bots take every seat, and play a person's by a player's rules."""

    def __init__(
        self,
        rulebook: Rulebook,
        state: State,
        deck: EventDeck | None,
        pack: Pack,
        salt: int = 0,
        phase: str | None = None,
        fallen: Fallen = NOTHING_YET,
    ) -> None:
        """Each `salt` gives other samples of the same position. In a Round, `phase` is about to begin."""
        self.phase, self._fallen = phase, fallen
        rulebook, state, pack = rulebook.without_owner(state, pack)
        self.rulebook, self.pack, self.state = rulebook, pack, state.copy()
        self.state.asked, self.state.levels = frozenset(), {}
        self.state.bot_deck = cards_in_hand(state, pack)
        self.deck = deck.copy() if deck else EventDeck(Generator(0), drawn=None)
        self.deck.generator = Generator(0)
        seen = pack.version, rulebook.write_position(self.state), self.deck.cards_to_round(state), salt, phase
        self._digest = sha256(ascii((seen, fallen)).encode()).digest()
        self.seed = int.from_bytes(sha256(ascii(seen[1:]).encode()).digest()[:8])
        """Its samples come from this alone, so the same observation gives the same choice."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Observation) and self._digest == other._digest

    def __hash__(self) -> int:
        return hash(self._digest)

    def as_seen(self, later: State) -> State:
        """A later position of the same game, in the form of this one."""
        seen, state = self.state, later.copy()
        state.asked, state.levels, state.bot_deck = seen.asked, seen.levels, seen.bot_deck[:]
        state.board, state.understudies = seen.board, seen.understudies
        return state

    def sample(self, number: int, trace: Trace | None = None, state: State | None = None) -> Play:
        """A copy to play on, or one of a later `state`. A sample always has the same dice and deck."""
        fallen = NOTHING_YET if state else self._fallen
        return self._play((state or self.state).copy(), number, trace or Trace(on=False), self._seat, fallen)

    def _play(
        self, state: State, sample: int, trace: Trace, seating: Callable[[Play, str], Seat], fallen: Fallen
    ) -> Play:
        owner = self.rulebook.owner_for(self.pack, Recorded(), trace)
        chance = (
            RetoldChance(Generator(0), trace, *fallen[:2]) if any(fallen) else Chance(Generator(0), trace)
        )
        play = self.rulebook.play_kind(state, chance, seating, owner)
        self.draw_afresh(play, 2 * sample)
        return play

    def draw_afresh(self, play: Play, draw: int) -> None:
        generator = play.chance.generator = Generator(Generator(self.seed + draw).below(2**64))
        play.state.bot_deck = generator.shuffled(self.state.bot_deck)

    def after(self, faction: str, plan: Plan, sample: int, trace: Trace | None = None) -> Play:
        """A copy in which the faction has tried a plan, and Passed if that came to nothing."""
        play = self.sample(sample, trace)
        self.carry_out(play, faction, plan)
        return play

    def carry_out(self, play: Play, faction: str, plan: Plan) -> None:
        play.planner = Given(faction, plan)
        act(play.seat(faction), self.rulebook.play_event)
        play.planner = None

    def after_phase(self, faction: str, plan: Plan, sample: int) -> tuple[Match, Play]:
        play = self.sample(sample)
        return self.advance(play, Given(faction, plan), sample), play

    def advance(self, play: Play, planner: Given, sample: int) -> Match:
        """Take the game's next step in a sample."""
        planner.phase, planner.others = self.phase, self._fallen.plans
        match, play.planner = self.match_of(play, sample), planner
        match.advance(play)
        play.planner = None
        return match

    def match_of(self, play: Play, sample: int) -> Match:
        """A sample always turns up the same cards."""
        match = Match(self.rulebook, play.state, self.deck.copy(), phase=self.phase)
        match.deck.generator = Generator(Generator(~self.seed + sample).below(2**64))
        return match

    def finish_round(self, match: Match, play: Play, sample: int) -> None:
        """It goes on to the next Event card, with the same luck however many dice the phase took."""
        self.draw_afresh(play, 2 * sample + 1)
        while not (match.is_at_event or match.state.game_over):
            match.advance(play)

    def as_player(
        self, asked: frozenset[str], answers: Answers, sample: int, trace: Trace, faces: Sequence[int] = ()
    ) -> Match:
        """The game after a turn or a phase from the players' seats. Raises Pending if the answers run out.

        `faces` are the dice that have fallen in a turn already.
        """

        def seating(play: Play, id: str) -> Seat:
            return self.rulebook.player_seat(play, id, answers) if id in asked else self._seat(play, id)

        state = self.state.copy()
        state.asked = asked
        play = self._play(state, sample, trace, seating, self._fallen if self.phase else Fallen(tuple(faces)))
        match = self.advance(play, Given("", plays_held=False), sample)
        state.asked = frozenset()
        return match

    def finish_card(self, play: Play, sample: int) -> None:
        """Those who act later get the same luck, however many dice the first one rolled."""
        if next_faction(play.state):
            self.draw_afresh(play, 2 * sample + 1)
        while next_faction(play.state):
            self.rulebook.take_next_action(play)

    def seat(self, faction: str) -> BotSeat:
        return bot_in(self.sample(0), faction)

    def _seat(self, play: Play, faction: str) -> BotSeat:
        pack = pack_for_seat(play.state, self.pack, faction)
        return cast(BotSeat, self.rulebook.bot_seat(play, faction, pack))


def bot_in(play: Play, faction: str) -> BotSeat:
    return cast(BotSeat, play.seat(faction))
