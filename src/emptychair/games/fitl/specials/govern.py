"""4.3.1"""

from emptychair.core.spaces import Space, Spaces
from emptychair.games.fitl.actions.base import Activity
from emptychair.games.fitl.board.pieces import ARVN, ARVN_CUBES, US_TROOPS
from emptychair.games.fitl.board.spaces import POPULATION, SAIGON
from emptychair.rules.deeds import Deed
from emptychair.rules.purposes import Purpose

AID_PER_POPULATION = 3
_QUIETLY = Purpose("govern_quietly", "Keep Support as it is here with Mandate of Heaven?")


class Govern(Activity):
    name, title, factions = "govern", "Govern", (ARVN,)
    is_special, accompanies, avoids = True, ("train", "patrol"), "train"

    def space_limit(self) -> int:
        return self.rules.govern_spaces

    def list_deeds(self) -> dict[str, Deed]:
        return {
            "aid": Deed(
                self._spaces, lambda space: self.state.add("aid", AID_PER_POPULATION * POPULATION[space])
            ),
            "patronage": Deed(self._for_patronage, self._patronage),
        }

    def conclude(self) -> None:
        self.state.add("patronage", self.rules.govern_patronage)

    def _spaces(self) -> Spaces:
        return self.state.coin_control & self.state.at_support & ~(1 << SAIGON)

    def _for_patronage(self) -> Spaces:
        count = self.state.count
        return self.state.where(
            lambda space: count(ARVN_CUBES, space) > count(US_TROOPS, space), self._spaces()
        )

    def _patronage(self, space: Space) -> None:
        state = self.state
        amount = min(state.tracks["aid"], POPULATION[space])
        state.add("aid", -amount)
        state.add("patronage", amount)
        if self.turn.used["govern_quietly"] < self.rules.govern_quiet_spaces and self.seat.confirm(
            _QUIETLY, at=space
        ):
            self.turn.used["govern_quietly"] += 1
        else:
            state.shift(space, -1)
