"""3.2.2"""

from emptychair.core.groups import Kinds, common, size
from emptychair.core.questions import DONE
from emptychair.core.spaces import NO_SPACES, Space, Spaces, each, holds, set_of
from emptychair.games.fitl.actions.base import Movement
from emptychair.games.fitl.actions.combat import assault, would_hurt
from emptychair.games.fitl.board.pieces import (
    ARVN,
    COIN_CUBES,
    INSURGENT_PIECES,
    NVA,
    UNDERGROUND_GUERRILLAS,
    US,
)
from emptychair.games.fitl.board.routes import ROADS, patrol_routes
from emptychair.games.fitl.board.spaces import LOCS
from emptychair.games.fitl.operations.sweep import ACTIVATE_NOW, activate, activate_early
from emptychair.rules.deeds import NOWHERE, Deed, if_so
from emptychair.rules.funds import Price
from emptychair.rules.purposes import HIT_ENEMY, REMOVE_ENEMY, Purpose

_LOSSES = HIT_ENEMY.named("patrol_losses", "M-48 Patton: where are cubes that Patrolled removed?")
_MORE_LOSSES = Purpose("more_patrol_losses", "M-48 Patton: remove a second cube elsewhere?", usual=DONE)


class Patrol(Movement):
    name, title, factions = "patrol", "Patrol", (US, ARVN)

    def prepare(self) -> None:
        super().prepare()
        self._fee = self.rules.patrol_and_assault_price if self.faction == ARVN else 0
        self.has_searched = self._has_assaulted = False
        self._searched: Spaces = NO_SPACES

    def list_deeds(self) -> dict[str, Deed]:
        return super().list_deeds() | {
            "search": Deed(self._to_search, self._search, selects=False, stage=1, is_spaceless=True),
            "activate": activate_early(self._to_search_early, self._search_early, stage=1),
            "assault": Deed(
                self._to_assault, self._assault, revisits=True, stage=2, worthwhile=self._would_hurt
            ),
        }

    def moving_kinds(self) -> Kinds:
        return COIN_CUBES & self.own

    def routes(self) -> tuple[Spaces, ...]:
        return patrol_routes(ROADS & ~self.state.having(INSURGENT_PIECES))

    def open_destinations(self) -> Spaces:
        return super().open_destinations() & ROADS

    def legal(self, name: str) -> Spaces:
        return super().legal(name) if self.fund.affords(self._fee) else NO_SPACES

    def idle_price(self) -> int | None:
        """A Patrol that would find a Guerrilla is not idle."""
        return None if self._to_search() else self.price("search", NOWHERE)

    def price(self, name: str, space: Space) -> int:
        return 0 if self.grant.free or name == "move" else self._fee

    def quote(self, name: str, space: Space) -> Price:
        return Price(self.price("search", space), self.fund, " for the whole Patrol")

    def pay(self, price: int) -> None:
        """One fee covers the whole Patrol."""
        super().pay(price)
        if price:
            self._fee = 0

    def arrive(self, origin: Space, destination: Space) -> None:
        self.pay(self._fee)
        super().arrive(origin, destination)

    def conclude(self) -> None:
        self._search()
        if self.rules.patrol_losses:
            self._suffer_losses()

    def _searchable(self) -> Spaces:
        patrolled = LOCS & self.state.having(self.moving_kinds())
        return patrolled & self.state.having(UNDERGROUND_GUERRILLAS) & ~self._searched

    def _to_search(self) -> Spaces:
        return if_so(not self.has_searched and self._searchable())

    def _search(self, _: Space | None = None) -> None:
        if self.has_searched:
            return
        self.has_searched = True
        for loc in each(self._searchable()):
            self._search_in(loc)

    def _to_search_early(self) -> Spaces:
        return NO_SPACES if self.has_searched else self._searchable()

    def _search_early(self, _: Space) -> None:
        if (loc := self.seat.space(self._to_search_early(), ACTIVATE_NOW)) is not None:
            self._search_in(loc)

    def _search_in(self, loc: Space) -> None:
        self._searched |= 1 << loc
        activate(self.seat, loc, self.state.count(self.moving_kinds(), loc))

    def assault_ban(self) -> str | None:
        """The card that forbids this faction to Assault."""
        return self.rules.banned.get(f"{self.faction}_assault")

    def _to_assault(self) -> Spaces:
        if self._has_assaulted or self.assault_ban():
            return NO_SPACES
        return LOCS & self.state.having(self.moving_kinds()) & self.state.having(INSURGENT_PIECES)

    def _would_hurt(self, space: Space) -> bool:
        pieces = self.state.pieces[space]
        is_unsearched = holds(self._to_search_early(), space)
        return is_unsearched or would_hurt(self.turn, space, pieces, self.faction)

    def _assault(self, space: Space) -> None:
        self._search()
        self._has_assaulted = True
        assault(self.turn, space, self.faction)

    def _suffer_losses(self) -> None:
        """NVA removes up to 2 cubes that moved, from any spaces. Its bot takes them from one."""
        nva, state, left = self.seat.play.seat(NVA), self.state, self.rules.patrol_losses
        movers = {space: common(group, state.pieces[space]) for space, group in self.arrived.items()}
        spaces, purpose = set_of(space for space, group in movers.items() if group), _LOSSES
        while left and (space := nva.space(spaces, purpose, optional=True)) is not None:
            lost = state.kill(nva.pieces(movers[space], left, REMOVE_ENEMY, least=1, at=space), space)
            left, purpose = left - size(lost), _MORE_LOSSES
            spaces &= ~(1 << space) if nva.may_spare else NO_SPACES
