"""Where pieces can travel. Each table gives, for every destination, the spaces that lead to it."""

from functools import cache, lru_cache

from emptychair.core.spaces import NO_SPACES, Space, Spaces, each, set_of
from emptychair.games.fitl.board.spaces import ADJACENT, CITIES, EVERYWHERE, LAOS_CAMBODIA, LOCS, MAP, next_to

Routes = tuple[Spaces, ...]

ROADS = LOCS | CITIES
ANYWHERE: Routes = MAP.anywhere

_BY_THE_TRAIL = LAOS_CAMBODIA | next_to(LAOS_CAMBODIA)
ALONG_THE_TRAIL: Routes = tuple(
    (around | _BY_THE_TRAIL) & ~(1 << space) if 1 << space & _BY_THE_TRAIL else around
    for space, around in zip(each(EVERYWHERE), ADJACENT, strict=True)
)
"""Adjacency, with every space in or beside Laos and Cambodia joined to every other."""


def _via(corridors: list[tuple[Spaces, Spaces]]) -> Routes:
    """Adjacency, plus corridors that each lead from a set of entries to a set of exits."""
    routes = list(ADJACENT)
    for entries, exits in corridors:
        for space in each(exits):
            routes[space] |= entries & ~(1 << space)
    return tuple(routes)


def _stretches(clear: Spaces) -> list[Spaces]:
    """Split some spaces into their connected parts."""
    stretches = []
    while clear:
        stretch = 1 << each(clear)[0]
        while grown := next_to(stretch) & clear & ~stretch:
            stretch |= grown
        stretches.append(stretch)
        clear &= ~stretch
    return stretches


@lru_cache(maxsize=1024)
def sweep_routes(clear: Spaces) -> Routes:
    """3.2.3. `clear` holds the LoCs without Insurgents."""
    return _via([(ADJACENT[loc], ADJACENT[loc]) for loc in each(clear)])


@lru_cache(maxsize=1024)
def patrol_routes(clear: Spaces) -> Routes:
    """3.2.2. `clear` holds the LoCs and Cities without Insurgents."""
    return _via([(next_to(stretch), next_to(stretch)) for stretch in _stretches(clear)])


@lru_cache(maxsize=1024)
def transport_routes(clear: Spaces, one_loc: bool) -> Routes:
    """4.3.2. As for Patrol, but the first step must be onto a LoC."""
    if one_loc:
        stretches = [(loc, 1 << loc | ADJACENT[loc] & clear & CITIES) for loc in each(clear & LOCS)]
        return _via([(ADJACENT[loc] & ~LOCS, next_to(stretch) & ~LOCS) for loc, stretch in stretches])
    return _via([(next_to(stretch & LOCS), next_to(stretch)) for stretch in _stretches(clear)])


@cache
def trail_approaches(destination: Space) -> tuple[tuple[Spaces, Spaces], ...]:
    """Each set of stops that a March may make before a space, with the origins that it leads from."""
    origins: dict[Spaces, Spaces] = {}
    for origin in each(ALONG_THE_TRAIL[destination]):
        for path in trail_paths(origin, destination):
            stops = set_of(path[1:-1])
            origins[stops] = origins.get(stops, NO_SPACES) | 1 << origin
    return tuple(origins.items())


@lru_cache(maxsize=1024)
def trail_paths(origin: Space, destination: Space) -> tuple[tuple[Space, ...], ...]:
    """Every way to March between two spaces, stopping only in Laos and Cambodia. Shortest first."""
    paths: list[tuple[Space, ...]] = []
    partial: list[tuple[Space, ...]] = [(origin,)]
    for path in partial:
        if ADJACENT[path[-1]] >> destination & 1:
            paths.append((*path, destination))
        steps = each(ADJACENT[path[-1]] & LAOS_CAMBODIA)
        partial += [(*path, step) for step in steps if step not in path and step != destination]
    return tuple(paths)
