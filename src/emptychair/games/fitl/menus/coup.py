"""What a player reads about the steps of a Coup Round."""

from emptychair.core.groups import Group
from emptychair.core.spaces import Space, each, holds
from emptychair.games.fitl.board.pieces import (
    ARVN,
    ARVN_POLICE,
    ARVN_TROOPS,
    US,
    US_BASES,
    US_TROOPS,
    VC_PIECES,
)
from emptychair.games.fitl.board.spaces import AVAILABLE, CASUALTIES, LOCS, NAMES, POPULATED
from emptychair.games.fitl.coup.commitment import BASE_MOVES, TROOP_MOVES, Commitment
from emptychair.games.fitl.coup.redeploy import NvaRedeploy, PoliceRedeploy, Redeploy, TroopRedeploy
from emptychair.games.fitl.coup.support import MOST_SPACES, Agitation, Pacification
from emptychair.games.fitl.menus.needs import (
    CADRES,
    COIN_CONTROL,
    NO_COIN_CONTROL,
    NOTHING_TO_PACIFY,
    ROOM_FOR_A_BASE,
)
from emptychair.rules.deeds import Lane
from emptychair.rules.menu import DeedText, Menu, MovementMenu
from emptychair.rules.needs import Need, among, pieces, so_far

_PAID = "the means to pay for a step"
_POLICED = COIN_CONTROL, pieces("Police", ARVN_POLICE)
_SHARED = Need(
    f"one of the {MOST_SPACES} spaces that the US and ARVN share",
    lambda it, space: len(it.shifted) < MOST_SPACES or space in it.shifted,
)
POSTS = "a LoC, Saigon or a space that had COIN Control as the phase began"
_POST = Need(POSTS, lambda it, space: holds(it.posts, space))
_RETURNED = so_far("the Troop Casualties back on the map first", lambda it: not it.unfinished())
_TROOP_MOVE = (
    _POST,
    _RETURNED,
    so_far(f"one of the {TROOP_MOVES} Troop moves", lambda it: it.moves_left[US_TROOPS]),
)
_BASE_MOVE = (
    _POST,
    _RETURNED,
    so_far(f"one of the {BASE_MOVES} Base moves", lambda it: it.moves_left[US_BASES]),
)


def _post(words: str) -> Need:
    return Need(words, lambda it, space: holds(it.grant.destinations, space))


class _RedeployMenu(MovementMenu[Redeploy]):
    def status(self) -> str:
        names = [NAMES[space] for space in each(self.activity.stranded())]
        return f"Troops must leave {', '.join(names)}" if names else ""

    def at_origin(self, origin: Space, destination: Space) -> tuple[str, bool]:
        return ("must leave", True) if holds(self.activity.must_leave, origin) else ("", False)


class PacificationMenu(Menu[Pacification], of=Pacification):
    deeds = {
        "pacify": DeedText(
            "Pacify",
            {
                US: (*_POLICED, pieces("US Troops", US_TROOPS), _SHARED, _PAID),
                ARVN: (*_POLICED, pieces("ARVN Troops", ARVN_TROOPS), _SHARED, _PAID),
            },
            idle=NOTHING_TO_PACIFY,
        ),
    }
    needs_for_any = {US: "COIN Control, Police and US Troops", ARVN: "COIN Control, Police and ARVN Troops"}
    paid_along_the_way = ~LOCS


class AgitationMenu(Menu[Agitation], of=Agitation):
    deeds = {
        "agitate": DeedText(
            "Agitate",
            (
                among("Population", POPULATED),
                pieces("a VC piece", VC_PIECES),
                NO_COIN_CONTROL,
                CADRES,
                _PAID,
            ),
            idle="it has no Terror to remove, and its Opposition can grow no further",
        ),
    }
    needs_for_any = "Population and a VC piece in a space without COIN Control"
    paid_along_the_way = ~LOCS


class TroopRedeployMenu(_RedeployMenu, of=TroopRedeploy):
    deeds = {
        "move": DeedText(
            "Move pieces here",
            (_post("Saigon, a COIN Base or a City without NVA Control"), "unmoved Troops elsewhere"),
        ),
    }


class PoliceRedeployMenu(_RedeployMenu, of=PoliceRedeploy):
    deeds = {
        "move": DeedText(
            "Move pieces here", (_post("a LoC or COIN Control in South Vietnam"), "unmoved Police elsewhere")
        ),
    }


class NvaRedeployMenu(_RedeployMenu, of=NvaRedeploy):
    deeds = {
        "move": DeedText("Move pieces here", (_post("an NVA Base"), "unmoved Troops elsewhere")),
    }


class CommitmentMenu(Menu[Commitment], of=Commitment):
    deeds = {
        "return": DeedText("Place Troops from Casualties", (_POST, "US Troops among the Casualties")),
        "place_troops": DeedText("Place Troops from Available", (*_TROOP_MOVE, "an Available Troop")),
        "withdraw_troops": DeedText("Withdraw Troops to Available", (*_TROOP_MOVE, "US Troops there")),
        "move_troops": DeedText("Move Troops elsewhere", (*_TROOP_MOVE, "US Troops there")),
        "place_base": DeedText(
            "Place a Base from Available", (*_BASE_MOVE, ROOM_FOR_A_BASE, "an Available Base")
        ),
        "withdraw_base": DeedText("Withdraw a Base to Available", (*_BASE_MOVE, "a US Base there")),
        "move_base": DeedText("Move a Base elsewhere", (*_BASE_MOVE, "a US Base there")),
    }
    needs_for_any = f"{POSTS}, and a move left of the 10 Troops and 2 Bases"

    def status(self) -> str:
        if fallen := self.activity.state.count(US_TROOPS, CASUALTIES):
            return f"Troop Casualties to place: {fallen}"
        left = self.activity.moves_left
        moves = f"Troops left to move: {left[US_TROOPS]}, Bases: {left[US_BASES]}"
        return f"{moves}; VC shifts 1 Population for every 2 pieces withdrawn"

    def on_arrival(self, lane: Lane, destination: Space, group: Group) -> str:
        if destination == AVAILABLE:
            return "US +1 each"
        return "US −1 each" if lane.origin == AVAILABLE else ""

    def is_only_a_move(self, deed: str, space: Space) -> bool:
        return deed.startswith("move_")
