"""What a game must offer to be played at the table.

A snapshot is the game's own JSON record of everything between two turns, its dice included. A turn
is a function of a snapshot and a list of answers.
"""

from collections.abc import Collection, Sequence
from typing import Protocol

from emptychair.bot.pack.schema import Pack
from emptychair.core.ledger import Line, Passage
from emptychair.core.questions import Answers
from emptychair.core.reading import Json
from emptychair.core.trace import Record
from emptychair.core.view import Corrected, NextStep, Outcome, PositionView, SetUp


class Tabletop(Protocol):
    special_activities: Collection[str]
    """The answers that begin a Special Activity."""

    def places(self, snapshot: Json) -> Collection[str]:
        """The ids that a change can give as its `space`, `origin` or `destination`."""

    def set_up_choices(self) -> SetUp: ...

    def new(self, options: Json, pack: Pack, seed: int) -> Outcome:
        """A new game. Its report is the set-up, by space. Raises UserError for a bad option."""

    def adopt(self, position: object, pack: Pack, seed: int) -> Outcome:
        """A game that starts from a bare position. Raises UserError if the position is bad."""

    def checked(self, snapshot: object, pack: Pack) -> Json:
        """A snapshot from outside in its normal form. Raises UserError if it is bad."""

    def next_step(self, snapshot: Json) -> NextStep: ...

    def play(self, snapshot: Json, pack: Pack, answers: Answers) -> Outcome:
        """Take the next step, as far as the answers go."""

    def correct(self, snapshot: Json, correction: Json, pack: Pack) -> Outcome:
        """Raises UserError if the correction is malformed, changes nothing or is impossible."""

    def correct_under_way(
        self, snapshot: Json, on_table: Json, markers: Json, correction: Json, pack: Pack
    ) -> Corrected:
        """The same in the middle of a turn, when the correction is to the map and tracks of `on_table`.

        `markers` has the tracks as the table was last told them.
        """

    def as_on_table(self, snapshot: Json, on_table: Json) -> Json:
        """The first snapshot, with the map and the tracks of the second."""

    def moment(self, snapshot: Json, trace: Sequence[Record]) -> Json:
        """The board as it stood once a turn from this snapshot had got as far as these records."""

    def lines(self, passage: Passage[Json]) -> list[Line]:
        """What to tell the real table."""

    def position(self, snapshot: Json) -> Json: ...

    def margins(self, snapshot: Json) -> dict[str, int]: ...

    def glance(self, snapshot: Json, pack: Pack) -> PositionView: ...
