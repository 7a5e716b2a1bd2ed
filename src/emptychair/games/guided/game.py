"""A guided game as the rest of the program sees it. The engine is imported only when it is wanted."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from emptychair.bot.language.vocabulary import Vocabulary
from emptychair.bot.pack.facts import read_through_scope
from emptychair.games.registry import Game

if TYPE_CHECKING:
    from emptychair.games.guided.tabletop import GuidedTabletop


class GuidedGame(Game):
    """By itself, this plays any pack that says `game = "guided"`."""

    id = "guided"
    title = ""
    default_pack = "lanterns"
    folder = Path(__file__).parent
    packs_grow, keeps_board = True, False

    @cached_property
    def tabletop(self) -> "GuidedTabletop":
        from emptychair.games.guided.tabletop import GuidedTabletop

        return GuidedTabletop()

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return read_through_scope(Vocabulary(self.id, (), {}))
