"""Routines for Events 61 to 70."""

from emptychair.bot.columns import choose
from emptychair.bot.instructions import Step
from emptychair.core.groups import count
from emptychair.core.spaces import Spaces, each, holds
from emptychair.games.fitl.activity import Activity
from emptychair.games.fitl.board import CAMBODIA
from emptychair.games.fitl.pieces import IRREGULARS, NVA, NVA_TROOPS, RANGERS, SPECIAL_FORCES, VC
from emptychair.games.fitl.specials.air_lift import AirLift
from emptychair.games.fitl.tactics.registry import routine
from emptychair.games.fitl.tactics.seat import BotSeat


@routine
def lift_special_forces(bot: BotSeat, activity: Activity, step: Step) -> None:
    """Fly spare Rangers, then Irregulars, to one space. Those who face NVA Troops in Cambodia stay."""
    if not isinstance(activity, AirLift):
        return
    destination = bot.best(step.column, bot.qualifying(step.where, activity.legal(step.do)), activity.title)
    activity.kinds &= SPECIAL_FORCES
    spares = dict(bot.mover(activity, step).spares(destination, ~(CAMBODIA & bot.state.having(NVA_TROOPS))))
    order = bot.order("place")
    for kinds in (RANGERS, IRREGULARS):
        origins = [origin for origin, spare in spares.items() if spare & kinds]
        for origin in sorted(origins, key=lambda origin: -count(spares[origin], kinds)):
            if not holds(activity.sources(destination), origin):
                break
            activity.carry(origin, destination, activity.allowed(spares[origin] & kinds, order))


@routine
def pick_as_vc_would(bot: BotSeat, among: Spaces) -> Spaces:
    """Whichever bot is asked, use the VC's column for the question."""
    return _pick_as(VC, bot, among)


@routine
def pick_as_nva_would(bot: BotSeat, among: Spaces) -> Spaces:
    """Whichever bot is asked, use NVA's column for the question."""
    return _pick_as(NVA, bot, among)


def _pick_as(faction: str, bot: BotSeat, among: Spaces) -> Spaces:
    facts = bot.facts
    return 1 << choose(bot.pack.column(faction, facts.purpose), facts, each(among), facts.reason)
