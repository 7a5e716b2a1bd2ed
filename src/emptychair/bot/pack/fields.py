"""The kinds of value in a pack, each checked against the game's vocabulary as it is read."""

import keyword
import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator, ValidationInfo

from emptychair.bot.language.expressions import Expression
from emptychair.bot.language.syntax import FUNCTIONS, MAX_NUMBER, Node, needs_space, parse
from emptychair.bot.language.vocabulary import Vocabulary
from emptychair.core.errors import UnknownNameError, quoted
from emptychair.core.groups import Kinds, Order, joined
from emptychair.core.names import slug

EFFECTIVE = "event.effective"
MAX_NAME = 80
MAX_TEXT = 400
MAX_SPACES = 100


@dataclass
class Reading:
    """The validation context: what the pack being read may refer to."""

    vocabulary: Vocabulary
    declared: Mapping[str, Collection[str]]
    """The names that the pack itself declares, by what they name."""
    shorthands: dict[str, Node] = field(default_factory=dict)
    compiled: dict[str, Expression] = field(default_factory=dict)

    def expression(self, value: object) -> Expression:
        if not isinstance(value, str | int):
            raise ValueError(f"should be an expression in quotes, not {quoted(value)}")
        text = str(value)
        if text not in self.compiled:
            self.compiled[text] = Expression(
                parse(text, self.vocabulary, self.shorthands), self.vocabulary, text
            )
        return self.compiled[text]


def reading(info: ValidationInfo) -> Reading:
    assert isinstance(info.context, Reading)
    return info.context


def _expression(*, spatial: bool, rolls: bool, in_chart: bool = False) -> PlainValidator:
    def read(value: object, info: ValidationInfo) -> Expression:
        expression = reading(info).expression(value)
        if not spatial and (name := needs_space(expression.node, expression.vocabulary)):
            raise ValueError(f"{name!r} is about one space; here it needs any(), count() or total() round it")
        if expression.rolls and not rolls:
            raise ValueError("dice cannot be rolled here")
        # Judging an Event evaluates other expressions, which must not set it off again.
        if not in_chart and any(node.name == EFFECTIVE for node in expression.node.walk()):
            raise ValueError(f"only the chart may ask {EFFECTIVE!r}")
        return expression

    return PlainValidator(read)


def _one_of(what: str, names: Callable[[Reading], Collection[str]]) -> AfterValidator:
    def read(name: str, info: ValidationInfo) -> str:
        if name not in (known := names(reading(info))):
            raise UnknownNameError(what, name, known)
        return name

    return AfterValidator(read)


def _declared(what: str) -> AfterValidator:
    return _one_of(what, lambda context: context.declared[what])


def _map(table: object, info: ValidationInfo) -> Mapping[str, Any]:
    if (read := reading(info).vocabulary.read_map) is None:
        raise ValueError("this game does not take its map from a pack")
    return read(table)


def _kinds(names: object, info: ValidationInfo) -> Kinds:
    groups = reading(info).vocabulary.groups
    for name in listed(names) or [""]:
        if not isinstance(name, str) or name not in groups:
            raise UnknownNameError("kind of piece", name, groups)
    return joined(groups[name] for name in listed(names))


def _order(tiers: object, info: ValidationInfo) -> Order:
    pieces = reading(info).vocabulary.pieces
    lists = [listed(tier) for tier in listed(tiers)]
    names = [name for tier in lists for name in tier]
    for name in names:
        if not isinstance(name, str) or name not in pieces:
            raise UnknownNameError("piece", name, pieces)
    if not all(lists):
        raise ValueError("an inner list cannot be empty")
    for name in pieces:
        if names.count(name) != 1:
            raise ValueError(f"should list {name!r} exactly once")
    return Order(tuple(pieces[name] for name in tier) for tier in lists)


def listed(value: Any) -> list[Any]:
    """Lets a pack write one item where a list is expected."""
    return value if isinstance(value, list) else [value]


def named(key: str) -> BeforeValidator:
    """Lets a pack write a bare name for a table with just that one key."""
    return BeforeValidator(lambda value: {key: value} if isinstance(value, str) else value)


BoardFact = Annotated[Expression, _expression(spatial=False, rolls=False)]
BoardRoll = Annotated[Expression, _expression(spatial=False, rolls=True)]
ChartTest = Annotated[Expression, _expression(spatial=False, rolls=True, in_chart=True)]
SpaceFact = Annotated[Expression, _expression(spatial=True, rolls=False)]
SpaceRoll = Annotated[Expression, _expression(spatial=True, rolls=True)]
KindsField = Annotated[Kinds, PlainValidator(_kinds)]
MapField = Annotated[Mapping[str, Any], PlainValidator(_map)]
OrderField = Annotated[Order, PlainValidator(_order)]

Faction = Annotated[str, _one_of("faction", lambda context: context.vocabulary.factions)]
FactionOrAll = Annotated[str, _one_of("faction", lambda context: [*context.vocabulary.factions, "all"])]
TacticName = Annotated[str, _one_of("tactic", lambda context: context.vocabulary.tactics)]
ColumnName = Annotated[str, _declared("column")]
InstructionName = Annotated[str, _declared("instruction")]
MovesName = Annotated[str, _declared("move table")]
OrderName = Annotated[str, _declared("piece order")]


def _name(text: str) -> str:
    if not slug(text) or len(text) > MAX_NAME or not text.isprintable():
        raise ValueError(f"a name is one line with a letter or digit, of at most {MAX_NAME} characters")
    return text


def _word(text: str) -> str:
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,59}", text):
        raise ValueError("should be a word of small letters, digits and underscores")
    if keyword.iskeyword(text) or text in (*FUNCTIONS, "true", "false", "all", "next_to"):
        raise ValueError("this word has another meaning in packs")
    return text


Name = Annotated[str, AfterValidator(_name)]
Word = Annotated[str, AfterValidator(_word)]
Text = Annotated[str, Field(max_length=MAX_TEXT)]
Value = Annotated[
    int,
    BeforeValidator(lambda value: int(value) if isinstance(value, bool) else value),
    Field(ge=-MAX_NUMBER, le=MAX_NUMBER),
]
