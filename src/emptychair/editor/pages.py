"""Pages on which an owner looks over and mends what a game's own tables of a pack hold."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from emptychair.core.drawing import Map
from emptychair.core.view import Field


class Link(NamedTuple):
    key: str
    """Of another page. With a slash in front, it is the address of a screen of the pack."""
    label: str
    note: str = ""
    level: str = ""
    """As for an entry of a pack: complete, partial or missing."""
    status: str = ""


class Sketch(NamedTuple):
    """The map as a page would leave it."""

    map: Map
    names: Mapping[str, str]
    about: str = ""
    """The space that the page edits. Its fields `spot` and `next_to` can be filled in by taps on the map."""
    neighbours: Sequence[str] = ()


class Page(NamedTuple):
    title: str
    lead: str = ""
    fields: Sequence[Field] = ()
    links: Sequence[Link] = ()
    buttons: Mapping[str, str] = {}
    """By id. The first is the usual one."""


class Pages(Protocol):
    def contents(self) -> Sequence[Link]: ...

    def page(self, key: str) -> Page:
        """Raises UserError if there is no such page."""

    def sketch(self, key: str, values: Mapping[str, Any]) -> Sketch | None:
        """The map to show on a page, if any, given its fields' values by path."""

    def edits(
        self, key: str, button: str, values: Mapping[str, Any]
    ) -> tuple[list[tuple[tuple[str, ...], Any]], str]:
        """The changes to the pack, given the fields' values by path, and the page to show next, if any."""
