"""The chance to win that the coach states. It is a quick form of the odds, on the same terms."""

from collections import Counter

from emptychair.ahead.chances import chances
from emptychair.ahead.observation import bot_in
from emptychair.bot.pack.schema import Pack
from emptychair.rules.sequence.match import NEW_CARD, Match
from emptychair.rules.simulator import with_bots_in_every_seat

_GAMES, _CARDS = 48, 6
ERROR = 10
"""In points. The manual has the measurement."""


def stated_chances(match: Match, pack: Pack) -> dict[str, float]:
    """It plays a few cards as the odds would, and has the model judge the rest."""
    total: Counter[str] = Counter()
    for seed in range(_GAMES):
        ahead, play = with_bots_in_every_seat(match.copy(), pack, ~seed)
        state, cards = ahead.state, 0
        while not state.game_over and (cards < _CARDS or not ahead.is_at_event):
            cards += ahead.advance(play) == NEW_CARD
        seat = bot_in(play, next(iter(state.board.factions)))
        total.update({state.winner: 1} if state.winner else chances(seat, ahead.deck))
    return {id: total[id] / _GAMES for id in match.state.board.factions}


def in_words(chance: float) -> str:
    """No more exact than its error allows."""
    tenths = round(10 * chance)
    return "over 90%" if tenths == 10 else "under 10%" if tenths == 0 else f"about {10 * tenths}%"
