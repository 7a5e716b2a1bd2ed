"""What a faction's score is made of."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from emptychair.core.spaces import Space, Spaces, each
from emptychair.handbook.topics import Item, Part
from emptychair.rules.state import State


class Share(NamedTuple):
    """One of the things that add up to a score."""

    name: str
    points: int
    by_space: Sequence[tuple[Space, int]] = ()


def from_spaces(name: str, spaces: Spaces, points: Callable[[Space], int]) -> Share:
    by_space = [(space, gain) for space in each(spaces) if (gain := points(space))]
    return Share(name, sum(gain for _, gain in by_space), sorted(by_space, key=lambda pair: -pair[1]))


def score_part(state: State, faction: str, shares: Sequence[Share]) -> Part:
    own, score, margin = state.board.factions[faction], state.score(faction), state.margin(faction)
    standing = f"It is {margin} above that." if margin > 0 else f"It needs {1 - margin} more."
    items = []
    for share in shares:
        spaces = ", ".join(
            f"{state.map.names[space]}\N{NO-BREAK SPACE}{gain}" for space, gain in share.by_space
        )
        items.append(Item(share.name, [spaces] if spaces else [], str(share.points)))
    return Part(
        f"Its score of {score}", [f"To win, the score must be above {own.threshold}. {standing}"], items
    )


def scoring_spaces(state: State, shares: Sequence[Share]) -> list[str]:
    return list(dict.fromkeys(state.map.ids[space] for share in shares for space, _ in share.by_space))
