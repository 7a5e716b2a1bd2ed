"""The one tabletop: all that can be asked of a saved game of any kind, each job done by a file beside this.

A snapshot is the JSON record of everything between two turns, the dice included. A turn is a function of
a snapshot and a list of answers.
"""

from collections.abc import Collection, Sequence

from emptychair.bot.pack.schema import Pack
from emptychair.core.chance import Dice, Ties
from emptychair.core.ledger import Line, Passage
from emptychair.core.questions import Answers
from emptychair.core.reading import Json
from emptychair.core.story import Story
from emptychair.core.trace import Record
from emptychair.core.view import Corrected, Form, NextStep, Outcome, PositionView, SetUp
from emptychair.rules.position import in_plain_words
from emptychair.rules.tabletop.corrections import check_cards, correct_snapshot
from emptychair.rules.tabletop.edition import Edition
from emptychair.rules.tabletop.following import deal_as_the_pack_has_it, with_new_tops
from emptychair.rules.tabletop.joining import emptied, joining_form, position_entered
from emptychair.rules.tabletop.mid_turn import correct_mid_turn, with_board_of
from emptychair.rules.tabletop.playing import next_step, play_step
from emptychair.rules.tabletop.snapshot import Sitting, write_snapshot
from emptychair.rules.tabletop.table_lines import table_lines


class Tabletop:
    def __init__(self, *editions: Edition) -> None:
        """The ways to play one game. The last is its usual one, and takes whatever no other claims."""
        self._editions = editions
        self.special_activities: Collection[str] = editions[-1].special_activities
        """The answers that begin a Special Activity."""

    def read(self, snapshot: object, pack: Pack | None = None) -> Sitting:
        return self._edition(snapshot).read(snapshot, pack)

    def checked(self, snapshot: object, pack: Pack) -> Json:
        """A snapshot from outside in its normal form. Raises UserError if it is bad."""
        return write_snapshot(self.read(snapshot, pack))

    # Beginning a game

    def set_up_choices(self) -> SetUp:
        return self._editions[-1].set_up_choices()

    def new(self, options: Json, pack: Pack, seed: int) -> Outcome:
        """A new game. Its report is the set-up, by space. Raises UserError for a bad option."""
        edition = self._edition(options)
        return self._laid_out(edition, edition.begin(options, pack, seed), pack, is_under_way=False)

    def adopt(self, position: object, pack: Pack, seed: int, seen: list[int] | None = None) -> Outcome:
        """A game that starts from a bare position. Raises UserError if the position is bad.

        `seen` is every card turned up so far, if that is known.
        """
        edition = self._edition(position)
        return self._laid_out(edition, edition.join(position, pack, seed, seen), pack, is_under_way=True)

    def empty_board(self, options: Json, pack: Pack) -> tuple[PositionView, Form]:
        """What the owner fills in to join a game: its spaces, and the fields of all that lies beside them."""
        edition = self._edition(options)
        sitting = emptied(edition.begin(options, pack, 0))
        glance = edition.viewer(sitting.match.rulebook).glance(sitting, pack)
        return glance, joining_form(glance.corrections, sitting.match.state.board)

    def join(self, options: Json, entered: Json, pack: Pack, seed: int) -> Outcome:
        """A new game that stands as `entered` on its empty board. Raises UserError if none could."""
        edition = self._edition(options)
        empty = emptied(edition.begin(options, pack, seed))
        # The form showed the tracks of one seed, and a bot may have rolled for its own.
        empty.match.state.tracks = edition.begin(options, pack, 0).match.state.tracks
        with in_plain_words():
            sitting = edition.join(position_entered(empty, entered), pack, seed, None)
        check_cards(sitting.match.state)
        sitting.components, sitting.match.deck.by_period = empty.components, empty.match.deck.by_period
        return self._laid_out(edition, sitting, pack, is_under_way=True)

    def _laid_out(self, edition: Edition, sitting: Sitting, pack: Pack, *, is_under_way: bool) -> Outcome:
        deal_as_the_pack_has_it(sitting, pack)
        sitting = with_new_tops(edition, sitting, pack)
        report = edition.set_up_report(sitting, pack, is_under_way=is_under_way)
        return Outcome(write_snapshot(sitting), [], report)

    # Playing

    def next_step(self, snapshot: Json) -> NextStep:
        edition = self._edition(snapshot)
        return next_step(edition, edition.read(snapshot, None))

    def play(
        self, snapshot: Json, pack: Pack, answers: Answers, dice: Dice = None, ties: Ties = None
    ) -> Outcome:
        """Take the next step, as far as the answers go. `dice` and `ties` script it, as in `step`."""
        return play_step(self._edition(snapshot), snapshot, pack, answers, dice, ties)

    # Correcting

    def correct(self, snapshot: Json, correction: Json, pack: Pack) -> Outcome:
        """Raises UserError if the correction is malformed, changes nothing or is impossible."""
        return correct_snapshot(self._edition(snapshot), snapshot, correction, pack)

    def correct_under_way(
        self, snapshot: Json, on_table: Json, markers: Json, correction: Json, pack: Pack
    ) -> Corrected:
        """The same in the middle of a turn, when the correction is to the map and tracks of `on_table`.

        `markers` has the tracks as the table was last told them.
        """
        return correct_mid_turn(self._edition(snapshot), snapshot, on_table, markers, correction, pack)

    # What the real table holds, and is told

    def as_on_table(self, snapshot: Json, on_table: Json) -> Json:
        """The first snapshot, with the map and the tracks of the second."""
        return write_snapshot(with_board_of(self._edition(snapshot), snapshot, on_table))

    def moment(self, snapshot: Json, trace: Sequence[Record]) -> Json:
        """The board as it stood once a turn from this snapshot had got as far as these records."""
        sitting = self.read(snapshot)
        for record in trace:
            sitting.match.state.repeat(record)
        return write_snapshot(sitting)

    def story(self, before: Json, after: Json, trace: Sequence[Record]) -> Story:
        """What mattered in the turn between two snapshots. One that only follows an edited map has none."""
        old, new = self.read(before).match, self.read(after).match
        if not trace or old.state.map.ids != new.state.map.ids:
            return Story()
        return new.rulebook.story(old.state, new.state, trace)

    def lines(self, passage: Passage[Json]) -> list[Line]:
        """What to tell the real table."""
        old_map, new_map, old, new = map(self.read, passage[:4])
        return table_lines(Passage(old_map, new_map, old, new, passage.undone, passage.done, passage.is_jump))

    # Looking

    def places(self, snapshot: Json) -> Collection[str]:
        """The ids that a change can give as its `space`, `origin` or `destination`."""
        return self.read(snapshot).match.state.map.places

    def position(self, snapshot: Json) -> Json:
        edition = self._edition(snapshot)
        return edition.position(edition.read(snapshot, None))

    def margins(self, snapshot: Json) -> dict[str, int]:
        """There are none where the scores are only on the table."""
        state = self.read(snapshot).match.state
        return state.margins() if state.board.is_kept else {}

    def glance(self, snapshot: Json, pack: Pack) -> PositionView:
        edition = self._edition(snapshot)
        sitting = edition.read(snapshot, pack)
        return edition.viewer(sitting.match.rulebook).glance(sitting, pack)

    def _edition(self, data: object) -> Edition:
        *others, usual = self._editions
        return next((one for one in others if isinstance(data, dict) and one.claims(data)), usual)
