"""What the bots need for Events 31 to 40 that a pack cannot say."""

from emptychair.bot.pack.instructions import Step
from emptychair.core.records import Note
from emptychair.core.spaces import Spaces, each
from emptychair.games.fitl.actions.base import Activity, Turn
from emptychair.games.fitl.actions.relocation import Relocation
from emptychair.games.fitl.board.pieces import INSURGENT_BASES, NVA_PIECES, US, US_TROOPS
from emptychair.games.fitl.board.spaces import EVERYWHERE, HIGHLANDS, NAMES, OPEN_TO_COIN
from emptychair.games.fitl.events.toolkit import terms
from emptychair.games.fitl.tactics.registry import routine
from emptychair.games.fitl.tactics.routines.other_columns import us_stand_in
from emptychair.games.fitl.tactics.seat import BotSeat


@routine
def move_as_the_us(bot: BotSeat, activity: Activity, step: Step) -> None:
    """Move US Troops by the US's move priorities, whichever bot plays the Event."""
    us_stand_in(bot).follow(activity, bot.pack.instruction(US, activity.name))


@routine
def hills_in_reach(bot: BotSeat, among: Spaces) -> Spaces:
    """The spaces with an Insurgent Base to which the US's move priorities would send a Troop."""
    us = us_stand_in(bot)
    relocation = Relocation(Turn(us, terms(movers=US_TROOPS)))
    relocation.pieces_left = 1
    us.facts.turn, us.facts.activity = relocation.turn, relocation
    steps = bot.pack.instruction(US, relocation.name).steps
    movers = [us.mover(relocation, step) for step in steps if step.moves]
    return bot.state.where(
        lambda space: any(mover.might_fill(1 << space, EVERYWHERE) for mover in movers),
        among & bot.state.having(INSURGENT_BASES),
    )


@routine
def has_hill_in_reach(bot: BotSeat) -> bool:
    hills = hills_in_reach(bot, HIGHLANDS & OPEN_TO_COIN)
    names = ", ".join(NAMES[space] for space in each(hills)) or "no Highland with an Insurgent Base"
    bot.play.trace.add(Note(f"The move priorities would send US Troops to {names}"))
    return hills != 0


@routine
def can_pin_the_us(bot: BotSeat) -> bool:
    """Whether the US has Troops beside NVA, or a turn on the next card, to lose."""
    state = bot.state
    if state.having(US_TROOPS) & state.having(NVA_PIECES):
        can_pin, text = True, "US Troops share a space with NVA"
    elif state.sequence.idle([US]):
        can_pin, text = True, "The US would otherwise be eligible on the next card"
    else:
        can_pin, text = False, "No US Troops share a space with NVA, and the US misses the next card anyway"
    bot.play.trace.add(Note(text))
    return can_pin
