"""The games that a model is fitted to, and tested on: every position, and who went on to win."""

from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from emptychair.ahead.choices import plans_for
from emptychair.ahead.inputs import inputs_of
from emptychair.ahead.observation import bot_in
from emptychair.bot.pack.schema import Pack
from emptychair.bot.play.plans import Plan
from emptychair.core.chance import Chance, Generator
from emptychair.core.questions import Recorded
from emptychair.core.trace import Trace
from emptychair.lab.jobs import Bots, Played, pack_of
from emptychair.rules.bot.seat import BotSeat
from emptychair.rules.rulebook import Rulebook, cards_in_hand
from emptychair.rules.sequence.match import OVER, Match, set_up

_STRAY_ONE_IN = 5


@dataclass(frozen=True)
class SelfPlay:
    """In two games of three, bots now and then stray from their charts, to show where other choices lead."""

    bots: Bots
    scenarios: tuple[str, ...]

    def play(self, seed: int) -> Played:
        pack, picker = pack_of(self.bots), Generator(~seed)
        scenario, numbers = self.scenarios[seed % len(self.scenarios)], array("f")
        rulebook = self.bots.simulator.rulebook.for_scenario(pack, scenario)
        assert pack.foresight
        players, strays = _players(rulebook, picker), picker.below(3) > 0
        for match, seat in positions(rulebook, pack, scenario, seed, players, picker if strays else None):
            numbers.extend([*inputs_of(seat, match.deck, pack.foresight), strays])
        winner = list(rulebook.board.factions).index(str(match.state.winner))
        return Played(seed, ({"inputs": numbers, "winner": winner},))


def positions(
    rulebook: Rulebook,
    pack: Pack,
    scenario: str,
    seed: int,
    players: frozenset[str] = frozenset(),
    straying: Generator | None = None,
) -> Iterator[tuple[Match, BotSeat]]:
    """Play a game, and pause at each position that a model judges. Bots stand in for any players."""
    chance = Chance(Generator(seed), Trace(on=False))
    match = set_up(rulebook, scenario, players, pack, chance)
    state = match.state
    state.asked = frozenset()
    if players:
        state.bot_deck = chance.shuffled(cards_in_hand(state, pack))
    if players in state.board.pairs:
        state.pairs, state.players_win_early = frozenset({players}), False
    play = rulebook.start_play(state, pack, chance, Recorded())
    play.planner = partial(_stray, straying) if straying else None
    while match.next_step() != OVER:
        if match.is_at_event:
            yield match, bot_in(play, next(iter(state.board.factions)))
        match.advance(play)


def _players(rulebook: Rulebook, picker: Generator) -> frozenset[str]:
    """Most games have none, so that the model knows bots best. The rest teach it a player's terms."""
    factions = picker.shuffled(list(rulebook.board.factions))
    return frozenset(factions[: (0, 0, 0, 0, 0, 0, 1, 1, 1, 2)[picker.below(10)]])


def _stray(picker: Generator, seat: BotSeat) -> Sequence[Plan]:
    return () if picker.below(_STRAY_ONE_IN) else picker.shuffled(plans_for(seat))
