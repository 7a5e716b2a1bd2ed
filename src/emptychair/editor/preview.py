"""What the app takes a typed line to mean."""

from typing import Literal, NamedTuple


class Meaning(NamedTuple):
    says: str
    mark: Literal["", "judged", "warning", "heading"] = ""
    """A judged line is one that the owner decides or carries out in play."""
    depth: int = 0
    typed: str = ""
    number: int = 0
