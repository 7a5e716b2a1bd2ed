"""Taking a saved game forward, one step or one answer at a time."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property

from emptychair.core.errors import UserError
from emptychair.core.questions import ABOUT_THE_BOX, ORIGIN, Pick, Question
from emptychair.core.records import Told
from emptychair.core.released_names import ROUND
from emptychair.core.trace import of_kind, write_trace
from emptychair.core.view import Outcome
from emptychair.games.registry import Game
from emptychair.table.engine import EngineError
from emptychair.table.ledger import Ledger
from emptychair.table.moves import Move, closed
from emptychair.table.progress import Progress, checked_answer
from emptychair.table.saved_game import SavedGame
from emptychair.table.saves.store import Contents, StaleError, Turn
from emptychair.table.teaching import teach_pack
from emptychair.table.view import look


def stored_turn(
    game: Game, id: int, parent: int | None, kind: str, outcome: Outcome, progress: Progress
) -> tuple[Turn, Contents]:
    """A finished turn, in the form that the store keeps."""
    margins, report = game.tabletop.margins(outcome.snapshot), outcome.report
    turn = Turn(id, parent, kind, report.headline, margins, list(progress.answers), progress.pack_version, {})
    return turn, Contents(outcome.snapshot, report.to_json(), write_trace(outcome.trace))


class PlayableGame(SavedGame):
    """Every change is saved before its method returns.

    A change raises StaleError if the game has moved on elsewhere; `refresh` catches up. Whatever it means
    for the real table goes into the ledger.
    """

    _is_in_a_change = False

    @cached_property
    def ledger(self) -> Ledger:
        return Ledger(self)

    def filled_in(self) -> list[Question]:
        """The questions since the last answer that had only one answer, and so were never put."""
        return self.engine().filled_in(self.shown_progress().answers)

    def go(self) -> None:
        """Take the next step: a bot's turn, a new card or a phase of a round."""
        view = self.view()
        is_offer = view.opening and view.step.kind not in ("player", "card")
        if view.question and not is_offer:
            raise UserError("a question is waiting for its answer")
        if view.step.kind == "over":
            raise UserError("the game is over")
        self._go_on(self.shown_progress().started())

    def go_until_asked(self, should_pause: Callable[[], object] | None = None) -> None:
        """Take steps until a person is needed, or `should_pause` after one. Bots alone stop after a round."""
        was_in_round = False
        while not ((view := self.view()).question or view.step.kind == "over"):
            has_round_ended = was_in_round and view.step.kind != ROUND
            if has_round_ended and not any(faction.is_player for faction in self.glance().factions):
                return
            was_in_round = view.step.kind == ROUND
            self.go()
            if should_pause and should_pause():
                return

    def answer(self, answer: object, *following: object, as_a_tap: bool = False) -> None:
        """Raises BadAnswerError, with the reason, for one that is not legal. Several are saved at once.

        `as_a_tap` also closes a move that the answers complete.
        """
        question = self.view().question
        if question is None:
            raise UserError("no question is waiting")
        progress = self.shown_progress().answered([question.purpose, checked_answer(question, answer)])
        if left := list(following):
            for given in self.engine().continued(
                progress.answers, lambda asked: checked_answer(asked, left.pop(0)) if left else None
            ):
                progress = progress.answered(given)
        self._go_on(closed(progress, self.engine()) if as_a_tap else progress)

    def move(self, move: Move) -> None:
        """Raises UserError unless the waiting question has a route for it."""
        question = self.view().question
        if not (isinstance(question, Pick) and question.routes):
            raise UserError("no pieces can move that way now")
        self.answer(move.to_answer(), as_a_tap=question.purpose == ORIGIN)

    @contextmanager
    def at_once(self, title: str = "") -> Iterator[None]:
        """The changes within get one set of lines. A `title` marks them as a jump, and not as play."""
        if self._is_in_a_change:
            yield
            return
        self.ledger.asked()
        self._is_in_a_change = True
        try:
            with self.store.transaction():
                failure = None
                try:
                    yield
                except StaleError:
                    raise  # Lines that were closed for this change must stay open.
                except UserError as error:
                    failure = error  # What was saved before it stays saved.
                self.ledger.tell(title, is_jump=bool(title))
        except BaseException:
            self.saved, self._view = self.store.get(self.saved.id), None
            raise
        finally:
            self._is_in_a_change = False
        if failure:
            raise failure

    def add_turn(self, kind: str, outcome: Outcome, progress: Progress, left_behind: Progress) -> None:
        """Move on to a finished turn: the one that was played from here before, if it is the same."""
        head, new = self.saved.head, None
        alike = (
            turn
            for turn in self.store.children(self.saved, head)
            if (turn.kind, turn.answers) == (kind, list(progress.answers))
        )
        id = next((turn.id for turn in alike if self._came_to(turn, outcome, progress.pack_version)), None)
        onward = {}
        if id is None:
            id = self.store.next_turn_id(self.saved)
            new = stored_turn(self.game, id, head, kind, outcome, progress)
        else:
            onward[id] = self.progress(id).unwound()
        self.save(id, onward | {head: replace(left_behind, child=id)}, new)
        teach_pack(self, outcome.trace)

    def _came_to(self, turn: Turn, outcome: Outcome, pack_version: str | None) -> bool:
        """An edited pack may give the owner other orders, of which the position shows nothing."""
        return self.snapshot(turn.id) == outcome.snapshot and (
            turn.pack_version == pack_version
            or of_kind(Told, self.trace(turn.id)) == of_kind(Told, outcome.trace)
        )

    def save(self, head: int, onward: dict[int, Progress], new: tuple[Turn, Contents] | None = None) -> None:
        """Stand after the turn `head`. `onward` has the unfinished turn after each turn that it names."""
        stored = {id: progress.to_json() for id, progress in onward.items()}
        self.saved = self.store.save(self.saved, head, stored, new)
        self._view = None

    def shown_progress(self) -> Progress:
        """The progress that the view shows, which is none if the stored answers no longer fit."""
        progress = self.progress()
        return Progress(child=progress.child) if progress.is_started and not self.view().so_far else progress

    def _go_on(self, progress: Progress) -> None:
        """To begin a turn, or to read the board for the app, is to have done the lines so far."""
        view, is_outermost = self.view(), not self._is_in_a_change
        asked = view.question
        reads_the_board = asked and asked.is_read_off and not asked.purpose.startswith(ABOUT_THE_BOX)
        with self.at_once():
            if is_outermost and (not view.so_far or reads_the_board):
                self.ledger.move_on()
            self.play(progress)

    def play(self, progress: Progress) -> None:
        """Run the next turn as far as these answers go. It belongs within `at_once`."""
        head, engine = self.saved.head, self.engine()
        progress = replace(progress, pack_version=progress.pack_version or engine.pack.version)
        try:
            outcome = engine.run(progress.answers)
        except EngineError:
            self.save(head, {head: self.shown_progress().unwound()})
            raise
        if outcome is None:
            self.save(head, {head: Progress(child=progress.child)})
            raise UserError("those answers no longer fit the rules or the pack, so the turn starts again")
        if outcome.question:
            self.save(head, {head: progress})
            self._view = look(self.saved, progress, engine, outcome)
        else:
            self.add_turn(self.view().step.kind, outcome, progress, Progress())
