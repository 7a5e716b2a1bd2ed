"""Whole games of Gandhi with the Understudy, checked at every step."""

from random import Random

from emptychair.core.chance import Chance, Generator
from emptychair.core.questions import Pick
from emptychair.core.trace import Trace
from emptychair.games.gandhi.board.pieces import FACTIONS
from emptychair.games.gandhi.box.assumptions import ASSUMED
from emptychair.games.gandhi.rulebook import practice_rulebook, rulebook_of
from emptychair.games.gandhi.understudy import understudy
from emptychair.rules.sequence.match import OVER, set_up
from support import stand_in
from support.gandhi_games import GAMES_A_RULEBOOK, MOST_STEPS, check_legal
from support.random_player import RandomPlayer

_PRACTICE_RULINGS = {"bases": {"per_space": ASSUMED["bases.per_space"]}}


class _Owner(RandomPlayer):
    """Also closes whatever is handed over, with nothing done."""

    def answer(self, question):
        if isinstance(question, Pick) and question.is_read_off:
            return self._random.choice([one.id for one in question.choices if not one.id.startswith("!")])
        return super().answer(question)


def _winner(rulebook, pack, scenario, players, seed, rulings, *, traced=False):
    """A player may win early, as a bot may, so that the two can be compared."""
    chance = Chance(Generator(seed), Trace(on=traced))
    match = set_up(rulebook, scenario, frozenset(players), pack, chance, frozenset(FACTIONS))
    match.state.players_win_early = True
    play = rulebook.start_play(match.state, pack, chance, _Owner(seed))
    for _ in range(MOST_STEPS):
        if match.next_step() == OVER:
            return match.state.winner
        chance.trace.records.clear()
        match.advance(play)
        check_legal(match.state, rulings)
    raise AssertionError("the game does not end")


def bots(seed):
    return _winner(practice_rulebook(), understudy(), "practice", (), seed, _PRACTICE_RULINGS)


def random(seed):
    seat = list(FACTIONS)[seed % 4]
    winner = _winner(practice_rulebook(), understudy(), "practice", [seat], seed, _PRACTICE_RULINGS)
    return f"{seat} {'wins' if winner == seat else 'loses'}"


def rulings(seed):
    pack, players = stand_in.pack(seed // GAMES_A_RULEBOOK), Random(seed).sample(list(FACTIONS), 1 + seed % 4)
    return _winner(rulebook_of(pack), pack, "short", players, seed, pack.rulings, traced=True)
