"""What a clause can do, with the parts that the builder asks for and those that it only offers."""

from typing import NamedTuple

BETWEEN_BOXES, TRANSFER = "between_boxes", "transfer"
"""Kinds of `move` and `track` that have parts of their own."""
STORED_AS = {BETWEEN_BOXES: "move", TRANSFER: "track"}


class Verb(NamedTuple):
    label: str
    asked: tuple[str, ...]
    """One after the other, in the order of a card's words."""
    offered: tuple[str, ...] = ()


_IN_SPACES = ("named", "up_to", "by", "column")
VERBS = {
    "place": Verb("Place", ("count", "pieces", "where"), ("from_box", *_IN_SPACES)),
    "remove": Verb("Remove", ("count", "pieces", "where"), ("to_box", *_IN_SPACES)),
    "replace": Verb("Replace", ("count", "pieces", "into", "where"), _IN_SPACES),
    "move": Verb("Move", ("count", "pieces", "where"), ("origin", *_IN_SPACES)),
    "flip": Verb("Flip or Activate", ("count", "pieces", "where"), _IN_SPACES),
    "shift": Verb("Shift Support", ("level", "where"), ("count", *_IN_SPACES)),
    "set": Verb("Set Support", ("level", "where"), _IN_SPACES),
    "mark": Verb("Add a marker", ("marker", "where"), ("count", *_IN_SPACES)),
    "unmark": Verb("Remove a marker", ("marker", "where"), ("count", *_IN_SPACES)),
    "track": Verb("Track or Resources", ("track", "count")),
    TRANSFER: Verb("Transfer Resources", ("count", "track", "to_track")),
    BETWEEN_BOXES: Verb("Move between boxes", ("count", "pieces", "from_box", "to_box"), ("up_to", "by")),
    "free": Verb("A free Operation", ("activity", "where"), ("named", "by")),
    "eligible": Verb("Eligible", ("factions",)),
    "ineligible": Verb("Ineligible", ("factions",)),
    "lasting": Verb("A lasting effect", ("until", "says")),
    "by_hand": Verb("Something else, by hand", ("says",)),
}
PART_NAMES = {
    "do": "What happens",
    "count": "How many",
    "pieces": "Which pieces",
    "into": "With what",
    "level": "Which level",
    "marker": "Which marker",
    "track": "Which track",
    "to_track": "To whom",
    "activity": "Which Operation",
    "factions": "Who",
    "until": "How long",
    "says": "Its words",
    "where": "Where",
    "named": "By name, or nearby",
    "origin": "From where",
    "from_box": "From which box",
    "to_box": "To which box",
    "up_to": "Up to",
    "by": "Who chooses",
    "column": "The column",
    "when": "Only if",
}
