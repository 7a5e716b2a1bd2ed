"""How the page draws this game: the owner's map on our outlines of India, and the pieces.

The factions' colours are our guess. The coast is from Natural Earth, which is in the public domain.
"""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path

from emptychair.core.drawing import Form, Map, Outlines, Sign, Wanted
from emptychair.games.gandhi.board.pieces import CONGRESS, LEAGUE, RAJ, REVOLUTIONARIES
from emptychair.games.gandhi.board.spaces import Printed
from emptychair.games.gandhi.board.state import RESTRAINT, UNITY
from emptychair.rules.tabletop.viewer import Looks

LOOKS = Looks(
    factions={
        RAJ: ("red", "square"),
        CONGRESS: ("yellow", "round"),
        LEAGUE: ("olive", "hex"),
        REVOLUTIONARIES: ("blue", "shield"),
    },
    pieces={
        "troops": "cube red",
        "sepoys": "cube cream band",
        "congress_activists": "cylinder yellow",
        "gandhi": "pawn white glasses",
        "league_activists": "cylinder olive chevron",
        "league_bases": "disc olive chevron",
        "underground_guerrillas": "cylinder blue wave",
        "active_guerrillas": "cylinder blue wave star",
        "revolutionary_bases": "disc blue wave",
    },
    markers={
        "protest": "placard white shout",
        "unrest": "counter ink bolt",
        "strike": "counter ink bolt",
        "muslim_state": "placard olive crescent",
    },
    controls={"Raj Control": "bar"},
    short_names={LEAGUE: "League", REVOLUTIONARIES: "Revs"},
)
_FORMS: Mapping[str, Form] = {"province": "area", "state": "area", "city": "disc", "railway": "line"}
_GROUNDS = {"state": "abroad", "railway": "rail"}
_SHORT_NAMES = {
    "Northwest Frontier": ("NW Frontier", "NWF"),
    "Baluchistan": ("Baluchistan", "Baluch."),
    "United Provinces": ("United Prov.", "United P."),
    "Central Provinces": ("Central Prov.", "Central P."),
    "Central India": ("Central India", "C India"),
    "Eastern States": ("Eastern States", "E States"),
    "West Bengal": ("W Bengal", "W Ben."),
    "East Bengal": ("E Bengal", "E Ben."),
    "Bombay Presidency": ("Bombay Pres.", "Bombay P."),
    "Madras Presidency": ("Madras Pres.", "Madras P."),
}
_KEY = (
    Sign("plate bar", "Raj Control"),
    Sign("line", "A Railway's value"),
    Sign("cube red", "Troops"),
    Sign("cube cream band", "Sepoys"),
    Sign("cylinder yellow", "Congress Activists"),
    Sign("pawn white glasses", "Gandhi"),
    Sign("cylinder olive chevron", "League Activists"),
    Sign("cylinder blue wave", "Guerrillas"),
    Sign("cylinder blue wave star", "Active"),
    Sign("disc olive chevron", "Base"),
    Sign("mixed red", "Mixed pieces: zoom in"),
    Sign("placard white shout", "Protest"),
    Sign("placard olive crescent", "Muslim State"),
    Sign("counter ink bolt", "Unrest or Strike"),
)
_NOTES = (
    "The number before a name is Population, and ☾ marks a Muslim space. A Princely State is stippled.",
    "A double red border parts spaces that are not adjacent, and a dotted line joins spaces that are.",
    "The coast is from Natural Earth.",
)


@cache
def _outlines() -> Outlines:
    return Outlines(Path(__file__).with_name("india.json"))


def map_of(printed: Mapping[str, Printed]) -> Map:
    wanted = {}
    for id, space in printed.items():
        neighbours = {other for other, its in printed.items() if other in space.next_to or id in its.next_to}
        wanted[id] = Wanted(_FORMS[space.kind], neighbours, space.spot)
    drawn, shapes = _outlines().following(wanted), {}
    for id, shape in drawn.shapes.items():
        space = printed[id]
        shapes[id] = replace(
            shape,
            ground=f"{shape.ground} {_GROUNDS.get(space.kind, '')}".strip(),
            names=_SHORT_NAMES.get(space.name, (space.name,)),
            worth=f"{space.worth}☾" if space.muslim else str(space.worth),
        )
    return replace(drawn, shapes=shapes, key=_KEY, notes=_NOTES, tracks=(RESTRAINT, UNITY))


CHART_COLOURS = {"raj": "#c23b32", "congress": "#d19a00", "league": "#5b7a2e", "revolutionaries": "#2a69ac"}
"""For the lab's reports."""
