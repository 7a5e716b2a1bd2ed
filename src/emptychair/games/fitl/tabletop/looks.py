"""How the page draws this game: its map, its pieces, and a colour and shape for each faction."""

from dataclasses import replace
from functools import cache
from pathlib import Path

from emptychair.core.drawing import Map, Outlines, Sign
from emptychair.games.fitl.board.pieces import ARVN, NVA, US, VC
from emptychair.games.fitl.board.spaces import ECON, INDEX, NAMES, POPULATION, TERRAIN
from emptychair.rules.tabletop.viewer import Looks

LOOKS = Looks(
    factions={
        US: ("olive", "square"),
        ARVN: ("yellow", "round"),
        NVA: ("red", "shield"),
        VC: ("blue", "hex"),
    },
    pieces={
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
    },
    markers={"terror": "counter ink bolt"},
    controls={"COIN Control": "bar", "NVA Control": "flag"},
)
_GLYPHS = {"highland": "peaks", "jungle": "palms", "lowland": "reeds"}
_SHORT_NAMES = {
    "northeast-cambodia": ("NE Cambodia",),
    "the-fishhook": ("Fishhook",),
    "the-parrots-beak": ("Parrot's Beak", "Parrot's Bk"),
    "sihanoukville": ("Sihanoukville", "Sihanouk."),
    "north-vietnam": ("North Vietnam", "N Vietnam"),
    "southern-laos": ("Southern Laos", "S Laos"),
}
_KEY = (
    Sign("plate bar", "COIN Control"),
    Sign("plate flag", "NVA Control"),
    Sign("cube olive chevron", "US Troops"),
    Sign("cylinder olive chevron", "Irregulars"),
    Sign("cube yellow", "ARVN Troops"),
    Sign("cube orange band", "Police"),
    Sign("cylinder yellow", "Rangers"),
    Sign("cube red", "NVA Troops"),
    Sign("cylinder red", "NVA Guerrillas"),
    Sign("cylinder blue wave", "VC Guerrillas"),
    Sign("cylinder blue wave star", "Active"),
    Sign("disc red", "Base"),
    Sign("disc red arch", "Tunneled Base"),
    Sign("mixed yellow", "Mixed pieces: zoom in"),
    Sign("counter ink bolt", "Terror or Sabotage"),
    Sign("line", "A LoC's Econ"),
)
_NOTES = ("The number before a name is Population. Peaks mark Highland, palms Jungle and reeds Lowland.",)


@cache
def the_map() -> Map:
    drawn, shapes = Outlines(Path(__file__).with_name("vietnam.json")).map, {}
    for id, shape in drawn.shapes.items():
        space = INDEX[id]
        shapes[id] = replace(
            shape,
            ground=f"{shape.ground} {_GLYPHS.get(TERRAIN[space], '')}".strip(),
            names=_SHORT_NAMES.get(id, (NAMES[space],)),
            worth=str(ECON[space] if shape.form == "line" else POPULATION[space] or ""),
        )
    return replace(drawn, shapes=shapes, key=_KEY, notes=_NOTES)
