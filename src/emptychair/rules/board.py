"""What is in a game's box: its map, pieces, factions, tracks and cards. None of it changes in play."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import reduce
from operator import or_
from typing import Final, NamedTuple

from emptychair.bot.pack.schema import Pack
from emptychair.core.grammar import listing
from emptychair.core.groups import ANY_KIND, NO_KINDS, G, Group, Kinds, joined, kind, some, split
from emptychair.core.sequence import Replies
from emptychair.core.spaces import ANY_SPACE, NO_SPACES, Space, Spaces, each, first, holds, set_of
from emptychair.core.trace import Record
from emptychair.rules.cards import Card, Scenario

ACTIVE_OPPOSITION, PASSIVE_OPPOSITION, NEUTRAL, PASSIVE_SUPPORT, ACTIVE_SUPPORT = range(-2, 3)
SUPPORT_NAMES: Final = {
    ACTIVE_OPPOSITION: "Active Opposition",
    PASSIVE_OPPOSITION: "Passive Opposition",
    NEUTRAL: "Neutral",
    PASSIVE_SUPPORT: "Passive Support",
    ACTIVE_SUPPORT: "Active Support",
}


class MapSpace(NamedTuple):
    """What the map prints for one space."""

    name: str
    adjacent: Sequence[str] = ()
    population: int = 0
    south: int = 0
    """How far down the map it lies."""


class Map:
    """The places where pieces stand: the spaces in the order of their ids, then Available and other boxes.

    Boxes are numbered like spaces, so that one primitive moves pieces between any two places.
    """

    has_every_space = True
    with_every_neighbour: Spaces = ANY_SPACE
    """The spaces of which the app knows all that they are adjacent to."""

    def __init__(self, printed: Mapping[str, MapSpace], boxes: Mapping[str, str]) -> None:
        self.ids = tuple(sorted(printed))
        self.place_ids = (*self.ids, "available", *boxes)
        self.names = (*(printed[id].name for id in self.ids), "Available", *boxes.values())
        self.index = {id: Space(space) for space, id in enumerate(self.ids)}
        self.places = {id: Space(place) for place, id in enumerate(self.place_ids)}
        self.north_to_south = [self.index[id] for id in sorted(self.ids, key=lambda id: printed[id].south)]
        self.available = Space(len(self.ids))
        self.boxes = tuple(map(Space, range(self.available + 1, len(self.place_ids))))
        """Those besides Available."""
        self.everywhere = self.named(*self.ids)
        self.population = tuple(printed[id].population for id in self.ids)
        self.adjacent = tuple(self.named(*printed[id].adjacent) for id in self.ids)
        self.neighbours = tuple(map(each, self.adjacent))
        self.bits = tuple(1 << space for space in each(self.everywhere))
        self.anywhere = tuple(self.everywhere & ~bit for bit in self.bits)
        """Like `adjacent`, for a move that may cross the whole map."""

    def named(self, *ids: str) -> Spaces:
        return set_of(self.index[id] for id in ids)

    def next_to(self, spaces: Spaces) -> Spaces:
        """Every space that is adjacent to one of `spaces`."""
        around, adjacent = NO_SPACES, self.adjacent
        for space in each(spaces):
            around |= adjacent[space]
        return around


class Piece(NamedTuple):
    id: str
    noun: str
    face: str = ""
    in_box: int = 0
    """0 for a piece's second face, such as Active, which is the kind right after its first."""
    plural: str = ""
    token: str = ""
    """The marker that is put on a piece, if this face is not shown by turning it over."""


class _Indexes(dict[Kinds, list[int]]):
    """Works each entry out on first use."""

    def __init__(self, kinds: int) -> None:
        self._all = range(kinds)

    def __missing__(self, kinds: Kinds) -> list[int]:
        self[kinds] = [index for index in self._all if kinds & kind(index)]
        return self[kinds]


class Forces:
    """The kinds of piece, and how groups of them are turned over, named and stored."""

    def __init__(self, pieces: Mapping[Kinds, Piece]) -> None:
        self.pieces = pieces
        self.by_id = {piece.id: single for single, piece in pieces.items()}
        self.pool = joined(some(piece.in_box, single) for single, piece in pieces.items())
        self.second_faces = joined(single for single, piece in pieces.items() if not piece.in_box)
        self.first_faces = Kinds(self.second_faces >> 8)
        self.indexes = _Indexes(len(pieces))
        """The numbers of the kinds in each set of kinds."""

    def turned(self, group: G) -> G:
        """The same pieces with each showing its other face, if it has one."""
        first, second = group & self.first_faces, group & self.second_faces
        return group - first - second + (first << 8) + (second >> 8)  # type: ignore[return-value]

    def boxed(self, group: G) -> G:
        """The same pieces as they count off the map: on their first face."""
        second = group & self.second_faces
        return group - second + (second >> 8)  # type: ignore[return-value]

    def both_faces(self, kinds: Kinds) -> Kinds:
        return kinds | self.turned(kinds)

    def counts_of(self, group: Group) -> dict[str, int]:
        return {self.pieces[single].id: number for single, number in split(group)}

    def group_of(self, counts: Mapping[str, int]) -> Group:
        return Group(sum(some(number, self.by_id[name]) for name, number in counts.items()))

    def name(self, single: Kinds, number: int = 2, *, face: bool = True) -> str:
        piece = self.pieces[single]
        noun = piece.noun if number == 1 else piece.plural or f"{piece.noun}s"
        return f"{piece.face} {noun}" if face and piece.face else noun

    def text(self, group: Group, beside: Group | Kinds = ANY_KIND) -> str:
        """Faces are named only where `beside` shows the other face too."""
        words = []
        for single, number in split(group):
            has_face = self.pieces[single].token or beside & self.turned(single) & ~single
            name = self.name(single, number, face=bool(has_face))
            words.append(name if self.pieces[single].in_box == 1 else f"{number} {name}")
        return listing(words, len(words))


