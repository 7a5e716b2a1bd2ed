"""Gandhi at the table: with its board in the app, or guided with the board only on the table."""

from collections.abc import Collection, Sequence

from emptychair.bot.pack.schema import Pack
from emptychair.core.chance import Dice, Ties
from emptychair.core.ledger import Line, Passage
from emptychair.core.questions import Answers
from emptychair.core.reading import Json
from emptychair.core.trace import Record
from emptychair.core.view import Corrected, NextStep, Outcome, PositionView, SetUp
from emptychair.games.gandhi.tabletop.snapshot import has_board
from emptychair.games.gandhi.tabletop.with_board import BoardTabletop
from emptychair.games.guided.tabletop import GuidedTabletop
from emptychair.games.protocol import Tabletop

_BOARD, _GUIDED = BoardTabletop(), GuidedTabletop()


def _of(snapshot: object) -> Tabletop:
    return _BOARD if has_board(snapshot) else _GUIDED


def _for(start: object) -> Tabletop:
    """Only a game with its board has a scenario."""
    return _BOARD if isinstance(start, dict) and "scenario" in start else _GUIDED


class GandhiTabletop(GuidedTabletop):
    def places(self, snapshot: Json) -> Collection[str]:
        return _of(snapshot).places(snapshot)

    def set_up_choices(self) -> SetUp:
        return _BOARD.set_up_choices()

    def new(self, options: Json, pack: Pack, seed: int) -> Outcome:
        return _for(options).new(options, pack, seed)

    def adopt(self, position: object, pack: Pack, seed: int) -> Outcome:
        return _for(position).adopt(position, pack, seed)

    def checked(self, snapshot: object, pack: Pack) -> Json:
        return _of(snapshot).checked(snapshot, pack)

    def next_step(self, snapshot: Json) -> NextStep:
        return _of(snapshot).next_step(snapshot)

    def play(
        self, snapshot: Json, pack: Pack, answers: Answers, dice: Dice = None, ties: Ties = None
    ) -> Outcome:
        if has_board(snapshot):
            return _BOARD.play(snapshot, pack, answers)
        return _GUIDED.play(snapshot, pack, answers, dice, ties)

    def correct(self, snapshot: Json, correction: Json, pack: Pack) -> Outcome:
        return _of(snapshot).correct(snapshot, correction, pack)

    def correct_under_way(
        self, snapshot: Json, on_table: Json, markers: Json, correction: Json, pack: Pack
    ) -> Corrected:
        return _of(snapshot).correct_under_way(snapshot, on_table, markers, correction, pack)

    def as_on_table(self, snapshot: Json, on_table: Json) -> Json:
        return _of(snapshot).as_on_table(snapshot, on_table)

    def moment(self, snapshot: Json, trace: Sequence[Record]) -> Json:
        return _of(snapshot).moment(snapshot, trace)

    def lines(self, passage: Passage[Json]) -> list[Line]:
        return _of(passage.new_map).lines(passage)

    def position(self, snapshot: Json) -> Json:
        return _of(snapshot).position(snapshot)

    def margins(self, snapshot: Json) -> dict[str, int]:
        return _of(snapshot).margins(snapshot)

    def glance(self, snapshot: Json, pack: Pack) -> PositionView:
        return _of(snapshot).glance(snapshot, pack)
