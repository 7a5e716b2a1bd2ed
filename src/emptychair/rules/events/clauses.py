"""Carries out an Event's clauses on the board, for a player or a bot."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import reduce
from operator import or_
from typing import ClassVar, Protocol, Self

from emptychair.bot.language.expressions import Expression
from emptychair.bot.language.headings import heading_among
from emptychair.bot.pack.clause_headings import headings_of
from emptychair.bot.pack.clause_words import clause_words, words_in_a_space
from emptychair.bot.pack.clauses import LEVELS, Clause
from emptychair.core.groups import NO_KINDS, Group, Kinds, joined, size, some, split
from emptychair.core.names import slug
from emptychair.core.records import Note
from emptychair.core.spaces import FIRST_SPACE, NO_SPACES, Space, Spaces, each, set_of
from emptychair.rules.activity import Activity
from emptychair.rules.cards import Reminder
from emptychair.rules.events.verbs import EventTurn
from emptychair.rules.funds import UNLIMITED
from emptychair.rules.purposes import GIVE_UP, Purpose
from emptychair.rules.seat import Seat


class Reader(Protocol):
    """Gives the value of a pack's expression on the board."""

    def knows(self, expression: Expression) -> bool: ...

    def number(self, expression: Expression, about: str, space: Space = ...) -> int: ...

    def might_pass(self, test: Expression, spaces: Spaces) -> Spaces: ...


