"""Puts an expression into words."""

from emptychair.bot.language.expressions import Expression
from emptychair.bot.language.sentences import Speaker


def words(test: Expression, *, denied: bool = False, subject: str = "the space") -> str:
    """That a test holds."""
    return Speaker(test.vocabulary, subject).statement(test.node, denied=denied)


def of_a_space(test: Expression, *, plural: bool = False) -> str:
    """What follows "a space that"."""
    return Speaker(test.vocabulary).predicate(test.node, plural=plural)


def amount(number: Expression) -> str:
    """A number, as a noun."""
    return Speaker(number.vocabulary).amount(number.node)


def so_many_spaces(limit: Expression) -> str:
    """A limit on the number of spaces, to follow "in"."""
    if limit.node.op not in ("number", "dice"):
        return f"as many spaces as {amount(limit)}"
    return "1 space" if limit.node.name == "1" else f"up to {limit.node.name} spaces"
