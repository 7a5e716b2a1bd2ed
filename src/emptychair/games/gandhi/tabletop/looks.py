"""How the page draws this game: our own diagram of tiles, and a colour and shape for each faction."""

from collections.abc import Mapping

from emptychair.core.groups import Kinds
from emptychair.core.view import Map, Shape
from emptychair.games.gandhi.board import pieces as kinds
from emptychair.games.gandhi.board.spaces import Printed

FACTION_LOOKS = {
    kinds.RAJ: ("red", "square"),
    kinds.CONGRESS: ("yellow", "round"),
    kinds.LEAGUE: ("olive", "hex"),
    kinds.REVOLUTIONARIES: ("blue", "shield"),
}
PIECE_LOOKS = {
    "troops": "cube red",
    "sepoys": "cube cream band",
    "congress_activists": "cylinder yellow",
    "gandhi": "pawn white glasses",
    "league_activists": "cylinder olive chevron",
    "league_bases": "disc olive chevron",
    "underground_guerrillas": "cylinder blue wave",
    "active_guerrillas": "cylinder blue wave star",
    "revolutionary_bases": "disc blue wave",
}
COLUMNS = 7
_WIDTH, _HEIGHT = 236, 150
_LETTERS = (
    (kinds.TROOPS, "T", "Troops"),
    (kinds.SEPOYS, "S", "Sepoys"),
    (kinds.ACTIVISTS, "A", "Activists"),
    (kinds.GANDHI, "★", "Gandhi"),
    (kinds.GUERRILLAS, "G", "Guerrillas"),
    (kinds.BASES, "B", "Bases"),
)
_KEY = (
    "This diagram shows only roughly where each space lies. Tap a space for its neighbours.",
    ", ".join(f"{letter} {name}" for _, letter, name in _LETTERS) + ". A hollow Guerrilla is Active.",
    "The number under a name is Population or Economic Value, and ☾ marks a Muslim space.",
    "▲ is Passive Support and ▲▲ Active. ▼ is Passive Opposition and ▼▼ Active.",
    "RAJ marks Control, P a Protest and MS a Muslim State. ✕ counts Unrest or a Strike.",
)


def map_of(printed: Mapping[str, Printed]) -> Map:
    shapes = {}
    for id, space in printed.items():
        left, top = space.at[0] * _WIDTH, space.at[1] * _HEIGHT
        corners = ((left, top), (left + _WIDTH, top), (left + _WIDTH, top + _HEIGHT), (left, top + _HEIGHT))
        points = " ".join(f"{x},{y}" for x, y in corners)
        shapes[id] = Shape("area", left + _WIDTH // 2, top + 24, (_WIDTH - 20, _HEIGHT - 72), points)
    width, height = (max(space.at[axis] for space in printed.values()) + 1 for axis in (0, 1))
    return Map((0, 0, width * _WIDTH, height * _HEIGHT), shapes, key=_KEY)


def piece_look(single: Kinds) -> tuple[str, str]:
    letter = next(letter for group, letter, _ in _LETTERS if group & single)
    return (
        letter,
        "rimmed" if single & kinds.BASES else "hollow" if single & kinds.ACTIVE_GUERRILLAS else "solid",
    )