class ClauseTurn(EventTurn):
    """A game's subclass gives its `reader`, and adds what its own rules say of markers and tracks."""

    activities: ClassVar[Mapping[str, type[Activity]]] = {}

    def __init__(self, seat: Seat) -> None:
        super().__init__(seat)
        self.pack = seat.play.owner.pack
        self.facts = self.reader()
        self.own = self.state.board.factions[self.faction].pieces
        self._purpose = GIVE_UP
        self.preferred: Mapping[str, Expression] = {}
        """By heading, where a kind of action helps the seat. It goes elsewhere only if it must."""
        self._before: Spaces | None = None
        """The spaces of the latest clause that had any to choose."""

    def reader(self) -> Reader:
        raise NotImplementedError

    # What a game may change

    def kinds_named(self, name: str, space: Space | None = None) -> Kinds:
        """The pieces that a fact counts. In a `space`, only those that it counts there."""
        relative = {"friendly_pieces": self.own, "adversaries": ~self.own}
        return relative.get(name) or self.pack.vocabulary.groups.get(name, NO_KINDS)

    def never_removed(self) -> Kinds:
        return NO_KINDS

    def add_marker(self, marker: str, space: Space) -> None:
        self.state.add_marker(marker, space)

    def move_track(self, track: str, amount: int) -> None:
        self.state.add(track, amount)

    def change(self, effects: Mapping[str, Expression], space: Space | None) -> None:
        """Give facts new values, as an Event that was entered with `effects` does."""
        raise NotImplementedError

    def could_change(self, effects: Mapping[str, Expression], spaces: Spaces | None) -> Spaces | None:
        """Those of some spaces that can take the effects. None if the board cannot hold them at all."""
        return None

    # Judging

    def can_play(self, clause: Clause) -> bool:
        """Whether the board has all that it speaks of. Otherwise the owner carries it out."""
        state, board, places = self.state, self.state.board, self.state.map.places
        tests = (clause.where, clause.origin, clause.count, clause.spaces)
        if clause.do == "change":
            everywhere = state.map.everywhere if clause.is_in_spaces else None
            return self.could_change(clause.effects, everywhere) is not None and self._knows(tests)
        return (
            clause.do != "by_hand"
            and self._knows(tests)
            and all(self.kinds_named(name) for name in (*clause.pieces, *clause.into))
            and clause.marker in (None, *board.markers)
            and {clause.track, clause.to_track} <= {None, *board.tracks}
            and {clause.from_box, clause.to_box} <= {None, *places}
            and clause.activity in ("", *self.activities)
            and len(each(self._named(clause))) == len(clause.named)
        )

    def headings(self, clause: Clause) -> list[str]:
        kinds = self._kinds(clause.pieces)
        is_own = bool(kinds & self.own) if clause.do in ("place", "move") else not kinds & ~self.own
        return headings_of(self.pack, clause, is_own=is_own, rises=self._track_step(clause) > 0)

    def sites_of(self, clause: Clause) -> Spaces:
        """The spaces in which it would change something now."""
        state, spaces = self.state, self._allowed(clause)
        match clause.do:
            case "place":
                return self.sites(self._supply(clause), spaces)
            case "remove" | "replace" | "flip":
                return state.where(lambda space: self._pool(clause, space), spaces)
            case "move":
                return state.where(lambda space: self._origins(clause, space), spaces)
            case "shift" | "set":
                return self.short_of(LEVELS[clause.level or ""], spaces)
            case "mark":
                return self.could_mark(clause.marker or "", spaces)
            case "unmark":
                return state.where(state.markers[clause.marker or ""].__getitem__, spaces)
            case "change":
                return self.could_change(clause.effects, spaces) or NO_SPACES
        return spaces

    def would_act(self, clause: Clause) -> bool:
        """Whether it would change something now, with the best of luck on any dice."""
        state, when = self.state, clause.when
        if when and self.facts.knows(when) and not when.rolls and not self.facts.number(when, ""):
            return False
        if clause.is_in_spaces:
            return bool(self.sites_of(clause))
        if clause.do == "track":
            scale, now = state.board.tracks[clause.track or ""], state.tracks[clause.track or ""]
            step = self._track_step(clause)
            has_room = now < scale.most if step > 0 else now > scale.least
            return bool(step) and has_room and state.is_tracked(clause.track or "")
        if clause.do == "move":
            return bool(state.pieces[state.map.places[clause.from_box or ""]] & self._kinds(clause.pieces))
        return True

    # Carrying out

    def carry_out(self, clauses: Sequence[Clause]) -> Sequence[Clause]:
        """Returns the rest, from the first clause that only the owner can carry out."""
        for index, clause in enumerate(clauses):
            if not self.can_play(clause):
                return clauses[index:]
            if clause.when and not self.facts.number(clause.when, "The Event's condition"):
                self.play.trace.add(Note(f"Skipped: {clause_words(self.pack, clause)}"))
                continue
            chooser = self._chooser(clause)
            chooser._before = self._before
            used = chooser._do(clause)
            if (clause.is_in_spaces or clause.do == "free") and not self._is_there(clause):
                self._before = used
        return ()

    def _chooser(self, clause: Clause) -> Self:
        faction, kind = clause.by or self.faction, self.activities.get(clause.activity)
        if kind and faction not in kind.factions:
            faction = kind.factions[0]
        return self if faction == self.faction else self.by(faction)

    def _do(self, clause: Clause) -> Spaces:
        if clause.do == "free":
            return self._free(clause)
        if not clause.is_in_spaces:
            self._do_in_no_space(clause)
            return NO_SPACES
        prompt = f"{words_in_a_space(self.pack, clause)}: where?" if self.play.trace.on else ""
        self._purpose = Purpose(self._column(clause), prompt, "event")
        if clause.is_in_total and not clause.all:
            return self._do_in_total(clause, self._count(clause))
        used = NO_SPACES
        for space in self._spaces(clause):
            self._do_in(clause, space, self._count(clause, space))
            used |= 1 << space
        return used

    def _spaces(self, clause: Clause) -> Iterator[Space]:
        """One at a time, since what is done in one may rule another out."""
        is_everywhere = clause.each or (clause.is_in_total and clause.all) or self._is_there(clause)
        left, used = self._number_of_spaces(clause) if not is_everywhere else UNLIMITED, NO_SPACES
        while left > 0 and (sites := self.sites_of(clause) & ~used):
            may_run_out = clause.do in ("place", "mark") and self._stock(clause) < sites.bit_count()
            space: Space | None = each(sites)[0]
            if clause.up_to or may_run_out or sites.bit_count() > left:
                space = self._pick(
                    clause, sites, self._with_what_is_left(clause, min(left, sites.bit_count()))
                )
            if space is None:
                return
            left, used = left - 1, used | 1 << space
            yield space

    def _with_what_is_left(self, clause: Clause, spaces: int) -> Purpose:
        """A player is told how far the clause goes, so as to take the best space first."""
        if self.faction not in self.state.asked or spaces < 2:
            return self._purpose
        if clause.do in ("place", "mark") and self._stock(clause) < spaces:
            remark = f"only {self._stock(clause)} left to place"
        else:
            remark = f"{spaces} spaces left"
        return self._purpose._replace(prompt=f"{self._purpose.prompt} ({remark})")

    def _do_in_total(self, clause: Clause, number: int) -> Spaces:
        """A bot takes one piece at a time, and picks the space anew for each."""
        used = NO_SPACES
        while number > 0 and (sites := self.sites_of(clause)):
            purpose = self._purpose.named("event", f"{number} left. {self._purpose.prompt}")
            if (space := self._pick(clause, sites, purpose)) is None:
                break
            is_only_place = sites == 1 << space and not clause.up_to
            changes = self.state.changes
            done = self._do_in(clause, space, number if is_only_place else 1)
            number, used = number - max(done, 1), used | 1 << space
            if self.state.changes == changes:
                break
        return used

    def _pick(self, clause: Clause, sites: Spaces, purpose: Purpose) -> Space | None:
        if line := heading_among(self.preferred, purpose.id):
            sites = self.facts.might_pass(self.preferred[line], sites) or (
                NO_SPACES if clause.up_to else sites
            )
        return self.seat.space(sites, purpose, optional=clause.up_to, kinds=self._kinds(clause.pieces))

    def _do_in(self, clause: Clause, space: Space, number: int) -> int:
        """Returns how many pieces it took or placed."""
        state, places = self.state, self.state.map.places
        kinds = self._kinds(clause.pieces, space)
        match clause.do:
            case "place":
                return self._place_in(clause, space, number)
            case "remove":
                box = places[clause.to_box] if clause.to_box else None
                kinds &= self._pool_kinds(clause)
                return size(self.remove_from(space, number, kinds, to=box))
            case "replace":
                taken = size(self.remove_from(space, number, kinds & self._pool_kinds(clause)))
                self.place_in(space, taken * clause.for_each, self._kinds(clause.into))
                return taken
            case "flip":
                pool = self._pool(clause, space)
                return size(state.flip(joined(some(min(number, n), one) for one, n in split(pool)), space))
            case "move":
                origins, self._purpose, purpose = self._origins(clause, space), GIVE_UP, self._purpose
                self.remove(number, self._kinds(clause.pieces), origins, to=space, up_to=clause.up_to)
                self._purpose = purpose
            case "shift":
                self.shift_in(space, LEVELS[clause.level or ""], number)
            case "set":
                state.set_support(space, LEVELS[clause.level or ""])
            case "mark":
                for _ in range(number):
                    self.add_marker(clause.marker or "", space)
            case "unmark":
                state.add_marker(clause.marker or "", space, -number)
            case "change":
                self.change(clause.effects, space)
        return 0

    def _place_in(self, clause: Clause, space: Space, number: int) -> int:
        """One Base at a time, since each may take the last room."""
        state, placed = self.state, 0
        source = state.map.places[clause.from_box] if clause.from_box else state.map.available
        while placed < number and self.sites(pool := self._supply(clause), 1 << space):
            most = 1 if pool & state.board.bases else number - placed
            purpose = Purpose("place", f"Which pieces are placed in {state.map.names[space]}?")
            group = self.seat.pieces(state.admitted(pool, space), most, purpose, at=space)
            if not (moved := state.move(group, source, space)):
                break
            placed += size(moved)
        return placed

    def _do_in_no_space(self, clause: Clause) -> None:
        state, places, factions = self.state, self.state.map.places, clause.factions or [self.faction]
        match clause.do:
            case "move":
                origin, destination = places[clause.from_box or ""], places[clause.to_box or ""]
                kinds = self._kinds(clause.pieces) & self._pool_kinds(clause)
                self.change_box(self._count(clause), kinds, origin, destination, up_to=clause.up_to)
            case "track":
                self._move_track(clause, clause.track or "")
            case "eligible":
                for faction in factions:
                    (self.make_eligible if clause.at_once else self.stay_eligible)(faction)
            case "ineligible":
                for faction in factions:
                    self.make_ineligible(faction)
            case "lasting":
                state.reminders += (Reminder(text=clause.says, until=clause.until),)
            case "change":
                self.change(clause.effects, None)

    def _move_track(self, clause: Clause, track: str) -> None:
        amount, now = self._count(clause), self.state.tracks[track]
        if clause.to_track:
            amount = min(amount, now) if self.state.is_tracked(track) else amount
            self.move_track(track, -amount)
            self.move_track(clause.to_track, amount)
        else:
            self.move_track(track, amount - now if clause.sets else amount)

    def _free(self, clause: Clause) -> Spaces:
        """Returns the spaces that its Operation selected."""
        limit = self._number_of_spaces(clause) if clause.spaces else None
        grant = replace(self.free_terms, spaces=limit, among=self._allowed(clause), required=clause.each)
        if not (kind := self.activities.get(clause.activity)):
            operation = self.free_choice(grant, special=clause.special).operation
            return operation.selected if operation else NO_SPACES
        return self.free(kind, grant).selected if self.can_do(kind, grant) else NO_SPACES

    # The parts of a clause, on the board

    def _knows(self, tests: Sequence[Expression | None]) -> bool:
        return all(self.facts.knows(test) for test in tests if test)

    def _column(self, clause: Clause) -> str:
        headings, names = self.headings(clause), self.seat.column_names()
        return next(filter(None, (heading_among(names, one) for one in headings)), headings[0])

    def _count(self, clause: Clause, space: Space = FIRST_SPACE) -> int:
        if clause.all:
            return sum(piece.in_box for piece in self.state.forces.pieces.values())
        return self.facts.number(clause.count, "The Event's number", space) if clause.count else 1

    def _number_of_spaces(self, clause: Clause) -> int:
        return self.facts.number(clause.spaces, "The Event's number of spaces") if clause.spaces else 1

    def _track_step(self, clause: Clause) -> int:
        """Which way a track would go. No die is rolled for it."""
        if not (clause.track and clause.count) or clause.to_track:
            return -1
        if clause.count.rolls or not self.facts.knows(clause.count):
            return -1 if clause.count.text.lstrip().startswith("-") else 1
        value = self.facts.number(clause.count, "")
        return value - self.state.tracks.get(clause.track, 0) if clause.sets else value

    def _named(self, clause: Clause) -> Spaces:
        places, wanted = self.state.map, {slug(name) for name in clause.named}
        if not wanted:
            return NO_SPACES
        return set_of(
            one for one in each(places.everywhere) if {places.ids[one], slug(places.names[one])} & wanted
        )

    def _is_there(self, clause: Clause) -> bool:
        """Whether it goes on in all the spaces of the clause before."""
        return clause.near == "same" and not (clause.named or clause.spaces)

    def _allowed(self, clause: Clause) -> Spaces:
        places = self.state.map
        spaces = self._named(clause) or places.everywhere
        if clause.near and not clause.named and self._before is not None:
            spaces = self._before
        if clause.near == "adjacent":
            spaces = places.next_to(spaces)
        elif clause.near == "around":
            spaces |= places.next_to(spaces)
        elif clause.near == "elsewhere" and (clause.named or self._before is not None):
            spaces = places.everywhere & ~spaces
        return self.facts.might_pass(clause.where, spaces) if clause.where and spaces else spaces

    def _kinds(self, names: Sequence[str], space: Space | None = None) -> Kinds:
        named = (self.kinds_named(name, space) for name in names)
        return reduce(or_, named, NO_KINDS) & joined(self.state.forces.pieces)

    def _pool_kinds(self, clause: Clause) -> Kinds:
        is_removal = clause.do != "flip" and clause.to_box in (None, "available")
        return ~(self.never_removed() if is_removal else NO_KINDS)

    def _pool(self, clause: Clause, space: Space) -> Group:
        return self.state.pieces[space] & self._kinds(clause.pieces, space) & self._pool_kinds(clause)

    def _supply(self, clause: Clause) -> Group:
        state = self.state
        box = state.map.places[clause.from_box] if clause.from_box else state.map.available
        kinds = self._kinds(clause.pieces)
        # Given the choice, a faction places its own.
        return state.pieces[box] & state.forces.both_faces(kinds & self.own or kinds)

    def _stock(self, clause: Clause) -> int:
        return self.state.markers_left(clause.marker) if clause.marker else size(self._supply(clause))

    def _origins(self, clause: Clause, destination: Space) -> Spaces:
        state, kinds = self.state, self._kinds(clause.pieces)
        origins = state.having(kinds) & ~(1 << destination)
        if clause.from_adjacent:
            origins &= state.map.adjacent[destination]
        origins = state.where(lambda space: state.admitted(state.pieces[space] & kinds, destination), origins)
        return self.facts.might_pass(clause.origin, origins) if clause.origin and origins else origins

    def purpose_of_removing(self, kinds: Kinds) -> Purpose:
        return self._purpose
