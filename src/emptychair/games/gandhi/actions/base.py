"""This game's play, and what its activities have in common."""

from typing import cast

from emptychair.core.grammar import counted
from emptychair.core.groups import Group, Kinds, size
from emptychair.core.spaces import NO_SPACES, Space, Spaces, holds
from emptychair.games.gandhi.actions.passing import recruit
from emptychair.games.gandhi.board.pieces import BASES, CONGRESS, GANDHI, LEAGUE_BASES, NONVIOLENT
from emptychair.games.gandhi.board.spaces import Atlas
from emptychair.games.gandhi.board.state import PROTEST, RESTRAINT, STRIKE, UNITY, State
from emptychair.games.gandhi.box.conditions import CONDITIONS
from emptychair.games.gandhi.box.owner import Owner
from emptychair.rules import activity, movement, seat
from emptychair.rules.activity import Turn
from emptychair.rules.funds import UNLIMITED
from emptychair.rules.purposes import REMOVE_ENEMY


class Play(seat.Play):
    state: State
    owner: Owner
    changes_before = 0
    """The state's count of changes as this part of a Campaign Round began."""
    is_unfinished = False
    """The owner has to finish a step of the Round before the next can begin."""

    def reward_pass(self, seat: seat.Seat) -> None:
        super().reward_pass(seat)
        recruit(seat)

    def qualifying(self, spaces: Spaces, faction: str, ruling: str = "") -> Spaces:
        """Those of some spaces that have what a ruling asks for. Each is confirmed before it counts."""
        self.owner.confirm_spaces(spaces)
        for id in self.owner.ruling(ruling) if spaces and ruling else ():
            spaces &= CONDITIONS[id].spaces(self.state, self.state.board.factions[faction].pieces)
        return spaces

    def routes(self, reach: str, origins: Spaces, blocked: Spaces = NO_SPACES) -> tuple[Spaces, ...]:
        """For each destination, the spaces that it can be reached from."""
        state, atlas = self.state, self.state.map
        if reach == "anywhere":
            return atlas.anywhere
        self.owner.confirm_neighbours(origins)
        if reach == "adjacent":
            return atlas.adjacent
        network = self.qualifying(atlas.everywhere, CONGRESS) & (atlas.railways | atlas.cities)
        self.owner.confirm_neighbours(network)
        if (struck := state.marked(STRIKE)) and self.owner.agrees("unrest.strikes_block"):
            network &= ~struck
        return atlas.by_rail(network & ~blocked)

    def with_room_for_a_base(self, spaces: Spaces) -> Spaces:
        spaces &= ~self.state.map.railways
        if not spaces & self.state.having(BASES):
            return spaces
        return spaces & ~self.state.having(BASES, self.owner.figure("bases.per_space"))


def _play_of(turn: Turn) -> Play:
    return cast("Play", cast("seat.Seat", turn.seat).play)


class Activity(activity.Activity):
    state: State

    # These are reached through the seat, so that a copy of the activity does not copy the map and the pack.

    @property
    def play(self) -> Play:
        return _play_of(self.turn)

    @property
    def owner(self) -> Owner:
        return self.play.owner

    @property
    def atlas(self) -> Atlas:
        return self.state.map

    @classmethod
    def ban(cls, turn: Turn) -> str | None:
        """4.1.2"""
        special, operation = (cls, turn.operation) if cls.is_special else (turn.special, cls)
        if (
            not special
            or not operation
            or special.accompanies
            or not (cls.is_special or turn.has_used_special)
        ):
            return None
        whose = f"_{turn.seat.faction}" if special.name in ("negotiate", "infiltrate") else ""
        partners = _play_of(turn).owner.ruling(f"pairs.{special.name}{whose}")
        other = operation if cls.is_special else special
        return None if operation.name in partners else f"it cannot go with {other.title}"

    def among(self, spaces: Spaces, ruling: str = "") -> Spaces:
        return self.play.qualifying(spaces & self.atlas.everywhere, self.faction, ruling)

    def adversaries(self, space: Space, kinds: Kinds = ~GANDHI) -> Group:
        """The Active pieces of other factions. Gandhi is never removed (1.4.5)."""
        return self.state.active(space) & ~self.own & kinds & self.grant.targets

    def with_adversaries(self, spaces: Spaces, kinds: Kinds = ~GANDHI) -> Spaces:
        return self.state.where(lambda space: self.adversaries(space, kinds), self.among(spaces))

    def take_from(self, space: Space, pool: Group, number: int) -> Group:
        taken = self.seat.pieces(pool, min(number, size(pool)), REMOVE_ENEMY, at=space)
        return self.state.remove(taken, space)


class Operation(Activity):
    """Congress and the League pay nothing, but only some of their spaces are free of a count (3.3)."""

    def prepare(self) -> None:
        super().prepare()
        self._counted = 0

    def unselected(self) -> Spaces:
        spaces = super().unselected()
        return spaces & self._uncounted() if self._is_counted_out() else spaces

    def select(self, space: Space, deed: str) -> None:
        if self.faction in NONVIOLENT and not holds(self._uncounted(), space):
            self._counted += 1
            if not self.grant.free:
                self.payments += 1
        super().select(space, deed)

    @property
    def frees_a_space(self) -> str:
        return "a Protest or Gandhi" if self.faction == CONGRESS else "a League Base"

    def counted_left(self) -> int:
        return max(0, self._allowance() - self._counted)

    def spent_up(self) -> str:
        if not self._is_counted_out():
            return ""
        return f"it may use only {counted(self._counted, 'space')} without {self.frees_a_space}"

    def _is_counted_out(self) -> bool:
        return self.faction in NONVIOLENT and self._counted > 0 and self._counted >= self._allowance()

    def _allowance(self) -> int:
        usual = self.state.tracks[RESTRAINT if self.faction == CONGRESS else UNITY]
        return UNLIMITED if self.is_limited else self.seat.rule_value("counted_spaces", usual)

    def _uncounted(self) -> Spaces:
        state = self.state
        return (
            state.marked(PROTEST) | state.having(GANDHI)
            if self.faction == CONGRESS
            else state.having(LEAGUE_BASES)
        )


class Movement(Activity, movement.Movement):
    def reach(self) -> str:
        raise NotImplementedError

    def routes(self) -> tuple[Spaces, ...]:
        origins = self.origins()
        return self.play.routes(self.reach(), origins) if origins else self.atlas.adjacent
