"""3.3.1 and 3.4.1"""

from functools import partial

from emptychair.core.groups import Group, some
from emptychair.core.spaces import NO_SPACES, Space, Spaces
from emptychair.games.gandhi.actions.base import Operation
from emptychair.games.gandhi.board.pieces import (
    ACTIVISTS,
    BASES,
    CONGRESS,
    GUERRILLAS,
    NONVIOLENT,
    REVOLUTIONARIES,
    UNDERGROUND,
)
from emptychair.games.gandhi.board.state import UNITY
from emptychair.rules.deeds import Deed, Placing
from emptychair.rules.purposes import REMOVE_OWN, Purpose

WHICH_BOX = Purpose("rally_box", "After the Rally, which do you take?")
_FROM = {"jail": "A die's roll of Activists from Jail", "out_of_play": "One Activist from Out of Play"}
_RETURN = Purpose("Place Activists", "Where do the returning Activists go?")


class Rally(Operation):
    name, title, factions = "rally", "Rally", (*NONVIOLENT, REVOLUTIONARIES)

    def list_deeds(self) -> dict[str, Deed]:
        recruits = Placing(self.own & (ACTIVISTS | UNDERGROUND), self._allowed_in)
        price = int(self.faction == REVOLUTIONARIES)
        return {
            "place": Deed(self._sites, partial(self.place, "place"), price, places=recruits),
            "base": Deed(self._base_sites, self._build, price),
        }

    def conclude(self) -> None:
        state, kinds = self.state, self.own & ACTIVISTS
        boxes = {
            id: box for id in ("jail", "out_of_play") if state.count(kinds, box := self.atlas.places[id])
        }
        if not boxes:
            return
        box = boxes[self.seat.option({id: _FROM[id] for id in boxes}, WHICH_BOX)]
        is_placed = self.owner.ruling("rally.returns") == "space"
        number = self.chance.roll("Activists that leave Jail") if box == self.atlas.jail else 1
        space = self.seat.space(self.selected, _RETURN) if is_placed else None
        state.move(some(number, kinds), box, self.atlas.available if space is None else space)

    def _sites(self) -> Spaces:
        if not self.state.available(self.own & (ACTIVISTS | UNDERGROUND)):
            return NO_SPACES
        return self.state.where(self._allowed_in, self.among(self.atlas.everywhere, f"rally.{self.faction}"))

    def _allowed_in(self, space: Space) -> int:
        if self.faction == CONGRESS:
            return self.atlas.population[space]
        return 1 + self.state.count(self.own & BASES, space)

    def _base_sites(self) -> Spaces:
        if not self.state.available(self.own & BASES):
            return NO_SPACES
        spaces = self.state.having(self.own & (ACTIVISTS | GUERRILLAS), self.state.tracks[UNITY])
        return self.play.with_room_for_a_base(self.among(spaces, f"rally.{self.faction}"))

    def _build(self, space: Space) -> None:
        pool: Group = self.state.pieces[space] & self.own & ~BASES
        self.state.remove(self.seat.pieces(pool, self.state.tracks[UNITY], REMOVE_OWN, at=space), space)
        self.state.place(some(1, self.own & BASES), space)
