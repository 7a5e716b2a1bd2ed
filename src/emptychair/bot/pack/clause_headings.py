"""The kind of action that a clause is. It names a bot's column, and a line of its effectiveness check."""

from emptychair.bot.pack.clauses import LEVELS, Clause
from emptychair.bot.pack.schema import Pack

_SHIFTS = {
    1: ("Shift to Support", "Shift toward Support", "Shift toward Active Support"),
    0: ("Shift to Neutral", "Shift toward Neutral"),
    -1: ("Shift to Opposition", "Shift toward Opposition", "Shift toward Active Opposition"),
}
_FIXED = {"eligible": "Stay Eligible", "ineligible": "Make Ineligible", "free": "Free Operation"}
OWN_PIECES = "Remove own pieces"
OF_TRACKS = ("Raise ", "Lower ")
"""How the headings begin of a clause that moves a track."""


def headings_of(pack: Pack, clause: Clause, *, is_own: bool | None = None, rises: bool = True) -> list[str]:
    """The usual heading comes first, and then others that a table may have for it.

    `is_own` is whether all its pieces are the bot's own, if that is known. `rises` is for a track.
    """
    if clause.column:
        return [clause.column]
    names = [pack.facts[id].name for id in clause.pieces]
    names += [name.rpartition(" ")[2] for name in names]  # Also without the name of a faction.
    if clause.do == "place" or (clause.do == "move" and clause.to_box == "available"):
        general = ["Place cubes", "Place forces"] if "Bases" not in names else []
        return ["Place adversaries"] if is_own is False else [*(f"Place {name}" for name in names), *general]
    match clause.do:
        case "remove" | "replace" if is_own:
            return [OWN_PIECES]
        case "remove":
            return ["Remove or Replace", "Remove"]
        case "replace":
            return ["Remove or Replace", "Replace", "Remove"]
        case "move":
            return ["Move adversaries" if is_own is False else "Move Destination"]
        case "flip":
            is_hidden = any(name.startswith("Underground") for name in names)
            return [f"Activate {names[-1]}" if is_hidden else "Go Underground"]
        case "shift" | "set":
            level = LEVELS[clause.level or "neutral"]
            return list(_SHIFTS[(level > 0) - (level < 0)])
        case "mark" | "unmark":
            return [f"{'Place' if clause.do == 'mark' else 'Remove'} {pack.facts[clause.marker or ''].name}"]
        case "track" if clause.to_track:
            return [
                f"Raise {pack.facts[clause.to_track].name}",
                f"Lower {pack.facts[clause.track or ''].name}",
            ]
        case "track":
            return [f"{'Raise' if rises else 'Lower'} {pack.facts[clause.track or ''].name}"]
    return [_FIXED[clause.do]] if clause.do in _FIXED else []
