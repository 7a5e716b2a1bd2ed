"""Games with a bot in every seat, and nobody at the table."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from emptychair.bot.pack.schema import Pack
from emptychair.bot.play.plans import above_printed
from emptychair.core.chance import Chance, Generator
from emptychair.core.errors import UserError
from emptychair.core.questions import Recorded
from emptychair.core.reading import Json
from emptychair.core.released_names import ROUNDS
from emptychair.core.trace import Trace
from emptychair.rules.rulebook import Rulebook, cards_in_hand
from emptychair.rules.seat import Play
from emptychair.rules.sequence.match import ACTION, ROUND, Match, set_up
from emptychair.rules.tabletop.snapshot import Sitting, read_snapshot
from emptychair.rules.victory import ranking

Player = Callable[[Match, Play, str], bool]
"""May take the game's next step for a faction, and says whether it did. If not, a bot stands in for it."""


class Result(NamedTuple):
    winner: str
    turns: int
    """Bot actions, Passes included."""
    rounds: int
    margins: dict[str, int]

    def to_json(self) -> Json:
        return {"winner": self.winner, "turns": self.turns, ROUNDS: self.rounds, "margins": self.margins}


class Faction(NamedTuple):
    name: str
    colour: str
    columns: Collection[str]
    """The priority columns that the rules and Events ask this faction's bot for."""


@dataclass
class Log:
    """What an onlooker wants to know of a game besides its result."""

    trace: Trace
    margins: list[dict[str, int]] = field(default_factory=list)
    """As they stood at each Round's test for victory."""


class Simulator:
    def __init__(
        self,
        rulebook: Rulebook,
        factions: Mapping[str, Faction],
        read: Callable[[Json, Pack], Sitting] | None = None,
    ) -> None:
        """A game whose board comes from its pack says how to `read` a snapshot, and rates no Events."""
        self.rulebook, self.factions = rulebook, factions
        self._read = read or (lambda snapshot, _: read_snapshot(rulebook, snapshot))
        cards = {} if read else rulebook.board.cards
        self.events = {str(n): card for n, card in cards.items() if not card.is_round}
        """The cards that a pack must rate, by number."""

    def check_plays_alone(self, pack: Pack) -> None:
        if (understudy := self.rulebook.board.understudy) and not pack.is_whole:
            cause = f"The pack {pack.name!r} needs its owner, who has the box."
            raise UserError(f"{cause} Simulate the pack {understudy().name!r} instead.")

    def play(
        self,
        scenario: str,
        pack: Pack,
        seed: int,
        log: Log | None = None,
        levels: Mapping[str, str] = {},
        players: Mapping[str, Player] = {},
    ) -> Result:
        """Play a whole game. A seed deals the same cards whatever the pack, and a log changes nothing."""
        chance = Chance(Generator(seed), log.trace if log else Trace(on=False))
        rulebook = self.rulebook.for_scenario(pack, scenario)
        self.check_plays_alone(pack)
        match = set_up(rulebook, scenario, frozenset(players), pack, chance)
        match.state.levels, match.state.asked = above_printed(levels), frozenset()
        if players:  # Whoever stands in for a player may have to draw, for an Operation that an Event grants.
            match.state.bot_deck = chance.shuffled(cards_in_hand(match.state, pack))
        play = rulebook.start_play(match.state, pack, chance, Recorded())
        if players:  # It keeps a stand-in from playing a card out of the player's hand.
            play.planner = rulebook.planner()
        return _finish(match, play, log, players)

    def play_out(self, snapshot: Json, pack: Pack, seed: int) -> Result:
        """Finish a game at the table. Whatever its owner cannot see comes from the seed alone."""
        return _finish(*with_bots_in_every_seat(self._read(snapshot, pack).match, pack, seed), None)


def with_bots_in_every_seat(match: Match, pack: Pack, seed: int) -> tuple[Match, Play]:
    """Printed bots sit in for the players, who still win on a player's terms."""
    chance = Chance(Generator(seed), Trace(on=False))
    match.rulebook, match.state, pack = match.rulebook.without_owner(match.state, pack)
    state = match.state
    match.deck.generator = Generator(chance.generator.below(2**64))
    state.bot_deck, state.levels = chance.shuffled(cards_in_hand(state, pack)), {}
    state.asked = state.by_player_rules = frozenset()
    play = match.rulebook.start_play(state, pack, chance, Recorded())
    for faction in state.board.in_order(state.players):
        play.seat(faction).begin_phase("set-up")
    return match, play


def _finish(match: Match, play: Play, log: Log | None, players: Mapping[str, Player] = {}) -> Result:
    state, turns = match.state, 0
    while not state.game_over:
        phase, step = match.phase, match.next_step()
        if not (players and any(player(match, play, id) for id, player in players.items())):
            match.advance(play)
        turns += step == ACTION
        if log and step == ROUND and phase is None:
            log.margins.append(state.margins())
    return Result(state.winner or ranking(state)[0], turns, state.rounds_played, state.margins())
