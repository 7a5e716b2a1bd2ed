"""Picks a space with a column: by itself if the sheet allows, and otherwise on one screen."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from emptychair.bot.language.syntax import Node
from emptychair.bot.pack.columns import Row
from emptychair.bot.pack.fields import MAX_SPACES
from emptychair.bot.play.columns import choose
from emptychair.core.grammar import capitalised
from emptychair.core.questions import Choice
from emptychair.core.records import OwnerPicked, Told
from emptychair.core.spaces import Space, set_of
from emptychair.games.guided.owner import Owner
from emptychair.games.guided.sheet import ANYTHING, Range, Sheet, all_of

ELSEWHERE: Space = Space(-1)
"""A space that the pack does not list."""

_TIE = Choice("!tie", "Several tie: roll between them")
_UNLISTED = Choice("!elsewhere", "A space that is not listed")
_FEW = tuple(Choice(str(count), str(count)) for count in range(2, 7))
_UNLISTED_TIE = Choice("!count", "Unlisted spaces tie: roll between them", then=_FEW)
_WALK = Choice("!walk", "Walk me through it")


class StepByHandError(Exception):
    """The owner has finished this instruction on the table."""


@dataclass
class Wanted:
    """A space to find."""

    about: str
    column: list[Row] | None
    """None stands for a column that only the box has."""
    where: Node | None = None
    is_exact: bool = False
    """Whether `where` is all that a space needs, so that the rules have nothing to add."""
    used: set[Space] = field(default_factory=set)
    lines: Sequence[str] = ()
    none: str = "No space qualifies"
    source: object = None
    """The instruction and step, or the Event's option, that wants it."""
    entry: tuple[str, ...] = ()
    """The part of the pack that would hold the column, if that is not a column of the faction's."""


def row_words(sheet: Sheet, row: Row) -> str:
    return capitalised(row.text) + (f", only if {sheet.words(row.when.node)}" if row.when else "")


def name_of(sheet: Sheet, space: Space) -> str:
    return "The space that you chose" if space == ELSEWHERE else sheet.names[space]


def pick_space(owner: Owner, wanted: Wanted) -> Space | None:
    """None if no space qualifies."""
    return _Picking(owner, wanted).pick()


