"""A position: what this game adds to one of any game in the family."""

from dataclasses import field
from functools import lru_cache
from typing import Final

from emptychair.core.groups import NOBODY, Group, common
from emptychair.core.records import MarkerSet
from emptychair.core.sequence import EVENT, LIMITED_OP, OP_ONLY, OP_SPECIAL
from emptychair.core.spaces import NO_SPACES, Space, Spaces, each, holds
from emptychair.games.fitl.board.cards import CARDS, FAILED_ATTEMPTS
from emptychair.games.fitl.board.lasting import MINH, Rules, rules_under
from emptychair.games.fitl.board.pieces import (
    ARVN,
    ARVN_PIECES,
    BASES,
    COIN_PIECES,
    FORCES,
    NVA,
    NVA_BASES,
    NVA_PIECES,
    PLAIN_BASES,
    TUNNELS,
    US,
    US_BASES,
    US_PIECES,
    US_TROOPS,
    VC,
    VC_BASES,
    VC_PIECES,
)
from emptychair.games.fitl.board.scenarios import SCENARIOS
from emptychair.games.fitl.board.spaces import (
    CASUALTIES,
    CITIES_AND_PROVINCES,
    LOCS,
    MAP,
    NORTH_VIETNAM,
    POPULATION,
)
from emptychair.rules import state as any_game
from emptychair.rules.board import Ban, Board, Faction, Marker, Track
from emptychair.rules.cards import Lasting


class TerrorSet(MarkerSet, kind="terror"):
    """This game has one kind of marker, and its record does not name it."""

    marker: str = field(default="terror", kw_only=True)


TUNNEL_MARKERS: Final = 6
BOARD: Final = Board(
    "fitl",
    MAP,
    FORCES,
    {
        US: Faction("US", US_PIECES, "Support + Available", 50, "arvn_resources", pass_gain=3),
        ARVN: Faction("ARVN", ARVN_PIECES, "COIN Control + Patronage", 50, "arvn_resources", pass_gain=3),
        NVA: Faction("NVA", NVA_PIECES, "NVA Control + Bases", 18, "nva_resources", pass_gain=1),
        VC: Faction("VC", VC_PIECES, "Opposition + Bases", 35, "vc_resources", pass_gain=1),
    },
    {
        "aid": Track("Aid", 75),
        "patronage": Track("Patronage", 75),
        "trail": Track("Trail", 4),
        "econ": Track("Econ", 75, goes_with="arvn_resources"),
        "arvn_resources": Track("ARVN Resources", 75),
        "nva_resources": Track("NVA Resources", 75),
        "vc_resources": Track("VC Resources", 75),
        "agitate_total": Track("Agitate Total", 75, bot=VC),
    },
    CARDS,
    SCENARIOS,
    replies={OP_ONLY: (LIMITED_OP,), OP_SPECIAL: (EVENT, LIMITED_OP), EVENT: (OP_SPECIAL,)},  # 2.3.4
    round_name="Coup",
    round_box="leader box",
    held_name="Pivotal Event",
    markers={"terror": Marker("Terror", 15, TerrorSet, "Sabotage", LOCS)},
    bans=(  # 1.4.1, 1.4.2
        Ban(BASES, LOCS, "a LoC cannot hold a Base"),
        Ban(COIN_PIECES, 1 << NORTH_VIETNAM, "US and ARVN pieces cannot be here"),
        Ban(~US_PIECES, 1 << CASUALTIES),
    ),
    bases=BASES,
    pairs=(frozenset({US, ARVN}), frozenset({NVA, VC})),  # 1.5
    fights=frozenset({"Assault", "Attack", "Patrol"}),
    either_wins=frozenset({NVA, VC}),
    tie_order=(VC, ARVN, NVA, US),  # 7.1
)
TRACKS: Final = {id: track.name for id, track in BOARD.tracks.items()}
RESOURCES_OF: Final = {id: str(faction.resources) for id, faction in BOARD.factions.items()}


def track_limit(track: str) -> int:
    return BOARD.tracks[track].most


def control_by(pieces: Group) -> tuple[bool, bool]:
    """Whether they give COIN Control, and NVA Control."""
    everyone = pieces % 255
    return 2 * ((pieces & COIN_PIECES) % 255) > everyone, 2 * ((pieces & NVA_PIECES) % 255) > everyone


def is_coin_control(pieces: Group) -> bool:
    return control_by(pieces)[0]


