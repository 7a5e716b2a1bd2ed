"""Finds the spaces in which a number is highest, looking at as few of them as it can."""

from collections.abc import Callable
from functools import partial

from emptychair.bot.language.expressions import ZERO, Expression
from emptychair.bot.language.scope import Scope
from emptychair.bot.language.sets import is_printed
from emptychair.bot.language.syntax import Node
from emptychair.core.spaces import NO_SPACES, Spaces, each, first, set_of

Narrowing = Callable[[Scope, Spaces], Spaces]


def highest(measure: Expression) -> Narrowing:
    """It is given at least one space, and may give none back if they all tie."""
    node, vocabulary = measure.node, measure.vocabulary
    if is_printed(node, vocabulary):
        return _by_tier([spaces for _, spaces in measure.tiers])
    if node.op == "adjacent_highest" and node.parts[0].name in vocabulary.only_in:
        return partial(_by_neighbour, measure.parts[0], set_of(first(vocabulary.spaces)))
    if node.op == "term" and node.name in vocabulary.where:
        having, fullest = measure.passing, measure.highest_among
        return lambda scope, spaces: fullest(scope, having(scope, spaces))
    return measure.highest_among


def lowest(measure: Expression) -> Narrowing:
    least = highest(Expression(Node("-", (ZERO, measure.node)), measure.vocabulary))
    if measure.node.op == "term" and measure.node.name in measure.vocabulary.where:
        having = measure.passing
        return lambda scope, spaces: spaces & ~having(scope, spaces) or least(scope, spaces)
    return least


def _by_tier(tiers: list[Spaces]) -> Narrowing:
    def narrow(_: Scope, spaces: Spaces) -> Spaces:
        for tier in tiers:
            if tier & spaces:
                return tier & spaces
        return spaces

    return narrow


def _by_neighbour(thing: Expression, everywhere: Spaces, scope: Scope, spaces: Spaces) -> Spaces:
    """Few spaces have the thing, so it starts from those, the fullest first."""
    sources = thing.passing(scope, everywhere)
    while sources:
        fullest, near = thing.highest_among(scope, sources), NO_SPACES
        for source in each(fullest):
            near |= set_of(scope.neighbours[source])
        if near & spaces:
            return near & spaces
        sources &= ~fullest
    return spaces
