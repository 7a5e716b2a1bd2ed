"""Events on which a bot picks a space by another faction's priorities."""

from emptychair.bot.pack.instructions import Step
from emptychair.bot.play.columns import choose
from emptychair.core.spaces import Spaces
from emptychair.games.fitl.actions.base import Activity
from emptychair.games.fitl.board.pieces import NVA, US, VC
from emptychair.games.fitl.tactics.registry import routine
from emptychair.games.fitl.tactics.seat import BotSeat


def us_stand_in(bot: BotSeat) -> BotSeat:
    """A seat with the US bot's priorities, even if a player has the US."""
    return BotSeat(bot.play, US, bot.pack)


def pick_as(faction: str, bot: BotSeat, among: Spaces, column: str = "") -> Spaces:
    """The one space that the faction's column picks. By default it is the column for the question."""
    facts = bot.facts
    rows = bot.pack.column(faction, column or facts.purpose)
    return 1 << choose(rows, facts, among, f"{facts.reason} (by {faction.upper()}'s priorities)")


@routine
def pick_as_vc_would(bot: BotSeat, among: Spaces) -> Spaces:
    return pick_as(VC, bot, among)


@routine
def pick_as_nva_would(bot: BotSeat, among: Spaces) -> Spaces:
    return pick_as(NVA, bot, among)


@routine
def strike_as_the_us(bot: BotSeat, activity: Activity, step: Step) -> None:
    us_stand_in(bot).follow(activity, bot.pack.instruction(US, activity.name))
