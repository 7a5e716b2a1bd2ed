"""Unrest, Imperialism and Muslim States."""

from emptychair.core.spaces import NO_SPACES, Space, Spaces, holds
from emptychair.games.gandhi.actions.base import Activity, Play
from emptychair.games.gandhi.board.pieces import LEAGUE, TROOPS
from emptychair.games.gandhi.board.state import MUSLIM_STATE, STRIKE, UNREST, State
from emptychair.rules.board import ACTIVE_SUPPORT, NEUTRAL
from emptychair.rules.funds import A_STEP, Price
from emptychair.rules.purposes import Purpose

IMPERIALISM_LEVELS = 2
IMPERIALISM = "imperialism"
IMPERIALISM_PRICE = 3
_LEVELS = Purpose("levels", "By how many levels?")


def toward_neutral(state: State, space: Space) -> None:
    state.shift(space, (state.support[space] < NEUTRAL) - (state.support[space] > NEUTRAL))


def add_unrest(play: Play, space: Space) -> None:
    state, held = play.state, play.state.markers[UNREST][space]
    if holds(state.map.railways, space):
        if state.room_for(STRIKE, space) and play.owner.ruling("unrest.on_railway") == "strike":
            state.add_marker(STRIKE, space)
    elif not held or held < play.owner.figure("unrest.per_space"):
        state.add_marker(UNREST, space)


class Imperial(Activity):
    """Has Imperialism among its deeds (4.2.2). Only that draws on the bot's dice."""

    def prepare(self) -> None:
        super().prepare()
        self._steps = self.seat.fund(IMPERIALISM, free=self.grant.free)

    def spent_up(self) -> str:
        return "the dice allowed no more steps" if self._steps.has_run_out(IMPERIALISM_PRICE) else ""

    def winnable(self, spaces: Spaces) -> Spaces:
        support, people = self.state.support, self.atlas.population
        spaces = self.state.where(lambda space: people[space] and support[space] < ACTIVE_SUPPORT, spaces)
        return spaces if spaces and self._steps.affords(IMPERIALISM_PRICE) else NO_SPACES

    def quote(self, name: str, space: Space) -> Price:
        price = IMPERIALISM_PRICE if name == "shift" and not self.grant.free else 0
        return Price(price, self._steps, A_STEP)

    def win_over(self, space: Space) -> None:
        """Up to 2 levels, for as long as the steps last."""
        state, levels = self.state, 0
        most = self.seat.number(
            1, min(IMPERIALISM_LEVELS, ACTIVE_SUPPORT - state.support[space]), _LEVELS, at=space
        )
        while levels < most and self.winnable(1 << space):
            self._steps.pay(IMPERIALISM_PRICE)
            if state.markers[UNREST][space] and self.owner.ruling("imperialism.unrest") == "clears":
                state.add_marker(UNREST, space, -1)
            else:
                state.shift(space, 1)
                levels += 1


def open_to_statehood(play: Play, spaces: Spaces) -> Spaces:
    state = play.state
    spaces = play.qualifying(spaces, LEAGUE) & state.map.provinces & ~state.states
    return play.qualifying(spaces, LEAGUE, "negotiate.state") if has_a_state_marker(play) else NO_SPACES


def has_a_state_marker(play: Play) -> bool:
    made = sum(play.state.markers[MUSLIM_STATE])
    return not made or made < play.owner.figure("bases.states")


def make_muslim_state(play: Play, space: Space) -> None:
    """1.3.5"""
    state = play.state
    if troops := state.pieces[space] & TROOPS:
        state.move(troops, space, state.map.places[play.owner.ruling("negotiate.troops")])
    fate = play.owner.ruling("negotiate.support")
    state.add_marker(MUSLIM_STATE, space)
    state.shift(space, {"stays": 0, "shift": 1, "neutral": -state.support[space]}[fate])
