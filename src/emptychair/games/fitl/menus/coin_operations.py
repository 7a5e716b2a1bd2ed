"""What a player reads about the US and ARVN Operations."""

from emptychair.core.groups import Group, count
from emptychair.core.spaces import Space, holds
from emptychair.games.fitl.board.pieces import (
    ARVN,
    ARVN_BASES,
    ARVN_CUBES,
    ARVN_POLICE,
    ARVN_TROOPS,
    COIN_BASES,
    COIN_CUBES,
    UNDERGROUND_GUERRILLAS,
    US,
    US_BASES,
    US_PIECES,
    US_TROOPS,
)
from emptychair.games.fitl.board.routes import ROADS
from emptychair.games.fitl.board.spaces import CITIES, LOCS, NAMES, SAIGON
from emptychair.games.fitl.board.state import State
from emptychair.games.fitl.menus.needs import (
    AN_ARVN_CUBE,
    AN_INSURGENT,
    CITY_OR_PROVINCE,
    COIN_CONTROL,
    HARMLESS,
    NO_NVA_CONTROL,
    NOTHING_TO_PACIFY,
    OUTSIDE_THE_NORTH,
    ROOM_FOR_A_BASE,
    base_remark,
)
from emptychair.games.fitl.operations.assault import Assault
from emptychair.games.fitl.operations.patrol import Patrol
from emptychair.games.fitl.operations.sweep import Sweep, activations
from emptychair.games.fitl.operations.train import PRICE, Train
from emptychair.rules.deeds import Lane
from emptychair.rules.menu import Ban, DeedText, Menu, MovementMenu
from emptychair.rules.needs import Need, among, own_pieces, pieces, so_far

_US_PIECE, _US_BASE = pieces("a US piece", US_PIECES), pieces("a US Base", US_BASES)
_FOR_US = CITY_OR_PROVINCE, _US_PIECE
_FOR_ARVN = OUTSIDE_THE_NORTH, NO_NVA_CONTROL
_CAMP = Need("a City or a COIN Base", lambda it, space: holds(CITIES | it.state.having(COIN_BASES), space))
_NO_ENDING = "a Train that has not had its one closing step"
_NAMED = "the pieces that the Event names"


def _hidden_in(state: State, space: Space) -> str:
    hidden = state.count(UNDERGROUND_GUERRILLAS, space)
    return f"{hidden} Underground to find" if hidden else ""


class TrainMenu(Menu[Train], of=Train):
    deeds = {
        "irregulars": DeedText(
            "Place Irregulars",
            {US: (*_FOR_US, "an Irregular to place")},
            idle="no Irregular is left to place there",
            is_uniform=True,
        ),
        "rangers": DeedText(
            "Place Rangers",
            {US: (_US_BASE, "a Ranger to place"), ARVN: (*_FOR_ARVN, _CAMP, "a Ranger to place")},
            is_uniform=True,
        ),
        "cubes": DeedText(
            "Place Troops and Police",
            {US: (_US_BASE, "a cube to place"), ARVN: (*_FOR_ARVN, _CAMP, "a cube to place")},
            is_uniform=True,
        ),
        "police": DeedText(
            "Add a Police (Combined Action Platoons)",
            {
                US: (
                    so_far("unshaded Combined Action Platoons", lambda it: it.rules.train_adds_police),
                    pieces("US Troops", US_TROOPS),
                    "a Train that has not added its Police yet",
                )
            },
            forfeit="the free Police",
            is_rare=True,
        ),
        "pacify": DeedText(
            "Pacify",
            {
                US: (*_FOR_US, COIN_CONTROL, _NO_ENDING),
                ARVN: (
                    CITY_OR_PROVINCE,
                    COIN_CONTROL,
                    pieces("ARVN Troops", ARVN_TROOPS),
                    pieces("Police", ARVN_POLICE),
                    _NO_ENDING,
                ),
            },
            idle=NOTHING_TO_PACIFY,
        ),
        "base": DeedText(
            "Replace 3 cubes with a Base",
            {
                ARVN: (
                    CITY_OR_PROVINCE,
                    *_FOR_ARVN,
                    pieces("3 ARVN cubes", ARVN_CUBES, 3),
                    ROOM_FOR_A_BASE,
                    so_far("a Base to place", lambda it: it.seat.supply(ARVN_BASES)),
                    so_far(_NO_ENDING, lambda it: not (it.has_ending or it.pacified)),
                    f"{PRICE} Resources",
                )
            },
            is_uniform=True,
        ),
        "transfer": DeedText(
            "Transfer Patronage",
            {
                US: (
                    among("Saigon", 1 << SAIGON),
                    _US_PIECE,
                    so_far("some Patronage", lambda it: it.state.tracks["patronage"]),
                    _NO_ENDING,
                )
            },
        ),
    }
    needs_for_any = {
        US: "a City or Province with a US piece",
        ARVN: "a City or Province without NVA Control, and then a City or COIN Base to place pieces, "
        "COIN Control with Troops and Police to Pacify, or 3 cubes to build",
    }

    def remark(self, deed: str, space: Space) -> str:
        return base_remark(self.activity) if deed == "base" else ""


