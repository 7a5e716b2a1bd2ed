"""3.2.1"""

from functools import partial

from emptychair.core.groups import Kinds, some
from emptychair.core.spaces import NO_SPACES, Space, Spaces, holds
from emptychair.games.fitl.actions.base import Activity
from emptychair.games.fitl.actions.support import LEVELS, PACIFY, pacify, pacify_steps
from emptychair.games.fitl.board.pieces import (
    ARVN,
    ARVN_BASES,
    ARVN_CUBES,
    ARVN_POLICE,
    ARVN_TROOPS,
    COIN_BASES,
    IRREGULARS_UNDERGROUND,
    RANGERS_UNDERGROUND,
    US,
    US_BASES,
    US_PIECES,
    US_TROOPS,
)
from emptychair.games.fitl.board.spaces import CITIES, CITIES_AND_PROVINCES, OPEN_TO_COIN, SAIGON
from emptychair.rules.board import ACTIVE_SUPPORT
from emptychair.rules.deeds import Deed, Placing
from emptychair.rules.funds import A_STEP, Price
from emptychair.rules.purposes import GIVE_UP, REMOVE_OWN, Purpose

SPECIAL_FORCES_PLACED, CUBES_PLACED = 2, 6
CUBES_FOR_BASE = 3
MOST_TRANSFERRED = 3
PRICE = 3
_RELOCATE = GIVE_UP.named("relocate_police", "Take the Police from the map? If not, it comes from Available.")
_TRANSFER = Purpose("transfer", "How much Patronage becomes ARVN Resources?")


class Train(Activity):
    name, title, factions = "train", "Train", (US, ARVN)

    def prepare(self) -> None:
        self._paid: Spaces = NO_SPACES
        self.pacified: Spaces = NO_SPACES
        self.has_ending = False
        self._has_added_police = False

    def list_deeds(self) -> dict[str, Deed]:
        return {
            "irregulars": Deed(
                self._for_irregulars,
                partial(self.place, "irregulars"),
                places=Placing(IRREGULARS_UNDERGROUND, lambda _: SPECIAL_FORCES_PLACED),
                worthwhile=partial(self.seat.supply, IRREGULARS_UNDERGROUND),
            ),
            "rangers": self._placing("rangers", RANGERS_UNDERGROUND, SPECIAL_FORCES_PLACED),
            "cubes": self._placing("cubes", ARVN_CUBES, CUBES_PLACED),
            "police": Deed(self._for_police, self._police, selects=False),
            "pacify": Deed(self._to_pacify, self._pacify, revisits=True, stage=1, worthwhile=self._gains),
            "base": Deed(self._for_base, self._base, revisits=True, stage=1),
            "transfer": Deed(self._to_transfer, self._transfer, revisits=True, stage=1),
        }

    def idle_price(self) -> int | None:
        return 0 if self._spaces() & self.unselected() else None

    def price(self, name: str, space: Space) -> int:
        if name == "base" and not holds(self._paid, space):
            return super().price("cubes", space)
        return super().price(name, space)

    def quote(self, name: str, space: Space) -> Price:
        if name == "pacify":
            return Price(self.rules.pacify_price, self.seat.fund(), A_STEP)
        return super().quote(name, space)

    def conclude(self) -> None:
        if self.faction == ARVN:
            self.state.add("aid", self.rules.train_aid)

    def _spaces(self) -> Spaces:
        allowed = self.state.having(US_PIECES) if self.faction == US else ~self.state.nva_control
        return allowed & CITIES_AND_PROVINCES & OPEN_TO_COIN

    def _for_irregulars(self) -> Spaces:
        return (
            self._spaces() if self.faction == US and self.seat.supply(IRREGULARS_UNDERGROUND) else NO_SPACES
        )

    def _for_arvn(self, kinds: Kinds) -> Spaces:
        camps = self.state.having(US_BASES) if self.faction == US else CITIES | self.state.having(COIN_BASES)
        return self._spaces() & camps if self.seat.supply(kinds) else NO_SPACES

    def _placing(self, name: str, kinds: Kinds, most: int) -> Deed:
        def place(space: Space) -> None:
            self._paid |= 1 << space
            self.place(name, space)

        placing = Placing(kinds, lambda _: most)
        return Deed(lambda: self._for_arvn(kinds), place, PRICE, places=placing)

    def _for_police(self) -> Spaces:
        is_open = self.faction == US and self.rules.train_adds_police and not self._has_added_police
        return self.state.having(US_TROOPS) if is_open else NO_SPACES

    def _police(self, space: Space) -> None:
        self._has_added_police = True
        state, police = self.state, some(1, ARVN_POLICE)
        origin = self.seat.space(
            state.having(ARVN_POLICE) & ~(1 << space), _RELOCATE, optional=True, at=space
        )
        if origin is None:
            state.place(police, space)
        else:
            state.move(police, origin, space)

    def _to_pacify(self) -> Spaces:
        state = self.state
        most = self.rules.us_train_pacifies if self.faction == US else 1
        if self.has_ending or self.pacified.bit_count() >= most:
            return NO_SPACES
        spaces = self._spaces() & state.coin_control & ~self.pacified
        return (
            spaces if self.faction == US else spaces & state.having(ARVN_TROOPS) & state.having(ARVN_POLICE)
        )

    def _levels(self, space: Space) -> int:
        """Shaded CORDS holds back the US's Training, and no other Pacification."""
        ceiling = self.rules.us_pacifies_to if self.faction == US else ACTIVE_SUPPORT
        return min(LEVELS, ceiling - self.state.support[space])

    def _gains(self, space: Space) -> int:
        return min(
            pacify_steps(self.state, space, self._levels(space)),
            self.seat.fund().affords(self.rules.pacify_price),
        )

    def _pacify(self, space: Space) -> None:
        self.pacified |= 1 << space
        # Even a free Train pays to Pacify (3.1.2).
        fund, purpose = self.seat.fund(), PACIFY.named("pacify_in_train")
        pacify(self.seat, space, fund, self.rules.pacify_price, purpose, self._levels(space))

    def _for_base(self) -> Spaces:
        if self.faction != ARVN or self.has_ending or self.pacified or not self.seat.supply(ARVN_BASES):
            return NO_SPACES
        spaces = (
            self._spaces() & self.state.having(ARVN_CUBES, CUBES_FOR_BASE) & self.state.with_room_for_base()
        )
        return spaces if self.fund.affords(PRICE) else spaces & self._paid

    def _base(self, space: Space) -> None:
        self.has_ending = True
        if self.seat.place(some(1, ARVN_BASES), space):
            self.state.remove(
                self.seat.pieces(self.state.pieces[space] & ARVN_CUBES, CUBES_FOR_BASE, REMOVE_OWN, at=space),
                space,
            )

    def _to_transfer(self) -> Spaces:
        is_open = (
            self.faction == US and not (self.has_ending or self.pacified) and self.state.tracks["patronage"]
        )
        return self._spaces() & 1 << SAIGON if is_open else NO_SPACES

    def _transfer(self, space: Space) -> None:
        self.has_ending = True
        amount = self.seat.number(1, min(MOST_TRANSFERRED, self.state.tracks["patronage"]), _TRANSFER)
        self.state.add("patronage", -amount)
        self.state.add_resources(ARVN, amount)
