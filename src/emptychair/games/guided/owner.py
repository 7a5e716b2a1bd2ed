"""The owner of the game, who can see the board and has the box."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any
from zlib import crc32

from emptychair.bot.language.expressions import Expression
from emptychair.bot.language.syntax import MAX_NUMBER, Node
from emptychair.bot.language.vocabulary import Term
from emptychair.core.grammar import capitalised
from emptychair.core.questions import Answers, Choice, Number, ask
from emptychair.core.spaces import Space
from emptychair.games.guided.screens import Screen, Several
from emptychair.games.guided.sheet import Sheet

WHOLE_TURN = Choice("!turn", "I did it myself: the whole turn")
_YES_OR_NO = (Choice("yes", "Yes"), Choice("no", "No"))


class DoneByHandError(Exception):
    """The owner has finished the turn on the table."""


class Asking:
    """A question's heading and lines identify it in saved games, so their words never change.

    `title` and `shown` are what the owner reads in their place.
    """

    def __init__(self, answers: Answers) -> None:
        self._answers = answers
        self.in_turn = False
        """Whether a bot's turn is under way, which any screen can then close."""

    @property
    def faction(self) -> str | None:
        """Whose turn the questions are about."""
        return None

    def pick(
        self,
        purpose: str,
        heading: str,
        choices: Iterable[Choice],
        lines: Sequence[str] = (),
        *,
        title: str = "",
        shown: Sequence[str] | None = None,
        **more: Any,
    ) -> str:
        offered = (*choices, *[WHOLE_TURN] * self.in_turn)
        screen = Screen(**self._about(purpose, heading, lines, title, shown), choices=offered, **more)
        if (answer := ask(self._answers, screen)) == WHOLE_TURN.id:
            raise DoneByHandError
        return str(answer)

    def confirms(self, purpose: str, heading: str, lines: Sequence[str] = (), **more: Any) -> bool:
        return self.pick(purpose, heading, _YES_OR_NO, lines, **more) == "yes"

    def several(
        self,
        purpose: str,
        heading: str,
        labels: Mapping[str, str],
        least: int = 0,
        *,
        title: str = "",
        **more: Any,
    ) -> list[str]:
        pool = dict.fromkeys(labels, 1)
        about = self._about(purpose, heading, title=title) | more
        chosen = ask(
            self._answers, Several(**about, pool=pool, labels=dict(labels), least=least, most=len(pool))
        )
        return [id for id in labels if id in chosen]

    def count(self, purpose: str, heading: str, least: int, most: int) -> int:
        return int(ask(self._answers, Number(**self._about(purpose, heading), least=least, most=most)))

    def _about(
        self,
        purpose: str,
        heading: str,
        lines: Sequence[str] = (),
        title: str = "",
        shown: Sequence[str] | None = None,
    ) -> dict[str, Any]:
        # The purpose is stored with the answer. With the wording in it, an answer is never taken for
        # that of another question after the pack has been edited.
        stamp = crc32("\n".join([heading, *lines]).encode("utf-8", "replace"))
        prompt = "\n".join([title or heading, *(lines if shown is None else shown)])
        return {"faction": self.faction, "purpose": f"{purpose}:{stamp:08x}", "prompt": prompt}


class Owner(Asking):
    def __init__(self, sheet: Sheet, answers: Answers) -> None:
        super().__init__(answers)
        self.sheet = sheet

    @property
    def faction(self) -> str | None:
        return self.sheet.faction or None

    def tells(self, name: str, space: Space | None = None) -> None:
        """Ask for a fact, and write it on the sheet."""
        sheet, fact = self.sheet, self.sheet.pack.facts[name]
        heading = capitalised(f"{fact.name}?" if space is None else f"{sheet.names[space]}: {fact.name}?")
        if fact.is_flag:
            sheet.write(name, space, int(self.confirms("fact", heading)))
        else:
            sheet.write(name, space, self.count("fact", heading, fact.least, fact.most))

    def holds(self, test: Node, about: str) -> bool:
        """Whether a test of the board holds. Only what the sheet leaves open is asked."""
        sheet = self.sheet
        sheet.reason = about
        test = sheet.with_dice(test)
        if (truth := sheet.holds(test)) is not None:
            return truth
        rest = sheet.rest(test)
        return self.confirms("test", f"{capitalised(sheet.words(rest))}?", [about], subject=rest)

    def number(self, node: Node, about: str) -> int:
        """A number. A track that it reads is asked for once, and kept from then on."""
        sheet = self.sheet
        sheet.reason = about
        node = sheet.with_dice(node)
        for part in node.walk():
            fact = sheet.pack.facts.get(part.name) if part.op == "term" else None
            if fact and fact.about == "track" and sheet.value(part.name) is None:
                self.tells(part.name)
        low, high = (max(0, min(MAX_NUMBER, end)) for end in sheet.span(node))
        return self.count("number", f"{about}: what is {sheet.words(node)}?", low, high)

    def stand_in(self, test: Node | None, decide: Callable[[], int]) -> Expression:
        """An expression for the shared bot code that reads like `test`, and is decided by a call."""
        words = (self.sheet.words(test), self.sheet.words(test, denied=True)) if test else ("", "")
        term = Term(words[0], lambda _: decide(), denial=words[1])
        return Expression(Node("term", name="it"), replace(self.sheet.pack.vocabulary, terms={"it": term}))
