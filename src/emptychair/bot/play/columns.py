"""Priority columns: each row narrows the candidates, and chance breaks the last tie."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Annotated, Self

from pydantic import BeforeValidator, model_validator

from emptychair.bot.language.expressions import ZERO, Expression
from emptychair.bot.language.extremes import Narrowing, highest, lowest
from emptychair.bot.language.scope import Scope
from emptychair.bot.language.sentences import Speaker
from emptychair.bot.language.sets import is_printed
from emptychair.bot.language.syntax import Node
from emptychair.bot.pack.fields import BoardFact, ColumnName, SpaceFact, listed, named
from emptychair.bot.play.findings import of_a_space, words
from emptychair.core.reading import Model
from emptychair.core.records import RowApplied, SpacePicked
from emptychair.core.spaces import NO_SPACES, Space, Spaces, each

A_SPACE_THAT, AMONG = "a space that ", ", among spaces that "

_ONE, _LAST = (Node("number", name=number) for number in ("1", "-9999"))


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
        if (criterion := self.prefer or self.most or self.fewest) and criterion.vocabulary.has_grammar:
            best = f"{A_SPACE_THAT}{of_a_space(criterion)}"
            best = (
                best
                if self.prefer
                else Speaker(criterion.vocabulary).extreme(criterion.node, most=bool(self.most))
            )
            return f"{best}{AMONG}{of_a_space(self.among, plural=True)}" if self.among else best
        criteria = (("", self.prefer), ("most ", self.most), ("fewest ", self.fewest))
        text = next(lead + words(criterion) for lead, criterion in criteria if criterion)
        return f"{text} ({words(self.among)})" if self.among else text


Column = Annotated[list[Annotated[Row, named("column")]], BeforeValidator(listed)]


def choose(
    rows: Sequence[Row], scope: Scope, spaces: Spaces, about: str, test: Expression | None = None
) -> Space:
    """The best of some spaces. `about` says what it is wanted for, and `test` is what they have passed."""
    tied, applied = spaces, []
    for row in rows:
        if not tied & tied - 1:
            break
        left = row.narrow(scope, tied) or tied
        if scope.trace.on and (not row.when or row.when.at(scope)):
            applied.append((row, tied, left))
        tied = left
    chosen = (
        scope.chance.tie(each(tied), scope.ids, about) if tied & tied - 1 else Space(tied.bit_length() - 1)
    )
    if scope.trace.on:
        ids, (steps, runner_up) = scope.ids, _told(applied, rows, scope)
        candidates = [ids[space] for space in each(spaces)]
        wanted = of_a_space(test) if test and len(candidates) == 1 else ""
        scope.trace.add(SpacePicked(about, candidates, steps, ids[chosen], *runner_up, wanted, scope.faction))
    return chosen


def _told(
    applied: Sequence[tuple[Row, Spaces, Spaces]], rows: Sequence[Row], scope: Scope
) -> tuple[list[RowApplied], tuple[str | None, int | None, int]]:
    """What each row did, and who came next.

    `applied` has each row with what it was given and what it left.
    """
    steps = [_step(row, scope, given, left) for row, given, left in applied]
    for row, given, left in reversed(applied):
        if given != left:
            onward = rows[[one is row for one in rows].index(True) :]
            with scope.musing():
                second, *level = each(next(ranked(onward, scope, given & ~left)))
                return steps, (scope.ids[second], _value(row, row.score.at(scope, second)), len(level))
    return steps, (None, None, 0)


def _step(row: Row, scope: Scope, given: Spaces, left: Spaces) -> RowApplied:
    best, unfit = row.score.at(scope, each(left)[0]), None
    matched = best > 0 if row.prefer else best != int(_LAST.name)
    if row.among and (dropped := given & ~left):
        with scope.musing():
            unfit = [scope.ids[space] for space in each(dropped & ~row.among.passing(scope, dropped))]
    kept = [scope.ids[space] for space in each(left)]
    return RowApplied(row.text, matched, _value(row, best), kept, row, unfit)


def _value(row: Row, score: int) -> int | None:
    return None if row.prefer or score == int(_LAST.name) else -score if row.fewest else int(score)


def ranked(rows: Sequence[Row], scope: Scope, spaces: Spaces) -> Iterator[Spaces]:
    """The spaces in tied lots, best lot first. Valid for as long as the board does not change."""
    pending = [(spaces, 0)] if spaces else []
    while pending:
        lot, start = pending.pop()
        for depth in range(start, len(rows)):
            if not lot & lot - 1:
                break
            if (best := rows[depth].narrow(scope, lot) or lot) != lot:
                pending.append((lot & ~best, depth))
                lot = best
        yield lot
