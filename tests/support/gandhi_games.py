"""Whole games of Gandhi with the stand-in pack, checked at every step."""

from functools import cache

from emptychair.core.chance import Chance, Generator
from emptychair.core.groups import count
from emptychair.core.records import DeedDone
from emptychair.core.spaces import each
from emptychair.core.trace import Trace, of_kind
from emptychair.games.gandhi.board.pieces import ACTIVISTS, BASES, FORCES, GANDHI, TROOPS
from emptychair.games.gandhi.box.rulings import RULINGS
from emptychair.games.gandhi.rulebook import rulebook_of
from emptychair.rules.sequence.match import OVER, set_up
from support import stand_in
from support.random_player import RandomPlayer

GAMES_A_RULEBOOK = 20
"""Then the rulings are drawn afresh."""
MOST_STEPS = 600


def check_legal(state, rulings):
    atlas, pieces, markers = state.map, state.pieces, state.markers
    # Until the owner has said how many Bases a space holds, any answer may be the right one.
    bases = int(rulings.get("bases", {}).get("per_space") or max(RULINGS["bases.per_space"].answers))
    assert min(pieces) >= 0
    assert FORCES.boxed(sum(pieces)) == FORCES.pool
    assert not pieces[atlas.jail] & ~(ACTIVISTS | GANDHI)
    assert not (pieces[atlas.available] | pieces[atlas.out_of_play]) & GANDHI
    assert not state.states & state.having(TROOPS)
    assert not atlas.railways & (state.having(BASES) | state.marked("unrest") | state.at_support)
    assert not state.marked("strike") & ~atlas.railways
    assert not state.marked("muslim_state") & ~atlas.provinces
    assert sum(markers["unrest"]) + sum(markers["strike"]) <= 12
    assert min(map(min, markers.values())) >= 0
    assert max(markers["protest"]) <= 1
    assert max(markers["strike"]) <= 1
    assert all(count(pieces[space], BASES) <= bases for space in each(atlas.everywhere))
    assert all(abs(level) <= 2 for level in state.support)
    assert all(track.least <= state.tracks[id] <= track.most for id, track in state.board.tracks.items())


class Judge(RandomPlayer):
    """Says whether a move of a track would help, which is all that a whole pack leaves to its owner."""

    def answer(self, question):
        assert question.purpose.startswith("effective"), question.prompt
        return self._random.choice(["yes", "no"])


@cache
def _rulebook(seed):
    return rulebook_of(stand_in.pack(seed))


def bot_game(seed, *, traced=False):
    """The winner and, if traced, the deeds that were done."""
    pack, rulebook = stand_in.pack(seed // GAMES_A_RULEBOOK), _rulebook(seed // GAMES_A_RULEBOOK)
    chance = Chance(Generator(seed), Trace(on=traced))
    match = set_up(rulebook, ("short", "main")[seed % 2], frozenset(), pack, chance)
    match.state.play_on = seed % 4 > 0
    play = rulebook.start_play(match.state, pack, chance, Judge(seed))
    for _ in range(MOST_STEPS):
        if match.next_step() == OVER:
            return match.state.winner, of_kind(DeedDone, chance.trace.records)
        match.advance(play)
        check_legal(match.state, pack.rulings)
    raise AssertionError("the game does not end")
