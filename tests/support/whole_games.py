"""Whole games that check every position on the way."""

from random import Random

from emptychair.core.chance import Chance, Generator
from emptychair.core.records import EventPlayed
from emptychair.core.trace import Trace, of_kind
from emptychair.games.fitl.board.pieces import BASES, COIN_PIECES, FACTIONS, FORCE_POOL, TUNNELS, boxed
from emptychair.games.fitl.board.scenarios import SCENARIOS
from emptychair.games.fitl.board.spaces import AVAILABLE, LOCS, NORTH_VIETNAM, POPULATION
from emptychair.games.fitl.board.state import track_limit
from emptychair.games.fitl.rulebook import RULEBOOK
from emptychair.rules.sequence.match import ACTION, OVER, set_up
from support.random_player import RandomPlayer
from support.tables import pack

MOST_STEPS = 600


def check_legal(state):
    pieces = state.pieces
    assert min(pieces) >= 0
    assert boxed(sum(pieces)) == FORCE_POOL
    assert sum(group % 255 for group in pieces) == FORCE_POOL % 255
    based = [
        (space, (group & BASES) % 255) for space, group in enumerate(pieces[:AVAILABLE]) if group & BASES
    ]
    assert all(bases <= 2 and not LOCS >> space & 1 for space, bases in based)
    assert not pieces[NORTH_VIETNAM] & COIN_PIECES
    assert state.on_map(TUNNELS) <= 6
    assert min(state.terror) >= 0
    assert sum(state.terror) <= 15
    assert all(
        abs(level) <= 2 * bool(people) for level, people in zip(state.support, POPULATION, strict=True)
    )
    assert all(0 <= value <= track_limit(track) for track, value in state.tracks.items())


def steps(scenario, seed, players=(), *, traced=False, level=None):
    """Play a game. Yields each step's kind, the state before it (if traced), the state and the trace."""
    trace = Trace(on=traced)
    chance = Chance(Generator(seed), trace)
    match = set_up(RULEBOOK, scenario, frozenset(players), pack(), chance)
    match.state.players_win_early = not players
    match.state.levels = dict.fromkeys(FACTIONS, level) if level else {}
    play = RULEBOOK.start_play(match.state, pack(), chance, RandomPlayer(seed))
    for _ in range(MOST_STEPS):
        if (step := match.next_step()) == OVER:
            return
        before, trace.records = match.state.copy() if traced else None, []
        match.advance(play)
        check_legal(match.state)
        yield step, before, match.state, trace.records
    raise AssertionError("the game does not end")


def bot_game(scenario, seed, level=None):
    """The winner, and the number of bot turns."""
    played = [(step, state) for step, _, state, _ in steps(scenario, seed, level=level)]
    return played[-1][1].winner, sum(step == ACTION for step, _ in played)


def game_with_players(seed):
    """The sides of cards that a game with one to four random players carried out."""
    random = Random(seed)
    scenario, players = random.choice(list(SCENARIOS)), random.sample(FACTIONS, random.randint(1, 4))
    traces = (trace for *_, trace in steps(scenario, seed, players, traced=True))
    return {(record.card, record.side) for trace in traces for record in of_kind(EventPlayed, trace)}
