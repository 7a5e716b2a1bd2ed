"""Picks a space with a column that the app may not be able to follow alone.

It picks by itself where what is unknown cannot matter, and otherwise asks on one screen.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from emptychair.bot.language.expressions import Expression
from emptychair.bot.pack.columns import Row
from emptychair.bot.pack.fields import MAX_SPACES
from emptychair.bot.pack.status import USABLE
from emptychair.bot.play.columns import choose
from emptychair.core.grammar import capitalised
from emptychair.core.questions import Choice
from emptychair.core.records import OwnerPicked, Told
from emptychair.core.spaces import NO_SPACES, Space, Spaces, each, holds, set_of
from emptychair.rules.bot.facts import ELSEWHERE, Facts
from emptychair.rules.bot.ranges import ANYTHING, Range, all_of, written
from emptychair.rules.owner import StepHandedOver

FEW = tuple(Choice(str(count), str(count)) for count in range(2, 7))
"""The usual answers to how many things tie."""

_TIE = Choice("!tie", "Several tie: roll between them")
_ALL_TIE = Choice("!all", "They all tie")
_UNLISTED = Choice("!elsewhere", "A space that is not listed")
_UNLISTED_TIE = Choice("!count", "Unlisted spaces tie: roll between them", then=FEW)
_WALK = Choice("!walk", "Walk me through it")
_BY_HAND = Choice("!step", "I did it myself: this step")
_NONE = "!none"
_SAME_AS = "!same:"


@dataclass
class Wanted:
    """A space to find."""

    about: str
    among: Spaces
    """Those that might qualify."""
    column: list[Row] | None
    """None stands for a column that only the box has."""
    is_entered: bool
    """Whether the pack has all of that column."""
    tests: Sequence[Expression] = ()
    """What a space must pass."""
    is_exact: bool = True
    """Whether the tests are all that a space needs, so that the rules have nothing to add."""
    lines: Sequence[str] = ()
    none: str = "No space qualifies"
    entry: tuple[str, ...] = ()
    """The part of the pack that would hold the column, if that is not a column of the faction's."""
    source: object = None
    """The instruction and step that want it, for a program that answers in the owner's place."""
    legal: Spaces = NO_SPACES
    """Any others that the rules allow, which only an overrule leads to."""


def pick_space(facts: Facts, wanted: Wanted) -> Space | None:
    """None if no space qualifies. Raises StepHandedOver if the owner finishes the step on the table."""
    facts.among = wanted.among
    return _Picking(facts, wanted).pick()


def space_name(facts: Facts, space: Space) -> str:
    return "The space that you chose" if space == ELSEWHERE else facts.state.map.names[space]


def roll_between(facts: Facts) -> str:
    """Break a tie between things that only the owner can name."""
    tied = facts.owner.count("tied", "How many tie? Count them in alphabetical order.", 2, MAX_SPACES)
    winner = facts.chance.tie(range(tied), [str(number + 1) for number in range(tied)], of_spaces=False)
    text = f"Take number {winner + 1} of the {tied} that tie, in alphabetical order"
    if not facts.state.board.is_kept:
        facts.trace.add(Told(None, "Tie", text))
    return text


