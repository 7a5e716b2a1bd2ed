"""The shared engine's classes, with this game's position and the rules that it adds to them."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, Final

from emptychair.core.groups import NO_KINDS, Kinds
from emptychair.core.spaces import NO_SPACES, Spaces
from emptychair.games.fitl.board.lasting import Rules
from emptychair.games.fitl.board.pieces import ARVN_PIECES, IRREGULARS, US
from emptychair.games.fitl.board.state import State
from emptychair.rules import activity, deeds, movement, seat
from emptychair.rules.board import ACTIVE_SUPPORT
from emptychair.rules.funds import OPERATION, UNLIMITED, Fund, TrackFund
from emptychair.rules.purposes import Purpose

SUPPORT_PHASE: Final = "support_phase"
AGITATION: Final = "agitation"

PLACE_TROOPS = Purpose("place_troops", "Where do the Troops go?")
PLACE_TERROR = Purpose("place_terror", "Where does the marker go?")
ACTIVATE_ENEMY = Purpose("remove_enemy", "Which Guerrillas turn Active?")


@dataclass(frozen=True, slots=True)
class Grant(deeds.Grant):
    as_us: Kinds = NO_KINDS
    """ARVN cubes that Sweep and Assault as if they were US Troops."""
    through_tunnels: bool = False
    hits: int | None = None
    """Replaces an Air Strike's die."""
    hits_per_space: int = UNLIMITED
    may_degrade: bool = True
    unspotted: bool = False
    """An Air Strike needs no COIN piece in the space."""
    even_if_active: bool = False
    """An Ambush needs no Underground Guerrilla."""


_LIMITED = Grant(spaces=1)


class Play(seat.Play):
    state: State
    support_budget: Fund | None = None
    """What bots without Resources have left, between them, to Pacify with in this Support Phase."""

    if TYPE_CHECKING:

        def seat(self, faction: str) -> "Seat": ...


class Seat(seat.Seat):
    play: Play
    state: State

    @abstractmethod
    def plays_pivotal(self, against: str | None) -> bool:
        """Whether to play its Pivotal Event now. `against` is a faction that it would trump."""

    def new_turn(self, *, limited: bool = False, special: bool = False) -> "Turn":
        return Turn(self, _LIMITED if limited else None, special=special)

    def fund(self, use: str = OPERATION, *, free: bool = False) -> Fund:
        """The US spends only those of ARVN's Resources that are above Econ (1.8.1)."""
        if self.faction == US and not free and self.state.is_tracked("arvn_resources"):
            return TrackFund(self.state, "arvn_resources", above="econ")
        return super().fund(use, free=free)

    def support_sought(self) -> int:
        """The level up to which it Pacifies in a Support Phase."""
        return ACTIVE_SUPPORT

    def recallable(self) -> Kinds:
        """1.4.1"""
        return IRREGULARS | ARVN_PIECES if self.faction == US else super().recallable()


class Turn(activity.Turn):
    seat: Seat
    grant: Grant = Grant()
    operation: "Activity | None"
    special: "Activity | None"
    assaulted: Spaces = NO_SPACES
    """The Provinces that an Assault has shifted."""
    hits_left = 0
    is_boosted = False
    """With `hits_left`, how the US Assault under way stands, for a seat that weighs its capabilities."""


class Activity(activity.Activity):
    turn: Turn
    seat: Seat
    state: State
    grant: Grant
    not_in_monsoon: ClassVar[bool] = False

    def __init__(self, turn: Turn) -> None:
        super().__init__(turn)
        # An Event that grants a banned Special Activity overrides the card that bans it (5.1.2).
        if self.is_special and self.grant.spaces is None and self.name not in self.state.rules.banned:
            self.limit = min(self.limit, self.state.rules.special_spaces)

    @property
    def rules(self) -> Rules:
        return self.state.rules

    @classmethod
    def ban(cls, turn: Turn) -> str | None:  # type: ignore[override]
        state = turn.seat.state
        if cls.not_in_monsoon and state.is_monsoon:
            return "it is Monsoon"
        banned = state.rules.banned
        card = banned and (banned.get(cls.name) or banned.get(f"{turn.seat.faction}_{cls.name}"))
        return f"{card} forbids it" if card else None


class Movement(Activity, movement.Movement):
    pass
