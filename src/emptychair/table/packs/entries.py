"""Compares two copies of a pack's TOML data, entry by entry. It needs no schema, and no sound pack.

An entry is what an owner enters in one go, such as a card, a column or a ruling. It may have parts in
several tables, as a card has its steps. Half of one copy's entry is never joined to half of another's.
"""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from emptychair.core.reading import Json
from emptychair.table.packs.toml_edits import Edit, Place

HEAD = ("format", "name", "extends", "game", "about")
"""These say which pack a file is, and are no entries."""

_THREE_DEEP = ("columns", "instructions", "event_cards", "rulings", "spaces", "sequence", "map")
"""In any other table, a part is found two keys down."""
_CONFIRMATIONS = ("confirmed", "neighbours_confirmed")


class Part(NamedTuple):
    place: Place
    mine: Any
    """None if the copy lacks it."""
    theirs: Any
    below: Any
    """What the pack that they extend has there."""

    @property
    def is_mark(self) -> bool:
        """Whether it only says how sure the owner is of the rest of the entry."""
        return self.place[0] == "status" or (self.place[0] == "map" and self.place[-1] in _CONFIRMATIONS)

    @property
    def is_alike(self) -> bool:
        mine, theirs = (self.below if value is None else value for value in (self.mine, self.theirs))
        return mine == theirs or not (mine or theirs)


class Entry(NamedTuple):
    place: Place
    parts: list[Part]

    @property
    def is_in_mine(self) -> bool:
        return any(not _is_blank(part.place, part.mine) for part in self.parts)

    @property
    def is_in_theirs(self) -> bool:
        return any(not _is_blank(part.place, part.theirs) for part in self.parts)

    @property
    def is_news(self) -> bool:
        """Whether their copy says something here that mine does not."""
        is_alike = all(part.is_alike for part in self.parts if not part.is_mark)
        return self.is_in_theirs and not (self.is_in_mine and is_alike)

    @property
    def is_worth_naming(self) -> bool:
        """A question in the owner's words is shown within the card or column that asks it."""
        is_question = self.place[0] == "facts" and self.place[-1].startswith("asked_")
        return not is_question and self.place[0] != "status"

    def taken(self) -> list[Edit]:
        """The edits that make my entry theirs."""
        return [(part.place, part.theirs) for part in self.parts if part.mine != part.theirs]

    def added(self) -> list[Edit]:
        """The edits that add to my entry and unsay nothing."""
        if self.is_news:
            return [] if self.is_in_mine else self.taken()
        if not self.is_in_theirs:
            # An empty column is nothing to tell the owner of, but a card may name it.
            return [] if self.is_in_mine else [edit for edit in self.taken() if edit[1] is not None]
        marks = (part for part in self.parts if part.is_mark)
        return [(mark.place, mark.theirs) for mark in marks if _sureness(mark.theirs) > _sureness(mark.mine)]


def compare(mine: Json, theirs: Json, below: Json | None = None) -> list[Entry]:
    """Every entry in which the copies are not the very same."""
    keys = [key for key in mine | theirs if key not in HEAD]
    parts = [part for key in keys for part in _parts((key,), mine.get(key), theirs.get(key), below or {})]
    places = {".".join(part.place): _entry_of(part.place) for part in parts if part.place[0] != "status"}
    entries: dict[Place, list[Part]] = {}
    for part in parts:
        place = _entry_marked(part.place, places) if part.place[0] == "status" else _entry_of(part.place)
        entries.setdefault(place, []).append(part)
    return [
        Entry(place, parts)
        for place, parts in entries.items()
        if any(one.mine != one.theirs for one in parts)
    ]


def value_at(data: Json, place: Place) -> Any:
    """None if the data has nothing there."""
    value: Any = data
    for key in place:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def unsaid(place: Place) -> Edit:
    """The edit that leaves an entry to be asked for. A column stays declared, since a card may name it."""
    return place, [] if place[0] == "columns" else None


def _parts(place: Place, mine: Any, theirs: Any, below: Json) -> Iterator[Part]:
    depth = 3 if place[0] in _THREE_DEEP else 2
    are_tables = all(value is None or isinstance(value, dict) for value in (mine, theirs))
    if len(place) < depth and are_tables and (mine or theirs):
        mine, theirs = mine or {}, theirs or {}
        for key in mine | theirs:
            yield from _parts((*place, key), mine.get(key), theirs.get(key), below)
    else:
        yield Part(place, mine, theirs, value_at(below, place))


def _entry_of(place: Place) -> Place:
    if place[0] == "map":
        return place[:2]
    if place[0] == "instructions" and len(place) == 3:
        if side := re.fullmatch(r"(.+) (?:front|back) \d+", place[2]):
            return "cards", side[1]
        if re.fullmatch(r"round \d+", place[2]):
            return "round_steps", place[1]
    return place


def _entry_marked(status: Place, places: dict[str, Place]) -> Place:
    """A status is filed under the dotted path of its entry, or of a side of it."""
    path = status[-1]
    while path and path not in places:
        path = path.rpartition(".")[0]
    return places.get(path, status)


def _is_blank(place: Place, value: object) -> bool:
    """An empty list of factions is an answer, and a space with no facts is still a space."""
    if value == {}:
        return place[0] != "spaces" or len(place) == 1
    is_to_come = place[0] == "columns" or place[-1] in ("unshaded", "shaded")
    return value is None or (value == [] and is_to_come)


def _sureness(mark: object) -> int:
    if mark is False or (isinstance(mark, dict) and mark.get("level") == "partial"):
        return -1
    return 0 if mark is None else 1
