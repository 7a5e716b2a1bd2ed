"""3.2.3"""

from collections.abc import Callable

from emptychair.core.groups import NO_KINDS, Group, Kinds, count
from emptychair.core.spaces import NO_SPACES, Space, Spaces, holds
from emptychair.games.fitl.actions.base import ACTIVATE_ENEMY, Movement, Seat, Turn
from emptychair.games.fitl.actions.combat import aim, exposed, exposed_layers, hit, risk_troop
from emptychair.games.fitl.actions.targets import choose_targets
from emptychair.games.fitl.board.pieces import (
    ARVN,
    ARVN_CUBES,
    COIN_TROOPS,
    INSURGENT_PIECES,
    IRREGULARS,
    PIECES_OF,
    RANGERS,
    UNDERGROUND_GUERRILLAS,
    US,
    US_TROOPS,
)
from emptychair.games.fitl.board.routes import sweep_routes
from emptychair.games.fitl.board.spaces import CITIES_AND_PROVINCES, JUNGLES, LOCS, OPEN_TO_COIN
from emptychair.rules.deeds import Deed, if_so
from emptychair.rules.funds import UNLIMITED, Price
from emptychair.rules.purposes import Purpose

PRICE = 3
SEARCHERS_IN_JUNGLE = 2
ACTIVATE_NOW = Purpose("activate_now", "Activate Guerrillas in which space? No more cubes move after that.")
_STRIKE = Purpose("sweep_strike", "Remove an Active enemy here with Cobras?")


def sweepers(faction: str, as_us: Kinds = NO_KINDS) -> Kinds:
    """`as_us` changes which cubes count. If it is all of ARVN's, the Sweep is wholly as if by the US."""
    cubes = US_TROOPS | as_us if as_us or faction == US else ARVN_CUBES
    return cubes | (IRREGULARS if faction == US or as_us == ARVN_CUBES else RANGERS)


def activations(space: Space, pieces: Group, faction: str, as_us: Kinds = NO_KINDS) -> int:
    """How many Guerrillas a Sweep by these pieces would find."""
    if not pieces & UNDERGROUND_GUERRILLAS:
        return 0
    searchers = count(pieces, sweepers(faction, as_us))
    return min(
        searchers // SEARCHERS_IN_JUNGLE if holds(JUNGLES, space) else searchers,
        count(pieces, UNDERGROUND_GUERRILLAS),
    )


def activate(seat: Seat, space: Space, number: int) -> None:
    """Turn this many Guerrillas Active, of one enemy or of both."""
    hidden = seat.state.pieces[space] & UNDERGROUND_GUERRILLAS
    targets = choose_targets(seat, space, lambda kinds: (min(number, count(hidden, kinds)),))
    seat.state.flip(seat.pieces(hidden & targets, number, ACTIVATE_ENEMY, at=space), space)


def search(turn: Turn, space: Space, faction: str) -> None:
    """Resolve a Sweep by `faction`'s pieces in one space, once they have moved."""
    seat, state, as_us = turn.seat, turn.seat.state, turn.grant.as_us
    if found := activations(space, state.pieces[space], faction, as_us):
        activate(seat, space, found)
    if state.rules.sweep_losses:
        risk_troop(seat, space, _troops(faction, as_us), "Booby Traps")
    may_strike = turn.used["sweep_strike"] < state.rules.sweep_strikes and exposed(state.pieces[space])
    if may_strike and seat.confirm(_STRIKE, at=space):
        turn.used["sweep_strike"] += 1
        layers = exposed_layers(state.pieces[space])
        hit(seat, space, 1, layers, aim(seat, space, 1, layers))


def activate_early(spaces: Callable[[], Spaces], do: Callable[[Space], None], stage: int = 0) -> Deed:
    """The deed that resolves one space, so that a Special Activity can come before the next (4.1)."""
    return Deed(lambda: if_so(spaces()), do, selects=False, stage=stage, is_pause=True, is_spaceless=True)


def _troops(faction: str, as_us: Kinds) -> Kinds:
    return US_TROOPS | as_us if as_us else COIN_TROOPS & PIECES_OF[faction]


class Sweep(Movement):
    name, title, factions = "sweep", "Sweep", (US, ARVN)
    not_in_monsoon = True

    def prepare(self) -> None:
        super().prepare()
        self._price = PRICE if self.faction == ARVN else 0
        self.in_order: list[Space] = []
        self._searched: Spaces = NO_SPACES

    def space_limit(self) -> int:
        return self.rules.us_sweep_spaces if self.faction == US else UNLIMITED

    def list_deeds(self) -> dict[str, Deed]:
        return {
            "move": Deed(self._spaces, self._sweep, selects=False),
            "activate": activate_early(self._to_search_early, self._search_early),
        }

    def quote(self, name: str, space: Space) -> Price:
        is_paid = self.grant.free or name != "move" or holds(self.selected, space)
        return Price(0 if is_paid else self._price, self.fund)

    def can_sweep_in_place(self, space: Space) -> bool:
        return self.state.pieces[space] & sweepers(self.faction, self.grant.as_us) != 0

    def moving_kinds(self) -> Kinds:
        return _troops(self.faction, self.grant.as_us)

    def routes(self) -> tuple[Spaces, ...]:
        return sweep_routes(LOCS & ~self.state.having(INSURGENT_PIECES))

    def origins(self) -> Spaces:
        """All Troops move before any Guerrilla is Activated."""
        return NO_SPACES if self._searched else super().origins()

    def open_destinations(self) -> Spaces:
        fresh = self.unselected() if self.fund.affords(self._price) else NO_SPACES
        return (fresh | self.selected) & CITIES_AND_PROVINCES & OPEN_TO_COIN

    def arrive(self, origin: Space, destination: Space) -> None:
        if not holds(self.selected, destination):
            self.pay(self._price)
            self.select(destination, "move")
            self.destinations |= 1 << destination
            self.in_order.append(destination)

    def conclude(self) -> None:
        for space in self.in_order:
            if not holds(self._searched, space):
                search(self.turn, space, self.faction)

    def _to_search_early(self) -> Spaces:
        pieces, as_us = self.state.pieces, self.grant.as_us
        return self.state.where(
            lambda space: (
                activations(space, pieces[space], self.faction, as_us)
                or (self.rules.sweep_strikes and exposed(pieces[space]))
            ),
            self.selected & ~self._searched,
        )

    def _search_early(self, _: Space) -> None:
        if (space := self.seat.space(self._to_search_early(), ACTIVATE_NOW)) is not None:
            self._searched |= 1 << space
            search(self.turn, space, self.faction)

    def _spaces(self) -> Spaces:
        held = self.state.having(sweepers(self.faction, self.grant.as_us))
        return self.reachable() | self.open_destinations() & held & ~self.selected

    def _sweep(self, space: Space) -> None:
        self.arrive(space, space)
        self.gather(space, optional=self.can_sweep_in_place(space))
