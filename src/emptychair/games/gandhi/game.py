"""Gandhi as the rest of the program sees it. The engine is imported only when it is wanted."""

from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from emptychair.bot.language.vocabulary import Vocabulary
from emptychair.bot.pack.loading import load_pack
from emptychair.bot.pack.schema import Pack
from emptychair.games.registry import Example, Game

if TYPE_CHECKING:
    from emptychair.editor.pages import Pages
    from emptychair.rules.tabletop.tabletop import Tabletop


class Gandhi(Game):
    id = "gandhi"
    title = "Gandhi"
    default_pack = "arjuna"
    folder = Path(__file__).parent

    def __init__(self) -> None:
        self.examples, self.pages = {"arjuna": self._play_example}, _pages

    @cached_property
    def tabletop(self) -> "Tabletop":
        """With no board in the app, it is a guided game like any other."""
        from emptychair.games.gandhi.tabletop.edition import GandhiEdition
        from emptychair.rules.guided.edition import GuidedEdition
        from emptychair.rules.tabletop.tabletop import Tabletop

        return Tabletop(GuidedEdition(self.id), GandhiEdition())

    @cached_property
    def vocabulary(self) -> Vocabulary:
        from emptychair.games.gandhi.tactics.vocabulary import VOCABULARY

        return VOCABULARY

    def load_pack(self, name_or_path: str, shelf: Mapping[str, Path], precedent: Pack | None = None) -> Pack:
        from emptychair.games.gandhi.box.pack import faults_in_box

        return load_pack(name_or_path, shelf, self.vocabulary, check=faults_in_box)

    def entry_words(self, pack: Pack, place: tuple[str, ...]) -> tuple[str, list[str]] | None:
        from emptychair.games.gandhi.box.entry_words import entry_words

        return entry_words(pack, place)

    def _play_example(self) -> Example:
        from emptychair.games.gandhi.tabletop.example import play_example

        return play_example(self, self.folder / "examples" / "arjuna.json")


def _pages(pack: Pack) -> "Pages":
    from emptychair.games.gandhi.box.pages import BoxPages

    return BoxPages(pack)
