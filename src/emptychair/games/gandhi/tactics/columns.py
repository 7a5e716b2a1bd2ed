"""A bot's columns on the board. The owner judges any row or column that the app cannot."""

from collections.abc import Sequence
from typing import cast

from emptychair.bot.language.headings import heading_among
from emptychair.bot.language.scope import Scope
from emptychair.bot.pack.columns import Row
from emptychair.bot.pack.status import USABLE
from emptychair.bot.play.columns import ranked
from emptychair.core.grammar import capitalised
from emptychair.core.questions import Choice
from emptychair.core.spaces import NO_SPACES, Space, Spaces, each, holds
from emptychair.games.gandhi.box.owner import Owner
from emptychair.games.gandhi.tactics.facts import Facts

_TIE, _ALL = Choice("!tie", "Several tie: roll between them"), Choice("!all", "They all tie")
_SAME_AS = "!same:"


class Columns:
    def __init__(self, owner: Owner, facts: Facts) -> None:
        self._owner, self._facts, self._faction = owner, facts, facts.faction
        self._rows: dict[str, Sequence[Row]] = {}

    def entered(self) -> list[str]:
        """The names of those that the app can follow."""
        return [name for name in self._owner.pack.column_names(self._faction) if self._given(name)]

    def rows(self, column: Sequence[Row]) -> list[Row]:
        return [
            row for part in column for row in (self.named(part.column) if part.column else [self._row(part)])
        ]

    def named(self, title: str) -> Sequence[Row]:
        names = self._owner.pack.column_names(self._faction)
        name = heading_among(names, title) or title
        if name not in self._rows:
            given = self._given(name)
            self._rows[name] = self.rows(given) if given else [cast(Row, _Judged(self, column=name))]
        return self._rows[name]

    def best_by_owner(self, spaces: Spaces, words: str, column: str) -> Spaces:
        """`column` is the name of one that the pack lacks. The owner may say that it is one that it has."""
        owner, atlas, entry = self._owner, self._facts.state.map, ("columns", self._faction, column)
        if not (column and owner.recall(entry)):
            labels = {atlas.ids[space]: atlas.names[space] for space in each(spaces)}
            choices = [*(Choice(id, name, is_space=True) for id, name in labels.items()), _TIE, _ALL]
            choices += [
                Choice(_SAME_AS + name, f"It is my column “{name}”", "from now on")
                for name in self.entered()
                if column
            ]
            heading = f"Read the column “{column}” from the box. Which space does it pick?"
            heading = heading if column else f"{capitalised(words)}: which of these is best?"
            answer = owner.pick(
                "column", heading, choices, ties=True, entry=("column", *entry[1:]) if column else ()
            )
            if not answer.startswith(_SAME_AS):
                tied = (
                    owner.several("spaces", "Which spaces tie?", labels, 1)
                    if answer == _TIE.id
                    else answer.split(",")
                )
                return spaces if answer == _ALL.id else atlas.named(*tied)
            owner.learn(entry, [{"column": answer.removeprefix(_SAME_AS)}])
        return next(ranked(self.named(owner.recall(entry)[0]["column"]), self._facts, spaces))

    def _given(self, name: str) -> list[Row]:
        pack = self._owner.pack
        whose = self._faction if name in pack.columns.get(self._faction, {}) else "all"
        rows = pack.columns.get(whose, {}).get(name, [])
        return rows if pack.level(f"columns.{whose}.{name}", rows) in USABLE else []

    def _row(self, row: Row) -> Row:
        return cast(Row, _Judged(self, row)) if self._facts.needs_judging(row.score.node) else row


class _Judged:
    """Stands in for a row. Its score is 1 for the spaces that the owner last picked."""

    prefer, fewest, when = True, None, None

    def __init__(self, columns: Columns, row: Row | None = None, column: str = "") -> None:
        self._columns, self._row, self._column, self.score = columns, row, column, self
        self.text = row.text if row else f"the column “{column}”, as you read it"
        self._answers: dict[tuple[Spaces, object], Spaces] = {}
        self._best = NO_SPACES

    def narrow(self, scope: Scope, spaces: Spaces) -> Spaces:
        if scope.is_musing or (self._row and self._row.when and not self._row.when.at(scope)):
            return NO_SPACES
        key = spaces, tuple(scope.cells)
        if key not in self._answers:
            self._answers[key] = self._columns.best_by_owner(spaces, self.text, self._column)
        self._best = self._answers[key]
        return self._best

    def at(self, scope: Scope, space: Space) -> int:
        return holds(self._best, space)
