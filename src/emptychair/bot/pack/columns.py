"""A priority column: rows that each narrow the candidate spaces."""

from functools import cached_property
from typing import Annotated, Self

from pydantic import BeforeValidator, model_validator

from emptychair.bot.language.expressions import ZERO, Expression
from emptychair.bot.language.extremes import Narrowing, highest, lowest
from emptychair.bot.language.scope import Scope
from emptychair.bot.language.sentences import Speaker
from emptychair.bot.language.sets import is_printed
from emptychair.bot.language.syntax import Node
from emptychair.bot.language.wording import of_a_space
from emptychair.bot.pack.fields import BoardFact, ColumnName, SpaceFact, listed, named
from emptychair.core.reading import Model
from emptychair.core.spaces import NO_SPACES, Spaces

A_SPACE_THAT, AMONG = "a space that ", ", among spaces that "

LAST = -9999
"""The score of a space that fails a row's `among`."""

_ONE, _LAST = Node("number", name="1"), Node("number", name=str(LAST))


class Row(Model):
    prefer: SpaceFact | None = None
    most: SpaceFact | None = None
    fewest: SpaceFact | None = None
    column: ColumnName | None = None
    """Stands for all the rows of another column."""
    among: SpaceFact | None = None
    """Spaces that fail this test come last."""
    when: BoardFact | None = None

    @model_validator(mode="after")
    def _one_criterion(self) -> Self:
        if [self.prefer, self.most, self.fewest, self.column].count(None) != 3:
            raise ValueError("a row needs exactly one of prefer, most, fewest and column")
        if self.column and (self.among or self.when):
            raise ValueError("a row that names a column takes nothing else")
        return self

    @cached_property
    def score(self) -> Expression:
        """Higher is better, so every kind of row narrows in the same way."""
        criterion = self.prefer or self.most or self.fewest
        assert criterion
        node = criterion.node
        if self.prefer:
            node = Node("if", (node, _ONE, ZERO))
        elif self.fewest:
            node = Node("-", (ZERO, node))
        return Expression(
            Node("if", (self.among.node, node, _LAST)) if self.among else node, criterion.vocabulary
        )

    @cached_property
    def narrow(self) -> Narrowing:
        """Those of some spaces with the best `score`. It may give none, if they all score alike."""
        when, among = self.when, self.among
        if not when and is_printed(self.score.node, self.score.vocabulary):
            return highest(self.score)
        criterion = self.prefer or self.most or self.fewest
        assert criterion
        best = criterion.passing if self.prefer else highest(criterion) if self.most else lowest(criterion)
        if not (when or among):
            return best
        if among and not when and (region := among.printed_spaces) is not None:
            return lambda scope, spaces: spaces & region and (best(scope, spaces & region) or spaces & region)

        def narrow(scope: Scope, spaces: Spaces) -> Spaces:
            if when and not when.at(scope):
                return NO_SPACES
            fitting = among.passing(scope, spaces) if among else spaces
            return best(scope, fitting) or fitting if fitting & fitting - 1 else fitting

        return narrow

    @cached_property
    def text(self) -> str:
        """What the best space has."""
        if self.prefer:
            best = f"{A_SPACE_THAT}{of_a_space(self.prefer)}"
        else:
            criterion = self.most or self.fewest
            assert criterion
            best = Speaker(criterion.vocabulary).extreme(criterion.node, most=bool(self.most))
        return f"{best}{AMONG}{of_a_space(self.among, plural=True)}" if self.among else best


Column = Annotated[list[Annotated[Row, named("column")]], BeforeValidator(listed)]
