"""Every activity of the game."""

from emptychair.games.gandhi import menus  # noqa: F401
from emptychair.games.gandhi.actions.base import Activity
from emptychair.games.gandhi.campaign.redeploy import Redeploy
from emptychair.games.gandhi.campaign.support import FreeBase, Imperialism, Programme
from emptychair.games.gandhi.operations.assault import Assault
from emptychair.games.gandhi.operations.attack import Attack
from emptychair.games.gandhi.operations.civil_disobedience import CivilDisobedience
from emptychair.games.gandhi.operations.demonstrate import Demonstrate
from emptychair.games.gandhi.operations.deploy import Deploy
from emptychair.games.gandhi.operations.garrison import Garrison
from emptychair.games.gandhi.operations.march import March
from emptychair.games.gandhi.operations.non_cooperation import NonCooperation
from emptychair.games.gandhi.operations.rally import Rally
from emptychair.games.gandhi.operations.sweep import Sweep
from emptychair.games.gandhi.operations.unrest import Unrest
from emptychair.games.gandhi.specials.aid import Aid
from emptychair.games.gandhi.specials.assassinate import Assassinate
from emptychair.games.gandhi.specials.govern import Govern
from emptychair.games.gandhi.specials.infiltrate import Infiltrate
from emptychair.games.gandhi.specials.martial_law import MartialLaw
from emptychair.games.gandhi.specials.negotiate import Negotiate
from emptychair.games.gandhi.specials.persuade import Persuade
from emptychair.games.gandhi.specials.satyagraha import Satyagraha
from emptychair.games.gandhi.specials.treaty import Treaty

_KINDS: tuple[type[Activity], ...] = (
    *(Deploy, Garrison, Sweep, Assault, Treaty, Govern, MartialLaw),
    *(Rally, Demonstrate, CivilDisobedience, NonCooperation, Negotiate, Satyagraha, Persuade),
    *(March, Attack, Unrest, Aid, Infiltrate, Assassinate),
    *(Imperialism, Programme, FreeBase, Redeploy),
)
OPERATIONS = (
    Deploy,
    Garrison,
    Sweep,
    Assault,
    Rally,
    Demonstrate,
    CivilDisobedience,
    NonCooperation,
    March,
    Attack,
    Unrest,
)
SPECIALS = tuple(kind for kind in _KINDS if kind.is_special)
ACTIVITIES = {kind.name: kind for kind in _KINDS}
