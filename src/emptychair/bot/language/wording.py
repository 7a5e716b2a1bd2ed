"""Puts an expression into words."""

from emptychair.bot.language.expressions import Expression
from emptychair.bot.language.phrases import phrase
from emptychair.bot.language.sentences import Speaker


def words(test: Expression, *, denied: bool = False, subject: str = "the space") -> str:
    """That a test holds."""
    if test.vocabulary.has_grammar:
        return Speaker(test.vocabulary, subject).statement(test.node, denied=denied)
    return phrase(test.node, test.vocabulary, denied=denied)


def of_a_space(test: Expression, *, plural: bool = False) -> str:
    """What follows "a space that"."""
    if test.vocabulary.has_grammar:
        return Speaker(test.vocabulary).predicate(test.node, plural=plural)
    return f"{'fit' if plural else 'fits'} this: {words(test)}"
