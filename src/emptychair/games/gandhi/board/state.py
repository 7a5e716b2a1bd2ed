"""A position: which pieces are Active, Raj Control, Crisis and the scores."""

from collections.abc import Callable, Mapping
from functools import partial
from itertools import compress
from typing import Final

from emptychair.bot.pack.schema import Pack
from emptychair.core.groups import ANY_KIND, Group, count, size
from emptychair.core.reading import Json
from emptychair.core.records import MarkerSet
from emptychair.core.sequence import EVENT, LIMITED_OP, OP_ONLY, OP_SPECIAL
from emptychair.core.spaces import ANY_SPACE, Space, Spaces, each, holds, set_of
from emptychair.games.gandhi.board.pieces import (
    ACTIVISTS,
    BASES,
    CONGRESS,
    CUBES,
    FACTIONS,
    FORCES,
    GANDHI,
    LEAGUE,
    NONVIOLENT,
    RAJ,
    REVOLUTIONARIES,
    REVOLUTIONARY_BASES,
    TROOPS,
    UNDERGROUND,
)
from emptychair.games.gandhi.board.spaces import Atlas
from emptychair.rules import position, state
from emptychair.rules.board import Ban, Board, Marker, Track
from emptychair.rules.cards import Card, Scenario

PROTEST: Final = "protest"
UNREST: Final = "unrest"
STRIKE: Final = "strike"
MUSLIM_STATE: Final = "muslim_state"
RESTRAINT: Final = "restraint"
UNITY: Final = "unity"
CRISIS: Final = "crisis"
PROGRAMME: Final = "programme"

_UNREST_AND_STRIKES = 12
_TRACKS = {
    RESTRAINT: Track("Restraint", 5, 1),
    UNITY: Track("Unity", 5, 1),
    CRISIS: Track("Crisis", 1),
    PROGRAMME: Track("Constructive Programme spaces left", 5, has_marker=False),
    "raj_resources": Track("Raj Resources", 50),
    "revolutionary_resources": Track("Revolutionary Resources", 50),
}


def board_of(
    atlas: Atlas, cards: Mapping[int, Card], scenarios: Mapping[str, Scenario], understudy: Callable[[], Pack]
) -> Board:
    """Limits that only a ruling gives are left wide here, and the rules hold to the ruling."""

    def marker(id: str, name: str, most: int, places: Spaces, per_space: int) -> tuple[str, Marker]:
        return id, Marker(name, most, partial(MarkerSet, id), places=places, per_space=per_space)

    return Board(
        game="gandhi",
        map=atlas,
        forces=FORCES,
        factions=FACTIONS,
        tracks=_TRACKS,
        cards=cards,
        scenarios=scenarios,
        replies={OP_ONLY: (LIMITED_OP,), OP_SPECIAL: (LIMITED_OP, EVENT), EVENT: (OP_SPECIAL,)},
        fights=frozenset({"Assault", "Attack"}),
        round_name="Campaign",
        round_phases=("Victory", "Resources", "Reset"),
        markers=dict(
            [
                marker(PROTEST, "Protest", len(atlas.ids), ANY_SPACE, 1),
                marker(UNREST, "Unrest", _UNREST_AND_STRIKES, ~atlas.railways, _UNREST_AND_STRIKES),
                marker(STRIKE, "Strike", _UNREST_AND_STRIKES, atlas.railways, 1),
                marker(MUSLIM_STATE, "Muslim State", len(atlas.ids), atlas.provinces, 1),
            ]
        ),
        bans=(
            Ban(TROOPS, atlas.princely, "Troops never enter a State"),
            Ban(BASES, atlas.railways, "a Railway cannot hold a Base"),
            Ban(ANY_KIND & ~(ACTIVISTS | GANDHI), set_of([atlas.jail])),
        ),
        bases=BASES,
        bases_per_space=count(FORCES.pool, BASES),
        pairs=(frozenset({RAJ, REVOLUTIONARIES}), frozenset(NONVIOLENT)),
        tie_order=(LEAGUE, CONGRESS, REVOLUTIONARIES, RAJ),
        round_comes_at_once=True,
        understudy=understudy,
    )


class State(state.State):
    map: Atlas

    def marked(self, marker: str) -> Spaces:
        return Spaces(sum(compress(self.map.bits, self.markers[marker])))

    def markers_left(self, marker: str) -> int:
        if marker in (UNREST, STRIKE):
            return _UNREST_AND_STRIKES - sum(self.markers[UNREST]) - sum(self.markers[STRIKE])
        return super().markers_left(marker)

    @property
    def states(self) -> Spaces:
        return self.map.princely | self.marked(MUSLIM_STATE)

    @property
    def is_crisis(self) -> bool:
        return bool(self.tracks[CRISIS])

    @property
    def is_at_breaking_point(self) -> bool:
        return self.tracks[RESTRAINT] == self.tracks[UNITY] == 1  # 6.8

    def move(self, group: Group, origin: Space, destination: Space) -> Group:
        if destination < self.map.available and self.markers[MUSLIM_STATE][destination]:
            group &= ~TROOPS  # 1.4.2
        return super().move(group, origin, destination)

    def admitted(self, group: Group, place: Space) -> Group:
        is_a_state = place < self.map.available and self.markers[MUSLIM_STATE][place]
        return super().admitted(group & ~TROOPS if is_a_state else group, place)

    def active(self, space: Space, pieces: Group | None = None) -> Group:
        """Those of a space's pieces that are Active (1.4.3)."""
        pieces = (self.pieces[space] if pieces is None else pieces) & ~UNDERGROUND
        is_public = self.markers[PROTEST][space] or holds(self.map.railways, space)
        return pieces if is_public else pieces & ~ACTIVISTS

    def has_control(self, space: Space, pieces: Group | None = None) -> bool:
        """1.7"""
        if not holds(self.map.provinces | self.map.cities, space) or self.markers[MUSLIM_STATE][space]:
            return False
        active = self.active(space, pieces)
        return 2 * count(active, CUBES) > size(active)

    @property
    def controlled(self) -> Spaces:
        return self.where(self.has_control, self.having(CUBES))

    def control_name(self, space: Space) -> str | None:
        return "Raj Control" if self.has_control(space) else None

    def control_with(self, space: Space, group: Group) -> str | None:
        return "Raj Control" if self.has_control(space, group) else None

    def people_in(self, spaces: Spaces) -> int:
        return sum(self.map.population[space] for space in each(spaces))

    def leaning(self, spaces: Spaces) -> int:
        """Population at Support or Opposition, doubled where that is Active (1.6.3)."""
        return sum(self.map.population[space] * abs(self.support[space]) for space in each(spaces))

    def score(self, faction: str) -> int:
        """7.2"""
        if faction == RAJ:
            return self.leaning(self.at_support) + self.people_in(self.controlled)
        if faction == CONGRESS:
            return self.leaning(self.at_opposition)
        if faction == LEAGUE:
            states = self.people_in(self.marked(MUSLIM_STATE))
            return self.leaning(self.at_opposition & self.map.muslim) + 2 * states
        return self.people_in(self.marked(UNREST)) + self.on_map(REVOLUTIONARY_BASES)


class Position(position.Position):
    out_of_play: position.BoxContents = {}
    jail: position.BoxContents = {}
    players_win_ties: bool = False

    def fill_own(self, state: State) -> None:
        state.bots_win_ties = not self.players_win_ties

    @classmethod
    def own_fields(cls, state: State) -> Json:
        return {} if state.bots_win_ties else {"players_win_ties": True}
