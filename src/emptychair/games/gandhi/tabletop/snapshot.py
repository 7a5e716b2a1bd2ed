"""What a snapshot holds from the owner's box besides the cards' tops: the map that it is played on."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from emptychair.core.reading import Json
from emptychair.games.gandhi.board.spaces import MAX_SPACES, Printed, SpaceId
from emptychair.games.gandhi.board.state import MUSLIM_STATE, STRIKE, UNREST
from emptychair.rules.tabletop.snapshot import FromTheBox

_NOT_ON = {
    "railway": ("support", UNREST, MUSLIM_STATE, "league_bases", "revolutionary_bases"),
    "state": (STRIKE, MUSLIM_STATE, "troops"),
    "city": (STRIKE, MUSLIM_STATE),
    "province": (STRIKE,),
}


class GandhiBox(FromTheBox):
    snapshot_format, older_formats = 2, (1,)

    map: Annotated[dict[SpaceId, Printed], Field(max_length=MAX_SPACES)] = {}
    is_practice: bool = False
    """Then it holds nothing else, since that game's map and cards come with the app."""

    @model_validator(mode="after")
    def _known_neighbours(self) -> Self:
        if bool(self.map) == self.is_practice:
            raise ValueError("map: a practice game has none of its own, and any other game has one")
        if any(other not in self.map for space in self.map.values() for other in space.next_to):
            raise ValueError("unknown neighbour")
        return self

    def has_map_of(self, other: FromTheBox | None) -> bool:
        return isinstance(other, GandhiBox) and (other.map is self.map or other.map == self.map)


def barred_from(space: Printed) -> tuple[str, ...]:
    return _NOT_ON[space.kind] if space.worth else (*_NOT_ON[space.kind], "support")


def fitted(spaces: Json, printed: dict[str, Printed]) -> Json:
    """A stored set-up's spaces, less whatever the map has no place for since it was edited."""
    return {
        id: {name: number for name, number in contents.items() if name not in barred_from(printed[id])}
        for id, contents in spaces.items()
        if id in printed
    }
