"""The two published scenarios, whose set-ups are for the owner to enter, and our own practice game."""

from collections.abc import Mapping

from emptychair.core.reading import Json
from emptychair.rules.cards import Scenario

PRACTICE = "practice"
UNKNOWN_TRACKS = {"short": ("restraint", "unity"), "main": ()}

_CAMPAIGNS = {"short": 3, "main": 4}
_TRACKS = {
    "short": {"raj_resources": 32, "revolutionary_resources": 5, "restraint": 1, "unity": 1},
    "main": {"raj_resources": 35, "revolutionary_resources": 8, "restraint": 4, "unity": 3},
}


def scenarios_of(set_ups: Mapping[str, Json]) -> dict[str, Scenario]:
    return {id: _scenario(piles, _TRACKS[id], set_ups.get(id, {})) for id, piles in _CAMPAIGNS.items()}


def practice_scenario(set_up: Json) -> Scenario:
    return _scenario(_CAMPAIGNS["short"], {}, set_up)


def _scenario(campaigns: int, tracks: Mapping[str, int], given: Json) -> Scenario:
    set_up = {
        "spaces": {},
        **given,
        "tracks": {"crisis": 0, "programme": 0, **tracks, **given.get("tracks", {})},
    }
    return Scenario(campaigns, 12, set_up, round_among=7)
