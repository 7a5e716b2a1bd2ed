"""A clause's test of spaces, as a list of things that can each be tapped on or off."""

from collections.abc import Iterator

from emptychair.bot.language.syntax import Node
from emptychair.bot.pack.clause_words import plural_of
from emptychair.core.grammar import capitalised
from emptychair.editor.draft import Draft
from emptychair.editor.preview import Option
from emptychair.editor.reader.forms import source


class SpaceTest:
    """A space must be of one of the kinds that are on, and have all else that is."""

    def __init__(self, draft: Draft, test: object) -> None:
        self._draft = draft
        node = draft.parse(str(test)) if test != "" else Node("and", ())
        self._kinds: list[str] = []
        self._others: list[str] = []
        for part in node.parts if node.op == "and" else [node]:
            ways = [source(way) for way in (part.parts if part.op == "or" else [part])]
            if all(map(self._is_kind, ways)) and not self._kinds:
                self._kinds = ways
            else:
                self._others.append(source(part))

    @property
    def chosen(self) -> list[str]:
        return [*self._kinds, *self._others]

    def options(self) -> list[Option]:
        """What the owner has typed comes first, so that it can be tapped off."""
        usual = list(self._usual())
        typed = [test for test in self._others if test not in (option.value for option in usual)]
        return [*(Option(test, capitalised(self._draft.said_of_a_space(test))) for test in typed), *usual]

    def toggled(self, test: str) -> str:
        """The whole test, with this part put in or taken out. Its opposite gives way."""
        kinds, others = list(self._kinds), list(self._others)
        part = kinds if self._is_kind(test) and test not in others else others
        if test in part:
            part.remove(test)
        else:
            part.append(test)
        opposite = test.removeprefix("not ") if test.startswith("not ") else f"not {test}"
        parts = [" or ".join(kind for kind in kinds if kind != opposite)]
        parts += [other for other in others if other != opposite]
        return " and ".join(
            f"({part})" if " or " in part or " if " in part else part for part in parts if part
        )

    def _is_kind(self, test: str) -> bool:
        return test in self._draft.pack.facts and self._draft.pack.vocabulary.terms[test].form == "kind"

    def _usual(self) -> Iterator[Option]:
        pack = self._draft.pack
        facts = {id: fact for id, fact in pack.facts.items() if fact.about == "space"}
        kinds = [id for id in facts if self._is_kind(id)]
        yield from (Option(id, plural_of(facts[id].name), "Of any of these kinds") for id in kinds)
        for id, fact in facts.items():
            yes, no = ("", "not ") if pack.vocabulary.terms[id].form == "is" else ("with ", "without ")
            if id not in kinds:
                yield Option(id, f"{yes}{fact.name}", "And only those")
                yield Option(f"not {id}", f"{no}{fact.name}", "And only those")
        yield from (Option(f"not {id}", f"not {plural_of(facts[id].name)}", "And only those") for id in kinds)
