"""Reads a row or a test as the family's cards and tables print it. In doubt, it reads nothing."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from emptychair.bot.language.english import words_of
from emptychair.bot.language.sentences import Speaker
from emptychair.bot.language.syntax import Node, needs_space
from emptychair.bot.language.vocabulary import Vocabulary
from emptychair.core.errors import UserError, quoted
from emptychair.core.sequence import ACTIONS
from emptychair.editor.reader.forms import normal, source
from emptychair.editor.reader.grammar import Grammar
from emptychair.editor.reader.words import ACTION_WORDS, Lexicon

_LEADS = {"most": "most", "highest": "most", "greatest": "most", "largest": "most"}
_LEADS |= {"fewest": "fewest", "least": "fewest", "lowest": "fewest", "smallest": "fewest"}
_WITH_MOST = [("with", lead) for lead in _LEADS]


class UnsureError(UserError):
    """Not every word is understood."""


class AmbiguousError(UnsureError):
    """The words can be read in more than one way."""


class Reading(NamedTuple):
    node: Node | None
    lead: str = ""
    """"most" or "fewest" for a row that ranks, or the action of a row of the eligibility chart."""
    among: Node | None = None
    when: Node | None = None

    @property
    def normal_form(self) -> str:
        """The same for two wordings with one meaning."""
        test = source(normal(self.node, is_test=self.lead not in _LEADS)) if self.node else ""
        start = (
            " if ".join(filter(None, [self.lead, test])) if self.lead in ACTIONS else f"{self.lead} {test}"
        )
        rest = [
            f"{key} {source(normal(part))}"
            for key, part in (("among", self.among), ("when", self.when))
            if part
        ]
        return " | ".join([start.strip(), *rest])

    def says(self, vocabulary: Vocabulary) -> str:
        speaker = Speaker(vocabulary)
        if self.lead in ACTIONS:
            start = f"If {speaker.statement(self.node)}" if self.node else "Otherwise"
            return f"{start}, the bot takes {ACTIONS[self.lead]}."
        assert self.node
        if self.lead:
            text = f"Prefer the space with {speaker.extreme(self.node, most=self.lead == 'most')}"
        elif needs_space(self.node, vocabulary):
            text = f"Prefer a space that {speaker.predicate(self.node)}"
        else:
            return f"Yes if {speaker.statement(self.node)}."
        if self.among:
            text += f", among those that {speaker.predicate(self.among, plural=True)}"
        return f"{text}, but only if {speaker.statement(self.when)}." if self.when else f"{text}."


class Reader:
    def __init__(
        self,
        vocabulary: Vocabulary,
        permanent: frozenset[str] = frozenset(),
        also: Mapping[str, list[str]] = {},
    ) -> None:
        """`permanent` are the facts that are printed on the board, where a bare number is exact."""
        self._lexicon = Lexicon(vocabulary, permanent, also)

    def line(self, text: str) -> Reading:
        """A row of a column or of the chart, or with a question mark a card's test. Raises UnsureError."""
        with suppress(UnsureError):
            return self.chart_row(text)
        is_question = "?" in text or (words_of(text)[:1] == ("if",) and ":" not in text)
        return Reading(self.test(text, in_space=False)) if is_question else self.row(text)

    def row(self, text: str) -> Reading:
        guard, colon, body = text.rpartition(":")
        when = self._guard(guard) if colon else None
        words = words_of(body)
        if cut := next((at for at in range(2, len(words)) if words[at - 1 : at + 1] in _WITH_MOST), 0):
            # As in "Province with most cubes".
            ranked = [
                node for node, among in Grammar(self._lexicon, words[cut + 1 :]).rankings() if not among
            ]
            places = Grammar(self._lexicon, words[: cut - 1]).places()
            return self._only(
                [Reading(n, _LEADS[words[cut]], place, when) for n in ranked for place in places], text
            )
        if words[:1] and words[0] in _LEADS:
            found = Grammar(self._lexicon, words[1:]).rankings()
            return self._only([Reading(node, _LEADS[words[0]], among, when) for node, among in found], text)
        return Reading(self.test(body, in_space=True), when=when)

    def chart_row(self, text: str) -> Reading:
        """Its action may stand before or after its test."""
        parts = [part for part in re.split(r"[:?|\t→]|->|=>|,?\s+then\s", text) if words_of(part)]
        if len(parts) == 3 and (acting := self._acting(parts[0])):
            row = self.chart_row(f"{parts[1]}? {parts[2]}")
            return row._replace(node=Node("and", (acting, row.node)) if row.node else acting)
        for action, test in ((parts[0], parts[1:]), (parts[-1], parts[:-1])) if 0 < len(parts) < 3 else ():
            if lead := ACTION_WORDS.get(words_of(action)):
                is_last = not test or words_of(test[0]) in (("otherwise",), ("else",))
                return Reading(None if is_last else self.test(test[0], in_space=False), lead)
        raise UnsureError(f"{quoted(text)} names no action")

    def _guard(self, text: str) -> Node:
        """What stands before a colon. A faction's name alone says whose row it is."""
        return self._acting(text) or self.test(text, in_space=False)

    def _acting(self, text: str) -> Node | None:
        words = tuple(word for word in words_of(text) if word not in ("np", "only"))
        return next(iter(self._lexicon.phrases.get((*words, "act"), ())), None)

    def test(self, text: str, *, in_space: bool) -> Node:
        """Unless it is `in_space`, what is said of a space is said of any space."""
        found = Grammar(self._lexicon, words_of(text)).tests(in_space=in_space)
        node = self._only([Reading(node) for node in found], text).node
        assert node
        return node

    def number(self, text: str) -> Node:
        node = self._only(
            [Reading(n, "most") for n in Grammar(self._lexicon, words_of(text)).numbers()], text
        ).node
        assert node
        return node

    def _only(self, readings: list[Reading], text: str) -> Reading:
        if len({reading.normal_form for reading in readings}) > 1:
            raise AmbiguousError(f"{quoted(text.strip())} could be read in two ways; add brackets")
        if not readings:
            strange = ", ".join(map(quoted, self._lexicon.strangers(words_of(text))))
            raise UnsureError(
                f"the app does not know {strange}" if strange else "the app cannot put these words together"
            )
        return readings[0]
