"""4.3.2"""

from collections.abc import Mapping
from dataclasses import replace

from emptychair.core.groups import Group, Kinds, size
from emptychair.core.questions import Choice
from emptychair.core.records import Note
from emptychair.core.spaces import ANY_SPACE, Space, Spaces
from emptychair.games.fitl.actions.base import Movement
from emptychair.games.fitl.actions.combat import assault, would_matter
from emptychair.games.fitl.actions.needs import OUTSIDE_THE_NORTH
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
from emptychair.rules.activity import Deed, if_so
from emptychair.rules.needs import so_far
from emptychair.rules.purposes import HIT_ENEMY

_LOAD = 6
_ROUTE = "a space that Troops or Rangers reach along LoCs free of Insurgents; up to 6, from one origin"
_CAVALRY = HIT_ENEMY.named("cavalry", "Armored Cavalry: Assault in which destination?")


class Transport(Movement):
    name, title, factions = "transport", "Transport", (ARVN,)
    needs = {
        "move": (
            OUTSIDE_THE_NORTH,
            so_far(f"room among its {_LOAD} pieces", lambda it: it.room()),
            "Troops or Rangers, from its one origin, that reach it along LoCs free of Insurgents",
        ),
        "hide": "an Active Ranger",
    }
    needs_for_any = _ROUTE
    is_special, out_of_reach = True, "a Transport has one origin"
    opens = ("assault",)

    def prepare(self) -> None:
        super().prepare()
        self._origin: Spaces = ANY_SPACE
        self._room = _LOAD

    def list_deeds(self) -> dict[str, Deed]:
        hide = Deed(
            "Finish, turning Rangers Underground",
            self._may_hide,
            self._hide,
            selects=False,
            stage=1,
            is_spaceless=True,
        )
        return super().list_deeds() | {"hide": hide}

    def status(self) -> str:
        return f"room for {self._room} more, all from one space"

    def present(self, deed: Choice, offered: Mapping[str, Choice]) -> Choice:
        """Once pieces have moved, Done hides the Rangers too."""
        return replace(deed, is_minor=deed.id == "hide" and self.is_done)

    def moving_kinds(self) -> Kinds:
        return RANGERS | ARVN_TROOPS * self.rules.transport_troops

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