class PatrolMenu(MovementMenu[Patrol], of=Patrol):
    deeds = {
        "move": DeedText(
            "Move pieces here",
            (among("a LoC or City", ROADS), "unmoved cubes that can reach it without passing Insurgents"),
        ),
        "search": DeedText(
            "Stop moving and search the LoCs",
            (
                so_far("a Patrol that has not searched yet", lambda it: not it.has_searched),
                "a LoC with your cubes and an Underground Guerrilla",
            ),
            is_rare=True,
        ),
        "activate": DeedText(
            "Activate in one space now",
            "a LoC with Guerrillas to find, and a Special Activity still to come",
            is_rare=True,
        ),
        "assault": DeedText(
            "Assault",
            (
                among("a LoC", LOCS),
                own_pieces("your cubes", COIN_CUBES),
                AN_INSURGENT,
                "a Patrol that has not Assaulted yet",
            ),
            idle=HARMLESS,
            forfeit="the free Assault",
        ),
    }
    needs_for_any = (
        "a LoC or City that unmoved cubes can reach without passing Insurgents, or a LoC to Assault"
    )
    paid_along_the_way = ~LOCS
    has_one_fee = True

    def supplies(self) -> list[str]:
        """The US moves for nothing."""
        return [] if self.activity.faction == US else super().supplies()

    def ban(self, deed: str) -> Ban | None:
        card = self.activity.assault_ban() if deed == "assault" else None
        return Ban(card, LOCS) if card else None

    def remark(self, deed: str, space: Space) -> str:
        return _hidden_in(self.activity.state, space) if deed == "move" and holds(LOCS, space) else ""

    def on_arrival(self, lane: Lane, destination: Space, group: Group) -> str:
        return self.remark("move", destination)


class SweepMenu(MovementMenu[Sweep], of=Sweep):
    needs_for_any = (
        CITY_OR_PROVINCE,
        OUTSIDE_THE_NORTH,
        "your forces in it, or unmoved Troops next to it or one clear LoC away",
    )
    deeds = {
        "move": DeedText("Sweep here", needs_for_any),
        "activate": DeedText(
            "Activate in one space now",
            "a space of this Sweep with Guerrillas to find, and a Special Activity still to come",
            is_rare=True,
        ),
    }
    paid_along_the_way = ~LOCS
    without_moving = "Sweep with what is there"
    closing_label = "Activate Guerrillas"
    before_closing = "before the Sweep Activates"

    def status(self) -> str:
        names = [NAMES[space] for space in self.activity.in_order]
        return f"so far {', '.join(names)}" if names else ""

    def supplies(self) -> list[str]:
        """The US moves for nothing."""
        return [] if self.activity.faction == US else super().supplies()

    def remark(self, deed: str, space: Space) -> str:
        return _hidden_in(self.activity.state, space) if deed == "move" else ""

    def on_arrival(self, lane: Lane, destination: Space, group: Group) -> str:
        sweep = self.activity
        pieces = sweep.state.pieces[destination] + group
        if found := activations(destination, pieces, sweep.faction, sweep.grant.as_us):
            return f"finds {found} of {count(pieces, UNDERGROUND_GUERRILLAS)}"
        return self.remark("move", destination)

    def is_only_a_move(self, deed: str, space: Space) -> bool:
        sweep = self.activity
        return deed == "move" and (holds(sweep.selected, space) or not sweep.can_sweep_in_place(space))


class AssaultMenu(Menu[Assault], of=Assault):
    deeds = {
        "assault": DeedText(
            "Assault",
            {
                US: (
                    AN_INSURGENT,
                    Need("US Troops", lambda it, space: it.state.count(US_TROOPS | it.grant.as_us, space)),
                    _NAMED,
                ),
                ARVN: (AN_ARVN_CUBE, AN_INSURGENT, _NAMED),
            },
            idle=HARMLESS,
        ),
        "with_arvn": DeedText(
            "Assault, then ARVN Assaults too",
            {
                US: (
                    pieces("US Troops", US_TROOPS),
                    AN_ARVN_CUBE,
                    AN_INSURGENT,
                    "a US Assault that ARVN has not joined yet",
                )
            },
            idle="ARVN would add nothing to an Assault there",
            is_extra=True,
        ),
        "arvn_follows": DeedText(
            "ARVN Assaults too",
            {US: "a US Assault there that ARVN has not joined yet"},
            idle="ARVN would add nothing to an Assault there",
            is_rare=True,
            is_aimed=True,
        ),
    }
    needs_for_any = {US: "US Troops and an Insurgent piece", ARVN: "ARVN cubes and an Insurgent piece"}
