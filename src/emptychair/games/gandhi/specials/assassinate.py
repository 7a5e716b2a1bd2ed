"""4.5.3"""

from emptychair.core.spaces import NO_SPACES, Space, Spaces
from emptychair.games.gandhi.actions.base import Activity
from emptychair.games.gandhi.actions.tracks import move_track
from emptychair.games.gandhi.board.pieces import NONVIOLENT_PIECES, REVOLUTIONARIES
from emptychair.games.gandhi.board.state import UNITY
from emptychair.rules.deeds import Deed


class Assassinate(Activity):
    name, title, factions, is_special = "assassinate", "Assassinate", (REVOLUTIONARIES,), True
    accompanies = ("unrest",)

    def space_limit(self) -> int:
        return 1

    def list_deeds(self) -> dict[str, Deed]:
        return {"remove": Deed(self._targets, self._remove)}

    def _targets(self) -> Spaces:
        return self.with_adversaries(self.turn.operation.selected if self.turn.operation else NO_SPACES)

    def _remove(self, space: Space) -> None:
        if self.take_from(space, self.adversaries(space), 1) & NONVIOLENT_PIECES:
            move_track(self.play, UNITY, -1)
