"""The games that a model is fitted to, and tested on: every position, and who went on to win."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from emptychair.ahead.choices import plans_for
from emptychair.ahead.improving import other_answers
from emptychair.ahead.observation import Observation, bot_in
from emptychair.ahead.search import Effort, weigh
from emptychair.bot.pack.schema import Pack
from emptychair.bot.play.plans import Plan, Planner
from emptychair.core.chance import Chance, Generator
from emptychair.core.questions import Recorded
from emptychair.core.trace import Trace
from emptychair.lab.examples import Example
from emptychair.lab.jobs import Bots, Played, pack_of
from emptychair.rules.bot.seat import BotSeat
from emptychair.rules.rulebook import Rulebook, cards_in_hand
from emptychair.rules.sequence.match import OVER, Match, set_up

_STRAY_ONE_IN = 5
_STRAY_ANSWERS = 3
_LEARNER = Effort(8)
"""Between sharp and expert in strength, and nearly as quick as sharp."""


@dataclass(frozen=True)
class Seating:
    players: frozenset[str] = frozenset()
    """Those who win on a player's terms. Bots stand in for them."""
    pays: bool = True
    """Whether they keep Resources, which they do not in the games behind the odds."""
    planner: Planner | None = None


@dataclass(frozen=True)
class SelfPlay:
    """Without a model, bots now and then stray from their charts, to show where other choices lead.

    With one, a faction plays by it against printed bots.
    """

    bots: Bots
    scenarios: tuple[str, ...]
    by_model: bool = False

    def play(self, seed: int) -> Played:
        pack, picker = pack_of(self.bots), Generator(~seed)
        scenario = self.scenarios[seed % len(self.scenarios)]
        rulebook = self.bots.simulator.rulebook.for_scenario(pack, scenario)
        factions = picker.shuffled(list(rulebook.board.factions))
        assert pack.foresight
        if self.by_model:
            example = Example(pack.foresight, looking_ahead=factions[:1], strays=False)
            seating = Seating(
                frozenset(factions[: picker.below(2)]), planner=_Learner(rulebook, factions[:1])
            )
        else:
            example = Example(pack.foresight, looking_ahead=(), strays=picker.below(3) > 0)
            players = frozenset(factions[: (0, 0, 0, 0, 0, 0, 1, 1, 1, 2)[picker.below(10)]])
            seating = Seating(
                players, picker.below(3) > 0, _Straying(rulebook, picker) if example.strays else None
            )
        for match, seat in positions(rulebook, pack, scenario, seed, seating):
            example.add(seat, match.deck)
        return Played(seed, (example.finished(match.state),))


def positions(
    rulebook: Rulebook, pack: Pack, scenario: str, seed: int, seating: Seating = Seating()
) -> Iterator[tuple[Match, BotSeat]]:
    """Play a game, and pause at each position that a model judges."""
    chance, players = Chance(Generator(seed), Trace(on=False)), seating.players
    match = set_up(rulebook, scenario, players, pack, chance)
    state = match.state
    state.asked, state.by_player_rules = frozenset(), players if seating.pays else frozenset()
    if players:
        state.bot_deck = chance.shuffled(cards_in_hand(state, pack))
    if players in state.board.pairs:
        state.pairs, state.players_win_early = frozenset({players}), False
    play = rulebook.start_play(state, pack, chance, Recorded())
    play.planner = seating.planner
    while match.next_step() != OVER:
        if match.is_at_event:
            yield match, bot_in(play, next(iter(state.board.factions)))
        match.advance(play)


def _seen_by(seat: BotSeat, rulebook: Rulebook) -> Observation:
    return Observation(rulebook, seat.state, seat.play.deck, seat.owner.pack)


@dataclass
class _Learner(Planner):
    rulebook: Rulebook
    factions: Collection[str]

    def for_action(self, seat: BotSeat) -> Sequence[Plan]:
        if seat.faction not in self.factions:
            return ()
        return [one.plan for one in weigh(_seen_by(seat, self.rulebook), seat.faction, _LEARNER)]


@dataclass
class _Straying(Planner):
    rulebook: Rulebook
    picker: Generator

    def for_action(self, seat: BotSeat) -> Sequence[Plan]:
        """Any plan at all, half of the time with a few answers that the priorities would not give."""
        if self.picker.below(_STRAY_ONE_IN):
            return ()
        first, *rest = self.picker.shuffled(plans_for(seat))
        if self.picker.below(2):
            play = _seen_by(seat, self.rulebook).after(seat.faction, first, 0)
            if planned := bot_in(play, seat.faction).last_planned:
                answers = self.picker.shuffled(list(other_answers(planned, seat.state.map)))
                first = first._replace(answers=tuple(answers[:_STRAY_ANSWERS]))
        return [first, *rest]
