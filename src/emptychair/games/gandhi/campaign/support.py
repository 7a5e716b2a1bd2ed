"""6.3"""

from functools import partial

from emptychair.core.groups import Order, size, some, take
from emptychair.core.spaces import NO_SPACES, Space, Spaces
from emptychair.games.gandhi.actions.base import Activity
from emptychair.games.gandhi.actions.support import Imperial
from emptychair.games.gandhi.board.pieces import (
    ACTIVISTS,
    BASES,
    CONGRESS_ACTIVISTS,
    LEAGUE,
    LEAGUE_ACTIVISTS,
    NONVIOLENT,
    RAJ,
    REVOLUTIONARIES,
)
from emptychair.games.gandhi.board.state import PROGRAMME
from emptychair.rules.board import ACTIVE_OPPOSITION
from emptychair.rules.deeds import Deed
from emptychair.rules.purposes import Purpose

IMPERIALISM_SPACES = 4
FREED_A_SPACE = 2
PROGRAMME_LEVELS = 2
_IN_TURN = Order([(CONGRESS_ACTIVISTS, LEAGUE_ACTIVISTS)])
_RELEASE = Purpose("place", "Which Activists leave Jail?")


class Imperialism(Imperial):
    name, title, factions = "imperialism", "Imperialism", (RAJ,)

    def space_limit(self) -> int:
        return IMPERIALISM_SPACES

    def list_deeds(self) -> dict[str, Deed]:
        return {"shift": Deed(self._sites, self.win_over)}

    def conclude(self) -> None:
        pool, number = (
            self.state.pieces[self.atlas.jail] & ACTIVISTS,
            FREED_A_SPACE * self.selected.bit_count(),
        )
        is_choice = pool & CONGRESS_ACTIVISTS and pool & LEAGUE_ACTIVISTS and number < size(pool)
        chooser = self.owner.ruling("imperialism.freed") if is_choice else "even"
        if chooser == "even":
            freed = take(number, pool, _IN_TURN)
        else:
            freed = self.play.seat(chooser).pieces(pool, number, _RELEASE)
        self.state.remove(freed, self.atlas.jail)

    def _sites(self) -> Spaces:
        return self.winnable(self.among(self.atlas.everywhere, "imperialism.round"))


class Programme(Activity):
    name, title, factions = "programme", "Constructive Programme", NONVIOLENT

    def space_limit(self) -> int:
        return self.state.tracks[PROGRAMME]

    def list_deeds(self) -> dict[str, Deed]:
        return {"shift": Deed(self._sites, self._shift)}

    def _sites(self) -> Spaces:
        state, spaces = self.state, self.among(self.atlas.everywhere, "support.programme")
        return state.where(
            lambda space: self.atlas.population[space] and state.support[space] > ACTIVE_OPPOSITION, spaces
        )

    def _shift(self, space: Space) -> None:
        self.state.shift(space, -PROGRAMME_LEVELS)
        self.state.add(PROGRAMME, -1)


class FreeBase(Activity):
    name, title, factions = "free_base", "Free Base", (LEAGUE, REVOLUTIONARIES)

    def space_limit(self) -> int:
        return 1

    def list_deeds(self) -> dict[str, Deed]:
        return {"base": Deed(self._sites, partial(self.state.place, some(1, self.own & BASES)))}

    def _sites(self) -> Spaces:
        if not self.state.available(self.own & BASES):
            return NO_SPACES
        return self.play.with_room_for_a_base(
            self.among(self.atlas.everywhere, f"support.{self.faction}_base")
        )
