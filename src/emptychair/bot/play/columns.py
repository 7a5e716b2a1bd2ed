"""Priority columns: each row narrows the candidates, and chance breaks the last tie."""

from collections.abc import Iterator, Sequence

from emptychair.bot.language.expressions import Expression
from emptychair.bot.language.scope import Scope
from emptychair.bot.language.wording import of_a_space
from emptychair.bot.pack.columns import LAST, Row
from emptychair.core.records import RowApplied, SpacePicked
from emptychair.core.spaces import NO_SPACES, Space, Spaces, each


def choose(
    rows: Sequence[Row],
    scope: Scope,
    spaces: Spaces,
    about: str,
    test: Expression | None = None,
    legal: Spaces = NO_SPACES,
) -> Space:
    """The best of some spaces. `about` says what it is wanted for, and `test` is what they have passed.

    A referee may overrule the pick with another of them, or with any that is `legal` by the rules.
    """
    tied, applied = spaces, []
    for row in rows:
        if not tied & tied - 1:
            break
        left = row.narrow(scope, tied) or tied
        if scope.trace.on and (not row.when or row.when.at(scope)):
            applied.append((row, tied, left))
        tied = left
    if not scope.trace.on:
        if tied & tied - 1:
            return scope.chance.tie(each(tied), scope.ids, about)
        return Space(tied.bit_length() - 1)
    ids, (steps, runner_up) = scope.ids, _told(applied, rows, scope)
    candidates = [ids[space] for space in each(spaces)]
    wanted = of_a_space(test) if test and len(candidates) == 1 else ""

    def picked(space: Space) -> SpacePicked:
        return SpacePicked(about, candidates, steps, ids[space], *runner_up, wanted, scope.faction)

    if scope.trace.referee and (spaces | legal).bit_count() > 1:
        return scope.refereed(picked(each(tied)[0]), tied, spaces | legal)
    scope.trace.add(picked(chosen := scope.chance.tie(each(tied), ids, about)))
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
            with scope.without_questions():
                second, *level = each(next(ranked(onward, scope, given & ~left)))
                return steps, (scope.ids[second], _value(row, row.score.at(scope, second)), len(level))
    return steps, (None, None, 0)


def _step(row: Row, scope: Scope, given: Spaces, left: Spaces) -> RowApplied:
    best, unfit = row.score.at(scope, each(left)[0]), None
    matched = best > 0 if row.prefer else best != LAST
    if row.among and (dropped := given & ~left):
        with scope.without_questions():
            unfit = [scope.ids[space] for space in each(dropped & ~row.among.passing(scope, dropped))]
    kept = [scope.ids[space] for space in each(left)]
    return RowApplied(row.text, matched, _value(row, best), kept, row, unfit)


def _value(row: Row, score: int) -> int | None:
    return None if row.prefer or score == LAST else -score if row.fewest else int(score)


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
