"""Plays one bot card outside any game, so that its owner can see what it does."""

from emptychair.bot.pack.schema import Pack
from emptychair.core.chance import Chance
from emptychair.core.errors import UserError, unknown
from emptychair.core.questions import Answers, Pending
from emptychair.core.sequence import OP_SPECIAL
from emptychair.core.trace import Trace
from emptychair.core.view import Outcome
from emptychair.rules.bot.card_turn import CardTurn
from emptychair.rules.guided.edition import GuidedEdition
from emptychair.rules.guided.seats import BotSeat
from emptychair.rules.owner import HandedOver


def try_card(pack: Pack, name: str, seed: int, answers: Answers) -> Outcome:
    """A Special Activity is allowed, and every fact starts unknown."""
    if name not in pack.cards:
        raise UserError(unknown("card", name, pack.cards))
    sitting, trace, question = GuidedEdition(pack.game).begin({}, pack, seed), Trace(), None
    rulebook, state = sitting.match.rulebook, sitting.match.state
    play = rulebook.start_play(state, pack, Chance(sitting.generator, trace), answers)
    bot = BotSeat(play, pack.cards[name].faction, pack)
    bot.action, bot.facts.turn = OP_SPECIAL, bot.new_turn(special=True)
    try:
        CardTurn(bot, bot.facts.turn).play(name)
    except Pending as pending:
        question = pending.question
    except HandedOver:
        pass
    return Outcome({}, [], rulebook.report(state, state, trace.records), question)
