"""Keeps the owner's pack in step with what a game has been told about their box."""

from collections.abc import Sequence
from typing import Literal

from emptychair.core.records import Learned
from emptychair.core.trace import Record, of_kind
from emptychair.table.saved_game import SavedGame


def teach_pack(
    game: SavedGame, lesson: Literal["learn", "unlearn", "relearn"], trace: Sequence[Record] | None = None
) -> None:
    """`trace` is that of the last finished turn, unless it is given."""
    if not game.game.packs_grow:
        return
    if learned := of_kind(Learned, game.trace(game.saved.head) if trace is None else trace):
        from emptychair.table.packs.learned import LESSONS

        LESSONS[lesson](game.shelf, game.saved.pack, learned)


def keep_what_was_looked_up(game: SavedGame) -> None:
    """Before an edit of the pack, after which the unfinished turn's answers may no longer fit."""
    learned = of_kind(Learned, game.view().trace)
    teach_pack(game, "learn", [one for one in learned if one.entry[0] in ("rulings", "map", "wordings")])
