"""How the board answers each fact that the shipped pack declares."""

from collections.abc import Callable
from functools import partial

from emptychair.bot.language.vocabulary import EventThings, View, Vocabulary
from emptychair.bot.pack.facts import read_through_scope
from emptychair.core.groups import Group, Kinds, count, size
from emptychair.core.spaces import Space, holds
from emptychair.games.gandhi.board import pieces as kinds
from emptychair.games.gandhi.board.state import (
    CRISIS,
    MUSLIM_STATE,
    PROTEST,
    RESTRAINT,
    STRIKE,
    UNITY,
    UNREST,
    State,
)
from emptychair.games.gandhi.box.deed_words import DEED_WORDS, OTHER_TITLES
from emptychair.games.gandhi.box.pack import read_map
from emptychair.games.gandhi.catalogue import ACTIVITIES
from emptychair.rules.board import SUPPORT_NAMES
from emptychair.rules.menu import menu_class

OfSpace = Callable[[State, Space, Group], int]
OfPieces = Callable[[State, Space, Group, Kinds], int]
"""Also given the acting faction's pieces."""

GROUPS = {
    **kinds.FORCES.by_id,
    "cubes": kinds.CUBES,
    "activists": kinds.ACTIVISTS,
    "guerrillas": kinds.GUERRILLAS,
    "bases": kinds.BASES,
    "nonviolent_pieces": kinds.NONVIOLENT_PIECES,
    "pieces": kinds.ALL_PIECES,
}
MARKERS = (PROTEST, UNREST, STRIKE, MUSLIM_STATE)
LEVELS = {name.lower().replace(" ", "_"): level for level, name in SUPPORT_NAMES.items()}
TRACKS = (RESTRAINT, UNITY, CRISIS, "raj_resources", "revolutionary_resources")


def _counted(group: Kinds, state: State, space: Space, pieces: Group) -> int:
    return count(pieces, group)


def _marked(marker: str, state: State, space: Space, pieces: Group) -> int:
    return state.markers[marker][space]


def _at_level(level: int, state: State, space: Space, pieces: Group) -> int:
    return state.support[space] == level


def _boxed(box: str, group: Kinds, state: State) -> int:
    return state.count(group, state.map.places[box])


def _score(faction: str, state: State) -> int:
    return state.score(faction)


def _track(track: str, state: State) -> int:
    return state.tracks[track]


OF_A_SPACE: dict[str, OfSpace] = {
    **{name: partial(_counted, group) for name, group in GROUPS.items()},
    **{marker: partial(_marked, marker) for marker in MARKERS},
    **{name: partial(_at_level, level) for name, level in LEVELS.items()},
    "activists_with_gandhi": partial(_counted, kinds.ACTIVISTS | kinds.GANDHI),
    "spare_cubes": lambda state, space, pieces: max(0, 2 * count(pieces, kinds.CUBES) - size(pieces) - 1),
    "support": lambda state, space, _: state.support[space] > 0,
    "opposition": lambda state, space, _: state.support[space] < 0,
}
OF_THE_MAP: dict[str, OfSpace] = {
    "population": lambda state, space, _: state.map.population[space],
    "economic_value": lambda state, space, _: state.map.printed[space].worth - state.map.population[space],
    "muslim": lambda state, space, _: holds(state.map.muslim, space),
    "city": lambda state, space, _: holds(state.map.cities, space),
    "province": lambda state, space, _: holds(state.map.provinces & ~state.states, space),
    "princely_state": lambda state, space, _: holds(state.map.princely, space),
    "state": lambda state, space, _: holds(state.states, space),
    "railway": lambda state, space, _: holds(state.map.railways, space),
    "raj_control": lambda state, space, pieces: state.has_control(space, pieces),
    "active_pieces": lambda state, space, pieces: size(state.active(space, pieces)),
    "active_activists": lambda state, space, pieces: count(state.active(space, pieces), kinds.ACTIVISTS),
    "raj_targets": lambda state, space, pieces: count(
        state.active(space, pieces), ~(kinds.CUBES | kinds.GANDHI)
    ),
    "total_support": lambda state, space, _: max(0, state.support[space]) * state.map.population[space],
    "total_opposition": lambda state, space, _: max(0, -state.support[space]) * state.map.population[space],
}
"""Facts of a space that rest on what the map prints for it."""
OF_THE_SIDES: dict[str, OfPieces] = {
    "friendly_pieces": lambda state, space, pieces, own: count(pieces, own),
    "adversaries": lambda state, space, pieces, own: count(pieces, ~own),
    "adversary_bases": lambda state, space, pieces, own: count(pieces, kinds.BASES & ~own),
    "active_adversaries": lambda state, space, pieces, own: count(state.active(space, pieces), ~own),
}
OF_THE_GAME: dict[str, Callable[[State], int]] = {
    **{track: partial(_track, track) for track in TRACKS},
    **{f"available_{name}": partial(_boxed, "available", group) for name, group in GROUPS.items()},
    **{f"jailed_{name}": partial(_boxed, "jail", group) for name, group in GROUPS.items()},
    **{f"out_of_play_{name}": partial(_boxed, "out_of_play", group) for name, group in GROUPS.items()},
    **{f"{faction}_score": partial(_score, faction) for faction in kinds.FACTIONS},
    "support_score": lambda state: state.leaning(state.at_support),
    "jailed": partial(_boxed, "jail", kinds.ALL_PIECES),
    "available_unrest": lambda state: state.markers_left(UNREST),
}

VOCABULARY = read_through_scope(
    Vocabulary(
        game="gandhi",
        factions=tuple(kinds.FACTIONS),
        terms={},
        views={
            "origin": View("in the origin", "c.origin", "c.cells[c.origin]"),
            "destination": View("in the destination", "c.destination", "c.cells[c.destination]"),
        },
        groups=GROUPS,
        event_things=EventThings(
            pieces=(*OF_THE_SIDES, "active_pieces", "active_activists"),
            markers=MARKERS,
            tracks=tuple(track for track in TRACKS if track != CRISIS),
            boxes=("available", "jail", "out_of_play"),
        ),
        pieces=kinds.FORCES.by_id,
        titles={name: kind.title for name, kind in ACTIVITIES.items()},
        read_map=read_map,
        activities={name: tuple(menu_class(kind).deeds) for name, kind in ACTIVITIES.items()},
        deed_words=DEED_WORDS,
        had_words_in_format_1=True,
        other_titles=OTHER_TITLES,
    )
)
"""The pack adds its facts to this."""
