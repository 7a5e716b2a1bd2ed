"""4.3.3 and 4.4.3"""

from emptychair.core.groups import NOBODY, Kinds, joined, some
from emptychair.core.spaces import Space, Spaces
from emptychair.games.gandhi.actions.base import Activity
from emptychair.games.gandhi.actions.tracks import move_track
from emptychair.games.gandhi.board.pieces import (
    ACTIVISTS,
    BASES,
    GANDHI,
    NONVIOLENT,
    NONVIOLENT_PIECES,
    SEPOYS,
    TROOPS,
    UNDERGROUND,
)
from emptychair.games.gandhi.board.state import UNITY
from emptychair.rules.deeds import Deed

SPACES = 2
_IMMUNE = {"troops": TROOPS, "sepoys": SEPOYS, "activists": ACTIVISTS, "bases": BASES}


class Persuade(Activity):
    name, title, factions, is_special = "persuade", "Persuade", NONVIOLENT, True
    _removed = NOBODY

    def space_limit(self) -> int:
        return SPACES

    def list_deeds(self) -> dict[str, Deed]:
        return {
            "remove": Deed(self._targets, self._remove),
            "show": Deed(self._hiding_places, self._show),
        }

    def conclude(self) -> None:
        if self.owner.ruling("persuade.unity") == "always" or self._removed & NONVIOLENT_PIECES:
            move_track(self.play, UNITY, -1)

    def _open(self) -> Kinds:
        return ~GANDHI & ~joined(_IMMUNE[id] for id in self.owner.ruling("persuade.immune"))

    def _targets(self) -> Spaces:
        spaces = self.among(self.with_adversaries(self.state.having(~self.own)), "persuade.where")
        return spaces and self.with_adversaries(spaces, self._open())

    def _remove(self, space: Space) -> None:
        self._removed += self.take_from(space, self.adversaries(space, self._open()), 1)

    def _hiding_places(self) -> Spaces:
        return self.state.where(self._shown, self.among(self.state.having(UNDERGROUND), "persuade.where"))

    def _shown(self, space: Space) -> int:
        if self.owner.ruling("persuade.turns") == "each":
            return self.state.count(self.own & ACTIVISTS, space)
        return self.owner.figure("persuade.turns")

    def _show(self, space: Space) -> None:
        self.state.flip(some(self._shown(space), UNDERGROUND), space)
