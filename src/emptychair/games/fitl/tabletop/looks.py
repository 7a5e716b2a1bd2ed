"""How the page draws this game: our own schematic map, and a colour and shape for each faction."""

from functools import cache

from emptychair.core.groups import Kinds
from emptychair.core.view import Badge, Map, Shape
from emptychair.games.fitl.board.pieces import (
    ACTIVE,
    ARVN,
    ARVN_POLICE,
    BASES,
    GUERRILLAS,
    IRREGULARS,
    NVA,
    RANGERS,
    TROOPS,
    TUNNELS,
    US,
    VC,
)
from emptychair.games.fitl.board.spaces import LAYOUT

FACTION_LOOKS = {
    US: ("olive", "square"),
    ARVN: ("yellow", "round"),
    NVA: ("red", "shield"),
    VC: ("blue", "hex"),
}
PIECE_LOOKS = {
    "us_troops": "cube olive chevron",
    "irregulars_underground": "cylinder olive chevron",
    "irregulars_active": "cylinder olive chevron star",
    "us_bases": "disc olive chevron",
    "arvn_troops": "cube yellow",
    "arvn_police": "cube orange band",
    "rangers_underground": "cylinder yellow",
    "rangers_active": "cylinder yellow star",
    "arvn_bases": "disc yellow",
    "nva_troops": "cube red",
    "nva_guerrillas_underground": "cylinder red",
    "nva_guerrillas_active": "cylinder red star",
    "nva_bases": "disc red",
    "nva_tunneled_bases": "disc red arch",
    "vc_guerrillas_underground": "cylinder blue wave",
    "vc_guerrillas_active": "cylinder blue wave star",
    "vc_bases": "disc blue wave",
    "vc_tunneled_bases": "disc blue arch",
}
_LETTERS = (
    (TROOPS, "T", "Troops"),
    (ARVN_POLICE, "P", "Police"),
    (IRREGULARS, "I", "Irregulars"),
    (RANGERS, "R", "Rangers"),
    (GUERRILLAS, "G", "Guerrillas"),
    (BASES, "B", "Bases"),
)


_STYLES = ((TUNNELS, "broken"), (BASES, "rimmed"), (ACTIVE, "hollow"))
_CONTROLS = {"COIN Control": Badge("COIN", "control ink"), "NVA Control": Badge("NVA", "control red")}
_KEY = (
    ", ".join(f"{letter} {name}" for _, letter, name in _LETTERS) + ".",
    "A hollow piece is Active. A Base has a thick rim, and a broken rim if it is Tunneled.",
    "The number under a name is Population, and the number on a LoC is Econ.",
    "▲ is Passive Support and ▲▲ Active. ▼ is Passive Opposition and ▼▼ Active.",
    "COIN or NVA marks Control, and ✕ counts Terror or Sabotage.",
)


@cache
def the_map() -> Map:
    shapes = {id: Shape(**shape) for id, shape in LAYOUT["spaces"].items()}
    return Map(LAYOUT["frame"], shapes, LAYOUT["backdrop"], _KEY)


def piece_look(single: Kinds) -> tuple[str, str]:
    letter = next(letter for kinds, letter, _ in _LETTERS if kinds & single)
    return letter, next((style for kinds, style in _STYLES if kinds & single), "solid")


def badges(worth: int, level: int, terror: int, control: str | None, *, is_loc: bool) -> list[Badge]:
    leaning = "for" if level > 0 else "against" if level else "road" if is_loc else "plain"
    first = Badge(f"{worth}{'▲' * level}{'▼' * -level}", leaning)
    return [
        first,
        *([_CONTROLS[control]] if control else []),
        *[Badge(f"✕{terror}", "terror")] * bool(terror),
    ]