class State(any_game.State):
    def __init__(self, board: Board, scenario: str, players: frozenset[str] = frozenset()) -> None:
        super().__init__(board, scenario, players)
        self.us_policy = "jfk"
        self.leader_flipped = False
        self.pivotal: frozenset[str] = frozenset()
        self.peace_talks = False
        self.rules: Rules = rules_under((), MINH)
        self.coin_control: Spaces = NO_SPACES
        self.nva_control: Spaces = NO_SPACES
        self._full_of_bases: Spaces = NO_SPACES

    # Reading

    def score(self, faction: str) -> int:
        if faction == US:
            return self._leaning(self.at_support) + self.available(US_TROOPS | US_BASES)
        if faction == ARVN:
            return _population(self.coin_control) + self.tracks["patronage"]
        if faction == NVA:
            return _population(self.nva_control) + self.on_map(NVA_BASES)
        return self._leaning(self.at_opposition) + self.on_map(VC_BASES)

    def _leaning(self, spaces: Spaces) -> int:
        """The spaces all lean the same way."""
        total, support = 0, self.support
        for space in each(spaces):
            total += POPULATION[space] * support[space]
        return abs(total)

    def with_room_for_base(self) -> Spaces:
        return CITIES_AND_PROVINCES & ~self._full_of_bases

    def terror_markers_left(self) -> int:
        return self.markers_left("terror")

    def control_name(self, space: Space) -> str | None:
        if holds(self.coin_control, space):
            return "COIN Control"
        return "NVA Control" if holds(self.nva_control, space) else None

    def control_with(self, space: Space, group: Group) -> str | None:
        is_coin, is_nva = (False, False) if holds(LOCS, space) else control_by(group)
        return "COIN Control" if is_coin else "NVA Control" if is_nva else None

    def cards_in_play(self) -> tuple[int, ...]:
        return (*self.leaders, *dict(self.lasting))

    @property
    def leaders(self) -> tuple[int, ...]:
        """The cards in the leader box, top first."""
        return self.round_pile

    @property
    def terror(self) -> list[int]:
        return self.markers["terror"]

    @property
    def trail(self) -> int:
        return self.tracks["trail"]

    @property
    def is_monsoon(self) -> bool:
        return self.next_card is not None and CARDS[self.next_card].is_round and not CARDS[self.card].is_round

    # Pieces

    def kill(self, group: Group, space: Space) -> Group:
        """Remove pieces to enemy action: the US's become Casualties."""
        fallen = self.move(group & US_PIECES, space, CASUALTIES) if group & US_PIECES else NOBODY
        return fallen + self.remove(group & ~US_PIECES, space) if group & ~US_PIECES else fallen

    def flip(self, group: Group, space: Space) -> Group:
        if group & PLAIN_BASES:
            group = common(group, self.pieces[space])
            group = any_game.at_most(TUNNEL_MARKERS - self.on_map(TUNNELS), PLAIN_BASES, group)
        return super().flip(group, space)

    def _update_control(self, bit: Spaces, group: Group) -> None:
        if not bit & LOCS:
            is_coin, is_nva = control_by(group)
            if is_coin == (not self.coin_control & bit):
                self.coin_control ^= bit
            if is_nva == (not self.nva_control & bit):
                self.nva_control ^= bit
            if ((group & BASES) % 255 >= BOARD.bases_per_space) == (not self._full_of_bases & bit):
                self._full_of_bases ^= bit

    # Markers and tracks

    def add_terror(self, space: Space, markers: int = 1) -> None:
        """Add Terror or Sabotage markers, or with a negative number remove them."""
        self.add_marker("terror", space, markers)

    def add(self, track: str, amount: int) -> bool:
        has_moved = super().add(track, amount)
        if has_moved and track == "trail":
            self.add("nva_resources", -self.rules.trail_change_costs)
        return has_moved

    # Lasting effects

    def set_lasting(self, lasting: tuple[Lasting, ...]) -> None:
        super().set_lasting(lasting)
        self._update_rules()

    def set_leaders(self, leaders: tuple[int, ...], *, flipped: bool = False) -> None:
        self.round_pile, self.leader_flipped = leaders, flipped
        self._update_rules()

    def pile_round_card(self, others: tuple[int, ...]) -> None:
        """A Failed Attempt goes under the others."""
        if self.card in FAILED_ATTEMPTS:
            self.set_leaders((*others, self.card), flipped=self.leader_flipped and bool(others))
        else:
            self.set_leaders((self.card, *others))

    def _update_rules(self) -> None:
        leader = None if self.leader_flipped else self.leaders[0] if self.leaders else MINH
        self.rules = rules_under(self.lasting, leader)
        self.changes += 1


@lru_cache(maxsize=256)
def _population(spaces: Spaces) -> int:
    return sum([POPULATION[space] for space in each(spaces)])
