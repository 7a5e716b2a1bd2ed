"""A position, and the few primitives through which it changes.

A primitive does as much of what it is asked as the rules allow, so no caller can break stacking,
the force pool or a marker limit.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import Self

from emptychair.bot.pack.fields import Name, Value, Word
from emptychair.core.groups import NOBODY, Group, Kinds, came_or_went, common, count, joined, some, split
from emptychair.core.reading import Model
from emptychair.core.records import Flipped, MarkerSet, Moved, SupportSet, TrackSet
from emptychair.core.sequence import Sequence
from emptychair.core.spaces import ANY_SPACE, NO_SPACES, Space, Spaces, each, first, set_of
from emptychair.core.trace import Record, Trace
from emptychair.rules.board import ACTIVE_OPPOSITION, ACTIVE_SUPPORT, NEUTRAL, Board
from emptychair.rules.cards import Lasting, Reminder, Scenario


class Amendment(Model):
    """A fact that the owner gave in mid-turn, which holds only from that moment of the turn."""

    after: int
    """How many of the turn's answers had been given."""
    space: Name | None
    fact: Word
    value: Value | None


class State(ABC):
    """Read any field. Change pieces, markers and tracks only through the methods."""

    told: Mapping[tuple[str, str], int] = {}
    """Facts that the board does not hold, by name and space. A track has no space. Never changed in place."""
    amendments: tuple[Amendment, ...] = ()
    reminders: tuple[Reminder, ...] = ()
    understudies: frozenset[str] = frozenset()
    """The factions whose bot is the game's understudy, and not the one in the owner's box."""

    def __init__(self, board: Board, scenario: str, players: frozenset[str] = frozenset()) -> None:
        self.board, self.map, self.forces = board, board.map, board.forces
        self.scenario = scenario
        self.players = players
        """The factions that people hold, which win on a player's terms."""
        self.asked = players
        """The factions whose questions go to a person. A bot answers for the rest."""
        self.by_player_rules = players
        """The factions that play by a player's rules, and so keep Resources, whoever answers for them."""
        self.pairs: frozenset[frozenset[str]] = frozenset()
        """Factions that one person holds together. A pair counts only while both are players."""
        self.players_win_early = len(players) != 1
        self.must_lead = False
        """Whether a lone player loses by trailing a bot at any Round after the first."""
        self.play_on = False
        """Whether the game goes on after a bot's early win."""
        self.bots_win_ties = True
        self.levels: Mapping[str, str] = {}
        """Of the bots that do not play as printed."""
        self.card = 1
        self.next_card: int | None = None
        self.rounds_played = 0
        self.previous_was_round = False
        self.round_pile: tuple[int, ...] = ()
        """The Round cards that have been played, top first."""
        self.lasting: tuple[Lasting, ...] = ()
        """The Events that are still in effect, oldest first."""
        self.sequence = Sequence(frozenset(board.factions))
        self.tracks = {id: track.least for id, track in board.tracks.items()}
        self.game_over = False
        self.winner: str | None = None
        self.bot_deck: list[str] = []
        self.pieces = [NOBODY] * len(self.map.ids) + [self.forces.pool] + [NOBODY] * len(self.map.boxes)
        """By place."""
        self.support = [NEUTRAL] * len(self.map.ids)
        self.markers = {id: [0] * len(self.map.ids) for id in board.markers}
        self.at_support: Spaces = NO_SPACES
        self.at_opposition: Spaces = NO_SPACES
        self.changes = 0
        """Rises with every change, so that a caller can tell whether anything happened."""
        self.trace = Trace(on=False)
        self.holding = [NO_SPACES] * len(self.forces.pieces)
        """For each kind of piece, the spaces that have it."""
        self._on_map = NOBODY
        self._having: dict[Kinds, Spaces] = {}

    def copy(self) -> Self:
        """An independent copy that records nothing."""
        twin = object.__new__(type(self))
        twin.__dict__ = self.__dict__.copy()
        twin.pieces, twin.support = self.pieces[:], self.support[:]
        twin.markers = {id: numbers[:] for id, numbers in self.markers.items()}
        twin.tracks, twin.bot_deck, twin.holding = dict(self.tracks), self.bot_deck[:], self.holding[:]
        twin.trace, twin._having = Trace(on=False), {}
        return twin

    def take_board_of(self, other: "State") -> None:
        """Hold the pieces, markers and tracks of another position on the same map."""
        for place in first(len(self.pieces)):
            if self.pieces[place] != other.pieces[place]:
                self._set(place, other.pieces[place])
        for space in each(self.map.everywhere):
            self.set_support(space, other.support[space])
        self.markers = {id: numbers[:] for id, numbers in other.markers.items()}
        self.tracks = dict(other.tracks)

    # Reading

    @property
    def setting(self) -> Scenario:
        return self.board.scenarios[self.scenario]

    @property
    def is_card_piled(self) -> bool:
        """Whether the current card lies on the Round pile, as it does from the start of its Round."""
        return self.card in self.round_pile

    @abstractmethod
    def score(self, faction: str) -> int:
        """Where a faction's victory marker stands."""

    def margin(self, faction: str) -> int:
        return self.score(faction) - self.board.factions[faction].threshold

    def margins(self) -> dict[str, int]:
        return {id: self.score(id) - faction.threshold for id, faction in self.board.factions.items()}

    def count(self, kinds: Kinds, place: Space) -> int:
        return (self.pieces[place] & kinds) % 255

    def available(self, kinds: Kinds) -> int:
        return (self.pieces[self.map.available] & kinds) % 255

    def on_map(self, kinds: Kinds, among: Spaces | None = None) -> int:
        if among is None or among == self.map.everywhere:
            return (self._on_map & kinds) % 255
        return count(joined([self.pieces[space] for space in each(among)]), kinds)

    def having(self, kinds: Kinds, at_least: int = 1) -> Spaces:
        """The spaces with some pieces of these kinds."""
        if (spaces := self._having.get(kinds)) is None:
            spaces, holding = NO_SPACES, self.holding
            for index in self.forces.indexes[kinds]:
                spaces |= holding[index]
            self._having[kinds] = spaces
        if at_least != 1:
            pieces = self.pieces
            for space in each(spaces):
                if (pieces[space] & kinds) % 255 < at_least:
                    spaces ^= 1 << space
        return spaces

    def where(self, test: Callable[[Space], object], among: Spaces = ANY_SPACE) -> Spaces:
        return set_of(filter(test, each(among & self.map.everywhere)))

    def control_name(self, space: Space) -> str | None:
        return None

    def control_with(self, space: Space, group: Group) -> str | None:
        """The `control_name` that a space would have if it held these pieces."""
        return None

    def markers_left(self, marker: str) -> int:
        return self.board.markers[marker].most - sum(self.markers[marker])

    def room_for(self, marker: str, space: Space) -> int:
        kind = self.board.markers[marker]
        return kind.per_space - self.markers[marker][space] if kind.places >> space & 1 else 0

    def cards_in_play(self) -> tuple[int, ...]:
        """Those that lie on the table besides the current card and the next."""
        return self.round_pile

    def is_tracked(self, track: str) -> bool:
        """Resources count only where a faction spends them by a player's rules."""
        if bot := self.board.tracks[track].bot:
            return bot not in self.by_player_rules
        spenders = self.board.spenders[track]
        return not spenders or not spenders.isdisjoint(self.by_player_rules)

    @property
    def people(self) -> tuple[frozenset[str], ...]:
        """The factions that each person plays."""
        return tuple(dict.fromkeys(map(self.held_with, self.board.in_order(self.players))))

    def held_with(self, faction: str) -> frozenset[str]:
        """A faction, and any other that the same person plays."""
        return next((pair for pair in self.pairs if faction in pair <= self.players), frozenset({faction}))

    # Pieces

    def move(self, group: Group, origin: Space, destination: Space) -> Group:
        """Move pieces between any two places, and return those that did move."""
        pieces, available = self.pieces, self.map.available
        group = common(group, pieces[origin])
        if group & self.board.restricted[destination]:
            group = self.admitted(group, destination)
        if not group or origin == destination:
            return NOBODY
        self.changes += 1
        if origin < available:
            self._set(origin, pieces[origin] - group)
        else:
            pieces[origin] -= group
        if destination < available:
            self._set(destination, pieces[destination] + group)
        else:
            pieces[destination] += self.forces.boxed(group)
        if self.trace.on:
            ids = self.map.place_ids
            self.trace.add(Moved(self.forces.counts_of(group), ids[origin], ids[destination]))
        return group

    def place(self, group: Group, space: Space) -> Group:
        return self.move(group, self.map.available, space)

    def remove(self, group: Group, space: Space) -> Group:
        return self.move(group, space, self.map.available)

    def flip(self, group: Group, space: Space) -> Group:
        """Turn pieces to their other face."""
        if group := common(group, self.pieces[space]):
            self._set(space, self.pieces[space] - group + self.forces.turned(group))
            if self.trace.on:
                self.trace.add(Flipped(self.forces.counts_of(group), self.map.ids[space]))
        return group

    def flip_all(self, kinds: Kinds, among: Spaces = ANY_SPACE) -> None:
        for space in each(self.having(kinds) & among):
            self.flip(self.pieces[space] & kinds, space)

    def admitted(self, group: Group, place: Space) -> Group:
        """As much of a group as a place may take in."""
        board = self.board
        group &= ~board.barred[place]
        if place < self.map.available and group & board.bases:
            return at_most(board.bases_per_space - self.count(board.bases, place), board.bases, group)
        return group

    def each_admitted(self, group: Group, place: Space) -> Group:
        """The pieces to choose among for a place, where two kinds of Base may compete for its room."""
        return joined(self.admitted(some(number, single), place) for single, number in split(group))

    def _set(self, place: Space, group: Group) -> None:
        before, self.pieces[place] = self.pieces[place], group
        self.changes += 1
        if place >= self.map.available:
            return
        bit = 1 << place
        self._on_map += group - before
        if kinds := came_or_went(before, group):
            self._having = {}
            for index in self.forces.indexes[kinds]:
                self.holding[index] ^= bit
        self._update_control(bit, group)

    def _update_control(self, bit: Spaces, group: Group) -> None:  # noqa: B027
        """The space with this bit now holds this group."""

    # Markers and tracks

    def set_support(self, space: Space, level: int) -> None:
        level = max(ACTIVE_OPPOSITION, min(ACTIVE_SUPPORT, level))
        if self.map.population[space] and level != self.support[space]:
            self.support[space] = level
            bit = 1 << space
            self.at_support = self.at_support | bit if level > NEUTRAL else self.at_support & ~bit
            self.at_opposition = self.at_opposition | bit if level < NEUTRAL else self.at_opposition & ~bit
            self._changed(SupportSet, self.map.ids[space], level)

    def shift(self, space: Space, levels: int) -> None:
        """Shift toward Active Support or, with a negative number, toward Active Opposition."""
        self.set_support(space, self.support[space] + levels)

    def add_marker(self, marker: str, space: Space, number: int = 1) -> None:
        """Add markers, or with a negative number remove them."""
        held = self.markers[marker]
        if number := max(-held[space], min(number, self.markers_left(marker), self.room_for(marker, space))):
            held[space] += number
            self._changed(self.board.markers[marker].record, self.map.ids[space], held[space])

    def add(self, track: str, amount: int) -> bool:
        """Move a track's marker within its range, unless the track is not in use. Says whether it moved."""
        if not amount:
            return False
        scale = self.board.tracks[track]
        value = max(scale.least, min(scale.most, self.tracks[track] + amount))
        if has_moved := value != self.tracks[track] and self.is_tracked(track):
            self.tracks[track] = value
            self._changed(TrackSet, track, value)
        return has_moved

    def add_resources(self, faction: str, amount: int) -> None:
        if track := self.board.factions[faction].resources:
            self.add(track, amount)

    def set_lasting(self, lasting: tuple[Lasting, ...]) -> None:
        self.lasting = lasting
        self.changes += 1

    def pile_round_card(self, others: tuple[int, ...]) -> None:
        """Put the card of the Round under way with those of the other Rounds."""
        self.round_pile = (self.card, *others)

    def repeat(self, record: Record) -> None:
        """Make the change that a record tells of, if it tells of one."""
        places = self.map.places
        match record:
            case Moved(pieces=pieces, origin=origin, destination=destination):
                self.move(self.forces.group_of(pieces), places[origin], places[destination])
            case Flipped(pieces=pieces, space=space):
                self.flip(self.forces.group_of(pieces), places[space])
            case SupportSet(space=space, level=level):
                self.set_support(places[space], level)
            case TrackSet(track=track, value=value):
                self.tracks[track] = value
            case MarkerSet(marker=marker, space=space, markers=number):
                self.markers[marker][places[space]] = number

    def _changed(self, record: Callable[[str, int], Record], what: str, value: int) -> None:
        self.changes += 1
        if self.trace.on:
            self.trace.add(record(what, value))


def at_most(room: int, kinds: Kinds, group: Group) -> Group:
    """The group with no more than `room` pieces of the given kinds."""
    kept = group & ~kinds
    for single, number in split(group & kinds):
        kept += some(min(number, room), single)
        room -= min(number, room)
    return kept
