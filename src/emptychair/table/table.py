"""A game in progress. The terminal and the page are views of this."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Literal

from emptychair.core.errors import UserError
from emptychair.core.ledger import plain_lines
from emptychair.core.questions import ABOUT_THE_BOX, BadAnswerError, Question
from emptychair.core.reading import Json
from emptychair.core.records import Learned
from emptychair.core.trace import Record, of_kind, write_trace
from emptychair.core.view import NextStep, Outcome, follows_the_pack
from emptychair.games.registry import Game
from emptychair.games.shelf import Shelf
from emptychair.table.engine import EngineError
from emptychair.table.ledger import Entry, Ledger, Standing
from emptychair.table.moves import Move, closed, start_of_move, with_move
from emptychair.table.progress import Given, Progress, Reach, Stop, checked_answer
from emptychair.table.saved_game import SavedGame
from emptychair.table.saves.store import Contents, Store, Turn
from emptychair.table.view import View, look

__all__ = ["EngineError", "Reach", "Table", "View", "new_game", "start_from"]


def new_game(
    store: Store,
    shelf: Shelf,
    name: str,
    game: Game,
    options: Json,
    *,
    pack: str | None = None,
    seed: int | None = None,
) -> "Table":
    loaded = shelf.pack(game, pack)
    opening = game.tabletop.new(options, loaded, secrets.randbits(64) if seed is None else seed)
    return start_from(store, shelf, name, game, opening, pack)


def start_from(
    store: Store, shelf: Shelf, name: str, game: Game, opening: Outcome, pack: str | None = None
) -> "Table":
    if pack and pack not in shelf.paths(game):
        # The game may be resumed from another folder.
        pack = str(Path(pack).resolve())
    first = _entry(game, 0, None, "set_up", opening, Progress())
    return Table(store, shelf, store.create(name, game.id, pack or game.default_pack, 0, [first]))


def _entry(
    game: Game, id: int, parent: int | None, kind: str, outcome: Outcome, progress: Progress
) -> tuple[Turn, Contents]:
    margins, report = game.tabletop.margins(outcome.snapshot), outcome.report
    turn = Turn(id, parent, kind, report.headline, margins, list(progress.answers), progress.pack_version, {})
    return turn, Contents(outcome.snapshot, report.to_json(), write_trace(outcome.trace))


class Table(SavedGame):
    """Every change is saved before its method returns.

    A change raises StaleError if the game has moved on elsewhere; `refresh` catches up. Whatever it means
    for the real table goes into the ledger.
    """

    _is_telling = False

    @property
    def ledger(self) -> Ledger:
        return Ledger(self)

    def has_special(self) -> bool:
        """Whether the turn that an undo would go into has had a Special Activity."""
        progress = self._progress()
        answers = (
            progress.answers if progress.is_started else self.store.turn(self.saved, self.saved.head).answers
        )
        return bool(self._special_starts(answers))

    def filled_in(self) -> list[Question]:
        return self._engine().filled_in(self._standing().answers)

    # Playing

    def go(self) -> None:
        """Take the next step: a bot's turn, a new card or a phase of a round."""
        view = self.view()
        is_offer = view.opening and view.step.kind not in ("player", "card")
        if (view.question and not is_offer) or view.step.kind == "over":
            raise UserError("a question is waiting for its answer" if view.question else "the game is over")
        self._go_on(self._standing().started())

    def go_until_asked(self) -> None:
        """Take steps until a person is needed. Bots alone stop after each round."""
        was_in_round = False
        while not ((view := self.view()).question or view.step.kind == "over"):
            if (
                was_in_round
                and view.step.kind != "coup"
                and not any(f.is_player for f in self.glance().factions)
            ):
                return
            was_in_round = view.step.kind == "coup"
            self.go()

    def answer(self, answer: object, *following: object, as_a_tap: bool = False) -> None:
        """Raises BadAnswerError, with the reason, for one that is not legal. Several are saved at once.

        `as_a_tap` also closes a move that the answers complete.
        """
        question = self.view().question
        if question is None:
            raise UserError("no question is waiting")
        progress = self._standing().answered([question.purpose, checked_answer(question, answer)])
        for given in following:
            if question := self._engine().question_after(progress.answers):
                progress = progress.answered([question.purpose, checked_answer(question, given)])
        self._go_on(closed(progress, self._engine()) if as_a_tap else progress)

    def move(self, move: Move) -> None:
        self._go_on(with_move(self._standing(), self.view().question, move, self._engine()))

    def correct(self, correction: Json, *, but_last: object = None) -> None:
        """Say how the table stands, which adds no line. An unfinished turn goes on as far as it still fits.

        A last answer of `but_last` is left out.
        """
        progress, step, asked = self._progress(), self.view().step, self.ledger.asked()
        before = self.snapshot(self.saved.head)
        orders = () if asked.turn == self.saved.head else asked.orders
        # After an edit of the pack, a turn that the table has begun may no longer stop at a question.
        if self.view().so_far or (progress.is_started and asked.turn is None):
            outcome, on_table, goes_on = self.tabletop.correct_under_way(
                before, asked.map, correction, self.pack
            )
        else:
            outcome = self.tabletop.correct(before, correction, self.pack)
            on_table, goes_on = outcome.snapshot, False
        with self.at_once("" if follows_the_pack(correction) else "To match the corrected turn"):
            if correction.get("acted"):
                self.ledger.move_on()
            self._add_turn("correction", outcome, Progress(answers=progress.answers * goes_on), progress)
            # The table cannot hold already what the app has only now rolled or dealt.
            lines = plain_lines(
                change for change in outcome.report.changes if change.kind in ("deck", "set_up")
            )
            entries = [
                Entry(line, outcome.report.headline, self.saved.head, None, self.saved.revision)
                for line in lines
            ]
            self.ledger.add(Standing(on_table, outcome.snapshot, self.saved.head, None, orders), entries)
            if goes_on:
                self._answer_again(progress, step, but_last)

    def carry_on(self, *, but_last: object = None) -> None:
        """After an edit of the pack, give the unfinished turn's answers that still fit."""
        progress, step = self._progress(), self.view().step
        if progress.is_started:
            with self.at_once():
                self._save(self.saved.head, {self.saved.head: progress.unwound()})
                self._answer_again(progress, step, but_last)

    def keep_what_was_looked_up(self) -> None:
        """Before an edit of the pack, after which the unfinished turn's answers may no longer fit."""
        learned = of_kind(Learned, self.view().trace)
        self._teach_pack("learn", [one for one in learned if one.entry[0] in ("rulings", "map", "wordings")])

    @contextmanager
    def at_once(self, title: str = "") -> Iterator[None]:
        """The changes within get one set of lines. A `title` marks them as a jump, and not as play."""
        if self._is_telling:
            yield
            return
        self.ledger.asked()
        self._is_telling = True
        try:
            with self.store.transaction():
                failure = None
                try:
                    yield
                except UserError as error:
                    failure = error  # What was saved before it stays saved.
                self.ledger.tell(title, is_jump=bool(title))
        except BaseException:
            self.saved, self._view = self.store.get(self.saved.id), None
            raise
        finally:
            self._is_telling = False
        if failure:
            raise failure

    # Going back and forward

    def undo(self, reach: Reach = "answer", *, in_pairs: bool = False) -> None:
        """Take back the last answer, everything since a Special Activity began, or the whole turn.

        A finished turn's questions about the box are asked again, so the pack forgets their answers.
        With `in_pairs`, answers go together if a view offers them in one tap.
        """
        head, progress, title = self.saved.head, self._progress(), "Undone"
        if progress.is_started and not self._is_just_corrected(progress):
            progress = progress.rewound(self._kept(head, progress, reach, in_pairs), reach)
        else:
            turn = self.store.turn(self.saved, head)
            if turn.parent is None:
                raise UserError("there is nothing to undo")
            self._teach_pack("unlearn")
            head, progress = turn.parent, self._reopened(turn, turn.parent, reach, in_pairs)
            title += f": {turn.headline.partition('. ')[0]}" * (not progress.is_started)
        with self.at_once(title):
            self._save(head, {head: progress})

    def redo(self, reach: Reach = "answer") -> None:
        """Reverse the last undo, however far it went. "turn" reverses a run of smaller ones at once."""
        head, progress = self.saved.head, self._progress()
        if not progress.can_redo:
            raise UserError("there is nothing to redo")
        stop, *later = progress.stops or (Stop(0, "turn", progress.child),)
        while reach == "turn" and later and stop.reach != "turn" and stop.turn is None:
            stop, *later = later
        progress = replace(progress, stops=tuple(later))
        with self.at_once("Redone"):
            if stop.turn is None:
                self._save(head, {head: progress.at(stop.answers)})
                return
            if self.store.turn(self.saved, stop.turn).kind != "correction":
                progress = Progress()
            elif stop.answers:
                progress = progress.at(stop.answers)
            self._save(stop.turn, {head: replace(progress, child=stop.turn)})
            self._teach_pack("relearn")

    def go_to(self, turn: int) -> None:
        """Stand after any finished turn, on any branch. Redo brings back what was begun from there."""
        step = self.store.turn(self.saved, turn)
        turns = {other.id: other for other in self.store.turns(self.saved)}
        onward = {turn: Progress.from_json(step.onward).unwound()}
        while step.parent is not None:
            child, step = step.id, turns[step.parent]
            if step.onward.get("child") != child:
                onward[step.id] = replace(Progress.from_json(step.onward), child=child, undone=(), stops=())
        with self.at_once(f"Moved to turn {turn}"):
            self._save(turn, onward)

    # Inside

    def _standing(self) -> Progress:
        """The progress that the view shows, which is none if the stored answers no longer fit."""
        progress = self._progress()
        return Progress(child=progress.child) if progress.is_started and not self.view().so_far else progress

    def _answer_again(self, progress: Progress, step: NextStep, but_last: object) -> None:
        answers, head = list(progress.answers), self.saved.head
        if answers and answers[-1][1] == but_last:
            answers.pop()
        if (self.view().step.kind, self.view().step.faction) != (step.kind, step.faction):
            return
        if not self.view().question:
            self.go()
        with suppress(BadAnswerError):
            for purpose, answer in answers:
                question = self.view().question
                if self.saved.head != head or not question:
                    break
                if question.purpose == purpose:
                    self.answer(answer)
                elif not purpose.startswith(ABOUT_THE_BOX):  # The pack may have that answer by now.
                    break

    def _teach_pack(
        self, lesson: Literal["learn", "unlearn", "relearn"], trace: Sequence[Record] | None = None
    ) -> None:
        """Keep the owner's pack in step with what a turn was told of the box: by default, the last."""
        if not self.game.packs_grow:
            return
        if learned := of_kind(Learned, self.trace(self.saved.head) if trace is None else trace):
            from emptychair.table.packs.learned import LESSONS

            LESSONS[lesson](self._shelf, self.saved.pack, learned)

    def _is_just_corrected(self, progress: Progress) -> bool:
        """Whether the unfinished turn stands where a correction broke into it."""
        head = self.store.turn(self.saved, self.saved.head)
        return head.kind == "correction" and bool(head.answers) and head.answers == list(progress.answers)

    def _reopened(self, turn: Turn, parent: int, reach: Reach, in_pairs: bool) -> Progress:
        """The progress from a finished turn's parent, once it is undone."""
        progress = Progress(True, tuple(turn.answers), (), turn.pack_version, turn.id)
        keep = self._kept(parent, progress, reach, in_pairs)
        if turn.kind != "correction":
            return progress.rewound(keep, reach, turn.id)
        # The turn that the correction broke into comes back as it was.
        progress = self._progress(parent)
        return replace(progress, stops=(Stop(len(progress.answers), reach, turn.id), *progress.stops))

    def _kept(self, turn: int, progress: Progress, reach: Reach, in_pairs: bool) -> int | None:
        """How many answers an undo leaves, or None if it goes back to before the turn began."""
        keep = len(progress.answers) - 1
        if reach == "special":
            starts = self._special_starts(progress.answers)
            if not starts:
                raise UserError("this turn has had no Special Activity")
            keep = starts[-1]
        if reach == "turn" or keep < 0:
            return None
        try:
            engine, may_pair = self._engine(turn), in_pairs and reach == "answer" and keep
            if may_pair and engine.ends_in_a_pair(progress.answers):
                keep -= 1
            elif may_pair:
                keep = start_of_move(progress.answers, keep)
            # With its first answer undone, a turn that took a tap to begin waits at its first question.
            return None if keep == 0 and engine.opening() else keep
        except UserError:
            return None

    def _special_starts(self, answers: Sequence[Given]) -> list[int]:
        specials = self.tabletop.special_activities
        return [index for index, (_, given) in enumerate(answers) if str(given) in specials]

    def _go_on(self, progress: Progress) -> None:
        """To begin a turn, or to read the board for the app, is to have done the lines so far."""
        view, is_outermost = self.view(), not self._is_telling
        asked = view.question
        reads_the_board = asked and asked.is_read_off and not asked.purpose.startswith(ABOUT_THE_BOX)
        with self.at_once():
            if is_outermost and (not view.so_far or reads_the_board):
                self.ledger.move_on()
            self._play(progress)

    def _play(self, progress: Progress) -> None:
        head, engine = self.saved.head, self._engine()
        progress = replace(progress, pack_version=progress.pack_version or engine.pack.version)
        try:
            outcome = engine.run(progress.answers)
        except EngineError:
            self._save(head, {head: self._standing().unwound()})
            raise
        if outcome is None:
            self._save(head, {head: Progress(child=progress.child)})
            raise UserError("those answers no longer fit the rules or the pack, so the turn starts again")
        if outcome.question:
            self._save(head, {head: progress})
            self._view = look(self.saved, progress, engine, outcome)
        else:
            self._add_turn(self.view().step.kind, outcome, progress, Progress())

    def _add_turn(self, kind: str, outcome: Outcome, progress: Progress, left_behind: Progress) -> None:
        """Move on to a finished turn: the one that was played from here before, if it is the same."""
        head, new = self.saved.head, None
        alike = (
            turn.id
            for turn in self.store.children(self.saved, head)
            if (turn.kind, turn.answers) == (kind, list(progress.answers))
        )
        id = next((id for id in alike if self.snapshot(id) == outcome.snapshot), None)
        onward = {}
        if id is None:
            id = self.store.next_turn_id(self.saved)
            new = _entry(self.game, id, head, kind, outcome, progress)
        else:
            onward[id] = self._progress(id).unwound()
        self._save(id, onward | {head: replace(left_behind, child=id)}, new)
        self._teach_pack("learn")

    def _save(self, head: int, onward: dict[int, Progress], new: tuple[Turn, Contents] | None = None) -> None:
        self.saved = self.store.save(self.saved, head, {id: p.to_json() for id, p in onward.items()}, new)
        self._view = None
