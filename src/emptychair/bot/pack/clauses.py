"""One thing that an Event does, as its parts. A side of an Event is a list of these, in order."""

from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from emptychair.bot.pack.fields import (
    BoardRoll,
    ColumnName,
    Faction,
    Name,
    SpaceFact,
    SpaceRoll,
    Text,
    listed,
)
from emptychair.core.reading import Model

MAX_CLAUSES = 12
LEVELS = {
    "active_opposition": -2,
    "passive_opposition": -1,
    "neutral": 0,
    "passive_support": 1,
    "active_support": 2,
}

Verb = Literal[
    "place",
    "remove",
    "replace",
    "move",
    "flip",
    "shift",
    "set",
    "mark",
    "unmark",
    "track",
    "eligible",
    "ineligible",
    "free",
    "lasting",
    "by_hand",
    "change",
]
_Names = Annotated[list[Name], BeforeValidator(listed), Field(max_length=12)]

_OF_ANY = ("do", "when", "by")
_WHERE = ("spaces", "each", "exactly", "up_to", "where", "named", "near", "column")
_PIECES = ("pieces", "count", "all", *_WHERE)
PARTS: dict[str, tuple[str, ...]] = {
    "place": (*_PIECES, "from_box"),
    "remove": (*_PIECES, "to_box"),
    "replace": (*_PIECES, "into", "for_each"),
    "move": (*_PIECES, "origin", "from_adjacent", "from_box", "to_box"),
    "flip": _PIECES,
    "shift": ("level", "count", *_WHERE),
    "set": ("level", *_WHERE),
    "mark": ("marker", "count", *_WHERE),
    "unmark": ("marker", "count", "all", *_WHERE),
    "track": ("track", "count", "sets", "to_track"),
    "eligible": ("factions", "at_once"),
    "ineligible": ("factions",),
    "free": ("activity", "special", "spaces", "each", "where", "named", "near"),
    "lasting": ("says", "until"),
    "by_hand": ("says",),
    "change": ("says", "effects", *_WHERE),
}
"""The parts that each verb may have, besides a condition and the faction that makes its choices."""
NEEDS: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("place", "remove", "move", "flip"), ("pieces",)),
    **dict.fromkeys(("shift", "set"), ("level",)),
    **dict.fromkeys(("mark", "unmark"), ("marker",)),
    **dict.fromkeys(("lasting", "by_hand", "change"), ("says",)),
    "replace": ("pieces", "into"),
    "track": ("track", "count"),
}


class Clause(Model):
    do: Verb
    when: BoardRoll | None = None
    by: Faction | None = None
    """The faction that makes its choices, if not the one that carries out the Event."""

    # What
    pieces: _Names = []
    """By the ids of their facts. For `flip`, the face that they show before."""
    into: _Names = []
    for_each: Annotated[int, Field(ge=1, le=6)] = 1
    """How many pieces come for each one that is replaced."""
    level: (
        Literal["active_opposition", "passive_opposition", "neutral", "passive_support", "active_support"]
        | None
    ) = None
    marker: Name | None = None
    track: Name | None = None
    factions: Annotated[list[Faction], BeforeValidator(listed)] = []
    """With none, it is the faction that makes the choices."""
    at_once: bool = False
    """They become Eligible now, and not just for the next card."""
    activity: Text = ""
    """With none, it is any Operation."""
    special: bool = False
    """A Special Activity may go with it."""
    says: Text = ""
    until: Literal["round", "end"] = "round"
    effects: dict[str, SpaceFact] = {}
    """New values for facts, in each space or, with no spaces, for tracks."""

    # How many
    count: SpaceRoll | None = None
    """Of pieces, levels or markers, or how far a track moves. By default it is 1."""
    all: bool = False
    up_to: bool = False
    sets: bool = False
    """The track goes to `count`, and not up or down by it."""
    to_track: Name | None = None
    """It gains what `track` loses."""

    # Where
    spaces: BoardRoll | None = None
    """Without this or `each`, a count of pieces is in total, and anything else happens in one space."""
    each: bool = False
    exactly: bool = False
    """A bot counts it as possible only if it has that many spaces."""
    where: SpaceFact | None = None
    named: _Names = []
    """Only these spaces, by name."""
    near: Literal["same", "adjacent", "around", "elsewhere"] | None = None
    """The spaces that are `named` or else those of the clause before, their neighbours, both, or others."""
    origin: SpaceFact | None = None
    from_adjacent: bool = False
    from_box: Name | None = None
    to_box: Name | None = None
    column: ColumnName | None = None
    """A bot's column for it. By default, the one for its kind of action."""

    @model_validator(mode="after")
    def _fits_its_verb(self) -> Self:
        for part in sorted(self.model_fields_set - {*_OF_ANY, *PARTS[self.do]}):
            raise ValueError(f'a clause with do = "{self.do}" has no {part}')
        for part in NEEDS.get(self.do, ()):
            if not getattr(self, part):
                raise ValueError(f'a clause with do = "{self.do}" needs {part}')
        for one, other in (("all", "count"), ("each", "spaces"), ("sets", "to_track")):
            if getattr(self, one) and getattr(self, other):
                raise ValueError(f"{one} and {other} cannot go together")
        if self.do == "move" and bool(self.from_box) != bool(self.to_box):
            raise ValueError("a move is between two boxes or two spaces; use place or remove for the rest")
        return self

    @property
    def is_in_spaces(self) -> bool:
        if self.do == "change":
            return bool(self.column)
        return "column" in PARTS[self.do] and not (self.from_box and self.to_box)

    @property
    def is_in_total(self) -> bool:
        """Whether its pieces are spread over any number of spaces."""
        return self.do in ("place", "remove", "replace", "flip") and not (self.spaces or self.each)
