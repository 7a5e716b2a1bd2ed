"""Ties addresses to the functions that answer them."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from emptychair.screens.exchange import Fields, Response
from emptychair.screens.site import Site
from emptychair.table.table import Table

MAX_FORM_BYTES = 64 * 1024


@dataclass
class Visit:
    """A request, as the function that answers it sees it."""

    site: Site
    path: dict[str, str]
    """The parts of the address that its route names."""
    query: Fields
    body: bytes

    @cached_property
    def form(self) -> Fields:
        return Fields.parse(self.body.decode(errors="replace"))

    @cached_property
    def table(self) -> Table:
        return self.site.table(int(self.path["game"]))

    def unchanged_table(self) -> Table:
        """The game, provided that it still stands as the sender's page showed it."""
        self.table.expect(self.form.number("revision", "the revision"))
        return self.table


Handler = Callable[[Visit], Response]


class Endpoint(NamedTuple):
    method: str
    pattern: re.Pattern[str]
    handler: Handler
    most_bytes: Callable[[Fields], int] | None
    """For an upload: the largest file that it takes, given the query."""


class Router:
    """In an address, `{name}` stands for any one part, and `{#name}` for a number."""

    def __init__(self, prefix: str = "") -> None:
        self._prefix = prefix
        self.routes: list[Endpoint] = []

    def get(self, address: str) -> Callable[[Handler], Handler]:
        return self._adding("GET", address, None)

    def post(
        self, address: str, most_bytes: Callable[[Fields], int] | None = None
    ) -> Callable[[Handler], Handler]:
        return self._adding("POST", address, most_bytes)

    def _adding(
        self, method: str, address: str, most_bytes: Callable[[Fields], int] | None
    ) -> Callable[[Handler], Handler]:
        numbered = re.sub(r"\{#(\w+)\}", r"(?P<\1>[0-9]{1,18})", self._prefix + address)
        pattern = re.compile(re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", numbered))

        def add(handler: Handler) -> Handler:
            self.routes.append(Endpoint(method, pattern, handler, most_bytes))
            return handler

        return add
