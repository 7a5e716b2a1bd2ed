"""The map: its spaces, and the sets of them that rules speak of."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, Final

from emptychair.core.spaces import Space, Spaces
from emptychair.rules.board import Map, MapSpace


def read_data(name: str) -> Any:
    return json.loads((Path(__file__).with_name("data") / f"{name}.json").read_text(encoding="utf-8"))


_SPACES: dict[str, dict[str, Any]] = dict(sorted(read_data("spaces").items()))

_NORTH_TO_SOUTH: list[str] = read_data("north-to-south")

# Players call a Province with two names by its first.
MAP: Final = Map(
    {
        id: MapSpace(
            space["name"].partition("-")[0],
            space["adjacent"],
            space.get("population", 0),
            _NORTH_TO_SOUTH.index(id),
        )
        for id, space in _SPACES.items()
    },
    {"casualties": "Casualties", "out_of_play": "Out of Play"},
)
IDS, INDEX, PLACE_IDS, NAMES = MAP.ids, MAP.index, MAP.place_ids, MAP.names
EVERYWHERE, ADJACENT, POPULATION = MAP.everywhere, MAP.adjacent, MAP.population
AVAILABLE, (CASUALTIES, OUT_OF_PLAY) = MAP.available, MAP.boxes
named, next_to = MAP.named, MAP.next_to

FULL_NAMES: Final = (*(str(space["name"]) for space in _SPACES.values()), *NAMES[AVAILABLE:])
TERRAIN: Final[tuple[str, ...]] = tuple(space["type"] for space in _SPACES.values())
ECON: Final[tuple[int, ...]] = tuple(space.get("econ", 0) for space in _SPACES.values())


def _where(test: Callable[[dict[str, Any]], bool]) -> Spaces:
    return named(*(id for id, space in _SPACES.items() if test(space)))


NEIGHBOURS: Final = MAP.neighbours

CITIES = _where(lambda space: space["type"] == "city")
LOCS = _where(lambda space: space["type"] == "loc")
HIGHLANDS = _where(lambda space: space["type"] == "highland")
LOWLANDS = _where(lambda space: space["type"] == "lowland")
JUNGLES = _where(lambda space: space["type"] == "jungle")
PROVINCES = HIGHLANDS | LOWLANDS | JUNGLES
CITIES_AND_PROVINCES = CITIES | PROVINCES
POPULATED = _where(lambda space: space.get("population", 0) > 0)
COASTAL = _where(lambda space: space["coastal"])
SOUTH = _where(lambda space: space["country"] == "south-vietnam")
LAOS = _where(lambda space: space["country"] == "laos")
CAMBODIA = _where(lambda space: space["country"] == "cambodia")
LAOS_CAMBODIA = LAOS | CAMBODIA

SAIGON: Space = INDEX["saigon"]
HUE: Space = INDEX["hue"]
CAN_THO: Space = INDEX["can-tho"]
NORTH_VIETNAM: Space = INDEX["north-vietnam"]
OPEN_TO_COIN = EVERYWHERE & ~(1 << NORTH_VIETNAM)
