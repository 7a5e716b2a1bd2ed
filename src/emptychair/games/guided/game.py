"""Any game of the family that is only a pack. Its board and its rules stay on the table."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from emptychair.bot.language.vocabulary import Vocabulary
from emptychair.bot.pack.facts import read_through_scope
from emptychair.games.registry import Game

if TYPE_CHECKING:
    from emptychair.rules.tabletop.tabletop import Tabletop


class GuidedGame(Game):
    """It plays any pack that says `game = "guided"`."""

    id = "guided"
    title = ""
    default_pack = "lanterns"
    folder = Path(__file__).parent

    @cached_property
    def tabletop(self) -> "Tabletop":
        from emptychair.rules.guided.edition import GuidedEdition
        from emptychair.rules.tabletop.tabletop import Tabletop

        return Tabletop(GuidedEdition(self.id))

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return read_through_scope(Vocabulary(self.id, (), {}))
