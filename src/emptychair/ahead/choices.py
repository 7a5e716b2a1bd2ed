"""What a seat that looks ahead may choose among."""

from collections.abc import Iterator

from emptychair.bot.pack.cards import TwoSidedCard
from emptychair.bot.play.plans import Plan
from emptychair.bot.play.weighing import A_PASS, WITH
from emptychair.core.grammar import with_article
from emptychair.core.sequence import EVENT, LIMITED_OP, OP_ONLY, OP_SPECIAL, PASS
from emptychair.rules.bot.seat import BotSeat
from emptychair.rules.cards import UNSHADED
from emptychair.rules.sequence.action import card_owner


def plans_for(seat: BotSeat) -> list[Plan]:
    """The plainest come first: Pass, the Event, an Operation alone, then one with a Special Activity."""
    state = seat.state
    if card_owner(state) == seat.faction:
        return [Plan(EVENT, UNSHADED)]
    offered = state.sequence.open_actions(state.board.replies)
    plans = [Plan(PASS)]
    if EVENT in offered:
        plans += [Plan(EVENT, side) for side in state.board.cards[state.card].sides]
    alone = LIMITED_OP if LIMITED_OP in offered else OP_ONLY
    operations = [Plan(alone, route=route) for route in _routes(seat, with_special=False)]
    if OP_SPECIAL in offered:
        operations += [Plan(OP_SPECIAL, route=route) for route in _routes(seat, with_special=True)]
    return plans + operations


def _routes(seat: BotSeat, *, with_special: bool) -> Iterator[TwoSidedCard]:
    """Of the cards that offer one route, it takes that with the kindest Activation Number."""
    for route, cards in seat.pack.routes(seat.faction).items():
        held = [card for name, card in cards.items() if name in seat.state.bot_deck]
        if held and any(special for _, special, _ in route) == with_special:
            yield min(held, key=lambda card: card.activation.at(seat.facts))


def parts_of(plan: Plan, seat: BotSeat) -> set[str]:
    """Its activities, or else its action and its side."""
    if plan.route is None:
        return {plan.action, plan.side}
    named = [box.operation for box in plan.route.front if box.operation]
    named += [box.special[0].do for box in plan.route.front if box.special]
    return {seat.pack.instruction(seat.faction, name).activity for name in named}


def title_of(plan: Plan, seat: BotSeat) -> str:
    """A plan as a noun, such as "the shaded Event" or "a Pass"."""
    if plan.route is None:
        is_sided = seat.state.board.cards[seat.state.card].two_sided
        return f"the {plan.side + ' ' if is_sided else ''}Event" if plan.action == EVENT else A_PASS

    def title(instruction: str) -> str:
        return seat.activities[seat.pack.instruction(seat.faction, instruction).activity].title

    operation = next(title(box.operation) for box in plan.route.front if box.operation)
    specials = [WITH + title(box.special[0].do) for box in plan.route.front if box.special]
    limited = "Limited " if plan.action == LIMITED_OP else ""
    return with_article(limited + operation + "".join(specials))
