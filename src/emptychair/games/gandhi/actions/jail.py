"""Arrests, and the ways out of Jail (1.3.10)."""

from emptychair.core.groups import Group, some
from emptychair.core.spaces import Space
from emptychair.games.gandhi.actions.base import Play
from emptychair.games.gandhi.actions.tracks import PLACE_PROTEST, move_track, place_protest, protests_left
from emptychair.games.gandhi.board.pieces import CONGRESS, GANDHI
from emptychair.games.gandhi.board.state import PROTEST, RESTRAINT
from emptychair.rules.purposes import Purpose

PROTESTS_ON_ARREST = 2
_AFTER_ARREST = PLACE_PROTEST.named("", "Gandhi is arrested, so you may place a Protest. Where?")
_PLACE_GANDHI = Purpose("Place Gandhi", "Gandhi is freed. Where does he go?")


def arrest(play: Play, group: Group, space: Space) -> None:
    if play.state.move(group, space, play.state.map.jail) & GANDHI:
        move_track(play, RESTRAINT, -1)  # 3.2.4
        for _ in range(PROTESTS_ON_ARREST):
            if not offer_protest(play, "protests.on_arrest", _AFTER_ARREST):
                break


def offer_protest(play: Play, ruling: str, purpose: Purpose = PLACE_PROTEST) -> bool:
    """Let Congress place a Protest. Says whether it did."""
    if protests_left(play) <= 0:
        return False
    spaces = play.qualifying(play.state.map.everywhere & ~play.state.marked(PROTEST), CONGRESS, ruling)
    if (space := play.seat(CONGRESS).space(spaces, purpose, optional=True)) is not None:
        place_protest(play, space)
    return space is not None


def free_gandhi(play: Play) -> None:
    state = play.state
    if state.count(GANDHI, state.map.jail):
        spaces = play.qualifying(state.map.everywhere, CONGRESS, "imperialism.gandhi")
        space = play.seat(CONGRESS).space(spaces or state.map.everywhere, _PLACE_GANDHI)
        assert space is not None
        state.move(some(1, GANDHI), state.map.jail, space)
