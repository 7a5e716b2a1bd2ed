"""What Fire in the Lake adds at the table: its options, its looks and another program's saves."""

from emptychair.bot.pack.schema import Pack
from emptychair.core.reading import Json
from emptychair.core.view import Outcome
from emptychair.games.fitl.board.scenarios import PERIOD_CAPABILITIES, hostile_capabilities
from emptychair.games.fitl.board.state import BOARD, State
from emptychair.games.fitl.catalogue import SPECIALS
from emptychair.games.fitl.rulebook import RULEBOOK
from emptychair.games.fitl.tabletop.notes import OPTIONS
from emptychair.games.fitl.tabletop.reference_saves import read_foreign
from emptychair.games.fitl.tabletop.viewer import FitlViewer
from emptychair.rules.tabletop.edition import Edition
from emptychair.rules.tabletop.new_game import NewGame
from emptychair.rules.tabletop.tabletop import Tabletop


class _NewGame(NewGame):
    period_capabilities: bool = False
    hostile_capabilities: bool = False

    @property
    def is_harder(self) -> bool:
        return self.must_lead or self.hostile_capabilities

    def apply(self, state: State) -> None:
        super().apply(state)
        if self.hostile_capabilities:
            state.set_lasting(hostile_capabilities(state.players))
        elif self.period_capabilities:
            state.set_lasting(PERIOD_CAPABILITIES[self.scenario])


class _Edition(Edition):
    new_game, options = _NewGame, OPTIONS


TABLETOP = Tabletop(_Edition(RULEBOOK, FitlViewer(BOARD), {kind.name for kind in SPECIALS}))


def adopt_save(data: Json, pack: Pack, seed: int) -> Outcome | None:
    save = read_foreign(data)
    return TABLETOP.adopt(save.position, pack, seed, save.seen) if save else None
