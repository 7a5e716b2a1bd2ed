"""The three scenarios."""

from typing import Any, Final, NamedTuple

from emptychair.games.fitl.board import read_data
from emptychair.games.fitl.lasting import Lasting


class Scenario(NamedTuple):
    piles: int
    """One for each Coup card in the deck."""
    events_per_pile: int
    period_capabilities: tuple[Lasting, ...]
    set_up: dict[str, Any]
    """The fields of the opening position."""


SCENARIOS: Final = {
    name: Scenario(
        data.pop("piles"),
        data.pop("events_per_pile"),
        tuple((effect["card"], effect["side"]) for effect in data.pop("period_capabilities")),
        data,
    )
    for name, data in read_data("scenarios").items()
}
