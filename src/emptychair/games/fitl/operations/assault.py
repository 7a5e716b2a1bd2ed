"""3.2.4. What happens in one space is in `combat`, since other actions Assault too."""

from emptychair.core.records import Note
from emptychair.core.spaces import NO_SPACES, Space, Spaces
from emptychair.games.fitl.actions.base import Activity
from emptychair.games.fitl.actions.combat import assault, left_by_us_assault, would_hurt, would_matter
from emptychair.games.fitl.board.pieces import (
    ARVN,
    ARVN_CUBES,
    COIN_CUBES,
    INSURGENT_PIECES,
    TUNNELS,
    US,
    US_TROOPS,
)
from emptychair.games.fitl.board.spaces import NAMES
from emptychair.rules.deeds import Deed
from emptychair.rules.funds import UNLIMITED


class Assault(Activity):
    name, title, factions = "assault", "Assault", (US, ARVN)

    def prepare(self) -> None:
        self._may_add_arvn = self.faction == US and not self.grant.as_us
        self._has_risked_a_roll = False

    def space_limit(self) -> int:
        return self.rules.us_assault_spaces if self.faction == US else UNLIMITED

    def list_deeds(self) -> dict[str, Deed]:
        price = self.rules.patrol_and_assault_price
        own_price = price if self.faction == ARVN else 0
        return {
            "assault": Deed(self._spaces, self._assault, own_price, worthwhile=self._would_hurt),
            "with_arvn": Deed(self._with_arvn, self._both, price, worthwhile=self._arvn_adds),
            "arvn_follows": Deed(
                self._to_follow, self._follow, price, selects=False, worthwhile=self._is_worth_following
            ),
        }

    def _spaces(self) -> Spaces:
        cubes = US_TROOPS | self.grant.as_us if self.grant.as_us else COIN_CUBES & self.own
        return self.state.having(cubes) & self.state.having(INSURGENT_PIECES & self.grant.targets)

    def _would_hurt(self, space: Space) -> bool:
        return would_matter(self.turn, space, self.faction)

    def _assault(self, space: Space) -> None:
        self._has_risked_a_roll |= self._may_roll(space)
        assault(self.turn, space, self.faction)

    def _may_roll(self, space: Space) -> bool:
        return self.rules.assault_losses or self.state.count(TUNNELS, space) > 0

    def _with_arvn(self) -> Spaces:
        return self._spaces() & self.state.having(ARVN_CUBES) if self._may_add_arvn else NO_SPACES

    def _arvn_adds(self, space: Space) -> bool:
        """Whether the US's own Assault would leave ARVN something to remove."""
        pieces = self.state.pieces[space]
        return would_hurt(self.turn, space, left_by_us_assault(self.turn, space, pieces), ARVN)

    def _both(self, space: Space) -> None:
        assault(self.turn, space, US)
        self._follow(space)

    def _to_follow(self) -> Spaces:
        return self.selected & self.state.having(ARVN_CUBES) if self._may_add_arvn else NO_SPACES

    def _is_worth_following(self, space: Space) -> bool:
        """Unless a die or a Special Activity has changed things, the player has declined it already."""
        has_changed = self._has_risked_a_roll or self.turn.has_used_special
        return has_changed and would_hurt(self.turn, space, self.state.pieces[space], ARVN)

    def _follow(self, space: Space) -> None:
        self._may_add_arvn = False
        self.state.trace.add(Note(f"ARVN joins the Assault in {NAMES[space]}", is_news=True))
        assault(self.turn, space, ARVN)