class Faction(NamedTuple):
    name: str
    pieces: Kinds
    marker: str
    """What its victory marker counts."""
    threshold: int
    """The score that it must pass to win."""
    resources: str | None = None
    """The track that it spends from."""
    pass_gain: int = 0


class Track(NamedTuple):
    name: str
    most: int
    least: int = 0
    goes_with: str = ""
    """A faction's Resources track. This one is kept only while that one is."""
    bot: str = ""
    """The faction that keeps it only while it plays by a bot's rules, and rolls for its start."""
    has_marker: bool = True
    """False for a count that only the app keeps."""


class Marker(NamedTuple):
    """A kind of marker that piles up in spaces."""

    name: str
    most: int
    record: Callable[[str, int], Record]
    """Says how many a space now has."""
    other_name: str = ""
    other_spaces: Spaces = NO_SPACES
    """Where it goes by its other name."""
    places: Spaces = ANY_SPACE
    per_space: int = 99

    def name_in(self, space: Space) -> str:
        return self.other_name if holds(self.other_spaces, space) else self.name

    def names(self, joint: str) -> str:
        return f"{self.name} {joint} {self.other_name}" if self.other_name else self.name


class Ban(NamedTuple):
    """Pieces that never enter some places."""

    kinds: Kinds
    places: Spaces
    reason: str = ""


@dataclass(eq=False)
class Board:
    game: str
    map: Map
    forces: Forces
    factions: Mapping[str, Faction]
    tracks: Mapping[str, Track]
    cards: Mapping[int, Card]
    scenarios: Mapping[str, Scenario]
    replies: Replies
    round_name: str
    """Its word for the cards that bring on a Round, with a test for victory."""
    round_phases: tuple[str, ...] | None = None
    """If some parts of a Round are one faction's step and no whole Phase, those that are Phases."""
    round_box: str = "discard pile"
    """Where those cards go."""
    held_name: str = "faction's own card"
    """Its word for a card that a faction holds apart from the deck."""
    markers: Mapping[str, Marker] = field(default_factory=dict)
    bans: Sequence[Ban] = ()
    bases: Kinds = NO_KINDS
    bases_per_space: int = 2
    pairs: Sequence[frozenset[str]] = ()
    """The factions that one person may play together."""
    either_wins: frozenset[str] = frozenset()
    """A pair whose higher margin counts, until the end of the game."""
    tie_order: Sequence[str] = ()
    """Who wins a tie, if not the factions in their order."""
    fights: frozenset[str] = frozenset()
    """The titles of the activities whose hits come from the pieces that stand in the space."""
    round_comes_at_once: bool = False
    """A Round's card that is turned up trades places with the current card."""
    understudy: Callable[[], Pack] | None = None
    """Loads a whole bot of the app's own, which can take any seat."""

    def __post_init__(self) -> None:
        self.is_kept = bool(self.forces.pieces)
        """Whether the app keeps the pieces. Otherwise they are only on the table."""
        self.tie_order = self.tie_order or tuple(self.factions)
        self.round_cards = tuple(number for number, card in self.cards.items() if card.is_round)
        self.events = tuple(sorted(n for n, card in self.cards.items() if card.order and not card.owner))
        self.held = tuple(number for number, card in self.cards.items() if card.owner)
        self.barred = tuple(
            reduce(or_, (ban.kinds for ban in self.bans if holds(ban.places, place)), NO_KINDS)
            for place in first(len(self.map.place_ids))
        )
        self.restricted = tuple(self.bases | kinds for kinds in self.barred)
        """For each place, the pieces that it may have to turn away."""
        self.spenders = {
            id: {
                name for name, faction in self.factions.items() if faction.resources in (id, track.goes_with)
            }
            for id, track in self.tracks.items()
        }

    def is_a_phase(self, part: str) -> bool:
        return self.round_phases is None or part in self.round_phases

    def title_of(self, part: str) -> str:
        """Of a part of a Round."""
        return f"{self.round_name}: {part} Phase" if self.is_a_phase(part) else f"{self.round_name}: {part}"

    def names(self, factions: Collection[str]) -> list[str]:
        return [self.factions[faction].name for faction in self.in_order(factions)]

    def in_order(self, factions: Collection[str]) -> list[str]:
        return [faction for faction in self.factions if faction in factions]
