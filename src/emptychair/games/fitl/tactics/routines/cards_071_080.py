"""Routines for Events 71 to 80."""

from dataclasses import replace

from emptychair.bot.pack.instructions import Step
from emptychair.core.spaces import Spaces
from emptychair.games.fitl.actions.base import Activity
from emptychair.games.fitl.board.pieces import ARVN_TROOPS, NVA_TROOPS, VC
from emptychair.games.fitl.operations.march import March
from emptychair.games.fitl.tactics.registry import routine
from emptychair.games.fitl.tactics.routines.other_columns import pick_as_nva_would
from emptychair.games.fitl.tactics.seat import BotSeat


@routine
def leave_guerrillas_behind(bot: BotSeat, activity: Activity, step: Step) -> None:
    activity.settle_for(replace(activity.grant, movers=NVA_TROOPS))


@routine
def pick_laos_landing(bot: BotSeat, among: Spaces) -> Spaces:
    """ARVN Troops go where NVA would most want its own. With none to place, any space will do."""
    return pick_as_nva_would(bot, among) if bot.state.available(ARVN_TROOPS) else among


@routine
def avoid_vc_destinations(bot: BotSeat, activity: Activity, step: Step) -> None:
    """When one bot Marches straight after the VC's, a space is still a destination only once."""
    vc = bot.play.seat(VC)
    earlier = vc.facts.turn.operation if isinstance(vc, BotSeat) else None
    if isinstance(earlier, March) and isinstance(activity, March):
        activity.selected |= earlier.destinations
        activity.destinations |= earlier.destinations
