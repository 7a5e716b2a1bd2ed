"""4.3.2"""

from emptychair.core.groups import Group, Kinds, size
from emptychair.core.records import Note
from emptychair.core.spaces import ANY_SPACE, Space, Spaces
from emptychair.games.fitl.actions.base import Movement
from emptychair.games.fitl.actions.combat import assault, would_matter
from emptychair.games.fitl.board.pieces import (
    ARVN,
    ARVN_CUBES,
    ARVN_TROOPS,
    INSURGENT_PIECES,
    RANGERS,
    RANGERS_ACTIVE,
)
from emptychair.games.fitl.board.routes import ROADS, transport_routes
from emptychair.games.fitl.board.spaces import NAMES, OPEN_TO_COIN
from emptychair.rules.deeds import Deed, if_so
from emptychair.rules.purposes import HIT_ENEMY

LOAD = 6
_CAVALRY = HIT_ENEMY.named("cavalry", "Armored Cavalry: Assault in which destination?")


class Transport(Movement):
    name, title, factions = "transport", "Transport", (ARVN,)
    is_special = True
    opens = ("assault",)

    def prepare(self) -> None:
        super().prepare()
        self._origin: Spaces = ANY_SPACE
        self._room = LOAD

    def list_deeds(self) -> dict[str, Deed]:
        hide = Deed(self._may_hide, self._hide, selects=False, stage=1, is_spaceless=True)
        return super().list_deeds() | {"hide": hide}

    def moving_kinds(self) -> Kinds:
        return RANGERS | ARVN_TROOPS if self.rules.transport_troops else RANGERS

    def routes(self) -> tuple[Spaces, ...]:
        return transport_routes(ROADS & ~self.state.having(INSURGENT_PIECES), self.rules.transport_one_loc)

    def open_destinations(self) -> Spaces:
        return self.grant.among & OPEN_TO_COIN

    def room(self) -> int:
        return self._room

    def origins(self) -> Spaces:
        return super().origins() & self._origin

    def sources(self, destination: Space) -> Spaces:
        return super().sources(destination) & self._origin

    def carry(self, origin: Space, destination: Space, group: Group) -> None:
        super().carry(origin, destination, group)
        self._origin = 1 << origin
        self._room -= size(group)

    def conclude(self) -> None:
        self._hide()

    def after_operation(self) -> None:
        if not self.rules.transport_assault:
            return
        state = self.state
        contested = state.having(ARVN_CUBES) & state.having(INSURGENT_PIECES)
        spaces = state.where(
            lambda space: would_matter(self.turn, space, ARVN), self.destinations & contested
        )
        if (space := self.seat.space(spaces, _CAVALRY, optional=True)) is not None:
            state.trace.add(Note(f"Armored Cavalry: a free Assault in {NAMES[space]}", is_news=True))
            assault(self.turn, space, ARVN)

    def _may_hide(self) -> Spaces:
        return if_so(self.state.having(RANGERS_ACTIVE))

    def _hide(self, _: Space | None = None) -> None:
        self.state.flip_all(RANGERS_ACTIVE)
