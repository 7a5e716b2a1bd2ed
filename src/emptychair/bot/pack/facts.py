"""The factions and facts that a pack declares, and the vocabulary that they add to its game's."""

import re
from dataclasses import replace
from functools import partial
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from emptychair.bot.language.vocabulary import Term, View, Vocabulary
from emptychair.bot.pack.chart import CHART_TERMS
from emptychair.bot.pack.event_cards import Side
from emptychair.bot.pack.fields import Name, Text, Value, Word
from emptychair.core.groups import NOBODY, Group
from emptychair.core.reading import Model
from emptychair.core.spaces import Space

MAX_FACTS = 300
MAX_FACTIONS = 8

_ADJECTIVE = re.compile(r"[a-z]+|\w+(?:stal|ral|ic|ous|ed|lim|ban)")

TURN_TERMS = {
    "selected": Term("already selected", "", True, "not yet selected", "is"),
    "spaces_selected": Term("spaces selected", ""),
    "has_operated": Term("the Operation has begun", "", denial="the Operation has done nothing"),
    "limited": Term("the Operation is Limited", "", denial="the Operation is not Limited"),
}


class Fact(Model):
    """Something on the table. With `most = 1` it is a yes or a no."""

    name: Text
    also: Annotated[list[Name], Field(max_length=12)] = []
    """Other words that a card may have for it."""
    about: Literal["space", "track", "question", "space question"] = "space"
    """A question is in the owner's words. It is judged each time, and never kept."""
    permanent: bool = False
    is_a: bool = False
    """It can change, and yet a space is one, as with a City, and does not have one."""
    spare: bool = False
    """The reader knows it, but it stays off the sheet until some entry uses it."""
    least: Value = 0
    most: Value = 1

    @model_validator(mode="after")
    def _sound(self) -> Self:
        if self.least >= self.most:
            raise ValueError("most should be above least")
        if self.permanent and self.about != "space":
            raise ValueError("only a fact about a space can be permanent")
        return self

    @property
    def is_flag(self) -> bool:
        return (self.least, self.most) == (0, 1)

    def shown(self, value: int | None) -> str:
        return "?" if value is None else ("no", "yes")[value != 0] if self.is_flag else str(value)


class PackFaction(Model):
    name: Name
    side: Side | None = None
    """The side of an Event that it plays. A card can mark a shaded faction to play the other side."""
    cards: Annotated[int, Field(ge=0, le=30)] = 0
    """How many bot cards it has in the box, entered or not."""


class Declarations(Model):
    """What the vocabulary is made from, so it is read before the rest."""

    factions: Annotated[dict[Word, PackFaction], Field(min_length=1, max_length=MAX_FACTIONS)] = {}
    facts: Annotated[dict[Word, Fact], Field(max_length=MAX_FACTS)] = {}


def read_through_scope(vocabulary: Vocabulary) -> Vocabulary:
    """For a game whose facts may be unknown: each term, the turn's too, is answered by `scope.read`."""
    terms = {**vocabulary.terms, **CHART_TERMS, **TURN_TERMS}
    return replace(
        vocabulary,
        terms={name: replace(term, read=partial(_read, name)) for name, term in terms.items()},
        views={
            name: view if isinstance(view.contents, str) else View(view.phrase)
            for name, view in vocabulary.views.items()
        },
        required={},
        printed=(),
        where={},
        only_in={},
    )


def with_declared(game: Vocabulary, declared: Declarations) -> Vocabulary:
    """The game's vocabulary with the pack's own names.

    Where both have a name, the game says how to read it. Any other is answered by `scope.read`.
    """
    if not (declared.factions or declared.facts):
        return game
    own = {}
    for id, faction in declared.factions.items():
        own[f"player.{id}"] = Term(f"{faction.name} is a player", "", denial=f"{faction.name} is a bot")
        own[f"acting.{id}"] = Term(f"{faction.name} acts", "", denial=f"{faction.name} does not act")
    own |= {name: term_of(fact) for name, fact in declared.facts.items()}
    terms = dict(game.terms)
    for name, term in own.items():
        terms[name] = replace(term, read=terms[name].read if name in terms else partial(_read, name))
    return replace(game, factions=tuple(declared.factions or game.factions), terms=terms)


def term_of(fact: Fact) -> Term:
    """Its part in a sentence is told from its name, since an owner is not asked for grammar."""
    name, is_spatial = fact.name, "space" in fact.about
    if not fact.is_flag:
        is_plural = re.search(r"[^\Wsu]s\b", name) or fact.about == "space question"
        return Term(name, "", is_spatial, form="count" if is_plural else "value")
    if "question" in fact.about:
        return Term(name, "", is_spatial, f"not so: {name}", "quoted" if is_spatial else "clause")
    if not is_spatial:
        return Term(name, "", False, f"not {name}", "clause")
    if _ADJECTIVE.fullmatch(name):
        return Term(name, "", True, f"not {name}", "is")
    if fact.permanent or fact.is_a:
        return Term(name, "", True, f"not {name}", "kind")
    return Term(name, "", True, f"no {name}", "has")


def _read(name: str, scope: Any, space: Space | None = None, contents: Group = NOBODY) -> int:
    """The scope is a sheet, or the board of a game that keeps one."""
    return int(scope.read(name, space, contents))
