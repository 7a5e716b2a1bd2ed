"""Each faction's chance to win from a position, by the pack's model."""

from math import exp
from operator import mul

from emptychair.ahead.inputs import inputs_of
from emptychair.rules.bot.seat import BotSeat
from emptychair.rules.sequence.deck import EventDeck


def chances(seat: BotSeat, deck: EventDeck) -> dict[str, float]:
    state, model = seat.state, seat.pack.fitted_model()
    inputs = [1.0, *map(float, inputs_of(seat, deck, model))]
    inputs += [max(0.0, sum(map(mul, unit, inputs))) for unit in model.units]
    scores = [sum(map(mul, output, inputs)) for output in model.outputs]
    top = max(scores)
    odds = [exp(score - top) for score in scores]
    return {id: odd / sum(odds) for id, odd in zip(state.board.factions, odds, strict=True)}


def chance_of(seat: BotSeat, deck: EventDeck) -> float:
    """That of the seat's own side, since a person may hold two factions."""
    held = seat.state.held_with(seat.faction)
    return sum(chance for id, chance in chances(seat, deck).items() if id in held)
