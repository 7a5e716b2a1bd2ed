"""Gandhi as the rest of the program sees it. The engine is imported only when it is wanted."""

from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from emptychair.ahead.coach import Coach
from emptychair.bot.language.vocabulary import Vocabulary
from emptychair.bot.pack.loading import load_pack
from emptychair.bot.pack.schema import Pack
from emptychair.core.reading import Json
from emptychair.games.registry import Example, Game, Stepper
from emptychair.rules.simulator import Faction, Simulator

if TYPE_CHECKING:
    from emptychair.editor.pages import Pages
    from emptychair.handbook.book import Handbook
    from emptychair.rules.tabletop.snapshot import Sitting
    from emptychair.rules.tabletop.tabletop import Tabletop


class Gandhi(Game):
    id = "gandhi"
    title = "Gandhi"
    default_pack = "arjuna"
    folder = Path(__file__).parent
    scenarios = ("practice",)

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
    def stepper(self) -> Stepper:  # type: ignore[override]
        from emptychair.games.gandhi.rulebook import blank_rulebook

        return blank_rulebook()

    @cached_property
    def simulator(self) -> Simulator:  # type: ignore[override]
        from emptychair.games.gandhi.rulebook import blank_rulebook
        from emptychair.games.gandhi.tabletop.looks import CHART_COLOURS

        factions = blank_rulebook().board.factions
        sides = {id: Faction(faction.name, CHART_COLOURS[id], ()) for id, faction in factions.items()}
        return Simulator(blank_rulebook(), sides, self.tabletop.read)

    @cached_property
    def coach(self) -> Coach:  # type: ignore[override]
        return Coach(self.tabletop.read)

    def plays_alone(self, pack: Pack) -> bool:
        """The Understudy and the practice Events stand in for whatever the pack lacks."""
        return True

    def looks_ahead(self, pack: Pack) -> bool:
        from emptychair.games.gandhi.understudy import understudy

        return understudy().looks_ahead

    def seated(self, pack: str | None, options: Json) -> tuple[str | None, Json]:
        """What the owner has entered from their box stays in one pack, whoever plays the bots."""
        if pack != "understudy":
            return pack, options
        return None, {"understudies": list(self.vocabulary.factions), **options}

    @cached_property
    def vocabulary(self) -> Vocabulary:
        from emptychair.games.gandhi.tactics.vocabulary import VOCABULARY

        return VOCABULARY

    def load_pack(self, name_or_path: str, shelf: Mapping[str, Path], precedent: Pack | None = None) -> Pack:
        from emptychair.games.gandhi.box.pack import faults_in_box

        return load_pack(name_or_path, shelf, self.vocabulary, check=faults_in_box)

    def handbook(self, pack: Pack, sitting: "Sitting | None" = None) -> "Handbook":
        from emptychair.games.gandhi.handbook.book import GandhiHandbook

        return GandhiHandbook(pack, sitting)

    def entry_words(self, pack: Pack, place: tuple[str, ...]) -> tuple[str, list[str]] | None:
        from emptychair.games.gandhi.box.entry_words import entry_words

        return entry_words(pack, place)

    def _play_example(self) -> Example:
        from emptychair.games.gandhi.tabletop.example import play_example

        return play_example(self, self.folder / "examples" / "arjuna.json")


def _pages(pack: Pack) -> "Pages":
    from emptychair.games.gandhi.box.pages import BoxPages

    return BoxPages(pack)
