"""Priority columns: each row narrows the candidates, and chance breaks the last tie."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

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
    tied, applied, is_traced = spaces, [], scope.trace.on
    for row in rows:
        if not tied & tied - 1:
            break
        left = row.narrow(scope, tied) or tied
        if is_traced and (not row.when or row.when.at(scope)):
            applied.append((row, tied, left))
        tied = left
    if is_traced:
        steps, runner_up = _told(applied, rows, scope)
        wanted = of_a_space(test) if test and not spaces & spaces - 1 else ""
        pick = SpacePicked(about, _ids(scope, spaces), steps, "", *runner_up, wanted, scope.faction)
        return _recorded(pick, scope, tied, spaces | legal)
    return scope.chance.tie(each(tied), scope.ids, about) if tied & tied - 1 else Space(tied.bit_length() - 1)


def take_as_planned(scope: Scope, space: Space, about: str, legal: Spaces = NO_SPACES) -> Space:
    """A space that a plan names needs no column. A referee may still overrule it."""
    if not scope.trace.on:
        return space
    pick = SpacePicked(about, [scope.ids[space]], [], "", faction=scope.faction, is_planned=True)
    return _recorded(pick, scope, 1 << space, 1 << space | legal)


def _recorded(pick: SpacePicked, scope: Scope, tied: Spaces, legal: Spaces) -> Space:
    """Settle and record a pick that lacks only its space."""
    if scope.trace.referee and legal & legal - 1:
        return scope.refereed(pick, tied, legal)
    chosen = scope.chance.tie(each(tied), scope.ids, pick.about)
    scope.trace.add(replace(pick, space=scope.ids[chosen]))
    return chosen


def _ids(scope: Scope, spaces: Spaces) -> list[str]:
    return [scope.ids[space] for space in each(spaces)]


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
            second, *level = each(next(ranked(onward, scope, given & ~left)))
            return steps, (scope.ids[second], _value(row, row.score.at(scope, second)), len(level))
    return steps, (None, None, 0)


def _step(row: Row, scope: Scope, given: Spaces, left: Spaces) -> RowApplied:
    best, unfit = row.score.at(scope, each(left)[0]), None
    matched = best > 0 if row.prefer else best != LAST
    if row.among and (dropped := given & ~left):
        unfit = _ids(scope, dropped & ~row.among.passing(scope, dropped))
    return RowApplied(row.text, matched, _value(row, best), _ids(scope, left), row, unfit)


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