class _Picking:
    def __init__(self, owner: Owner, wanted: Wanted) -> None:
        self._owner, self._wanted = owner, wanted
        sheet = self._sheet = owner.sheet
        self._is_whole = wanted.column is not None and sheet.pack.has_whole(sheet.faction, wanted.column)
        # The pack caches a column's rows by the list's identity, so it is given only its own lists.
        rows = [
            row
            for part in wanted.column or ()
            for row in (sheet.pack.column(sheet.faction, part.column) if part.column else [part])
        ]
        self._rows = [row for row in rows if not row.when or sheet.holds(row.when.node) is not False]
        where = all_of(wanted.where)
        verdicts = {space: sheet.holds(where, space) for space in sheet.spaces if space not in wanted.used}
        self._open = [space for space, verdict in verdicts.items() if verdict is not False]
        self._sure = {space for space in self._open if verdicts[space] and wanted.is_exact}
        self._could_be_elsewhere = not sheet.has_every_space and sheet.holds(where) is not False

    def pick(self) -> Space | None:
        left, settled = self._narrowed()
        if not self._could_be_elsewhere:
            if not left:
                return None
            is_decided = len(left) == 1 or (self._is_whole and settled == len(self._rows))
            if is_decided and self._sure.issuperset(left):
                return choose(self._rows, self._sheet, set_of(self._sure), self._wanted.about)
        return self._ask(left, settled)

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

    def _ask(self, left: list[Space], settled: int) -> Space | None:
        sheet, wanted = self._sheet, self._wanted
        if self._could_be_elsewhere:
            settled = 0
        rows = self._rows[settled:] if self._is_whole else []
        scores = {space: [self._score(row, space) for row in rows] for space in left}
        shown = sorted(left, key=lambda space: [-high for _, high in scores[space]])
        choices = [Choice(sheet.ids[s], sheet.names[s], self._known(rows, s), is_space=True) for s in shown]
        choices += [_TIE] * (len(left) > 1) + [_UNLISTED, _UNLISTED_TIE] * self._could_be_elsewhere
        choices += [Choice("!none", wanted.none)] * (not self._sure)
        choices += [_WALK] * (self._is_whole and len(left) > 1)
        choices.append(Choice("!step", "I did it myself: this step"))
        named = [row.column for row in wanted.column or () if row.column]
        lines, idle = self._lines(settled), ("Only where: the rules allow it", wanted.about)
        answer = self._owner.pick(
            "column",
            f"{wanted.about}: which space?",
            choices,
            lines,
            title="Which space does the column pick?" * (wanted.about == "Pick"),
            shown=[line for line in lines if line not in idle],
            ties=True,
            entry=() if self._is_whole else wanted.entry or ("column", sheet.faction, *named[:1]),
            subject=(wanted, rows),
        )
        match answer:
            case "!none":
                return None
            case "!step":
                raise StepByHandError
            case _UNLISTED.id:
                return ELSEWHERE
            case _UNLISTED_TIE.id:
                roll_between(self._owner)
                return ELSEWHERE
            case _WALK.id:
                return self._settle(self._walk(left, rows))
            case _TIE.id:
                return self._settle(self._among(left, "Which spaces tie?", least=1))
        return self._settle([Space(sheet.ids.index(id)) for id in answer.split(",")])

    def _lines(self, settled: int) -> list[str]:
        sheet, wanted = self._sheet, self._wanted
        lines = list(wanted.lines)
        needs = [sheet.words(wanted.where)] if wanted.where else []
        if needs := needs + ["the rules allow it"] * (not wanted.is_exact):
            lines.append(f"Only where: {', and '.join(needs)}")
        if not self._is_whole:
            lines.append(
                "Read the column from the box." + " The app knows only this much:" * bool(self._rows)
            )
        elif not self._rows:
            lines.append("All such spaces tie.")
        for index, row in enumerate(self._rows):
            lines.append(f"Row {index + 1}: {row_words(sheet, row)}" + " (applied)" * (index < settled))
        return lines

    def _known(self, rows: Sequence[Row], space: Space) -> str:
        """What the sheet says of a space, out of the facts that the rows read."""
        sheet, facts = self._sheet, self._sheet.pack.facts
        names = dict.fromkeys(
            part.name for row in rows for part in row.score.node.walk() if part.name in facts
        )
        values = ((facts[name], sheet.value(name, space)) for name in names if facts[name].about == "space")
        return ", ".join(f"{fact.name} {fact.shown(value)}" for fact, value in values if value is not None)

    def _among(self, spaces: list[Space], heading: str, least: int = 0) -> list[Space]:
        sheet = self._sheet
        labels = {sheet.ids[space]: sheet.names[space] for space in spaces}
        return [Space(sheet.ids.index(id)) for id in self._owner.several("spaces", heading, labels, least)]

    def _walk(self, left: list[Space], rows: Sequence[Row]) -> list[Space]:
        sheet, where = self._sheet, self._wanted.where
        if unsure := [space for space in left if space not in self._sure]:
            needs = f" ({sheet.words(where)})" if where else ""
            chosen = self._among(unsure, f"{self._wanted.about}: which of these spaces qualify{needs}?")
            left = [space for space in left if space in self._sure or space in chosen]
        for row in rows:
            if len(left) < 2:
                break
            if row.when and not self._owner.holds(row.when.node, capitalised(row.text)):
                continue
            for name in dict.fromkeys(part.name for part in row.score.node.walk()):
                if name in sheet.pack.facts and sheet.pack.facts[name].permanent:
                    for space in (space for space in left if sheet.value(name, space) is None):
                        self._owner.tells(name, space)
            scores = {space: sheet.exactly(row.score.node, space) for space in left}
            if None in scores.values():
                left = (
                    self._among(left, f"{capitalised(row.text)}: which of these? With none, all stay.")
                    or left
                )
            else:
                best = max(score or 0 for score in scores.values())
                left = [space for space in left if scores[space] == best]
        return left

    def _settle(self, tied: list[Space]) -> Space | None:
        if not tied:
            return None
        sheet, tied = self._sheet, sorted(tied)
        space = sheet.chance.tie(tied, sheet.ids)
        ids = [sheet.ids[other] for other in tied]
        sheet.trace.add(OwnerPicked(self._wanted.about, ids, sheet.ids[space]))
        return space


def roll_between(owner: Owner) -> str:
    """Break a tie between things that only the owner can name."""
    tied = owner.count("tied", "How many tie? Count them in alphabetical order.", 2, MAX_SPACES)
    winner = owner.sheet.chance.tie(range(tied), [str(number + 1) for number in range(tied)])
    text = f"Take number {winner + 1} of the {tied} that tie, in alphabetical order"
    owner.sheet.trace.add(Told(None, "Tie", text))
    return text
