"""A table of move priorities: what stays in an origin, and what moves."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, cached_property, reduce
from operator import and_

from emptychair.bot.language.expressions import Expression
from emptychair.bot.language.scope import Scope
from emptychair.bot.pack.columns import Column
from emptychair.bot.pack.fields import BoardFact, Faction, KindsField, SpaceFact, SpaceRoll
from emptychair.core.groups import ANY_KIND, Group, Kinds
from emptychair.core.reading import Model
from emptychair.core.spaces import ANY_SPACE, Space, Spaces

_Test = Callable[[Scope, Space, Group], int]


class MoveRow(Model):
    """Adds pieces one at a time to those that stay, or to those that arrive, until a test holds.

    `when` and `until` see the space with just the pieces settled so far.
    """

    says: str
    factions: list[Faction] | None = None
    during: BoardFact | None = None
    toward: SpaceFact | None = None
    """A test of the destination as it stands."""
    when: SpaceRoll | None = None
    pieces: KindsField = ANY_KIND
    until: SpaceFact | None = None
    at_most: int | None = None
    if_possible: bool = False
    """Skip the row if all the pieces together would not be enough."""

    @cached_property
    def rule(self) -> "MoveRule":
        dice = self.when if self.when and self.when.rolls else None
        (when_in, when), (toward_any_of, toward) = _split(None if dice else self.when), _split(self.toward)
        until, during = (test.of if test else None for test in (self.until, self.during))
        return MoveRule(
            self.pieces,
            when_in,
            when,
            until,
            self.if_possible,
            dice,
            self.at_most,
            self.says,
            toward_any_of,
            toward,
            during,
        )


def _split(test: Expression | None) -> tuple[Spaces, _Test | None]:
    """The spaces to which the map confines a test, and what else there is to ask of them."""
    if test is None:
        return ANY_SPACE, None
    clauses = test.parts if test.node.op == "and" else [test]
    known = [clause.printed_spaces for clause in clauses if clause.printed_spaces is not None]
    return reduce(and_, known, ANY_SPACE), None if len(known) == len(clauses) else test.of


@dataclass(frozen=True, slots=True, eq=False)
class MoveRule:
    """A row with its tests compiled, since the innermost loop of a move reads it."""

    pieces: Kinds
    when_in: Spaces
    when: _Test | None
    until: _Test | None
    if_possible: bool
    dice: Expression | None
    """The row's `when`, if that rolls."""
    at_most: int | None
    says: str
    toward_any_of: Spaces
    toward: _Test | None
    during: _Test | None


class MoveTable(Model):
    origins: SpaceFact | None = None
    origin_column: Column
    keep: dict[str, MoveRow] = {}
    move: dict[str, MoveRow] = {}
    another_origin: SpaceFact | None = None
    """Without this test, origins are taken for as long as the destination wants more."""

    @cached_property
    def rules_of(self) -> Callable[[str, bool], tuple[list[MoveRule], list[MoveRule]]]:
        return cache(self._rules_of)

    def _rules_of(self, faction: str, keeps_what_it_can: bool) -> tuple[list[MoveRule], list[MoveRule]]:
        """A faction's rows for what stays, and for what moves.

        Unless it `keeps_what_it_can`, a Keep that does not say otherwise is ignored if it cannot be met.
        """
        keep, move = (
            [row for row in rows.values() if row.factions is None or faction in row.factions]
            for rows in (self.keep, self.move)
        )
        stays = [
            row.rule
            if keeps_what_it_can or "if_possible" in row.model_fields_set
            else replace(row.rule, if_possible=True)
            for row in keep
        ]
        return stays, [row.rule for row in move]
