"""Fire in the Lake as the rest of the program sees it."""

from pathlib import Path
from typing import TYPE_CHECKING

from emptychair.ahead.coach import Coach
from emptychair.bot.pack.schema import Pack
from emptychair.games.fitl.actions.base import PLACE_TERROR, PLACE_TROOPS
from emptychair.games.fitl.board.pieces import ARVN, NVA, US, VC
from emptychair.games.fitl.board.scenarios import SCENARIOS
from emptychair.games.fitl.board.spaces import read_data
from emptychair.games.fitl.rulebook import RULEBOOK
from emptychair.games.fitl.tabletop import TABLETOP, adopt_save
from emptychair.games.fitl.tabletop.reference_saves import current_save
from emptychair.games.fitl.tactics.vocabulary import VOCABULARY
from emptychair.games.registry import Demo, Game, Importer
from emptychair.rules import purposes as why
from emptychair.rules.simulator import Faction, Simulator
from emptychair.rules.tabletop.snapshot import Sitting

if TYPE_CHECKING:
    from emptychair.handbook.book import Handbook

_INTRO = "Medium scenario, first card: 41 Bombing Pause. You play the US. This is the playtest Trưng."


_ASKED_OF_ALL = (why.PLACE_BASES, why.PLACE_FORCES, why.HIT_ENEMY, why.EVENT_HIT, why.GIVE_UP)
_FACTIONS = {
    faction: Faction(faction.upper(), colour, [purpose.id for purpose in (*_ASKED_OF_ALL, first, second)])
    for faction, colour, first, second in (
        (US, "#5b7a2e", PLACE_TROOPS, why.SHIFT_SUPPORT),
        (ARVN, "#d19a00", PLACE_TROOPS, why.SHIFT_SUPPORT),
        (NVA, "#c23b32", PLACE_TROOPS, PLACE_TERROR),
        (VC, "#2a69ac", why.SHIFT_OPPOSITION, PLACE_TERROR),
    )
}


class FireInTheLake(Game):
    id = "fitl"
    title = "Fire in the Lake"
    default_pack = "trung"
    folder = Path(__file__).parent
    vocabulary = VOCABULARY
    tabletop = TABLETOP
    scenarios = tuple(SCENARIOS)
    stepper = RULEBOOK
    simulator = Simulator(RULEBOOK, _FACTIONS)
    coach = Coach(TABLETOP.read)
    importer = Importer(adopt_save, current_save)
    lesson = folder / "lesson.toml"
    demos = {"trung": Demo(_INTRO, read_data("worked-turn"))}

    def handbook(self, pack: Pack, sitting: Sitting | None = None) -> "Handbook":
        from emptychair.games.fitl.handbook.book import FitlHandbook

        return FitlHandbook(pack, sitting)
