"""Reads back the app's own sentences for the expressions that a pack has already.

A pack that was written by hand may say more than the reader's grammar can. Its owner may still leave such a
line as it is, move it, or change its numbers.
"""

import re
from collections.abc import Iterator

from emptychair.bot.language.expressions import Expression
from emptychair.bot.language.sentences import Speaker
from emptychair.bot.language.syntax import MAX_NUMBER, Node, needs_space
from emptychair.bot.language.vocabulary import Vocabulary
from emptychair.bot.pack.schema import Pack, per_pack
from emptychair.editor.reader.forms import normal, source

_NUMBER = re.compile(r"(?<![\w+])\d+\b")


def sentence(node: Node, vocabulary: Vocabulary, *, is_number: bool) -> str:
    speaker = Speaker(vocabulary)
    if is_number:
        return re.sub(r"^(?:the number of|its) ", "", speaker.amount(node))
    return speaker.predicate(node) if needs_space(node, vocabulary) else speaker.statement(node)


def as_stored(pack: Pack, text: str, *, is_number: bool) -> str | None:
    """The expression that has just these words, if the pack has one."""
    known = _by_shape(pack).get((_shape(text), is_number), ())
    return next((one.text for said, one in known if said == _plain(text)), None)


def renumbered(pack: Pack, text: str, *, is_number: bool) -> str | None:
    """One of the pack's expressions with other numbers, if that has just these words."""
    for said, known in _by_shape(pack).get((_shape(text), is_number), ()):
        pairs = zip(_NUMBER.findall(said), _NUMBER.findall(_plain(text)), strict=True)
        changes = [(old, new) for old, new in pairs if old != new and len(new) <= len(str(MAX_NUMBER))]
        for node in _with_numbers(known.node, changes):
            if _plain(sentence(node, pack.vocabulary, is_number=is_number)) == _plain(text):
                return source(node)
    return None


def _with_numbers(node: Node, changes: list[tuple[str, str]]) -> Iterator[Node]:
    """Each way to make these changes, since a number may stand in several places."""
    if not changes:
        yield node
        return
    for changed in _with_one(node, *changes[0]):
        yield from _with_numbers(changed, changes[1:])


def _with_one(node: Node, old: str, new: str) -> Iterator[Node]:
    if (node.op, node.name) == ("number", old):
        yield Node("number", name=str(int(new)))
    for index, part in enumerate(node.parts):
        for changed in _with_one(part, old, new):
            yield Node(node.op, (*node.parts[:index], changed, *node.parts[index + 1 :]), node.name)


@per_pack
def _by_shape(pack: Pack) -> dict[tuple[str, bool], list[tuple[str, Expression]]]:
    """By their words without the numbers. Words that two different expressions share are left out."""
    found: dict[tuple[str, bool], list[Expression]] = {}
    for expression in pack.expressions:
        for is_number in (False, True):
            said = _plain(sentence(expression.node, pack.vocabulary, is_number=is_number))
            found.setdefault((said, is_number), []).append(expression)
    shapes: dict[tuple[str, bool], list[tuple[str, Expression]]] = {}
    for (said, is_number), (first, *others) in found.items():
        if all(
            normal(other.node, is_test=not is_number) == normal(first.node, is_test=not is_number)
            for other in others
        ):
            shapes.setdefault((_shape(said), is_number), []).append((said, first))
    return shapes


def _plain(text: str) -> str:
    """Without its plurals, which change with a number."""
    return re.sub(r"(?<=\w\w)s+\b", "", " ".join(text.casefold().split()).rstrip("?."))


def _shape(text: str) -> str:
    return _NUMBER.sub("#", _plain(text))
