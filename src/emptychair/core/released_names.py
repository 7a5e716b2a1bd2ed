"""Names in the released formats that were taken from the first game.

Saves, positions and traces use them for every game, so they never change. The shared code calls the
things themselves Rounds and held cards, and reaches these names only through this module.
"""

from typing import Final, Literal

ROUND: Final = "coup"
"""The kind of a step, of a saved turn and of a trace's record, for a Round or a phase of one."""
HELD_CARD: Final = "pivotal"
"""The kind of a trace's record, for a card that a faction plays from its hand."""

StepKind = Literal["bot", "player", "card", "coup", "over"]
TurnKind = Literal["set_up", "bot", "player", "card", "coup", "correction"]

# The fields of a position
ROUNDS_PLAYED: Final = "coups_played"
PREVIOUS_WAS_ROUND: Final = "previous_was_coup"
ROUND_PILE: Final = "leaders"

ROUNDS: Final = "coups"
"""The field of a simulated game's result that counts its Rounds."""
