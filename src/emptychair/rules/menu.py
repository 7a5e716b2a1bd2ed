"""What a player reads about an activity: its deeds' names, what each needs, and remarks on the choices.

None of this decides what is legal. A bot's reasons use the same words.
"""

from collections.abc import Mapping
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from emptychair.core.groups import Group
from emptychair.core.spaces import ANY_SPACE, NO_SPACES, Space, Spaces
from emptychair.rules.activity import Activity
from emptychair.rules.deeds import Lane
from emptychair.rules.funds import FREE
from emptychair.rules.movement import Movement
from emptychair.rules.needs import Requirement

A = TypeVar("A", bound=Activity)
M = TypeVar("M", bound=Movement)

_MENUS: dict[type, type["Menu[Any]"]] = {}


class DeedText(NamedTuple):
    label: str
    """If it is empty, the activity's title stands for it."""
    needs: Requirement
    idle: str = ""
    """Why a space is not worthwhile."""
    forfeit: str = ""
    """What a player gives up by leaving it out, if it is free and easily overlooked."""
    is_rare: bool = False
    """Nobody looks for it, so its absence needs no reason."""
    is_extra: bool = False
    """A player looks for it, so its absence needs a reason even where another deed is on offer."""
    is_aimed: bool = False
    """Its space is a target, which may lie beside the space that is selected."""
    is_uniform: bool = False
    """The pieces that it places are the same in every space, and not worth listing for each."""


class Ban(NamedTuple):
    """A card in play that forbids a deed in some spaces."""

    card: str
    spaces: Spaces = ANY_SPACE


class Menu(Generic[A]):
    """A subclass names its activity, as in `class DigMenu(Menu[Dig], of=Dig)`, and `menu_of` finds it."""

    deeds: ClassVar[Mapping[str, DeedText]]
    """For each key of `list_deeds`, so that a pack can also be checked without a position."""
    needs_for_any: ClassVar[Requirement] = ""
    """Sums up several deeds."""
    paid_along_the_way: ClassVar[Spaces] = NO_SPACES
    """Where the rule collects the price as it goes, so that a space that cannot be paid for is not legal."""
    has_one_fee: ClassVar[bool] = False
    settles_at_close: ClassVar[bool] = False
    """What the deeds do to the tracks shows only as the activity concludes."""
    kinds_matter: ClassVar[bool] = False
    """The result hangs on which kinds of piece the player picks."""
    extras: ClassVar[tuple[str, ...]] = ()
    """Questions for pieces that a trial leaves at none."""
    closing_label: ClassVar[str] = "Done"
    before_closing: ClassVar[str] = ""
    """Warns that a Special Activity would come before what `conclude` does."""

    def __init_subclass__(cls, of: type[Activity] | None = None) -> None:
        super().__init_subclass__()
        if of:
            _MENUS[of] = cls

    def __init__(self, activity: A) -> None:
        self.activity = activity

    def label(self, deed: str) -> str:
        return self.deeds[deed].label or self.activity.title

    def needs(self, deed: str) -> Requirement:
        """What a deed needs or, with none named, what any of them does."""
        if deed:
            return self.deeds[deed].needs
        return self.needs_for_any or self.needs(next(iter(self.deeds)))

    def shut_out(self, deed: str, space: Space) -> str:
        """Why no further space like this one may be selected, if the activity has a count of its own."""
        return ""

    def status(self) -> str:
        """Anything that a player should know before the next deed."""
        return ""

    def supplies(self) -> list[str]:
        """What there is to pay and place with."""
        return [] if self.activity.fund is FREE else [f"{self.activity.fund} to spend"]

    def ban(self, deed: str) -> Ban | None:
        return None

    def remark(self, deed: str, space: Space) -> str:
        """For a deed whose trial shows nothing."""
        return ""

    def warning(self, space: Space, pool: Group) -> str:
        """What follows from choosing some of these pieces for a deed in a space."""
        return ""

    def on_arrival(self, lane: Lane, destination: Space, group: Group) -> str:
        """What follows from a move, besides any change of Control."""
        return ""

    def is_only_a_move(self, deed: str, space: Space) -> bool:
        """Whether the activity's lanes offer all that a deed can do in a space."""
        return False

    def is_minor(self, deed: str) -> bool:
        """Whether a view should not lead to it."""
        return False


class MovementMenu(Menu[M]):
    without_moving: ClassVar[str] = ""
    """What a player who brings no pieces to a space does there."""
    out_of_reach: ClassVar[str] = ""
    """Why pieces with an open route may not come, if not for the limit on spaces."""
    acts_in_place: ClassVar[bool] = False
    """Its spaces are chosen for what is done there, and any move is an extra."""

    def is_only_a_move(self, deed: str, space: Space) -> bool:
        return deed == "move"

    def at_origin(self, origin: Space, destination: Space) -> tuple[str, bool]:
        """What a player should know about an origin, and whether to list it early."""
        return "", False


def menu_class(kind: type[Activity]) -> type[Menu[Any]]:
    """An activity that has no menu of its own takes that of the one it is based on."""
    return _MENUS.get(kind) or next(_MENUS[base] for base in kind.__mro__ if base in _MENUS)


def menu_of(activity: Activity) -> Menu[Activity]:
    return menu_class(type(activity))(activity)


def movement_menu(movement: Movement) -> MovementMenu[Movement]:
    menu = menu_class(type(movement))(movement)
    assert isinstance(menu, MovementMenu)
    return menu
