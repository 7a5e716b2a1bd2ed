"""Every activity, by name."""

from typing import Final

from emptychair.games.fitl import menus  # noqa: F401
from emptychair.games.fitl.actions.base import Activity
from emptychair.games.fitl.actions.relocation import Relocation
from emptychair.games.fitl.coup.commitment import Commitment
from emptychair.games.fitl.coup.redeploy import NvaRedeploy, PoliceRedeploy, TroopRedeploy
from emptychair.games.fitl.coup.support import Agitation, Pacification
from emptychair.games.fitl.operations.assault import Assault
from emptychair.games.fitl.operations.attack import Attack
from emptychair.games.fitl.operations.march import March
from emptychair.games.fitl.operations.patrol import Patrol
from emptychair.games.fitl.operations.rally import Rally
from emptychair.games.fitl.operations.sweep import Sweep
from emptychair.games.fitl.operations.terror import Terror
from emptychair.games.fitl.operations.train import Train
from emptychair.games.fitl.specials.advise import Advise
from emptychair.games.fitl.specials.air_lift import AirLift
from emptychair.games.fitl.specials.air_strike import AirStrike
from emptychair.games.fitl.specials.ambush import Ambush
from emptychair.games.fitl.specials.bombard import Bombard
from emptychair.games.fitl.specials.govern import Govern
from emptychair.games.fitl.specials.infiltrate import Infiltrate
from emptychair.games.fitl.specials.raid import Raid
from emptychair.games.fitl.specials.subvert import Subvert
from emptychair.games.fitl.specials.tax import Tax
from emptychair.games.fitl.specials.transport import Transport

_Listing = tuple[type[Activity], ...]

OPERATIONS: Final[_Listing] = (Train, Patrol, Sweep, Assault, Rally, March, Attack, Terror)
SPECIALS: Final[_Listing] = (
    Advise,
    AirLift,
    AirStrike,
    Govern,
    Transport,
    Raid,
    Infiltrate,
    Bombard,
    Tax,
    Subvert,
    Ambush,
)
COUP_STEPS: Final[_Listing] = (
    Pacification,
    Agitation,
    TroopRedeploy,
    PoliceRedeploy,
    NvaRedeploy,
    Commitment,
)

_ALL: _Listing = (*OPERATIONS, *SPECIALS, *COUP_STEPS, Relocation)
ACTIVITIES: Final = {kind.name: kind for kind in _ALL}