class _Picking:
    def __init__(self, facts: Facts, wanted: Wanted) -> None:
        self._facts, self._wanted = facts, wanted
        self._sheet, self._owner, self._pack = facts.sheet, facts.owner, facts.pack
        self._named = [row.column for row in wanted.column or () if row.column]
        self._is_whole = wanted.is_entered
        rows = [row for part in wanted.column or () for row in self._rows_of(part)]
        self._rows = [row for row in rows if not row.when or self._sheet.holds(row.when.node) is not False]
        open_tests = [test.node for test in wanted.tests if not facts.knows(test)]
        self._where = all_of(*open_tests) if open_tests else None
        self._could_be_elsewhere = holds(wanted.among, ELSEWHERE)
        self._open = [space for space in each(wanted.among) if space != ELSEWHERE]
        self._sure = {
            space for space in self._open if self._sheet.holds(all_of(self._where), space) and wanted.is_exact
        }

    def _rows_of(self, part: Row) -> Sequence[Row]:
        if not part.column:
            return [part]
        if same := self._owner.recall(("columns", self._facts.faction, part.column)):
            self._is_whole |= len(self._named) == 1
        return self._pack.column(self._facts.faction, same[0]["column"] if same else part.column)

    def pick(self) -> Space | None:
        if self._is_sure_of_everything():
            return self._by_the_column(self._wanted.among)
        left, settled = self._narrowed()
        if not self._could_be_elsewhere:
            if not left:
                return None
            is_decided = len(left) == 1 or (self._is_whole and settled == len(self._rows))
            if is_decided and self._sure.issuperset(left):
                return self._by_the_column(set_of(self._sure))
        return self._ask(left, 0 if self._could_be_elsewhere else settled)

    def _by_the_column(self, spaces: Spaces) -> Space:
        return choose(self._rows, self._facts, spaces, self._wanted.about, legal=self._wanted.legal)

    def _is_sure_of_everything(self) -> bool:
        knows = self._facts.knows
        return (
            self._is_whole
            and 0 < len(self._sure) == self._wanted.among.bit_count()
            and all(knows(row.score) and (not row.when or knows(row.when)) for row in self._rows)
        )

    def _score(self, row: Row, space: Space) -> Range:
        is_certain = not row.when or self._sheet.holds(row.when.node)
        return self._sheet.span(row.score.node, space) if is_certain else ANYTHING

    def _narrowed(self) -> tuple[list[Space], int]:
        """The spaces that could still win, and how many rows cannot part them."""
        left = self._open
        for index, row in enumerate(self._rows if self._is_whole else ()):
            if len(left) < 2:
                return left, index
            scores = {space: self._score(row, space) for space in left}
            floor = max((scores[space][0] for space in left if space in self._sure), default=ANYTHING[0])
            left = [space for space in left if scores[space][1] >= floor]
            if len({end for space in left for end in scores[space]}) > 1:
                return left, index
        return left, len(self._rows) if self._is_whole else 0

    # The screen

    def _ask(self, left: list[Space], settled: int) -> Space | None:
        facts, wanted = self._facts, self._wanted
        rows = self._rows[settled:] if self._is_whole else []
        entry = wanted.entry or ("column", facts.faction, *self._named[:1])
        answer = self._owner.pick(
            self._purpose(),
            f"{wanted.about.rstrip('?')}{'?' if wanted.about.endswith('?') else ': which space?'}",
            [*self._spaces(left, rows), *self._other_choices(left)],
            self._lines(settled),
            ties=True,
            entry=() if self._is_whole else entry,
            subject=(wanted, rows),
        )
        if answer.startswith(_SAME_AS):
            same = [{"column": answer.removeprefix(_SAME_AS)}]
            self._owner.learn(("columns", facts.faction, self._named[0]), same)
            return _Picking(facts, wanted).pick()
        if answer == _NONE:
            return None
        match answer:
            case _BY_HAND.id:
                raise StepHandedOver
            case _UNLISTED.id:
                return ELSEWHERE
            case _UNLISTED_TIE.id:
                roll_between(facts)
                return ELSEWHERE
            case _WALK.id:
                return self._settle(self._walk(left, rows))
            case _ALL_TIE.id:
                return self._settle(left)
            case _TIE.id:
                return self._settle(self._among("tie", left, "Which spaces tie?", least=1))
        return self._settle([facts.state.map.index[id] for id in answer.split(",")])

    def _purpose(self) -> str:
        """An answer holds for as long as the column and the tests stay the same."""
        rows = (written(row.score.node) for row in self._rows)
        return "/".join(["column", *self._named, *rows, written(all_of(self._where))])

    def _spaces(self, left: list[Space], rows: Sequence[Row]) -> list[Choice]:
        """The likeliest first."""
        places = self._facts.state.map
        ranks = {space: [-self._score(row, space)[1] for row in rows] for space in left}
        return [
            Choice(places.ids[space], places.names[space], self._known(rows, space), is_space=True)
            for space in sorted(left, key=ranks.__getitem__)
        ]

    def _other_choices(self, left: list[Space]) -> list[Choice]:
        choices = [_TIE] if len(left) > 1 else []
        if len(left) > 1 and self._sure.issuperset(left) and not self._could_be_elsewhere:
            choices.append(_ALL_TIE)
        if self._could_be_elsewhere:
            choices += [_UNLISTED, _UNLISTED_TIE]
        if not self._sure:
            choices.append(Choice(_NONE, self._wanted.none))
        if self._is_whole and len(left) > 1:
            choices.append(_WALK)
        if not self._facts.state.board.is_kept:
            choices.append(_BY_HAND)
        if not self._is_whole and len(self._named) == 1:
            choices += (
                Choice(_SAME_AS + name, f"It is my column “{name}”", "from now on")
                for name in entered_columns(self._facts)
                if not self._pack.is_part_of(self._facts.faction, self._named[0], name)
            )
        return choices

    def _lines(self, settled: int) -> list[str]:
        lines = list(self._wanted.lines)
        if self._where and self._where.op != "number":
            rules = "" if self._wanted.is_exact else ", and only if the rules allow it"
            lines.append(f"Only a space that {self._sheet.of_a_space(self._where)}{rules}")
        if not self._is_whole:
            column = f"the column “{self._named[0]}”" if self._named else "the column"
            known = " The app knows only this much:" if self._rows else ""
            lines.append(f"Read {column} from the box.{known}")
        elif not self._rows:
            lines.append("All such spaces tie.")
        for index, row in enumerate(self._rows):
            only = f", only if {self._sheet.words(row.when.node)}" if row.when else ""
            applied = " (applied)" if index < settled else ""
            lines.append(f"Row {index + 1}: {capitalised(row.text)}{only}{applied}")
        return lines

    def _known(self, rows: Sequence[Row], space: Space) -> str:
        """What the owner has said of a space, out of the facts that the rows read."""
        names = dict.fromkeys(part.name for row in rows for part in row.score.node.walk())
        said = []
        for name in filter(self._facts.unknown.__contains__, names):
            fact = self._pack.facts.get(name)
            if fact and fact.about == "space" and (value := self._sheet.value(name, space)) is not None:
                said.append(f"{fact.name} {fact.shown(value)}")
        return ", ".join(said)

    # Row by row

    def _among(self, about: str, spaces: list[Space], heading: str, least: int = 0) -> list[Space]:
        places = self._facts.state.map
        labels = {places.ids[space]: places.names[space] for space in spaces}
        return [places.index[id] for id in self._owner.several(f"spaces/{about}", heading, labels, least)]

    def _walk(self, left: list[Space], rows: Sequence[Row]) -> list[Space]:
        sheet = self._sheet
        if unsure := [space for space in left if space not in self._sure]:
            needs = f" (it {sheet.of_a_space(self._where)})" if self._where else ""
            heading = f"{self._wanted.about}: which of these spaces qualify{needs}?"
            chosen = self._among(written(all_of(self._where)), unsure, heading)
            left = [space for space in left if space in self._sure or space in chosen]
        for row in rows:
            if len(left) > 1 and (not row.when or sheet.ask_whether(row.when.node, capitalised(row.text))):
                left = self._best_by(row, left)
        return left

    def _best_by(self, row: Row, spaces: list[Space]) -> list[Space]:
        sheet = self._sheet
        for name in sorted(row.score.names & self._facts.unknown):
            if name in self._pack.facts and self._pack.facts[name].permanent:
                for space in (space for space in spaces if sheet.value(name, space) is None):
                    sheet.ask_fact(name, space)
        scores = {space: sheet.exactly(row.score.node, space) for space in spaces}
        if None in scores.values():
            heading = f"{capitalised(row.text)}: which of these? With none, all stay."
            return self._among(written(row.score.node), spaces, heading) or spaces
        best = max(score or 0 for score in scores.values())
        return [space for space in spaces if scores[space] == best]

    def _settle(self, tied: list[Space]) -> Space | None:
        if not tied:
            return None
        facts, tied = self._facts, sorted(tied)
        space = facts.chance.tie(tied, facts.ids)
        ids = [facts.ids[other] for other in tied]
        facts.trace.add(OwnerPicked(self._wanted.about, ids, facts.ids[space]))
        return space


def entered_columns(facts: Facts) -> list[str]:
    """The names of those of the bot's columns that the app can follow."""
    pack, found = facts.pack, []
    for whose in (facts.faction, "all"):
        columns = pack.columns.get(whose, {})
        found += [name for name in columns if pack.level(f"columns.{whose}.{name}", columns[name]) in USABLE]
    return list(dict.fromkeys(found))
