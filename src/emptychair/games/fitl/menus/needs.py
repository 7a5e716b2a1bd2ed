"""What several Operations and Special Activities need of a space, in a player's words."""

from emptychair.core.spaces import holds
from emptychair.games.fitl.actions.base import Activity
from emptychair.games.fitl.actions.support import with_cadres
from emptychair.games.fitl.board.pieces import (
    ARVN_CUBES,
    BASES,
    COIN_PIECES,
    INSURGENT_PIECES,
    VC_UNDERGROUND,
)
from emptychair.games.fitl.board.spaces import CITIES_AND_PROVINCES, OPEN_TO_COIN
from emptychair.rules.needs import Need, among, pieces

CITY_OR_PROVINCE = among("a City or Province", CITIES_AND_PROVINCES)
OUTSIDE_THE_NORTH = among("a space outside North Vietnam", OPEN_TO_COIN)

COIN_CONTROL = Need("COIN Control", lambda it, space: holds(it.state.coin_control, space))
NO_COIN_CONTROL = Need(
    "a space without COIN Control", lambda it, space: not holds(it.state.coin_control, space)
)
NO_NVA_CONTROL = Need("a space without NVA Control", lambda it, space: not holds(it.state.nva_control, space))
SUPPORT = Need("Support", lambda it, space: holds(it.state.at_support, space))
NO_SUPPORT = Need("a space without Support", lambda it, space: not holds(it.state.at_support, space))
ROOM_FOR_A_BASE = Need("room for a Base", lambda it, space: holds(it.state.with_room_for_base(), space))
CADRES = Need("2 VC Guerrillas under Cadres", lambda it, space: holds(with_cadres(it.state), space))

A_COIN_PIECE = pieces("a COIN piece", COIN_PIECES)
AN_INSURGENT = pieces("an Insurgent piece", INSURGENT_PIECES)
AN_ARVN_CUBE = pieces("an ARVN cube", ARVN_CUBES)
A_HIDDEN_VC = pieces("an Underground VC Guerrilla", VC_UNDERGROUND)
HARMLESS = "an Assault would remove nothing there"
NOTHING_TO_PACIFY = "it has no Terror to remove, and its Support can rise no further"


def base_remark(activity: Activity) -> str:
    return "" if activity.state.available(BASES & activity.own) else "none is Available, so one moves"
