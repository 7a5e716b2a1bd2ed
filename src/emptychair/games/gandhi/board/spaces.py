"""The map, as the owner's pack gives it (1.3)."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated, Literal

from pydantic import Field

from emptychair.bot.pack.fields import Name
from emptychair.core.reading import Model
from emptychair.core.spaces import NO_SPACES, Spaces, each, set_of
from emptychair.rules.board import Map, MapSpace

MAX_SPACES = 60
KINDS = {"province": "Province", "city": "City", "state": "Princely State", "railway": "Railway"}
BOXES = {"out_of_play": "Out of Play", "jail": "Jail"}

SpaceId = Annotated[str, Field(pattern=r"^[a-z0-9][a-z0-9-]{0,59}$")]
_Cell = Annotated[int, Field(ge=0, le=MAX_SPACES)]


class Printed(Model):
    """What the board prints for one space, and where it lies."""

    name: Name
    kind: Literal["province", "city", "state", "railway"] = "province"
    worth: Annotated[int, Field(ge=0, le=9)] = 0
    """Its Population or, for a Railway, its Economic Value."""
    muslim: bool = False
    next_to: Annotated[list[SpaceId], Field(max_length=MAX_SPACES)] = []
    at: Annotated[list[_Cell], Field(min_length=2, max_length=2)] = [0, 0]
    """A column and a row. Lists of spaces run down the rows."""
    spot: Annotated[list[Annotated[int, Field(ge=0, le=1000)]], Field(min_length=2, max_length=2)] | None = (
        None
    )
    """Where the owner has put it on the drawing."""

    @property
    def facts(self) -> str:
        worth = "Economic Value" if self.kind == "railway" else "Population"
        return f"{KINDS[self.kind]}, {worth} {self.worth}" + (", Muslim" if self.muslim else "")


class Atlas(Map):
    def __init__(self, printed: Mapping[str, Printed]) -> None:
        """Two spaces are adjacent if either names the other."""
        sites = {
            id: MapSpace(
                space.name,
                [other for other, its in printed.items() if other in space.next_to or id in its.next_to],
                0 if space.kind == "railway" else space.worth,
                space.at[1],
            )
            for id, space in printed.items()
        }
        super().__init__(sites, BOXES)
        self.printed = [printed[id] for id in self.ids]
        self.provinces, self.cities, self.princely, self.railways = (
            set_of(space for space in each(self.everywhere) if self.printed[space].kind == kind)
            for kind in KINDS
        )
        self.muslim = set_of(space for space in each(self.everywhere) if self.printed[space].muslim)
        self.out_of_play, self.jail = self.boxes
        self.by_rail = lru_cache(maxsize=256)(self._by_rail)

    def _by_rail(self, network: Spaces) -> tuple[Spaces, ...]:
        """For each space, those that are adjacent to it or joined to it through `network`."""
        routes, left = list(self.adjacent), network
        while left:
            line, grown = NO_SPACES, set_of(each(left)[:1])
            while grown != line:
                line, grown = grown, grown | self.next_to(grown) & network
            served = line | self.next_to(line)
            for space in each(served):
                routes[space] |= served & ~(1 << space)
            left &= ~line
        return tuple(routes)
