"""6.4"""

from emptychair.core.groups import NOBODY, Kinds, some
from emptychair.core.records import Lost
from emptychair.core.spaces import Space, Spaces, each, holds
from emptychair.games.gandhi.actions.base import Movement, Play
from emptychair.games.gandhi.board.pieces import BASES, CUBES, FACTIONS, GANDHI, RAJ, TROOPS
from emptychair.rules.purposes import Purpose

UPKEEP = 2


class Redeploy(Movement):
    name, title, factions = "redeploy", "Redeploy", tuple(FACTIONS)

    def moving_kinds(self) -> Kinds:
        return self.own & ~BASES & ~GANDHI

    def reach(self) -> str:
        return "anywhere"

    def open_destinations(self) -> Spaces:
        return self.among(super().open_destinations(), f"redeploy.{self.faction}")


def withdraw_cubes(play: Play) -> None:
    """Those that the Raj has left where they may not stay (6.4.2)."""
    state, atlas = play.state, play.state.map
    for space in each(play.qualifying(state.having(CUBES), RAJ) & ~state.states):
        troops = state.count(TROOPS, space)
        if holds(atlas.cities, space):
            leaving, cause = some(max(0, troops - 1), TROOPS), "a City keeps only one Troop"
        elif holds(atlas.provinces, space) and not state.has_control(space):
            leaving, cause = state.pieces[space] & CUBES, "no cube stays in a Province without Raj Control"
        elif RAJ in state.by_player_rules:
            leaving, cause = some(troops - _troops_paid_for(play, space), TROOPS), "nobody paid for them"
        else:
            leaving = some(troops if troops and play.owner.ruling("bots.troops") == "leave" else 0, TROOPS)
            cause = "by your ruling Troops stay only in Cities"
        if leaving:
            pieces = state.forces.text(leaving, NOBODY)
            play.trace.add(Lost(atlas.ids[space], pieces, f"the Redeploy, as {cause}"))
            state.move(leaving, space, atlas.places[play.owner.ruling("redeploy.cubes")])


def _troops_paid_for(play: Play, space: Space) -> int:
    seat, name = play.seat(RAJ), play.state.map.names[space]
    fund = seat.fund()
    purpose = Purpose("upkeep", f"How many Troops stay in {name}, at {UPKEEP} Resources each?")
    kept = seat.number(0, min(play.state.count(TROOPS, space), fund.affords(UPKEEP)), purpose, at=space)
    fund.pay(UPKEEP, kept)
    return kept
